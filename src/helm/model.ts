import type { RenderedObject } from '../cluster/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Artifact, FluxBehaviour } from '../flux/model.js';

/** What a HelmRelease can see of its cluster. */
export interface HelmCluster {
  find(kind: string, namespace: string, name: string): RenderedObject | undefined;
  /** The files of a source, if they are available offline. */
  artifact(kind: string, namespace: string, name: string): Artifact | undefined;
  readonly flux: FluxBehaviour;
  readonly kubeVersion: string;
  /** What the cluster serves beside the built-in APIs, for `.Capabilities.APIVersions`. */
  readonly apiVersions: readonly string[];
}

export interface ExpandedRelease {
  readonly objects: readonly RenderedObject[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface HelmExpander {
  /** Faults are in the result, never thrown. Call it for many releases at once: it limits its own concurrency. */
  expand(release: RenderedObject, cluster: HelmCluster): Promise<ExpandedRelease>;
}

/** A chart's files, by their paths from its Chart.yaml. */
export interface Chart {
  /** Equal for charts with equal files. */
  readonly digest: string;
  readonly files: ReadonlyMap<string, Uint8Array>;
}

export type ChartObject = Pick<RenderedObject, 'object' | 'fromCrdsFolder' | 'secretPaths'>;
