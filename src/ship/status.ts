import { compileFleet } from '../compile/fleet.js';
import { type Diagnostic, FleetwrightError, hasErrors, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { describeObject } from '../kubernetes/object.js';
import { isDigest } from '../oci/reference.js';
import type { Workspace } from '../project/workspace.js';
import { openRenderer } from '../render/renderer.js';
import { mapAt } from '../yaml/data.js';
import { findBundles } from './bundles.js';
import { artifactMatcher, commitMatcher, differingObjects } from './drift.js';
import {
  diagnose,
  type FluxObjects,
  fluxOwner,
  healthOf,
  indexObjects,
  type ObjectStatus,
  sourceOf,
} from './health.js';
import { listFluxObjects } from './live.js';
import { isOwnedBy, ownerName, ownershipFaults } from './ownership.js';
import { fluxObjectsOf, isTerminating, sourceName } from './plan.js';
import type { PreparedCluster } from './prepare.js';
import { namesCommit, openCheckout, provenanceOf } from './revision.js';
import {
  type AccessOptions,
  attempt,
  connect,
  contextOf,
  eachCluster,
  inClusters,
  refuseSharedContext,
} from './target.js';

export interface ClusterStatus {
  readonly name: string;
  readonly context?: string;
  /** `unknown` could not be read; a diagnostic says why. */
  readonly state: 'ready' | 'progressing' | 'failed' | 'unknown';
  /** What its source has fetched. */
  readonly revision?: string;
  /** Whether it runs what the working tree builds. */
  readonly build: 'current' | 'outdated' | 'unknown';
  /** Why it is outdated. */
  readonly differences: readonly string[];
  /** Its Flux objects, and those that they applied in turn. */
  readonly objects: readonly ObjectStatus[];
}

export interface FleetStatus {
  readonly clusters: readonly ClusterStatus[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Whether a cluster's source, at a revision as Flux writes it, holds the working tree's files. */
type FileMatcher = (cluster: PreparedCluster, revision: string) => Promise<boolean | undefined>;

/** Reads how Flux is doing on each selected cluster. It works on a tree that would not pass `check`. */
export async function fleetStatus(workspace: Workspace, options: AccessOptions = {}): Promise<FleetStatus> {
  const fleet = await compileFleet(workspace, options);
  const { project } = fleet;
  if (!project) throw new FleetwrightError(fleet.diagnostics);
  refuseSharedContext([...fleet.clusters, ...fleet.failed.map((name) => ({ name }))], options);
  const renderer = await openRenderer(workspace, { fleet, strictSubstitution: false });
  const clusters: PreparedCluster[] = [];
  for (const start of renderer.starts) {
    const { name, compiled } = start;
    if (compiled) clusters.push({ name, compiled, rendered: await renderer.render(start, () => false) });
  }
  const matchFiles = await fileMatcher(workspace, project.name, clusters, options);

  const outcomes = await eachCluster(clusters, 'Reading', options, async (cluster) => {
    const kubectl = connect(workspace.tree, cluster.compiled.cluster, options);
    const live = indexObjects(await listFluxObjects(kubectl, fluxObjectsOf(cluster.compiled)));
    return clusterStatus(cluster, live, ownerName(project.name, cluster.name), matchFiles);
  });
  const unknown = { state: 'unknown', build: 'unknown', differences: [], objects: [] } as const;
  return {
    clusters: [
      ...outcomes.map(({ cluster: { name, compiled }, result }) => ({
        name,
        context: contextOf(compiled.cluster, options),
        ...(result?.status ?? unknown),
      })),
      ...fleet.failed.map((name) => ({ name, ...unknown })),
    ],
    diagnostics: mergeDiagnostics([
      ...fleet.diagnostics,
      ...outcomes.flatMap(({ cluster, result, faults }) => inClusters([cluster.name], result?.warnings ?? faults)),
    ]),
  };
}

async function fileMatcher(
  workspace: Workspace,
  project: string,
  clusters: readonly PreparedCluster[],
  options: AccessOptions,
): Promise<FileMatcher> {
  const checkout = openCheckout(workspace);
  const provenance = provenanceOf(checkout, project);
  const bundles = await findBundles(checkout, clusters, options);
  const matchers = bundles.map((bundle) => ({
    bundle,
    matches: artifactMatcher(workspace, bundle, provenance, options),
  }));
  const matchCommit = commitMatcher(workspace);
  return async (cluster, revision) => {
    const pointer = revision.slice(revision.lastIndexOf('@') + 1);
    if (!cluster.compiled.cluster.resource.spec.oci) return matchCommit(cluster, pointer.replace(/^\w+:/, ''));
    const matcher = matchers.find(({ bundle }) => bundle.selected.includes(cluster.name));
    return isDigest(pointer) ? matcher?.matches(pointer) : undefined;
  };
}

async function clusterStatus(
  cluster: PreparedCluster,
  live: FluxObjects,
  owner: string,
  matchFiles: FileMatcher,
): Promise<{ readonly status: Omit<ClusterStatus, 'name' | 'context'>; readonly warnings: readonly Diagnostic[] }> {
  const { name, compiled, rendered } = cluster;
  const source = sourceName(compiled);
  const { oci } = compiled.cluster.resource.spec;
  // A tag that names a commit moves on with every commit, so the files behind it are compared instead.
  const built = fluxObjectsOf(compiled).map((object) =>
    oci && namesCommit(oci) && describeObject(object) === source
      ? { ...object, spec: { ...mapAt(object, ['spec']), ref: undefined } }
      : object,
  );
  const names = new Set([source, ...built.map(describeObject)]);
  const present = [...names].flatMap((each) => live.get(each) ?? []);
  // A git cluster's root Kustomization, which is not in the build that it applies.
  const roots = built.flatMap((object) => fluxOwner(live.get(describeObject(object)) ?? object) ?? []);
  const extra = [...live]
    .filter(([each, object]) => !names.has(each) && !isTerminating(object))
    .filter(([, object]) => isOwnedBy(object, owner) || roots.includes(fluxOwner(object) ?? ''))
    .map(([each]) => each);
  const objects = diagnose([...names, ...roots, ...extra], live);

  const { revision } = healthOf(source, live.get(source));
  const isRenderable = !hasErrors(rendered.diagnostics);
  const files = await attempt([name], async () =>
    revision && isRenderable ? matchFiles(cluster, revision) : undefined,
  );
  const isBehind = ({ object, revision: applied }: ObjectStatus): boolean => {
    const reader = live.get(object);
    return reader?.kind === 'Kustomization' && sourceOf(reader) === source && applied !== revision;
  };
  const differences = [
    ...(files.result === false ? [`${source} holds other files`] : []),
    ...differingObjects(built, live).map((each) => `${each} ${live.has(each) ? 'differs' : 'is not applied'}`),
    ...extra.map((each) => `${each} has left the build`),
    ...objects.filter((each) => revision && isBehind(each)).map(({ object }) => `${object} is behind its source`),
  ];
  const build = differences.length > 0 ? 'outdated' : files.result ? 'current' : 'unknown';
  const doubts = [
    ...files.faults,
    ...rendered.diagnostics.filter(({ severity }) => severity === 'error'),
    ...ownershipFaults(
      present.filter((object) => !fluxOwner(object)),
      owner,
    ),
  ];
  return {
    status: { state: stateOf(objects), revision, build, differences, objects },
    warnings: doubts.map((doubt) => ({ ...doubt, severity: 'warning' })),
  };
}

function stateOf(objects: readonly ObjectStatus[]): ClusterStatus['state'] {
  if (objects.some(({ state }) => state === 'failed' || state === 'missing')) return 'failed';
  return objects.every(({ state }) => state === 'ready' || state === 'suspended') ? 'ready' : 'progressing';
}
