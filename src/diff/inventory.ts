import { type KubeObject, objectKey } from '../kubernetes/object.js';
import type { RenderedCluster, RenderedKustomization, RenderedObject } from '../render/model.js';

/** An object, and the Kustomization that applies it. An object that the cluster starts from has none. */
export interface Placed extends RenderedObject {
  readonly key: string;
  readonly owner?: RenderedKustomization;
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
}

export function ownerName({ namespace, name }: { readonly namespace?: string; readonly name: string }): string {
  return `${namespace ?? ''}/${name}`;
}

/** What applies an object: a Kustomization, the HelmRelease whose chart made it, or nothing for an entry. */
export function applierOf({ owner, release }: Placed): string {
  if (release) return `HelmRelease ${ownerName(release.object.metadata)}`;
  return owner ? `Kustomization ${ownerName(owner)}` : "the cluster's entry";
}

/** The union of some renders of one cluster; of none, for a cluster that this side does not have. */
export function takeInventory(renders: readonly RenderedCluster[]): Inventory {
  const objects = new Map<string, Placed[]>();
  const kustomizations = new Map<string, RenderedKustomization>();
  for (const owner of renders.flatMap((render) => render.kustomizations)) {
    if (kustomizations.has(ownerName(owner))) continue;
    kustomizations.set(ownerName(owner), owner);
    for (const rendered of owner.objects) {
      const key = objectKey(rendered.object);
      objects.set(key, [...(objects.get(key) ?? []), { ...rendered, key, owner }]);
    }
  }
  // A bootstrap Kustomization applies the entry again, and what it applies is what the cluster holds.
  for (const rendered of renders.flatMap((render) => render.entry)) {
    const key = objectKey(rendered.object);
    if (!objects.has(key)) objects.set(key, [{ ...rendered, key }]);
  }

  const asked: Query[] = [];
  return {
    objects,
    kustomizations,
    asked,
    find(query) {
      asked.push(query);
      return [...objects.values()].flat().filter(({ object }) => matches(object, query));
    },
    placesOf(object) {
      asked.push({ kind: object.kind, namespace: object.metadata.namespace, name: object.metadata.name });
      return objects.get(objectKey(object)) ?? [];
    },
  };
}

function matches({ kind, metadata }: KubeObject, query: Query): boolean {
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
