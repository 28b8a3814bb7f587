import { resolve } from 'node:path';
import { inBatches } from '../base/group-by.js';
import { diagnosticsOf, orNothing } from '../diagnostics/diagnostic.js';
import { OUTSIDE } from '../flux/build.js';
import { submodulesOf } from '../flux/checkout.js';
import { Graph } from '../graph/graph.js';
import type { PlannedValue } from '../project/terraform/overlay.js';
import type { ObjectFilter } from '../render/filter.js';
import type { RenderedCluster, RenderOptions } from '../render/model.js';
import { openOnDemand } from '../render/renderer.js';
import { withSettings } from '../render/with-settings.js';
import { Ignores } from '../settings/ignores.js';
import { loadSettings, type Settings } from '../settings/load.js';
import { differingFiles } from '../workspace/tree/compare.js';
import { pathFrom } from '../workspace/tree/folder.js';
import { joinPath, pathToRoot, subtree } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { compareCluster } from './cluster.js';
import { Comparer, type CompiledPair } from './comparer.js';
import { changedOutputs, staleOutput } from './generated.js';
import type { DiffReport } from './model.js';
import { type ClusterPair, pairClusters } from './pairs.js';
import { ReportBuilder } from './report.js';
import { dialectChange } from './risks/dialect.js';
import { selectionOf } from './selection.js';
import { indexSides } from './tokens.js';
import { UnreadFiles } from './unread.js';
import { coverageOf } from './unseen.js';

const BATCH = 16;

export interface DiffOptions extends Omit<RenderOptions, 'fleet' | 'graph'> {
  /** Report only these objects. `filter` picks clusters. */
  readonly objects?: ObjectFilter;
  /** Objects (`KIND/NAMESPACE/NAME`) and files whose dangers are meant, or that may go unseen. */
  readonly allow?: readonly string[];
  /** Files and folders outside which the sides are known to be the same. By default every file is compared. */
  readonly suspects?: readonly string[];
  /** `false` has the sides share no work and skip none. The report is the same. */
  readonly shortcut?: boolean;
  /** The values that a Terraform plan laid over the head, so that changes can name their outputs. */
  readonly plannedValues?: readonly PlannedValue[];
  readonly onProgress?: (done: number, total: number) => void;
}

/** What going from `base` to `head` does to every cluster. Throws only if the filter or an option is at fault. */
export async function diffFleet(base: Workspace, head: Workspace, given: DiffOptions = {}): Promise<DiffReport> {
  const options = await withSettings(head, given);
  const { shortcut = true, helm, engine, allowRemote } = options;
  const changed = changedFiles(base, head, options.suspects);
  const graph = new Graph(head.tree);
  // Without git's word, the repository around a project may differ too, and is too much to walk.
  const differing = options.suspects ? changed : [...changed, OUTSIDE];
  // A cluster that a filter matches on one side only has not come or gone, so both sides open them all.
  const unfiltered = { ...options, filter: undefined };
  const after = await openOnDemand(head, { ...unfiltered, graph });
  // A change must not take a kind off the list in order to delete one.
  const oldSettings = await loadSettings(base).catch((caught) => void diagnosticsOf(caught));
  const dataKinds = [oldSettings, options.settings].flatMap((settings) => settings?.dataKinds ?? []);
  const ofBase = { ...unfiltered, sources: sourcesOfBase(options, oldSettings, base) };
  const before = await openOnDemand(base, {
    ...ofBase,
    graph: shortcut ? graph.share(base.tree, differing) : undefined,
  });

  const selection = selectionOf(options.objects);
  const isNarrow = shortcut && !helm && !selection && before.compiler && after.compiler;
  const templates = isNarrow
    ? new (await import('./narrowing.js')).TemplateNarrowing(differing, { engine, allowRemote })
    : undefined;
  const comparer = new Comparer(before, after, changed, { ...unfiltered, dataKinds, templates, allCharts: !shortcut });
  const { pairs, others, diagnostics } = pairClusters(before, after, options);
  const dialect = dialectChange(before.compiler?.project, after.compiler?.project);
  const hasNewCopies = Object.keys(options.settings.sources ?? {}).some((key) => !oldSettings?.sources?.[key]);
  const unread = new UnreadFiles(changed, before, after, hasNewCopies);
  const report = new ReportBuilder(options.allow, new Ignores(options.settings.ignore ?? []));
  report.add(undefined, { diagnostics });
  const outputs = changedOutputs(changed);

  let done = 0;
  for (const compiled of compiledInBatches(pairs, comparer)) {
    options.onProgress?.(done++, pairs.length);
    const { pair } = compiled;
    const result = await comparer.compare(compiled);
    const changes = result.sides && selection ? selection.narrow(result.changes, result.sides) : result.changes;
    const isKept = pair.base?.length !== 0 && pair.head?.length !== 0;
    report.add(pair.name, { ...result, changes: dialect && isKept ? [dialect, ...changes] : changes });
    unread.note(result);
    // A plan's values are in the head, and not yet in what `build` wrote.
    if (!options.plannedValues?.length) report.add(pair.name, { unseen: await staleOutput(after, pair.name, outputs) });
    for (const { compiler } of [before, after]) compiler?.forget(pair.name);
  }
  // A file that seems to reach no cluster may only be one of those that the filter leaves out.
  for (const pair of others)
    if (unread.mayBeUnseen()) unread.note(await comparer.compare(comparer.compile(pair)), false);
  report.add(undefined, { unseen: unread.unseen() });

  const lacking = (side: 'base' | 'head'): string[] =>
    pairs.filter((pair) => pair[side]?.length === 0).map(({ name }) => name);
  const found = report.finish(
    { clusters: pairs.length, added: lacking('base'), removed: lacking('head') },
    (file) => !unread.has(file),
  );
  return { ...found, diagnostics: [...found.diagnostics, ...(selection?.faults(found.diagnostics) ?? [])] };
}

/** To compile several clusters in a row is quicker than to take turns with comparing, at the processor's caches. */
function* compiledInBatches(pairs: readonly ClusterPair[], comparer: Comparer): Generator<CompiledPair> {
  for (const batch of inBatches(pairs, BATCH)) yield* batch.map((pair) => comparer.compile(pair));
}

export interface RenderedPair {
  readonly name: string;
  /** None for a cluster that runs nothing yet. */
  readonly base?: RenderedCluster;
  readonly head: RenderedCluster;
}

/** The same for clusters that are rendered already, where no files can be compared. */
export function diffRenders(
  pairs: readonly RenderedPair[],
  options: { readonly allow?: readonly string[]; readonly dataKinds?: readonly string[] } = {},
): DiffReport {
  const report = new ReportBuilder(options.allow);
  for (const { name, base, head } of pairs) {
    const sides = indexSides(base ? [base] : [], [head], options.dataKinds);
    const coverage = coverageOf(sides);
    report.add(name, { ...coverage, changes: compareCluster({ ...sides, ...coverage }) });
  }
  return report.finish({
    clusters: pairs.length,
    added: pairs.flatMap(({ name, base }) => (base ? [] : name)),
    removed: [],
  });
}

/** A change may move the folder that stands in for a source, so the base keeps its own. The caller's beat both. */
function sourcesOfBase(
  { sources, settings }: RenderOptions,
  old: Settings | undefined,
  { root, tree }: Workspace,
): RenderOptions['sources'] {
  const own = Object.entries(old?.sources ?? {}).filter(
    ([key, folder]) =>
      sources?.[key] === settings?.sources?.[key] && orNothing(() => tree.kind(pathFrom(root, resolve(root, folder)))),
  );
  return { ...sources, ...Object.fromEntries(own) };
}

function changedFiles(base: Workspace, head: Workspace, suspects: readonly string[] | undefined): string[] {
  const files = differingFiles(base.tree, head.tree, suspects ?? ['.']);
  // A submodule that is not checked out is empty on both sides, so only git can tell that it has moved.
  const submodules = [base, head].flatMap(
    ({ tree }) => orNothing(() => submodulesOf(subtree(tree, pathToRoot(head.prefix)))) ?? [],
  );
  const moved = (suspects ?? []).filter(
    (path) =>
      submodules.includes(joinPath(head.prefix, path)) &&
      [base, head].every(({ tree }) => !orNothing(() => tree.list(path).length)),
  );
  return [...new Set([...files, ...moved])];
}
