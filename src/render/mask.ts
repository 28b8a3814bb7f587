import { type DataMap, type DataPath, isMap, stringAt, valueAt } from '../base/data.js';
import { isSecret, type KubeObject } from '../kubernetes/object.js';
import type { RenderedObject } from './model.js';

export const MASK = '**MASKED**';
const SOPS_MASK = '**SOPS**';

// A Secret that was exported from a cluster has all its data again in the annotation.
const SECRET_DATA: readonly DataPath[] = [
  ['data'],
  ['stringData'],
  ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration'],
];

/** An object as it may be shown: without a Secret's values, wherever they went, and without SOPS ciphertext. */
export function maskObject(rendered: RenderedObject): KubeObject {
  const { object, encrypted, unknownPaths = [] } = rendered;
  let masked = withoutSubstitutedSecrets(rendered);
  if (isSecret(object)) for (const path of SECRET_DATA) masked = replaceAt(masked, path, hideValues);
  if (!encrypted) return masked as KubeObject;

  for (const path of unknownPaths) {
    if (stringAt(object, path)?.includes('${')) continue;
    // As the flux command prints it.
    const mask = isSecret(object) && path[0] === 'data' ? Buffer.from(SOPS_MASK).toString('base64') : SOPS_MASK;
    masked = replaceAt(masked, path, () => mask);
  }
  const { sops: _sops, ...rest } = masked as KubeObject;
  return rest as KubeObject;
}

function hideValues(data: unknown): unknown {
  if (data === null) return null;
  return isMap(data) ? Object.fromEntries(Object.keys(data).map((key) => [key, MASK])) : MASK;
}

// An operator that is not a default leaves a part or a variant of the value, which no search would find.
const RESHAPES = /\$\{(?:#|\w+(?:[,^/#%]|:[^=?+-]))/;

function withoutSubstitutedSecrets({
  object,
  substitution,
  secretPaths = [],
  secretValues = [],
}: RenderedObject): unknown {
  if (secretPaths.length === 0) return object;
  const longestFirst = secretValues.toSorted((left, right) => right.length - left.length);
  let masked: unknown = object;
  // The deepest first, since masking a key changes the paths below it.
  for (const path of secretPaths.toSorted((left, right) => right.length - left.length)) {
    const fields = substitution?.fields.filter((field) => field.path.join('\0') === path.join('\0')) ?? [];
    const hide = (value: unknown): string => {
      if (typeof value !== 'string' || fields.some(({ text }) => RESHAPES.test(text))) return MASK;
      const hidden = longestFirst.reduce((text, secret) => text.replaceAll(secret, MASK), value);
      return hidden.includes(MASK) ? hidden : MASK;
    };
    if (!fields.every(({ inKey }) => inKey) || fields.length === 0) masked = replaceAt(masked, path, hide);
    if (fields.some(({ inKey }) => inKey))
      masked = replaceAt(masked, path.slice(0, -1), (map) => renamed(map, path.at(-1), hide));
  }
  return masked;
}

function renamed(map: unknown, key: unknown, rename: (key: string) => string): unknown {
  if (!isMap(map)) return map;
  return Object.fromEntries(Object.entries(map).map(([name, value]) => [name === key ? rename(name) : name, value]));
}

function replaceAt(value: unknown, [key, ...rest]: DataPath, replace: (value: unknown) => unknown): unknown {
  if (key === undefined) return replace(value);
  const inner = valueAt(value, [key]);
  if (inner === undefined) return value;
  const replaced = replaceAt(inner, rest, replace);
  return Array.isArray(value) ? value.with(Number(key), replaced) : { ...(value as DataMap), [key]: replaced };
}
