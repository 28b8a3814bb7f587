/**
 * kustomize edits YAML nodes, not values, and some of their spelling reaches its output. The engine therefore works
 * on maps, lists, strings and StyledScalars, and turns them into plain data at the end.
 */

import { type DataMap, isMap, setKey } from '../base/data.js';
import { remember } from '../base/remember.js';
import { fail } from '../diagnostics/diagnostic.js';
import { scalarStyle } from '../yaml/emit-scalar.js';
import { goFloat, readGoNumber, scalarReaders } from '../yaml/scalars.js';
import { BLANK_IN_FLOW, NON_STRING_KEY, readPlainScalar, StyledScalar } from '../yaml/styled.js';

export function isMapNode(node: unknown): node is DataMap {
  return isMap(node) && !(node instanceof StyledScalar);
}

export function isScalarNode(node: unknown): node is string | StyledScalar {
  return typeof node === 'string' || node instanceof StyledScalar;
}

/** Absent, left out or written as null. */
export function isNullNode(node: unknown): boolean {
  return node === undefined || node === null || (node instanceof StyledScalar && node.value === null);
}

export function field(node: unknown, key: string): unknown {
  return isMapNode(node) && Object.hasOwn(node, key) ? node[key] : undefined;
}

/** A scalar as it is spelled; anything else is empty. */
export function spelling(node: unknown): string {
  return typeof node === 'string' ? node : node instanceof StyledScalar ? node.text : '';
}

/** Like `spelling`, but a null is empty too. */
export function textOf(node: unknown): string {
  return isNullNode(node) ? '' : spelling(node);
}

export function mapValues(map: Readonly<DataMap>, change: (value: unknown, key: string) => unknown): DataMap {
  const changed: DataMap = {};
  for (const key of Object.keys(map)) setKey(changed, key, change(map[key], key));
  return changed;
}

/** A copy of a map with one key set, or removed if `value` is undefined. */
export function withField(map: unknown, key: string, value: unknown): DataMap {
  const copy = isMapNode(map) ? { ...map } : {};
  if (value === undefined) delete copy[key];
  else setKey(copy, key, value);
  return copy;
}

/**
 * A label or annotation that kustomize put in several places of an object. It is one node in them all, so to
 * overwrite it in one place (the object's labels) overwrites it in the others (its selector).
 */
export class SharedScalar extends StyledScalar {
  constructor(scalar: string | StyledScalar) {
    super(spelling(scalar), 'plain');
    if (typeof scalar !== 'string') Object.assign(this, scalar);
  }
}

/** A copy that may be changed in place. */
export function cloneNode(root: unknown): unknown {
  const copies = new Map<SharedScalar, SharedScalar>();
  const clone = (node: unknown): unknown => {
    if (Array.isArray(node)) return node.map(clone);
    if (node instanceof SharedScalar) return remember(copies, node, () => new SharedScalar(node));
    return isMapNode(node) ? mapValues(node, clone) : node;
  };
  return clone(root);
}

/** Writes a field of a map that `cloneNode` made, in the style of the value that is there. */
export function overwrite(map: DataMap, key: string, value: unknown): void {
  const previous = field(map, key);
  const next = inStyleOf(previous, value);
  if (previous instanceof SharedScalar && isScalarNode(next)) Object.assign(previous, new SharedScalar(next));
  else setKey(map, key, next);
}

/** A string that kustomize writes itself. It quotes one that could be taken for another type. */
export function stringNode(text: string): string | StyledScalar {
  const ambiguous = text !== '' && scalarReaders.kubernetes(text) !== text;
  return ambiguous || text.includes('\n') ? new StyledScalar(text, 'quoted') : text;
}

/** A key that kustomize writes itself. It never quotes one, so `22` becomes a number. */
export function keyNode(text: string): string {
  return String(readPlainScalar(text));
}

/** `next` written over `previous`, whose style it takes: a number put in place of quoted text becomes text. */
export function inStyleOf(previous: unknown, next: unknown): unknown {
  if (previous === undefined || !isScalarNode(next)) return next;
  if (previous instanceof StyledScalar && previous.style !== 'plain') {
    return new StyledScalar(spelling(next), previous.style);
  }
  return typeof next === 'string' || next.style === 'plain' ? next : next.text;
}

/** Text written over `previous` with no type of its own. */
export function retyped(previous: unknown, text: string): unknown {
  return inStyleOf(previous, readPlainScalar(text));
}

/** What js-yaml makes of a map that stands as a key. */
const MAP_AS_KEY = '[object Object]';

/** The data that a node gives when kustomize prints it and reads it back, which is how it makes JSON. */
export function toData(node: unknown, printed = true, under = 'a field'): unknown {
  if (typeof node !== 'object' || node === null) return node;
  if (Array.isArray(node)) return node.map((item) => toData(item, printed, under));
  if (node instanceof StyledScalar) {
    if (typeof node.value === 'number' && !Number.isFinite(node.value)) {
      fail('not-json', `${node.text} is a number that JSON cannot hold`, { hint: 'Put it in quotes.' });
    }
    if (printed && node === BLANK_IN_FLOW) return '';
    return printed && node.style === 'folded' ? refold(node.text) : node.value;
  }
  return mapValues(node as DataMap, (value, key) => {
    if (key === MAP_AS_KEY) {
      fail('not-json', `${under} holds {{ ... }}, which YAML reads as a map with a map for a key`, {
        hint: 'Put the value in quotes. kustomize cannot turn such a key into JSON.',
      });
    }
    if (key.startsWith(NON_STRING_KEY)) {
      fail('not-json', `the key ${key.slice(1)} is not a string, and kustomize cannot turn it into JSON`, {
        hint: 'Put it in quotes. As a label, an annotation or the key of a generator, it needs another name.',
      });
    }
    return toData(value, printed, key);
  });
}

/** Go prints such text in double quotes, whatever its style. */
const UNFIT_FOR_A_BLOCK = / $| \n|[^\t\n -~\u00a0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;

/** Go's printer doubles a line break of a folded scalar by how the text starts, not by how the next line does. */
function refold(text: string): string {
  if (UNFIT_FOR_A_BLOCK.test(text)) return text;
  // Each pattern looks behind only after a line break: to do so at every character would stall on a long line.
  if (/^\n*[ \t]/.test(text)) {
    return text.replace(/\n(?<=^[^ \t\n].*\n)(\n*)(?=[^ \t\n])/gm, (_all, more: string) => more || ' ');
  }
  return text.replace(/\n(?<=(?:^|\n)[^ \t\n][^\n]*\n)(?:\n*(?=[ \t])|\n+$)/g, '$&\n');
}

/** The nodes of data that went through JSON, where every number is a float. */
export function fromData(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(fromData);
  if (isMap(data)) return mapValues(data, fromData);
  if (typeof data === 'string') {
    return scalarStyle(data, true) === 'plain' ? data : new StyledScalar(data, 'quoted');
  }
  if (typeof data !== 'number' && typeof data !== 'bigint') return new StyledScalar(String(data), 'plain', data);
  const float = Number(data);
  return new StyledScalar(goFloat(float), 'plain', readGoNumber(String(float)));
}

/** The data of a node at any stage of a build, when it may still hold what JSON cannot. */
export function looseData(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(looseData);
  if (node instanceof StyledScalar) return node.style === 'folded' ? refold(node.text) : node.value;
  return isMap(node) ? mapValues(node, looseData) : node;
}
