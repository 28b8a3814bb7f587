import { remember } from '../base/remember.js';
import { fail } from '../diagnostics/diagnostic.js';
import { createArtifact } from '../flux/artifact.js';
import type { Artifact } from '../flux/model.js';
import type { Cluster } from '../project/model.js';
import { gitSource } from '../project/source.js';
import { resolveCommit } from '../workspace/git.js';
import { gitTree } from '../workspace/tree/git.js';
import { type FileTree, joinPath, subtree } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';

const artifacts = new WeakMap<FileTree, Map<string, Artifact>>();

/** The files that Flux finds in a cluster's source. Clusters with the same files share one, and so its builds. */
export function clusterArtifact({ tree, prefix, gitRoot }: Workspace, cluster: Pick<Cluster, 'resource'>): Artifact {
  const git = gitSource(cluster);
  const mountedAt = joinPath(git?.path ?? '.');
  // An OCI artifact holds the project alone. A git source also holds whatever lies around it.
  const surrounded = git !== undefined && mountedAt === prefix && prefix !== '.';
  const known = remember(artifacts, tree, () => new Map());
  return remember(known, JSON.stringify([mountedAt, surrounded, git?.tag, git?.commit]), () => {
    const pin = git?.tag ?? git?.commit;
    if (pin === undefined) return createArtifact(tree, { mountedAt, surrounded });
    if (gitRoot === undefined) {
      fail('not-a-repository', `cannot read ${pin} outside a git repository`, {
        hint: 'Run in a clone of the repository: the manifests of a pinned cluster come from its history.',
      });
    }
    const commit = resolveCommit(gitRoot, pin, git?.tag === undefined ? undefined : 'tag');
    return createArtifact(subtree(gitTree(gitRoot, commit), prefix), { mountedAt, surrounded, commit });
  });
}
