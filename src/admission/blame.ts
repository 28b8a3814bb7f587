import { type DataPath, formatPath, listAt, withValueAt } from '../base/data.js';

const MAX_ROUNDS = 8;
const MAX_ITEMS_TRIED = 50;

/**
 * Finds the field for which an expression refuses an object. `lastRead` runs the expression, and gives the last field
 * that it read, or nothing if it takes the object. That field may lie in an innocent list item, as when a variable
 * gathers every image first. So each list on the way is cut down to one item for which the expression still refuses.
 */
export function blame<Value>(object: Value, lastRead: (object: Value) => DataPath | undefined): DataPath {
  /** The index of the item that was kept, by the path of its list. */
  const kept = new Map<string, number>();
  const original = (path: DataPath): DataPath =>
    path.map((step, depth) => (typeof step === 'number' ? (kept.get(formatPath(path.slice(0, depth))) ?? step) : step));
  let current = object;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const path = lastRead(current) ?? [];
    const depth = path.findIndex((step, at) => typeof step === 'number' && !kept.has(formatPath(path.slice(0, at))));
    if (depth < 0) return original(path);
    const list = path.slice(0, depth);
    const emptied = withValueAt(current, list, []);
    const items = listAt(current, list).slice(0, MAX_ITEMS_TRIED);
    const withoutItems = lastRead(emptied);
    // The server drops an empty list, so an expression may then fail on the list itself. That clears none of its items.
    if (withoutItems && formatPath(withoutItems) !== formatPath(list)) {
      current = emptied;
      continue;
    }
    const index = items.findIndex((item) => lastRead(withValueAt(current, list, [item])));
    if (index < 0) return original(list);
    current = withValueAt(current, list, [items[index]]);
    kept.set(formatPath(list), index);
  }
  return [];
}
