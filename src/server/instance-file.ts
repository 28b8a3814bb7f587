// An app instance's file and values, as the page may see them.

import type { InputType } from '../apps/model.js';
import { clearSecretPaths } from '../apps/secrets/clear-values.js';
import { type DataMap, isMap, valueAt } from '../base/data.js';
import { MASK } from '../cluster/redact.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { parseSpans, placeOf, rangeOf } from '../yaml/spans.js';

/** The form sends back the values that it was given, and a mask must not be written to the file. */
export function withoutMasked(values: Readonly<DataMap>): DataMap {
  const kept = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(kept);
    return isMap(value) ? withoutMasked(value) : value === MASK ? undefined : value;
  };
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, kept(value)]));
}

/** The text of an instance's file, with a mask for each value that may be a secret. Nothing if it is not YAML. */
export function maskedFile(input: InputType | undefined, text: string): string | undefined {
  const yaml = orNothing(() => parseSpans(text, undefined));
  if (!yaml) return undefined;
  const ranges = yaml.documents.flatMap((data, document) => {
    const values = valueAt(data, ['spec', 'values']);
    const paths =
      values === undefined ? [] : clearSecretPaths(isMap(values) ? input : undefined, values, ['spec', 'values']);
    return paths.flatMap((path) => placeOf(yaml, document, path)?.span ?? []);
  });
  return [...new Set(ranges)]
    .map((span) => rangeOf(yaml, span))
    .filter(([start, end]) => start < end)
    .sort(([a], [b]) => b - a)
    .reduce((masked, [start, end]) => masked.slice(0, start) + MASK + masked.slice(end), text);
}
