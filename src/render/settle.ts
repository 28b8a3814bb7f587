import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import type { FluxBuildOptions } from '../flux/build.js';
import type { FluxBehaviour } from '../flux/model.js';
import { installsFlux } from '../flux/version.js';
import type { Entry } from './entry.js';
import { holdingKey, Inventory, offeredBy, type Question } from './inventory.js';
import type { Step } from './kustomization.js';
import type { KustomizationChoice, RenderedObject } from './model.js';
import { type SourceContext, sourceResolver } from './sources.js';
import { type Pass, type Walk, walkCluster } from './walk.js';

/** Each pass settles at least one more link in a chain of Kustomizations that take values from one another. */
const MAX_PASSES = 64;

export interface Settings {
  /** The cluster's own Flux. */
  readonly installed: FluxBehaviour;
  /** The same, with the caller's say on strictness. */
  readonly flux: FluxBehaviour;
  readonly buildOptions: FluxBuildOptions;
}

export interface Cluster extends Omit<SourceContext, 'inventory' | 'bootstrap'> {
  readonly entry: Entry;
  readonly assumed: ReadonlyMap<string, RenderedObject>;
  /** Gives the same object for equal settings. */
  readonly settingsFor: (installer?: RenderedObject) => Settings;
  readonly choose?: KustomizationChoice;
}

export interface Settled extends Walk, Pick<Pass, 'inventory' | 'resolve'> {
  readonly settings: Settings;
}

/** Walks a cluster until a pass has gone by nothing that its own result contradicts. Most need one. */
export function settleCluster(cluster: Cluster): Settled {
  const { start, entry, choose, settingsFor } = cluster;
  const needed = new Set<string>();
  const lastGood = new Map<string, readonly RenderedObject[]>();
  const constant = { entry, choose, needed, lastGood, rootsMayBeRendered: !start.compiled };
  let installer = start.compiled ? undefined : entry.objects.find(({ object }) => installsFlux(object));
  let inventory: Inventory | undefined;
  for (let passes = 1; ; passes++) {
    inventory = new Inventory(cluster.assumed, entry.objects, inventory);
    const settings = settingsFor(installer);
    const resolve = sourceResolver({ ...cluster, bootstrap: entry.bootstrap, inventory });
    const walk = walkCluster({ ...constant, ...settings, inventory, resolve });
    const result = { ...walk, settings, inventory, resolve };

    installer = walk.steps.find((step) => step.installer)?.installer ?? installer;
    const outdated = inventory.outdated();
    const providers = choose ? unselectedProviders(walk.steps, inventory.questions) : [];
    if (!walk.complete || (outdated.length + providers.length === 0 && settingsFor(installer) === settings))
      return result;
    if (passes === MAX_PASSES)
      return { ...result, diagnostics: [...walk.diagnostics, unsettled(outdated)], complete: false };

    for (const key of providers) needed.add(key);
    for (const { key, kustomization } of walk.steps) {
      if (kustomization.status === 'rendered') lastGood.set(key, kustomization.objects);
    }
  }
}

/** The Kustomizations that were left out, but may hold an object that another one asked for. */
function unselectedProviders(steps: readonly Step[], questions: readonly Question[]): string[] {
  if (questions.length === 0) return [];
  const kinds = new Set(questions.map(({ kind }) => kind));
  const names = new Set(questions.map(({ kind, name }) => `${kind}/${name}`));
  const mayAnswer = ({ object }: RenderedObject): boolean =>
    offeredBy(object).some(([kind, name]) => kinds.has(kind) && (name.includes('$') || names.has(`${kind}/${name}`)));
  return steps.flatMap(({ key, kustomization: { status, build } }) =>
    status === 'unselected' && build?.objects.some(mayAnswer) ? key : [],
  );
}

function unsettled(outdated: readonly Question[]): Diagnostic {
  const names = new Set(outdated.map(({ kind, namespace, name }) => holdingKey(kind, namespace, name)));
  return error('kustomization-cycle', `the cluster never settles: every round changes ${listNames(names)}`, {
    file: outdated[0]?.answer?.source.file,
    hint: 'Look for a ConfigMap or Secret that is substituted with its own values.',
  });
}
