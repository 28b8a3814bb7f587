import type { CompiledCluster } from '../compile/model.js';
import { type Diagnostic, diagnosticsOf, mergeDiagnostics, warning } from '../diagnostics/diagnostic.js';
import { Graph } from '../graph/graph.js';
import { GENERATED_FOLDER } from '../project/source.js';
import type { ClusterStart, RenderedCluster, RenderOptions } from '../render/model.js';
import { compileStarts, openOnDemand } from '../render/on-demand.js';
import { withSettings } from '../render/with-settings.js';
import { differingFiles } from '../workspace/tree/compare.js';
import type { Workspace } from '../workspace/workspace.js';
import { toJson } from '../yaml/json.js';
import { type Checker, type CheckerOptions, type CheckResult, createChecker } from './checker.js';
import type { ClusterResult } from './examine.js';
import { innerProjectFaults } from './inner-projects.js';
import type { CheckSettings } from './model.js';

export interface CheckOptions extends RenderOptions, CheckSettings {
  /** Awaited before each cluster. Throwing abandons the check. */
  readonly onProgress?: (cluster: string, done: number, total: number) => void | Promise<void>;
  /** Only the findings that these files lack are reported. Outside `suspects`, they are known to be the same. */
  readonly base?: { readonly base: Workspace; readonly suspects?: readonly string[] };
}

/** Clusters go through each stage together. One at a time, the stages take turns at the processor's caches, and are slower. */
const BATCH = 32;

interface Examined {
  readonly checker: Checker;
  readonly graph: Graph;
  readonly earlier: readonly Diagnostic[];
  readonly failed: readonly string[];
}

/** Renders the selected clusters one at a time, and finds what Flux or the API server would refuse in them. */
export async function checkFleet(workspace: Workspace, given: CheckOptions = {}): Promise<CheckResult> {
  const options = await withSettings(workspace, given);
  const head = await examineFleet(workspace, options, options.graph);
  const { checker, earlier, failed } = head;
  const result = checker.finish(earlier, failed);
  if (!given.base || result.diagnostics.length === 0) return result;
  const { base, suspects } = given.base;
  const graph = suspects && head.graph.share(base.tree, differingFiles(base.tree, workspace.tree, suspects));
  try {
    const own = await withSettings(base, given);
    // The change that brings the first settings must not make every cluster that they name a new one.
    const before = { ...(own.settings.file ? own : options), graph: undefined, resolved: checker.resolved };
    // A filter that names a new cluster matches nothing in the base.
    const old = await examineFleet(base, before, graph).catch((caught: unknown) => {
      diagnosticsOf(caught);
      return examineFleet(base, { ...before, filter: undefined }, graph);
    });
    return checker.finish(earlier, failed, old.checker.baseline(old.earlier, old.failed));
  } catch (caught) {
    const message = `the base cannot be checked, so every finding counts as new: ${diagnosticsOf(caught)[0]?.message}`;
    return checker.finish(
      [...earlier, warning('base-failed', message, { hint: 'Name another revision with --base.' })],
      failed,
    );
  }
}

async function examineFleet(
  workspace: Workspace,
  options: CheckOptions & CheckerOptions,
  given: Graph | undefined,
): Promise<Examined> {
  // An undefined variable must not hide the other faults of its Kustomization, so the checker is the strict one.
  const graph = given ?? new Graph(workspace.tree);
  const opened = await openOnDemand(workspace, { ...options, strictSubstitution: false }, graph);
  const { renderer, compiler, starts } = opened;
  const project = compiler?.project ?? renderer.fleet?.project;
  const checker = createChecker(workspace, { ...options, graph, project });
  // Only a caller that brings a graph will check again, and can use what is kept there.
  const shared = options.graph && [
    ...checker.inputs(),
    toJson([options.settings, options.assume?.map(({ object }) => object)]),
  ];

  const hasOutput = project !== undefined && workspace.tree.kind(GENERATED_FOLDER) === 'directory';
  const faults = [...opened.diagnostics];
  const failed = [...renderer.failed];
  const compiled: CompiledCluster[] = [];

  function compile(listed: ClusterStart): ClusterStart | [] {
    const { starts: [start] = [], diagnostics } = compileStarts(opened, [listed]);
    faults.push(...diagnostics);
    // To hold every cluster of a large fleet would take most of the memory.
    if (!shared && !options.base) compiler?.forget(listed.name);
    if (!start) failed.push(listed.name);
    if (hasOutput && start?.compiled) compiled.push(start.compiled);
    return start ?? [];
  }

  const inputsOf = (start: ClusterStart): unknown[] => [...(shared ?? []), start.compiled ?? toJson(start)];
  async function examine(start: ClusterStart, cluster: RenderedCluster): Promise<void> {
    await checker.prepare(cluster);
    const strict = options.strictSubstitution ?? cluster.flux.strict;
    const result = checker.add({ ...cluster, flux: { ...cluster.flux, strict } });
    if (!shared) return;
    graph.node(`check ${start.name}`, inputsOf(start), () => {
      for (const dependsOn of dependenciesOf(cluster, options.helm)) graph.dependOn(dependsOn);
      return result;
    });
  }

  // A plain repository's clusters are few, and may be large.
  const size = compiler ? BATCH : 1;
  for (let done = 0; done < starts.length; done += size) {
    const found = new Map<ClusterStart, ClusterResult | RenderedCluster>();
    for (const start of starts.slice(done, done + size).flatMap(compile)) {
      const known = shared && graph.peek<ClusterResult>(`check ${start.name}`, inputsOf(start));
      if (!known) await options.onProgress?.(start.name, done + found.size, starts.length);
      found.set(start, known ?? (await renderer.render(start)));
    }
    for (const [start, each] of found) {
      if ('findings' in each) checker.reuse(each);
      else await examine(start, each);
    }
  }
  if (workspace.kind === 'repository') faults.push(...(await innerProjectFaults(workspace)));
  const stale = hasOutput
    ? (await import('../compile/output.js')).checkCommittedOutput(
        workspace,
        { clusters: compiled, failed },
        options.filter,
      )
    : [];
  return { checker, graph, earlier: [...mergeDiagnostics(faults), ...renderer.unapplied(), ...stale], failed };
}

/** Tests for the paths that a cluster's render depends on, beside those that its start was made from. */
function dependenciesOf(
  { entryBuild, compiled, kustomizations, gaps }: RenderedCluster,
  helm = false,
): ((path: string) => boolean)[] {
  // A chart keeps no account of what it reads, and nor does a source that could not be made.
  const isUnknown = helm || !(entryBuild ?? compiled) || gaps.some(({ kind }) => kind === 'failed');
  return isUnknown
    ? [() => true]
    : [entryBuild, ...kustomizations.map(({ build }) => build)].flatMap((build) => build?.dependsOn ?? []);
}
