import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { createArtifact } from '../flux/artifact.js';
import type { Artifact } from '../flux/model.js';
import type { Graph } from '../graph/graph.js';
import type { Cluster, Pin, Template } from '../project/model.js';
import { openPin } from '../project/pin.js';
import { gitSource } from '../project/source.js';
import { joinPath } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';

type Sourced = Pick<Cluster, 'resource'>;

/** The files that Flux finds in a cluster's source. Clusters with the same files share one, and so its builds. */
export function clusterArtifact(workspace: Workspace, cluster: Sourced, graph: Graph): Artifact {
  return artifactAt(openPin(workspace, cluster, graph), workspace, cluster, graph);
}

/** The same source as it is now, whatever the pin. A cluster's own kustomizations read this one. */
export function currentArtifact(workspace: Workspace, cluster: Sourced, graph: Graph): Artifact {
  return artifactAt(undefined, workspace, cluster, graph);
}

/** The files that one template's Kustomizations read in a cluster. */
export function templateArtifact(workspace: Workspace, cluster: Cluster, template: Template, graph: Graph): Artifact {
  return artifactAt(template.isOwn ? undefined : cluster.pin, workspace, cluster, graph);
}

function artifactAt(pin: Pin | undefined, { prefix }: Workspace, cluster: Sourced, graph: Graph): Artifact {
  const git = gitSource(cluster);
  const mountedAt = joinPath(git?.path ?? '.');
  // An OCI artifact holds the project alone. A git source also holds whatever lies around it.
  const surrounded = git !== undefined && mountedAt === prefix && prefix !== '.';
  // A source that `build` does not make may or may not take submodules.
  const checkout = git && { recurseSubmodules: git.source === undefined ? git.recurse_submodules === true : undefined };
  const key = JSON.stringify(['project', mountedAt, surrounded, checkout, pin?.name, pin?.commit]);
  return graph.own(key, () => ({
    ...createArtifact(pin?.tree ?? graph.tree, { mountedAt, surrounded, checkout, commit: pin?.commit }),
    submoduleFault,
    node: { graph, key },
  }));
}

function submoduleFault(path: string): Diagnostic {
  return error('submodule-not-fetched', `${path} is a git submodule, and the cluster's source does not fetch those`, {
    file: path,
    hint: 'Flux would find an empty folder. Set "recurse_submodules: true" under git, in the cluster or in a group.',
  });
}
