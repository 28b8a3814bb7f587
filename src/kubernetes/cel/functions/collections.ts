import { celLibrary, type Extension } from '../library.js';
import { metered, refuse, spend } from '../run.js';

type List = readonly unknown[];

/** A map literal is a plain object, and a map from an object's data is a Map. */
export function pairsOf(map: object): [unknown, unknown][] {
  return map instanceof Map ? [...map] : Object.entries(map);
}

function isCelMap(value: unknown): value is object {
  return typeof value === 'object' && value !== null && (value.constructor === Map || value.constructor === Object);
}

function equal(left: unknown, right: unknown): boolean {
  spend(1);
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right))
    return left.length === right.length && left.every((item, index) => equal(item, right[index]));
  if (isCelMap(left) && isCelMap(right)) {
    const [pairs, others] = [pairsOf(left), new Map(pairsOf(right))];
    return pairs.length === others.size && pairs.every(([key, value]) => equal(value, others.get(key)));
  }
  const [first, second] = [left?.valueOf(), right?.valueOf()];
  if (isNumber(first) && isNumber(second)) return first >= second && first <= second;
  return typeof left === 'object' && left?.constructor === right?.constructor && String(left) === String(right);
}

function isNumber(value: unknown): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

function compare(left: unknown, right: unknown): number {
  const [first, second] = [left?.valueOf(), right?.valueOf()] as [number, number];
  if (typeof first === 'object' || (typeof first !== typeof second && !(isNumber(first) && isNumber(second))))
    refuse('the items cannot be compared');
  return first < second ? -1 : first > second ? 1 : 0;
}

const includes = (list: List, value: unknown): boolean => list.some((item) => equal(item, value));
const containsAll = (list: List, wanted: List): boolean => wanted.every((item) => includes(list, item));
const sorted = (list: List): List => [...metered(list)].sort(compare);
const optional = (value: unknown): unknown => celLibrary().Optional.of(value);

function flatten(list: List, depth = 1n): List {
  return depth < 0n ? refuse('level must be non-negative') : metered(list.flat(Number(depth)));
}

function sum(list: List): unknown {
  // A TypeError is a gap of ours, so the rule is counted as not evaluated.
  if (!metered(list).every(isNumber)) throw new TypeError('only numbers are summed');
  return list.length === 0 ? 0n : (list as number[]).reduce((total, item) => total + item);
}

function isZero(value: unknown): boolean {
  return Array.isArray(value) ? value.length === 0 : isCelMap(value) ? pairsOf(value).length === 0 : !value;
}

/** Lists, sets, optionals, and the functions that `rewrite` puts into an expression. */
export const COLLECTIONS: Extension = {
  functions: {
    'k8s_metered(dyn): dyn': metered,
    'k8s_pairs(dyn): list': (value: object) =>
      metered(Array.isArray(value) ? value.map((item, index) => [BigInt(index), item]) : pairsOf(value)),
    'k8s_merge(list): map': (maps: object[]) => {
      const pairs = maps.flatMap(pairsOf);
      const merged = new Map(pairs);
      return merged.size === pairs.length ? merged : refuse('insert failed: key already exists');
    },
    'k8s_sortPairs(list): list': (pairs: List[]) =>
      [...pairs].sort(([left], [right]) => compare(left, right)).map(([, value]) => value),
    'list.isSorted(): bool': (list: List) =>
      metered(list).every((item, index) => index === 0 || compare(list[index - 1], item) <= 0),
    'list.sum(): dyn': sum,
    'list.min(): dyn': (list: List) => sorted(list)[0] ?? refuse('min called on empty list'),
    'list.max(): dyn': (list: List) => sorted(list).at(-1) ?? refuse('max called on empty list'),
    'list.indexOf(dyn): int': (list: List, value: unknown) => BigInt(list.findIndex((item) => equal(item, value))),
    'list.lastIndexOf(dyn): int': (list: List, value: unknown) =>
      BigInt(list.findLastIndex((item) => equal(item, value))),
    'list.slice(int, int): list': (list: List, start: bigint, end: bigint) =>
      start < 0n || start > end || end > list.length
        ? refuse('cannot slice: the indexes are out of range')
        : metered(list.slice(Number(start), Number(end))),
    'list.flatten(): list': flatten,
    'list.flatten(int): list': flatten,
    'list.distinct(): list': (list: List) => list.filter((item, index) => !includes(list.slice(0, index), item)),
    'list.reverse(): list': (list: List) => [...metered(list)].reverse(),
    'list.sort(): list': sorted,
    'list.first(): optional<dyn>': (list: List) => optional(list[0]),
    'list.last(): optional<dyn>': (list: List) => optional(list.at(-1)),
    'lists_range(int): list': (size: bigint) => {
      spend(Math.max(Number(size), 0));
      return Array.from({ length: Number(size) }, (_, index) => BigInt(index));
    },
    'sets_contains(list, list): bool': containsAll,
    'sets_equivalent(list, list): bool': (left: List, right: List) =>
      containsAll(left, right) && containsAll(right, left),
    'sets_intersects(list, list): bool': (left: List, right: List) => right.some((item) => includes(left, item)),
    'optional_ofNonZeroValue(dyn): optional<dyn>': (value: unknown) => optional(isZero(value) ? undefined : value),
  },
};
