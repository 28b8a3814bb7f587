// Opens the two sides of a diff, so that their clusters can be compared one at a time.

import { resolve } from 'node:path';
import { diagnosticsOf, orNothing } from '../diagnostics/diagnostic.js';
import { OUTSIDE } from '../flux/build.js';
import { submodulesOf } from '../flux/checkout.js';
import { Graph } from '../graph/graph.js';
import type { PlannedValue } from '../project/terraform/overlay.js';
import type { ObjectFilter } from '../render/filter.js';
import type { OnDemand, RenderOptions } from '../render/model.js';
import { openOnDemand } from '../render/renderer.js';
import { loadSettings, type Settings } from '../settings/load.js';
import { differingFiles } from '../workspace/tree/compare.js';
import { pathFrom } from '../workspace/tree/folder.js';
import { joinPath, pathToRoot, subtree } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { Comparer } from './comparer.js';
import { type Pairing, pairClusters } from './pairs.js';
import { selectionOf } from './selection.js';

export interface DiffOptions extends Omit<RenderOptions, 'fleet' | 'graph'> {
  /** Report only these objects. `filter` picks clusters. */
  readonly objects?: ObjectFilter;
  /** Objects (`KIND/NAMESPACE/NAME`) and files whose dangers are meant, or that may go unseen. */
  readonly allow?: readonly string[];
  /** Files and folders outside which the sides are known to be the same. By default every file is compared. */
  readonly suspects?: readonly string[];
  /** The base's commit. With it, the end of a suspension shows what that held back. */
  readonly commit?: string;
  /** `false` has the sides share no work and skip none. The report is the same. */
  readonly shortcut?: boolean;
  /** The values that a Terraform plan laid over the head, so that changes can name their outputs. */
  readonly plannedValues?: readonly PlannedValue[];
  readonly onProgress?: (done: number, total: number) => void;
}

export interface OpenDiff extends Pairing {
  readonly before: OnDemand;
  readonly after: OnDemand;
  readonly changed: readonly string[];
  readonly oldSettings?: Settings;
  readonly comparer: Comparer;
}

/** `options` already have the head's settings. */
export async function openDiff(base: Workspace, head: Workspace, options: DiffOptions): Promise<OpenDiff> {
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
  const before = await openOnDemand(base, {
    ...unfiltered,
    sources: sourcesOfBase(options, oldSettings, base),
    graph: shortcut ? graph.share(base.tree, differing) : undefined,
  });

  const isNarrow = shortcut && !helm && !selectionOf(options.objects) && before.compiler && after.compiler;
  const templates = isNarrow
    ? new (await import('./narrowing.js')).TemplateNarrowing(differing, { engine, allowRemote })
    : undefined;
  const comparer = new Comparer(before, after, changed, { ...unfiltered, dataKinds, templates, allCharts: !shortcut });
  return { before, after, changed, oldSettings, comparer, ...pairClusters(before, after, options) };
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
