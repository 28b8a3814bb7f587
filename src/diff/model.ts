import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { PlanSummary } from '../terraform/summary.js';

/** What a change does to a fleet. It is plain JSON data, with every Secret value already hidden. */
export interface DiffReport {
  readonly summary: DiffSummary;
  /** Dangers first, then warnings. Changes to one object are neighbours, the one on most clusters first. */
  readonly changes: readonly Change[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The Terraform plan that was given for a cluster, or for a glob of clusters. */
export interface ClusterPlanSummary {
  readonly cluster: string;
  readonly summary: PlanSummary;
}

export interface DiffSummary {
  /** How many clusters the filter selects, on either side. */
  readonly clusters: number;
  readonly reached: readonly string[];
  readonly added: readonly string[];
  readonly removed: readonly string[];
  /** Clusters of which a part did not render, on either side. The report does not cover that part. */
  readonly incomplete: readonly string[];
  /** The changed files whose effect could not be seen. Either gate fails on one that is not accepted. */
  readonly unseen: readonly UnseenFile[];
  /** Outside content, such as a chart, that is new or at another version. It fails only the gate on any change. */
  readonly notCompared: readonly {
    readonly what: string;
    readonly reason: string;
    readonly clusters: readonly string[];
  }[];
  /** Objects, counted once in each cluster. */
  readonly created: number;
  readonly updated: number;
  readonly deleted: number;
  /** Objects that leave the repository but stay in the cluster. They are not counted as deleted. */
  readonly leftBehind: number;
  readonly images: readonly (VersionChange & { readonly clusters: readonly string[] })[];
  /** Risks, counted once however many clusters they reach. */
  readonly dangers: number;
  readonly warnings: number;
}

/** A changed file that may feed something that was not rendered. */
export interface UnseenFile {
  readonly file: string;
  readonly reason: string;
  /** None if no known cluster applies what it feeds. */
  readonly clusters: readonly string[];
  readonly remedy: string;
  /** The caller has allowed it. */
  readonly accepted?: true;
}

/** One change to one object, and the clusters that get exactly that. */
export interface Change {
  readonly action: 'create' | 'update' | 'delete';
  readonly apiVersion: string;
  readonly kind: string;
  /** Empty for an object that has none. */
  readonly namespace: string;
  readonly name: string;
  readonly clusters: readonly string[];
  readonly risks: readonly Risk[];
  /** `namespace/name` of the Flux Kustomization that applies it; none for an object that a cluster starts from. */
  readonly kustomization?: string;
  /** The file that it comes from, or the patch that the change edited, in the first of `clusters`. */
  readonly file: string;
  /** For an update, what differs. */
  readonly fields: readonly FieldChange[];
  readonly images: readonly VersionChange[];
  /** For an update that hands the object to another Kustomization: what applied it before. */
  readonly movedFrom?: string;
  /** For a deletion that Flux will not carry out. */
  readonly leftBehind?: true;
  /** For a change that Flux will skip or hold back: why. */
  readonly notApplied?: string;
  /**
   * For a HelmRelease whose chart moves the version labels of its objects: how many those are, and how many of them
   * restart their pods for it. `fields` has each label once, and the objects' own changes leave them out.
   */
  readonly relabelled?: { readonly objects: number; readonly restarts: number };
  /** For a creation: the object as most of `clusters` get it. */
  readonly object?: KubeObject;
  /** For a generated ConfigMap or Secret: the one that it takes over from. `fields` says how they differ. */
  readonly replaces?: string;
  /** For a creation: how the other clusters' objects differ from `object`. */
  readonly variants?: readonly { readonly clusters: readonly string[]; readonly fields: readonly FieldChange[] }[];
  /** The planned Terraform outputs that cause it. */
  readonly outputs?: readonly string[];
}

export interface FieldChange {
  /** As in `spec.containers[name=web].image`. */
  readonly path: string;
  /** Missing for a field that is added, or if `lines` is given. */
  readonly before?: unknown;
  /** Missing for a field that is removed, or if `lines` is given. */
  readonly after?: unknown;
  /** For text of several lines: a line diff. Each line starts with `+`, `-`, a space, or `@` for a gap. */
  readonly lines?: readonly string[];
}

/** An image or chart that is swapped for another. `before` and `after` are whole references, or chart versions. */
export interface VersionChange {
  readonly type: 'image' | 'chart' | 'artifact';
  readonly name: string;
  readonly before: string;
  readonly after: string;
}

export interface Risk {
  /** For a change to a source: the Kustomization or HelmRelease that is at risk. */
  readonly affects?: string;
  readonly code: RiskCode;
  readonly severity: 'danger' | 'warning';
  /** The reason. */
  readonly message: string;
  /** The remedy. */
  readonly hint: string;
  /** A danger that the caller has allowed. It is shown, but neither counted nor gated. */
  readonly accepted?: true;
}

export type RiskCode =
  | 'deletes-data'
  | 'deleted-with-parent'
  | 'content-replaced'
  | 'immutable-field'
  | 'release-reinstalled'
  | 'dialect-changed'
  | 'moved'
  | 'kustomization-renamed'
  | 'left-behind'
  | 'resumed'
  | 'image-missing'
  | 'platform-dropped'
  | 'digest-mismatch'
  | 'downgrade'
  | 'major-upgrade'
  | 'scaled-to-zero'
  | 'rbac-widened';

/** A changed file that may feed a gap. */
export interface Unseen {
  readonly file: string;
  /** The object whose content is unknown, where there is one. */
  readonly object?: string;
  readonly reason: string;
  readonly remedy: string;
  /** The file only lies where the gap's source might, so this holds only if no cluster reads it. */
  readonly unlessRead?: boolean;
}
