import type { ClusterContent, RenderedObject } from '../cluster/model.js';
import type { Compiler } from '../compile/fleet.js';
import type { CompiledCluster, CompiledFleet } from '../compile/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { SourceName } from '../flux/kinds/source.js';
import type { FluxBuild, FluxObject } from '../flux/model.js';
import type { Graph } from '../graph/graph.js';
import type { KustomizeOptions } from '../kustomize/model.js';
import type { LoadOptions } from '../project/open.js';
import type { Settings } from '../settings/load.js';
import type { Workspace } from '../workspace/workspace.js';
import type { RepositoryStart } from './discover/model.js';
import type { Outside } from './sources/outside.js';

export interface RenderOptions extends KustomizeOptions, LoadOptions {
  /** From `withSettings`. */
  readonly settings?: Settings;
  /** Files or folders of the workspace, each the start of one cluster. By default the clusters are looked for. */
  readonly entries?: readonly string[];
  /** Folders that stand in for other sources, by `KIND/NAMESPACE/NAME`, and copies of URLs. A relative one is in the workspace. */
  readonly sources?: Readonly<Record<string, string>>;
  /** Objects that every cluster is taken to hold, such as the ConfigMaps and Secrets that `substituteFrom` names. */
  readonly assume?: readonly FluxObject[];
  /** As in `2.9`. By default the version that the cluster's own manifests install, else 2.8. */
  readonly fluxVersion?: string;
  /** Whether an undefined variable fails its Kustomization. By default, as the cluster's Flux has it. */
  readonly strictSubstitution?: boolean;
  /** Expand HelmReleases with the real `helm`, which may use the network. */
  readonly helm?: boolean;
  /** Use the network for sources, remote bases and files. */
  readonly fetch?: boolean;
  readonly onFetch?: (done: number, total: number) => void;
  /** From `withSettings`: what has been fetched. Renderers that share it see one state of each branch and tag. */
  readonly outside?: Outside;
  /** The clusters' Kubernetes, as in `1.33`. By default that of the settings, else `DEFAULT_KUBE_VERSION`. */
  readonly kubeVersion?: string;
  /** APIs that the clusters serve beside those that can be seen, as `GROUP/VERSION` or `GROUP/VERSION/KIND`. */
  readonly apiVersions?: readonly string[];
  /** A project's clusters, if they are compiled already. `filter` and `compatibility` then have no effect. */
  readonly fleet?: CompiledFleet;
  /** The graph of the workspace's tree, with any work that it has taken over from another state of the files. */
  readonly graph?: Graph;
}

/** A cluster before it is rendered. */
export interface ClusterStart extends RepositoryStart {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
  /** In a project. */
  readonly compiled?: CompiledCluster;
  /** Where the source that it was bootstrapped with is read. By default that is the workspace. */
  readonly revision?: SourceRevision;
}

/** A state of this repository: a commit, one that is not at hand, or with neither the working tree. */
export interface SourceRevision {
  readonly commit?: string;
  /** It follows the source's name in a sentence. */
  readonly unavailable?: string;
}

/**
 * Chooses Kustomizations, after their cached build and before substitution. Those that the chosen ones need are
 * rendered too: parents, and the holders of their sources, ConfigMaps and Secrets.
 */
export type KustomizationChoice = (definition: RenderedObject, build: FluxBuild | undefined) => boolean;

export interface Renderer {
  /** The selected clusters. */
  readonly starts: readonly ClusterStart[];
  /** The selected clusters of a project that did not compile. */
  readonly failed: readonly string[];
  /** From compiling the project, or from looking for clusters. */
  readonly diagnostics: readonly Diagnostic[];
  /** In a project. */
  readonly fleet?: CompiledFleet;
  readonly workspace: Workspace;
  readonly graph: Graph;
  /** The files of Flux Kustomizations, less those that some cluster is known to apply, each with all that it may read. */
  unappliedFiles(isApplied: (file: string) => boolean): Map<string, ReadonlySet<string>>;
  /** Warnings about those that no cluster applies. That is known once all clusters of a plain repository are rendered. */
  unapplied(): Diagnostic[];
  /**
   * Renders one cluster, sharing all the work it can with earlier ones. Faults are in the result, never thrown.
   * With `helm`, `expands` picks the releases whose charts are rendered.
   */
  render(
    start: ClusterStart,
    choose?: KustomizationChoice,
    expands?: (release: RenderedObject) => boolean,
  ): Promise<RenderedCluster>;
}

/** A renderer that has compiled none of a project's clusters yet, so its `starts` also list those that will fail. */
export interface OnDemand extends Renderer {
  readonly compiler?: Compiler;
}

export interface RenderedCluster extends ClusterContent {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
  /** The objects that the caller said it holds. */
  readonly assumed: readonly RenderedObject[];
  /** From the caller or the settings, where they say. */
  readonly kubeVersion?: string;
  readonly apiVersions?: readonly string[];
  /** In a project. */
  readonly compiled?: CompiledCluster;
  /** In any other repository: the sources that Flux was bootstrapped with. */
  readonly bootstrap: readonly SourceName[];
  /** It is only a tenant's folder, so whatever it refers to may be in the rest of the real cluster. */
  readonly tenant?: true;
}

export interface RenderedFleet {
  readonly clusters: readonly RenderedCluster[];
  /** The selected clusters of a project that did not compile. */
  readonly failed: readonly string[];
  /** Those of every cluster too, each fault once. */
  readonly diagnostics: readonly Diagnostic[];
}
