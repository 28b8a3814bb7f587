/** JSON patches as kustomize's Go library applies them: looser than RFC 6902, so no npm library gives its answers. */
import { isDeepStrictEqual } from 'node:util';
import { type DataMap, type DataPath, isMap, pointerKeys, setKey, stringAt, valueAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { NeedsKustomize } from './files.js';
import { cloneNode } from './node.js';

const OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test'];

interface Place {
  readonly parent: DataMap | unknown[];
  readonly key: string;
  readonly pointer: string;
}

function refuse(message: string, hint: string): never {
  return fail('patch-failed', message, { hint });
}

function refuseMissing(pointer: string): never {
  return refuse(`${pointer} does not exist`, 'Correct the path, or add its parent first. A "/" in a key is "~1".');
}

/** A negative index counts from the end. */
function indexIn(length: number, { key, pointer }: Omit<Place, 'parent'>): number {
  const index = /^[-+]?\d+$/.test(key) ? Number(key) : Number.NaN;
  return index >= -length && index < length ? (index + length) % length : refuseMissing(pointer);
}

function get(place: Place): unknown {
  const { parent, key } = place;
  return Array.isArray(parent) ? parent[indexIn(parent.length, place)] : valueAt(parent, [key]);
}

/** The field that an operation has just set at `pointer`. */
export function pathOf(document: DataMap, pointer: string): DataPath {
  const path: (string | number)[] = [];
  for (const key of pointerKeys(pointer)) {
    const parent = valueAt(document, path);
    const index = key === '-' ? -1 : Number(key);
    path.push(Array.isArray(parent) ? (index + parent.length) % parent.length : key);
  }
  return path;
}

function find(document: DataMap, operation: DataMap, member: 'path' | 'from'): Place {
  const pointer = stringAt(operation, [member]) ?? refuse(`an operation has no ${member}`, `Add "${member}: /...".`);
  if (pointer === '') throw new NeedsKustomize('a JSON patch of a whole object');
  const keys = pointerKeys(pointer);
  let place: Place = { parent: document, key: keys[0] ?? refuseMissing(pointer), pointer };
  for (const key of keys.slice(1)) {
    const parent = get(place);
    place = isMap(parent) || Array.isArray(parent) ? { parent, key, pointer } : refuseMissing(pointer);
  }
  return place;
}

function add(place: Place, value: unknown): void {
  const { parent, key } = place;
  if (!Array.isArray(parent)) setKey(parent, key, value);
  else parent.splice(key === '-' ? parent.length : indexIn(parent.length + 1, place), 0, value);
}

function remove(place: Place): void {
  const { parent, key, pointer } = place;
  if (Array.isArray(parent)) parent.splice(indexIn(parent.length, place), 1);
  else if (Object.hasOwn(parent, key)) delete parent[key];
  else refuseMissing(pointer);
}

function take(document: DataMap, operation: DataMap): unknown {
  const from = find(document, operation, 'from');
  if (/^\/metadata(?:\/annotations)?$/.test(from.pointer)) {
    throw new NeedsKustomize("a JSON patch that copies kustomize's own annotations");
  }
  const taken = cloneNode(get(from) ?? null);
  if (operation.op === 'move') remove(from);
  return taken;
}

/** Applies one operation, in place. */
export function applyOperation(document: DataMap, operation: DataMap): void {
  const { op } = operation;
  if (!OPERATIONS.includes(String(op))) refuse(`the operation "${op}" is unknown`, `Use ${OPERATIONS.join(', ')}.`);
  const value = op === 'move' || op === 'copy' ? take(document, operation) : cloneNode(operation.value ?? null);
  const place = find(document, operation, 'path');
  if (op === 'test') {
    if (isDeepStrictEqual(get(place) ?? null, value)) return;
    refuse(`the test of ${place.pointer} failed`, 'Correct the expected value, or narrow the target.');
  }
  // To replace a key that is missing is to add it.
  if (op === 'remove' || (op === 'replace' && Array.isArray(place.parent))) remove(place);
  if (op !== 'remove') add(place, value);
}
