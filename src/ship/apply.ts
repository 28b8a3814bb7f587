import { type Diagnostic, error, hasErrors, inClusters, mergeDiagnostics, warning } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { refuseSharedLogin } from '../secrets/pull-secret.js';
import { secretStore } from '../secrets/store.js';
import type { Workspace } from '../workspace/workspace.js';
import type { PlannedShipment, Shipment } from './artifact/shipment.js';
import { ownerName } from './live/ownership.js';
import { waitForCluster } from './live/wait.js';
import type { ObjectChange } from './plan/changes.js';
import { type ClusterPlan, planCluster } from './plan/cluster.js';
import { DATA_LOSS, type Guards } from './plan/objects.js';
import { collisions } from './plan/secrets.js';
import { type PreparedCluster, type PreparedFleet, prepareFleet, type ShipOptions } from './prepare.js';
import { planShipments } from './push.js';
import {
  type ClusterAttempt,
  connect,
  contextOf,
  eachCluster,
  refuseSharedContext,
  type WriteOptions,
} from './target.js';

export interface ApplyOptions extends ShipOptions, WriteOptions, Guards {
  /** Leave the clusters' Secrets as they are, and ask no store. */
  readonly skipSecrets?: boolean;
  /** Take the clusters in turn, wait for each to be ready, and stop at the first that fails. */
  readonly wait?: boolean;
  /** The time limit of each cluster's wait. */
  readonly waitSeconds?: number;
}

export interface ClusterResult {
  readonly name: string;
  readonly context?: string;
  /** `planned` has not been written to; `skipped` was held back by another's failure; `ready` was waited for. */
  readonly state: 'planned' | 'applied' | 'ready' | 'failed' | 'skipped';
  readonly changes: readonly ObjectChange[];
}

export interface ApplyResult {
  readonly artifacts: readonly Shipment[];
  readonly clusters: readonly ClusterResult[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Making a plan changes nothing. */
export interface ApplyPlan extends ApplyResult {
  /** Carries the plan out for the clusters that are `planned`. With `dryRun`, their servers only judge it. */
  run(): Promise<ApplyResult>;
}

interface Step extends PreparedCluster {
  readonly plan?: ClusterPlan;
  readonly shipment?: PlannedShipment;
}

/** Checks the selected clusters, reads them and their registries and stores, and says what an apply would do. */
export async function planApply(working: Workspace, options: ApplyOptions = {}): Promise<ApplyPlan> {
  const fleet = await prepareFleet(working, options);
  const { workspace } = fleet.checkout;
  refuseSharedContext(fleet.clusters, options);
  refuseSharedLogin(fleet.clusters.map(({ compiled }) => compiled.cluster));
  const shipping = planShipments(fleet, options);
  const [{ shipments, diagnostics: shippingFaults }, planned] = await Promise.all([
    shipping,
    planSteps(fleet, shipping, options),
  ]);
  const steps = planned.map(({ cluster, result }): Step => result ?? cluster);
  const refusals = [
    ...steps.flatMap(({ name, plan }) => inClusters([name], plan?.diagnostics ?? [])),
    ...collisions(steps.flatMap(({ plan }) => plan?.claim ?? [])),
  ];
  const readFaults = planned.flatMap(({ faults }) => faults);
  const own = [
    ...shippingFaults,
    ...readFaults,
    ...refusals,
    ...shipments.flatMap((shipment) => sharedTagNotes(shipment, failedIn(refusals), failedIn(readFaults), options)),
    ...(options.revision === undefined ? [] : steps.flatMap(gitRollbackWarning)),
  ];
  const failed = failedIn(own);
  const stop = options.wait ? steps.findIndex(({ name }) => failed.has(name)) : -1;
  // A change that loses data in one cluster is in doubt for all of them.
  const losesData = refusals.some(({ code }) => code === DATA_LOSS);
  const clusters = steps.map(({ name, compiled, plan }, index): ClusterResult => {
    const isSkipped = losesData || (stop >= 0 && index > stop);
    const state = failed.has(name) ? 'failed' : isSkipped ? 'skipped' : 'planned';
    return { name, context: contextOf(compiled.cluster, options), state, changes: plan?.changes ?? [] };
  });
  const runnable = steps.filter((_, index) => clusters[index]?.state === 'planned');
  const plan = {
    artifacts: shipments
      .filter((each) => runnable.some((step) => step.shipment === each))
      .map(({ shipment }) => shipment),
    clusters,
    diagnostics: mergeDiagnostics([...fleet.diagnostics, ...own]),
  };
  return { ...plan, run: () => runSteps(workspace, plan, runnable, options) };
}

function planSteps(
  { checkout: { workspace }, project, clusters }: PreparedFleet,
  shipping: Promise<{ readonly shipments: readonly PlannedShipment[] }>,
  options: ApplyOptions,
): Promise<ClusterAttempt<PreparedCluster, Step>[]> {
  const store = options.skipSecrets ? undefined : secretStore(options.requestTimeoutSeconds);
  return eachCluster(clusters, 'Reading', options, async (cluster) => {
    const { name, compiled } = cluster;
    const kubectl = connect(workspace.tree, compiled.cluster, options);
    const planned = async (): Promise<PlannedShipment | undefined> =>
      (await shipping).shipments.find(({ shipment }) => shipment.clusters.includes(name));
    const shipment = async (): Promise<Shipment | undefined> => (await planned())?.shipment;
    const owner = ownerName(project.name, name);
    const plan = await planCluster(cluster, { workspace, kubectl, owner, store, shipment, guards: options });
    return { ...cluster, plan, shipment: await planned() };
  });
}

function failedIn(diagnostics: readonly Diagnostic[]): Set<string> {
  return new Set(diagnostics.flatMap(({ severity, clusters = [] }) => (severity === 'error' ? clusters : [])));
}

/** Flux follows a tag by itself, so moving one reaches its clusters before, or without, their apply. */
function sharedTagNotes(
  planned: PlannedShipment,
  refused: ReadonlySet<string>,
  unread: ReadonlySet<string>,
  { wait }: ApplyOptions,
): Diagnostic[] {
  const { url, clusters } = planned.shipment;
  if (!planned.movesClusters || clusters.length < 2) return [];
  const hint = 'Set tag_strategy to "git-sha" or "cluster", which let clusters move one by one.';
  const blockers = clusters.filter((name) => refused.has(name));
  const others = clusters.filter((name) => !refused.has(name));
  if (blockers.length > 0) {
    const message = `pushing ${url} would also change ${listNames(blockers)}, whose plan is refused`;
    return others.length > 0
      ? [error('shared-tag', message, { clusters: others, hint: `Mend that first. ${hint}` })]
      : [];
  }
  const reached = wait ? clusters : clusters.filter((name) => unread.has(name));
  const message = `${url} is shared, so its files reach these clusters even before they are applied`;
  return reached.length > 0 ? [warning('shared-tag', message, { clusters: reached, hint })] : [];
}

function gitRollbackWarning({ name, compiled }: Step): Diagnostic[] {
  const { git, oci } = compiled.cluster.resource.spec;
  if (oci || git?.tag || git?.commit) return [];
  const hint = 'Revert the commit, or pin the cluster with git.commit.';
  const message = 'the manifests of a git cluster follow its branch, so --revision does not roll them back';
  return [warning('follows-branch', message, { clusters: [name], hint })];
}

async function runSteps(
  { tree }: Workspace,
  plan: ApplyResult,
  steps: readonly Step[],
  options: ApplyOptions,
): Promise<ApplyResult> {
  const { dryRun, waitSeconds: seconds, onProgress } = options;
  const waits = options.wait && !dryRun;
  const states = new Map<string, ClusterResult['state']>();
  const pushed = new Set<Shipment>();
  const pace = options.wait ? { ...options, concurrency: 1 } : options;
  const outcomes = await eachCluster(steps, dryRun ? 'Trying' : 'Applying', pace, async (step) => {
    const { name, compiled, shipment } = step;
    if (waits && [...states.values()].includes('failed')) {
      states.set(name, 'skipped');
      return [];
    }
    states.set(name, 'failed');
    if (!dryRun) await shipment?.push();
    if (shipment) pushed.add(shipment.shipment);
    await step.plan?.write(dryRun);
    const watch = { digest: shipment?.shipment.digest, seconds, onProgress };
    const diagnostics = waits ? await waitForCluster(connect(tree, compiled.cluster, options), compiled, watch) : [];
    if (!hasErrors(diagnostics)) states.set(name, dryRun ? 'planned' : waits ? 'ready' : 'applied');
    return inClusters([name], diagnostics);
  });
  return {
    artifacts: plan.artifacts.filter((shipment) => pushed.has(shipment)),
    clusters: plan.clusters.map((cluster) => ({ ...cluster, state: states.get(cluster.name) ?? cluster.state })),
    diagnostics: mergeDiagnostics([...plan.diagnostics, ...outcomes.flatMap(({ result, faults }) => result ?? faults)]),
  };
}
