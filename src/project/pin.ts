import { diagnosticsOf, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import type { Graph } from '../graph/graph.js';
import { resolveCommit } from '../workspace/git/revisions.js';
import { gitTree } from '../workspace/tree/git.js';
import { subtree } from '../workspace/tree/tree.js';
import { isProject, type Workspace } from '../workspace/workspace.js';
import type { Cluster, Pin } from './model.js';
import { gitSource } from './source.js';

/** The revision that a cluster is pinned to, if any. Throws if this clone cannot give the project at that revision. */
export function openPin(workspace: Workspace, cluster: Pick<Cluster, 'resource'>, graph: Graph): Pin | undefined {
  const { tag, commit } = gitSource(cluster) ?? {};
  const name = tag ?? commit;
  if (name === undefined) return undefined;
  // A tag can be made or moved while no file changes, so each graph asks git again, once.
  const found = graph.own(JSON.stringify(['pin', tag, commit]), () => {
    try {
      return readPin(workspace, name, tag === undefined ? undefined : 'tag', graph);
    } catch (caught) {
      return new FleetwrightError(diagnosticsOf(caught));
    }
  });
  if (found instanceof FleetwrightError) throw found;
  return found;
}

function readPin({ gitRoot, prefix }: Workspace, name: string, kind: 'tag' | undefined, graph: Graph): Pin {
  if (gitRoot === undefined) {
    fail('not-a-repository', `cannot read ${name} outside a git repository`, {
      hint: 'Run in a clone of the repository: the templates and manifests of a pinned cluster come from its history.',
    });
  }
  const commit = resolveCommit(gitRoot, name, kind);
  return graph.node(`pin ${name}`, [commit, prefix], () => {
    const tree = { ...subtree(gitTree(gitRoot, commit), prefix), revision: name };
    // With no templates there, a cluster of the 1.0 dialect would be emptied without a word.
    if (!isProject(tree, '.')) {
      fail('pin-without-project', `there is no project ${prefix === '.' ? '' : `in ${prefix} `}at ${name}`, {
        hint: 'Pin a revision that has kustodian.yaml in the folder where it is now.',
      });
    }
    return { name, commit, prefix, tree };
  });
}
