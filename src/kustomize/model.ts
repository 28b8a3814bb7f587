import type { DataMap, DataPath } from '../base/data.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { FileTree } from '../workspace/tree/tree.js';
import type { SourceRef } from '../yaml/locate.js';
import type { Step, TextRef } from './step.js';

export interface KustomizeOptions {
  /** `kustomize` hands every folder to the real program; by default only those that need it. */
  readonly engine?: 'builtin' | 'kustomize';
  /** Lets the real program fetch remote bases and files. */
  readonly allowRemote?: boolean;
  /** Gives what the caller has fetched for a URL, as it is written. A kustomizer asks once for each. */
  readonly remoteContent?: (url: string) => RemoteContent | undefined;
}

/** A downloaded file, or a whole git repository with the normalised path in it that the URL names. */
export type RemoteContent = Uint8Array | { readonly tree: FileTree; readonly path: string };

/** A base, component or file that was not fetched, so that the build lacks what it holds. */
export interface Remote {
  /** As it is written, so it may hold a login. Print it through `printableUrl`. */
  readonly url: string;
  /** The entry that names it, or that names the fetched base which does. */
  readonly source: SourceRef;
  /** What the build would do to its objects, in order. Entries of `images` are left out. */
  readonly edits: readonly RemoteEdit[];
}

/** An entry of a kustomization that may change remote objects. */
export interface RemoteEdit {
  readonly source: SourceRef;
  /** Equal for entries that do the same. It is a digest, as a patch may hold a secret. */
  readonly text: string;
}

export interface BuildOptions {
  /** Stands in for the folder's kustomization file, which need not exist. Its unknown fields are dropped. */
  readonly kustomization?: Readonly<DataMap>;
  /**
   * Where the caller's own entries of `kustomization` were written, by field and index (`patches/2`) or by field
   * (`namespace`). Other entries are looked for in the folder's file.
   */
  readonly sources?: Readonly<Record<string, SourceRef>>;
}

export interface BuiltResource {
  /** As kustomize hands it to Flux, in JSON terms. Its apiVersion may be empty. */
  readonly object: KubeObject;
  /** The document or generator entry that it comes from. */
  readonly source: SourceRef;
  /** The strategic-merge documents and JSON patch entries that were applied to it, oldest first. */
  readonly patches: readonly SourceRef[];
  /** Fields whose content is in a remote file that was not fetched. */
  readonly unknownPaths?: readonly DataPath[];
  /** Fields into which a replacement copied a Secret's value, and those values. */
  readonly secretPaths?: readonly DataPath[];
  readonly secretValues?: readonly string[];
}

export interface BuildResult {
  /** In input order; none if the build failed. */
  readonly resources: readonly BuiltResource[];
  /** Errors only: the build failed if there is one. */
  readonly diagnostics: readonly Diagnostic[];
  /** Every path that was read or looked for, also when the build failed. */
  readonly inputs: ReadonlySet<string>;
  /** Why the real kustomize built it, if it did. */
  readonly handedOff?: string;
  /** One for each URL that was left out. */
  readonly remotes: readonly Remote[];
  /** A patch deleted an object. The trace says which. */
  readonly deletes: boolean;
  /** None if the build was handed off. */
  readonly patchTargets: readonly PatchTargetUse[];
  /** Runs the build again, once, to record how each object came about. A failed build has no trace. */
  trace(): Trace | undefined;
}

/** A patch entry that has a `target`. It counts as matched wherever remote objects are missing. */
export interface PatchTargetUse {
  readonly source: SourceRef;
  readonly matched: boolean;
}

export interface Trace {
  /** The last step of each of the build's resources, in their order. */
  readonly resources: readonly (Step | undefined)[];
  /** The last step of each object that a patch deleted. */
  readonly deleted: readonly Step[];
  /** A place in fetched content becomes the entry that names its URL. Any other stays as it is. */
  local(source: TextRef): TextRef;
}

/** Builds the folders of one tree, sharing parsed files and built bases between them. */
export interface Kustomizer {
  build(folder: string, options?: BuildOptions): BuildResult;
}
