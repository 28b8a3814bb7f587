import { stringAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { compileFleet } from '../../compile/fleet.js';
import { pathOf } from '../../flux/kinds/kustomization.js';
import type { FluxBuild } from '../../flux/model.js';
import type { Cluster } from '../../project/model.js';
import { readClusterFiles } from '../../project/read/clusters.js';
import type { RenderedCluster, RenderOptions } from '../../render/model.js';
import { openRenderer } from '../../render/renderer.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { PreparedCluster, PreparedFleet } from '../prepare.js';
import type { FleetOptions } from '../target.js';
import { type Copied, copiedIn, isGenerator, neededCopies } from './copied.js';
import { namesCommit, type OciSettings, tagger } from './revision.js';

/** A cluster that was not selected, but reads the same tag or, if its file is broken, may. */
export interface UnselectedReader {
  readonly name: string;
  /** It goes to a new tag only when it is applied, so making the tag does not move it. */
  readonly followsCommits: boolean;
}

/** One repository and tag, and the files that every cluster which shares them reads. */
export interface Bundle {
  /** The first selected cluster, whose settings stand for all. */
  readonly cluster: Cluster;
  readonly oci: OciSettings;
  /** None if the strategy finds no commit or git tag. */
  readonly tag?: string;
  readonly selected: readonly string[];
  readonly unselectedReaders: readonly UnselectedReader[];
  /** Files, and folders that must exist even if they are empty. */
  readonly paths: ReadonlySet<string>;
}

interface Reader {
  readonly build: FluxBuild;
  readonly folder: string;
}

/** What one cluster takes from its artifact. */
interface Needs {
  readonly readers: readonly Reader[];
  readonly copies: readonly Copied[];
}

/** Groups the selected OCI clusters by what they pull. */
export async function findBundles(
  { checkout, clusters, rendering }: Pick<PreparedFleet, 'checkout' | 'clusters' | 'rendering'>,
  options: FleetOptions,
): Promise<Bundle[]> {
  const { workspace, working } = checkout;
  const tagOf = tagger(checkout);
  const addressOf = (name: string, oci: OciSettings): string =>
    `${oci.registry.toLowerCase()}/${oci.repository}:${tagOf(name, oci) ?? `(${oci.tag_strategy})`}`;

  const groups = new Map<string, { cluster: Cluster; oci: OciSettings; members: PreparedCluster[] }>();
  for (const member of clusters) {
    const { cluster } = member.compiled;
    const { oci } = cluster.resource.spec;
    if (!oci) continue;
    remember(groups, addressOf(member.name, oci), () => ({ cluster, oci, members: [] })).members.push(member);
  }
  if (groups.size === 0) return [];

  const selected = new Set(clusters.map(({ name }) => name));
  const unselected = ({ tree }: Workspace) => readClusterFiles(tree).files.filter(({ name }) => !selected.has(name));
  const shipped = unselected(workspace);
  // A rollback also moves a cluster that has joined the tag since.
  const others = workspace === working ? shipped : [...shipped, ...unselected(working)];
  const sharers = shipped.filter(
    ({ name, resource }) => resource?.spec.oci && groups.has(addressOf(name, resource.spec.oci)),
  );
  const needsOfSharers = await needsOf(workspace, sharers, rendering, options);

  return [...groups].map(([address, { cluster, oci, members }]) => {
    const unselectedReaders = others.flatMap(({ name, resource }): UnselectedReader[] => {
      if (!resource) return oci.tag_strategy === 'cluster' ? [] : [{ name, followsCommits: namesCommit(oci) }];
      const theirs = resource.spec.oci;
      return theirs && addressOf(name, theirs) === address ? [{ name, followsCommits: namesCommit(theirs) }] : [];
    });
    const needs = [
      ...members.map(({ rendered }) => needsIn(rendered)),
      ...unselectedReaders.flatMap(({ name }) => needsOfSharers.get(name) ?? []),
    ];
    const folders = new Map(needs.flatMap(({ readers }) => readers).map(({ build, folder }) => [build, folder]));
    const paths = new Set([...folders].flatMap(([{ inputs }, folder]) => [folder, ...inputs]));
    const copies = needs.flatMap(({ copies }) => copies);
    for (const file of neededCopies(copies, paths)) paths.add(file);
    return {
      cluster,
      oci,
      tag: tagOf(cluster.name, oci),
      selected: members.map(({ name }) => name),
      unselectedReaders,
      paths: new Set([...paths].filter((path) => workspace.tree.kind(path) !== undefined)),
    };
  });
}

function needsIn(cluster: RenderedCluster): Needs {
  return { readers: readersIn(cluster), copies: copiedIn(cluster) };
}

/** The Kustomizations that read the cluster's artifact, and not a git source of the same repository. */
function readersIn({ kustomizations }: RenderedCluster): Reader[] {
  return kustomizations.flatMap(({ definition: { object }, build }) => {
    if (!build || stringAt(object, ['spec', 'sourceRef', 'kind']) === 'GitRepository') return [];
    return { build, folder: build.artifact.origin(pathOf(object)) };
  });
}

/** Faults are left out: a cluster that has one cannot be applied, so nothing points it at this artifact. */
async function needsOf(
  workspace: Workspace,
  clusters: readonly { readonly name: string }[],
  rendering: RenderOptions,
  { compatibility }: FleetOptions,
): Promise<Map<string, Needs>> {
  const needs = new Map<string, Needs>();
  if (clusters.length === 0) return needs;
  const fleet = await compileFleet(workspace, {
    compatibility,
    filter: { clusters: clusters.map(({ name }) => name) },
  });
  const renderer = await openRenderer(workspace, { ...rendering, fleet });
  for (const start of renderer.starts) {
    const rendered = await renderer.render(start, (_, build) => build?.objects.some(isGenerator) ?? false);
    needs.set(start.name, needsIn(rendered));
  }
  return needs;
}
