// What the server sends to the page. All of it is plain JSON, and none of it holds a secret value.
import type { InstanceResult } from '../apps/manage/list.js';
import type { AppDiagnostic, AppType, HelpDocument, InputType } from '../apps/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Line, RiskGroup, Section, UnseenGroup } from '../diff/format/present.js';
import type { DiffSummary, VersionChange } from '../diff/model.js';
import type { ValueOrigin } from '../project/explain.js';
import type { ChainLink, FieldWrite, OwnObjects } from '../questions/model.js';
import type { PlanSection } from '../terraform/format.js';

/** The body of any answer that is not a success. */
export interface Failure {
  readonly diagnostics: readonly AppDiagnostic[];
}

export interface SessionView {
  readonly name: string;
  readonly kind: 'project' | 'repository';
  readonly branch?: string;
  /** The flags that leave clusters out, as in `--cluster staging`. */
  readonly scope?: string;
}

/** Things that an answer does not cover, for one reason. */
export interface UnseenPart {
  readonly subjects: readonly string[];
  /** What each of them is, as in `Kustomization`. */
  readonly noun: string;
  readonly reason: string;
  readonly remedy?: string;
  /** The files are at fault, as opposed to something being out of reach. */
  readonly isFault?: boolean;
}

export interface RevisionView {
  /** Rises whenever a file that has been read changes. */
  readonly revision: number;
  /** False if the system refused to watch some folder. */
  readonly watching: boolean;
}

export type Drift = 'ahead' | 'behind' | 'differs';

export interface Version {
  readonly name: string;
  readonly text: string;
  /** Absent if more than half of the clusters that have this name run this text. */
  readonly drift?: Drift;
  /** What those clusters run instead. With `drift`, its absence means that no version has a majority. */
  readonly usual?: string;
}

/** Why a cell of the fleet does not have all its versions. */
export interface CellGap {
  readonly kind: 'failed' | 'unseen' | 'partial';
  readonly reason: string;
}

/** One set of versions that a template runs at. */
export interface FleetVariant {
  /** Those that differ from the usual ones come first. */
  readonly versions: readonly Version[];
  readonly clusters: number;
  /** That of its versions, or `differs` if they drift in several ways. */
  readonly drift?: Drift;
  readonly gap?: CellGap;
}

export interface FleetColumn {
  readonly name: string;
  /** Picks its objects: it is the `column` or the `kustomization` of each `ObjectRow`. */
  readonly id: string;
  readonly variants: readonly FleetVariant[];
}

export interface FleetRow {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
  /** For each column, the index of a variant, or null where it is not deployed. Absent if the cluster has errors. */
  readonly cells?: readonly (number | null)[];
}

export interface FleetView {
  readonly columns: readonly FleetColumn[];
  readonly rows: readonly FleetRow[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface Finding extends Diagnostic {
  /** The template whose files it is in. */
  readonly template?: string;
  /** The object that its message starts with, as `KIND/NAMESPACE/NAME`. */
  readonly object?: string;
}

export interface CheckedView {
  /** How much was checked, in a sentence or two. */
  readonly checked: string;
  readonly unseen: readonly UnseenPart[];
}

export interface FindingsView extends CheckedView {
  readonly findings: readonly Finding[];
  /** The cells of a project's fleet that do not render in full. Its fleet view is made without rendering. */
  readonly gaps: readonly (CellGap & { readonly cluster: string; readonly column: string })[];
}

export interface GraphNode {
  /** `namespace/name`. */
  readonly id: string;
  readonly name: string;
  readonly path?: string;
  readonly status: 'rendered' | 'failed' | 'external' | 'missing' | 'release';
  readonly objects: number;
  readonly dependsOn: readonly string[];
  /** The Kustomization that applies this one. */
  readonly parent?: string;
  /** Why some or all of its objects are missing. */
  readonly gap?: CellGap;
}

export interface ShownOrigin {
  readonly text: string;
  readonly layer: ValueOrigin['layer'];
  readonly via?: string;
  readonly file?: string;
  readonly line?: number;
}

export interface ValueRow extends ShownOrigin {
  readonly name: string;
  readonly kustomization: string;
  /** The values below it, which it hides. */
  readonly overrides: readonly ShownOrigin[];
}

export interface NodeRow {
  readonly name: string;
  readonly role: string;
  readonly address: string;
  readonly profile?: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly taints: readonly string[];
}

export interface ObjectRow {
  readonly id: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  readonly file: string;
  /** The id of the Kustomization that applies it; absent for an object that the cluster starts from. */
  readonly kustomization?: string;
  /** Its template or app instance; outside a project, the name of its Kustomization. */
  readonly column?: string;
  /** The HelmRelease or ResourceSet that makes it. */
  readonly madeBy?: string;
}

export interface ClusterView {
  readonly name: string;
  readonly description?: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly file?: string;
  readonly graph: readonly GraphNode[];
  readonly nodes: readonly NodeRow[];
  readonly objects: readonly ObjectRow[];
  readonly unseen: readonly UnseenPart[];
}

export interface ValuesView {
  readonly values: readonly ValueRow[];
}

export interface ObjectView {
  readonly yaml: string;
  /** The field whose value starts on a line, by the line's number. */
  readonly fields: Readonly<Record<number, string>>;
}

export interface WhyView {
  /** One for each Kustomization that applies the object. */
  readonly answers: readonly {
    readonly chain: readonly ChainLink[];
    /** Oldest first. */
    readonly writes: readonly (Omit<FieldWrite, 'value'> & { readonly text: string })[];
    readonly template?: string;
  }[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Something that has one value before or in one cluster, and another after or in the other. */
export interface Swap {
  readonly name: string;
  /** Missing where there is no value. */
  readonly before?: string;
  readonly after?: string;
  readonly objects: readonly string[];
}

/** Its `before` and `after` are without the name, and with short digests. */
export interface VersionSwap extends Swap {
  readonly type: VersionChange['type'];
  /** Both references in full. */
  readonly whole: string;
  readonly clusters?: readonly string[];
}

export interface CompareView {
  readonly equal: number;
  readonly onlyInFrom: readonly OwnObjects[];
  readonly onlyInTo: readonly OwnObjects[];
  readonly versions: readonly VersionSwap[];
  readonly variables: readonly Swap[];
  readonly settings: readonly Swap[];
  /** The objects that both have, and that differ. */
  readonly sections: readonly Section[];
  readonly unseen: readonly UnseenPart[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface PlanView {
  readonly cluster: string;
  readonly totals: string;
  readonly sections: readonly PlanSection[];
}

export interface ChangesView {
  readonly summary: DiffSummary;
  readonly risks: readonly RiskGroup[];
  readonly unseen: readonly UnseenGroup[];
  readonly versions: readonly VersionSwap[];
  readonly sections: readonly Section[];
  readonly plans: readonly PlanView[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ComparisonView extends ChangesView {
  /** As in `origin/main (3f2a9c1)`. */
  readonly base: string;
}

/** What a report that travels on its own must say of itself. */
export interface ReportOrigin {
  readonly base: string;
  readonly head: string;
  readonly scope?: string;
}

export interface BasesView {
  readonly bases: readonly string[];
}

export interface CatalogApp {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** A `data:` URL for an `<img>`, where an SVG can neither run script nor load anything. */
  readonly icon?: string;
  readonly type: AppType;
  readonly readme: string;
  readonly help: readonly HelpDocument[];
  readonly input: InputType;
}

export interface InstalledApp {
  readonly id: string;
  readonly app: string;
  readonly cluster: string;
  readonly environment?: string;
  readonly namespace: string;
  /** Empty if it has none, or has errors. */
  readonly url: string;
  readonly hasErrors: boolean;
}

export interface InstallTarget {
  readonly cluster: string;
  readonly environments: readonly { readonly id: string; readonly networks: readonly string[] }[];
}

export interface AppsView {
  readonly catalog: readonly CatalogApp[];
  readonly installed: readonly InstalledApp[];
  readonly targets: readonly InstallTarget[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface InstanceView extends InstalledApp, Pick<InstanceResult, 'hosts' | 'ports' | 'needsSecrets'> {
  readonly file: string;
  /** Missing while the app has errors. `values` is then empty, since it is unknown which of them are secrets. */
  readonly input?: InputType;
  readonly values: Readonly<Record<string, unknown>>;
  readonly readme: string;
  readonly help: readonly HelpDocument[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface AppEdit {
  readonly action: 'install' | 'update' | 'remove';
  readonly cluster: string;
  readonly id?: string;
  readonly app?: string;
  readonly environment?: string;
  readonly values?: Readonly<Record<string, unknown>>;
}

export interface FilePreview {
  readonly path: string;
  readonly action: 'create' | 'update' | 'delete';
  readonly lines: readonly Line[];
}

export interface EditPreview {
  /** Names this preview, so that exactly what was shown is written. */
  readonly ticket: string;
  readonly id: string;
  readonly files: readonly FilePreview[];
  /** The files that keep generated keys on this machine. */
  readonly keyFiles: readonly FilePreview[];
  readonly changes: ChangesView;
}
