import { diagnosticsOf, mergeDiagnostics, warning } from '../diagnostics/diagnostic.js';
import type { Graph } from '../graph/graph.js';
import type { RenderOptions } from '../render/model.js';
import { withSettings } from '../render/with-settings.js';
import { differingFiles } from '../workspace/tree/compare.js';
import type { Workspace } from '../workspace/workspace.js';
import { BatchChecker, type BatchOptions } from './batch.js';
import type { Checked, Checker, CheckResult } from './checker.js';
import { innerProjectFaults } from './inner-projects.js';
import type { CheckSettings } from './model.js';
import { type CheckThreads, checkAll, startEarly } from './threads.js';

export interface CheckOptions extends RenderOptions, CheckSettings {
  /** Awaited before each cluster that this thread checks. Throwing abandons the check. */
  readonly onProgress?: (cluster: string, index: number, total: number) => void | Promise<void>;
  /** Only the findings that these files lack are reported. Outside `suspects`, they are known to be the same. */
  readonly base?: { readonly base: Workspace; readonly suspects?: readonly string[] };
  readonly threads?: CheckThreads;
}

/** Renders the selected clusters, and finds what Flux or the API server would refuse in them. */
export async function checkFleet(workspace: Workspace, { threads, ...given }: CheckOptions = {}): Promise<CheckResult> {
  const options = await withSettings(workspace, given);
  // Only a caller that brings a graph will check again.
  const keep = given.graph ? 'results' : given.base && 'compiled';
  const { checker, checked, graph } = await examineFleet(workspace, { ...options, keep }, threads);
  const result = checker.finish(checked);
  if (!given.base || result.diagnostics.length === 0) return result;

  const { base, suspects } = given.base;
  const shared = suspects && graph.share(base.tree, differingFiles(base.tree, workspace.tree, suspects));
  try {
    const own = await withSettings(base, given);
    // The change that brings the first settings must not make every cluster that they name a new one.
    const before = { ...(own.settings.file ? own : options), graph: shared, resolved: checker.resolved };
    // A filter that names a new cluster matches nothing in the base.
    const old = await examineFleet(base, before).catch((caught: unknown) => {
      diagnosticsOf(caught);
      return examineFleet(base, { ...before, filter: undefined });
    });
    return checker.finish(checked, old.checker.baseline(old.checked));
  } catch (caught) {
    const message = `the base cannot be checked, so every finding counts as new: ${diagnosticsOf(caught)[0]?.message}`;
    const notice = warning('base-failed', message, { hint: 'Name another revision with --base.' });
    return checker.finish({ ...checked, earlier: [...checked.earlier, notice] });
  }
}

async function examineFleet(
  workspace: Workspace,
  options: CheckOptions & BatchOptions,
  threads?: CheckThreads,
): Promise<{ checker: Checker; checked: Checked; graph: Graph }> {
  if (threads) startEarly(workspace, options, threads);
  const onCluster = (name: string): void | Promise<void> =>
    options.onProgress?.(name, indexes.get(name) ?? 0, indexes.size);
  const batches = await BatchChecker.open(workspace, { ...options, onCluster });
  const { renderer, checker } = batches;
  const indexes = new Map(renderer.starts.map(({ name }, index) => [name, index]));
  const outcomes = await checkAll(batches, options, threads);

  const failed = [...renderer.failed, ...outcomes.flatMap(({ name, result }) => (result ? [] : name))];
  const earlier = mergeDiagnostics([
    ...[renderer, ...outcomes].flatMap(({ diagnostics }) => diagnostics),
    ...(workspace.kind === 'repository' ? await innerProjectFaults(workspace, renderer.graph) : []),
    ...renderer.unapplied(),
  ]);
  if (batches.committedFiles) {
    const { committedFaults } = await import('../compile/committed.js');
    const { goneClusters } = await import('../compile/output.js');
    const { project } = renderer.compiler ?? renderer.fleet ?? {};
    const files = outcomes.flatMap(({ committed = [] }) => committed);
    earlier.push(...committedFaults(workspace, files, goneClusters({ project, failed }, options.filter)));
  }
  const results = outcomes.flatMap(({ result }) => result ?? []);
  return { checker, checked: { results, earlier, failed }, graph: renderer.graph };
}
