// What the server sends to the page. All of it is plain JSON, and none of it holds a secret value.
import type { AppDiagnostic, AppType, HelpDocument, InputType } from '../apps/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { RiskGroup, Section, UnseenGroup } from '../diff/format/present.js';
import type { DiffSummary } from '../diff/model.js';
import type { ValueOrigin } from '../project/explain.js';
import type { PlanSection } from '../terraform/format.js';

/** The body of any answer that is not a success. */
export interface Failure {
  readonly diagnostics: readonly AppDiagnostic[];
}

export interface SessionView {
  readonly name: string;
  readonly kind: 'project' | 'repository';
  readonly branch?: string;
}

export interface RevisionView {
  /** Rises whenever a file that has been read changes. */
  readonly revision: number;
  /** False if the system refused to watch some folder. */
  readonly watching: boolean;
}

export interface Version {
  readonly name: string;
  readonly text: string;
}

/** One set of versions that a template runs at. */
export interface FleetVariant {
  /** Those that differ from the usual ones come first. */
  readonly versions: readonly Version[];
  readonly clusters: number;
  /** How it compares with the variant that most clusters have; absent for that one. */
  readonly drift?: 'ahead' | 'behind' | 'differs';
}

export interface FleetColumn {
  readonly name: string;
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
}

export interface FindingsView {
  readonly findings: readonly Finding[];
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
}

export interface ClusterView {
  readonly name: string;
  readonly description?: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly file?: string;
  readonly graph: readonly GraphNode[];
  readonly nodes: readonly NodeRow[];
  readonly objects: readonly ObjectRow[];
}

export interface ValuesView {
  readonly values: readonly ValueRow[];
}

export interface ObjectView {
  readonly yaml: string;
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
  readonly sections: readonly Section[];
  readonly plans: readonly PlanView[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface ComparisonView extends ChangesView {
  /** As in `origin/main (3f2a9c1)`. */
  readonly base: string;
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

export interface InstanceView extends InstalledApp {
  readonly file: string;
  readonly values: Readonly<Record<string, unknown>>;
  readonly url: string;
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

export interface EditPreview {
  /** Names this preview, so that exactly what was shown is written. */
  readonly ticket: string;
  readonly id: string;
  readonly files: readonly { readonly path: string; readonly action: 'create' | 'update' | 'delete' }[];
  readonly changes: ChangesView;
}
