import type * as z from 'zod';
import { type DataPath, isMap, setKey, valueAt } from '../../base/data.js';

/** Valid as a name of any sort. */
const ANY_NAME = 'x';
const NAMING_KEYS = ['name', 'template', 'namespace', 'cluster'];
/** No other check depends on which of its choices one of these has. */
const REQUIRED_CHOICES = ['apiVersion', 'role', 'effect', 'operator'];

/** Mending one field can show a fault in another: a substitution that loses its `type` has keys too many. */
const MAX_ROUNDS = 4;

/**
 * What can be used of a document that fails its schema, so that the rest of it is checked in the same run. A faulty
 * field is dropped, unless that would bring faults of its own: then it is replaced, or kept as it was written.
 */
export function salvage<Resource>(schema: z.ZodType<Resource>, data: unknown): Resource | undefined {
  const copy = structuredClone(data);
  const names: DataPath[] = [];
  let parsed = schema.safeParse(copy);
  for (let round = 0; round < MAX_ROUNDS && parsed.error; round++) {
    for (const issue of parsed.error.issues) {
      const path = issue.path as DataPath;
      if (issue.code === 'unrecognized_keys') {
        for (const key of issue.keys) put(copy, [...path, key], undefined);
      } else if (issue.code === 'invalid_format' && isName(path)) {
        put(copy, path, ANY_NAME);
        names.push(path);
      } else {
        put(copy, path, standIn(issue));
      }
      // A required field is gone for good, and with it the block or list that needs it.
      if (round > 0 && issue.code === 'invalid_type' && valueAt(copy, path) === undefined) dropHolder(copy, path);
    }
    parsed = schema.safeParse(copy);
  }
  for (const path of names) put(parsed.data, path, String(valueAt(data, path)));
  return parsed.data;
}

function isName(path: DataPath): boolean {
  return NAMING_KEYS.includes(String(path.at(-1))) || path.slice(-2).join('.') === 'namespace.default';
}

function standIn(issue: z.core.$ZodIssue): unknown {
  const [key, parent] = issue.path.toReversed();
  // A faulty value is still given: dropping it would report it again, as missing.
  if (parent === 'values' || key === 'default') return '';
  return issue.code === 'invalid_value' && REQUIRED_CHOICES.includes(String(key)) ? issue.values[0] : undefined;
}

function dropHolder(data: unknown, path: DataPath): void {
  const holder = path.slice(0, typeof path.at(-2) === 'number' ? -2 : -1);
  // Without its entries, all of a cluster's values would seem unused.
  if (holder.at(-1) !== 'templates') put(data, holder, undefined);
}

/** Sets a field of a map, or removes it. */
function put(data: unknown, path: DataPath, value: unknown): void {
  const parent = valueAt(data, path.slice(0, -1));
  if (path.length === 0 || !isMap(parent)) return;
  const key = String(path.at(-1));
  if (value === undefined) delete parent[key];
  else setKey(parent, key, value);
}
