import { type Diagnostic, error, hasErrors } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import type { FluxBuildOptions } from '../flux/build.js';
import type { FluxBehaviour } from '../flux/model.js';
import { fluxBehaviour, installsFlux } from '../flux/version.js';
import { objectKey } from '../kubernetes/object.js';
import type { Workspace } from '../project/workspace.js';
import { Artifacts } from './artifacts.js';
import { Definitions, type Entry, repositoryEntry } from './entry.js';
import { holdingKey, holdingsOf, Inventory, offeredBy, type Question } from './inventory.js';
import type { Step } from './kustomization.js';
import type { ClusterStart, KustomizationChoice, RenderedCluster, RenderedObject, RenderOptions } from './model.js';
import { sourceResolver } from './sources.js';
import { type Pass, type Walk, walkCluster } from './walk.js';

/** Each pass settles at least one more link in a chain of Kustomizations that take values from one another. */
const MAX_PASSES = 64;

interface Settings {
  /** The cluster's own Flux. */
  readonly installed: FluxBehaviour;
  /** The same, with the caller's say on strictness. */
  readonly flux: FluxBehaviour;
  readonly buildOptions: FluxBuildOptions;
}

/** Renders the clusters of one workspace, and keeps what they have in common. */
export class ClusterRenderer {
  readonly artifacts: Artifacts;
  private readonly definitions: Definitions;
  private readonly assumed: ReadonlyMap<string, RenderedObject>;
  private readonly mapped: ReadonlyMap<string, string>;
  private readonly knownSettings = new Map<string, Settings>();

  constructor(
    workspace: Workspace,
    private readonly options: RenderOptions,
    private readonly other?: ClusterRenderer,
  ) {
    this.artifacts = new Artifacts(workspace);
    this.definitions = new Definitions(workspace.tree);
    this.assumed = new Map(holdingsOf(options.assume ?? []));
    this.mapped = new Map(Object.entries(options.sources ?? {}));
  }

  async render(start: ClusterStart, choose?: KustomizationChoice): Promise<RenderedCluster> {
    const { name, labels, compiled } = start;
    const entry = compiled
      ? this.definitions.projectEntry(compiled)
      : repositoryEntry(start, this.artifacts, this.definitions, this.settingsFor().buildOptions);
    const { walk, settings } = this.settle(start, entry, choose);
    const diagnostics = [...entry.diagnostics];
    for (const step of walk.steps) if (step.diagnostics.length > 0) diagnostics.push(...step.diagnostics);
    return {
      name,
      labels,
      compiled,
      entry: compiled ? entry.objects : notApplied(entry.objects, walk.steps),
      kustomizations: walk.steps.map((step) => step.kustomization),
      assumed: this.options.assume ?? [],
      flux: settings.installed,
      complete: walk.complete && !hasErrors(entry.diagnostics),
      diagnostics: [...diagnostics, ...walk.diagnostics].map((diagnostic) => ({ ...diagnostic, clusters: [name] })),
    };
  }

  /** Walks the cluster until a pass has gone by nothing that its own result contradicts. Most need one. */
  private settle(
    start: ClusterStart,
    entry: Entry,
    choose?: KustomizationChoice,
  ): { walk: Walk; settings: Settings; pass: Pass } {
    const { artifacts, definitions, mapped } = this;
    const needed = new Set<string>();
    const lastGood: Pass['lastGood'] = new Map();
    let installer = start.compiled ? undefined : entry.objects.find(({ object }) => installsFlux(object));
    let inventory: Inventory | undefined;
    for (let passes = 1; ; passes++) {
      inventory = new Inventory(this.assumed, entry.objects, inventory);
      const settings = this.settingsFor(installer);
      const resolve = sourceResolver({ artifacts, mapped, start, bootstrap: entry.bootstrap, inventory });
      const rootsMayBeRendered = !start.compiled;
      const pass = {
        ...settings,
        entry,
        rootsMayBeRendered,
        definitions,
        inventory,
        resolve,
        choose,
        needed,
        lastGood,
      };
      const walk = walkCluster(pass);

      installer = walk.steps.find((step) => step.installer)?.installer ?? installer;
      const outdated = inventory.outdated();
      const providers = choose ? unselectedProviders(walk.steps, inventory.questions) : [];
      const isSettled = outdated.length + providers.length === 0 && this.settingsFor(installer) === settings;
      if (isSettled || !walk.complete) return { walk, settings, pass };
      if (passes === MAX_PASSES) {
        return {
          walk: { ...walk, diagnostics: [...walk.diagnostics, unsettled(outdated)], complete: false },
          settings,
          pass,
        };
      }
      for (const key of providers) needed.add(key);
      for (const { kustomization: done } of walk.steps) {
        if (done.status === 'rendered') lastGood.set(`${done.namespace}/${done.name}`, done.objects);
      }
    }
  }

  /** Equal settings are the same object, since steps are cached by that. */
  private settingsFor(installer?: RenderedObject): Settings {
    const { engine, allowRemote, fluxVersion, strictSubstitution, reuse } = this.options;
    const installed = fluxBehaviour(installer?.object, fluxVersion);
    const key = `${installed.version} ${installed.strict}`;
    const twinOf: NonNullable<FluxBuildOptions['reuse']>['twinOf'] = (artifact) =>
      this.other?.artifacts.twinOf(artifact, this.artifacts);
    const settings = this.knownSettings.get(key) ?? {
      installed,
      flux: { version: installed.version, strict: strictSubstitution ?? installed.strict },
      buildOptions: {
        engine,
        allowRemote,
        fluxVersion: installed.version,
        reuse: reuse && { twinOf, unaffected: reuse.unaffected },
      },
    };
    this.knownSettings.set(key, settings);
    return settings;
  }
}

/** The Kustomizations that were left out, but may hold an object that another one asked for. */
function unselectedProviders(steps: readonly Step[], questions: readonly Question[]): string[] {
  if (questions.length === 0) return [];
  const kinds = new Set(questions.map(({ kind }) => kind));
  const names = new Set(questions.map(({ kind, name }) => `${kind}/${name}`));
  const mayAnswer = ({ object }: RenderedObject): boolean =>
    offeredBy(object).some(([kind, name]) => kinds.has(kind) && (name.includes('$') || names.has(`${kind}/${name}`)));
  return steps.flatMap(({ kustomization: { status, build, namespace, name } }) =>
    status === 'unselected' && build?.objects.some(mayAnswer) ? `${namespace}/${name}` : [],
  );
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

function unsettled(outdated: readonly Question[]): Diagnostic {
  const names = new Set(outdated.map(({ kind, namespace, name }) => holdingKey(kind, namespace, name)));
  return error('kustomization-cycle', `the cluster never settles: every round changes ${listNames(names)}`, {
    file: outdated[0]?.answer?.source.file,
    hint: 'Look for a ConfigMap or Secret that is substituted with its own values.',
  });
}
