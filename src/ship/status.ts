import { compileFleet } from '../compile/fleet.js';
import {
  type Diagnostic,
  errorsOf,
  FleetwrightError,
  inClusters,
  mergeDiagnostics,
} from '../diagnostics/diagnostic.js';
import { isDigest } from '../oci/reference.js';
import type { KustomizationChoice, RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import { withSettings } from '../render/with-settings.js';
import type { Workspace } from '../workspace/workspace.js';
import { findBundles } from './artifact/bundles.js';
import { isGenerator } from './artifact/copied.js';
import { openCheckout, provenanceOf } from './artifact/revision.js';
import { mayHaveLocalChart } from './compare/charts.js';
import { artifactMatcher, commitMatcher, compareObjects } from './live/drift.js';
import {
  diagnose,
  type FluxObjects,
  fluxOwner,
  healthOf,
  indexObjects,
  isBroken,
  isReaderOf,
  type ObjectStatus,
  rootCause,
} from './live/health.js';
import { fluxObjectsOf, listFluxObjects, sourceName, sourceNames } from './live/objects.js';
import { ownerName, ownershipFaults } from './live/ownership.js';
import type { PreparedCluster, PreparedFleet } from './prepare.js';
import { type AccessOptions, attempt, connect, contextOf, eachCluster, refuseSharedContext } from './target.js';

export interface ClusterStatus {
  readonly name: string;
  readonly context?: string;
  /** `unapplied` has no object of the build. `unknown` could not be read; a diagnostic says why. */
  readonly state: 'ready' | 'progressing' | 'failed' | 'unapplied' | 'unknown';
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

/** Whether one of a cluster's sources, at a revision as Flux writes it, holds the working tree's files. */
type FileMatcher = (cluster: PreparedCluster, source: string, revision: string) => Promise<boolean | undefined>;

/** Reads how Flux is doing on each selected cluster. It works on a tree that would not pass `check`. */
export async function fleetStatus(workspace: Workspace, options: AccessOptions = {}): Promise<FleetStatus> {
  const fleet = await compileFleet(workspace, options);
  const { project } = fleet;
  if (!project) throw new FleetwrightError(fleet.diagnostics);
  refuseSharedContext([...fleet.clusters, ...fleet.failed.map((name) => ({ name }))], options);
  const given = { strictSubstitution: false };
  const settled = await attempt([], () => withSettings<RenderOptions>(workspace, given));
  const rendering = settled.result ?? given;
  const renderer = await openRenderer(workspace, { ...rendering, fleet });
  const namesFiles: KustomizationChoice = (_, build) =>
    build?.objects.some((built) => isGenerator(built) || mayHaveLocalChart(built)) ?? false;
  const clusters: PreparedCluster[] = [];
  for (const start of renderer.starts) {
    const { name, compiled } = start;
    if (compiled) clusters.push({ name, compiled, rendered: await renderer.render(start, namesFiles) });
  }
  const matchFiles = await fileMatcher({ checkout: openCheckout(workspace), project, clusters, rendering }, options);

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
      ...settled.faults.map((fault): Diagnostic => ({ ...fault, clusters: undefined, severity: 'warning' })),
      ...outcomes.flatMap(({ cluster, result, faults }) => inClusters([cluster.name], result?.warnings ?? faults)),
    ]),
  };
}

async function fileMatcher(
  fleet: Pick<PreparedFleet, 'checkout' | 'project' | 'clusters' | 'rendering'>,
  options: AccessOptions,
): Promise<FileMatcher> {
  const { workspace } = fleet.checkout;
  const provenance = provenanceOf(fleet.checkout, fleet.project.name);
  const bundles = await findBundles(fleet, options);
  const matchers = bundles.map((bundle) => ({
    bundle,
    matches: artifactMatcher(workspace, bundle, provenance, options),
  }));
  const matchCommit = commitMatcher(workspace);
  return async (cluster, source, revision) => {
    const pointer = revision.slice(revision.lastIndexOf('@') + 1);
    if (!cluster.compiled.cluster.resource.spec.oci) return matchCommit(cluster, source, pointer.replace(/^\w+:/, ''));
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
  const { present, roots, leftovers, differences: drift } = compareObjects(compiled, live, owner);
  const objects = diagnose(
    [source, ...present, ...roots, ...leftovers].filter((each) => live.has(each)),
    live,
  );

  const revisionOf = (each: string): string | undefined => healthOf(each, live.get(each)).revision;
  const sources = sourceNames(compiled);
  const renderFaults = errorsOf(rendered.diagnostics);
  const files = await attempt([name], async () => {
    const matches: (boolean | undefined)[] = [];
    for (const each of sources) {
      const fetched = revisionOf(each);
      matches.push(fetched && renderFaults.length === 0 ? await matchFiles(cluster, each, fetched) : undefined);
    }
    return matches;
  });
  const behind = objects.filter(({ object, revision }) =>
    sources.some((each) => isReaderOf(each, live.get(object)) && revisionOf(each) && revisionOf(each) !== revision),
  );
  const differences = [
    ...sources.filter((_, index) => files.result?.[index] === false).map((each) => `${each} holds other files`),
    ...drift,
    ...behind.map(({ object }) => `${object} is behind its source`),
  ];
  const build = differences.length > 0 ? 'outdated' : files.result?.every(Boolean) ? 'current' : 'unknown';
  const revision = revisionOf(source);
  const applied = present.flatMap((each) => live.get(each) ?? []).filter((object) => !fluxOwner(object));
  const doubts = [...files.faults, ...renderFaults, ...ownershipFaults(applied, owner)];
  return {
    status: { state: present.length === 0 ? 'unapplied' : stateOf(objects), revision, build, differences, objects },
    warnings: doubts.map((doubt) => ({ ...doubt, severity: 'warning' })),
  };
}

function stateOf(objects: readonly ObjectStatus[]): ClusterStatus['state'] {
  if (objects.map(rootCause).some(isBroken)) return 'failed';
  return objects.every(({ state }) => state === 'ready' || state === 'suspended') ? 'ready' : 'progressing';
}
