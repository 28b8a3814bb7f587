import { stringAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { compileFleet } from '../../compile/fleet.js';
import { pathOf } from '../../flux/kinds/kustomization.js';
import type { FluxBuild } from '../../flux/model.js';
import type { Cluster } from '../../project/model.js';
import { readClusterFiles } from '../../project/read/clusters.js';
import type { RenderedCluster } from '../../render/model.js';
import { openRenderer } from '../../render/renderer.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { PreparedCluster, PreparedFleet } from '../prepare.js';
import type { FleetOptions } from '../target.js';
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

/** Groups the selected OCI clusters by what they pull. */
export async function findBundles(
  { checkout, clusters }: Pick<PreparedFleet, 'checkout' | 'clusters'>,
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
  const readersOfSharers = await readersOf(workspace, sharers, options);

  return [...groups].map(([address, { cluster, oci, members }]) => {
    const unselectedReaders = others.flatMap(({ name, resource }): UnselectedReader[] => {
      if (!resource) return oci.tag_strategy === 'cluster' ? [] : [{ name, followsCommits: namesCommit(oci) }];
      const theirs = resource.spec.oci;
      return theirs && addressOf(name, theirs) === address ? [{ name, followsCommits: namesCommit(theirs) }] : [];
    });
    const readers = [
      ...members.flatMap(({ rendered }) => readersIn(rendered)),
      ...unselectedReaders.flatMap(({ name }) => readersOfSharers.get(name) ?? []),
    ];
    const folders = new Map(readers.map(({ build, folder }) => [build, folder]));
    const paths = new Set([...folders].flatMap(([{ inputs }, folder]) => [folder, ...inputs]));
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

/** The Kustomizations that read the cluster's artifact, and not a git source of the same repository. */
function readersIn({ kustomizations }: RenderedCluster): Reader[] {
  return kustomizations.flatMap(({ definition: { object }, build }) => {
    if (!build || stringAt(object, ['spec', 'sourceRef', 'kind']) === 'GitRepository') return [];
    return { build, folder: build.artifact.origin(pathOf(object)) };
  });
}

/** Faults are left out: a cluster that has one cannot be applied, so nothing points it at this artifact. */
async function readersOf(
  workspace: Workspace,
  clusters: readonly { readonly name: string }[],
  { compatibility }: FleetOptions,
): Promise<Map<string, Reader[]>> {
  const readers = new Map<string, Reader[]>();
  if (clusters.length === 0) return readers;
  const fleet = await compileFleet(workspace, {
    compatibility,
    filter: { clusters: clusters.map(({ name }) => name) },
  });
  const renderer = await openRenderer(workspace, { fleet, strictSubstitution: false });
  for (const start of renderer.starts) readers.set(start.name, readersIn(await renderer.render(start, () => false)));
  return readers;
}
