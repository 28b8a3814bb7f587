// A sound instance file holds only references to secrets. One that was edited by hand may hold the secret itself.

import { type DataMap, type DataPath, isMap, withValueAt } from '../../base/data.js';
import { MASK } from '../../cluster/redact.js';
import { takesSecrets } from '../definition/faults.js';
import type { InputField, InputType } from '../model.js';
import { looksLikeReference } from './references.js';

/** Undefined where the app is broken, or has no such input. */
type Type = (InputType & Partial<InputField>) | undefined;

/** The values that may be secrets. One that the app does not know may be a secret under a misspelt name. */
export function clearSecretPaths(type: Type, value: unknown, path: DataPath = []): DataPath[] {
  if (Array.isArray(value)) {
    const items = type?.secret || type?.kind === 'any' ? type : type?.items;
    return value.flatMap((item, index) => clearSecretPaths(items, item, [...path, index]));
  }
  if (!isMap(value)) return type && isPublic(type, String(value)) ? [] : [path];
  const typeOf = (key: string): Type => {
    if (type?.secret || type?.kind === 'any') return type;
    if (type?.kind === 'ssh-key' && key === 'private') return { ...type, secret: true };
    return type?.fields?.find(({ name }) => name === key) ?? type?.items;
  };
  return Object.entries(value).flatMap(([key, item]) => clearSecretPaths(typeOf(key), item, [...path, key]));
}

function isPublic(type: NonNullable<Type>, text: string): boolean {
  if (looksLikeReference(text)) return true;
  // A whole map may be written as text, as in `db: "{password: x}"`.
  return !type.secret && !takesSecrets(type) && !text.includes('PRIVATE KEY');
}

export function withSecretsMasked(input: Type, values: Readonly<DataMap>): Readonly<DataMap> {
  return clearSecretPaths(input, values).reduce((masked, path) => withValueAt(masked, path, MASK), values);
}
