/**
 * A chart may put a secret anywhere, encoded in any way. So a release with secret values is rendered a second time
 * with decoys in their place, and whatever comes out differently is secret.
 */
import { isDeepStrictEqual } from 'node:util';
import { type DataMap, type DataPath, isMap, valueAt } from '../base/data.js';
import type { RenderedObject } from '../cluster/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { ChartObject } from './model.js';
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

/** Marks the secret fields of each object. One that the decoys did not make is secret in all but its identity. */
export function withSecretPaths(objects: readonly ChartObject[], decoys: readonly ChartObject[]): ChartObject[] {
  const unmatched = new Set(decoys.map(({ object }) => object));
  const take = (fits: (decoy: KubeObject) => boolean): KubeObject | undefined => {
    const decoy = [...unmatched].find(fits);
    if (decoy) unmatched.delete(decoy);
    return decoy;
  };
  const namesakes = objects.map(({ object: { kind, metadata } }) =>
    take((decoy) => decoy.kind === kind && decoy.metadata.name === metadata.name),
  );
  return objects.map((item, index) => {
    const { apiVersion, kind, metadata } = item.object;
    const identity = { apiVersion, kind, metadata: { name: metadata.name, namespace: metadata.namespace } };
    const counterpart = namesakes[index] ?? take((decoy) => decoy.kind === kind) ?? identity;
    const secretPaths = differences(item.object, counterpart, []);
    return secretPaths.length > 0 ? { ...item, secretPaths } : item;
  });
}

function differences(real: unknown, decoy: unknown, path: DataPath): DataPath[] {
  if (isDeepStrictEqual(real, decoy)) return [];
  if (typeof real !== 'object' || real === null) return [path];
  // Keys may be secret too, and only masking their map hides them.
  const renamed =
    isMap(real) && path.length > 1 && Object.keys(real).some((key) => valueAt(decoy, [key]) === undefined);
  if (renamed) return [path];
  return Object.entries(real).flatMap(([key, item]) =>
    differences(item, valueAt(decoy, [key]), [...path, Array.isArray(real) ? Number(key) : key]),
  );
}

/** A message may quote a value, so of one about secrets only the template's name and line are kept. */
export function withheld(fault: Diagnostic): Diagnostic {
  const place =
    /^(?:execution error at \(|template: |(?:YAML )?parse error (?:at \(|on ))?([\w./-]+\/templates\/[\w./-]+(?::\d+)?)/;
  const template = fault.code === 'helm-failed' ? place.exec(fault.message)?.[1] : undefined;
  return {
    ...fault,
    message: `it fails${template ? ` at ${template}` : ''}, with a message that may hold a secret`,
    hint: 'Check the secret values. To see the message, try harmless ones, inline or in a ConfigMap.',
  };
}
