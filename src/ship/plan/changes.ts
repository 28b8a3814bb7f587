import { mapAt } from '../../base/data.js';
import type { Kubectl } from '../../kubernetes/kubectl.js';
import { describeObject, isSecret, type KubeObject } from '../../kubernetes/object.js';
import { covers } from '../live/ownership.js';

export type Action = 'created' | 'configured' | 'unchanged' | 'deleted' | 'skipped';

/** What happens to one object. It never holds a secret value. */
export interface ObjectChange {
  readonly action: Action;
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
  readonly note?: string;
  /** For a deletion: the objects that Flux deletes with it. */
  readonly takes?: readonly string[];
  /** For a deletion: those of them, or the object itself, that may hold data. */
  readonly data?: readonly string[];
}

export function changeOf(action: Action, { kind, metadata }: KubeObject, note?: string): ObjectChange {
  return { action, kind, namespace: metadata.namespace, name: metadata.name, note };
}

export function describeChange({ kind, namespace, name }: ObjectChange): string {
  return describeObject({ apiVersion: '', kind, metadata: { name, namespace } });
}

/** An object as it is to be stored. */
export interface Merge {
  readonly action: 'created' | 'configured' | 'unchanged';
  readonly object: KubeObject;
}

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/**
 * Adds the labels, annotations and data of `wanted` to an object that others may also use, and removes nothing.
 * Server-side apply would not do: kubectl hands it every field of an earlier plain apply, and drops those not given.
 */
export function mergeInto(live: KubeObject | undefined, wanted: KubeObject): Merge {
  if (!live) return { action: 'created', object: wanted };
  const merged = (...path: string[]): Record<string, string> =>
    ({ ...mapAt(live, path), ...mapAt(wanted, path) }) as Record<string, string>;
  const annotations = merged('metadata', 'annotations');
  // A plain apply leaves a Secret's values in this annotation, and kubectl would write the new ones there too.
  const leaks = isSecret(live) && LAST_APPLIED in annotations;
  if (leaks) delete annotations[LAST_APPLIED];
  const object = {
    ...live,
    metadata: { ...live.metadata, labels: merged('metadata', 'labels'), annotations },
    ...(wanted.data !== undefined && { data: merged('data') }),
  };
  return { action: !leaks && covers(live, object) ? 'unchanged' : 'configured', object };
}

export function namespaceObject(name: string): KubeObject {
  return { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
}

/** The server cannot judge an object in a namespace that a dry run only pretends to create. */
export function judgeable(objects: readonly KubeObject[], merges: readonly Merge[]): KubeObject[] {
  const isNew = ({ action, object }: Merge): boolean => action === 'created' && object.kind === 'Namespace';
  const pretended = new Set(merges.filter(isNew).map(({ object }) => object.metadata.name));
  return objects.filter(({ metadata }) => !pretended.has(metadata.namespace ?? ''));
}

/** Two calls at most. Namespaces must come before what is in them. */
export async function writeMerges(kubectl: Kubectl, merges: readonly Merge[], dryRun = false): Promise<void> {
  const objects = (wanted: Action): KubeObject[] =>
    merges.filter(({ action }) => action === wanted).map(({ object }) => object);
  await kubectl.create(dryRun ? judgeable(objects('created'), merges) : objects('created'));
  await kubectl.replace(objects('configured'));
}
