import { groupBy, groupsByKey } from '../base/group-by.js';
import { remember } from '../base/remember.js';
import { versionStep } from '../oci/version.js';
import type { CellGap, FleetVariant, Version } from './api.js';

/** What one cluster runs in one column. */
export interface Cell {
  readonly versions: readonly Version[];
  readonly gap?: CellGap;
}

const keyOf = ({ name, text }: Version): string => `${name}=${text}`;

/** Groups a column's cells by their versions, however often and in whatever order a cluster has each. */
export function variantsOf(cells: readonly (Cell | undefined)[]): {
  variants: FleetVariant[];
  indexes: (number | null)[];
} {
  const groups = new Map<string, Cell & { index: number; clusters: number }>();
  const indexes = cells.map((cell) => {
    if (!cell) return null;
    const distinct = new Map(cell.versions.map((version) => [keyOf(version), version]));
    const key = [cell.gap?.reason, ...[...distinct.keys()].sort()].join('\n');
    const group = remember(groups, key, () => ({
      ...cell,
      versions: [...distinct.values()],
      index: groups.size,
      clusters: 0,
    }));
    group.clusters++;
    return group.index;
  });
  const spreads = spreadsByName([...groups.values()]);
  const variants = [...groups.values()].map(({ versions, clusters, gap }): FleetVariant => {
    const judged = versions.map((version) => withDrift(version, spreads.get(version.name)?.usual ?? []));
    const [drift, other] = new Set(judged.flatMap((version) => version.drift ?? []));
    // A cell has room for one version: that which drifts, else one that drifts in another cluster. Words that stand
    // for a missing tag come last.
    const interest = ({ name, text, drift }: Version): number =>
      drift ? 2 : text.includes(' ') ? -1 : Number(spreads.get(name)?.isMixed);
    return {
      versions: judged.sort((a, b) => interest(b) - interest(a)),
      clusters,
      drift: other ? 'differs' : drift,
      gap,
    };
  });
  return { variants, indexes };
}

/** How the clusters that have one image or value run it. */
interface Spread {
  /** The texts that more than half of them run. */
  readonly usual: readonly string[];
  /** Some of them run another. */
  readonly isMixed: boolean;
}

function spreadsByName(groups: readonly (Cell & { clusters: number })[]): Map<string, Spread> {
  const uses = groups.flatMap((group) => group.versions.map((version) => ({ ...version, group })));
  const total = (list: typeof uses): number =>
    [...new Set(list.map(({ group }) => group))].reduce((sum, { clusters }) => sum + clusters, 0);
  return new Map(
    [...groupsByKey(uses, ({ name }) => name)].map(([name, all]) => {
      const [texts, half] = [groupBy(all, ({ text }) => text), total(all) / 2];
      const usual = texts.filter((same) => total(same) > half).map(([{ text }]) => text);
      return [name, { usual, isMixed: usual.length < texts.length }];
    }),
  );
}

function withDrift(version: Version, usual: readonly string[]): Version {
  if (usual.includes(version.text)) return version;
  if (usual.length === 0) return { ...version, drift: 'differs' };
  const [step, other] = new Set(
    usual.map((text) => {
      const found = versionStep(text, version.text);
      return found === undefined ? 'differs' : found === 'downgrade' ? 'behind' : 'ahead';
    }),
  );
  return { ...version, drift: other ? 'differs' : step, usual: usual.join(', ') };
}
