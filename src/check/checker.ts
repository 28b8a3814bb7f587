import { remember } from '../base/remember.js';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.js';
import { Graph } from '../graph/graph.js';
import type { SharedProject } from '../project/model.js';
import type { RenderedCluster, RenderOptions } from '../render/model.js';
import { NO_SETTINGS } from '../settings/load.js';
import type { Workspace } from '../workspace/workspace.js';
import { toJson } from '../yaml/json.js';
import { Baseline } from './baseline.js';
import { findCrds } from './crds.js';
import { type ClusterResult, examine, fleetFindings } from './examine.js';
import { Places } from './findings.js';
import { InventoryTaker } from './inventory.js';
import { KindCatalog } from './kinds.js';
import type { CheckSettings, CheckSummary } from './model.js';
import { againstBase, diagnosticsIn, type Found, sightingsOf, withoutIgnored } from './report.js';
import type { RuleContext } from './rule.js';
import { type ResolvedSettings, resolveSettings } from './settings.js';
import { summarise } from './summary.js';

export interface CheckResult {
  readonly diagnostics: readonly Diagnostic[];
  readonly summary: CheckSummary;
}

/** Takes rendered clusters one at a time, and keeps nothing of them but its findings. */
export interface Checker {
  readonly resolved: ResolvedSettings;
  /** Gets the schemas that a cluster needs from catalogues at URLs. Without this, `add` reads only folders. */
  prepare(cluster: RenderedCluster): Promise<void>;
  add(cluster: RenderedCluster): ClusterResult;
  /** Takes a result of an earlier checker, for a cluster that has not changed since. */
  reuse(result: ClusterResult): void;
  /** What results depend on beside their clusters' own files. Each is the same object for as long as it holds. */
  inputs(): readonly unknown[];
  /** `earlier` are the diagnostics of compiling and finding the clusters. Those of each added cluster are in already. */
  finish(earlier?: readonly Diagnostic[], failedClusters?: readonly string[], baseline?: Baseline): CheckResult;
  /** All its findings, ignored or not, for another checker to compare its own with. */
  baseline(earlier: readonly Diagnostic[], failedClusters: readonly string[]): Baseline;
}

export interface CheckerOptions
  extends CheckSettings,
    Pick<RenderOptions, 'graph' | 'settings' | 'fetch' | 'filter' | 'entries'> {
  readonly project?: SharedProject;
  /** The policies, CRDs and catalogues of another checker, in place of those that this workspace names. */
  readonly resolved?: ResolvedSettings;
}

export function createChecker(workspace: Workspace, options: CheckerOptions = {}): Checker {
  const { tree } = workspace;
  const { graph = new Graph(tree), project, settings = NO_SETTINGS, filter = {}, entries = [] } = options;
  const resolved =
    options.resolved ??
    graph.node('check settings', [project?.resource, toJson(settings)], (files) =>
      resolveSettings({ ...workspace, tree: files }, project, settings, options),
    );
  const taker = new InventoryTaker(new KindCatalog(() => findCrds(graph), resolved.kinds, resolved.catalogues));
  const places = new Places(tree);
  const states = new Map<unknown, unknown>();
  const context: RuleContext = {
    tree,
    places,
    policies: resolved.policies,
    once: <State>(create: (context: RuleContext) => State) => remember(states, create, () => create(context)) as State,
  };
  const results: ClusterResult[] = [];
  const isWholeFleet = entries.length === 0 && Object.values(filter).every((part) => [part ?? []].flat().length === 0);
  const found = (given: readonly Diagnostic[]): Found & { readonly sawAll: boolean } => {
    const earlier = [...given, ...results.flatMap(({ diagnostics }) => diagnostics)];
    const sawAll = isWholeFleet && !hasErrors(earlier);
    const occurrences = [
      ...results.flatMap(({ name, findings }) => findings.map((finding) => ({ finding, cluster: name }))),
      ...fleetFindings(results, context, sawAll),
    ];
    return { occurrences, earlier, sawAll };
  };
  const names = (failed: readonly string[]): string[] => [...results.map(({ name }) => name), ...failed];

  return {
    resolved,
    async prepare(cluster) {
      if (resolved.catalogues.hasUrls) await resolved.catalogues.prepare(taker.undefinedKinds(cluster), options.fetch);
    },
    add(cluster) {
      const result = examine(taker.take(cluster), context);
      results.push(result);
      return result;
    },
    reuse: (result) => void results.push(result),
    inputs: () => [resolved, findCrds(graph)],
    baseline: (earlier, failed) => new Baseline(sightingsOf(found(earlier)), names(failed)),

    finish(earlier = [], failedClusters = [], baseline = undefined) {
      const all = found([
        ...earlier,
        ...resolved.catalogues.diagnostics.filter(({ severity }) => severity === 'warning'),
      ]);
      const { kept, ignored, unused } = withoutIgnored(all, settings, resolved.ignored, places);
      // Where a filter picks the clusters, one that is not among them has not gone.
      const clusters = new Set([...names(failedClusters), ...(isWholeFleet ? [] : (baseline?.clusters ?? []))]);
      // A run that checked no cluster must fail, whatever the base did.
      const split = baseline && results.length > 0 ? againstBase(kept, baseline, clusters) : undefined;
      const diagnostics = [
        ...resolved.diagnostics,
        ...resolved.catalogues.diagnostics.filter(({ severity }) => severity === 'error'),
        ...diagnosticsIn(split?.added ?? kept, places),
        // An ignore may be meant for a part that this run did not see.
        ...(all.sawAll ? unused : []),
      ];
      const old = split ? diagnosticsIn(split.old, places).length : 0;
      const tallies = results.map(({ tally }) => tally);
      return { diagnostics, summary: summarise(tallies, diagnostics, { failedClusters, ignored, old }) };
    },
  };
}
