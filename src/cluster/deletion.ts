import { stringAt } from '../base/data.js';
import { listNames } from '../diagnostics/wording.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import {
  declaredProtection,
  helmProtection,
  hookProtection,
  isSet,
  isSuspended,
  operatorSetting,
  orphaningReason,
  skipSetting,
} from '../flux/protection.js';
import type { KubeObject } from '../kubernetes/object.js';
import { describeObject, groupOf, isFluxKustomization, isHelmRelease } from '../kubernetes/object.js';
import { dataIn } from './data-kinds.js';
import type { ClusterIndex, Member, Sides } from './index.js';
import type { RenderedKustomization } from './model.js';

// What Flux removes when an object is no longer declared, and what that loses. The rules are those of
// kustomize-controller's prune and finalize, of Delete in fluxcd/pkg/ssa, and of helm-controller's reconcileDelete.

export type Fate =
  /** `with` names the deleted Kustomization that takes it along. */
  | { readonly outcome: 'pruned'; readonly with?: string }
  /** `held` is pruned once a suspension ends. */
  | { readonly outcome: 'kept' | 'held'; readonly reason: string };

const PRUNED: Fate = { outcome: 'pruned' };
const kept = (reason: string): Fate => ({ outcome: 'kept', reason });

/** What becomes of an object of the base once its applier no longer declares it. */
export function fateOf(member: Member, sides: Sides, seen: ReadonlySet<Member> = new Set()): Fate {
  if (seen.has(member)) return PRUNED;
  const { owner, maker } = member;
  if (member.rendered.fromCrdsFolder) return kept("Helm never deletes what comes from a chart's crds folder");
  const protection = protectionOf(member);
  if (protection) return kept(`it has ${protection}`);
  const applier = maker ?? owner?.definition;
  if (!applier) return PRUNED;
  const name = describeObject(applier.object);

  const [current] = sides.head.placesOf(applier.object);
  if (current) {
    // helm-controller uninstalls the old release with the new namespace as the default.
    if (
      member.rendered.inReleaseNamespace &&
      readHelmRelease(current.object).targetNamespace !== member.object.metadata.namespace
    )
      return kept(`its template names no namespace, and ${name} will look for it in its new one`);
    if (owner && !maker && !prunesOnEitherSide(owner, sides)) return kept(`${name} has prune: false`);
    const reason = suspension(member, sides);
    return reason ? { outcome: 'held', reason } : PRUNED;
  }

  const fates = sides.base.placesOf(applier.object).map((place) => fateOf(place, sides, new Set([...seen, member])));
  const applierFate = fates.find(({ outcome }) => outcome === 'pruned') ?? fates[0] ?? PRUNED;
  if (applierFate.outcome === 'kept') return kept(`${name} is itself left behind`);
  const orphaning = orphaningReason(applier.object);
  if (orphaning) return kept(`${name} ${orphaning}`);
  if (applierFate.outcome === 'held') return applierFate;
  return maker ? PRUNED : { outcome: 'pruned', with: nameOf(applier.object.metadata) };
}

/** The setting that keeps the controller which applies an object from deleting it, if the object has that. */
function protectionOf({ object, release, maker }: Member): string | undefined {
  if (release) return helmProtection(object) ?? hookProtection(object);
  return maker ? operatorSetting(object, 'prune', 'disabled') : declaredProtection(object);
}

/** How to give an object that setting, as a clause. */
export function howToProtect({ object, release, maker }: Member): string {
  if (release) return 'have the chart annotate it helm.sh/resource-policy: keep';
  if (maker) return 'annotate it fluxcd.controlplane.io/prune: disabled';
  const annotate = 'annotate it kustomize.toolkit.fluxcd.io/prune: disabled';
  const skipped = skipSetting(object);
  return skipped ? `remove ${skipped}, which keeps every mark from reaching the cluster, and ${annotate}` : annotate;
}

/**
 * A Kustomization may see the new files before or after its own new spec, so either side's `prune` can act. The old
 * spec cannot if it is suspended.
 */
export function prunesOnEitherSide(owner: RenderedKustomization, { head }: Sides): boolean {
  const current = head.kustomizations.get(nameOf(owner));
  const acting = current && isSuspended(owner.definition.object) ? [current] : [owner, current];
  return acting.some((side) => side && isSet(side.definition.object, 'prune'));
}

/** Why a change to this object has to wait, if what applies it is suspended both before and after. */
export function suspension({ owner, maker }: Member, { base, head }: Sides): string | undefined {
  const suspendedIn = (side: ClusterIndex): boolean => {
    const applier = maker
      ? side.placesOf(maker.object)[0]
      : owner && side.kustomizations.get(nameOf(owner))?.definition;
    return applier !== undefined && isSuspended(applier.object);
  };
  const applier = maker ?? owner?.definition;
  if (!applier || !suspendedIn(base) || !suspendedIn(head)) return undefined;
  return `${describeObject(applier.object)} is suspended`;
}

/** The declared objects that Kubernetes deletes with a Namespace or CRD, whatever protects them from Flux. */
function contentsOf(object: KubeObject, index: ClusterIndex): readonly Member[] {
  if (object.kind === 'Namespace' && object.apiVersion === 'v1') return index.inNamespace(object.metadata.name);
  if (object.kind !== 'CustomResourceDefinition') return [];
  const group = stringAt(object, ['spec', 'group']);
  const kind = stringAt(object, ['spec', 'names', 'kind']) ?? '';
  return index.ofKind(kind).filter((member) => groupOf(member.object.apiVersion) === group);
}

/** What Flux prunes when this object is deleted, if it is a Kustomization or ResourceSet. */
function finalizedWith(definition: KubeObject, index: ClusterIndex): Member[] {
  if ((!isFluxKustomization(definition) && definition.kind !== 'ResourceSet') || orphaningReason(definition)) return [];
  return index.appliedBy(definition).filter((member) => !protectionOf(member));
}

/** All that goes with the pruned objects although it is still declared, each with the Namespace or CRD to blame. */
export function collateral(pruned: readonly Member[], base: ClusterIndex): Map<Member, Member> {
  const gone = new Set(pruned.map(({ key }) => key));
  const causes = new Map<Member, Member>();
  const takeAlong = (parent: Member, cause: Member, applied: readonly Member[] = []): void => {
    const contents = contentsOf(parent.object, base).filter((member) => parent.isInClusterOf(member));
    for (const inside of [...contents, ...applied]) {
      if (gone.has(inside.key)) continue;
      gone.add(inside.key);
      causes.set(inside, cause);
      takeAlong(inside, cause, finalizedWith(inside.object, base));
    }
  };
  for (const parent of pruned) takeAlong(parent, parent);
  return causes;
}

/** What is lost with an object of the base. Of its contents, those that hold data are named first. */
export function lossOf(object: KubeObject, { base, dataKinds }: Sides): string | undefined {
  if (isHelmRelease(object) && isSet(object, 'suspend')) return undefined;
  const lost = dataIn(object, dataKinds);
  const isOpaque = !lost && !isFluxKustomization(object) && base.gapsOf(object).length > 0;
  if (isOpaque) return 'all that it made, which could not be rendered here';
  const contents = contentsOf(object, base).map((member) => member.object);
  const names = (objects: KubeObject[]): string[] => objects.map(describeObject).sort();
  const listed = new Set([...names(contents.filter((inside) => dataIn(inside, dataKinds))), ...names(contents)]);
  return listed.size > 0 ? `${lost}: ${listNames(listed, 5)}` : lost;
}

/** What a Kustomization of the base would lose if it pruned all its objects: those with data, or unknown content. */
export function lossInPruning(definition: KubeObject, sides: Sides): string | undefined {
  if (sides.base.gapsOf(definition).length > 0) return 'content that could not be rendered here';
  // A set's loop also visits what is added during it.
  const pruned = new Set(sides.base.appliedBy(definition).filter((member) => !protectionOf(member)));
  for (const { object } of pruned) for (const inside of finalizedWith(object, sides.base)) pruned.add(inside);
  return lossOfAll([...pruned], sides);
}

/** The names of those among some objects of the base that hold data or unknown content. */
export function lossOfAll(members: readonly Member[], sides: Sides): string | undefined {
  const losses = members.filter(({ object }) => lossOf(object, sides) || sides.base.gapsOf(object).length > 0);
  return losses.length > 0 ? listNames(losses.map(({ object }) => describeObject(object)).sort(), 5) : undefined;
}
