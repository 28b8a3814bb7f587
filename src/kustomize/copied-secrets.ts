/** A replacement may copy a Secret's value into any object, where it must be masked too. */

import { type DataPath, isCollection } from '../base/data.js';
import type { BuiltResource } from './model.js';
import type { CopiedSecret, Resource } from './resource.js';

/** Every single value in `data`, which lies at `path`, as text. */
export function* scalarsOf(data: unknown, path: DataPath): Generator<[DataPath, string]> {
  if (!isCollection(data)) yield [path, String(data ?? '')];
  else {
    for (const [key, item] of Object.entries(data))
      yield* scalarsOf(item, [...path, Array.isArray(data) ? Number(key) : key]);
  }
}

/** Later patches may move a list's items, so a field is known by its keys alone. */
const keysOf = (path: DataPath): string => path.filter((step) => typeof step === 'string').join('\0');

/** Whether a field of an object holds a Secret's value, be it the Secret's own or a copy. */
export function isSecretField({ id, secrets = [] }: Resource, path: DataPath): boolean {
  if (id.kind === 'Secret' && id.group === '') return path[0] === 'data' || path[0] === 'stringData';
  return secrets.some(({ keys }) => `${keys}\0`.startsWith(`${keysOf(path)}\0`));
}

export function copiedSecrets(value: unknown, to: DataPath): CopiedSecret[] {
  return [...scalarsOf(value, to)].flatMap(([path, text]) => (text === '' ? [] : { keys: keysOf(path), text }));
}

/** The fields of a finished object that still hold what was copied. */
export function secretMarks(
  object: unknown,
  secrets: readonly CopiedSecret[],
): Pick<BuiltResource, 'secretPaths' | 'secretValues'> {
  const holds = ([path, value]: [DataPath, string]): boolean =>
    secrets.some(({ keys, text }) => keys === keysOf(path) && value.includes(text));
  const secretPaths = [...scalarsOf(object, [])].filter(holds).map(([path]) => path);
  return secretPaths.length > 0 ? { secretPaths, secretValues: secrets.map(({ text }) => text) } : {};
}
