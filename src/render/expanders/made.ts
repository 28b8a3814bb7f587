import { isDeepStrictEqual } from 'node:util';
import type { ClusterContent, Gap, RenderedKustomization, RenderedObject } from '../../cluster/model.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { objectKey } from '../../kubernetes/object.js';
import type { Reconciled } from '../reconcile.js';
import type { Expand, Expansion } from './model.js';

/** An object can be expanded twice in a cluster, if two Kustomizations apply it. */
const keyOf = (owner: string | undefined, { object }: RenderedObject): string => `${owner} ${objectKey(object)}`;

/** What the expanders made in one pass over a cluster. An owner is a Kustomization's key, or none for the entry. */
export class Made {
  private readonly expansions = new Map<string, Expansion & { readonly maker: RenderedObject }>();

  /** Expands the cluster's objects, and those that were made here, which may make more in their turn. */
  async again(
    entry: readonly RenderedObject[],
    steps: readonly Reconciled[],
    isExpanded: (object: RenderedObject, owner?: RenderedKustomization) => boolean,
    expand: (objects: readonly RenderedObject[]) => ReturnType<Expand>,
  ): Promise<Made> {
    const makers = new Map<string, RenderedObject>();
    const add = (objects: readonly RenderedObject[], step?: Reconciled): void => {
      for (const object of this.among(step?.key, objects)) {
        if (isExpanded(object, step?.kustomization)) makers.set(keyOf(step?.key, object), object);
      }
    };
    add(entry);
    for (const step of steps) if (step.children.length > 0) add(step.children, step);
    const next = new Made();
    const results = makers.size > 0 ? await expand([...makers.values()]) : [];
    for (const [index, [key, maker]] of [...makers].entries()) {
      const { objects = [], diagnostics = [], gap } = results[index] ?? {};
      const made = maker.app ? objects.map((object) => ({ ...object, app: maker.app })) : objects;
      next.expansions.set(key, { objects: made, diagnostics, gap, maker });
    }
    return next;
  }

  /** Whether this and `other` hold the same objects that matter to the rest of the cluster. */
  agreesWith(other: Made, matters: (object: RenderedObject) => boolean): boolean {
    const [own, others] = [this, other].map(({ expansions }) =>
      [...expansions.values()].flatMap(({ objects }) => objects.filter(matters).map(({ object }) => object)),
    );
    return isDeepStrictEqual(own, others);
  }

  /** All that was made from some objects of one owner. */
  by(owner: string | undefined, objects: readonly RenderedObject[]): readonly RenderedObject[] {
    const all = this.among(owner, objects);
    if (all.length === objects.length) return [];
    const given = new Set(objects);
    return all.filter((object) => !given.has(object));
  }

  /** The cluster's objects, each followed by what it made. */
  merged(
    entry: readonly RenderedObject[],
    steps: readonly Reconciled[],
  ): Pick<ClusterContent, 'entry' | 'kustomizations'> {
    const kustomizations = steps.map(({ key, kustomization, children }) => {
      const objects = children.length > 0 ? this.among(key, kustomization.objects) : kustomization.objects;
      return objects.length === kustomization.objects.length ? kustomization : { ...kustomization, objects };
    });
    return { entry: this.among(undefined, entry), kustomizations };
  }

  diagnostics(): Diagnostic[] {
    return [...this.expansions.values()].flatMap(({ diagnostics }) => diagnostics);
  }

  gaps(): Gap[] {
    return [...this.expansions.values()].flatMap(({ gap, maker }) => (gap ? { ...gap, object: maker } : []));
  }

  private among(
    owner: string | undefined,
    objects: readonly RenderedObject[],
    above: readonly string[] = [],
  ): readonly RenderedObject[] {
    if (this.expansions.size === 0) return objects;
    return objects.flatMap((object) => {
      const key = keyOf(owner, object);
      // A chart may hold its own release.
      const made = above.includes(key) ? undefined : this.expansions.get(key)?.objects;
      return made ? [object, ...this.among(owner, made, [...above, key])] : object;
    });
  }
}
