import { fail } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { parseSelector } from '../../kubernetes/selector.js';
import { type ClusterFilter, isFiltered, type Selectable } from '../../project/select.js';

/** The wave of every cluster that no earlier wave has taken. */
const THE_REST = '*';

export interface WaveOptions {
  /** Wait for each cluster to be ready, and stop at the first that fails. Without `waves`, they are taken in turn. */
  readonly wait?: boolean;
  /** Label selectors, or `*` for the rest. A cluster is in the first that it matches, and waves imply `wait`. */
  readonly waves?: readonly string[];
  readonly filter?: ClusterFilter;
}

/** The number of each cluster's wave, by name. Clusters of one wave are applied together, and lower numbers first. */
export function assignWaves(
  clusters: readonly Selectable[],
  { wait, waves = [], filter }: WaveOptions,
): Map<string, number> {
  if (waves.length === 0) return new Map(clusters.map(({ name }, index) => [name, wait ? index + 1 : 1]));
  const tests = waves.map((selector) => (selector === THE_REST ? () => true : parseSelector(selector)));
  const numbers = new Map(clusters.map(({ name, labels }) => [name, tests.findIndex((test) => test(labels)) + 1]));

  // A mistyped canary wave would otherwise let production go first. A filter may well leave a wave empty.
  const taken = new Set(numbers.values());
  const empty = waves.find((selector, index) => selector !== THE_REST && !taken.has(index + 1));
  if (empty !== undefined && !isFiltered(filter)) {
    fail('no-match', `the wave "${empty}" takes no cluster`, {
      hint: "A wave picks by the clusters' metadata.labels, from those that no earlier wave has taken.",
    });
  }
  const left = clusters.map(({ name }) => name).filter((name) => numbers.get(name) === 0);
  if (left.length > 0) {
    fail('no-wave', `these clusters are in no wave: ${listNames(left)}`, {
      hint: `End with --wave '${THE_REST}' to take them last, or leave them out with --cluster or --selector.`,
    });
  }
  return numbers;
}
