import { isDeepStrictEqual } from 'node:util';
import { listAt, stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { groupOf, isFluxKustomization, type KubeObject } from '../kubernetes/object.js';
import type { RenderedObject } from './model.js';

/** An object, under the key by which Kustomizations and HelmReleases ask for it. */
export type Holding = readonly [key: string, holder: RenderedObject];

export function holdingKey(kind: string, namespace: string | undefined, name: string): string {
  return `${kind}/${namespace ?? ''}/${name}`;
}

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

export function holdingsOf(objects: readonly RenderedObject[]): Holding[] {
  return objects.flatMap((holder) =>
    offeredBy(holder.object).map(
      ([kind, name]): Holding => [holdingKey(kind, holder.object.metadata.namespace, name), holder],
    ),
  );
}

export interface Question {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  readonly answer: RenderedObject | undefined;
}

/**
 * What a cluster holds, as far as one pass over its Kustomizations has come. Flux retries until everything that a
 * Kustomization refers to exists, so their order must not matter: the inventory notes each answer that it gives, and
 * the pass is run again until all of them hold at its end.
 */
export class Inventory {
  readonly questions: Question[] = [];
  private readonly rendered = new Map<string, RenderedObject>();
  // Most clusters ask nothing, so objects are filed only when a question comes.
  private readonly unfiled: (readonly RenderedObject[])[] = [];
  private entryHoldings: ReadonlyMap<string, RenderedObject> | undefined;

  constructor(
    private readonly assumed: ReadonlyMap<string, RenderedObject>,
    private readonly entry: readonly RenderedObject[],
    private readonly earlier?: Inventory,
  ) {}

  add(objects: readonly RenderedObject[]): void {
    this.unfiled.push(objects);
  }

  find(kind: string, namespace: string, name: string): RenderedObject | undefined {
    const answer = this.lookUp(kind, namespace, name, this.earlier);
    this.questions.push({ kind, namespace, name, answer });
    return answer;
  }

  /** The answers that this pass's own results contradict. */
  outdated(): Question[] {
    return this.questions.filter(({ kind, namespace, name, answer }) => {
      const final = this.lookUp(kind, namespace, name);
      return final !== answer && !isDeepStrictEqual(final?.object, answer?.object);
    });
  }

  private lookUp(kind: string, namespace: string, name: string, earlier?: Inventory): RenderedObject | undefined {
    this.entryHoldings ??= new Map(holdingsOf(this.entry));
    const [exact, anywhere] = [holdingKey(kind, namespace, name), holdingKey(kind, undefined, name)];
    for (const held of [this.assumed, this.filed(), earlier?.filed(), this.entryHoldings]) {
      const found = held?.get(exact) ?? held?.get(anywhere);
      if (found) return found;
    }
    return undefined;
  }

  private filed(): ReadonlyMap<string, RenderedObject> {
    for (const objects of this.unfiled.splice(0)) {
      const holdings = remember(knownHoldings, objects, () => holdingsOf(objects));
      for (const [key, holder] of holdings) if (!this.rendered.has(key)) this.rendered.set(key, holder);
    }
    return this.rendered;
  }
}

const knownHoldings = new WeakMap<readonly RenderedObject[], readonly Holding[]>();
