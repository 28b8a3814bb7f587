import { mapAt, valueAt } from '../../base/data.js';
import type { CompiledCluster } from '../../compile/model.js';
import { type Diagnostic, error, warning } from '../../diagnostics/diagnostic.js';
import { count, listNames } from '../../diagnostics/wording.js';
import type { Kubectl } from '../../kubernetes/kubectl.js';
import { describeObject, type KubeObject } from '../../kubernetes/object.js';
import type { RenderedCluster } from '../../render/model.js';
import { withSecretVariablesNamed } from '../compare/live-build.js';
import { type FluxObjects, fluxOwner, isReaderOf } from '../live/health.js';
import { type Inventory, readInventory, withInventory } from '../live/inventory.js';
import { fluxObjectsOf, sourceName } from '../live/objects.js';
import { annotated, covers, isOwnedBy, ownershipFaults, REQUESTED_AT, stamped } from '../live/ownership.js';
import { changeOf, type Merge, mergeInto, type ObjectChange } from './changes.js';
import { dataIdsOf, describeDeletions, isProtected } from './losses.js';

export interface Guards {
  /** Go on although the build leaves the cluster nothing to run. */
  readonly allowEmpty?: boolean;
  readonly takeOver?: boolean;
  /** The kinds that hold data besides the known ones, from the settings. */
  readonly dataKinds?: readonly string[];
}

/** What a cluster's source is to point at. */
export interface SourceSettings {
  readonly tag?: string;
  /** Of the artifact's manifest. */
  readonly digest?: string;
  /** The pull Secret that this run syncs. */
  readonly pullSecret?: string;
}

export interface PlanInput {
  readonly compiled: CompiledCluster;
  readonly rendered: RenderedCluster;
  readonly owner: string;
  readonly source: SourceSettings;
  /** Without its content. */
  readonly inventoryConfigMap: KubeObject;
  readonly live: FluxObjects;
}

/** What to do with a cluster's Flux objects. */
export interface ObjectPlan {
  readonly changes: readonly ObjectChange[];
  /** The inventory, if it has to change. */
  readonly merges: readonly Merge[];
  readonly apply: readonly KubeObject[];
  readonly prune: readonly KubeObject[];
  /** What has left the manifests, but is protected in the cluster. */
  readonly notPruned?: ReadonlySet<string>;
  readonly diagnostics: readonly Diagnostic[];
}

/** Whether a git cluster's root Kustomization applies its build, so that we must not. */
export function isAppliedByFlux(compiled: CompiledCluster, live: FluxObjects): boolean {
  const isFluxOwned = (built: KubeObject): boolean => fluxOwner(live.get(describeObject(built)) ?? built) !== undefined;
  return compiled.sourceRef.kind === 'GitRepository' && fluxObjectsOf(compiled).some(isFluxOwned);
}

/** The Flux objects as they are to be in the cluster. The source comes last, so that new values tend to be there first. */
function wantedObjects(compiled: CompiledCluster, source: SourceSettings, live: FluxObjects): KubeObject[] {
  const name = sourceName(compiled);
  const built = compiled.objects.filter(({ role }) => role !== 'namespace').map(withSecretVariablesNamed);
  const isSource = (object: KubeObject): boolean => describeObject(object) === name;
  const completed = built.filter(isSource).map((object) => {
    const secretRef =
      valueAt(object, ['spec', 'secretRef']) ??
      (source.pullSecret ? { name: source.pullSecret } : valueAt(live.get(name), ['spec', 'secretRef']));
    const spec = { ...mapAt(object, ['spec']), ...(source.tag && { ref: { tag: source.tag } }), secretRef };
    return { ...object, spec };
  });
  return [...built.filter((object) => !isSource(object)), ...completed];
}

export async function planObjects(kubectl: Kubectl, input: PlanInput, guards: Guards): Promise<ObjectPlan> {
  const { compiled, rendered, owner, source, inventoryConfigMap, live } = input;
  const inventory = readInventory(live.get(describeObject(inventoryConfigMap)));
  const wanted = new Map(wantedObjects(compiled, source, live).map((object) => [describeObject(object), object]));

  const changes: ObjectChange[] = [];
  const apply: KubeObject[] = [];
  for (const [name, object] of wanted) {
    const current = live.get(name);
    const request = name === sourceName(compiled) ? source.digest : undefined;
    const next = stamped(object, owner, request);
    const action = !current ? 'created' : covers(current, next) ? 'unchanged' : 'configured';
    changes.push(changeOf(action, object));
    if (action !== 'unchanged') apply.push(request ? annotated(next, { [REQUESTED_AT]: request }) : next);
  }

  const left = leftovers(inventory, wanted, live, owner);
  const prune = left.filter((object) => !isProtected(object));
  const { deletions, notPruned } = await describeDeletions(kubectl, prune, {
    cluster: rendered,
    live,
    inventory,
    dataKinds: guards.dataKinds,
  });
  const skipped = left
    .filter(isProtected)
    .map((object) => changeOf('skipped', object, 'it is marked not to be pruned'));
  const present = [...wanted.keys()].flatMap((name) => live.get(name) ?? []);
  return {
    changes: [...changes, ...deletions, ...skipped],
    merges: inventoryUpdate(input, inventory, [...wanted.keys()], left, guards),
    apply,
    prune,
    notPruned,
    diagnostics: [
      ...(guards.takeOver ? [] : ownershipFaults(present, owner)),
      ...present.filter(isTerminating).map(stillTerminating),
      ...(guards.allowEmpty ? [] : emptyBuildFaults(compiled, prune)),
      ...strayWarnings(input, new Set([...wanted.keys(), ...left.map(describeObject)])),
    ],
  };
}

export function isTerminating({ metadata }: KubeObject): boolean {
  return metadata.deletionTimestamp !== undefined;
}

/** What an earlier apply made and the build no longer has. Being listed is not enough: it must still carry our mark. */
function leftovers(inventory: Inventory, wanted: FluxObjects, live: FluxObjects, owner: string): KubeObject[] {
  return [...inventory.keys()]
    .flatMap((name) => (wanted.has(name) ? [] : (live.get(name) ?? [])))
    .filter((object) => isOwnedBy(object, owner) && !isTerminating(object));
}

/** Entries of objects that are gone do no harm, so they wait for a write that is needed anyway. */
function inventoryUpdate(
  { rendered, inventoryConfigMap, live }: PlanInput,
  stored: Inventory,
  wanted: readonly string[],
  left: readonly KubeObject[],
  { dataKinds }: Guards,
): Merge[] {
  const known = rendered.kustomizations.filter(({ status }) => status === 'rendered');
  const dataIds = new Map(known.map((each) => [describeObject(each.definition.object), dataIdsOf(each, dataKinds)]));
  const names = [...wanted, ...left.map(describeObject)];
  const next = new Map(names.map((name) => [name, dataIds.get(name) ?? stored.get(name) ?? []]));
  if ([...next].every(([name, holds]) => covers(stored.get(name), holds))) return [];
  return [mergeInto(live.get(describeObject(inventoryConfigMap)), withInventory(inventoryConfigMap, next))];
}

function stillTerminating(object: KubeObject): Diagnostic {
  return error('still-deleting', `${describeObject(object)} is being deleted, so applying it would not keep it`, {
    hint: 'Wait until it is gone, then apply again.',
  });
}

function emptyBuildFaults(compiled: CompiledCluster, prune: readonly KubeObject[]): Diagnostic[] {
  const deploys = ({ kind }: KubeObject): boolean => kind === 'Kustomization' || kind === 'HelmRelease';
  if (prune.length === 0 || fluxObjectsOf(compiled).some(deploys)) return [];
  return [
    error('empty-build', `the build deploys nothing, so applying it would delete ${count(prune.length, 'object')}`, {
      file: compiled.cluster.source.file,
      hint: "Check the cluster's templates and labels. To empty it on purpose, add --allow-empty.",
    }),
  ];
}

/** Kustomizations that read our source without being in the build, such as those that Kustodian never pruned. */
function strayWarnings({ compiled, live }: PlanInput, known: ReadonlySet<string>): Diagnostic[] {
  const strays = [...live]
    .filter(([name, object]) => !known.has(name) && isReaderOf(sourceName(compiled), object))
    .filter(([, object]) => !fluxOwner(object) && !isTerminating(object))
    .map(([name]) => name);
  if (strays.length === 0 || compiled.sourceRef.kind !== 'OCIRepository') return [];
  return [
    warning('stray-kustomization', `not in the build, but reading its artifact: ${listNames(strays)}`, {
      hint: 'They are left alone, and their files are not packed. Add them to the project, or delete them by hand.',
    }),
  ];
}
