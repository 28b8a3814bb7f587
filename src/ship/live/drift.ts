// Whether a cluster runs what the working tree builds. `undefined` means that it cannot be told.
import { mapAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { localChartOf } from '../../cluster/local-chart.js';
import { allObjects } from '../../cluster/model.js';
import type { CompiledCluster } from '../../compile/model.js';
import { isFluxKustomization, type KubeObject } from '../../kubernetes/object.js';
import { findManifest } from '../../oci/manifest.js';
import { findCommit } from '../../workspace/git/revisions.js';
import { type ChangedPaths, changedPaths } from '../../workspace/git/working-tree.js';
import { isWithin, relativePath } from '../../workspace/tree/tree.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Bundle } from '../artifact/bundles.js';
import { describeManifest, type Provenance, packArtifact, readContents } from '../artifact/pack.js';
import { namesCommit } from '../artifact/revision.js';
import { clientFor, repositoryFor } from '../artifact/shipment.js';
import { mayHaveLocalChart } from '../compare/charts.js';
import { isTerminating } from '../plan/objects.js';
import type { PreparedCluster } from '../prepare.js';
import type { FleetOptions } from '../target.js';
import { type FluxObjects, fluxOwner, indexObjects } from './health.js';
import { fluxObjectsOf, sourceName } from './objects.js';
import { covers, isOwnedBy } from './ownership.js';

/** A cluster's Flux objects against its build, by name. */
export interface ObjectComparison {
  readonly present: readonly string[];
  /** A git cluster's root Kustomization, which is not in the build that it applies. */
  readonly roots: readonly string[];
  readonly leftovers: readonly string[];
  readonly differences: readonly string[];
}

/** Not `suspend`, which `flux suspend` sets too, and which shows in an object's state. */
const OPTIONAL_SETTINGS = [
  'postBuild',
  'patches',
  'components',
  'images',
  'dependsOn',
  'targetNamespace',
  'namePrefix',
  'nameSuffix',
  'commonMetadata',
  'decryption',
  'serviceAccountName',
  'force',
  'deletionPolicy',
  'healthChecks',
  'healthCheckExprs',
];

export function compareObjects(compiled: CompiledCluster, live: FluxObjects, owner: string): ObjectComparison {
  const { oci } = compiled.cluster.resource.spec;
  const built = new Map(indexObjects(fluxObjectsOf(compiled)));
  const source = built.get(sourceName(compiled));
  // A tag that names a commit moves on with every commit, so the files behind it are compared instead.
  if (source && oci && namesCommit(oci)) {
    built.set(sourceName(compiled), { ...source, spec: { ...mapAt(source, ['spec']), ref: undefined } });
  }
  const present = [...built.keys()].filter((name) => live.has(name));
  const roots = [...new Set([...live].flatMap(([name, object]) => (built.has(name) && fluxOwner(object)) || []))];
  const leftovers = [...live]
    .filter(([name, object]) => !built.has(name) && !isTerminating(object))
    .filter(([, object]) => isOwnedBy(object, owner) || roots.includes(fluxOwner(object) ?? ''))
    .map(([name]) => name);
  const differing = [...built].filter(([name, object]) => !isAsBuilt(live.get(name), object));
  const differences = [
    ...differing.map(([name]) => `${name} ${live.has(name) ? 'differs' : 'is not applied'}`),
    ...leftovers.map((name) => `${name} has left the build`),
  ];
  return { present, roots, leftovers, differences };
}

function isAsBuilt(live: KubeObject | undefined, wanted: KubeObject): boolean {
  if (!live || !covers(live, wanted)) return false;
  // Values and settings that have left the build still act. The server's own defaults there are all `false`.
  const fields = isFluxKustomization(wanted) ? OPTIONAL_SETTINGS : ['values', 'valuesFrom', 'dependsOn'];
  const [liveSpec, wantedSpec] = [mapAt(live, ['spec']), mapAt(wanted, ['spec'])];
  return fields.every((field) => !hasMore(liveSpec[field], wantedSpec[field], field !== 'values'));
}

function hasMore(live: unknown, wanted: unknown, hasDefaults: boolean): boolean {
  if (wanted === undefined) return live !== undefined && !(hasDefaults && live === false);
  if (typeof live !== 'object' || live === null) return false;
  return Object.entries(live).some(([key, item]) => hasMore(item, valueAt(wanted, [key]), hasDefaults));
}

/** Tells whether the artifact of a digest holds the bundle's files. The registry is asked only if the digest is new. */
export function artifactMatcher(
  { tree }: Workspace,
  { oci, paths }: Bundle,
  provenance: Provenance,
  options: FleetOptions,
): (digest: string) => Promise<boolean> {
  const contents = readContents(tree, paths);
  const packed = packArtifact(contents, provenance);
  const answers = new Map<string, Promise<boolean>>();
  async function matches(digest: string): Promise<boolean> {
    if (digest === (await packed).digest) return true;
    const found = await findManifest(await clientFor(oci, options), repositoryFor(oci), digest, 'pull');
    return describeManifest(found?.manifest).content === contents.digest;
  }
  return (digest) => remember(answers, digest, () => matches(digest));
}

/** Tells whether the files that a git cluster reads from a source are, at a commit, as they are in the working tree. */
export function commitMatcher({
  gitRoot,
  prefix,
}: Workspace): (cluster: PreparedCluster, source: string, commit: string) => Promise<boolean | undefined> {
  const changes = new Map<string, Promise<ChangedPaths>>();
  return async ({ compiled, rendered }, source, running) => {
    const { pin } = compiled.cluster;
    if (pin && source === sourceName(compiled)) return pin.commit === running;
    if (!gitRoot || !(changes.has(running) || findCommit(gitRoot, running))) return undefined;
    // What is read at a fixed commit does not follow the working tree.
    const builds = rendered.kustomizations.flatMap(({ build }) => (build && !build.artifact.commit ? build : []));
    const charts = allObjects(rendered)
      .filter(mayHaveLocalChart)
      .flatMap(({ object }) => localChartOf(object, rendered)?.paths ?? []);
    const isRead = (path: string): boolean =>
      builds.some((build) => build.dependsOn(path)) || charts.some((chart) => isWithin(chart, path));
    const { changed } = await remember(changes, running, () => changedPaths(gitRoot, running));
    return !changed.some((path) => isRead(relativePath(prefix, path)));
  };
}
