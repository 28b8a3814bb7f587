// Whether the `generated` folder of a project still holds what `build` would write. It reads a tree, never the disk,
// since it also judges the base of a change.

import { join } from 'node:path';
import { type Diagnostic, orNothing } from '../diagnostics/diagnostic.js';
import { GENERATED_FOLDER, gitSource } from '../project/source.js';
import { ignoredPaths } from '../workspace/git/working-tree.js';
import { foreignFile, markedPath, normalised, type OutputChange } from '../workspace/tree/output.js';
import { type FileTree, isWithin, joinPath, readText, walkFiles } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { clusterEmitter } from './emit.js';
import type { CompiledCluster } from './model.js';
import { clusterOf, committedTexts, staleErrors } from './output.js';

/** A file that `build` writes, and what it would do to it. It refuses to write over a foreign one. */
export interface CommittedFile {
  /** Within `generated`. */
  readonly path: string;
  readonly action: OutputChange['action'] | 'foreign';
}

/** Gives a function from each cluster to its files. */
export function committedFiles(tree: FileTree): (compiled: CompiledCluster) => CommittedFile[] {
  const emit = clusterEmitter();
  const kindOf = (path: string): unknown => orNothing(() => tree.kind(`${GENERATED_FOLDER}/${path}`) ?? 'none');
  return (compiled) => {
    // An OCI cluster's output need not be kept at all.
    if (!gitSource(compiled.cluster) && kindOf(compiled.name) === 'none') return [];
    return committedTexts(compiled, emit).map(([path, wanted]) => {
      if (kindOf(path) === 'none') return { path, action: 'created' };
      const text = builtText(tree, path);
      if (text === undefined) return { path, action: 'foreign' };
      return { path, action: text === wanted ? 'unchanged' : 'updated' };
    });
  };
}

/**
 * The errors for output that is out of date, unless git ignores it. `files` are those of the clusters that were
 * compiled, so the output of any other counts as left over only if `isGone` says so.
 */
export function committedFaults(
  { tree, root, prefix, gitRoot }: Workspace,
  files: readonly CommittedFile[],
  isGone?: (cluster: string) => boolean,
): Diagnostic[] {
  const foreign = files.filter(({ action }) => action === 'foreign');
  if (foreign.length > 0) return foreign.map(({ path }) => foreignFile('build', join(root, GENERATED_FOLDER, path)));

  const wanted = new Set(files.map(({ path }) => path));
  const built = new Set([...wanted].map(clusterOf));
  const isClusters = (folder: string): boolean => folder.split('/').length === 2;
  const leftovers = (orNothing(() => [...walkFiles(tree, GENERATED_FOLDER, isClusters)]) ?? [])
    .map((file) => file.slice(GENERATED_FOLDER.length + 1))
    .filter(
      (path) => !wanted.has(path) && (built.has(clusterOf(path)) || isGone?.(clusterOf(path))) && builtText(tree, path),
    );
  const stale = [
    ...files.flatMap(({ path, action }) => (action === 'created' || action === 'updated' ? { path, action } : [])),
    ...leftovers.map((path) => ({ path, action: 'deleted' as const })),
  ];
  const ignored = gitRoot && stale.length > 0 ? ignoredPaths(gitRoot) : [];
  const isCommitted = ({ path }: OutputChange): boolean =>
    !ignored.some((folder) => isWithin(folder, joinPath(prefix, GENERATED_FOLDER, path)));
  return staleErrors(stale.filter(isCommitted), GENERATED_FOLDER);
}

/** The text of a file that `build` wrote at this path. */
function builtText(tree: FileTree, path: string): string | undefined {
  const file = `${GENERATED_FOLDER}/${path}`;
  // `build` writes through no link within the folder, but the folder itself may be one.
  const isLinked = (): boolean => Boolean(tree.isLinked?.(file) && !tree.isLinked(GENERATED_FOLDER));
  const text = normalised(orNothing(() => (isLinked() ? undefined : readText(tree, file))) ?? '');
  return markedPath('build', text) === path ? text : undefined;
}
