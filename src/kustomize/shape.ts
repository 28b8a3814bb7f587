import { type DataMap, type DataPath, formatPath, isMap, setKey } from '../base/data.js';
import { suggest } from '../diagnostics/wording.js';
import { goFloat } from '../yaml/scalars.js';
import { mapValues } from './node.js';

/** The Go type that a setting is decoded into. `pairs` is a map of strings, and `[shape]` a list. */
export type Shape = 'string' | 'boolean' | 'integer' | 'pairs' | 'any' | readonly [Shape] | Fields;

interface Fields {
  readonly [field: string]: Shape;
}

export interface ShapeFault {
  readonly path: DataPath;
  readonly message: string;
  readonly hint: string;
}

export interface Decoding {
  readonly dropsUnknownFields: boolean;
  /** Whether a number or boolean is taken where text is due. */
  readonly convertsScalars: boolean;
  readonly faults: ShapeFault[];
}

/** Decodes data as Go decodes JSON into a struct: field names match in any case, and a null field is absent. */
export function decode(value: unknown, shape: Shape, decoding: Decoding, path: DataPath = []): unknown {
  const mismatch = (expected: string, hint = `Write it as ${expected}.`): undefined => {
    decoding.faults.push({ path, message: `${formatPath(path) || 'the file'} must be ${expected}`, hint });
  };
  switch (shape) {
    case 'any':
      return value;
    case 'boolean':
      return typeof value === 'boolean' ? value : mismatch('true or false');
    case 'integer':
      return Number.isInteger(value) ? value : mismatch('a whole number');
    case 'string':
      if (typeof value === 'string' || value === null) return value ?? '';
      if (typeof value === 'object') return mismatch('text');
      if (!decoding.convertsScalars) return mismatch('text', 'Put the value in quotes.');
      return typeof value === 'number' && !Number.isInteger(value) ? singlePrecision(value) : String(value);
    case 'pairs':
      if (!isMap(value)) return mismatch('a map');
      return mapValues(value, (item, key) => decode(item, 'string', decoding, [...path, key]));
  }
  if (isListShape(shape)) {
    if (!Array.isArray(value)) return mismatch('a list', 'Start each item with "- ".');
    return value.map((item, index) => decode(item, shape[0], decoding, [...path, index]));
  }
  return isMap(value) || value === null ? decodeFields(value ?? {}, shape, decoding, path) : mismatch('a map');
}

function isListShape(shape: Shape): shape is readonly [Shape] {
  return Array.isArray(shape);
}

function decodeFields(map: DataMap, fields: Fields, decoding: Decoding, path: DataPath): DataMap {
  const decoded: DataMap = {};
  for (const [key, value] of Object.entries(map)) {
    const name = Object.hasOwn(fields, key)
      ? key
      : Object.keys(fields).find((known) => known.toLowerCase() === key.toLowerCase());
    if (name !== undefined) {
      if (value !== null && value !== undefined)
        setKey(decoded, name, decode(value, fields[name] ?? 'any', decoding, [...path, key]));
    } else if (!decoding.dropsUnknownFields) {
      decoding.faults.push({
        path: [...path, key],
        message: `unknown field ${formatPath([...path, key])}`,
        hint: suggest(key, Object.keys(fields), 'fields'),
      });
    }
  }
  return decoded;
}

/** Go's YAML library turns a fraction into text with the digits of a 32-bit float. */
function singlePrecision(value: number): string {
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== Math.fround(value)) digits += 1;
  return goFloat(Number(Math.fround(value).toPrecision(digits)));
}
