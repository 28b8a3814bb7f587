/** Lists whose items a strategic merge tells apart by keys. An empty value stands for a key that an item lacks. */
import { fail } from '../diagnostics/diagnostic.js';
import { field, isMapNode, isNullNode, spelling, textOf } from './node.js';

type Values = readonly string[];

/** The distinct key values of the items. Of two that differ only in a key that one lacks, both become the fuller. */
export function identitiesOf(items: readonly unknown[], keys: Values): Values[] {
  const all = items.map((item) => keys.map((key) => textOf(field(item, key))));
  const identities: Values[] = [...new Map(all.map((values) => [values.join('\0'), values])).values()];
  if (keys.length === 1) return identities;
  for (const [i, left] of identities.entries()) {
    for (const [j, right] of identities.entries()) {
      const shared = left.some((value, k) => value === right[k]);
      if (!shared || left.some((value, k) => value && right[k] && value !== right[k])) continue;
      const fuller = left.map((value, k) => value || (right[k] ?? ''));
      identities[i] = fuller;
      identities[j] = fuller;
    }
  }
  return identities;
}

/** The keys that any item has; all of them if none does. */
export function keysInUse(identities: readonly Values[], keys: Values): Values {
  const used = keys.filter((_key, index) => identities.some((values) => values[index]));
  return used.length > 0 ? used : keys;
}

export function itemWith(list: readonly unknown[] | undefined, keys: Values, values: Values): unknown {
  const given = keysInUse([values], keys);
  const holds = (item: unknown, key: string): boolean =>
    field(item, key) !== undefined && spelling(field(item, key)) === values[keys.indexOf(key)];
  return list?.find((item) => given.every((key) => holds(item, key)));
}

/**
 * Replaces the items that match with `item`, or appends it; `undefined` removes them. Here an empty value matches
 * every item that has the key, which is why a patch item without its key wipes out its neighbours.
 */
export function putItem(list: unknown[], keys: Values, values: Values, item: unknown): void {
  const matches = (other: unknown): boolean =>
    values.length > 0 &&
    values.every((value, index) => {
      const found = field(other, keys[index] ?? '');
      return found !== undefined && (value === '' || spelling(found) === value);
    });
  const kept = list.filter((other) => !isNullNode(other) && !(isMapNode(other) && Object.keys(other).length === 0));
  if (!values[0] && !kept.every(isMapNode)) refuseItem(keys);
  const next = kept.flatMap((other) => (!matches(other) ? (values.length > 0 ? [other] : []) : item ? [item] : []));
  if (item && !kept.some(matches)) next.push(item);
  list.splice(0, list.length, ...next);
}

/** The merged items, overlaid with those that stayed in the object's own list. */
export function withKeptItems(merged: unknown[], kept: readonly unknown[], keys: Values): unknown[] {
  for (const item of kept) {
    if (!isMapNode(item) && !isNullNode(item)) refuseItem(keys);
    const present = keys.filter((key) => field(item, key) !== undefined);
    if (present.length < keys.length) merged.push(item);
    const values = present.map((key) => spelling(field(item, key)));
    if (keys.length > 1) putItem(merged, keys, values, undefined);
    putItem(merged, keys, values, item);
  }
  return merged;
}

function refuseItem(keys: Values): never {
  return fail('patch-failed', `a list that merges by ${keys[0]} has an item that is not a map`, {
    hint: `Write each item as "- ${keys[0]}: ...".`,
  });
}
