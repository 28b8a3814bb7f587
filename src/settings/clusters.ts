import picomatch from 'picomatch';
import type { ClusterSetting, Settings } from './load.js';

/** What the settings say of one cluster alone. */
export type ClusterFacts = Omit<ClusterSetting, 'entry' | 'name'>;

export interface NamedCluster {
  readonly name: string;
  readonly declarations?: readonly ClusterSetting[];
}

/** Whether an item with no entry of its own is about the cluster of this name. */
export function picks({ entry, name: pattern }: ClusterSetting, name: string): boolean {
  return (
    entry === undefined &&
    pattern !== undefined &&
    (name === pattern || picomatch.isMatch(name, pattern, { bash: true }))
  );
}

/**
 * Joins the items that declare a cluster to those that pick it by name. A later item beats an earlier one,
 * except that labels and assumed files add up.
 */
export function clusterFacts(settings: Settings, { name, declarations }: NamedCluster): ClusterFacts {
  // Items are compared by content, since the two sides of a diff each read their own settings.
  const declared = new Set(declarations?.map(({ entry }) => String(entry)));
  const items = settings.clusters?.filter((item) => declared.has(String(item.entry)) || picks(item, name));
  let facts: ClusterFacts = {};
  for (const { entry: _entry, name: _name, ...item } of items ?? []) {
    const assume = [...(facts.assume ?? []), ...(item.assume ?? [])];
    facts = { ...facts, ...item, labels: { ...facts.labels, ...item.labels }, assume };
  }
  return facts;
}
