// Puts a cluster's changes together from two comparisons: with the base, and with the commit that began a suspension.

import { isDeepStrictEqual } from 'node:util';
import { collateral } from '../cluster/deletion.js';
import { type ClusterIndex, identityOf, type Member, type Sides } from '../cluster/index.js';
import { isSuspended } from '../flux/protection.js';
import { describeObject } from '../kubernetes/object.js';
import type { ClusterChange } from './cluster.js';
import { objectName } from './format/present.js';
import type { Risk } from './model.js';
import { releasesShapedBy } from './uncompared-charts.js';

/** Changes of one cluster, and the two states that they lie between. */
export interface Compared {
  readonly changes: readonly ClusterChange[];
  readonly sides: Sides;
}

/** From an earlier commit to the head. */
export interface SinceCommit extends Compared {
  readonly commit: string;
  readonly incomplete: boolean;
  readonly byKey: ReadonlyMap<string, ClusterChange>;
}

export const keyOf = ({ apiVersion, kind, namespace, name }: ClusterChange): string =>
  identityOf({ apiVersion, kind, metadata: { namespace, name } });

export const isDanger = ({ severity }: Risk): boolean => severity === 'danger';

/** `starts` has, by the key of each resumed object, the comparison that stands for what it applies. */
export function merged(found: Compared, starts: ReadonlyMap<string, SinceCommit>): Compared[] {
  const startFor = (change: ClusterChange, sides: Sides): SinceCommit | undefined =>
    appliersOf(change, sides)
      .map((key) => starts.get(key))
      .find(Boolean);
  // Someone may have resumed it by hand meanwhile, so a danger against the base itself stays. So does a move, for
  // which the other Kustomization does not wait.
  const stays = (change: ClusterChange): boolean =>
    Boolean(change.movedFrom) ||
    change.risks.some(isDanger) ||
    (starts.has(keyOf(change)) && !startFor(change, found.sides)?.byKey.get(keyOf(change))?.risks.some(isDanger));
  const staying = new Set(found.changes.filter(stays).map(keyOf));
  const wasSuspended = (key: string): boolean =>
    found.sides.base.objects.get(key)?.some(({ object }) => isSuspended(object)) ?? false;
  const earlier = [...new Set(starts.values())].map((start) => {
    const { sides } = start;
    const open = start.changes.filter((change) => !staying.has(keyOf(change)));
    const inPlace = open.filter(({ movedFrom }) => !movedFrom);
    const held = inPlace.filter((change) => startFor(change, sides) === start);
    const following = followersOf(held, inPlace, sides, found.sides).filter((change) => !startFor(change, sides));
    // An object that moved away is safe once its new applier has taken it over, but that may have waited too.
    const moves = open.filter(
      (change) =>
        change.movedFrom &&
        startFor({ ...change, action: 'delete' }, sides) === start &&
        appliersOf(change, sides).some(wasSuspended),
    );
    return { sides, changes: [...held, ...following, ...moves] };
  });
  const replaced = new Set(earlier.flatMap(({ changes }) => changes.map(keyOf)));
  const own = found.changes.filter((change) => {
    const key = keyOf(change);
    // With no change since the suspension began, this one only undoes another that was held back.
    const isUndone = startFor(change, found.sides)?.byKey.has(key) === false;
    return staying.has(key) || !(isUndone || replaced.has(key));
  });
  return [{ ...found, changes: own }, ...earlier];
}

/**
 * Those of `changes` that wait for the `held` ones, although their own applier ran on: what a changed release or
 * ResourceSet makes, and what goes with a deleted Namespace or CRD.
 */
function followersOf(
  held: readonly ClusterChange[],
  changes: readonly ClusterChange[],
  { base, head }: Sides,
  now: Sides,
): ClusterChange[] {
  const stored = (change: ClusterChange, side: ClusterIndex): unknown =>
    side.objects.get(keyOf(change))?.[0]?.rendered.object;
  const waiting = held.filter((change) => !isDeepStrictEqual(stored(change, base), stored(change, now.base)));
  const makers = new Set(
    waiting.flatMap((change) => (change.kind === 'ResourceSet' ? objectName(change) : releasesShapedBy(change, head))),
  );
  const pruned = held
    .filter(({ action, leftBehind, notApplied }) => action === 'delete' && !leftBehind && !notApplied)
    .flatMap((change) => base.objects.get(keyOf(change)) ?? []);
  const takenAlong = new Set([...collateral(pruned, base).keys()].map(({ key }) => key));
  return changes.filter((change) => {
    const maker = (change.action === 'delete' ? base : head).objects.get(keyOf(change))?.[0]?.maker;
    return takenAlong.has(keyOf(change)) || (maker !== undefined && makers.has(describeObject(maker.object)));
  });
}

/** The keys of what applies the changed object, and of what creates or prunes that along with it. */
export function appliersOf(change: ClusterChange, { base, head }: Sides): string[] {
  const [side, other] = change.action === 'delete' ? [base, head] : [head, base];
  const applierOf = ({ maker, owner }: Member): string[] => {
    const applier = maker ?? owner?.definition;
    return applier ? [identityOf(applier.object)] : [];
  };
  const above = (key: string): string[] => side.objects.get(key)?.flatMap(applierOf) ?? [];
  // A set's loop also visits what is added during it.
  const appliers = new Set(above(keyOf(change)));
  for (const key of appliers) if (!other.objects.has(key)) for (const next of above(key)) appliers.add(next);
  return [...appliers];
}
