import { valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { FLUX_NAMESPACE } from '../flux/apply.js';
import type { FluxBuildOptions } from '../flux/build.js';
import type { FluxBehaviour, FluxBuild } from '../flux/model.js';
import { variableSources } from '../flux/variables.js';
import type { Resolution } from './artifacts.js';
import { buildOrStop, type Definition, emptyStep, renderStep, type Step } from './kustomization.js';
import type { RenderedObject } from './model.js';
import { sourceName } from './sources.js';

/** Clusters that share a Kustomization seldom give it more settings than this; past it, the oldest is worked out anew. */
const MAX_REMEMBERED = 16;

function keep<Item>(list: Item[], item: Item): Item {
  if (list.push(item) > MAX_REMEMBERED) list.shift();
  return item;
}

/** A Kustomization with its source and its Flux known. It gives the same step to every cluster that asks the same. */
class Prepared {
  /** None if the Kustomization cannot be built. */
  readonly build: FluxBuild | undefined;
  private readonly built: FluxBuild | Step;
  private readonly steps: { readonly holders: readonly (RenderedObject | undefined)[]; readonly step: Step }[] = [];
  private skipped: Step | undefined;

  constructor(
    private readonly definition: Definition,
    readonly resolution: Resolution,
    readonly flux: FluxBehaviour,
    options: FluxBuildOptions,
  ) {
    this.built = buildOrStop(definition, resolution, options);
    this.build = 'kustomization' in this.built ? undefined : this.built;
  }

  rendered(holders: readonly (RenderedObject | undefined)[]): Step {
    if ('kustomization' in this.built) return this.built;
    for (const known of this.steps) if (known.holders.every((holder, at) => holder === holders[at])) return known.step;
    return keep(this.steps, { holders, step: renderStep(this.definition, this.built, holders, this.flux) }).step;
  }

  unselected(): Step {
    this.skipped ??= emptyStep(this.definition, 'unselected', [], this.build);
    return this.skipped;
  }
}

/** A definition, with the work that has been done on it. */
export interface Tracked extends Definition {
  readonly prepared: Prepared[];
}

// Kustomizations that differ only in their values share their metadata, and a string that is shared is hashed once.
const keys = new WeakMap<object, string>();

export function track(manifest: RenderedObject, synced?: Definition['synced']): Tracked {
  const { metadata } = manifest.object;
  const namespace = metadata.namespace || FLUX_NAMESPACE;
  return {
    manifest,
    key: remember(keys, metadata, () => `${namespace}/${metadata.name}`),
    namespace,
    source: sourceName(valueAt(manifest.object, ['spec', 'sourceRef']), namespace),
    variableSources: variableSources(manifest),
    synced,
    prepared: [],
  };
}

const definitions = new WeakMap<RenderedObject, Tracked>();

/** Reads a rendered Kustomization once, so that the clusters that share it also share the work on it. */
export function definitionOf(manifest: RenderedObject): Tracked {
  return remember(definitions, manifest, () => track(manifest));
}

/** `flux` and `resolution` are compared by identity. */
export function prepare(
  definition: Tracked,
  resolution: Resolution,
  flux: FluxBehaviour,
  options: FluxBuildOptions,
): Prepared {
  for (const known of definition.prepared) if (known.resolution === resolution && known.flux === flux) return known;
  return keep(definition.prepared, new Prepared(definition, resolution, flux, options));
}
