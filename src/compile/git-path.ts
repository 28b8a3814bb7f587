import { type Diagnostic, warning } from '../diagnostics/diagnostic.js';
import { repositoryId } from '../flux/kinds/source.js';
import type { Graph } from '../graph/graph.js';
import type { Cluster } from '../project/model.js';
import { gitSource, placeOfSource, sourceUrl } from '../project/source.js';
import { remoteUrls } from '../workspace/git/revisions.js';
import { joinPath } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { locate } from '../yaml/locate.js';

/** A render finds the project wherever `git.path` says. Flux, if it reads this very repository, does not. */
export function gitPathWarnings({ gitRoot, prefix }: Workspace, cluster: Cluster, graph: Graph): Diagnostic[] {
  const git = gitSource(cluster);
  const path = joinPath(git?.path ?? '.');
  if (!git || gitRoot === undefined || path === prefix) return [];
  const remotes = graph.own('remote repositories', () => remoteUrls(gitRoot).map(repositoryId));
  if (!remotes.includes(repositoryId(sourceUrl(cluster)))) return [];
  const at = (folder: string): string => (folder === '.' ? 'at the root' : `in ${folder}`);
  return [
    warning(
      'wrong-git-path',
      `Flux would look for the project ${at(path)} of the repository, but it is ${at(prefix)}`,
      {
        ...locate(graph.tree, placeOfSource(cluster, 'git', git.path === undefined ? 'url' : 'path')),
        hint: `Set "path: ${prefix}" under git, in the cluster or in a group.`,
      },
    ),
  ];
}
