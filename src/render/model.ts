import type { CompiledCluster } from '../compile/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { DataPath } from '../yaml/data.js';
import type { SourceRef } from '../yaml/locate.js';

/** One object as Flux would apply it. Secret data is in clear here: mask it before any output. */
export interface RenderedObject {
  /** Equal objects of different clusters are the same object, so work on them can be cached by identity. */
  readonly object: KubeObject;
  /** The document, generator or project entry that it comes from. */
  readonly source: SourceRef;
  /** Fields that hold a `${NAME}` whose value is encrypted or unknown offline. No check applies to them. */
  readonly unknownPaths?: readonly DataPath[];
  /** The HelmRelease whose chart made it; only with `--helm`. */
  readonly release?: RenderedObject;
}

export interface RenderedKustomization {
  readonly name: string;
  readonly namespace: string;
  /** The Flux Kustomization itself, as its parent or the entry gives it. */
  readonly definition: RenderedObject;
  /**
   * Only a `rendered` one has a known content. `failed` has an error; `external` reads a source that is not
   * available offline; `unselected` was left out by the caller.
   */
  readonly status: 'rendered' | 'failed' | 'external' | 'unselected';
  readonly objects: readonly RenderedObject[];
}

export interface RenderedCluster {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
  /** The objects that it starts from: what `build` makes, or what the entry holds. */
  readonly entry: readonly RenderedObject[];
  /** Every Flux Kustomization reached, parents before their children. */
  readonly kustomizations: readonly RenderedKustomization[];
  /** In a project. */
  readonly compiled?: CompiledCluster;
  readonly diagnostics: readonly Diagnostic[];
}
