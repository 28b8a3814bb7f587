import { localChartOf } from '../cluster/local-chart.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { writtenIn } from '../flux/locate.js';
import type { FluxBuild } from '../flux/model.js';
import type { OnDemand } from '../render/model.js';
import { isFile } from '../workspace/tree/compare.js';
import { type FileTree, isWithin, readText } from '../workspace/tree/tree.js';
import { isYamlFile } from '../yaml/file-name.js';
import type { ClusterDiff } from './comparer.js';
import type { Unseen } from './model.js';

/**
 * The changed files that no cluster has been seen to read. Such a file reaches no cluster, unless it feeds a Flux
 * Kustomization that none applies: that may well belong to a cluster that was not found.
 */
export class UnreadFiles {
  private readonly files: Set<string>;
  /** The files that define the Kustomizations which some cluster applies. */
  private readonly applied = new Set<string>();
  /** The folders of the charts that were rendered, whose templates may look like Kustomizations. */
  private readonly charts = new Set<string>();
  private readonly builds = new Set<FluxBuild>();
  private readonly guessed = new Set<string>();
  private unapplied: Map<string, ReadonlySet<string>>[] | undefined;

  constructor(
    changed: readonly string[],
    private readonly base: OnDemand,
    private readonly head: OnDemand,
    /** The head's settings give a copy for a source that the base's do not, which may hide the files that Flux reads. */
    private readonly hasNewCopies: boolean,
  ) {
    this.files = new Set(changed);
  }

  has(file: string): boolean {
    return this.files.has(file);
  }

  note({ sides, unseen }: ClusterDiff, isSelected = true): void {
    if (this.files.size === 0) return;
    for (const { file, unlessRead } of unseen) {
      if (!unlessRead) this.files.delete(file);
      else if (isSelected) this.guessed.add(file);
    }
    for (const render of [sides?.base, sides?.head].flatMap((side) => side?.renders ?? [])) {
      for (const build of [render.entryBuild, ...render.kustomizations.map((one) => one.build)]) {
        if (!build || this.builds.has(build)) continue;
        this.builds.add(build);
        for (const file of this.files) if (build.inputs.has(file)) this.files.delete(file);
      }
      for (const { definition } of render.kustomizations) {
        for (const file of writtenIn(definition)) this.applied.add(file);
        const chart = definition.release && localChartOf(definition.release.object, render);
        for (const path of chart?.paths ?? []) this.charts.add(path);
      }
    }
  }

  mayBeUnseen(): boolean {
    return [...this.guessed].some((file) => this.files.has(file)) || this.unseen().length > 0;
  }

  unseen(): Unseen[] {
    const { base, head } = this;
    const sides = [base, head];
    // A project's own files are read by the compiler, and what its templates hold is applied only through them.
    const isProjects = (file: string): boolean =>
      sides.every(({ compiler }) => compiler) &&
      /^(?:templates|groups|profiles|generated)\/|^clusters\/[^/]+\/(?:cluster\.ya?ml|nodes\/|apps\/)/.test(file);
    const files = [...this.files].filter((file) => !isProjects(file));
    if (files.length === 0) return [];
    this.unapplied ??= sides.map((renderer) =>
      renderer.unappliedFiles((file) => this.applied.has(file) || isProjects(file)),
    );
    const definitions = this.unapplied
      .flatMap((found) => [...found])
      .filter(([file]) => !this.applied.has(file) && ![...this.charts].some((chart) => isWithin(chart, file)));
    return files.flatMap((file) => {
      const [definition] = definitions.find(([, reads]) => reads.has(file)) ?? [];
      if (definition === undefined && this.hasNewCopies && wasManifest(base.workspace.tree, file)) {
        const reason = 'no cluster reads it, but the same change gives the settings a new copy of a source';
        return { file, reason, remedy: 'Change sources in a change of its own, or allow this file.' };
      }
      if (definition !== undefined && head.starts.some(({ tenant }) => tenant)) {
        const remedy = 'List the folders that Flux is pointed at in fleetwright.yaml, or allow this file.';
        return { file, reason: 'no kustomize folder includes it, but Flux may be pointed at its folder', remedy };
      }
      // Deleting one that nothing applied is tidying up.
      if (definition === undefined || !isFile(head.workspace.tree, definition)) return [];
      const reason = `it may feed a Kustomization in ${definition}, which no cluster applies`;
      return {
        file,
        reason,
        remedy: 'If a cluster starts from there, give it with --entry PATH; if that is switched off, allow this file.',
      };
    });
  }
}

function wasManifest(base: FileTree, file: string): boolean {
  const text = isYamlFile(file) ? (orNothing(() => readText(base, file)) ?? '') : '';
  return /^(?:metadata|resources):/m.test(text);
}
