import { type DataMap, mapAt } from '../base/data.js';
import type { KubeObject } from '../kubernetes/object.js';

/** The labels and annotations that a Kustomization puts on an object. */
export interface Stamp {
  readonly labels: Readonly<DataMap>;
  readonly annotations?: Readonly<DataMap>;
  /** All the labels that the object ends up with when substitution leaves its own alone. */
  readonly usualLabels?: Readonly<DataMap>;
}

/** The first label whose value is not text. Flux then reads the object as having none, and writes its own over them. */
export function unreadableLabel({ metadata }: KubeObject): string | undefined {
  const labels = mapAt(metadata, ['labels']);
  return Object.keys(labels).find((key) => typeof (labels[key] ?? '') !== 'string');
}

function readableLabels(object: KubeObject): DataMap {
  if (unreadableLabel(object) !== undefined) return {};
  return Object.fromEntries(
    Object.entries(mapAt(object.metadata, ['labels'])).map(([key, value]) => [key, value ?? '']),
  );
}

/** Owner labels, then `commonMetadata`, which may override even those. */
export function stampFor(built: KubeObject, name: string, namespace: string, commonMetadata: unknown): Stamp {
  const annotations = mapAt(commonMetadata, ['annotations']);
  const labels = {
    'kustomize.toolkit.fluxcd.io/name': name,
    'kustomize.toolkit.fluxcd.io/namespace': namespace,
    ...mapAt(commonMetadata, ['labels']),
  };
  return {
    labels,
    annotations: Object.keys(annotations).length > 0 ? annotations : undefined,
    usualLabels: { ...readableLabels(built), ...labels },
  };
}

/** Stamps `built`, or the `object` that substitution has just made of it. */
export function stamped(
  built: KubeObject,
  object: KubeObject,
  { labels, annotations, usualLabels }: Stamp,
): KubeObject {
  // What substitution has copied belongs to nobody else yet, and copying is most of the cost of a large fleet.
  const result: DataMap = object === built ? { ...object } : object;
  const metadata: DataMap = object.metadata === built.metadata ? { ...object.metadata } : object.metadata;
  if (annotations) metadata.annotations = { ...mapAt(metadata, ['annotations']), ...annotations };
  const isUsual = usualLabels !== undefined && metadata.labels === built.metadata.labels;
  metadata.labels = isUsual ? usualLabels : { ...readableLabels(object), ...labels };
  result.metadata = metadata;
  return result as KubeObject;
}
