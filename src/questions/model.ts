// The answers to the questions. They are plain JSON data, with every secret value already masked.

import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Change, VersionChange } from '../diff/model.js';

export interface Place {
  readonly file?: string;
  readonly line?: number;
  /** The pin whose file this is, where that is not the one being worked on. */
  readonly revision?: string;
}

export interface WhyReport {
  /** Clusters with equal answers share one, and the answer of the most clusters comes first. */
  readonly answers: readonly WhyAnswer[];
  /** Those of all the answers. With one cluster, they are its writes. */
  readonly writes: readonly (FieldWrite & { readonly clusters: readonly string[] })[];
  /** The selected clusters in which the object was not found. */
  readonly absent: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface WhyAnswer {
  /** `KIND/NAMESPACE/NAME`. */
  readonly object: string;
  readonly clusters: readonly string[];
  /** How the first of `clusters` comes to the object, from its bootstrap on. */
  readonly chain: readonly ChainLink[];
  /** Oldest first, so the last write to a field is the one that counts. */
  readonly writes: readonly FieldWrite[];
  /** The patch that took the whole object out. */
  readonly deletedBy?: Place;
  /** For an object from a chart: the HelmRelease, and the chart's file. */
  readonly release?: string;
  readonly template?: string;
}

export interface ChainLink extends Place {
  /** A Flux object that applies or makes the next, a kustomization that lists it, or the object's own document. */
  readonly role: 'applies' | 'makes' | 'lists' | 'defines';
  readonly object?: string;
  /** The `spec.path` of a Kustomization. */
  readonly path?: string;
}

export interface FieldWrite extends Place {
  /** As in `spec.containers[name=web].image`. */
  readonly field: string;
  /** What the field held afterwards; null if it was removed. */
  readonly value: unknown;
  readonly by:
    | 'resource'
    | 'generator'
    | 'patch'
    | 'namespace'
    | 'name'
    | 'label'
    | 'annotation'
    | 'replicas'
    | 'image'
    | 'replacement'
    | 'hash'
    | 'reference'
    | 'kustomize'
    | 'substitution'
    | 'owner'
    | 'commonMetadata'
    | 'valuesFrom'
    | 'chart'
    | 'template';
  readonly removed?: true;
  /** The value, or whether this sets the field at all, is not known offline. */
  readonly unknown?: true;
  /** The entry belongs to a kustomize component. */
  readonly inComponent?: boolean;
  /** The Flux Kustomization whose spec made the write. */
  readonly kustomization?: string;
  /** For a substitution. The place is where the variable was set, or where it is used if nothing sets it. */
  readonly variable?: { readonly name: string; readonly from?: string };
  /** For a replacement: the field that it copied, and where that was written. */
  readonly copied?: Place & { readonly object: string; readonly field: string };
  /** For `valuesFrom`: the ConfigMap or Secret. */
  readonly from?: string;
}

export interface CompareReport {
  readonly from: string;
  readonly to: string;
  readonly summary: CompareSummary;
  /** What would turn `from` into `to`, as `diff` gives it. Nothing is applied, so no change has risks. */
  readonly changes: readonly Change[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface CompareSummary {
  /** How many objects are the same in both. */
  readonly equal: number;
  readonly onlyInFrom: readonly OwnObjects[];
  readonly onlyInTo: readonly OwnObjects[];
  readonly versions: readonly (VersionChange & { readonly objects: readonly string[] })[];
  readonly variables: readonly VariableDifference[];
  /** Every other difference. Equal ones of several objects are one. */
  readonly settings: readonly SettingDifference[];
  /** What was not rendered, and so not compared. */
  readonly unseen: readonly UnseenPart[];
  /** The differences that `allow` does not cover. Each line of the lists above counts as one. */
  readonly differences: number;
}

export interface OwnObjects {
  /** `NAMESPACE/NAME`; none for objects that the cluster starts from. */
  readonly kustomization?: string;
  /** The other cluster has no such Kustomization. */
  readonly isWhole: boolean;
  readonly objects: readonly string[];
}

export interface VariableDifference {
  readonly name: string;
  /** Missing where it has no value, or none that is known offline. */
  readonly before?: string;
  readonly after?: string;
  /** How many fields differ because of it. */
  readonly fields: number;
  readonly objects: readonly string[];
}

export interface SettingDifference {
  readonly field: string;
  readonly before?: unknown;
  readonly after?: unknown;
  readonly objects: readonly string[];
}

export interface UnseenPart {
  readonly reason: string;
  readonly clusters: readonly string[];
  /** The clusters are known to differ in it, though not how. */
  readonly differs: boolean;
}

export interface ImpactReport {
  readonly files: readonly FileImpact[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface FileImpact {
  /** The file or folder, from the root of the repository or project. */
  readonly file: string;
  readonly clusters: readonly string[];
  /** Each as `NAMESPACE/NAME`. */
  readonly kustomizations: readonly string[];
  readonly objects: readonly { readonly object: string; readonly clusters: readonly string[] }[];
  /** The parts that were not rendered and that it may feed as well. */
  readonly unseen: readonly { readonly reason: string; readonly clusters: readonly string[] }[];
}

export interface UnusedReport {
  /** Nothing reads them, so their `clusters` and `kustomizations` are empty. A chart is listed by its Chart.yaml. */
  readonly files: readonly (Pick<FileImpact, 'file' | 'clusters' | 'kustomizations'> & {
    readonly type: 'manifest' | 'patch' | 'kustomization' | 'chart';
  })[];
  /** Files that no cluster was seen to read, but that a part which was not rendered may read. */
  readonly uncertain: readonly { readonly reason: string; readonly files: readonly string[] }[];
  readonly diagnostics: readonly Diagnostic[];
}
