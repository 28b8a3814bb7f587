import { groupBy } from '../base/group-by.js';
import { type Diagnostic, fail, hasErrors, inClusters, mergeDiagnostics, warning } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { refuseSharedLogin } from '../secrets/pull-secret.js';
import { secretStore } from '../secrets/store.js';
import type { Workspace } from '../workspace/workspace.js';
import type { PlannedShipment, Shipment } from './artifact/shipment.js';
import { FetchedFiles } from './compare/fetched.js';
import { compareWorkloads, type Workloads } from './compare/workloads.js';
import { ownerName } from './live/ownership.js';
import { waitForCluster } from './live/wait.js';
import type { ObjectChange } from './plan/changes.js';
import { type ClusterPlan, planCluster } from './plan/cluster.js';
import { type Allowed, DATA_LOSS, dangerFaults } from './plan/dangers.js';
import type { Guards } from './plan/objects.js';
import { collisions } from './plan/secrets.js';
import { sharedTagFaults } from './plan/shared-tag.js';
import { assignWaves, type WaveOptions } from './plan/waves.js';
import { type PreparedCluster, type PreparedFleet, prepareFleet, type ShipOptions } from './prepare.js';
import { planShipments } from './push.js';
import {
  attempt,
  type ClusterAttempt,
  connect,
  contextOf,
  eachCluster,
  refuseSharedContext,
  type WriteOptions,
} from './target.js';

export interface ApplyOptions extends ShipOptions, WriteOptions, Omit<Guards, 'dataKinds'>, Allowed, WaveOptions {
  /** Leave the clusters' Secrets as they are, and ask no store. */
  readonly skipSecrets?: boolean;
  /** Clusters under which a shared tag may move although they cannot be read, and so cannot be guarded. */
  readonly allowUnread?: readonly string[];
  /** The time limit of each cluster's wait. */
  readonly waitSeconds?: number;
}

export interface ClusterResult {
  readonly name: string;
  readonly context?: string;
  /** In a rollout by waves, from 1. */
  readonly wave?: number;
  /** `planned` has not been written to; `skipped` was held back by another's failure; `ready` was waited for. */
  readonly state: 'planned' | 'applied' | 'ready' | 'failed' | 'skipped';
  readonly changes: readonly ObjectChange[];
}

export interface ApplyResult {
  readonly artifacts: readonly Shipment[];
  readonly clusters: readonly ClusterResult[];
  /** What changes in the clusters that could be read, from what each runs now, as `diff` reports it. */
  readonly workloads: Workloads;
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
  const { allowUnread = [], waves = [] } = options;
  refuseUnknown(allowUnread, fleet.clusters);
  const hasWaves = waves.length > 0;
  const waveOf = assignWaves(
    fleet.clusters.map(({ compiled }) => compiled.cluster),
    options,
  );
  const shipping = planShipments(fleet, options);
  const [{ shipments, diagnostics: shippingFaults }, planned] = await Promise.all([
    shipping,
    planSteps(fleet, shipping, options),
  ]);
  const wave = ({ name }: { readonly name: string }): number => waveOf.get(name) ?? 1;
  const steps = planned.map(({ cluster, result }): Step => result ?? cluster).sort((a, b) => wave(a) - wave(b));
  const { workloads, refusals } = await judge(fleet, steps, options);
  const readFaults = planned.flatMap(({ faults }) => faults);
  const followers = { refused: failedIn(refusals), unread: failedIn(readFaults), allowUnread, waveOf, hasWaves };
  const own = [
    ...shippingFaults,
    ...readFaults,
    ...refusals,
    ...shipments.flatMap((shipment) => sharedTagFaults(shipment, followers)),
    ...(options.revision === undefined ? [] : steps.flatMap(gitRollbackWarning)),
  ];
  const failed = failedIn(own);
  const lastWave = Math.min(...steps.filter(({ name }) => failed.has(name)).map(wave));
  // A change that loses data in one cluster is in doubt for all of them.
  const losesData = refusals.some(({ code }) => code === DATA_LOSS);
  const clusters = steps.map(
    (step): ClusterResult => ({
      name: step.name,
      context: contextOf(step.compiled.cluster, options),
      wave: hasWaves ? wave(step) : undefined,
      state: failed.has(step.name) ? 'failed' : losesData || wave(step) > lastWave ? 'skipped' : 'planned',
      changes: step.plan?.changes ?? [],
    }),
  );
  const runnable = steps.filter((_, index) => clusters[index]?.state === 'planned');
  const plan = {
    artifacts: shipments
      .filter((each) => runnable.some((step) => step.shipment === each))
      .map(({ shipment }) => shipment),
    clusters,
    workloads,
    diagnostics: mergeDiagnostics([...fleet.diagnostics, ...own]),
  };
  const order = groupBy(runnable, (step) => String(wave(step)));
  return { ...plan, run: () => runWaves(workspace, plan, order, options) };
}

function refuseUnknown(names: readonly string[], clusters: readonly PreparedCluster[]): void {
  const known = clusters.map(({ name }) => name);
  const name = names.find((each) => !known.includes(each));
  if (name === undefined) return;
  fail('no-match', `--allow-unread names "${name}", which is not selected`, { hint: suggest(name, known, 'clusters') });
}

/** Compares what the clusters run with what they would, and says which plans must not go ahead. */
async function judge(
  fleet: PreparedFleet,
  steps: readonly Step[],
  options: ApplyOptions,
): Promise<{ readonly workloads: Workloads; readonly refusals: readonly Diagnostic[] }> {
  const plans = steps.flatMap((step) => (step.plan ? { ...step.plan, name: step.name, cluster: step } : []));
  const transitions = plans.flatMap(({ cluster, running }) => (running ? { cluster, running } : []));
  const report = await compareWorkloads(fleet, transitions, plans.length - transitions.length, options);
  const refusals = [
    ...plans.flatMap(({ name, diagnostics }) => inClusters([name], diagnostics)),
    ...dangerFaults(plans, report, options),
    ...collisions(plans.map(({ claim }) => claim)),
  ];
  return { workloads: { summary: report.summary, changes: report.changes }, refusals };
}

function planSteps(
  { checkout: { workspace }, project, clusters, rendering }: PreparedFleet,
  shipping: Promise<{ readonly shipments: readonly PlannedShipment[] }>,
  options: ApplyOptions,
): Promise<ClusterAttempt<PreparedCluster, Step>[]> {
  const store = options.skipSecrets ? undefined : secretStore(options.requestTimeoutSeconds);
  const guards = { ...options, dataKinds: rendering.settings?.dataKinds };
  const fetched = new FetchedFiles(workspace, options);
  return eachCluster(clusters, 'Reading', options, async (cluster) => {
    const { name, compiled } = cluster;
    const kubectl = connect(workspace.tree, compiled.cluster, options);
    const planned = async (): Promise<PlannedShipment | undefined> =>
      (await shipping).shipments.find(({ shipment }) => shipment.clusters.includes(name));
    const shipment = async (): Promise<Shipment | undefined> => (await planned())?.shipment;
    const owner = ownerName(project.name, name);
    const plan = await planCluster(cluster, { workspace, kubectl, owner, store, shipment, guards, fetched });
    return { ...cluster, plan, shipment: await planned() };
  });
}

function failedIn(diagnostics: readonly Diagnostic[]): Set<string> {
  return new Set(diagnostics.flatMap(({ severity, clusters = [] }) => (severity === 'error' ? clusters : [])));
}

function gitRollbackWarning({ name, compiled }: Step): Diagnostic[] {
  const { git, oci } = compiled.cluster.resource.spec;
  if (oci || git?.tag || git?.commit) return [];
  const hint = 'Revert the commit, or pin the cluster with git.commit.';
  const message = 'the manifests of a git cluster follow its branch, so --revision does not roll them back';
  return [warning('follows-branch', message, { clusters: [name], hint })];
}

async function runWaves(
  { tree }: Workspace,
  plan: ApplyResult,
  waves: readonly (readonly Step[])[],
  options: ApplyOptions,
): Promise<ApplyResult> {
  const { dryRun, waitSeconds: seconds, onProgress } = options;
  const waits = (options.wait || Boolean(options.waves?.length)) && !dryRun;
  const states = new Map<string, ClusterResult['state']>();
  const pushed = new Set<Shipment>();
  const diagnostics = [...plan.diagnostics];

  async function runStep({ name, compiled, shipment, plan }: Step): Promise<Diagnostic[]> {
    if (!dryRun) await shipment?.push();
    if (shipment) pushed.add(shipment.shipment);
    await plan?.write(dryRun);
    const watch = { digest: shipment?.shipment.digest, seconds, onProgress };
    return waits
      ? inClusters([name], await waitForCluster(connect(tree, compiled.cluster, options), compiled, watch))
      : [];
  }

  let isStopped = false;
  for (const wave of waves) {
    await eachCluster(wave, dryRun ? 'Trying' : 'Applying', options, async (step) => {
      // In a wave that is larger than the concurrency, this also spares the clusters that have not begun.
      if (isStopped) return void states.set(step.name, 'skipped');
      const { result = [], faults } = await attempt([step.name], () => runStep(step));
      const hasFailed = hasErrors([...result, ...faults]);
      diagnostics.push(...result, ...faults);
      states.set(step.name, hasFailed ? 'failed' : dryRun ? 'planned' : waits ? 'ready' : 'applied');
      isStopped ||= waits && hasFailed;
    });
  }
  return {
    artifacts: plan.artifacts.filter((shipment) => pushed.has(shipment)),
    clusters: plan.clusters.map((cluster) => ({ ...cluster, state: states.get(cluster.name) ?? cluster.state })),
    workloads: plan.workloads,
    diagnostics: mergeDiagnostics(diagnostics),
  };
}
