// The functions of Go's templates, of slim-sprig and of the Flux Operator.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isMap, setKey, valueAt } from '../../../base/data.js';
import { type GoPattern, goPattern } from '../../../base/go-pattern.js';
import { emitScalar, emitYaml } from '../../../yaml/emit.js';
import { TemplateError, UnknownResult } from './parse.js';
import {
  asFlag,
  asList,
  asMap,
  asText,
  asWhole,
  goJson,
  isTrue,
  refuseLength,
  show,
  sortedEntries,
  toWhole,
} from './values.js';

type TemplateFunction = (...values: unknown[]) => unknown;

/** The operator has these too. A template that reaches one is a gap, and not an error. */
export const UNSUPPORTED: ReadonlySet<string> = new Set(
  `call html js urlquery hello ago duration durationRound must_date_modify mustDateModify mustToDate toDate unixEpoch
  seq toDecimal randInt maxf minf ceil floor round float64 typeOf typeIs typeIsLike osBase osClean osDir osExt osIsAbs
  b32enc b32dec chunk mustChunk regexFindAll mustRegexFindAll regexSplit mustRegexSplit urlParse urlJoin`.split(/\s+/),
);

const MAX_SLUG_LENGTH = 63;
const MAX_SEQUENCE = 100_000;

function refuse(cause: string): never {
  throw new TemplateError(cause);
}

const ofText =
  (run: (...texts: string[]) => unknown): TemplateFunction =>
  (...values) =>
    values.length === run.length
      ? run(...values.map(asText))
      : refuse('a function is given the wrong number of values');

export function adler32(text: string): string {
  let [low, high] = [1, 0];
  for (const byte of Buffer.from(text)) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return String(high * 65536 + low);
}

function equals(left: unknown, right: unknown): boolean {
  if (left === null || right === null) return left === right;
  if (typeof left !== typeof right || typeof left === 'object') refuse('values of different types are compared');
  return left === right;
}

function isLess(left: unknown, right: unknown): boolean {
  const isOrdered = typeof left === typeof right && (typeof left === 'number' || typeof left === 'string');
  return isOrdered ? (left as number) < (right as number) : refuse('values that have no order are compared');
}

function index(item: unknown, ...keys: unknown[]): unknown {
  return keys.reduce((within, key) => {
    if (isMap(within)) return valueAt(within, [asText(key)]) ?? null;
    const found = asList(within)[asWhole(key)];
    return found === undefined ? refuse('an index is out of range') : found;
  }, item);
}

function printf(format: unknown, ...values: unknown[]): string {
  const left = [...values];
  const text = asText(format).replace(/%(0\d{1,2})?(.?)/gs, (_, width: string | undefined, verb: string) => {
    if (verb === '%') return '%';
    const value = left.shift();
    const isText = typeof value === 'string';
    const fits = {
      v: value !== undefined,
      s: isText,
      q: isText,
      d: Number.isInteger(value),
      t: typeof value === 'boolean',
    };
    if (!valueAt(fits, [verb])) throw new UnknownResult('uses a format of printf that is not supported');
    return verb === 'q' ? JSON.stringify(value) : show(value).padStart(Number(width ?? 0), '0');
  });
  if (left.length > 0) throw new UnknownResult('gives printf too many values');
  return text;
}

function slugify(text: string): string {
  const words = text
    .replace(/["'’]/g, '')
    .replaceAll('&', 'and')
    .replaceAll('@', 'at')
    .replace(/[‒–—―]/g, '-');
  const latin = words.normalize('NFD').replace(/(?<=[a-z])\p{M}+/giu, '');
  if (/[^\0-\x7f]/.test(latin)) throw new UnknownResult('slugifies letters that are not Latin');
  const slug = latin
    .toLowerCase()
    .replace(/[^a-z\d_]+/g, '-')
    .replace(/^[-_]+|(?<![-_])[-_]+$/g, '');
  const lastBreak = slug.lastIndexOf('-', MAX_SLUG_LENGTH);
  return slug.length <= MAX_SLUG_LENGTH ? slug : slug.slice(0, lastBreak < 0 ? MAX_SLUG_LENGTH : lastBreak);
}

function repeat(count: unknown, text: string): string {
  refuseLength(asWhole(count) * text.length);
  return asWhole(count) < 0 ? refuse('a count is negative') : text.repeat(asWhole(count));
}

function indent(spaces: unknown, text: unknown): string {
  const lines = asText(text).split('\n');
  refuseLength(asWhole(spaces) * lines.length);
  return lines.map((line) => repeat(spaces, ' ') + line).join('\n');
}

/** Go counts a string's bytes, not its letters. */
function bytesOf(text: unknown, start: number, end?: number): string {
  return Buffer.from(asText(text)).subarray(start, end).toString();
}

function sequence(start: number, stop: number, step: number): number[] {
  const length = step === 0 ? 0 : Math.max(0, Math.ceil((stop - start) / step));
  if (length > MAX_SEQUENCE) throw new UnknownResult('counts further than can be followed');
  return Array.from({ length }, (_, at) => start + at * step);
}

function trimAll(marks: string, text: string): string {
  const letters = [...text];
  const isKept = (letter: string): boolean => !marks.includes(letter);
  return letters.slice(Math.max(letters.findIndex(isKept), 0), letters.findLastIndex(isKept) + 1).join('');
}

function replaceMatches(
  expression: string,
  text: string,
  replacement: (group: (name: string) => string) => string,
): string {
  const pattern = patternOf(expression);
  const matcher = pattern.matcher(text);
  const group = (name: string): string => {
    const number = /^\d+$/.test(name) ? Number(name) : Number(valueAt(pattern.namedGroups(), [name]));
    return (number <= pattern.groupCount() && matcher.group(number)) || '';
  };
  let [result, end] = ['', -1];
  while (matcher.find()) {
    // Go takes no empty match right after another match.
    if (matcher.end() === end) continue;
    result += text.slice(Math.max(end, 0), matcher.start()) + replacement(group);
    refuseLength(result.length);
    end = matcher.end();
  }
  return result + text.slice(Math.max(end, 0));
}

function dig(...values: unknown[]): unknown {
  const found = valueAt(asMap(values.at(-1)), values.slice(0, -2).map(asText));
  return found === undefined ? values.at(-2) : found;
}

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function kindOf(value: unknown): string {
  if (typeof value === 'number') return Number.isInteger(value) ? 'int64' : 'float64';
  if (typeof value === 'object') return value === null ? 'invalid' : Array.isArray(value) ? 'slice' : 'map';
  return typeof value === 'boolean' ? 'bool' : 'string';
}

const patternOf = (expression: string): GoPattern =>
  goPattern(expression) ?? refuse('a regular expression is not valid');
const present = (values: unknown[]): unknown[] => values.filter((value) => value !== null);
const texts = (list: unknown): string[] => present(Array.isArray(list) ? list : [list]).map(show);
const has = (needle: unknown, list: unknown): boolean =>
  asList(list ?? []).some((item) => isDeepStrictEqual(item, needle));
const hash = (algorithm: string): TemplateFunction =>
  ofText((text) => createHash(algorithm).update(text).digest('hex'));
const divisor = (value: unknown): number => toWhole(value) || refuse('a number is divided by zero');
const numbered = (parts: string[]): object => Object.fromEntries(parts.map((part, at) => [`_${at}`, part]));
const filtered = (map: unknown, keeps: (key: string) => boolean): object =>
  Object.fromEntries(Object.entries(asMap(map)).filter(([key]) => keeps(key)));

const GO: Record<string, TemplateFunction> = {
  not: (value) => !isTrue(value),
  eq: (left, ...others) => others.some((right) => equals(left, right)),
  ne: (left, right) => !equals(left, right),
  lt: isLess,
  gt: (left, right) => isLess(right, left),
  le: (left, right) => !isLess(right, left),
  ge: (left, right) => !isLess(left, right),
  len: (value) =>
    typeof value === 'string' ? Buffer.byteLength(value) : (isMap(value) ? Object.keys(value) : asList(value)).length,
  index,
  print: (...values) =>
    values
      .map(
        (value, at) =>
          (at > 0 && typeof value !== 'string' && typeof values[at - 1] !== 'string' ? ' ' : '') + show(value),
      )
      .join(''),
  println: (...values) => `${values.map(show).join(' ')}\n`,
  printf,
};

const TEXT: Record<string, TemplateFunction> = {
  slugify: ofText(slugify),
  trim: ofText((text) => text.trim()),
  upper: ofText((text) => text.toUpperCase()),
  lower: ofText((text) => text.toLowerCase()),
  title: ofText((text) => text.replace(/(?<![\p{L}\d_])\p{L}/gu, (letter) => letter.toUpperCase())),
  trimAll: ofText(trimAll),
  trimall: ofText(trimAll),
  trimPrefix: ofText((prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimSuffix: ofText((suffix, text) => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text)),
  contains: ofText((part, text) => text.includes(part)),
  hasPrefix: ofText((prefix, text) => text.startsWith(prefix)),
  hasSuffix: ofText((suffix, text) => text.endsWith(suffix)),
  replace: ofText((old, replacement, text) => {
    refuseLength(text.split(old).length * replacement.length);
    return text.replaceAll(old, () => replacement);
  }),
  trunc: (count, text) => (asWhole(count) < 0 ? bytesOf(text, asWhole(count)) : bytesOf(text, 0, asWhole(count))),
  substr: (start, end, text) => bytesOf(text, Math.max(asWhole(start), 0), asWhole(end) < 0 ? undefined : asWhole(end)),
  repeat: (count, text) => repeat(count, asText(text)),
  quote: (...values) =>
    texts(values)
      .map((text) => JSON.stringify(text))
      .join(' '),
  squote: (...values) =>
    texts(values)
      .map((text) => `'${text}'`)
      .join(' '),
  cat: (...values) => texts(values).join(' '),
  indent,
  nindent: (spaces, text) => `\n${indent(spaces, text)}`,
  plural: (one, many, count) => asText(asWhole(count) === 1 ? one : many),
  split: ofText((separator, text) => numbered(text.split(separator))),
  splitn: (separator, count, text) => {
    const parts = asText(text).split(asText(separator));
    const rest = asWhole(count) > 0 ? parts.splice(asWhole(count) - 1) : [];
    return numbered(rest.length > 0 ? [...parts, rest.join(asText(separator))] : parts);
  },
  splitList: ofText((separator, text) => text.split(separator)),
  join: (separator, list) => texts(list).join(asText(separator)),
  base: ofText((path) => posix.basename(path) || path.slice(0, 1) || '.'),
  dir: ofText((path) => posix.dirname(posix.normalize(`${path}x`))),
  clean: ofText((path) => posix.normalize(path).replace(/(?<=.)\/$/, '')),
  ext: ofText((path) => /\.[^./]*$/.exec(path)?.[0] ?? ''),
  isAbs: ofText((path) => path.startsWith('/')),
  regexMatch: ofText((expression, text) => goPattern(expression)?.matcher(text).find() ?? false),
  regexFind: ofText((expression, text) => {
    const matcher = patternOf(expression).matcher(text);
    return matcher.find() ? matcher.group() : '';
  }),
  regexReplaceAll: ofText((expression, text, template) =>
    replaceMatches(expression, text, (group) =>
      template.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (_, bare?: string, braced?: string) =>
        bare || braced ? group(bare ?? braced ?? '') : '$',
      ),
    ),
  ),
  regexReplaceAllLiteral: ofText((expression, text, literal) => replaceMatches(expression, text, () => literal)),
  regexQuoteMeta: ofText((text) => text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&')),
};

const CONVERSIONS: Record<string, TemplateFunction> = {
  toYaml: (value) => (typeof value === 'string' ? `${emitScalar(value, 2, 0)}\n` : emitYaml(value, { likeGo: true })),
  toJson: (value) => goJson(value),
  toRawJson: (value) => goJson(value, false),
  toPrettyJson: (value) => goJson(value, true, 2),
  fromJson: ofText(fromJson),
  toString: show,
  toStrings: texts,
  b64enc: ofText((text) => Buffer.from(text).toString('base64')),
  b64dec: ofText((text) => Buffer.from(text, 'base64').toString()),
  sha1sum: hash('sha1'),
  sha256sum: hash('sha256'),
  adler32sum: ofText(adler32),
  atoi: ofText(toWhole),
  int: toWhole,
  int64: toWhole,
  kindOf,
  kindIs: (kind, value) => kindOf(value) === kind,
};

const LOGIC: Record<string, TemplateFunction> = {
  default: (fallback, ...given) => (isTrue(given[0]) ? given[0] : fallback),
  empty: (value) => !isTrue(value),
  coalesce: (...values) => values.find(isTrue) ?? null,
  all: (...values) => values.every(isTrue),
  any: (...values) => values.some(isTrue),
  ternary: (yes, no, condition) => (asFlag(condition) ? yes : no),
  deepEqual: (left, right) => isDeepStrictEqual(left, right),
  fail: () => refuse('it calls "fail"'),
  add1: (value) => toWhole(value) + 1,
  add: (...values) => values.map(toWhole).reduce((sum, value) => sum + value, 0),
  sub: (left, right) => toWhole(left) - toWhole(right),
  mul: (...values) => values.map(toWhole).reduce((product, value) => product * value, 1),
  div: (left, right) => Math.trunc(toWhole(left) / divisor(right)),
  mod: (left, right) => toWhole(left) % divisor(right),
  max: (...values) => Math.max(...values.map(toWhole)),
  biggest: (...values) => Math.max(...values.map(toWhole)),
  min: (...values) => Math.min(...values.map(toWhole)),
  until: (count) => sequence(0, asWhole(count), Math.sign(asWhole(count))),
  untilStep: (start, stop, step) => sequence(asWhole(start), asWhole(stop), asWhole(step)),
};

const COLLECTIONS: Record<string, TemplateFunction> = {
  list: (...values) => values,
  tuple: (...values) => values,
  first: (list) => asList(list)[0] ?? null,
  last: (list) => asList(list).at(-1) ?? null,
  rest: (list) => asList(list).slice(1),
  initial: (list) => asList(list).slice(0, -1),
  append: (list, value) => [...asList(list), value],
  push: (list, value) => [...asList(list), value],
  prepend: (list, value) => [value, ...asList(list)],
  concat: (...lists) => lists.flatMap(asList),
  reverse: (list) => asList(list).toReversed(),
  uniq: (list) => [...new Map(asList(list).map((item) => [goJson(item), item])).values()],
  without: (list, ...values) => asList(list).filter((item) => !has(item, values)),
  compact: (list) => asList(list).filter(isTrue),
  slice: (list, ...range) => asList(list).slice(...range.map(toWhole)),
  sortAlpha: (list) => texts(list).sort(),
  has,
  dict: (...values) =>
    Object.fromEntries(
      values.flatMap((key, at) => (at % 2 ? [] : [[show(key), at + 1 < values.length ? values[at + 1] : '']])),
    ),
  get: (map, key) => (Object.hasOwn(asMap(map), asText(key)) ? asMap(map)[asText(key)] : ''),
  hasKey: (map, key) => Object.hasOwn(asMap(map), asText(key)),
  set: (map, key, value) => {
    // A copy, so that no map can come to hold itself.
    setKey(asMap(map), asText(key), structuredClone(value));
    return map;
  },
  unset: (map, key) => Reflect.deleteProperty(asMap(map), asText(key)) && map,
  keys: (...maps) => maps.flatMap((map) => Object.keys(asMap(map)).sort()),
  values: (map) => sortedEntries(asMap(map)).map(([, value]) => value),
  pluck: (key, ...maps) =>
    maps.flatMap((map) => (Object.hasOwn(asMap(map), asText(key)) ? [asMap(map)[asText(key)]] : [])),
  pick: (map, ...keys) => filtered(map, (key) => keys.includes(key)),
  omit: (map, ...keys) => filtered(map, (key) => !keys.includes(key)),
  dig,
};

const FUNCTIONS = new Map(Object.entries({ ...GO, ...TEXT, ...CONVERSIONS, ...LOGIC, ...COLLECTIONS }));

/** A function whose name starts with `must` differs from the plain one only in how it fails. */
export function templateFunction(name: string): TemplateFunction | undefined {
  return FUNCTIONS.get(name.replace(/^must([A-Z])/, (_, letter: string) => letter.toLowerCase()));
}
