// What Flux does with an object that is no longer declared. The rules are those of kustomize-controller's prune and
// finalize, of Delete and shouldSkipApply in fluxcd/pkg/ssa, and of helm-controller's reconcileDelete.

import { exclusion, fluxProtection, fluxSetting, helmProtection, isSet, orphaningReason } from '../flux/protection.js';
import { describeObject } from '../kubernetes/object.js';
import type { RenderedKustomization } from '../render/model.js';
import { ownerName, type Placed, type Sides } from './inventory.js';

export type Fate =
  | { readonly outcome: 'pruned' /** The deleted Kustomization that takes it along. */; readonly with?: string }
  /** `held` is pruned once a suspension ends. */
  | { readonly outcome: 'kept' | 'held'; readonly reason: string };

const PRUNED: Fate = { outcome: 'pruned' };
const kept = (reason: string): Fate => ({ outcome: 'kept', reason });

/** Why Flux will not apply an update to this object, if it will not. */
export function skipReason(before: Placed, after: Placed): string | undefined {
  if (after.release) return undefined;
  const setting =
    exclusion(before.object) ?? exclusion(after.object) ?? fluxSetting(after.object, 'ssa', 'ifnotpresent');
  return setting && `it has ${setting}`;
}

/** Why a change to this object has to wait, if what applies it is suspended both before and after. */
export function suspension({ owner, release }: Placed, sides: Sides): string | undefined {
  const suspendedIn = (side: Sides['base']): boolean => {
    const applier = release
      ? side.placesOf(release.object)[0]
      : owner && side.kustomizations.get(ownerName(owner))?.definition;
    return applier !== undefined && isSet(applier.object, 'suspend');
  };
  const applier = release ?? owner?.definition;
  if (!applier || !suspendedIn(sides.base) || !suspendedIn(sides.head)) return undefined;
  return `${describeObject(applier.object)} is suspended`;
}

/** What becomes of an object of the base once its applier no longer declares it. */
export function fateOf(placed: Placed, sides: Sides, seen: ReadonlySet<Placed> = new Set()): Fate {
  if (seen.has(placed)) return PRUNED;
  const { object, owner, release } = placed;
  if (placed.rendered.fromCrdsFolder) return kept("Helm never deletes what comes from a chart's crds folder");
  const protection = release ? helmProtection(object) : fluxProtection(object);
  if (protection) return kept(`it has ${protection}`);

  const applier = release ?? owner?.definition;
  if (!applier) return PRUNED;
  if (sides.head.placesOf(applier.object).length > 0) return fateUnderLivingApplier(placed, sides);

  const fates = sides.base.placesOf(applier.object).map((place) => fateOf(place, sides, new Set([...seen, placed])));
  const applierFate = fates.find(({ outcome }) => outcome === 'pruned') ?? fates[0] ?? PRUNED;
  const name = describeObject(applier.object);
  if (applierFate.outcome === 'kept') return kept(`${name} is itself left behind`);
  const orphaning = orphaningReason(applier.object);
  if (orphaning) return kept(`${name} ${orphaning}`);
  if (applierFate.outcome === 'held') return applierFate;
  return release ? PRUNED : { outcome: 'pruned', with: ownerName(applier.object.metadata) };
}

function fateUnderLivingApplier(placed: Placed, sides: Sides): Fate {
  const { owner, release } = placed;
  if (owner && !release && !prunesOnEitherSide(owner, sides)) {
    return kept(`${describeObject(owner.definition.object)} has prune: false`);
  }
  const reason = suspension(placed, sides);
  return reason ? { outcome: 'held', reason } : PRUNED;
}

/** A Kustomization may see the new files before or after its own new spec, so either side's `prune` can act. */
function prunesOnEitherSide(owner: RenderedKustomization, { head }: Sides): boolean {
  return [owner, head.kustomizations.get(ownerName(owner))].some(
    (side) => side && isSet(side.definition.object, 'prune'),
  );
}
