import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Graph } from '../graph/graph.js';
import type { Cluster } from '../project/model.js';
import { isWithin } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import type { CompiledObject } from './model.js';

/** What a cluster's CUE apps and environments come to. */
export interface ClusterApps {
  /** Missing if they have an error. */
  readonly objects?: readonly CompiledObject[];
  readonly diagnostics: readonly Diagnostic[];
}

/** By cluster name. Those that the graph lacks are evaluated together, so that they share their `cue` processes. */
export async function appsOfClusters(
  workspace: Workspace,
  hosts: readonly Cluster[],
  graph: Graph,
): Promise<Map<string, ClusterApps>> {
  const keyOf = ({ name }: Cluster): string => `apps of ${name}`;
  const stale = hosts.filter((cluster) => !graph.peek(keyOf(cluster), [cluster]));
  const fresh = stale.length > 0 ? await (await import('../apps/compile.js')).compileApps(workspace, stale) : undefined;
  const appsOf = ({ name, folder, pin }: Cluster): ClusterApps => {
    graph.dependOn((path) => isWithin(folder, path) || (!pin && isWithin('apps', path)));
    const diagnostics = fresh?.diagnostics.filter(({ clusters }) => clusters?.includes(name)) ?? [];
    return { objects: fresh?.objects.get(name), diagnostics };
  };
  return new Map(hosts.map((cluster) => [cluster.name, graph.node(keyOf(cluster), [cluster], () => appsOf(cluster))]));
}

/** A Namespace that both the templates and the apps ask for is made once. */
export function withApps(
  ofTemplates: CompiledObject[],
  ofApps: readonly CompiledObject[] | undefined,
): CompiledObject[] {
  if (!ofApps) return ofTemplates;
  const made = new Set(ofApps.filter(({ role }) => role === 'namespace').map(({ object }) => object.metadata.name));
  return [
    ...ofTemplates.filter(({ role, object }) => role !== 'namespace' || !made.has(object.metadata.name)),
    ...ofApps,
  ];
}
