// How Go's templates see the values of JSON.
import { type DataMap, isMap } from '../../../base/data.js';
import { toJson } from '../../../yaml/json.js';
import { TemplateError, UnknownResult } from './parse.js';

/** The most that a template may write, or build on its way. */
const MAX_TEXT_LENGTH = 16 * 2 ** 20;

export function refuseLength(length: number): void {
  if (length > MAX_TEXT_LENGTH)
    throw new UnknownResult(`writes more than the limit of ${MAX_TEXT_LENGTH / 2 ** 20} MiB`);
}

export function isTrue(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

export function sortedEntries(map: Readonly<DataMap>): [string, unknown][] {
  return Object.keys(map)
    .sort()
    .map((key) => [key, map[key]]);
}

/** As `%v` writes it. */
export function show(value: unknown): string {
  if (value === null || value === undefined) return '<nil>';
  if (Array.isArray(value)) return `[${value.map(show).join(' ')}]`;
  if (isMap(value))
    return `map[${sortedEntries(value)
      .map(([key, item]) => `${key}:${show(item)}`)
      .join(' ')}]`;
  return String(value);
}

/** Go writes the keys of a map in order, and by default escapes what is special in HTML. */
export function goJson(value: unknown, escapes = true, indent?: number): string {
  const sorted = (item: unknown): unknown => {
    if (Array.isArray(item)) return item.map(sorted);
    return isMap(item) ? Object.fromEntries(sortedEntries(item).map(([key, inner]) => [key, sorted(inner)])) : item;
  };
  const json = toJson(sorted(value ?? null), indent);
  return escapes ? json.replace(/[<>&]/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`) : json;
}

function expected(type: string): never {
  throw new TemplateError(`a value that is not ${type} is given where one is needed`);
}

export const asText = (value: unknown): string => (typeof value === 'string' ? value : expected('text'));
export const asWhole = (value: unknown): number =>
  Number.isInteger(value) ? Number(value) : expected('a whole number');
export const asFlag = (value: unknown): boolean => (typeof value === 'boolean' ? value : expected('true or false'));
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : expected('a list'));
export const asMap = (value: unknown): DataMap => (isMap(value) ? value : value === null ? {} : expected('a map'));

/** Sprig's lenient conversion, in which what is no number is 0. */
export function toWhole(value: unknown): number {
  if (typeof value === 'string') return /^[-+]?\d+$/.test(value) ? Number(value) : 0;
  return typeof value === 'object' ? 0 : Math.trunc(Number(value));
}
