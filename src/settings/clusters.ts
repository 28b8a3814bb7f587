import picomatch from 'picomatch';
import type { ClusterSetting, Settings } from './load.js';

/** What the settings say of one cluster alone. */
export type ClusterFacts = Omit<ClusterSetting, 'entry' | 'name'>;

/**
 * Joins the item that declares a cluster, if any, to those that pick it by name. A later item beats an earlier one,
 * except that labels and assumed files add up.
 */
export function clusterFacts(settings: Settings, name: string, declaration?: ClusterSetting): ClusterFacts {
  const picks = (item: ClusterSetting): boolean =>
    item === declaration || (item.entry === undefined && picomatch.isMatch(name, item.name ?? '', { bash: true }));
  let facts: ClusterFacts = {};
  for (const { entry: _entry, name: _name, ...item } of settings.clusters?.filter(picks) ?? []) {
    const assume = [...(facts.assume ?? []), ...(item.assume ?? [])];
    facts = { ...facts, ...item, labels: { ...facts.labels, ...item.labels }, assume };
  }
  return facts;
}
