import { statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { CompiledCluster } from '../compile/model.js';
import { type Diagnostic, diagnosticsOf, fail } from '../diagnostics/diagnostic.js';
import { createArtifact } from '../flux/artifact.js';
import type { Artifact } from '../flux/model.js';
import type { Workspace } from '../project/workspace.js';
import { resolveCommit } from '../tools/git.js';
import { folderTree } from '../tree/folder.js';
import { gitTree } from '../tree/git.js';
import { type FileTree, joinPath, leavesRoot, subtree } from '../tree/tree.js';

/** What a source comes to offline. Equal ones are the same object. */
export interface Resolution {
  readonly artifact?: Artifact;
  /** Why it is not available, which is no fault. It follows the source's name in a sentence. */
  readonly unavailable?: string;
  readonly faults?: readonly Diagnostic[];
}

/** The artifacts that one workspace gives, each made once so that its builds are shared. */
export class Artifacts {
  private readonly byKey = new Map<string, Resolution>();
  private readonly keys = new Map<Artifact, string>();

  constructor(readonly workspace: Workspace) {}

  /** The whole repository, given its source's `spec.ignore`; with `false`, nothing is ignored. */
  repository(ignore?: string | false, commit?: string): Resolution {
    return this.once(JSON.stringify(['repository', ignore, commit]), () =>
      createArtifact(this.filesAt(commit), { mountedAt: this.workspace.prefix, surrounded: true, ignore, commit }),
    );
  }

  /** The source that `build` makes for a cluster. */
  project({ cluster, sourceRef }: CompiledCluster): Resolution {
    const git = sourceRef.kind === 'GitRepository' ? cluster.resource.spec.git : undefined;
    const mountedAt = joinPath(git?.path ?? '.');
    return this.once(JSON.stringify(['project', sourceRef.kind, mountedAt, git?.tag, git?.commit]), () => {
      const pin = git?.tag ?? git?.commit;
      const commit = pin && resolveCommit(this.checkout(pin), pin, git?.tag === undefined ? undefined : 'tag');
      // An OCI artifact holds the project alone. A git source also holds whatever lies around it.
      const surrounded = git !== undefined && mountedAt === this.workspace.prefix;
      return createArtifact(this.filesAt(commit), { mountedAt, surrounded, commit });
    });
  }

  /** A folder that the user gave for a source. Within the repository it is read at the workspace's revision. */
  folder(folder: string, ignore: string | undefined): Resolution {
    const { root, prefix, tree } = this.workspace;
    const path = relative(root, resolve(root, folder)).replaceAll(sep, '/') || '.';
    return this.once(JSON.stringify(['folder', path, ignore]), () => {
      // Another repository's checkout may lie inside this one, and is in none of its revisions.
      const isOwn = !leavesRoot(joinPath(prefix, path)) && !isAbsolute(path) && tree.kind(path) === 'directory';
      const files = isOwn ? subtree(tree, path) : folderOnDisk(resolve(root, folder));
      const originTree = isOwn ? tree : prefixed(files, path);
      return { ...createArtifact(files, { ignore }), origin: (file) => joinPath(path, file), originTree };
    });
  }

  unavailable(reason: string): Resolution {
    const resolution = this.byKey.get(reason) ?? { unavailable: reason };
    this.byKey.set(reason, resolution);
    return resolution;
  }

  /** `key` says all that the artifact depends on, beside the workspace's files. */
  once(key: string, make: () => Artifact): Resolution {
    let resolution = this.byKey.get(key);
    if (!resolution) {
      try {
        const artifact = make();
        this.keys.set(artifact, key);
        resolution = { artifact };
      } catch (caught) {
        resolution = { faults: diagnosticsOf(caught) };
      }
      this.byKey.set(key, resolution);
    }
    return resolution;
  }

  keyOf(artifact: Artifact): string | undefined {
    return this.keys.get(artifact);
  }

  /** The artifact of this workspace that was made in the same way as one of another. */
  twinOf(artifact: Artifact, other: Artifacts): Artifact | undefined {
    return this.byKey.get(other.keyOf(artifact) ?? '')?.artifact;
  }

  private filesAt(commit: string | undefined): FileTree {
    const { tree, prefix } = this.workspace;
    return commit === undefined ? tree : subtree(gitTree(this.checkout(commit), commit), prefix);
  }

  private checkout(pin: string): string {
    const hint = 'Run in a clone of the repository: the manifests of a pinned cluster come from its history.';
    return this.workspace.gitRoot ?? fail('not-a-repository', `cannot read ${pin} outside a git repository`, { hint });
  }
}

export function folderOnDisk(folder: string): FileTree {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folderTree(folder);
  return fail('no-such-folder', `${folder} is not a folder`, {
    hint: "Give the folder that holds the source's files.",
  });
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
