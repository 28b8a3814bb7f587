import type { DataPath } from '../base/data.js';
import { forEachText } from '../base/data.js';
import type { KubeObject } from '../kubernetes/object.js';
import { scalarStyle } from '../yaml/emit-scalar.js';
import { EnvsubstError, expressionsOf, parseTemplate } from './envsubst/parse.js';
import type { FluxObject, Plan, Slot } from './model.js';

// No spaces to fold at, and nothing that quoting would escape.
const UNAFFECTED_BY_QUOTING = /^[!#-&(-[\]-~]*$/;

export function planOf({ plan, object }: Pick<FluxObject, 'plan' | 'object'>): Plan {
  return plan ?? makePlan(object);
}

export function makePlan(object: KubeObject): Plan {
  const slots: Slot[] = [];
  forEachText(object, (text, path, inKey) => {
    if (text.includes('${') || text.includes('$$')) slots.push(slotOf(text, [...path], inKey));
  });
  const direct = slots.every(
    ({ inKey, fault, expressions }) =>
      !inKey && !fault && expressions.every(({ source }) => UNAFFECTED_BY_QUOTING.test(source)),
  );
  return { slots, names: [...new Set(slots.flatMap(({ names }) => names))], direct };
}

function slotOf(text: string, path: DataPath, inKey: boolean): Slot {
  const slot = { path, text, style: scalarStyle(text, true), ...(inKey && { inKey }) };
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
