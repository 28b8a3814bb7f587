// What Flux deletes as a result of an apply. The cluster's own record decides, since it may run any older build.

import { listAt, stringAt, valueAt } from '../../base/data.js';
import { dataIn } from '../../cluster/data-kinds.js';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { fluxProtection, isSet, orphaningReason } from '../../flux/protection.js';
import { builtInKind } from '../../kubernetes/kinds.js';
import type { Kubectl } from '../../kubernetes/kubectl.js';
import {
  describeObject,
  groupOf,
  isFluxKustomization,
  isHelmRelease,
  type KubeObject,
  objectKey,
} from '../../kubernetes/object.js';
import type { RenderedCluster, RenderedKustomization } from '../../render/model.js';
import { type FluxObjects, fluxOwner } from '../live/health.js';
import type { Inventory } from '../live/inventory.js';
import { changeOf, type ObjectChange } from './changes.js';

/** Objects that Flux would delete on behalf of a Kustomization. They have only a kind and a name. */
interface Loss {
  readonly applier: KubeObject;
  readonly objects: readonly KubeObject[];
}

/** Flux's id is `NAMESPACE_NAME_GROUP_KIND`, with `__` for a colon in the name. */
function objectOfId(id: string, version = 'v1'): KubeObject {
  const [, namespace, name = id, group, kind = ''] = /^([^_]*)_(.*)_([^_]*)_([^_]*)$/.exec(id) ?? [];
  const metadata = { name: name.replaceAll('__', ':'), namespace: namespace || undefined };
  return { apiVersion: group ? `${group}/${version}` : version, kind, metadata };
}

function idOf({ apiVersion, kind, metadata }: KubeObject): string {
  return `${metadata.namespace ?? ''}_${metadata.name}_${groupOf(apiVersion)}_${kind}`;
}

function holdsData(object: KubeObject): boolean {
  return isFluxKustomization(object) || dataIn(object) !== undefined;
}

/** A custom resource may be a database or a bucket, and only its operator knows. */
function mayHoldData(object: KubeObject): boolean {
  return holdsData(object) || !builtInKind(object.apiVersion, object.kind);
}

export function isProtected(object: KubeObject): boolean {
  return fluxProtection(object) !== undefined;
}

/** For the inventory: the ids of what would be lost with this Kustomization. */
export function holdingsOf({ objects }: RenderedKustomization): string[] {
  return objects.flatMap(({ object }) => (mayHoldData(object) && !isProtected(object) ? idOf(object) : []));
}

function isListedByFlux(kustomization: KubeObject): boolean {
  return Array.isArray(valueAt(kustomization, ['status', 'inventory', 'entries']));
}

/** What Flux says that a Kustomization applied or, until it has said, the data that the last apply gave it. */
function appliedBy(live: KubeObject, inventory: Inventory): KubeObject[] {
  if (!isListedByFlux(live)) return (inventory.get(describeObject(live)) ?? []).map((id) => objectOfId(id));
  return listAt(live, ['status', 'inventory', 'entries']).map((entry) =>
    objectOfId(stringAt(entry, ['id']) ?? '', stringAt(entry, ['v'])),
  );
}

/** Whether a rendered object could be `applied`: a name may hold a variable that is unknown offline. */
function couldBe({ apiVersion, kind, metadata }: KubeObject, applied: KubeObject): boolean {
  const fits = (text = '', actual = text): boolean => text === actual || text.includes('${');
  return (
    kind === applied.kind &&
    groupOf(apiVersion) === groupOf(applied.apiVersion) &&
    fits(metadata.name, applied.metadata.name) &&
    fits(metadata.namespace, applied.metadata.namespace)
  );
}

/** Data that stays in no Kustomization's manifests, or moves to another's, which Flux may prune before it arrives. */
function droppedFromManifests(cluster: RenderedCluster, live: FluxObjects, inventory: Inventory): Loss[] {
  return cluster.kustomizations.flatMap(({ definition, status, objects, build }) => {
    // What comes from a remote URL is not rendered, and so only seems to have left.
    if (build?.remotes.length) return [];
    const applier = live.get(describeObject(definition.object));
    if (!applier || status !== 'rendered' || !(isSet(applier, 'prune') || isSet(definition.object, 'prune'))) return [];
    const isDeclared = (applied: KubeObject): boolean =>
      [objects, cluster.entry].some((list) => list.some(({ object }) => couldBe(object, applied)));
    return { applier, objects: appliedBy(applier, inventory).filter((each) => holdsData(each) && !isDeclared(each)) };
  });
}

/** Leaves out what Flux would spare: an object that is protected, or that another Kustomization has taken. */
async function withoutSpared(kubectl: Kubectl, losses: readonly Loss[]): Promise<Loss[]> {
  const atRisk = losses.flatMap(({ objects }) => objects.filter(mayHoldData));
  const found = await kubectl.get(atRisk).catch((caught: unknown) => {
    diagnosticsOf(caught);
    return []; // What cannot be read is not known to be safe.
  });
  const live = new Map(found.map((object) => [objectKey(object), object]));
  return losses.map(({ applier, objects }) => ({
    applier,
    objects: objects.filter((object) => {
      const current = live.get(objectKey(object));
      const owner = current && fluxOwner(current);
      return !(current && isProtected(current)) && (owner === undefined || owner === describeObject(applier));
    }),
  }));
}

/**
 * Why deleting this object may take data that no list shows. Our own record cannot clear a Kustomization: a push, a
 * commit or another tool may have given it more since.
 */
function unknownContent(object: KubeObject): string | undefined {
  if (orphaningReason(object)) return undefined;
  if (isHelmRelease(object)) return 'Flux uninstalls its chart';
  return isFluxKustomization(object) && !isListedByFlux(object) ? 'Flux has not listed what it holds' : undefined;
}

/** The deletion of each of `leaving`, with what it takes along, and then the data that Flux will prune by itself. */
export async function describeDeletions(
  kubectl: Kubectl,
  leaving: readonly KubeObject[],
  cluster: RenderedCluster,
  live: FluxObjects,
  inventory: Inventory,
): Promise<{ readonly deletions: ObjectChange[]; readonly spared: ReadonlySet<string> }> {
  const finalized = leaving.map((applier) => {
    const prunes = isFluxKustomization(applier) && !orphaningReason(applier);
    return { applier, objects: prunes ? appliedBy(applier, inventory) : [] };
  });
  const feared = [...finalized, ...droppedFromManifests(cluster, live, inventory)];
  const losses = await withoutSpared(kubectl, feared);
  const lost = new Set(losses.flatMap(({ objects }) => objects));
  const spared = feared.flatMap(({ objects }) => objects.filter((object) => !lost.has(object)));
  const deletions = losses.flatMap(({ applier, objects }): ObjectChange[] => {
    if (!leaving.includes(applier)) {
      const note = `Flux prunes it, since it has left ${describeObject(applier)}`;
      return objects.map((object) => ({ ...changeOf('deleted', object, note), data: [describeObject(object)] }));
    }
    const doubt = unknownContent(applier);
    const data = [...(doubt ? [applier] : []), ...objects.filter(mayHoldData)];
    return [
      { ...changeOf('deleted', applier, doubt), takes: objects.map(describeObject), data: data.map(describeObject) },
    ];
  });
  return { deletions, spared: new Set(spared.map(describeObject)) };
}
