import { posix } from 'node:path';
import { type Diagnostic, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import type { FluxBuild } from '../flux/model.js';
import type { PlannedValue } from '../project/terraform-overlay.js';
import type { Workspace } from '../project/workspace.js';
import type { ObjectFilter } from '../render/filter.js';
import type { ClusterStart, KustomizationChoice, RenderedCluster, Renderer, RenderOptions } from '../render/model.js';
import { differingFiles } from '../tree/compare.js';
import { leavesRoot } from '../tree/tree.js';
import { type ClusterChange, compareCluster } from './cluster.js';
import { type Coverage, coverageOf } from './coverage.js';
import { ChangeGroups, summarise } from './group.js';
import { ownerName, takeInventory } from './inventory.js';
import type { DiffReport } from './model.js';
import { outputsBehind } from './outputs.js';
import { type ClusterPair, type Pairing, pairClusters, type Reach } from './pairs.js';
import { dialectChange } from './risks/dialect.js';
import { type Selection, selectionOf } from './selection.js';
import { leftOutBy, missedCharts, missedContext, missedKustomizations } from './shortcut.js';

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
  const reach = reachOf(base, head, options);
  const pairing = await pairClusters(base, head, options, reach);
  const { pairs, projects } = pairing;
  const selection = selectionOf(options.objects);
  const groups = new ChangeGroups();
  const diagnostics: Diagnostic[] = [...pairing.diagnostics];
  const incomplete: string[] = [];
  const dialect = dialectChange(projects.base, projects.head);
  for (const [index, pair] of pairs.entries()) {
    const { name } = pair;
    options.onProgress?.(index, pairs.length);
    const result = await diffCluster(pair, { renderers: pairing, reach, selection, options });
    if (!result || result.coverage.incomplete) incomplete.push(name);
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

function reachOf(base: Workspace, head: Workspace, { shortcut = true, suspects }: DiffOptions): Reach {
  // A project's manifests may use files from anywhere in the repository around it.
  const repository = posix.relative(`/${head.prefix}`, '/') || '.';
  const changed = shortcut ? differingFiles(base.tree, head.tree, suspects ?? ['.']) : undefined;
  const differsOutside = (build: FluxBuild): boolean =>
    !suspects &&
    repository !== '.' &&
    differingFiles(base.tree, head.tree, [...build.inputs].filter(leavesRoot))?.length !== 0;
  const known = new WeakMap<FluxBuild, boolean>();
  return {
    changed,
    touches(build) {
      const touched = known.get(build) ?? (!changed || changed.some(build.dependsOn) || differsOutside(build));
      known.set(build, touched);
      return touched;
    },
  };
}

/** What is the same for every cluster of a diff. */
interface Context {
  readonly renderers: Pairing;
  readonly reach: Reach;
  readonly selection: Selection | undefined;
  readonly options: DiffOptions;
}

/** Starts from the Kustomizations that read a changed file, and takes in more until none that matters is left out. */
async function diffCluster(
  { name, base: before, head: after }: ClusterPair,
  { renderers, reach, selection, options }: Context,
): Promise<{ changes: ClusterChange[]; coverage: Coverage } | undefined> {
  if (!before || !after) return undefined;
  const values = options.plannedValues?.filter(({ cluster }) => cluster === name) ?? [];
  const wanted = new Set<string>();
  const hasOneSide = before.length === 0 || after.length === 0;
  const choose: KustomizationChoice = (definition, build) =>
    hasOneSide ||
    !build ||
    reach.touches(build) ||
    (wanted.size > 0 && wanted.has(ownerName(definition.object.metadata))) ||
    Boolean(selection?.choose(definition, build));
  const isLeftOut = leftOutBy(choose, options.helm);
  for (;;) {
    // The head comes first, since the base reuses its builds.
    const head = await renderAll(renderers.head, after, choose);
    const base = await renderAll(renderers.base, before, choose);
    const sides = { base: takeInventory(base), head: takeInventory(head) };
    let missed = missedKustomizations(sides, isLeftOut);
    if (missed.length === 0) {
      const coverage = coverageOf(sides);
      const changes = compareCluster({
        ...sides,
        ...coverage,
        outputsBehind: (from, to) => outputsBehind(values, from, to),
      });
      missed = options.helm ? await missedCharts(sides, isLeftOut) : missedContext(sides, isLeftOut);
      if (missed.length === 0) return { changes: selection?.narrow(changes, [...base, ...head]) ?? changes, coverage };
    }
    for (const kustomization of missed) wanted.add(kustomization);
  }
}

async function renderAll(
  renderer: Renderer,
  starts: readonly ClusterStart[],
  choose: KustomizationChoice,
): Promise<RenderedCluster[]> {
  const renders: RenderedCluster[] = [];
  for (const start of starts) renders.push(await renderer.render(start, choose));
  return renders;
}
