import type { DataMap } from '../base/data.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { SourceRef } from '../yaml/locate.js';

export interface KustomizeOptions {
  /** `kustomize` hands every folder to the real program; by default only those that need it. */
  readonly engine?: 'builtin' | 'kustomize';
  /** Lets the real program fetch remote bases and files. */
  readonly allowRemote?: boolean;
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
}

/** Builds the folders of one tree, sharing parsed files and built bases between them. */
export interface Kustomizer {
  build(folder: string, options?: BuildOptions): BuildResult;
}
