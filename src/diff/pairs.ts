// Finds the clusters of both sides, and which of them are the same cluster.
import { type Diagnostic, hasErrors, warning } from '../diagnostics/diagnostic.js';
import type { FluxBuild } from '../flux/model.js';
import { selectClusters } from '../project/select.js';
import type { ClusterStart, Renderer, RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import { differingFiles, isFile } from '../workspace/tree/compare.js';
import { overlayTree } from '../workspace/tree/memory.js';
import { byName, isWithin } from '../workspace/tree/tree.js';
import { type Workspace, withTree } from '../workspace/workspace.js';
import { baseFaults } from './coverage.js';
import type { Compilation } from './project.js';
import type { Reach } from './reach.js';
import { alignedStart, matchStarts } from './starts.js';

/**
 * One cluster on both sides. A side that lacks it has no start, and one that could not compile it has `undefined`.
 * A cluster on its way into a project has two: the project's, and what is still written by hand.
 */
export interface ClusterPair {
  readonly name: string;
  readonly base: readonly ClusterStart[] | undefined;
  readonly head: readonly ClusterStart[] | undefined;
}

export interface Pairing extends Pick<Compilation, 'parts' | 'omissions'> {
  readonly base: Renderer;
  readonly head: Renderer;
  readonly pairs: readonly ClusterPair[];
  readonly diagnostics: readonly Diagnostic[];
}

export async function pairClusters(
  base: Workspace,
  head: Workspace,
  options: RenderOptions,
  reach: Reach,
  narrow: boolean,
): Promise<Pairing> {
  const areProjects = head.kind === 'project' && base.kind === 'project' && !options.entries?.length;
  // A plain Flux repository does not pay for loading the compiler.
  const { fleet, isShared, parts, omissions }: Compilation = areProjects
    ? await (await import('./project.js')).compileOnce(base, head, options, reach, narrow)
    : {};
  // A filter applies to both sides at once: a cluster that it matches on one side only has not come or gone.
  const renderer = await openRenderer(head, { ...options, filter: undefined, fleet });
  const reuse = { renderer, unaffected: (build: FluxBuild) => !reach.touches(build) };
  const open = (side: Workspace): Promise<Renderer> =>
    openRenderer(side, { ...options, filter: undefined, fleet: isShared ? fleet : undefined, reuse });
  const asItWas = await open(base);
  const mayMend = areProjects && !isShared && !hasErrors(renderer.diagnostics);
  const mended = mayMend ? withMendedTemplates(base, head, asItWas.diagnostics) : undefined;
  const old = mended ? { ...(await open(mended)), diagnostics: asItWas.diagnostics, failed: asItWas.failed } : asItWas;
  const renderers = { base: old, head: renderer, parts, omissions };
  if (!isShared) return { ...renderers, ...pairAndSelect({ ...base, renderer: old }, { ...head, renderer }, options) };
  const pairs = renderer.starts.map((start) => ({ name: start.name, base: [start], head: [start] }));
  return { ...renderers, pairs, diagnostics: renderer.diagnostics };
}

/** One broken template stops all its clusters from compiling. With the head's in its place, the rest can be compared. */
function withMendedTemplates(base: Workspace, head: Workspace, faults: readonly Diagnostic[]): Workspace | undefined {
  const broken = faults.flatMap(({ severity, file }) =>
    severity === 'error' && file && isWithin('templates', file) && isFile(head.tree, file) ? file : [],
  );
  const files = differingFiles(base.tree, head.tree, broken) ?? [];
  const contents = Object.fromEntries(files.map((file) => [file, head.tree.read(file) ?? null]));
  return files.length > 0 ? withTree(base, overlayTree(base.tree, contents)) : undefined;
}

interface Side extends Workspace {
  readonly renderer: Renderer;
}

function pairAndSelect(
  base: Side,
  head: Side,
  { filter, entries = [] }: RenderOptions,
): Pick<Pairing, 'pairs' | 'diagnostics'> {
  // A base with nothing for Flux in it is empty, not broken.
  const baseDiagnostics = base.renderer.diagnostics.filter(({ code }) => code !== 'no-clusters');
  const all = entries.length > 0 ? givenPairs(base, head) : foundPairs(base, head, baseDiagnostics);
  const pairs = all.length > 0 ? select(all, filter) : all;
  const names = new Set(pairs.map(({ name }) => name));
  const relevant = (diagnostics: readonly Diagnostic[]): Diagnostic[] =>
    diagnostics.flatMap((diagnostic) => {
      const clusters = diagnostic.clusters?.filter((name) => names.has(name));
      return clusters?.length === 0 ? [] : [{ ...diagnostic, clusters }];
    });
  const headDiagnostics = relevant(head.renderer.diagnostics);
  const removed = pairs.filter((pair) => pair.head?.length === 0).map(({ name }) => name);
  return {
    pairs,
    diagnostics: [
      ...headDiagnostics,
      ...(hasErrors(headDiagnostics) ? [] : baseFaults(relevant(baseDiagnostics))),
      ...(removed.length > 0 ? [removedClusters(removed)] : []),
    ],
  };
}

function removedClusters(clusters: readonly string[]): Diagnostic {
  return warning('cluster-removed', 'a cluster is removed, and is shown as if Flux pruned all that it starts from', {
    clusters,
    hint: 'If the cluster lives on, its Flux may instead stop at a missing path and leave everything running.',
  });
}

function select(pairs: readonly ClusterPair[], filter: RenderOptions['filter'] = {}): ClusterPair[] {
  const sides = pairs.flatMap((pair) => {
    const starts = [...(pair.head ?? []), ...(pair.base ?? [])];
    return (starts.length > 0 ? starts : [{ labels: {} }]).map(({ labels }) => ({ name: pair.name, labels, pair }));
  });
  const matching = new Set(selectClusters(sides, { ...filter, shard: undefined }).map(({ pair }) => pair));
  const sharded = [...matching].map((pair) => ({ name: pair.name, labels: {}, pair }));
  return selectClusters(sharded, { shard: filter.shard }).map(({ pair }) => pair);
}

const existsIn = ({ tree }: Side, entry: string): boolean => tree.kind(entry) !== undefined;

/** The same start on the other side, as far as its files are there. */
function carriedOver(start: ClusterStart, to: Side): ClusterStart[] {
  const entries = start.entries.filter((entry) => existsIn(to, entry));
  return entries.length > 0 ? [{ ...start, entries }] : [];
}

function givenPairs(base: Side, head: Side): ClusterPair[] {
  return head.renderer.starts.map((start) => ({ name: start.name, base: carriedOver(start, base), head: [start] }));
}

function foundPairs(base: Side, head: Side, baseDiagnostics: readonly Diagnostic[]): ClusterPair[] {
  const partners = matchStarts(base.renderer.starts, head.renderer.starts);
  const paired = new Set(partners.values());
  const [baseBroken, headBroken] = [hasErrors(baseDiagnostics), hasErrors(head.renderer.diagnostics)];
  // A cluster that a broken side does not show may be the very thing that is broken.
  const counterpart = (start: ClusterStart, side: Side, broken: boolean): ClusterStart[] | undefined =>
    broken ? undefined : carriedOver(start, side);

  const pairs = head.renderer.starts.map((start): ClusterPair => {
    const { name } = start;
    const old = partners.get(start);
    if (!old) return { name, base: counterpart(start, base, baseBroken), head: [start] };
    if (!start.compiled && !old.compiled) {
      const before = { start: old, tree: base.tree };
      const after = { start, tree: head.tree };
      return { name, base: [alignedStart(before, after)], head: [alignedStart(after, before)] };
    }
    return { name, base: [old, ...carriedOver(start, base)], head: [start, ...carriedOver(old, head)] };
  });
  for (const old of base.renderer.starts) {
    if (!paired.has(old)) pairs.push({ name: old.name, base: [old], head: counterpart(old, head, headBroken) });
  }
  const known = new Set(pairs.map(({ name }) => name));
  for (const name of new Set([...head.renderer.failed, ...base.renderer.failed])) {
    if (!known.has(name)) pairs.push({ name, base: undefined, head: undefined });
  }
  return pairs.sort(byName);
}
