/** Follows one field back through the steps of a traced build. */

import { type DataPath, startsWithPath } from '../base/data.js';
import { field, isMapNode, isScalarNode, looseData, spelling } from './node.js';
import type { FieldWrite, Step, TextRef } from './step.js';
import { within } from './trace.js';

/** The way to a field. A list's item may be given by its name, which still finds one that a patch has removed. */
export type FieldPath = readonly (string | number | { readonly name: string })[];

export interface FieldEvent {
  readonly step: Step;
  readonly source: TextRef;
  /** Undefined if the step removed the field. */
  readonly value: unknown;
  readonly from?: FieldWrite['from'];
}

export interface PlacedEvent extends FieldEvent {
  /** The field in the object after the step. */
  readonly path: DataPath;
  /** How many steps came after it. */
  readonly age: number;
}

/** The steps that wrote a field, newest first. A map or list counts as written where it was made or replaced. */
export function* fieldHistory(lastStep: Step, wanted: FieldPath): Generator<PlacedEvent> {
  let age = 0;
  let path: FieldPath | undefined = wanted;
  for (let step: Step | undefined = lastStep; step && path; step = step.previous, age++) {
    const earlier: FieldPath | undefined = step.previous && pathBefore(step.node, step.previous.node, path);
    const before = earlier && follow(step.previous?.node, earlier);
    const after = follow(step.node, path);
    const event = eventOf(step, after, before);
    if (event) yield { ...event, path: after.path, age };
    path = earlier;
  }
}

/** How far a path leads in a node. */
interface Found {
  readonly path: DataPath;
  /** Undefined unless the whole path exists. */
  readonly node: unknown;
}

export function follow(root: unknown, wanted: FieldPath): Found {
  const path: (string | number)[] = [];
  let node = root;
  for (const step of wanted) {
    const key = keyIn(node, step);
    node = childOf(node, key);
    if (node === undefined) break;
    path.push(key);
  }
  return { path, node };
}

function keyIn(node: unknown, step: FieldPath[number]): string | number {
  if (typeof step !== 'object') return Array.isArray(node) ? Number(step) : String(step);
  const nameOf = (item: unknown): string => spelling(field(item, 'name') ?? field(field(item, 'metadata'), 'name'));
  return Array.isArray(node) ? node.findIndex((item) => nameOf(item) === step.name) : -1;
}

function childOf(node: unknown, key: string | number): unknown {
  return Array.isArray(node) ? node[Number(key)] : field(node, String(key));
}

function eventOf(step: Step, after: Found, before: Found | undefined): FieldEvent | undefined {
  if (after.node === undefined) {
    if (before?.node === undefined) return undefined;
    const removal = step.writes.findLast(({ path }) => startsWithPath(before.path, path));
    const source = removal ? placeIn(removal, step.previous?.node, before.path).source : step.source;
    return { step, source, value: undefined };
  }
  const stayed = before?.node !== undefined && isMapOrList(before.node) && isMapOrList(after.node);
  for (let index = step.writes.length - 1; index >= 0; index--) {
    const write = step.writes[index] as FieldWrite;
    if (!startsWithPath(after.path, write.path)) continue;
    const { source, node } = placeIn(write, step.node, after.path);
    if (write.node !== undefined && node === undefined) continue;
    const replacesList = Array.isArray(node) && Array.isArray(after.node) && node.length === after.node.length;
    if (stayed && write.merged && !replacesList) continue;
    if (write.merged && before?.node !== undefined && onlyPicksItem(write, step.node, after.path)) continue;
    const from = write.from && { ...write.from, path: [...write.from.path, ...after.path.slice(write.path.length)] };
    return { step, source, value: looseData(after.node), from };
  }
  if (stayed || (before?.node !== undefined && isSame(before.node, after.node))) return undefined;
  // The step changed the field on its way to another, as when it makes the map that a new label goes into.
  const inner = step.writes.find(({ path }) => startsWithPath(path, after.path));
  return { step, source: inner?.source ?? step.source, value: looseData(after.node) };
}

/**
 * A patch repeats the key of a list's item, such as a container's name, only to say which item it means. It counts as
 * setting that key only if it spells out the whole list.
 */
function onlyPicksItem(write: FieldWrite, object: unknown, path: DataPath): boolean {
  if (typeof path.at(-2) !== 'number') return false;
  const item = follow(object, path.slice(0, -1)).node;
  const isKey = path.at(-1) === ITEM_KEYS.find((key) => field(item, key) !== undefined);
  return isKey && !isSame(placeIn(write, object, path.slice(0, -2)).node, follow(object, path.slice(0, -2)).node);
}

/** Where a write spells out a field of `object`. If it does not, `node` is undefined and the place is the nearest above. */
function placeIn(write: FieldWrite, object: unknown, path: DataPath): { source: TextRef; node: unknown } {
  if (write.node === undefined) return { source: write.source, node: undefined };
  const inside: (string | number)[] = [];
  let [actual, node] = [follow(object, write.path).node, write.node as unknown];
  for (const step of path.slice(write.path.length)) {
    const key = Array.isArray(actual) && Array.isArray(node) ? matchingItem(actual, Number(step), node) : step;
    [actual, node] = [childOf(actual, step), childOf(node, key)];
    if (node === undefined) break;
    inside.push(key);
  }
  return { source: within(write.source, ...inside), node };
}

/** A path of `after` as a path of `before`, or nothing if it lies in a list item that is new. */
function pathBefore(after: unknown, before: unknown, path: FieldPath): FieldPath | undefined {
  if (after === before) return path;
  const steps: FieldPath[number][] = [];
  let [now, then] = [after, before];
  for (const step of path) {
    const moves = typeof step !== 'object' && Array.isArray(now) && Array.isArray(then) && Number(step) < now.length;
    const earlier = moves ? matchingItem(now as unknown[], Number(step), then as unknown[]) : step;
    if (earlier === -1) return undefined;
    steps.push(earlier);
    [now, then] = [childOf(now, keyIn(now, step)), childOf(then, keyIn(then, earlier))];
  }
  return steps;
}

// The keys by which Kubernetes merges lists. Mounts and ports have names too, but are not told apart by them.
const ITEM_KEYS = ['mountPath', 'devicePath', 'containerPort', 'port', 'ip', 'topologyKey', 'name'];

function hasSameKey(left: unknown, right: unknown): boolean {
  const both = (name: string): boolean => field(left, name) !== undefined && field(right, name) !== undefined;
  const agree = (name: string): boolean => isSame(field(left, name), field(right, name));
  const key = ITEM_KEYS.find(both);
  return key !== undefined && agree(key) && (!both('protocol') || agree('protocol'));
}

/** The index in `other` of an item of `list`, or -1. Patches move items, so equal content and keys come before places. */
function matchingItem(list: readonly unknown[], index: number, other: readonly unknown[]): number {
  const item = list[index];
  // Most patches add at one end, so these two places spare a search.
  const likely = [index, index + other.length - list.length].filter((at) => at >= 0 && at < other.length);
  for (const matches of [isSame, hasSameKey]) {
    const found = likely.find((at) => matches(item, other[at])) ?? other.findIndex((each) => matches(item, each));
    if (found >= 0) return found;
  }
  const stillThere = (kept: unknown): boolean => isSame(kept, other[index]) || hasSameKey(kept, other[index]);
  return list.length === other.length && !list.some(stillThere) ? index : -1;
}

function isMapOrList(node: unknown): boolean {
  return Array.isArray(node) || isMapNode(node);
}

/** Equal but for spelling and type, which many steps change in passing. */
function isSame(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (Array.isArray(left)) {
    return Array.isArray(right) && left.length === right.length && left.every((item, at) => isSame(item, right[at]));
  }
  if (isMapNode(left)) {
    const keys = Object.keys(left);
    const sameSize = isMapNode(right) && keys.length === Object.keys(right).length;
    return sameSize && keys.every((key) => isSame(left[key], field(right, key)));
  }
  if (right === undefined || isMapOrList(right)) return false;
  if (isScalarNode(left) && isScalarNode(right) && spelling(left) === spelling(right)) return true;
  return String(looseData(left)) === String(looseData(right));
}
