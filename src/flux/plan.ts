import type { DataMap, DataPath } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { KubeObject } from '../kubernetes/object.js';
import { type ScalarStyle, scalarStyle } from '../yaml/emit-scalar.js';
import { EnvsubstError, type Expression, expressionsOf, parseTemplate, type Template } from './envsubst/parse.js';
import type { SubstitutedField } from './model.js';

/** A key or string that substitution changes. */
export interface Slot extends SubstitutedField {
  readonly style: ScalarStyle;
  readonly template: Template;
  readonly expressions: readonly Expression[];
  /** Why its text, taken alone, is not valid. */
  readonly fault?: string;
}

/** Where substitution can change an object. It is worked out once, however many clusters use the object. */
export interface Plan {
  readonly slots: readonly Slot[];
  readonly names: readonly string[];
  /** Each expression reads the same in its string as in the object's YAML text, whatever the quoting and folding. */
  readonly direct: boolean;
}

// No spaces to fold at, and nothing that quoting would escape.
const UNAFFECTED_BY_QUOTING = /^[!#-&(-[\]-~]*$/;

const plans = new WeakMap<KubeObject, Plan>();

export function planOf(object: KubeObject): Plan {
  return remember(plans, object, () => {
    const slots: Slot[] = [];
    forEachText(object, (text, path, inKey) => {
      if (text.includes('${') || text.includes('$$')) slots.push(slotOf(text, [...path], inKey));
    });
    const direct = slots.every(
      ({ inKey, fault, expressions }) =>
        !inKey && !fault && expressions.every(({ source }) => UNAFFECTED_BY_QUOTING.test(source)),
    );
    return { slots, names: [...new Set(slots.flatMap(({ names }) => names))], direct };
  });
}

/** Visits every key and string. `path` is reused, so copy it to keep it. */
export function forEachText(root: unknown, visit: (text: string, path: DataPath, inKey: boolean) => void): void {
  const path: (string | number)[] = [];
  const walk = (value: unknown): void => {
    if (typeof value === 'string') visit(value, path, false);
    if (typeof value !== 'object' || value === null) return;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      path.push(key);
      if (typeof key === 'string') visit(key, path, true);
      walk((value as DataMap)[key]);
      path.pop();
    }
  };
  walk(root);
}

function slotOf(text: string, path: DataPath, inKey: boolean): Slot {
  const slot = { path, text, style: scalarStyle(text), ...(inKey && { inKey }) };
  try {
    const template = parseTemplate(text);
    const expressions = expressionsOf(template);
    return { ...slot, template, expressions, names: [...new Set(expressions.map(({ name }) => name))] };
  } catch (caught) {
    if (!(caught instanceof EnvsubstError)) throw caught;
    // Flux reads the whole object as one text, in which a brace further down may still close the expression.
    const names = [...text.matchAll(/\$\{#?(\w+)/g)].map(([, name = '']) => name);
    return { ...slot, template: [text], expressions: [], names, fault: caught.message };
  }
}
