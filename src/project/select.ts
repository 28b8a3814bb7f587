import picomatch from 'picomatch';
import { type Diagnostic, error, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { parseSelector } from '../kubernetes/selector.js';

/** Which clusters to work on. With nothing set, all of them. */
export interface ClusterFilter {
  /** Names or globs. The result keeps their order, which a rollout follows. */
  readonly clusters?: readonly string[];
  /** A Kubernetes label selector, such as `tier=prod,region in (eu,us),!canary`. */
  readonly selector?: string;
  /** Part `index` (from 1) of `total`. */
  readonly shard?: { readonly index: number; readonly total: number };
}

export interface Selectable {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
}

export function isFiltered({ clusters, selector, shard }: ClusterFilter = {}): boolean {
  return Boolean(clusters?.length || selector !== undefined || shard);
}

/** Applies a filter. A name or selector that matches nothing is an error; a shard may be empty. */
export function selectClusters<Item extends Selectable>(all: readonly Item[], filter: ClusterFilter = {}): Item[] {
  let selected = filter.clusters?.length ? selectByName(all, filter.clusters) : [...all];
  if (filter.selector !== undefined) {
    const matches = parseSelector(filter.selector);
    selected = selected.filter((cluster) => matches(cluster.labels));
    if (selected.length === 0) {
      fail('no-match', `no cluster matches the selector "${filter.selector}"`, {
        hint: "A selector picks by the clusters' metadata.labels.",
      });
    }
  }
  const { shard } = filter;
  return shard ? selected.filter((_, position) => position % shard.total === shard.index - 1) : selected;
}

function selectByName<Item extends Selectable>(all: readonly Item[], patterns: readonly string[]): Item[] {
  const faults: Diagnostic[] = [];
  const selected = patterns.flatMap((pattern) => {
    const isMatch = pattern === '' ? () => false : picomatch(pattern, { bash: true, dot: true });
    const matches = all.filter(({ name }) => name === pattern || isMatch(name));
    if (matches.length === 0) {
      const names = all.map(({ name }) => name);
      faults.push(error('no-match', `no cluster matches "${pattern}"`, { hint: suggest(pattern, names, 'clusters') }));
    }
    return matches;
  });
  if (faults.length > 0) throw new FleetwrightError(faults);
  return [...new Set(selected)];
}
