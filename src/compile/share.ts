import { BoundedMap } from '../base/bounded-map.js';
import { remember } from '../base/remember.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import type { Cluster, Dialect, InstancePart, Template, TemplatePart } from '../project/model.js';
import { gitSource } from '../project/source.js';
import {
  type Kustomization,
  type KustomizationInput,
  kustomizationWithoutValues,
  withValues,
} from './kustomization.js';
import { setsResources, type Workload } from './scheduling.js';
import { sourceRefOf } from './source.js';

/** Kustomizations that differ only in their values. */
interface Variants {
  readonly withoutValues: Kustomization;
  readonly byValues: BoundedMap<string, Kustomization>;
}

/** All the Kustomizations that were made from one part of a template. */
interface MadeFromPart {
  readonly bySettings: Map<string, Variants>;
  /** The latest request, and its answer. */
  last?: {
    readonly clusterId: number;
    readonly part: InstancePart;
    readonly workloads: readonly Workload[];
    readonly variants: Variants;
  };
}

type WorkloadFinder = (template: Template, part: InstancePart) => readonly Workload[];

const NO_WORKLOADS: readonly Workload[] = [];

/**
 * Makes Flux Kustomizations, each distinct one once: a fleet is few templates times many clusters. It reads no file,
 * so it can outlive an edit, and what the edit did not change is then the same object as before.
 */
export class SharedKustomizations {
  private readonly byPart = new WeakMap<TemplatePart, MadeFromPart>();
  private readonly idsByText = new Map<string, number>();
  private readonly idsByObject = new WeakMap<object, number>();

  constructor(private readonly dialect: Dialect) {}

  /** Gives a function from each of the cluster's parts to its Kustomization. */
  forCluster(
    cluster: Cluster,
    findWorkloads: WorkloadFinder,
  ): (template: Template, part: InstancePart) => Kustomization {
    const { path, tag, commit, source, recurse_submodules } = gitSource(cluster) ?? {};
    // Work on a Kustomization's manifests is remembered by its identity, so clusters whose sources hold other files
    // may not share one.
    const clusterId = this.idOf([
      cluster.defaults,
      sourceRefOf(cluster),
      path,
      tag,
      commit,
      source,
      recurse_submodules,
    ]);
    return (template, part) => {
      const workloads = part.scheduling ? scheduled(findWorkloads, template, part) : NO_WORKLOADS;
      const { withoutValues, byValues } = this.variantsOf(
        clusterId,
        { dialect: this.dialect, cluster, template, part },
        workloads,
      );
      return remember(byValues, valuesKey(part), () =>
        withValues(withoutValues, { dialect: this.dialect, template, part }),
      );
    };
  }

  private variantsOf(clusterId: number, input: KustomizationInput, workloads: readonly Workload[]): Variants {
    const { part } = input;
    const made = remember(this.byPart, part.part, nothingMade);
    const { last } = made;
    // Most clusters have the settings of the one before, which is quicker to test than to build a key.
    if (last?.clusterId === clusterId && last.workloads === workloads && hasSameSettings(last.part, part))
      return last.variants;
    const { name, fluxNamespace, namespace, dependsOn, flux, preservation, scheduling } = part;
    const ids = [dependsOn, flux, preservation, scheduling, workloads].map((it) => this.idOf(it));
    const variants = remember(made.bySettings, [clusterId, name, fluxNamespace, namespace, ...ids].join(' '), () => ({
      withoutValues: kustomizationWithoutValues(input, workloads),
      byValues: new BoundedMap<string, Kustomization>(),
    }));
    made.last = { clusterId, part, workloads, variants };
    return variants;
  }

  /** The same number for settings with the same content. */
  private idOf(settings: object | undefined): number {
    if (settings === undefined) return -1;
    return remember(this.idsByObject, settings, () =>
      remember(this.idsByText, JSON.stringify(settings), () => this.idsByText.size),
    );
  }
}

/** Only resources cannot be set without knowing the workloads. Otherwise a folder that fails is for `render` to report. */
function scheduled(find: WorkloadFinder, template: Template, part: InstancePart): readonly Workload[] {
  return setsResources(part.scheduling)
    ? find(template, part)
    : (orNothing(() => find(template, part)) ?? NO_WORKLOADS);
}

function nothingMade(): MadeFromPart {
  return { bySettings: new Map() };
}

function hasSameSettings(left: InstancePart, right: InstancePart): boolean {
  return (
    left.name === right.name &&
    left.fluxNamespace === right.fluxNamespace &&
    left.namespace === right.namespace &&
    left.dependsOn === right.dependsOn &&
    left.flux === right.flux &&
    left.preservation === right.preservation &&
    left.scheduling === right.scheduling
  );
}

/** The values that differ from the part's defaults. */
function valuesKey({ part, values }: InstancePart): string {
  let key = '';
  values.forEach(({ text }, name) => {
    if (text !== part.declarations.get(name)?.fallback?.text) key += `${name} ${text.length} ${text}`;
  });
  return key;
}
