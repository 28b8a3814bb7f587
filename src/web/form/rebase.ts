import { type DataPath, isMap, valueAt } from '../../base/data.js';

export interface Rebased {
  readonly values: unknown;
  /** Where both have changed, differently. The user's value is kept. */
  readonly conflicts: readonly DataPath[];
}

/** Whatever the order of keys, and taking an empty map for none. */
export function isSame(left: unknown, right: unknown): boolean {
  if (![left, right].some(isMap) || ![left, right].every((side) => side === undefined || isMap(side))) {
    return JSON.stringify(left) === JSON.stringify(right);
  }
  return keysOf(left, right).every((key) => isSame(valueAt(left, [key]), valueAt(right, [key])));
}

const keysOf = (...maps: unknown[]): string[] => [
  ...new Set(maps.flatMap((map) => (isMap(map) ? Object.keys(map) : []))),
];

/** Carries the user's edits, from `base` to `mine`, over to the values that the file has now. */
export function rebase(base: unknown, mine: unknown, stored: unknown, path: DataPath = []): Rebased {
  if (isSame(base, mine) || isSame(mine, stored)) return { values: stored, conflicts: [] };
  if (isSame(base, stored)) return { values: mine, conflicts: [] };
  if (![mine, stored].every((side) => side === undefined || isMap(side))) return { values: mine, conflicts: [path] };
  const fields = keysOf(stored, mine).map((key) => {
    const [old, own, current] = [base, mine, stored].map((side) => valueAt(side, [key]));
    return { key, ...rebase(old, own, current, [...path, key]) };
  });
  return {
    values: Object.fromEntries(fields.flatMap(({ key, values }) => (values === undefined ? [] : [[key, values]]))),
    conflicts: fields.flatMap(({ conflicts }) => conflicts),
  };
}
