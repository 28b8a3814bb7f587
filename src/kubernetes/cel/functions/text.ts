import { compareText } from '../../../base/compare-text.js';
import { type GoPattern, goPattern } from '../../../base/go-pattern.js';
import { remember } from '../../../base/remember.js';
import type { Extension } from '../library.js';
import { metered, refuse, run, spend } from '../run.js';
import { pairsOf } from './collections.js';

/** Patterns can come from data, so only so many are kept compiled. */
const MAX_PATTERNS = 1000;
const COMPILE_STEPS = 1000;

function pattern(expression: string): GoPattern {
  const { patterns = new Map<string, GoPattern>() } = run;
  return remember(patterns, expression, () => {
    spend(COMPILE_STEPS);
    if (patterns.size === MAX_PATTERNS) patterns.clear();
    return goPattern(expression) ?? refuse('error parsing regexp');
  });
}

function findAll(text: string, expression: string, limit = -1n): string[] {
  const matcher = pattern(expression).matcher(metered(text));
  const found: string[] = [];
  while (BigInt(found.length) !== limit && matcher.find()) found.push(matcher.group() ?? '');
  return found;
}

/** CEL's string extensions, and regular expressions as Go reads them. */
export const TEXT: Extension = {
  functions: {
    'string.k8s_matches(string): bool': (text: string, expression: string) => pattern(expression).test(metered(text)),
    'string.find(string): string': (text: string, expression: string) => findAll(text, expression, 1n)[0] ?? '',
    'string.findAll(string): list<string>': findAll,
    'string.findAll(string, int): list<string>': findAll,
    'string.charAt(int): string': (text: string, index: bigint) =>
      [...metered(text), ''][Number(index)] ?? refuse('index out of range'),
    'string.replace(string, string): string': replace,
    'string.replace(string, string, int): string': replace,
    'string.format(list): string': format,
    'strings_quote(string): string': (text: string) => JSON.stringify(text),
    'int(uint): int': (value: object) => value.valueOf(),
    'int(google.protobuf.Timestamp): int': (time: Date) => BigInt(Math.floor(time.getTime() / 1000)),
    'string(google.protobuf.Timestamp): string': show,
    'string(google.protobuf.Duration): string': (duration: object) => `${Number(duration) / 1000}s`,
  },
};

function replace(text: string, old: string, replacement: string, limit = -1n): string {
  let seen = 0n;
  return metered(text).replaceAll(old, () => (limit >= 0n && seen++ >= limit ? old : metered(replacement)));
}

function format(template: string, values: readonly unknown[]): string {
  let next = 0;
  return template.replace(/%(?:\.(\d{1,2}))?(.)/g, (_, precision: string | undefined, verb: string) => {
    if (verb === '%') return verb;
    if (next === values.length) refuse(`index ${next} out of range`);
    const value = values[next++];
    if (verb === 's' || verb === 'd') return metered(show(value));
    if (verb === 'f') return Number(value).toFixed(Number(precision ?? 6));
    const radix = { b: 2, o: 8, x: 16, X: 16 }[verb];
    // A TypeError is a gap of ours, so the rule is counted as not evaluated.
    if (!radix) throw new TypeError(`%${verb} is not supported`);
    const digits =
      typeof value === 'string' ? Buffer.from(value).toString('hex') : BigInt(value as bigint).toString(radix);
    return verb === 'X' ? digits.toUpperCase() : digits;
  });
}

function show(value: unknown): string {
  const inner = (item: unknown): string => (typeof item === 'string' ? JSON.stringify(item) : show(item));
  if (value instanceof Date) return value.toISOString().replace(/\.?0*Z$/, 'Z');
  if (Array.isArray(value)) return `[${value.map(inner).join(', ')}]`;
  if (value?.constructor !== Map && value?.constructor !== Object) return String(value);
  const entries = pairsOf(value).map(([key, item]) => `${inner(key)}:${inner(item)}`);
  return `{${entries.sort(compareText).join(', ')}}`;
}
