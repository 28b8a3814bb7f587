// Finds the clusters of both sides, and which of them are the same cluster.

import { type Diagnostic, hasErrors, warning } from '../diagnostics/diagnostic.js';
import { selectClusters } from '../project/select.js';
import type { ClusterStart, OnDemand, RenderOptions } from '../render/model.js';
import { byName } from '../workspace/tree/tree.js';
import { alignedStart, matchStarts } from './starts.js';
import { baseFaults, ownFaults } from './unseen.js';

/**
 * One cluster on both sides. A side that lacks it has no start, and one too broken to tell has `undefined`.
 * A cluster on its way into a project has two: the project's, and what is still written by hand.
 */
export interface ClusterPair {
  readonly name: string;
  readonly base: readonly ClusterStart[] | undefined;
  readonly head: readonly ClusterStart[] | undefined;
}

export interface Pairing {
  /** The clusters that the filter selects, and the others. */
  readonly pairs: readonly ClusterPair[];
  readonly others: readonly ClusterPair[];
  readonly diagnostics: readonly Diagnostic[];
}

export function pairClusters(before: OnDemand, after: OnDemand, { filter, entries = [] }: RenderOptions): Pairing {
  const [base, head] = [withoutTenants(before, after), withoutTenants(after, before)];
  // A base with nothing for Flux in it is empty, not broken.
  const baseDiagnostics = base.diagnostics.filter(({ code }) => code !== 'no-clusters');
  const all = entries.length > 0 ? givenPairs(base, head) : foundPairs(base, head, baseDiagnostics);
  const pairs = all.length > 0 ? select(all, filter) : all;
  const selected = new Set(pairs);
  // What was wrong before stays an error only where it leaves no cluster to compare.
  const standing =
    head.compiler || all.length === 0 ? head.diagnostics.filter(({ severity }) => severity === 'error') : [];
  const headDiagnostics = [...standing, ...ownFaults(head.diagnostics, baseDiagnostics)];
  const removed = pairs.filter((pair) => pair.head?.length === 0).map(({ name }) => name);
  return {
    pairs,
    others: all.filter((pair) => !selected.has(pair)),
    diagnostics: [
      ...headDiagnostics,
      ...(hasErrors(headDiagnostics) ? [] : baseFaults(ownFaults(baseDiagnostics, head.diagnostics))),
      ...(removed.length > 0 ? [removedClusters(removed)] : []),
    ],
  };
}

/** Where the other side has real clusters, a side with nothing but kustomize folders has lost them, or has none yet. */
function withoutTenants(side: OnDemand, other: OnDemand): OnDemand {
  const hasOnlyReal = other.starts.length > 0 && other.starts.every(({ tenant }) => !tenant);
  return hasOnlyReal && side.starts.every(({ tenant }) => tenant) ? { ...side, starts: [] } : side;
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
    return (starts.length > 0 ? starts : [{ name: pair.name, labels: {} }]).map(({ name, labels }) => ({
      name,
      labels,
      pair,
    }));
  });
  const matching = new Set(selectClusters(sides, { ...filter, shard: undefined }).map(({ pair }) => pair));
  const sharded = [...matching].map((pair) => ({ name: pair.name, labels: {}, pair }));
  return selectClusters(sharded, { shard: filter.shard }).map(({ pair }) => pair);
}

const existsIn = ({ workspace }: OnDemand, entry: string): boolean => workspace.tree.kind(entry) !== undefined;

/** The same start on the other side, as far as its files are there. */
function carriedOver(start: ClusterStart, to: OnDemand): ClusterStart[] {
  const entries = start.entries.filter((entry) => existsIn(to, entry));
  return entries.length > 0 ? [{ ...start, entries }] : [];
}

function givenPairs(base: OnDemand, head: OnDemand): ClusterPair[] {
  return head.starts.map((start) => ({ name: start.name, base: carriedOver(start, base), head: [start] }));
}

function foundPairs(base: OnDemand, head: OnDemand, baseDiagnostics: readonly Diagnostic[]): ClusterPair[] {
  const partners = matchStarts(base.starts, head.starts);
  const paired = new Set(partners.values());
  const [baseBroken, headBroken] = [hasErrors(baseDiagnostics), hasErrors(head.diagnostics)];
  // A cluster that a broken side does not show may be the very thing that is broken.
  const counterpart = (start: ClusterStart, side: OnDemand, broken: boolean): ClusterStart[] | undefined =>
    broken ? undefined : carriedOver(start, side);

  const pairs = head.starts.map((start): ClusterPair => {
    const { name } = start;
    const old = partners.get(start);
    if (!old) return { name, base: counterpart(start, base, baseBroken), head: [start] };
    if (!head.compiler && !base.compiler) {
      const before = { start: old, tree: base.workspace.tree };
      const after = { start, tree: head.workspace.tree };
      return { name, base: [alignedStart(before, after)], head: [alignedStart(after, before)] };
    }
    return { name, base: [old, ...carriedOver(start, base)], head: [start, ...carriedOver(old, head)] };
  });
  for (const old of base.starts) {
    if (!paired.has(old)) pairs.push({ name: old.name, base: [old], head: counterpart(old, head, headBroken) });
  }
  return pairs.sort(byName);
}
