// What Flux deletes as a result of an apply. The cluster's own record decides, since it may run any older build.

import { listAt, stringAt, valueAt } from '../../base/data.js';
import { dataIn } from '../../cluster/data-kinds.js';
import type { RenderedKustomization } from '../../cluster/model.js';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { declaredProtection, fluxProtection, isSet, orphaningReason } from '../../flux/protection.js';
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
import type { RenderedCluster } from '../../render/model.js';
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

/** What is known of one cluster. */
interface Evidence {
  readonly cluster: RenderedCluster;
  readonly live: FluxObjects;
  readonly inventory: Inventory;
  readonly dataKinds?: readonly string[];
}

function holdsData(object: KubeObject, dataKinds: Evidence['dataKinds']): boolean {
  return isFluxKustomization(object) || dataIn(object, dataKinds) !== undefined;
}

export function isProtected(object: KubeObject): boolean {
  return fluxProtection(object) !== undefined;
}

/** For the inventory: the ids of what would be lost with this Kustomization. */
export function dataIdsOf({ objects }: RenderedKustomization, dataKinds: Evidence['dataKinds']): string[] {
  return objects.flatMap(({ object }) =>
    holdsData(object, dataKinds) && !declaredProtection(object) ? idOf(object) : [],
  );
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

/** The objects that each Kustomization no longer has. One that moves to another counts too: Flux may prune it first. */
function droppedFromManifests({ cluster, live, inventory }: Evidence): Loss[] {
  return cluster.kustomizations.flatMap(({ definition, status, objects, build }) => {
    // What comes from a remote URL is not rendered, and so only seems to have left.
    if (build?.remotes.length) return [];
    const applier = live.get(describeObject(definition.object));
    if (!applier || status !== 'rendered' || !(isSet(applier, 'prune') || isSet(definition.object, 'prune'))) return [];
    const isDeclared = (applied: KubeObject): boolean =>
      [objects, cluster.entry].some((list) => list.some(({ object }) => couldBe(object, applied)));
    return { applier, objects: appliedBy(applier, inventory).filter((each) => !isDeclared(each)) };
  });
}

/** The live objects that may hold data, by `objectKey`. Only its spec tells that of some custom resources. */
async function readCandidates(
  kubectl: Kubectl,
  objects: readonly KubeObject[],
  dataKinds: Evidence['dataKinds'],
): Promise<Map<string, KubeObject>> {
  const candidates = objects.filter((each) => holdsData(each, dataKinds) || !builtInKind(each.apiVersion, each.kind));
  const found = await kubectl.get(candidates).catch((caught: unknown) => {
    diagnosticsOf(caught);
    return []; // They are then judged by their kinds, and none is known to be protected.
  });
  return new Map(found.map((object) => [objectKey(object), object]));
}

/** Flux does not prune an object that is protected, or that another Kustomization has taken. */
function escapesPruning(current: KubeObject | undefined, applier: KubeObject): boolean {
  return (
    current !== undefined &&
    (isProtected(current) || (fluxOwner(current) ?? describeObject(applier)) !== describeObject(applier))
  );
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
  evidence: Evidence,
): Promise<{ readonly deletions: ObjectChange[]; readonly notPruned: ReadonlySet<string> }> {
  const finalized = leaving.map((applier) => {
    const prunes = isFluxKustomization(applier) && !orphaningReason(applier);
    return { applier, objects: prunes ? appliedBy(applier, evidence.inventory) : [] };
  });
  const losses = [...finalized, ...droppedFromManifests(evidence)];
  const live = await readCandidates(
    kubectl,
    losses.flatMap(({ objects }) => objects),
    evidence.dataKinds,
  );
  const notPruned = new Set<string>();
  const deletions = losses.flatMap(({ applier, objects }): ObjectChange[] => {
    const lost = objects.filter((object) => !escapesPruning(live.get(objectKey(object)), applier));
    for (const object of objects) if (!lost.includes(object)) notPruned.add(describeObject(object));
    const data = lost.filter((object) => holdsData(live.get(objectKey(object)) ?? object, evidence.dataKinds));
    if (!leaving.includes(applier)) {
      const note = `Flux prunes it, since it has left ${describeObject(applier)}`;
      return data.map((object) => ({ ...changeOf('deleted', object, note), data: [describeObject(object)] }));
    }
    const doubt = unknownContent(applier);
    const named = [...(doubt ? [applier] : []), ...data].map(describeObject);
    return [{ ...changeOf('deleted', applier, doubt), takes: lost.map(describeObject), data: named }];
  });
  return { deletions, notPruned };
}
