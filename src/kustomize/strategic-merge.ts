/**
 * kustomize's strategic merge, which is not the API server's: it visits every field of the object, patched or not,
 * and puts a patch's list items first. It works in place, on copies, because an item may be visited twice.
 */

import { type DataMap, type DataPath, formatPath, setKey } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { KIND_TYPES, MERGE_TYPES, type MergeField } from './builtin-kinds.js';
import { identitiesOf, itemWith, keysInUse, putItem, withKeptItems } from './keyed-list.js';
import { cloneNode, field, isMapNode, isNullNode, overwrite, spelling, stringNode, textOf } from './node.js';

const DIRECTIVE = '$patch';

/** The patched object, or undefined if the patch deletes it. */
export function strategicMerge(object: Readonly<DataMap>, patch: Readonly<DataMap>): DataMap | undefined {
  return merge(cloneNode(object), cloneNode(patch), undefined, []) as DataMap | undefined;
}

function shapeOf(node: unknown): string {
  return Array.isArray(node) ? 'a list' : isMapNode(node) ? 'a map' : 'a single value';
}

/** `undefined` is an absent field, in the arguments and in the result. */
function merge(old: unknown, patch: unknown, schema: MergeField | undefined, path: DataPath): unknown {
  if (isNullNode(patch) && patch !== undefined) return undefined;
  // A null that is spelled out survives, and one that is merely left blank does not.
  if (isNullNode(old) && patch === undefined) return spelling(old) ? old : undefined;
  if (!isNullNode(old) && patch !== undefined && shapeOf(old) !== shapeOf(patch)) {
    fail('patch-failed', `${formatPath(path)} is ${shapeOf(old)} in the object, but ${shapeOf(patch)} in the patch`, {
      hint: 'Give it the same shape in both, or replace it with a JSON patch.',
    });
  }
  const present = isNullNode(old) ? undefined : old;
  const either = patch ?? present;
  if (isMapNode(either)) return mergeMaps(present as DataMap | undefined, patch as DataMap | undefined, schema, path);
  if (!Array.isArray(either) || !schema?.keys) return either;
  return mergeLists(present as unknown[] | undefined, patch as unknown[] | undefined, schema, path);
}

function checkedDirective(directive: unknown, path: DataPath): string {
  const name = spelling(directive);
  if (name === 'merge' || name === 'replace' || name === 'delete') return name;
  return fail('patch-failed', `"${DIRECTIVE}: ${name}" at ${formatPath(path) || 'the top'} is unknown`, {
    hint: 'Use delete, replace or merge.',
  });
}

function typeOfObject(node: unknown): string | undefined {
  const kind = field(node, 'kind');
  return kind === undefined ? undefined : KIND_TYPES.get(`${textOf(field(node, 'apiVersion'))} ${textOf(kind)}`);
}

function mergeMaps(
  old: DataMap | undefined,
  patch: DataMap | undefined,
  schema: MergeField | undefined,
  path: DataPath,
): DataMap | undefined {
  // A built-in object inside a custom one merges as it would on its own.
  const fields = MERGE_TYPES[schema?.type ?? typeOfObject(old) ?? typeOfObject(patch) ?? ''];
  let directive = 'merge';
  if (patch?.[DIRECTIVE] !== undefined) {
    directive = checkedDirective(patch[DIRECTIVE], path);
    delete patch[DIRECTIVE];
  }
  const map: DataMap | undefined = directive === 'replace' ? patch : (old ?? patch);
  if (directive === 'delete' || !map) return undefined;
  const keys = patch && patch !== map ? Object.keys({ ...map, ...patch }).sort() : Object.keys(map);
  for (const key of keys) {
    const [before, change] = [field(map, key), field(patch, key)];
    const merged = merge(before, change, field(fields, key) as MergeField | undefined, [...path, key]);
    const after = typeof merged === 'string' ? stringNode(merged) : merged;
    if (after === undefined) delete map[key];
    else if (merged === before) setKey<unknown>(map, key, after);
    else overwrite(map, key, after);
  }
  return map;
}

/** Takes a lone `- $patch: ...` item out of a list. */
function takeListDirective(patch: unknown[], path: DataPath): string {
  const item = patch.find((candidate) => field(candidate, DIRECTIVE) !== undefined);
  if (!isMapNode(item) || Object.keys(item).length > 1) return 'merge';
  const directive = checkedDirective(item[DIRECTIVE], path);
  putItem(patch, [DIRECTIVE], [directive], undefined);
  return directive;
}

function mergeLists(
  old: unknown[] | undefined,
  patch: unknown[] | undefined,
  { type, keys: allKeys = [] }: MergeField,
  path: DataPath,
): unknown[] | undefined {
  const directive = old && patch ? takeListDirective(patch, path) : 'merge';
  const list = directive === 'replace' ? patch : (old ?? patch);
  if (directive === 'delete' || !list) return undefined;
  if (allKeys.length === 0) return mergeSets(list, patch ?? []);

  const identities = identitiesOf([...(patch ?? []), ...list], allKeys);
  const keys = keysInUse(identities, allKeys);
  const merged: unknown[] = [];
  for (const identity of identities) {
    const values = keys.map((key) => identity[allKeys.indexOf(key)] ?? '');
    const item = merge(itemWith(list, keys, values), itemWith(patch, keys, values), { type }, [
      ...path,
      values[0] ?? '',
    ]);
    if (isMapNode(item) && Object.keys(item).length > 0) putItem(merged, keys, values, item);
    else putItem(list, keys, values, undefined);
  }
  const result = identities.length > 0 ? withKeptItems(merged, list, keys) : list;
  list.splice(0, list.length, ...result);
  return list;
}

/** A merged list of scalars, such as finalizers. */
function mergeSets(old: readonly unknown[], patch: readonly unknown[]): unknown[] {
  const items = [...patch, ...old].filter((item) => !isNullNode(item));
  if (items.some((item) => typeof item === 'object' && spelling(item) === '')) {
    fail('patch-failed', 'a list of plain values holds a map or a list', { hint: 'Keep only plain values in it.' });
  }
  return [...new Map(items.map((item) => [spelling(item), item])).values()];
}
