// Flux follows a tag by itself, so moving one reaches its clusters before, or without, their apply.
import { type Diagnostic, error, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import type { PlannedShipment } from '../artifact/shipment.js';

const ONE_BY_ONE = 'Set tag_strategy to "git-sha" or "cluster", which let clusters move one by one.';

export interface Followers {
  /** The clusters whose plan has an error. */
  readonly refused: ReadonlySet<string>;
  /** The clusters that could not be read, and so have no plan. */
  readonly unread: ReadonlySet<string>;
  /** Those of them under which the tag may move all the same. */
  readonly allowUnread: readonly string[];
  readonly waveOf: ReadonlyMap<string, number>;
  /** Whether the user named the waves, and so relies on them. */
  readonly hasWaves: boolean;
}

export function sharedTagFaults({ shipment, movesClusters }: PlannedShipment, followers: Followers): Diagnostic[] {
  const { url, clusters } = shipment;
  const { refused, unread, allowUnread, waveOf, hasWaves } = followers;
  if (!movesClusters || clusters.length < 2) return [];
  const refuse = (blockers: readonly string[], cause: string, hint: string): Diagnostic[] => {
    const others = clusters.filter((name) => !blockers.includes(name));
    const message = `pushing ${url} would also change ${listNames(blockers)}, ${cause}`;
    return others.length > 0 ? [error('shared-tag', message, { clusters: others, hint })] : [];
  };

  const failing = clusters.filter((name) => refused.has(name));
  if (failing.length > 0) return refuse(failing, 'whose plan is refused', `Mend that first. ${ONE_BY_ONE}`);
  const unguarded = clusters.filter((name) => unread.has(name) && !allowUnread.includes(name));
  if (unguarded.length > 0) {
    const flags = unguarded.map((name) => `--allow-unread ${name}`).join(' ');
    const hint = `Mend that first or, to move the tag with no guard on that data, add ${flags}.`;
    return refuse(unguarded, 'which could not be read', hint);
  }
  const first = Math.min(...clusters.map((name) => waveOf.get(name) ?? 0));
  const later = clusters.filter((name) => waveOf.get(name) !== first);
  if (hasWaves && later.length > 0) return refuse(later, 'of a later wave', `Put them in one wave. ${ONE_BY_ONE}`);

  const reached = later.length > 0 ? clusters : clusters.filter((name) => unread.has(name));
  const message = `${url} is shared, so its files reach these clusters even before they are applied`;
  return reached.length > 0 ? [warning('shared-tag', message, { clusters: reached, hint: ONE_BY_ONE })] : [];
}
