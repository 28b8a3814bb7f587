import { isDeepStrictEqual } from 'node:util';
import { type DataMap, type DataPath, isMap, setKey, valueAt } from '../yaml/data.js';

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
