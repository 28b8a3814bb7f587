import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { Cluster, Instance, InstancePart, Project } from '../project/model.js';
import type { SourceRef } from '../yaml/locate.js';

/** An object that `build` writes, and what it was made from. */
export interface CompiledObject {
  /**
   * Equal Kustomizations of different clusters are the same object, so work on them can be cached by identity.
   * Those that differ only in `postBuild` share one `metadata`.
   */
  readonly object: KubeObject;
  readonly role: 'source' | 'namespace' | 'kustomization' | 'app';
  /** The place in the project that asks for it. */
  readonly source: SourceRef;
  /** For a template's Kustomization. */
  readonly instance?: Instance;
  readonly part?: InstancePart;
}

export interface CompiledCluster {
  readonly name: string;
  readonly cluster: Cluster;
  /** The source that its Kustomizations read, whether or not `build` makes it. */
  readonly sourceRef: { readonly kind: 'GitRepository' | 'OCIRepository'; readonly name: string };
  readonly objects: readonly CompiledObject[];
}

export interface CompiledFleet {
  /** Missing if the project file itself is broken. */
  readonly project?: Project;
  /** The selected clusters that compiled without an error. */
  readonly clusters: readonly CompiledCluster[];
  /** The selected clusters that did not. Their output is unknown, which is not the same as empty. */
  readonly failed: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}
