import { isDeepStrictEqual } from 'node:util';
import { listAt, stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import type { SourceName } from '../flux/kinds/source.js';
import type { Graph } from '../graph/graph.js';
import { groupOf, isFluxKustomization, type KubeObject } from '../kubernetes/object.js';

// Operators that make a Secret in the cluster. Its values are unknown offline, but it is not missing.
const SECRET_MAKERS = new Set(['ExternalSecret', 'SealedSecret', 'OnePasswordItem']);

/** The kinds and names under which others may ask for an object, or for what it makes. */
export function offeredBy(object: KubeObject): (readonly [kind: string, name: string])[] {
  const { apiVersion, kind, metadata } = object;
  if (apiVersion === 'v1') return kind === 'ConfigMap' || kind === 'Secret' ? [[kind, metadata.name]] : [];
  if (SECRET_MAKERS.has(kind)) return [['Secret', stringAt(object, ['spec', 'target', 'name']) ?? metadata.name]];
  if (kind === 'ArtifactGenerator') {
    return listAt(object, ['spec', 'artifacts']).map((item) => ['ExternalArtifact', stringAt(item, ['name']) ?? '']);
  }
  const isOffered = groupOf(apiVersion) === 'source.toolkit.fluxcd.io' || isFluxKustomization(object);
  return isOffered ? [[kind, metadata.name]] : [];
}

/** By `KIND/NAMESPACE/NAME`. Of two objects with one name, the first counts. */
function offersOf(objects: readonly RenderedObject[]): Map<string, RenderedObject> {
  const offers = new Map<string, RenderedObject>();
  for (const holder of objects) {
    const { namespace = '' } = holder.object.metadata;
    for (const [kind, name] of offeredBy(holder.object)) remember(offers, `${kind}/${namespace}/${name}`, () => holder);
  }
  return offers;
}

/** Stands for every cluster that a `kubeConfig` leads to. */
const ANY_TARGET = '*';

export interface Lookup extends SourceName {
  /** The cluster that it was asked in, as `targetCluster` names it. */
  readonly target: string;
  readonly answer: RenderedObject | undefined;
}

/**
 * Finds the sources, ConfigMaps and Secrets that one pass over a cluster has met so far, or that the pass before it
 * did. It notes each answer, so that one can tell at the end whether another pass would go differently.
 */
export class Lookups {
  private readonly asked = new Map<string, Map<string, Lookup[]>>();
  private readonly rendered = new Map<string, RenderedObject>();
  // Most clusters of a project ask nothing, so objects are indexed only when a question comes.
  private readonly pending: (readonly [objects: readonly RenderedObject[], target: string])[] = [];

  constructor(
    private readonly graph: Graph,
    private readonly assumed: readonly RenderedObject[],
    private readonly entry: readonly RenderedObject[],
    private readonly earlier?: Lookups,
  ) {}

  /** `target` is the cluster that they are applied to. */
  add(objects: readonly RenderedObject[], target = ''): void {
    this.pending.push([objects, target]);
  }

  readonly find = (kind: string, namespace: string, name: string, target = ''): RenderedObject | undefined => {
    const answer = this.lookUp({ kind, namespace, name, target }, this.earlier);
    const known = remember(
      remember(this.asked, kind, () => new Map()),
      name,
      () => [],
    );
    if (!known.some((one) => one.namespace === namespace && one.target === target && one.answer === answer))
      known.push({ kind, namespace, name, target, answer });
    return answer;
  };

  get wasAsked(): boolean {
    return this.asked.size > 0;
  }

  /** Whether this object may be one that was asked for. Before substitution, a name with a variable may be any. */
  wasAskedFor({ object }: RenderedObject): boolean {
    return offeredBy(object).some(([kind, name]) =>
      name.includes('$') ? this.asked.has(kind) : this.asked.get(kind)?.has(name),
    );
  }

  /** The look-ups that would now get another answer. */
  outdated(): Lookup[] {
    const all = [...this.asked.values()].flatMap((byName) => [...byName.values()].flat());
    return all.filter((lookup) => !isDeepStrictEqual(this.lookUp(lookup)?.object, lookup.answer?.object));
  }

  /** An object of the asking cluster comes first. Any other will do, since a `kubeConfig` may lead to the same cluster. */
  private lookUp(
    { kind, namespace, name, target }: Omit<Lookup, 'answer'>,
    earlier?: Lookups,
  ): RenderedObject | undefined {
    const [assumed, entry] = [this.assumed, this.entry].map((objects) => this.graph.derive(offersOf, objects));
    const [now, before] = [this.indexed(), earlier?.indexed()];
    const inAny = (prefix: string, ...indexes: (ReadonlyMap<string, RenderedObject> | undefined)[]) => {
      for (const offers of indexes) {
        const found = offers?.get(`${prefix}${kind}/${namespace}/${name}`) ?? offers?.get(`${prefix}${kind}//${name}`);
        if (found) return found;
      }
      return undefined;
    };
    return (
      inAny('', assumed) ??
      inAny(target, now, before) ??
      inAny('', now, before, entry) ??
      inAny(ANY_TARGET, now, before)
    );
  }

  private indexed(): ReadonlyMap<string, RenderedObject> {
    for (const [objects, target] of this.pending.splice(0)) {
      for (const [key, holder] of this.graph.derive(offersOf, objects)) {
        remember(this.rendered, target + key, () => holder);
        if (target) remember(this.rendered, ANY_TARGET + key, () => holder);
      }
    }
    return this.rendered;
  }
}
