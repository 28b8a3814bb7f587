import type { CommittedFile } from '../compile/committed.js';
import type { CompiledCluster } from '../compile/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { GENERATED_FOLDER } from '../project/source.js';
import type { ClusterStart, OnDemand, RenderedCluster, RenderOptions } from '../render/model.js';
import { openOnDemand } from '../render/renderer.js';
import { compileStarts } from '../render/starts.js';
import type { Workspace } from '../workspace/workspace.js';
import { toJson } from '../yaml/json.js';
import { type Checker, type CheckerOptions, createChecker } from './checker.js';
import type { ClusterResult } from './examine.js';

export interface BatchOptions extends RenderOptions, CheckerOptions {
  /** `results` will be asked for again after an edit, and `compiled` clusters by the base of a change. */
  readonly keep?: 'results' | 'compiled';
  /** Awaited before each cluster is rendered. Throwing abandons the check. */
  readonly onCluster?: (name: string) => void | Promise<void>;
}

/** What became of one cluster. It is plain data. */
export interface Outcome {
  readonly name: string;
  /** Those of compiling it. */
  readonly diagnostics: readonly Diagnostic[];
  /** None if it did not compile. */
  readonly result?: ClusterResult;
  readonly committed?: readonly CommittedFile[];
}

/**
 * Takes clusters from their files to their findings. Several go through each stage together: one at a time, the
 * stages take turns at the processor's caches, and are slower.
 */
export class BatchChecker {
  private inputs: readonly unknown[] | undefined;

  private constructor(
    readonly renderer: OnDemand,
    readonly checker: Checker,
    private readonly options: BatchOptions,
    /** None unless it is a project with a `generated` folder. */
    readonly committedFiles?: (compiled: CompiledCluster) => CommittedFile[],
  ) {}

  static async open(workspace: Workspace, options: BatchOptions): Promise<BatchChecker> {
    // An undefined variable must not hide the other faults of its Kustomization, so the checker is the strict one.
    const renderer = await openOnDemand(workspace, { ...options, strictSubstitution: false });
    const project = (renderer.compiler ?? renderer.fleet)?.project;
    const checker = createChecker(workspace, { ...options, graph: renderer.graph, project });
    const hasOutput = project && workspace.tree.kind(GENERATED_FOLDER) === 'directory';
    const committed = hasOutput ? await import('../compile/committed.js') : undefined;
    return new BatchChecker(renderer, checker, options, committed?.committedFiles(workspace.tree));
  }

  async check(listed: readonly ClusterStart[], compiler = this.renderer.compiler): Promise<Outcome[]> {
    const { graph, render } = this.renderer;
    const { keep, onCluster } = this.options;
    const shared = keep === 'results' && this.sharedInputs();

    const compiled = listed.map((one) => {
      const { starts: [start] = [], diagnostics } = compileStarts({ compiler }, [one]);
      // To hold every cluster of a large fleet would take most of the memory.
      if (!keep) compiler?.forget(one.name);
      const inputs = shared && start && [...shared, start.compiled ?? toJson(start)];
      const known = inputs ? graph.peek<Examined>(`check ${one.name}`, inputs) : undefined;
      return { name: one.name, start, diagnostics, inputs, known };
    });

    const renders: (RenderedCluster | undefined)[] = [];
    for (const { name, start, known } of compiled) {
      if (start && !known) await onCluster?.(name);
      renders.push(start && !known ? await render(start) : undefined);
    }

    const outcomes: Outcome[] = [];
    for (const [index, { name, diagnostics, inputs, known }] of compiled.entries()) {
      const cluster = renders[index];
      const checked = cluster ? await this.examine(cluster) : known;
      outcomes.push({ name, diagnostics, ...checked });
      if (!cluster || !inputs) continue;
      graph.node(`check ${name}`, inputs, () => {
        for (const dependsOn of dependenciesOf(cluster, this.options.helm)) graph.dependOn(dependsOn);
        return checked;
      });
    }
    return outcomes;
  }

  /** What every cluster's outcome depends on. To list it takes a look at each YAML file, so that is done once. */
  private sharedInputs(): readonly unknown[] {
    const { settings, assume } = this.options;
    this.inputs ??= [
      ...this.checker.inputs(),
      toJson([settings, assume?.map(({ object }) => object), Boolean(this.committedFiles)]),
    ];
    return this.inputs;
  }

  private async examine(cluster: RenderedCluster): Promise<Examined> {
    const strict = this.options.strictSubstitution ?? cluster.flux.strict;
    return {
      result: await this.checker.examine({ ...cluster, flux: { ...cluster.flux, strict } }),
      committed: cluster.compiled && this.committedFiles?.(cluster.compiled),
    };
  }
}

type Examined = Pick<Outcome, 'result' | 'committed'>;

/** Tests for the paths that a cluster's outcome depends on, beside those that its start was made from. */
function dependenciesOf(
  { name, entryBuild, compiled, kustomizations, gaps }: RenderedCluster,
  helm = false,
): ((path: string) => boolean)[] {
  // A chart keeps no account of what it reads, and nor does a source that could not be made.
  if (helm || !(entryBuild ?? compiled) || gaps.some(({ kind }) => kind === 'failed')) return [() => true];
  const output = `${GENERATED_FOLDER}/${name}`;
  return [
    ...[entryBuild, ...kustomizations.map(({ build }) => build)].flatMap((build) => build?.dependsOn ?? []),
    (path) => path === GENERATED_FOLDER || path.startsWith(output),
  ];
}
