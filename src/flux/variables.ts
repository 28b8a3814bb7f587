import { covers, type DataPath, listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { isSecret } from '../kubernetes/object.js';
import type { FluxObject, Variable, Variables } from './model.js';

export const VARIABLE_NAME = /^[_A-Za-z][_A-Za-z0-9]*$/;
export const INLINE_VARIABLES = ['spec', 'postBuild', 'substitute'] as const;
export const VARIABLE_SOURCES = ['spec', 'postBuild', 'substituteFrom'] as const;

/** An entry of `substituteFrom`. It names an object in the Kustomization's own namespace. */
export interface VariableSource {
  readonly kind: string;
  readonly name: string;
  readonly optional: boolean;
}

export function variableSources({ object }: FluxObject): VariableSource[] {
  return listAt(object, VARIABLE_SOURCES).map((entry) => ({
    kind: stringAt(entry, ['kind']) ?? '',
    name: stringAt(entry, ['name']) ?? '',
    optional: valueAt(entry, ['optional']) === true,
  }));
}

/** The variables that a ConfigMap or Secret gives. */
export function variablesIn(holder: FluxObject): Variables {
  const values = new Map<string, Variable>();
  if (isSecret(holder.object)) {
    readValues(holder, ['data'], values, (text) => ({ text: Buffer.from(text, 'base64').toString(), secret: true }));
    readValues(holder, ['stringData'], values, (text) => ({ text, secret: true }));
  } else {
    readValues(holder, ['data'], values);
  }
  return holder.unknownPaths && covers(holder.unknownPaths, ['data']) ? { values, open: true } : { values };
}

/** A Kustomization's variables: those of its `substituteFrom` objects in order, and its inline ones on top. */
export function variablesOf(definition: FluxObject, provided: readonly Variables[] = []): Variables {
  const values = new Map<string, Variable>();
  for (const source of provided) for (const [name, variable] of source.values) values.set(name, variable);
  readValues(definition, INLINE_VARIABLES, values);
  return { values, open: provided.some(({ open }) => open) };
}

function readValues(
  { object, unknownPaths, secretPaths }: FluxObject,
  at: DataPath,
  values: Map<string, Variable>,
  read = (text: string): Variable => ({ text }),
): void {
  const map = mapAt(object, at);
  for (const name of Object.keys(map)) {
    const value = map[name];
    if (value === null) continue; // The API server drops the key.
    if (unknownPaths && covers(unknownPaths, [...at, name])) {
      values.set(name, {});
    } else {
      const { text, secret } = read(String(value));
      const fromSecret = secret || (secretPaths !== undefined && covers(secretPaths, [...at, name]));
      values.set(name, { text: text?.includes('\n') ? text.replaceAll('\n', '') : text, secret: fromSecret });
    }
  }
}
