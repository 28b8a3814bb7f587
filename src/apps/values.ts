import { isDeepStrictEqual } from 'node:util';
import { type DataMap, type DataPath, isMap, setKey, valueAt } from '../base/data.js';

/** `changes` over `base`: maps merge, `null` removes a key, and anything else replaces what was there. */
export function mergeValues(base: Readonly<DataMap>, changes: Readonly<DataMap>): DataMap {
  const merged = { ...base };
  for (const [key, change] of Object.entries(changes)) {
    const before = valueAt(base, [key]);
    if (change === null) delete merged[key];
    else if (!isMap(change)) setKey(merged, key, change);
    else if (isMap(before) || !onlyRemoves(change))
      setKey<unknown>(merged, key, mergeValues(isMap(before) ? before : {}, change));
  }
  return merged;
}

/** Such a change must not make the maps that lead to what it removes. */
function onlyRemoves(change: unknown): boolean {
  return (
    change === null || (isMap(change) && Object.keys(change).length > 0 && Object.values(change).every(onlyRemoves))
  );
}

/** The outermost places where two values differ. A list counts as one value, since Helm replaces a list whole. */
export function differingPaths(left: unknown, right: unknown, path: DataPath = []): DataPath[] {
  if (!isMap(left) || !isMap(right)) return isDeepStrictEqual(left, right) ? [] : [path];
  const keys = new Set([...Object.keys(left), ...Object.keys(right)]);
  return [...keys].flatMap((key) => differingPaths(valueAt(left, [key]), valueAt(right, [key]), [...path, key]));
}
