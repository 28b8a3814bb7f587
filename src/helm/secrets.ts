/**
 * A chart may put a secret anywhere, encoded in any way. So a release with secret values is rendered a second time
 * with decoys in their place, and whatever comes out differently is secret.
 */
import { isDeepStrictEqual } from 'node:util';
import { type DataMap, type DataPath, formatPath, isMap, mapAt, valueAt } from '../base/data.js';
import type { RenderedObject } from '../cluster/model.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { ChartFault, ChartObject } from './model.js';
import { counterparts, differences } from './pairs.js';
import { assign } from './set-value.js';

/** Data of the same shape in which every letter and digit differs. Booleans stay, or the chart would take other turns. */
export function disguise<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(disguise) as Value;
  if (isMap(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, disguise(item)])) as Value;
  if (typeof value === 'number' || typeof value === 'bigint') return Number(disguiseDigits(String(value))) as Value;
  if (typeof value !== 'string' || value === '') return value;
  const other = disguiseDigits(value).replace(/\p{L}/gu, (letter) => (letter.toLowerCase() === 'x' ? 'z' : 'x'));
  return (other === value ? `x${value}` : other) as Value;
}

function disguiseDigits(text: string): string {
  return text.replace(/\d/g, (digit) => (digit === '1' ? '2' : '1'));
}

/** An object with the `${NAME}` back in each field that a secret was substituted into. */
export function withoutSecrets({ object, secretPaths, substitution }: RenderedObject): KubeObject {
  if (!secretPaths?.length) return object;
  const copy = structuredClone(object);
  for (const path of secretPaths) {
    const written = substitution?.fields.find((field) => !field.inKey && isDeepStrictEqual(field.path, path));
    assign(copy as DataMap, { path, value: written?.text ?? disguise(valueAt(object, path)) });
  }
  return copy;
}

/** For each object, the fields that a run with other values made differently. If it made no such object, all but its identity. */
export function differingPaths(objects: readonly ChartObject[], others: readonly ChartObject[]): DataPath[][] {
  const paired = counterparts(objects, others);
  return objects.map(({ object }, index) => {
    const { apiVersion, kind, metadata } = object;
    const identity = { apiVersion, kind, metadata: { name: metadata.name, namespace: metadata.namespace } };
    const other = paired[index] ?? identity;
    const paths = differences(object, other);
    // Keys that the chart made from the values are hidden only with their whole map.
    const isRenamed = hasMoreData(object, other) && hasMoreData(other, object);
    return isRenamed ? [['data'], ...paths.filter(([field]) => field !== 'data')] : paths;
  });
}

function hasMoreData(object: unknown, other: unknown): boolean {
  return Object.keys(mapAt(object, ['data'])).some((key) => valueAt(other, ['data', key]) === undefined);
}

/** A message may quote a value, so of one about secrets only the template's name and line, or the key, are kept. */
export function withheld(fault: ChartFault): ChartFault {
  const place =
    /^(?:execution error at \(|template: |(?:YAML )?parse error (?:at \(|on ))?([\w./-]+\/templates\/[\w./-]+(?::\d+)?)/;
  const key = fault.valuesPath && formatPath(['values', ...fault.valuesPath]);
  const template = fault.code === 'helm-failed' ? (place.exec(fault.message)?.[1] ?? key) : undefined;
  return {
    ...fault,
    message: `it fails${template ? ` at ${template}` : ''}, with a message that may hold a secret`,
    hint: 'Check the secret values. To see the message, try harmless ones, inline or in a ConfigMap.',
  };
}
