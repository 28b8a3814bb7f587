// Each side finds its clusters by itself, so the two must be brought to start from the same places.
import { findKustomizationFile } from '../kustomize/kustomization-file.js';
import { looksLikeEntry } from '../render/discover/unbootstrapped.js';
import type { ClusterStart } from '../render/model.js';
import { type FileTree, isWithin } from '../workspace/tree/tree.js';

/** A project's clusters go by name. A repository's are named after their paths, which a change can shift. */
export function matchStarts(
  base: readonly ClusterStart[],
  head: readonly ClusterStart[],
): Map<ClusterStart, ClusterStart> {
  const isOnlyCluster =
    base.length === 1 && head.length === 1 && [...base, ...head].some(({ entries }) => entries.length > 0);
  const identities: ((start: ClusterStart) => string | undefined)[] = [
    ({ entries }) => entries.join('\n'),
    ({ name }) => (isOnlyCluster ? 'only' : name),
    ({ foundIn }) => foundIn,
  ];
  const partners = new Map<ClusterStart, ClusterStart>();
  const free = new Set(base);
  for (const identity of identities) {
    const candidates = new Map([...free].map((start) => [identity(start), start]));
    for (const start of head) {
      const old = identity(start) && !partners.has(start) ? candidates.get(identity(start)) : undefined;
      if (old && free.delete(old)) partners.set(start, old);
    }
  }
  return partners;
}

interface Located {
  readonly start: ClusterStart;
  readonly tree: FileTree;
}

const isGuessed = ({ sync, foundIn }: ClusterStart): boolean => !sync && !foundIn?.endsWith('gotk-sync.yaml');

/** Without bootstrap files the entries are a guess, which the change itself can sway. Gives one side's, put right. */
export function alignedStart({ start, tree }: Located, other: Located): ClusterStart {
  if (!isGuessed(start) || !isGuessed(other.start)) return start;
  const covers = (entries: readonly string[], path: string): boolean => entries.some((entry) => isWithin(entry, path));
  const holdsOne = (path: string, entries: readonly string[]): boolean => entries.some((one) => isWithin(path, one));

  // A file that is now empty or broken is found no more, nor is a folder whose kustomization has dropped its files.
  const overlooked = other.start.entries.filter(
    (entry) =>
      !covers(start.entries, entry) &&
      (tree.kind(entry) === 'file' || findKustomizationFile(tree, entry) !== undefined) &&
      (holdsOne(entry, start.entries) || !looksLikeEntry(tree, entry)),
  );
  // One that the other side has too, and does not start from, was dropped by its parent or has yet to be added to it.
  const isStray = (entry: string): boolean =>
    !covers(other.start.entries, entry) && !holdsOne(entry, other.start.entries) && looksLikeEntry(other.tree, entry);
  const entries = [...start.entries.filter((entry) => !isStray(entry) && !covers(overlooked, entry)), ...overlooked];
  return entries.length > 0 ? { ...start, entries } : start;
}
