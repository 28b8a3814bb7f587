import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { SourceName } from '../flux/kinds/source.js';
import type { Artifact, FluxBehaviour, FluxBuild, FluxObject, UndefinedVariable } from '../flux/model.js';

export interface RenderedObject extends FluxObject {
  /** The HelmRelease whose chart made it; only with `helm`. */
  readonly release?: RenderedObject;
  /** The chart's file that made it, as in `shop/templates/service.yaml`. */
  readonly template?: string;
  /** Helm gives it to the API server with server-side apply, which is stricter than a create or a patch. */
  readonly appliedOnServer?: true;
  /** The ResourceSet or other object whose controller made it. */
  readonly madeBy?: RenderedObject;
  /** It is in the chart's `crds` folder, so Helm never deletes it. */
  readonly fromCrdsFolder?: true;
  /** Its chart gives it another name on each upgrade, so Helm replaces it and never changes it. */
  readonly renamedOnUpgrade?: true;
  /** Its template names no namespace, so Helm looks for it in whichever the release has at the time. */
  readonly inReleaseNamespace?: true;
  /** It is part of an app's instance, in a cluster's `entry`. */
  readonly app?: true;
}

/** A part of a cluster whose objects the render does not hold. */
export interface Gap {
  readonly kind: 'failed' | 'source' | 'remote' | 'submodule' | 'chart' | 'template';
  /** The Kustomization, HelmRelease or other object that makes them. None if the cluster's entry failed. */
  readonly object?: RenderedObject;
  /** Why they were not seen, as a clause. */
  readonly reason: string;
  readonly remedy: string;
  /** The files and folders of the workspace that are known to feed it. */
  readonly paths?: readonly string[];
  /** The diagnostics that say why it failed. */
  readonly faults?: readonly Diagnostic[];
}

/** Equal ones of different clusters are the same object. */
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
  /** What kustomize made of its path, and the files and variables that went into that. */
  readonly build?: FluxBuild;
  /** Also those of a Kustomization that failed. */
  readonly undefinedVariables: readonly UndefinedVariable[];
}

/** What Flux applies to one cluster, and what of that could not be seen. */
export interface ClusterContent {
  /** The objects that it starts from, less those that one of its Kustomizations applies from the same file. */
  readonly entry: readonly RenderedObject[];
  /** Outside a project: the build that gave those. */
  readonly entryBuild?: FluxBuild;
  /** Every Flux Kustomization reached, parents before their children. */
  readonly kustomizations: readonly RenderedKustomization[];
  readonly gaps: readonly Gap[];
  /** False if its entry could not be read or its nesting was cut short, so that Kustomizations may be missing. */
  readonly complete: boolean;
  /** The cluster's own Flux, whatever `strictSubstitution` says. */
  readonly flux: FluxBehaviour;
  readonly diagnostics: readonly Diagnostic[];
  /** The source, ConfigMap or Secret that Flux would find under this name, or the object that makes it. */
  find(kind: string, namespace: string, name: string): RenderedObject | undefined;
  /** The files of a source, if they are at hand. `definedBy` stands in for the source's object in the cluster. */
  artifact(source: SourceName, definedBy?: RenderedObject): Artifact | undefined;
}

/** The objects that a cluster starts from, then those of each Kustomization. */
export function allObjects({
  entry,
  kustomizations,
}: Pick<ClusterContent, 'entry' | 'kustomizations'>): RenderedObject[] {
  return [...entry, ...kustomizations.flatMap(({ objects }) => objects)];
}
