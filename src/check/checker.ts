import { remember } from '../base/remember.js';
import { type Diagnostic, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { Graph } from '../graph/graph.js';
import type { Project } from '../project/model.js';
import type { RenderedCluster, RenderOptions } from '../render/model.js';
import type { Workspace } from '../workspace/workspace.js';
import { findCrds } from './crds.js';
import { mayIgnore, withoutEchoes } from './earlier.js';
import type { ClusterResult } from './examine.js';
import { examine, fleetFindings } from './examine.js';
import { type Finding, Findings } from './findings.js';
import { fluxReleaseFinder } from './flux-release.js';
import { InventoryTaker } from './inventory.js';
import { KindCatalog } from './kinds.js';
import type { RuleContext } from './rule.js';
import { type CheckSettings, resolveSettings } from './settings.js';
import { type CheckSummary, summarise } from './summary.js';

export interface CheckResult {
  readonly diagnostics: readonly Diagnostic[];
  readonly summary: CheckSummary;
}

/** Takes rendered clusters one at a time, and keeps nothing of them but its findings. */
export interface Checker {
  add(cluster: RenderedCluster): ClusterResult;
  /** Takes a result of an earlier checker, for a cluster that has not changed since. */
  reuse(result: ClusterResult): void;
  /** What results depend on beside their clusters' own files. Each is the same object for as long as it holds. */
  inputs(): readonly unknown[];
  /** `earlier` are the diagnostics of compiling and finding the clusters. Those of each added cluster are in already. */
  finish(earlier?: readonly Diagnostic[], failedClusters?: readonly string[]): CheckResult;
}

export interface CheckerOptions extends CheckSettings, Pick<RenderOptions, 'fluxVersion' | 'graph'> {
  readonly project?: Project;
}

export function createChecker(workspace: Workspace, options: CheckerOptions = {}): Checker {
  const { tree } = workspace;
  const { graph = new Graph(tree), project } = options;
  const settings = graph.node('check settings', [project?.resource], (files) =>
    resolveSettings({ ...workspace, tree: files }, project, options),
  );
  const taker = new InventoryTaker(new KindCatalog(() => findCrds(graph), settings.kinds));
  const fluxReleaseOf = fluxReleaseFinder(tree, options.fluxVersion);
  const states = new Map<unknown, unknown>();
  const context: RuleContext = {
    tree,
    once: <State>(create: (context: RuleContext) => State) => remember(states, create, () => create(context)) as State,
  };
  const results: ClusterResult[] = [];

  return {
    add(cluster) {
      const result = examine(taker.take(cluster), fluxReleaseOf(cluster), context);
      results.push(result);
      return result;
    },
    reuse: (result) => void results.push(result),
    inputs: () => [settings, findCrds(graph)],

    finish(earlier = [], failedClusters = []) {
      const [findings, ignored] = [new Findings(), new Findings()];
      const record = (finding: Finding, clusters: Iterable<string>): void =>
        (settings.ignored.has(finding.code) && !finding.stopsRender ? ignored : findings).add(finding, clusters);
      for (const { name, findings: own } of results) for (const finding of own) record(finding, [name]);
      for (const [finding, clusters] of fleetFindings(results, context)) record(finding, clusters);

      const others = mergeDiagnostics([
        ...settings.diagnostics,
        ...earlier,
        ...results.flatMap(({ diagnostics }) => diagnostics),
      ]);
      const kept = others.filter((diagnostic) => !(settings.ignored.has(diagnostic.code) && mayIgnore(diagnostic)));
      const diagnostics = withoutEchoes(kept, findings.toDiagnostics(tree));
      const tallies = results.map(({ tally }) => tally);
      return {
        diagnostics,
        summary: summarise(tallies, diagnostics, failedClusters, ignored.size + others.length - kept.length),
      };
    },
  };
}
