import { type Diagnostic, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import type { PlannedValue } from '../project/terraform/overlay.js';
import type { ObjectFilter } from '../render/filter.js';
import type { RenderOptions } from '../render/model.js';
import type { Workspace } from '../workspace/workspace.js';
import { ChangeGroups, summarise } from './group.js';
import type { DiffReport } from './model.js';
import { pairClusters } from './pairs.js';
import { EVERYTHING, reachOf } from './reach.js';
import { type Context, diffCluster } from './reached.js';
import { dialectChange } from './risks/dialect.js';
import { selectionOf } from './selection.js';

export interface DiffOptions extends Omit<RenderOptions, 'fleet' | 'reuse'> {
  /** Report only these objects. `filter` picks clusters. */
  readonly objects?: ObjectFilter;
  /** Files and folders outside which the sides are known to be the same. By default every file is compared. */
  readonly suspects?: readonly string[];
  /** `false` renders both sides in full. The changes are the same; only warnings about the rest may be added. */
  readonly shortcut?: boolean;
  /** The values that a Terraform plan laid over the head, so that changes can name their outputs. */
  readonly plannedValues?: readonly PlannedValue[];
  readonly onProgress?: (done: number, total: number) => void;
}

/** What going from `base` to `head` does to every cluster. Throws only if the filter or an option is at fault. */
export async function diffFleet(base: Workspace, head: Workspace, options: DiffOptions = {}): Promise<DiffReport> {
  const { shortcut = true, suspects, helm, plannedValues, onProgress } = options;
  const reach = shortcut ? reachOf(base.tree, head.tree, suspects) : EVERYTHING;
  const selection = selectionOf(options.objects);
  // A narrow compilation of a project is tried first, and given up at the first cluster that needs more.
  for (let narrow = !helm && !selection; ; narrow = false) {
    const pairing = await pairClusters(base, head, options, reach, narrow);
    const report = await reportOn({ pairing, reach, selection, helm, plannedValues }, onProgress);
    if (report) return report;
  }
}

async function reportOn(context: Context, onProgress: DiffOptions['onProgress']): Promise<DiffReport | undefined> {
  const { pairing, selection } = context;
  const { pairs } = pairing;
  const groups = new ChangeGroups();
  const diagnostics: Diagnostic[] = [...pairing.diagnostics];
  const incomplete: string[] = [];
  const dialect = dialectChange(pairing.base.fleet?.project, pairing.head.fleet?.project);
  for (const [index, pair] of pairs.entries()) {
    const { name } = pair;
    onProgress?.(index, pairs.length);
    const result = await diffCluster(pair, context);
    if (result && pairing.omissions?.matterTo(result.sides)) return undefined;
    if (!result || result.coverage.incomplete || pairing.base.failed.includes(name)) incomplete.push(name);
    if (dialect && pair.base?.length !== 0 && pair.head?.length !== 0) groups.add(name, dialect);
    for (const change of result?.changes ?? []) groups.add(name, change);
    for (const diagnostic of result?.coverage.diagnostics ?? []) diagnostics.push({ ...diagnostic, clusters: [name] });
  }
  const changes = groups.changes();
  const lacking = (side: 'base' | 'head'): string[] =>
    pairs.filter((pair) => pair[side]?.length === 0).map(({ name }) => name);
  return {
    summary: summarise(changes, {
      clusters: pairs.length,
      added: lacking('base'),
      removed: lacking('head'),
      incomplete,
    }),
    changes,
    diagnostics: mergeDiagnostics([...diagnostics, ...(selection?.faults(diagnostics) ?? [])]),
  };
}
