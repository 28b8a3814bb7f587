import { remember } from '../base/remember.js';
import type { CompiledCluster } from '../compile/model.js';
import { hasErrors } from '../diagnostics/diagnostic.js';
import type { FluxBuildOptions } from '../flux/build.js';
import { fluxBehaviour } from '../flux/version.js';
import { objectKey } from '../kubernetes/object.js';
import type { Workspace } from '../workspace/workspace.js';
import { Artifacts } from './artifacts.js';
import type { ChartExpansion } from './charts.js';
import { type Entry, repositoryEntry } from './entry.js';
import { holdingsOf } from './inventory.js';
import { type Step, unknownVariables } from './kustomization.js';
import type { ClusterStart, KustomizationChoice, RenderedCluster, RenderedObject, RenderOptions } from './model.js';
import { type Cluster, type Settings, settleCluster } from './settle.js';

/** Renders the clusters of one workspace, and keeps what they have in common. */
export class ClusterRenderer {
  readonly artifacts: Artifacts;
  private readonly shared: Omit<Cluster, 'start' | 'entry'>;
  private readonly reuse: FluxBuildOptions['reuse'];
  private readonly knownSettings = new Map<string, Settings>();
  private projectEntry: ((cluster: CompiledCluster) => Entry) | undefined;

  constructor(
    workspace: Workspace,
    private readonly options: RenderOptions,
    private readonly expandCharts?: ChartExpansion,
    /** That of `options.reuse`. */
    other?: ClusterRenderer,
  ) {
    const artifacts = new Artifacts(workspace);
    this.artifacts = artifacts;
    this.shared = {
      artifacts,
      assumed: new Map(holdingsOf(options.assume ?? [])),
      mapped: new Map(Object.entries(options.sources ?? {})),
      settingsFor: (installer) => this.settingsFor(installer),
    };
    this.reuse = options.reuse && {
      twinOf: (artifact) => other?.artifacts.twinOf(artifact, artifacts),
      unaffected: options.reuse.unaffected,
    };
  }

  async render(start: ClusterStart, choose?: KustomizationChoice): Promise<RenderedCluster> {
    const { name, labels, compiled } = start;
    const entry = await this.entryOf(start);
    // A chart can see every API that its cluster serves, so with charts the choice is made afterwards.
    const settled = settleCluster({ ...this.shared, start, entry, choose: this.expandCharts ? undefined : choose });
    const plain = { steps: settled.steps, entry: compiled ? entry.objects : notApplied(entry.objects, settled.steps) };
    const content = this.expandCharts && (await this.expandCharts(settled, plain.entry, choose));
    const { steps } = content ?? plain;
    const diagnostics = [...entry.diagnostics, ...(content?.diagnostics ?? [])];
    for (const step of steps) for (const diagnostic of step.diagnostics) diagnostics.push(diagnostic);
    return {
      name,
      labels,
      compiled,
      entry: (content ?? plain).entry,
      kustomizations: steps.map((step) => step.kustomization),
      assumed: this.options.assume ?? [],
      flux: settled.settings.installed,
      complete: settled.complete && !hasErrors(entry.diagnostics),
      diagnostics: [...diagnostics, ...unknownVariables(steps), ...settled.diagnostics].map((diagnostic) => ({
        ...diagnostic,
        clusters: [name],
      })),
    };
  }

  private async entryOf(start: ClusterStart): Promise<Entry> {
    if (!start.compiled) return repositoryEntry(start, this.artifacts, this.settingsFor().buildOptions);
    // A plain Flux repository does not pay for loading the project schemas.
    this.projectEntry ??= (await import('./project-entry.js')).projectEntries(this.artifacts.workspace.tree);
    return this.projectEntry(start.compiled);
  }

  private settingsFor(installer?: RenderedObject): Settings {
    const { engine, allowRemote, fluxVersion, strictSubstitution } = this.options;
    const installed = fluxBehaviour(installer?.object, fluxVersion);
    return remember(this.knownSettings, `${installed.version} ${installed.strict}`, () => ({
      installed,
      flux: { version: installed.version, strict: strictSubstitution ?? installed.strict },
      buildOptions: { engine, allowRemote, fluxVersion: installed.version, reuse: this.reuse },
    }));
  }
}

/** A bootstrap Kustomization applies the entry's own files, whose objects must not count twice. */
function notApplied(entry: readonly RenderedObject[], steps: readonly Step[]): readonly RenderedObject[] {
  const files = new Set(entry.map(({ source }) => source.file));
  const place = ({ source, object, substitution }: RenderedObject): string =>
    `${source.file}\0${source.document}\0${objectKey(substitution?.before ?? object)}`;
  const again = steps.flatMap(({ kustomization }) =>
    kustomization.objects.filter(({ source }) => files.has(source.file)),
  );
  const applied = new Set(again.map(place));
  return entry.filter((object) => !applied.has(place(object)));
}
