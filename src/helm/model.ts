import type { DataPath } from '../base/data.js';
import type { RenderedObject } from '../cluster/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Artifact, FluxBehaviour } from '../flux/model.js';

/** The code of a release that cannot be rendered offline. It is no fault of the release, so only a warning. */
export const NOT_RENDERED = 'helm-not-rendered';

/** What a HelmRelease can see of its cluster. */
export interface HelmCluster {
  /** All that it holds or is assumed to hold, its HelmReleases included. */
  readonly objects: readonly RenderedObject[];
  find(kind: string, namespace: string, name: string): RenderedObject | undefined;
  /** The files of a source, if they are available offline. */
  artifact(kind: string, namespace: string, name: string): Artifact | undefined;
  readonly kustomizations: readonly {
    readonly definition: RenderedObject;
    readonly objects: readonly RenderedObject[];
  }[];
  readonly flux: FluxBehaviour;
  readonly kubeVersion: string;
  /** What the user says that it serves, beside what can be seen. */
  readonly apiVersions: readonly string[];
}

export interface ExpandedRelease {
  readonly objects: readonly RenderedObject[];
  readonly diagnostics: readonly Diagnostic[];
}

/** A chart's files, by their paths from its Chart.yaml. */
export type ChartFiles = ReadonlyMap<string, Uint8Array>;

export interface Chart {
  /** Charts with equal digests have equal files. */
  readonly digest: string;
  /** Unpacked on first use, which a run that finds its results in the cache never comes to. */
  files(): Promise<ChartFiles>;
  /** The files as a .tgz, where they came as one. */
  readonly archive?: Uint8Array;
}

export type ChartObject = Pick<
  RenderedObject,
  | 'object'
  | 'template'
  | 'fromCrdsFolder'
  | 'renamedOnUpgrade'
  | 'inReleaseNamespace'
  | 'secretPaths'
  | 'unknownPaths'
  | 'encrypted'
>;

export interface ChartFault extends Diagnostic {
  /** The value that is at fault, where that is known. */
  readonly valuesPath?: DataPath;
  /** No value that is unknown offline can be its cause. */
  readonly isCertain?: boolean;
}
