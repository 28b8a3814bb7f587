// The pipeline's commands as functions. Each gives what its command prints as JSON, so the stages stay free to change.
import { checkFleet } from './check/fleet.js';
import type { CheckSettings, CheckSummary } from './check/model.js';
import { compileFleet } from './compile/fleet.js';
import { type Diagnostic, type Location, mergeDiagnostics } from './diagnostics/diagnostic.js';
import { type DiffSides, sidesFromGit } from './diff/base.js';
import { diffFleet } from './diff/fleet.js';
import type { DiffReport } from './diff/model.js';
import type { KubeObject } from './kubernetes/object.js';
import type { LoadOptions } from './project/load.js';
import { type CompareSettings, compareClusters } from './questions/compare.js';
import { impactIn } from './questions/impact.js';
import type { CompareReport, ImpactReport, UnusedReport, WhyReport } from './questions/model.js';
import { unusedIn } from './questions/unused.js';
import { whyIn } from './questions/why.js';
import type { ObjectFilter } from './render/filter.js';
import { listClusters } from './render/listing.js';
import type { RenderOptions as StageOptions } from './render/model.js';
import { openRenderer } from './render/renderer.js';
import { withSettings } from './render/with-settings.js';
import type { Workspace } from './workspace/workspace.js';

export type BuildOptions = LoadOptions;

export interface RenderOptions
  extends Pick<
    StageOptions,
    | 'filter'
    | 'compatibility'
    | 'entries'
    | 'sources'
    | 'fluxVersion'
    | 'strictSubstitution'
    | 'helm'
    | 'fetch'
    | 'kubeVersion'
    | 'apiVersions'
    | 'engine'
    | 'allowRemote'
  > {
  /** Only these objects. `filter` picks clusters. */
  readonly objects?: ObjectFilter;
  /** Have `render` give the file and line of each object. */
  readonly locations?: boolean;
}

export type CheckOptions = Omit<RenderOptions, 'objects' | 'locations'> &
  CheckSettings & {
    /** A git revision, or other files. Only the findings that it lacks are reported. */
    readonly base?: string | Workspace;
  };

export interface DiffOptions extends RenderOptions {
  /** A git revision, or other files. By default the merge base with the default branch. */
  readonly base?: string | Workspace;
  /** Objects (`KIND/NAMESPACE/NAME`) and files whose dangers are meant, or that may go unseen. */
  readonly allow?: readonly string[];
}

export type QuestionOptions = Omit<RenderOptions, 'objects'>;

export interface WhyOptions extends QuestionOptions {
  /** As `diff` prints it, or its last keys. By default every field. */
  readonly field?: string;
}

export type CompareOptions = Omit<RenderOptions, 'filter'> & CompareSettings;

export interface FleetResult<Cluster> {
  readonly clusters: readonly Cluster[];
  /** The selected clusters whose content is unknown, which is not the same as empty. */
  readonly failed: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface BuiltCluster {
  readonly name: string;
  readonly objects: readonly KubeObject[];
}

export interface RenderedCluster {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly kustomizations: readonly {
    readonly name: string;
    readonly namespace: string;
    /** Only a `rendered` one has a known content. */
    readonly status: 'rendered' | 'failed' | 'external' | 'unselected';
    /** With secret values masked. */
    readonly objects: readonly KubeObject[];
    /** With `locations`: where each of the objects is written, in their order. */
    readonly locations?: readonly Location[];
  }[];
  /** What the cluster holds beyond that, each with the reason why it was not seen. */
  readonly unseen: readonly string[];
}

export interface CheckResult {
  readonly summary: CheckSummary;
  readonly diagnostics: readonly Diagnostic[];
}

/** A project's Flux objects. It writes no file. */
export async function build(workspace: Workspace, options: BuildOptions = {}): Promise<FleetResult<BuiltCluster>> {
  const { clusters, failed, diagnostics } = await compileFleet(workspace, options);
  const built = clusters.map(({ name, objects }) => ({ name, objects: objects.map(({ object }) => object) }));
  return { clusters: built, failed, diagnostics };
}

/** What Flux would apply to each cluster. */
export async function render(workspace: Workspace, options: RenderOptions = {}): Promise<FleetResult<RenderedCluster>> {
  const listing = await listClusters(
    await openRenderer(workspace, await withSettings(workspace, options)),
    options.objects ?? {},
    undefined,
    options.locations,
  );
  const clusters = listing.clusters.map(({ name, labels, kustomizations, unseen }) => ({
    name,
    labels,
    kustomizations,
    unseen,
  }));
  return { clusters, failed: listing.failed, diagnostics: mergeDiagnostics(listing.diagnostics) };
}

/** The faults that Flux or the API server would meet. */
export async function check(workspace: Workspace, { base, ...options }: CheckOptions = {}): Promise<CheckResult> {
  if (typeof base !== 'string') return checkFleet(workspace, { ...options, base: base && { base } });
  const sides = await sidesFromGit(workspace, base);
  return checkFleet({ ...workspace, mergesInto: sides.head.mergesInto }, { ...options, base: sides });
}

/** What going from the base to `workspace` does to every cluster. */
export async function diff(workspace: Workspace, { base, ...options }: DiffOptions = {}): Promise<DiffReport> {
  const sides: Omit<DiffSides, 'label'> =
    typeof base === 'object' ? { base, head: workspace } : await sidesFromGit(workspace, base);
  const { suspects, commit } = sides;
  return diffFleet(sides.base, sides.head, { ...(await withSettings(workspace, options)), suspects, commit });
}

/** Where an object comes from, and every write to its fields. */
export async function why(workspace: Workspace, object: string, options: WhyOptions = {}): Promise<WhyReport> {
  return whyIn(await openRenderer(workspace, options), object, options.field);
}

/** What differs between two clusters. */
export function compare(
  workspace: Workspace,
  from: string,
  to: string,
  options: CompareOptions = {},
): Promise<CompareReport> {
  return compareClusters(workspace, from, to, options);
}

/** What each file or folder reaches. Paths start at the workspace's root. */
export async function impact(
  workspace: Workspace,
  paths: readonly string[],
  options: QuestionOptions = {},
): Promise<ImpactReport> {
  return impactIn(await openRenderer(workspace, options), paths, options);
}

/** The manifests, patches and charts that no cluster reads. */
export async function unusedFiles(
  workspace: Workspace,
  options: Omit<QuestionOptions, 'filter'> = {},
): Promise<UnusedReport> {
  const settings = await withSettings(workspace, { ...options, filter: undefined });
  return unusedIn(await openRenderer(workspace, settings), settings);
}
