import { remember } from '../base/remember.js';
import { type Diagnostic, errorsOf, hasErrors, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { Graph } from '../graph/graph.js';
import type { SharedProject } from '../project/model.js';
import { isFiltered } from '../project/select.js';
import type { RenderedCluster, RenderOptions } from '../render/model.js';
import { NO_SETTINGS } from '../settings/load.js';
import type { Workspace } from '../workspace/workspace.js';
import { toJson } from '../yaml/json.js';
import { Baseline } from './baseline.js';
import { findCrds } from './crds.js';
import { type ClusterResult, examine, fleetFindings } from './examine.js';
import { InventoryTaker } from './inventory.js';
import { KindCatalog } from './kinds.js';
import type { CheckSettings, CheckSummary } from './model.js';
import { Places } from './placed.js';
import { againstBase, diagnosticsIn, type Found, sightingsOf, withoutIgnored } from './report.js';
import type { RuleContext } from './rule.js';
import { type ResolvedSettings, resolveSettings } from './settings.js';
import { summarise } from './summary.js';

export interface CheckResult {
  readonly diagnostics: readonly Diagnostic[];
  readonly summary: CheckSummary;
}

/** What checking a fleet has found, before it is merged and filtered. */
export interface Checked {
  readonly results: readonly ClusterResult[];
  /** The diagnostics of finding and compiling the clusters. */
  readonly earlier: readonly Diagnostic[];
  /** The clusters that did not compile. */
  readonly failed: readonly string[];
}

export interface Checker {
  readonly resolved: ResolvedSettings;
  examine(cluster: RenderedCluster): Promise<ClusterResult>;
  /** What results depend on beside their clusters' own files. Each is the same object for as long as it holds. */
  inputs(): readonly unknown[];
  finish(checked: Checked, baseline?: Baseline): CheckResult;
  /** All its findings, ignored or not, for another checker to compare its own with. */
  baseline(checked: Checked): Baseline;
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
  const states = new Map<unknown, unknown>();
  const context: RuleContext = {
    tree,
    places: new Places(tree),
    policies: resolved.policies,
    once: <State>(create: (context: RuleContext) => State) => remember(states, create, () => create(context)) as State,
  };
  const { catalogues } = resolved;
  const isWholeFleet = entries.length === 0 && !isFiltered(filter);

  function found({ results, earlier: given }: Checked): Found & { readonly sawAll: boolean } {
    const earlier = [...given, ...results.flatMap(({ diagnostics }) => diagnostics)];
    const sawAll = isWholeFleet && !hasErrors(earlier);
    const occurrences = [
      ...results.flatMap(({ name, findings }) => findings.map((finding) => ({ finding, cluster: name }))),
      ...fleetFindings(results, sawAll),
    ];
    return { occurrences, earlier, sawAll };
  }

  return {
    resolved,
    async examine(cluster) {
      if (catalogues.hasUrls) await catalogues.prepare(taker.undefinedKinds(cluster), options.fetch);
      return { ...examine(taker.take(cluster), context), catalogueFaults: catalogues.diagnostics };
    },
    inputs: () => [resolved, findCrds(graph)],
    baseline: (checked) => new Baseline(sightingsOf(found(checked)), clustersOf(checked)),
    finish(checked, baseline) {
      const { results, failed } = checked;
      const ofCatalogues = mergeDiagnostics([
        ...catalogues.diagnostics,
        ...results.flatMap((it) => it.catalogueFaults),
      ]);
      const warnings = ofCatalogues.filter(({ severity }) => severity === 'warning');
      const all = found({ ...checked, earlier: [...checked.earlier, ...warnings] });
      const { kept, ignored, unused } = withoutIgnored(all, settings, resolved.ignored);
      // Where a filter picks the clusters, one that is not among them has not gone.
      const clusters = new Set([...clustersOf(checked), ...(isWholeFleet ? [] : (baseline?.clusters ?? []))]);
      // A run that checked no cluster must fail, whatever the base did.
      const split = baseline && results.length > 0 ? againstBase(kept, baseline, clusters) : undefined;
      const diagnostics = [
        ...resolved.diagnostics,
        ...errorsOf(ofCatalogues),
        ...diagnosticsIn(split?.added ?? kept),
        // An ignore may be meant for a part that this run did not see.
        ...(all.sawAll ? unused : []),
      ];
      const old = split ? diagnosticsIn(split.old).length : 0;
      const tallies = results.map(({ tally }) => tally);
      return { diagnostics, summary: summarise(tallies, diagnostics, { failedClusters: failed, ignored, old }) };
    },
  };
}

function clustersOf({ results, failed }: Checked): string[] {
  return [...results.map(({ name }) => name), ...failed];
}
