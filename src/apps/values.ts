import { isDeepStrictEqual } from 'node:util';
import { type DataMap, type DataPath, isMap, setKey, valueAt } from '../yaml/data.js';

/** A copy of `target` with `value` at `path`. Missing maps on the way are made; `undefined` removes a key. */
export function withValueAt<Target>(target: Target, path: DataPath, value: unknown): Target {
  const [key, ...rest] = path;
  if (key === undefined) return value as Target;
  const child = withValueAt(valueAt(target, [key]), rest, value);
  if (Array.isArray(target)) return target.map((item, index) => (index === Number(key) ? child : item)) as Target;
  const copy: DataMap = isMap(target) ? { ...target } : {};
  if (child === undefined) delete copy[key];
  else setKey<unknown>(copy, String(key), child);
  return copy as Target;
}

/** `changes` over `base`: maps merge, `null` removes a key, and anything else replaces what was there. */
export function mergeValues(base: Readonly<DataMap>, changes: Readonly<DataMap>): DataMap {
  const merged = { ...base };
  for (const [key, change] of Object.entries(changes)) {
    const before = valueAt(base, [key]);
    if (change === null) delete merged[key];
    else setKey(merged, key, isMap(change) ? mergeValues(isMap(before) ? before : {}, change) : change);
  }
  return merged;
}

/** The outermost places where two values differ. A list counts as one value, since Helm replaces a list whole. */
export function differingPaths(left: unknown, right: unknown, path: DataPath = []): DataPath[] {
  if (!isMap(left) || !isMap(right)) return isDeepStrictEqual(left, right) ? [] : [path];
  const keys = new Set([...Object.keys(left), ...Object.keys(right)]);
  return [...keys].flatMap((key) => differingPaths(valueAt(left, [key]), valueAt(right, [key]), [...path, key]));
}
