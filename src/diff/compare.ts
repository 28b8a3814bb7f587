import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import type { DataPath } from '../base/data.js';
import { formatStep, isMap, listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import type { KubeObject } from '../kubernetes/object.js';
import { isSecret } from '../kubernetes/object.js';
import { toJson } from '../yaml/json.js';

/** A key, a list index, or the list item of that name. */
export type Step = string | number | { readonly name: string };

/** A value that differs. It is in clear, so it must be concealed before it enters a report. */
export interface Difference {
  readonly path: readonly Step[];
  readonly before: unknown;
  readonly after: unknown;
}

// Lists of named items in which the order has a meaning: what runs first, matches first or wins.
const ORDERED_LISTS = new Set(['initContainers', 'valuesFrom', 'substituteFrom', 'steps', 'middlewares', 'http']);

/** Past this many edits, finding the shortest diff takes too long, and the whole is shown as replaced. */
export const MAX_EDITS = 2000;

/** Where two values differ in meaning: key order does not count, and named list items are matched by name. */
export function compareValues(before: unknown, after: unknown, path: readonly Step[] = []): Difference[] {
  if (before === after) return [];
  if (isMap(before) && isMap(after)) {
    // Sorted, so that one edit gives one list of differences however each cluster's keys are ordered.
    const keys = [...Object.keys(before), ...Object.keys(after).filter((key) => !Object.hasOwn(before, key))];
    return keys
      .filter((key) => valueAt(before, [key]) !== valueAt(after, [key]))
      .sort()
      .flatMap((key) => compareValues(valueAt(before, [key]), valueAt(after, [key]), [...path, key]));
  }
  if (Array.isArray(before) && Array.isArray(after)) {
    const [namedBefore, namedAfter] = [byItemName(before), byItemName(after)];
    return namedBefore && namedAfter
      ? compareNamed(namedBefore, namedAfter, path)
      : compareInOrder(before, after, path);
  }
  return Object.is(before, after) ? [] : [{ path, before, after }];
}

export function sameMeaning(before: unknown, after: unknown): boolean {
  return compareValues(before, after).length === 0;
}

function byItemName(items: readonly unknown[]): Map<string, unknown> | undefined {
  const named = new Map<string, unknown>();
  for (const item of items) {
    const name = stringAt(item, ['name']) ?? stringAt(item, ['metadata', 'name']);
    if (name === undefined || named.has(name)) return undefined;
    named.set(name, item);
  }
  return named;
}

function compareNamed(before: Map<string, unknown>, after: Map<string, unknown>, path: readonly Step[]): Difference[] {
  const names = new Set([...before.keys(), ...after.keys()]);
  const differences = [...names].flatMap((name) =>
    compareValues(before.get(name), after.get(name), [...path, { name }]),
  );
  const orderBefore = [...before.keys()].filter((name) => after.has(name));
  const orderAfter = [...after.keys()].filter((name) => before.has(name));
  if (isDeepStrictEqual(orderBefore, orderAfter) || !orderMatters(path.at(-1), after)) return differences;
  return [...differences, { path: [...path, '$order'], before: orderBefore.join(', '), after: orderAfter.join(', ') }];
}

function orderMatters(list: Step | undefined, items: Map<string, unknown>): boolean {
  // `$(NAME)` in a variable sees only the variables before it.
  if (list === 'env') return toJson([...items.values()]).includes('$(');
  return typeof list === 'string' && ORDERED_LISTS.has(list);
}

/** Aligns the items that stay, so that one insertion is one difference. Items that replace others are compared. */
function compareInOrder(before: unknown[], after: unknown[], path: readonly Step[]): Difference[] {
  const runs = diffArrays(before, after, { comparator: sameMeaning, maxEditLength: MAX_EDITS });
  if (!runs) return [{ path, before, after }];
  const differences: Difference[] = [];
  let position = 0;
  for (const [index, { added, removed, value }] of runs.entries()) {
    if (removed && runs[index + 1]?.added) continue;
    const gone = removed ? value : added && runs[index - 1]?.removed ? (runs[index - 1]?.value ?? []) : [];
    const come = added ? value : [];
    for (let offset = 0; offset < Math.max(gone.length, come.length); offset++) {
      differences.push(...compareValues(gone[offset], come[offset], [...path, position + offset]));
    }
    if (!removed) position += value.length;
  }
  return differences;
}

/** `spec.containers[name=web].args[0]`, with odd keys quoted. */
export function formatSteps(path: readonly Step[]): string {
  return path
    .map((step, index) => (typeof step === 'object' ? `[name=${step.name}]` : formatStep(step, index)))
    .join('');
}

/** The API server stores a Secret's `stringData` under `data`, so moving a value from one to the other is no change. */
export function withDataMerged(object: KubeObject): KubeObject {
  if (!isSecret(object) || !isMap(object.stringData)) return object;
  const { stringData, ...rest } = object;
  return { ...rest, data: { ...mapAt(object, ['data']), ...stringData } };
}

/** A path with each named item by its index in `value`. Nothing, if `value` does not have that field. */
export function dataPath(value: unknown, steps: readonly Step[]): DataPath | undefined {
  const path: (string | number)[] = [];
  for (const step of steps) {
    path.push(
      typeof step === 'object' ? [...(byItemName(listAt(value, path))?.keys() ?? [])].indexOf(step.name) : step,
    );
  }
  return valueAt(value, path) === undefined ? undefined : path;
}
