import { statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { clusterArtifact, currentArtifact } from '../../compile/artifact.js';
import type { CompiledCluster } from '../../compile/model.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { diagnosticsOf, FleetwrightError, fail } from '../../diagnostics/diagnostic.js';
import type { Fetched } from '../../fetch/model.js';
import type { ArtifactOptions } from '../../flux/artifact.js';
import { createArtifact } from '../../flux/artifact.js';
import type { FluxBuildOptions } from '../../flux/build.js';
import type { Checkout } from '../../flux/checkout.js';
import { describeSource, type SourceName } from '../../flux/kinds/source.js';
import type { Artifact } from '../../flux/model.js';
import type { Graph } from '../../graph/graph.js';
import { folderTree, pathFrom } from '../../workspace/tree/folder.js';
import { gitTree } from '../../workspace/tree/git.js';
import { treeAt } from '../../workspace/tree/mounted.js';
import { type FileTree, joinPath, leavesRoot, readingOnce, subtree } from '../../workspace/tree/tree.js';
import type { Workspace } from '../../workspace/workspace.js';
import { Repository } from '../discover/repository.js';

/** What a source's spec says about which files go into its artifact. */
export interface Packing extends Checkout {
  /** `false` keeps every file. */
  readonly ignore?: string | false;
  readonly isGit?: boolean;
}

/** The artifacts that one workspace gives, each made once so that its builds are shared. */
export class Artifacts {
  private readonly files: FileTree;

  constructor(
    readonly workspace: Workspace,
    readonly graph: Graph,
  ) {
    // Looking for clusters reads most of the files that their builds then ask for.
    this.files = readingOnce(workspace.tree);
  }

  /** The whole repository, in the working tree or at a commit. */
  repository(packing: Packing = {}, commit?: string): Resolution {
    const { prefix, gitRoot } = this.workspace;
    const options = optionsOf(packing, this.workspace.tree, prefix);
    return this.once(JSON.stringify(['repository', options, commit]), () => {
      const files = commit && gitRoot ? readingOnce(subtree(gitTree(gitRoot, commit), prefix)) : this.files;
      return createArtifact(files, { ...options, mountedAt: prefix, surrounded: true, commit });
    });
  }

  /** The source that `build` makes for a cluster: at its pin, if it has one, or as the files are now. */
  project({ cluster }: CompiledCluster, isPinned: boolean): Resolution {
    return { artifact: (isPinned ? clusterArtifact : currentArtifact)(this.workspace, cluster, this.graph) };
  }

  /** A folder that the user gave for a source. Within the repository it is read at the workspace's revision. */
  folder(folder: string, packing: Packing): Resolution {
    const { root, prefix, tree } = this.workspace;
    const path = pathFrom(root, resolve(root, folder));
    const options = optionsOf(packing);
    return this.once(JSON.stringify(['folder', path, options]), () => {
      // Another repository's checkout may lie inside this one, and is in none of its revisions.
      const isOwn = !leavesRoot(joinPath(prefix, path)) && !isAbsolute(path) && tree.kind(path) === 'directory';
      const files = isOwn ? subtree(tree, path) : folderOnDisk(resolve(root, folder));
      const originTree = isOwn ? tree : treeAt(path, files);
      return { ...createArtifact(files, options), origin: (file) => joinPath(path, file), originTree };
    });
  }

  /** Its files go by the name of their repository, since they are in no folder that the user could open. */
  fetched({ tree, revision }: Fetched, packing: Packing & { readonly repository: string }): Resolution {
    const { repository } = packing;
    const options = { ...optionsOf(packing), commit: revision };
    return this.once(JSON.stringify(['fetched', repository, options]), () => ({
      ...createArtifact(tree, options),
      origin: (file) => joinPath(repository, file),
      originTree: treeAt(repository, tree),
    }));
  }

  /** The workspace's Flux objects as they are written. They are looked for once, when first asked for. */
  written(options: FluxBuildOptions = {}): Repository {
    return this.graph.own('written', () => {
      const { artifact, faults = [] } = this.repository();
      if (!artifact) throw new FleetwrightError(faults);
      return new Repository(artifact, options);
    });
  }

  /** `key` says all that the artifact depends on, beside the workspace's files. */
  once(key: string, make: () => Artifact): Resolution {
    const { graph } = this;
    return graph.own(`source ${key}`, () => {
      try {
        return { artifact: { ...make(), node: { graph, key } } };
      } catch (caught) {
        return { faults: diagnosticsOf(caught) };
      }
    });
  }
}

/** Leaves out what makes no difference in `tree`, so that sources which differ only in that share their builds. */
function optionsOf(
  { ignore, isGit, recurseSubmodules, sparseCheckout }: Packing,
  tree?: FileTree,
  prefix = '.',
): ArtifactOptions {
  const hasSubmodules = !tree || prefix !== '.' || tree.kind('.gitmodules') !== undefined;
  const checkout = {
    recurseSubmodules: isGit && hasSubmodules ? recurseSubmodules : undefined,
    sparseCheckout: sparseCheckout?.length ? sparseCheckout : undefined,
  };
  return { ignore, checkout };
}

export function folderOnDisk(folder: string): FileTree {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folderTree(folder);
  return fail('no-such-folder', `${folder} is not a folder`, {
    hint: "Give the folder that holds the source's files.",
  });
}

/** What a source comes to offline. */
export interface Resolution {
  readonly artifact?: Artifact;
  /** Why it is not available, which is no fault. It follows the source's name in a sentence. */
  readonly unavailable?: string;
  /** `--fetch` might get it. */
  readonly isFetchable?: boolean;
  /** What to do about it, if neither that nor a local copy is the first thing to try. */
  readonly remedy?: string;
  readonly faults?: readonly Diagnostic[];
  /** A guess that the user should know of. */
  readonly notice?: Diagnostic;
}

/** How to get the files of a source that is not at hand. */
export function remedyFor(source: SourceName, { remedy, isFetchable }: Resolution): string {
  const fetch = isFetchable ? ', add --fetch; or' : '';
  return remedy ?? `To render it${fetch} from a checkout, add --source ${describeSource(source)}=DIR.`;
}
