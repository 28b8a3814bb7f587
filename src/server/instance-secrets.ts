// A sound instance file holds only references to secrets. One that was edited by hand may hold the secret itself.

import type { InputField, InputType } from '../apps/model.js';
import { looksLikeReference } from '../apps/secrets/references.js';
import { type DataPath, isMap, valueAt, withValueAt } from '../base/data.js';
import { MASK } from '../cluster/redact.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { parseSpans, placeOf, rangeOf } from '../yaml/spans.js';

type Type = (InputType & Partial<InputField>) | undefined;

/** The values that may be secrets. One that the app does not know may be a secret under a misspelt name. */
function secretPaths(type: Type, value: unknown, path: DataPath = []): DataPath[] {
  if (Array.isArray(value)) {
    const items = type?.secret || type?.kind === 'any' ? type : type?.items;
    return value.flatMap((item, index) => secretPaths(items, item, [...path, index]));
  }
  if (!isMap(value)) {
    const isPublic = type && !type.secret && !String(value).includes('PRIVATE KEY');
    return isPublic || (type && looksLikeReference(String(value))) ? [] : [path];
  }
  const typeOf = (key: string): Type => {
    if (type?.secret || type?.kind === 'any') return type;
    if (type?.kind === 'ssh-key' && key === 'private') return { ...type, secret: true };
    return type?.fields?.find(({ name }) => name === key) ?? type?.items;
  };
  return Object.entries(value).flatMap(([key, item]) => secretPaths(typeOf(key), item, [...path, key]));
}

export function withoutSecrets<Values>(input: InputType, values: Values): Values {
  return secretPaths(input, values).reduce((rest, path) => withValueAt(rest, path, undefined), values);
}

/** The text of an instance's file, with a mask for each such value. Nothing if it is not YAML. */
export function maskedFile(input: InputType | undefined, text: string): string | undefined {
  const yaml = orNothing(() => parseSpans(text, undefined));
  if (!yaml) return undefined;
  const ranges = yaml.documents.flatMap((data, document) => {
    const values = valueAt(data, ['spec', 'values']);
    const paths =
      values === undefined ? [] : secretPaths(isMap(values) ? input : undefined, values, ['spec', 'values']);
    return paths.flatMap((path) => placeOf(yaml, document, path)?.span ?? []);
  });
  return [...new Set(ranges)]
    .map((span) => rangeOf(yaml, span))
    .filter(([start, end]) => start < end)
    .sort(([a], [b]) => b - a)
    .reduce((masked, [start, end]) => masked.slice(0, start) + MASK + masked.slice(end), text);
}
