import { statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { remember } from '../base/remember.js';
import { clusterArtifact } from '../compile/artifact.js';
import type { CompiledCluster } from '../compile/model.js';
import { type Diagnostic, diagnosticsOf, fail } from '../diagnostics/diagnostic.js';
import { createArtifact } from '../flux/artifact.js';
import type { Artifact } from '../flux/model.js';
import { gitSource } from '../project/source.js';
import { folderTree, pathFrom } from '../workspace/tree/folder.js';
import { gitTree } from '../workspace/tree/git.js';
import { type FileTree, joinPath, leavesRoot, subtree } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';

/** What a source comes to offline. Equal ones are the same object. */
export interface Resolution {
  readonly artifact?: Artifact;
  /** Why it is not available, which is no fault. It follows the source's name in a sentence. */
  readonly unavailable?: string;
  readonly faults?: readonly Diagnostic[];
  /** Folders of the artifact that Flux fills from other repositories. */
  readonly gaps?: readonly string[];
}

/** The artifacts that one workspace gives, each made once so that its builds are shared. */
export class Artifacts {
  private readonly byKey = new Map<string, Resolution>();
  private readonly keys = new Map<Artifact, string>();

  constructor(readonly workspace: Workspace) {}

  /** The whole repository, given its source's `spec.ignore`; with `false`, nothing is ignored. */
  repository(ignore?: string | false, commit?: string): Resolution {
    const { tree, prefix, gitRoot } = this.workspace;
    return this.once(JSON.stringify(['repository', ignore, commit]), () => {
      const files = commit && gitRoot ? subtree(gitTree(gitRoot, commit), prefix) : tree;
      return createArtifact(readingOnce(files), { mountedAt: prefix, surrounded: true, ignore, commit });
    });
  }

  /** The source that `build` makes for a cluster. */
  project({ cluster }: CompiledCluster): Resolution {
    const git = gitSource(cluster);
    const key = JSON.stringify(['project', git && [git.path, git.tag, git.commit]]);
    return this.once(key, () => clusterArtifact(this.workspace, cluster));
  }

  /** A folder that the user gave for a source. Within the repository it is read at the workspace's revision. */
  folder(folder: string, ignore: string | undefined): Resolution {
    const { root, prefix, tree } = this.workspace;
    const path = pathFrom(root, resolve(root, folder));
    return this.once(JSON.stringify(['folder', path, ignore]), () => {
      // Another repository's checkout may lie inside this one, and is in none of its revisions.
      const isOwn = !leavesRoot(joinPath(prefix, path)) && !isAbsolute(path) && tree.kind(path) === 'directory';
      const files = isOwn ? subtree(tree, path) : folderOnDisk(resolve(root, folder));
      const originTree = isOwn ? tree : prefixed(files, path);
      return { ...createArtifact(files, { ignore }), origin: (file) => joinPath(path, file), originTree };
    });
  }

  withGaps(resolution: Resolution, gaps: readonly string[]): Resolution {
    const { artifact } = resolution;
    return artifact
      ? remember(this.byKey, JSON.stringify([this.keyOf(artifact), gaps]), () => ({ artifact, gaps }))
      : resolution;
  }

  unavailable(reason: string): Resolution {
    return remember(this.byKey, reason, () => ({ unavailable: reason }));
  }

  /** `key` says all that the artifact depends on, beside the workspace's files. */
  once(key: string, make: () => Artifact): Resolution {
    return remember(this.byKey, key, () => {
      try {
        const artifact = make();
        this.keys.set(artifact, key);
        return { artifact };
      } catch (caught) {
        return { faults: diagnosticsOf(caught) };
      }
    });
  }

  keyOf(artifact: Artifact): string | undefined {
    return this.keys.get(artifact);
  }

  /** The artifact of this workspace that was made in the same way as one of another. */
  twinOf(artifact: Artifact, other: Artifacts): Artifact | undefined {
    return this.byKey.get(other.keyOf(artifact) ?? '')?.artifact;
  }
}

export function folderOnDisk(folder: string): FileTree {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folderTree(folder);
  return fail('no-such-folder', `${folder} is not a folder`, {
    hint: "Give the folder that holds the source's files.",
  });
}

/** Looking for clusters reads most of the files that their builds then ask for. */
function readingOnce(tree: FileTree): FileTree {
  const contents = new Map<string, Uint8Array | undefined>();
  return { ...tree, read: (path) => remember(contents, path, () => tree.read(path)) };
}

/** `tree`, with `prefix` before each of its paths. */
function prefixed(tree: FileTree, prefix: string): FileTree {
  const inner = (path: string): string => path.slice(prefix.length + 1);
  return {
    kind: (path) => tree.kind(inner(path)),
    list: (path) => tree.list(inner(path)),
    read: (path) => tree.read(inner(path)),
  };
}
