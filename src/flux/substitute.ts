import { type DataMap, type DataPath, isMap, setKey, valueAt } from '../base/data.js';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import { emitYaml } from '../yaml/emit.js';
import { breaksPlainScalar } from '../yaml/emit-scalar.js';
import { parseLenientYaml } from '../yaml/parse.js';
import { scalarReaders } from '../yaml/scalars.js';
import { evaluate, evaluateTemplate, type Lookup } from './envsubst/evaluate.js';
import { EnvsubstError, parseTemplate } from './envsubst/parse.js';
import type { Slot } from './model.js';
import { makePlan } from './plan.js';

/**
 * What Flux's substitution makes of an object. Parts that it leaves alone are shared with `object`.
 * Throws an EnvsubstError where Flux would fail.
 */
export function substitute(object: KubeObject, lookup: Lookup, plan = makePlan(object)): unknown {
  return substituteInSlots(object, lookup, plan) ?? substituteInText(object, lookup, plan);
}

// Printable, and with nothing that could end a quoted scalar or be trimmed from the end of a line.
const HARMLESS = /^(?! )[ !#-&(-[\]-~]+(?<! )$/;

/** The short cut: sets each slot by itself. Gives nothing if a value might change the YAML around it. */
export function substituteInSlots(object: KubeObject, lookup: Lookup, plan = makePlan(object)): unknown {
  const { slots, direct } = plan;
  if (!direct) return undefined;
  let result: unknown = object;
  for (const slot of slots) {
    const value = slotValue(slot, lookup);
    if (value === undefined) return undefined;
    result = withValue(result, object, slot.path, 0, value);
  }
  return result;
}

function slotValue({ template, style }: Slot, lookup: Lookup): unknown {
  let text = '';
  for (const part of template) {
    const value = typeof part === 'string' ? part : (evaluate(part, lookup) ?? part.source);
    if (value !== part && !HARMLESS.test(value)) return undefined;
    text += value;
  }
  if (style !== 'plain') return text;
  return breaksPlainScalar(text) ? undefined : finite(scalarReaders.kubernetes(text));
}

/** Sets a value, copying only those containers on its path that are still the original's. */
function withValue(current: unknown, original: unknown, path: DataPath, depth: number, value: unknown): unknown {
  const key = path[depth];
  if (key === undefined) return value;
  const shared = original as DataMap;
  const own = (current !== original ? current : Array.isArray(original) ? [...original] : { ...shared }) as DataMap;
  setKey(own, key as string, withValue(own[key], shared[key], path, depth + 1, value));
  return own;
}

/** Flux's own way: write the object as YAML, replace text, and parse the result. */
export function substituteInText(object: KubeObject, lookup: Lookup, plan = makePlan(object)): unknown {
  plan.text ??= parseTemplate(emitYaml(object, { likeGo: true }));
  return shareUnchanged(object, readBack(evaluateTemplate(plan.text, lookup)));
}

/** Whether a slot is, by itself, enough to make substitution fail. */
export function breaksAlone({ text, inKey }: Slot, lookup: Lookup): boolean {
  try {
    const yaml = emitYaml(inKey ? { [text]: 0 } : { field: text }, { likeGo: true });
    shareUnchanged(undefined, readBack(evaluateTemplate(parseTemplate(yaml), lookup)));
    return false;
  } catch (caught) {
    if (caught instanceof EnvsubstError) return true;
    throw caught;
  }
}

function readBack(text: string): unknown {
  try {
    return parseLenientYaml(text, undefined);
  } catch (caught) {
    throw new EnvsubstError(`the result is ${diagnosticsOf(caught)[0]?.message.replace(/^(?!not )/, 'not valid: ')}`);
  }
}

function finite(value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new EnvsubstError('JSON cannot hold .inf or .nan');
  return value;
}

/** `after`, with the keys of `before` in their order and its very parts where they are equal. */
function shareUnchanged(before: unknown, after: unknown): unknown {
  if (Array.isArray(after)) {
    const items = after.map((item, index) => shareUnchanged(valueAt(before, [index]), item));
    const same = Array.isArray(before) && before.length === items.length;
    return same && items.every((item, index) => item === before[index]) ? before : items;
  }
  if (!isMap(after)) return finite(after);
  const known = isMap(before) ? Object.keys(before) : [];
  const keys = new Set([...known.filter((key) => Object.hasOwn(after, key)), ...Object.keys(after)]);
  const fields = [...keys].map((key) => [key, shareUnchanged(valueAt(before, [key]), after[key])] as const);
  const same = isMap(before) && known.length === fields.length;
  return same && fields.every(([key, value]) => value === valueAt(before, [key])) ? before : Object.fromEntries(fields);
}
