import {
  type Diagnostic,
  diagnosticsOf,
  error,
  FleetwrightError,
  hasErrors,
  inClusters,
} from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import type { Kubectl } from '../kubernetes/kubectl.js';
import { describeObject, type KubeObject } from '../kubernetes/object.js';
import { loadProject } from '../project/load.js';
import type { Cluster } from '../project/model.js';
import type { Workspace } from '../workspace/workspace.js';
import { type MarkChange, markNode, markOwner } from './live/node-marks.js';
import { foreignObjects, ownerName } from './live/ownership.js';
import { connect, eachCluster, refuseSharedContext, type WriteOptions } from './target.js';

// The kubelet writes to its Node too, so a write can lose a race that the next one wins.
const MAX_ATTEMPTS = 3;

export interface NodeSync {
  readonly clusters: readonly {
    readonly name: string;
    readonly nodes: readonly { readonly name: string; readonly changes: readonly MarkChange[] }[];
  }[];
  readonly diagnostics: readonly Diagnostic[];
}

interface ClusterSync {
  readonly nodes: NodeSync['clusters'][number]['nodes'];
  readonly diagnostics: readonly Diagnostic[];
}

/** Sets the labels, taints and annotations of the project's nodes, and removes those that it set before. */
export async function syncNodes(workspace: Workspace, options: WriteOptions = {}): Promise<NodeSync> {
  const { project, diagnostics } = loadProject(workspace, options);
  if (!project || hasErrors(diagnostics)) return { clusters: [], diagnostics };
  refuseSharedContext(project.clusters, options);
  const described = project.clusters.filter(({ nodes }) => nodes.length > 0);
  const outcomes = await eachCluster(described, 'Syncing the nodes of', options, (cluster) =>
    syncCluster(connect(workspace.tree, cluster, options), cluster, ownerName(project.name, cluster.name), options),
  );
  return {
    clusters: outcomes.flatMap(({ cluster, result }) => (result ? { name: cluster.name, nodes: result.nodes } : [])),
    diagnostics: [
      ...diagnostics,
      ...outcomes.flatMap(({ cluster, result, faults }) => inClusters([cluster.name], result?.diagnostics ?? faults)),
    ],
  };
}

async function syncCluster(
  kubectl: Kubectl,
  cluster: Cluster,
  owner: string,
  options: WriteOptions,
): Promise<ClusterSync> {
  const wanted = new Map(cluster.nodes.map((node) => [node.name, node]));
  const changes = new Map<string, readonly MarkChange[]>();
  for (let attempt = 1; ; attempt++) {
    const live = await kubectl.list(['nodes']);
    const ours = live.filter((node) => wanted.has(node.metadata.name) || markOwner(node) === owner);
    if (!options.takeOver) refuseForeignNodes(ours, owner);
    const writes = ours.flatMap((node) => {
      const { name } = node.metadata;
      const marked = markNode(node, wanted.get(name), owner);
      if (marked.object || !changes.has(name)) changes.set(name, marked.changes);
      return marked.object ?? [];
    });
    try {
      await kubectl.replace(writes);
      const nodes = [...changes].map(([name, made]) => ({ name, changes: made }));
      return { nodes, diagnostics: absentNodes(cluster, live) };
    } catch (caught) {
      if (attempt === MAX_ATTEMPTS || diagnosticsOf(caught).some(({ code }) => code !== 'cluster-changed'))
        throw caught;
    }
  }
}

function refuseForeignNodes(nodes: readonly KubeObject[], owner: string): void {
  const foreign = nodes.filter((node) => (markOwner(node) ?? owner) !== owner);
  const [first] = foreign;
  if (first)
    throw new FleetwrightError([foreignObjects(`belong to "${markOwner(first)}"`, foreign.map(describeObject))]);
}

function absentNodes(cluster: Cluster, live: readonly KubeObject[]): Diagnostic[] {
  const names = live.map(({ metadata }) => metadata.name);
  // A k0s controller runs no kubelet, so it has no Node.
  const absent = cluster.nodes.filter(({ name, role }) => role !== 'controller' && !names.includes(name));
  return absent.map(({ name }) =>
    error('node-missing', `the cluster has no node "${name}"`, {
      hint: `${suggest(name, names, 'nodes')} Sync again once it has joined.`,
    }),
  );
}
