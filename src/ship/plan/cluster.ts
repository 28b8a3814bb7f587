import type { CompiledCluster } from '../../compile/model.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import type { Kubectl } from '../../kubernetes/kubectl.js';
import { describeObject, type KubeObject } from '../../kubernetes/object.js';
import type { SecretNeed } from '../../secrets/model.js';
import { secretNeeds } from '../../secrets/needs.js';
import type { SecretStore } from '../../secrets/store.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Shipment } from '../artifact/shipment.js';
import { type FetchedFiles, holdsPathOf } from '../compare/fetched.js';
import { liveBuild, sourcesOf } from '../compare/live-build.js';
import type { Running } from '../compare/workloads.js';
import { type FluxObjects, indexObjects } from '../live/health.js';
import { inventoryObject } from '../live/inventory.js';
import { fluxObjectsOf, listFluxObjects } from '../live/objects.js';
import type { PreparedCluster } from '../prepare.js';
import {
  changeOf,
  describeChange,
  judgeable,
  type Merge,
  mergeInto,
  type ObjectChange,
  writeMerges,
} from './changes.js';
import { type Guards, isAppliedByFlux, type ObjectPlan, planObjects } from './objects.js';
import { type Claim, missingNamespaces, planSecrets, prerequisites, serverOf } from './secrets.js';

export interface PlanScope {
  readonly workspace: Workspace;
  readonly kubectl: Kubectl;
  readonly owner: string;
  /** None leaves the cluster's Secrets alone. */
  readonly store?: SecretStore;
  /** Asked for late, so that the cluster is read while the registry is. */
  readonly shipment: () => Promise<Shipment | undefined>;
  readonly guards: Guards;
  readonly fetched: FetchedFiles;
}

export interface ClusterPlan {
  readonly changes: readonly ObjectChange[];
  /** What the cluster runs now. None if the apply cannot change its workloads. */
  readonly running?: Running;
  readonly claim: Claim;
  readonly diagnostics: readonly Diagnostic[];
  /** Each step is safe to stop after: the inventory is written before what it lists, and pruning comes last. */
  write(dryRun?: boolean): Promise<void>;
}

/** Reads a cluster, in two calls, and works out what to write to it. */
export async function planCluster(cluster: PreparedCluster, scope: PlanScope): Promise<ClusterPlan> {
  const { name, compiled, rendered } = cluster;
  const { workspace, kubectl, owner, store, guards } = scope;
  const needs = store ? await secretNeeds(workspace, compiled) : [];
  const inventoryConfigMap = inventoryObject(owner, name, compiled.cluster.defaults.flux_namespace);
  const built = fluxObjectsOf(compiled);
  const namespaces = compiled.objects.map(({ object }) => object).filter(({ kind }) => kind === 'Namespace');
  const named = prerequisites(needs, [inventoryConfigMap, ...namespaces], built);
  const live = indexObjects((await Promise.all([listFluxObjects(kubectl, built), kubectl.get(named)])).flat());

  const { tree } = workspace;
  const secrets = store ? await planSecrets({ ...cluster, needs }, live, { tree, store, owner, ...guards }) : [];
  const secretMerges = secrets.flatMap(({ merge }) => merge ?? []);
  const { tag, digest, action = 'unchanged' } = (await scope.shipment()) ?? {};
  const source = { tag, digest, pullSecret: needs.find(isPullSecret)?.name };
  const isFluxManaged = isAppliedByFlux(compiled, live);
  const objects = isFluxManaged
    ? leftToFlux(built)
    : await planObjects(kubectl, { compiled, rendered, owner, source, inventoryConfigMap, live }, guards);

  const contents = [...objects.merges, ...secretMerges];
  const placed = [...contents.map(({ object }) => object), ...objects.apply];
  const namespaceWrites = namespaceMerges(
    [...missingNamespaces(placed, live), ...(isFluxManaged ? [] : namespaces)],
    live,
  );
  const writesNothing =
    digest !== undefined && action === 'unchanged' && objects.apply.length + objects.prune.length === 0;
  return {
    running: isFluxManaged || writesNothing ? undefined : await runningOn(compiled, live, objects, scope.fetched),
    changes: [
      ...namespaceWrites.map(({ action, object }) => changeOf(action, object)),
      ...secrets.map(({ change }) => change),
      ...objects.changes,
    ],
    claim: {
      cluster: name,
      server: serverOf(live),
      objects: [...built, ...secretMerges.map(({ object }) => object)].map(describeObject),
    },
    diagnostics: [...secrets.flatMap(({ diagnostics }) => diagnostics), ...objects.diagnostics],
    async write(dryRun) {
      await writeMerges(kubectl, [...namespaceWrites, ...contents], dryRun);
      await kubectl.apply(dryRun ? judgeable(objects.apply, namespaceWrites) : objects.apply);
      await kubectl.delete(objects.prune);
    },
  };
}

async function runningOn(
  built: CompiledCluster,
  live: FluxObjects,
  { changes, prune, notPruned }: ObjectPlan,
  fetched: FetchedFiles,
): Promise<Running> {
  const unchanged = new Set(changes.filter(({ action }) => action === 'unchanged').map(describeChange));
  const compiled = liveBuild(built, { live, unchanged, prune });
  if (!compiled) return {};
  const { oci } = built.cluster.resource.spec;
  const found = await Promise.all(sourcesOf(compiled).map((name) => fetched.of(live.get(name), oci)));
  const missing = found.find((each) => each.missing !== undefined)?.missing;
  // Without the files, only the inventory can say what a deleted Kustomization takes along.
  if (missing !== undefined) return { missing, notPruned, compiled: liveBuild(built, { live, unchanged, prune: [] }) };
  const files = found.flatMap((each) => each.files ?? []);
  // The same goes for one whose folder has left the source already, as after an apply that stopped before pruning.
  const readable = prune.filter((object) => files.some((tree) => holdsPathOf(tree, object)));
  return { compiled: liveBuild(built, { live, unchanged, prune: readable }), notPruned, files };
}

function isPullSecret({ type }: SecretNeed): boolean {
  return type === 'kubernetes.io/dockerconfigjson';
}

/** Where two Namespaces have one name, the later one is written. */
function namespaceMerges(namespaces: readonly KubeObject[], live: FluxObjects): Merge[] {
  return [...indexObjects(namespaces)].map(([name, namespace]) => mergeInto(live.get(name), namespace));
}

function leftToFlux(built: readonly KubeObject[]): ObjectPlan {
  const diagnostic = warning('applied-by-flux', 'Flux applies this build from git, so only its Secrets are synced', {
    hint: 'To change the cluster, run "fleetwright build", then commit and push.',
  });
  const changes = built.map((object) => changeOf('skipped', object));
  return { changes, merges: [], apply: [], prune: [], diagnostics: [diagnostic] };
}
