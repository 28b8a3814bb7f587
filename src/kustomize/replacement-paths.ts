/** The dotted paths of `replacements`. kustomize reads those of a source and those of a target by different rules. */

import { type DataMap, type DataPath, setKey } from '../base/data.js';
import { readPlainScalar, StyledScalar } from '../yaml/styled.js';
import { NeedsKustomize } from './files.js';
import { field, isMapNode, isNullNode, isScalarNode, keyNode, spelling } from './node.js';
import { userPattern } from './select.js';

const INDEX = /^\+?\d+$/;
const FILTER = /^\[([^=]*)=(.*)\]$/s;

/** A scalar that a replacement made. It has no type of its own, so its text alone decides what it is read as. */
export class UntypedScalar extends StyledScalar {}

/** Splits at dots, but for those that are escaped or stand between brackets. */
function stepsOf(path: string): string[] {
  const parts = path
    .replace(/^\./, '')
    .split(/(?<!\\)\./)
    .map((part) => part.replaceAll('\\.', '.'));
  const steps: string[] = [];
  for (let at = 0; at < parts.length; at++) {
    let step = parts[at] ?? '';
    if (step.startsWith('[') && !step.endsWith(']')) {
      while (!step.endsWith(']') && at + 1 < parts.length) step += `.${parts[++at]}`;
      if (!step.includes('=')) step = step.replace(/^[[\]]+|[[\]]+$/g, '');
    }
    steps.push(step);
  }
  // kustomize keeps notes of its own among an object's annotations, which a copy of them all would take along.
  const isOdd = steps.some((step) => step === '' || step.trim() !== step);
  if (isOdd || /^metadata(?:\.annotations)?$/.test(steps.join('.'))) throw new NeedsKustomize(`the field path ${path}`);
  return steps;
}

/** The field that a source's path names, if the object has it. */
export function sourceField(root: unknown, path: string): DataPath | undefined {
  const found: (string | number)[] = [];
  let node = root;
  for (const step of stepsOf(path)) {
    const key = sourceKey(node, step);
    if (key === undefined || key === -1) return undefined;
    found.push(key);
    node = Array.isArray(node) ? node[Number(key)] : field(node, String(key));
  }
  return node === undefined ? undefined : found;
}

function sourceKey(node: unknown, step: string): string | number | undefined {
  if (!Array.isArray(node)) return /^[-+]?\d+$|^[-*]$|^\[.*\]$/.test(step) ? undefined : step;
  if (INDEX.test(step)) return Number(step);
  if (step === '-') return node.length - 1;
  const [, key, value] = FILTER.exec(step) ?? [];
  if (key === undefined) return undefined;
  return node.findIndex(
    (item) => spelling(key ? field(item, key) : item) === value && (!key || field(item, key) !== undefined),
  );
}

/** A field of a node that may be changed in place. */
export interface Slot {
  readonly parent: DataMap;
  readonly key: string;
  readonly path: DataPath;
}

/** Thrown inside a search where the path cannot fit the object, which spoils the matches found so far too. */
class Misfit extends Error {}

/** The fields that a target's path names. With `create`, missing ones are added to `root`, in the shape of that value. */
export function targetFields(root: DataMap, path: string, create: unknown): Slot[] {
  const steps = stepsOf(path);
  const blank = (depth: number): unknown => {
    const next = steps[depth];
    if (next !== undefined) return INDEX.test(next) || /^\[.*\]$/s.test(next) ? [] : {};
    return Array.isArray(create) ? [] : isMapNode(create) ? {} : new UntypedScalar('', 'plain', null);
  };
  const enter = (parent: object, key: string | number, at: DataPath): Slot[] => {
    const slot = { parent: parent as DataMap, key: String(key), path: [...at, key] };
    return slot.path.length >= steps.length ? [slot] : visit(slot.parent[key], slot.path);
  };

  const inList = (list: unknown[], step: string, at: DataPath): Slot[] => {
    if (step === '*') return list.flatMap((_item, index) => enter(list, index, at));
    if (INDEX.test(step)) {
      if (Number(step) === list.length && create !== undefined) list.push(blank(at.length + 1));
      if (Number(step) >= list.length) throw new Misfit();
      return enter(list, Number(step), at);
    }
    const [, key, value = ''] = FILTER.exec(step) ?? [];
    if (key === undefined) throw new Misfit();
    if (!key && at.length + 1 < steps.length) throw new NeedsKustomize(`the field path ${path}`);
    // The value is a regular expression that may match anywhere, so `[name=app]` also picks `app-init`.
    const pattern = /^[\w-]*$/.test(value)
      ? { test: (text: string) => text.includes(value) }
      : userPattern(value, String);
    const matching = (): Slot[] =>
      list.flatMap((item, index) => {
        const compared = key ? field(item, key) : item;
        if (compared === undefined) return [];
        if (!isScalarNode(compared)) throw new NeedsKustomize(`the field path ${path}`);
        const isQuoted = compared instanceof StyledScalar && compared.style !== 'plain';
        return pattern.test(isQuoted ? `"${compared.text}"` : spelling(compared)) ? enter(list, index, at) : [];
      });
    const found = matching();
    if (found.length > 0 || create === undefined) return found;
    const made = untyped(value);
    list.push(key ? { [keyNode(key)]: made } : made);
    const again = matching();
    if (again.length === 0) throw new NeedsKustomize(`the field path ${path}`);
    return again;
  };

  function visit(node: unknown, at: DataPath): Slot[] {
    const step = steps[at.length] ?? '';
    if (Array.isArray(node)) return inList(node, step, at);
    if (isNullNode(node) || !isMapNode(node))
      throw new NeedsKustomize(`the field path ${path}, which leads into a text`);
    if (step === '*' || INDEX.test(step) || /^\[.*\]$/s.test(step)) throw new Misfit();
    if (field(node, step) !== undefined) return enter(node, step, at);
    if (create === undefined) return [];
    setKey(node, keyNode(step), blank(at.length + 1));
    return enter(node, keyNode(step), at);
  }

  try {
    return visit(root, []);
  } catch (caught) {
    if (caught instanceof Misfit) return [];
    throw caught;
  }
}

export function untyped(text: string): UntypedScalar {
  const read = readPlainScalar(text);
  return new UntypedScalar(text, 'plain', typeof read === 'string' ? read : read.value);
}
