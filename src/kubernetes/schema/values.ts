import { isDeepStrictEqual } from 'node:util';
import { isMap } from '../../base/data.js';
import { count, listNames, nearest } from '../../diagnostics/wording.js';
import { Quantity } from '../quantity.js';
import type { Report } from './fault.js';
import { DATE_TIME, isAddress, isBase64 } from './formats.js';
import type { Schema, SchemaType } from './schema.js';

const TYPE_NAMES: Record<SchemaType, string> = {
  object: 'a map',
  array: 'a list',
  string: 'a string',
  integer: 'an integer',
  number: 'a number',
  boolean: 'a boolean',
  'int-or-string': 'an integer or a string',
  any: 'a value',
};

/** `a number`, `a list`, `null`. */
export function describeType(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a map';
  return typeof value === 'bigint' ? 'a number' : `a ${typeof value}`;
}

export function hasType({ type, format }: Schema, value: unknown): boolean {
  switch (typeof value) {
    case 'string':
      return type === 'string' || type === 'int-or-string' || type === 'any';
    case 'boolean':
      return type === 'boolean' || type === 'any';
    case 'number':
    case 'bigint':
      if (type === 'number' || type === 'any' || format === 'quantity') return true;
      return (type === 'integer' || type === 'int-or-string') && Number.isInteger(Number(value));
    default:
      return type === 'any' || (value !== null && type === (Array.isArray(value) ? 'array' : 'object'));
  }
}

export function reportWrongType(schema: Schema, value: unknown, report: Report): void {
  const wanted = schema.format === 'quantity' ? 'a quantity' : TYPE_NAMES[schema.type];
  report('wrong-type', `must be ${wanted}, not ${describeType(value)}`, typeHint(schema.type, value, wanted));
}

function typeHint(type: SchemaType, value: unknown, wanted: string): string {
  if (value === null) return 'Give it a value, or remove it.';
  if (type === 'array') return 'Start each item with "- ".';
  if (type === 'string' && typeof value !== 'object') return 'Put the value in quotes.';
  if (typeof value === 'object') return `Write ${wanted} here, and check the indentation below it.`;
  if (type === 'boolean') return 'Write true or false, without quotes.';
  return typeof value === 'string' && type !== 'object' ? `Write ${wanted}, without quotes.` : `Write ${wanted} here.`;
}

export const QUANTITY = /^\s*(?=\S)[+-]?\d*(?:\.\d*)?(?:[KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?\s*$/;

/** Judges a value that has its schema's type. */
export function checkValue(schema: Schema, value: unknown, report: Report): void {
  if (schema.choices && !(schema.isBuiltIn && value === '')) checkChoice(schema.choices, value, report);
  if (schema.format) checkFormat(schema, value, report);
  if (schema.hasBounds) checkBounds(schema, value, report);
  if (typeof value === 'string' && schema.pattern?.test(value) === false) {
    const isDuration = /\((?:\w+\|)*s\|m\b/.test(schema.pattern.pattern());
    const hint = isDuration ? 'Write a duration, as in 30s, 10m or 24h.' : 'Correct the value.';
    report('invalid-value', `must match ${schema.source.pattern}`, hint);
  }
}

function checkChoice(choices: readonly unknown[], value: unknown, report: Report): void {
  if (choices.some((choice) => isDeepStrictEqual(choice, value))) return;
  const names = choices.map(String).filter(Boolean);
  const match = nearest(String(value), names);
  const hint = match === undefined ? 'Use one of these values.' : `Did you mean "${match}"?`;
  report('invalid-value', `must be one of ${listNames(names, 12)}`, hint);
}

function checkFormat({ format, isBuiltIn }: Schema, value: unknown, report: Report): void {
  if (typeof value !== 'string') {
    if (format === 'int32' && isBuiltIn && Number(value) !== (Number(value) | 0)) {
      report('invalid-value', 'does not fit in 32 bits', 'Use a number below 2147483648.');
    }
  } else if (format === 'quantity' && !QUANTITY.test(value)) {
    report('invalid-value', 'must be a quantity', 'Write a number and a unit such as m, k, M, G, Ki, Mi or Gi.');
  } else if (format === 'byte' && !isBase64(value)) {
    report('invalid-value', 'must be base64', 'Encode it. A Secret also takes plain text, under stringData.');
  } else if (format === 'date-time' && !DATE_TIME.test(value)) {
    report('invalid-value', 'must be a date and time', 'Write it as in 2024-01-02T15:04:05Z.');
  } else if ((format === 'ipv4' || format === 'ipv6') && !isAddress(value, format)) {
    report('invalid-value', `must be an ${format.replace('ip', 'IP')} address`, 'Correct the value.');
  }
}

function checkBounds({ source }: Schema, value: unknown, report: Report): void {
  const within = (
    size: number,
    least: unknown,
    most: unknown,
    describe: (bound: string, limit: number) => string,
  ): void => {
    if (typeof least === 'number' && size < least)
      report('invalid-value', describe('at least', least), 'Correct the value.');
    if (typeof most === 'number' && size > most)
      report('invalid-value', describe('at most', most), 'Correct the value.');
  };
  const holding = (unit: string) => (bound: string, limit: number) => `must have ${bound} ${count(limit, unit)}`;
  if (typeof value === 'string') within([...value].length, source.minLength, source.maxLength, holding('character'));
  else if (Array.isArray(value)) within(value.length, source.minItems, source.maxItems, holding('item'));
  else if (isMap(value))
    within(Object.keys(value).length, source.minProperties, source.maxProperties, holding('field'));
  else if (typeof value !== 'boolean') {
    within(Number(value), source.minimum, source.maximum, (bound, limit) => `must be ${bound} ${limit}`);
    if (
      (source.exclusiveMinimum && value === source.minimum) ||
      (source.exclusiveMaximum && value === source.maximum)
    ) {
      report('invalid-value', 'may not equal its limit', 'Correct the value.');
    }
    // The server allows for rounding in fractions, so only whole numbers are judged.
    const { multipleOf } = source;
    if (
      Number.isInteger(multipleOf) &&
      Number.isSafeInteger(value) &&
      Math.abs(Number(value) % Number(multipleOf)) > 0
    ) {
      report('invalid-value', `must be a multiple of ${multipleOf}`, 'Correct the value.');
    }
  }
}

/** The amount that a quantity stands for; NaN if it is none. */
export function quantityAmount(quantity: unknown): number {
  return Number(Quantity.parse(String(quantity).trim())?.nanos) / 1e9;
}
