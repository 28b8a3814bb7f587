import { remember } from '../base/remember.js';
import type { Sides } from '../cluster/index.js';
import type { RenderedObject } from '../cluster/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { hasErrors } from '../diagnostics/diagnostic.js';
import type { PlannedValue } from '../project/terraform/overlay.js';
import type { ClusterStart, OnDemand, RenderedCluster, RenderOptions } from '../render/model.js';
import { openOnDemand } from '../render/renderer.js';
import { type CompiledStarts, compileStarts } from '../render/starts.js';
import { isFile } from '../workspace/tree/compare.js';
import { overlayTree } from '../workspace/tree/memory.js';
import { isWithin } from '../workspace/tree/tree.js';
import { withTree } from '../workspace/workspace.js';
import type { ClusterChange } from './cluster.js';
import { compareCluster } from './cluster.js';
import type { TemplateNarrowing } from './narrowing.js';
import { outputsBehind } from './outputs.js';
import type { ClusterPair } from './pairs.js';
import type { ChangedFiles } from './reach.js';
import { atTheirRevisions } from './revisions.js';
import { indexSides } from './tokens.js';
import { uncomparedCharts } from './uncompared-charts.js';
import { mayFeed, uncompiled } from './uncompiled.js';
import type { Coverage } from './unseen.js';
import { baseFaults, coverageOf, ownFaults } from './unseen.js';

/** What comparing one cluster found. */
export interface ClusterDiff extends Pick<Coverage, 'unseen' | 'notCompared' | 'incomplete' | 'diagnostics'> {
  readonly changes: readonly ClusterChange[];
  /** None if a side did not compile. */
  readonly sides?: Sides;
}

export interface CompiledPair {
  readonly pair: ClusterPair;
  readonly before: CompiledStarts;
  readonly after: CompiledStarts;
  /** No template was left out. */
  readonly isWhole: boolean;
}

export interface ComparerOptions extends RenderOptions {
  readonly dataKinds?: readonly string[];
  readonly plannedValues?: readonly PlannedValue[];
  /** Leaves templates out where it can. */
  readonly templates?: TemplateNarrowing;
  /** Expand the chart of every release, even if nothing that goes into it has changed. */
  readonly allCharts?: boolean;
}

/** Renders and compares the two sides, one cluster at a time. The head goes first, since the base borrows its nodes. */
export class Comparer {
  private readonly files: ChangedFiles;
  private readonly mended = new Map<string, Promise<OnDemand>>();

  constructor(
    private readonly base: OnDemand,
    private readonly head: OnDemand,
    changed: readonly string[],
    private readonly options: ComparerOptions,
  ) {
    this.files = {
      changed: new Set(changed),
      trees: { base: base.workspace.tree, head: head.workspace.tree },
      helm: options.helm,
    };
  }

  /** Compiles both sides. While the project's files that make the cluster are unchanged, it leaves templates out. */
  compile(pair: ClusterPair): CompiledPair {
    const narrowing = this.options.templates?.narrowing;
    if (!narrowing) return this.compileWhole(pair);
    const [after, before] = [
      compileStarts(this.head, pair.head, narrowing),
      compileStarts(this.base, pair.base, narrowing),
    ];
    const [old, current] = [before, after].map(({ starts }) =>
      starts?.length === 1 ? starts[0]?.compiled?.cluster : undefined,
    );
    return old && old === current ? { pair, before, after, isWhole: false } : this.compileWhole(pair);
  }

  private compileWhole(pair: ClusterPair): CompiledPair {
    const after = compileStarts(this.head, pair.head);
    return { pair, after, before: compileStarts(this.base, pair.base), isWhole: true };
  }

  async compare({ pair, before, after, isWhole }: CompiledPair): Promise<ClusterDiff> {
    if (!isWhole) {
      const result = await this.compareStarts(pair.name, this.base, before.starts ?? [], after.starts ?? []);
      const isEnough = result.sides && !this.options.templates?.mattersTo(result.sides);
      return isEnough ? result : this.compare(this.compileWhole(pair));
    }
    const base = after.starts && !before.starts ? await this.withMendedTemplates(before.diagnostics) : this.base;
    const { starts } = base === this.base ? before : compileStarts(base, pair.base);
    if (!starts || !after.starts) return this.failure(pair, before, after);
    const result = await this.compareStarts(pair.name, base, starts, after.starts);
    const mended = before.starts
      ? []
      : this.brokenFiles(before.diagnostics).map((file) => uncompiled(file, 'on the base'));
    return {
      ...result,
      unseen: [...mended, ...result.unseen],
      incomplete: result.incomplete || !before.starts,
      diagnostics: [
        ...ownFaults(after.diagnostics, before.diagnostics),
        ...baseFaults(before.diagnostics),
        ...result.diagnostics,
      ],
    };
  }

  private async compareStarts(
    name: string,
    base: OnDemand,
    old: readonly ClusterStart[],
    current: readonly ClusterStart[],
  ): Promise<ClusterDiff> {
    const { helm, allCharts, dataKinds, plannedValues = [] } = this.options;
    const values = plannedValues.filter(({ cluster }) => cluster === name);
    let starts = { base: old, head: current };
    const render = async (expands?: (release: RenderedObject) => boolean): Promise<Sides> => {
      const [after, before]: RenderedCluster[][] = [[], []];
      for (const start of starts.head) after?.push(await this.head.render(start, undefined, expands));
      for (const start of starts.base) before?.push(await base.render(start, undefined, expands));
      return indexSides(before ?? [], after ?? [], dataKinds, this.head.graph.derive);
    };
    const compare = (sides: Sides): ClusterDiff => {
      const coverage = coverageOf(sides, this.files);
      const changes = compareCluster({
        ...sides,
        ...coverage,
        changed: this.files.changed,
        outputsBehind: (from, to) => outputsBehind(values, from, to),
      });
      const charts = uncomparedCharts(changes, sides, helm);
      return { ...coverage, changes, sides, notCompared: [...coverage.notCompared, ...charts] };
    };

    let sides = await render(() => false);
    const moved = atTheirRevisions(starts, sides, this.head);
    if (moved) {
      starts = moved;
      sides = await render(() => false);
    }
    if (!helm) return compare(sides);

    const [{ ReleaseChoice }, { asFluxUpgrades }] = await Promise.all([
      import('./releases.js'),
      import('./chart-changes.js'),
    ]);
    const choice = new ReleaseChoice(this.head.graph, this.files);
    while (await choice.chooseMore(sides)) sides = await render(choice.includes);
    let result = compare(sides);
    // What goes with a deleted Namespace or CRD may come from any chart.
    if (allCharts || sides.base.asked.some(({ kind, namespace, name }) => !name && (kind || namespace))) {
      sides = await render();
      await choice.chooseMore(sides);
      result = compare(sides);
    }
    const { changes, diagnostics } = await asFluxUpgrades(result.changes, sides, choice.pairs);
    return { ...result, changes, diagnostics: [...result.diagnostics, ...diagnostics] };
  }

  /** A cluster that does not compile on one side or both. */
  private failure({ name, ...pair }: ClusterPair, before: CompiledStarts, after: CompiledStarts): ClusterDiff {
    const faults = [...before.diagnostics, ...after.diagnostics];
    const readers = [this.base, this.head].map((side) => mayFeed(name, side, faults));
    const files = [...this.files.changed].filter((file) => readers.some((mayRead) => mayRead(file)));
    const isReached =
      files.length > 0 || hasErrors(ownFaults(after.diagnostics, before.diagnostics)) || !pair.base || !pair.head;
    const diagnostics = after.starts ? baseFaults(before.diagnostics) : after.diagnostics;
    const unseen = files.map((file) => uncompiled(file, after.starts ? 'on the base' : ''));
    return { changes: [], notCompared: [], unseen, incomplete: isReached, diagnostics: isReached ? diagnostics : [] };
  }

  private brokenFiles(faults: readonly Diagnostic[]): string[] {
    const { changed, trees } = this.files;
    const files = faults.flatMap(({ severity, file }) => (severity === 'error' && file ? file : []));
    return [...new Set(files)].filter(
      (file) => isWithin('templates', file) && changed.has(file) && isFile(trees.head, file),
    );
  }

  /** One broken template stops all its clusters from compiling. With the head's in its place, the rest can be compared. */
  private async withMendedTemplates(faults: readonly Diagnostic[]): Promise<OnDemand> {
    const files = this.brokenFiles(faults);
    if (files.length === 0) return this.base;
    return remember(this.mended, files.join('\0'), () => {
      const { changed, trees } = this.files;
      const tree = overlayTree(
        trees.base,
        Object.fromEntries(files.map((file) => [file, trees.head.read(file) ?? null])),
      );
      const graph = this.head.graph.share(tree, [...changed]);
      return openOnDemand(withTree(this.base.workspace, tree), { ...this.options, graph });
    });
  }
}
