import { inBatches } from '../base/group-by.js';
import type { RenderedCluster } from '../render/model.js';
import { withSettings } from '../render/with-settings.js';
import { Ignores } from '../settings/ignores.js';
import type { Workspace } from '../workspace/workspace.js';
import { compareCluster } from './cluster.js';
import type { ClusterDiff, Comparer, CompiledPair } from './comparer.js';
import { changedOutputs, staleOutput } from './generated.js';
import type { HeldBack } from './held-back.js';
import type { DiffReport } from './model.js';
import { type DiffOptions, openDiff } from './open.js';
import type { ClusterPair } from './pairs.js';
import { ReportBuilder } from './report.js';
import { dialectChange } from './risks/dialect.js';
import { isResumed } from './risks/resumed.js';
import { selectionOf } from './selection.js';
import { indexSides } from './tokens.js';
import { uncomparedCharts } from './uncompared-charts.js';
import { UnreadFiles } from './unread.js';
import { coverageOf } from './unseen.js';

const BATCH = 16;

/** What going from `base` to `head` does to every cluster. Throws only if the filter or an option is at fault. */
export async function diffFleet(base: Workspace, head: Workspace, given: DiffOptions = {}): Promise<DiffReport> {
  const options = await withSettings(head, given);
  const { before, after, changed, oldSettings, comparer, pairs, others, diagnostics } = await openDiff(
    base,
    head,
    options,
  );
  const selection = selectionOf(options.objects);
  const dialect = dialectChange(before.compiler?.project, after.compiler?.project);
  const hasNewCopies = Object.keys(options.settings.sources ?? {}).some((key) => !oldSettings?.sources?.[key]);
  const unread = new UnreadFiles(changed, before, after, hasNewCopies);
  const report = new ReportBuilder(options.allow, new Ignores(options.settings.ignore ?? []));
  report.add(undefined, { diagnostics });
  const outputs = changedOutputs(changed);

  let heldBack: HeldBack | undefined;
  const withHeldBack = async (
    cluster: string,
    { changes, sides }: ClusterDiff,
  ): Promise<Pick<ClusterDiff, 'changes' | 'sides'>[]> => {
    if (!sides || !options.commit || !head.gitRoot || !changes.some(isResumed)) return [{ changes, sides }];
    heldBack ??= new (await import('./held-back.js')).HeldBack(head, options, head.gitRoot, options.commit);
    const parts = await heldBack.catchUp(cluster, { changes, sides });
    for (const part of parts)
      report.add(cluster, { notCompared: uncomparedCharts(part.changes, part.sides, options.helm) });
    return parts;
  };

  let done = 0;
  for (const compiled of compiledInBatches(pairs, comparer)) {
    options.onProgress?.(done++, pairs.length);
    const { pair } = compiled;
    const result = await comparer.compare(compiled);
    const changes = (await withHeldBack(pair.name, result)).flatMap((part) =>
      part.sides && selection ? selection.narrow(part.changes, part.sides) : part.changes,
    );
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
  /** What the caller knows to differ, and the renders do not show. */
  readonly notCompared?: readonly string[];
}

/** The same for clusters that are rendered already, where no files can be compared. */
export function diffRenders(
  pairs: readonly RenderedPair[],
  options: { readonly allow?: readonly string[]; readonly dataKinds?: readonly string[] } = {},
): DiffReport {
  const report = new ReportBuilder(options.allow);
  for (const { name, base, head, notCompared = [] } of pairs) {
    const sides = indexSides(base ? [base] : [], [head], options.dataKinds);
    const coverage = coverageOf(sides);
    const changes = compareCluster({ ...sides, ...coverage });
    const charts = uncomparedCharts(changes, sides);
    report.add(name, { ...coverage, changes, notCompared: [...coverage.notCompared, ...charts, ...notCompared] });
  }
  return report.finish({
    clusters: pairs.length,
    added: pairs.flatMap(({ name, base }) => (base ? [] : name)),
    removed: [],
  });
}
