import { isDeepStrictEqual } from 'node:util';
import { mapAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { FLUX_NAMESPACE } from '../flux/apply.js';
import { isClusterScoped, preferredApiVersion } from '../kubernetes/kinds.js';
import { type KubeObject, objectKey } from '../kubernetes/object.js';
import type { RenderedCluster, RenderedKustomization, RenderedObject } from '../render/model.js';
import { withSecretTokens } from './secrets.js';

// They only repeat which Kustomization or HelmRelease applies an object, which a report says in its own words.
const OWNER_LABEL = /^(?:kustomize|helm)\.toolkit\.fluxcd\.io\/name(?:space)?$/;

/** The API server ignores a namespace on a kind that has none. */
function asStored(object: KubeObject): KubeObject {
  if (object.metadata.namespace === undefined || !isClusterScoped(object.apiVersion, object.kind)) return object;
  const { namespace: _, ...metadata } = object.metadata;
  return { ...object, metadata };
}

/** The kinds of the `extensions` group have each moved to another, and both groups name one stored object. */
export function identityOf(object: KubeObject): string {
  const successor = object.apiVersion === 'extensions/v1beta1' && preferredApiVersion(object.kind);
  return objectKey(asStored(successor ? { ...object, apiVersion: successor } : object));
}

const comparables = new WeakMap<RenderedObject, KubeObject>();

function comparable(rendered: RenderedObject): KubeObject {
  const masked = asStored(withSecretTokens(rendered));
  const { labels, annotations, creationTimestamp: _, ...metadata } = masked.metadata;
  const unlessEmpty = (field: string, map: unknown): object => {
    const entries = Object.entries(mapAt(map, [])).filter(([key]) => !OWNER_LABEL.test(key));
    return entries.length > 0 ? { [field]: Object.fromEntries(entries) } : {};
  };
  return {
    ...masked,
    metadata: { ...metadata, ...unlessEmpty('labels', labels), ...unlessEmpty('annotations', annotations) },
  };
}

/** An object, and what applies it. */
export class Placed {
  readonly key: string;

  constructor(
    readonly rendered: RenderedObject,
    /** None for an object that the cluster starts from. */
    readonly owner?: RenderedKustomization,
  ) {
    this.key = identityOf(rendered.object);
  }

  /** In the form that is compared and reported, with tokens for secrets. Most objects are never looked at. */
  get object(): KubeObject {
    return remember(comparables, this.rendered, () => comparable(this.rendered));
  }

  /** The HelmRelease whose chart made it. */
  get release(): RenderedObject | undefined {
    return this.rendered.release;
  }
}

/** Which objects to look for. A missing field matches all. */
export interface Query {
  readonly kind?: string;
  readonly namespace?: string;
  readonly name?: string;
}

/** What one side of a diff applies to one cluster. */
export interface Inventory {
  /** By object key. An object has several places if several Kustomizations apply it. */
  readonly objects: ReadonlyMap<string, readonly Placed[]>;
  /** By `namespace/name`. */
  readonly kustomizations: ReadonlyMap<string, RenderedKustomization>;
  /**
   * The way to ask about objects that the change did not touch. The shortcut may have left those out, so each
   * question is kept in `asked`, and the comparison is repeated if the answer could have been longer.
   */
  find(query: Query): Placed[];
  /** Every place of this object; a question like `find`. */
  placesOf(object: KubeObject): readonly Placed[];
  readonly asked: readonly Query[];
  /** The version and settings of the cluster's Flux. */
  readonly flux: string;
  /** False if Kustomizations may be missing altogether. */
  readonly complete: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

export function ownerName({ namespace, name }: { readonly namespace?: string; readonly name: string }): string {
  return `${namespace || FLUX_NAMESPACE}/${name}`;
}

/** What applies an object: a Kustomization, the HelmRelease whose chart made it, or nothing for an entry. */
export function applierOf({ owner, release }: Placed): string {
  if (release) return `HelmRelease ${ownerName(release.object.metadata)}`;
  return owner ? `Kustomization ${ownerName(owner)}` : "the cluster's entry";
}

/** Whether two objects of one name are one object: a Kustomization with `kubeConfig` applies to another cluster. */
export function inSameCluster(left: Placed, right: Placed): boolean {
  const target = ({ owner }: Placed): unknown => {
    const kubeConfig = valueAt(owner?.definition.object, ['spec', 'kubeConfig']);
    return kubeConfig && [owner?.namespace, kubeConfig];
  };
  return isDeepStrictEqual(target(left), target(right)) || applierOf(left) === applierOf(right);
}

/** The union of some renders of one cluster; of none, for a cluster that this side does not have. */
export function takeInventory(renders: readonly RenderedCluster[]): Inventory {
  const objects = new Map<string, Placed[]>();
  const kustomizations = new Map<string, RenderedKustomization>();
  for (const owner of renders.flatMap((render) => render.kustomizations)) {
    if (kustomizations.has(ownerName(owner))) continue;
    kustomizations.set(ownerName(owner), owner);
    for (const rendered of owner.objects) {
      const placed = new Placed(rendered, owner);
      remember(objects, placed.key, () => []).push(placed);
    }
  }
  // A bootstrap Kustomization applies the entry again, and what it applies is what the cluster holds.
  for (const rendered of renders.flatMap((render) => render.entry)) {
    const placed = new Placed(rendered);
    if (!objects.has(placed.key)) objects.set(placed.key, [placed]);
  }

  const asked: Query[] = [];
  return {
    objects,
    kustomizations,
    asked,
    flux: renders.map(({ flux }) => `${flux.version} ${flux.strict}`).join(),
    complete: renders.every(({ complete }) => complete),
    diagnostics: renders.flatMap(({ diagnostics }) => diagnostics),
    find(query) {
      asked.push(query);
      return [...objects.values()].flat().filter(({ rendered }) => answersQuery(rendered.object, query));
    },
    placesOf(object) {
      asked.push({ kind: object.kind, namespace: asStored(object).metadata.namespace, name: object.metadata.name });
      return objects.get(identityOf(object)) ?? [];
    },
  };
}

export function answersQuery(object: KubeObject, query: Query): boolean {
  const { kind, metadata } = asStored(object);
  return (
    (query.kind ?? kind) === kind &&
    (query.name ?? metadata.name) === metadata.name &&
    (query.namespace ?? metadata.namespace) === metadata.namespace
  );
}

export interface Sides {
  readonly base: Inventory;
  readonly head: Inventory;
}
