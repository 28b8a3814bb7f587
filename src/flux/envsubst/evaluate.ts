import { EnvsubstError, type Expression, isDefault, type Template } from './parse.js';

/** A variable's value: empty if it is undefined, and `undefined` if it is not known offline. */
export type Lookup = (name: string) => string | undefined;

/** The text that Flux makes of a template. An expression whose value is not known stays as it was written. */
export function evaluateTemplate(template: Template, lookup: Lookup): string {
  let text = '';
  for (const part of template) text += typeof part === 'string' ? part : (evaluate(part, lookup) ?? part.source);
  return text;
}

export function evaluate({ name, operator, args }: Expression, lookup: Lookup): string | undefined {
  const value = lookup(name);
  if (value === undefined || operator === '') return value;
  if (isDefault(operator)) {
    const fallback = evaluateTemplate(args, lookup);
    return value || fallback;
  }
  const texts = args.map((arg) => (typeof arg === 'string' ? arg : evaluate(arg, lookup)));
  return texts.includes(undefined) ? undefined : (OPERATORS[operator]?.(value, texts[0], texts[1]) ?? value);
}

type Operator = (value: string, first?: string, second?: string) => string;

const OPERATORS: Readonly<Record<string, Operator>> = {
  '^': (value) => value.replace(/^./u, upper),
  '^^': (value) => value.replace(/./gu, upper),
  ',': (value) => value.replace(/^./u, lower),
  ',,': (value) => value.replace(/./gu, lower),
  ':': (value, position = '', length) => slice(value, position, length),
  '/': (value, from = '', to = '') => value.replace(from, () => to),
  '//': (value, from = '', to = '') => value.replaceAll(from, () => to),
  // With nothing to put in its place, Flux leaves a prefix or suffix where it is.
  '/#': (value, from = '', to = from) => (value.startsWith(from) ? to + value.slice(from.length) : value),
  '/%': (value, from = '', to = from) =>
    value.endsWith(from) ? value.slice(0, value.length - from.length) + to : value,
  '#': (value, glob) => (glob === undefined ? String(Buffer.byteLength(value)) : trimStart(value, glob, 'shortest')),
  '##': (value, glob = '') => trimStart(value, glob, 'longest'),
  // Flux reverses the pattern character by character, so `[a-z]` does not work in a suffix.
  '%': (value, glob = '') => reverse(trimStart(reverse(value), reverse(glob), 'shortest')),
  '%%': (value, glob = '') => reverse(trimStart(reverse(value), reverse(glob), 'longest')),
};

// Go changes case one character to one, so ß stays ß.
const oneToOne = (character: string, changed: string): string =>
  changed.length === character.length ? changed : character;
const upper = (character: string): string => oneToOne(character, character.toUpperCase());
const lower = (character: string): string => oneToOne(character, character.toLowerCase());
const reverse = (text: string): string => [...text].reverse().join('');

function slice(value: string, position: string, length: string | undefined): string {
  if (![position, length ?? '0'].every((text) => /^[-+]?\d{1,18}$/.test(text))) return value;
  if (Number(length) < 0) {
    const size = Buffer.byteLength(value);
    if (Number(position) + Number(length) >= size) return '';
    throw new EnvsubstError('a slice cannot have a negative length');
  }
  const bytes = Buffer.from(value).subarray(Number(position));
  return bytes.subarray(0, length === undefined ? undefined : Number(length)).toString();
}

function trimStart(value: string, glob: string, which: 'shortest' | 'longest'): string {
  const ends = matchingPrefixes([...value], glob).filter((end) => end > 0);
  return [...value].slice(ends.at(which === 'shortest' ? 0 : -1) ?? 0).join('');
}

const CLASS_MEMBER = /(\\.|[^\\\]-])(?:-(\\.|[^\\\]-]))?/gsu;
const GLOB_STEP = new RegExp(String.raw`\[\^?(?:${CLASS_MEMBER.source})+\]|\\.|[^[\\]`, 'gsuy');

/** The lengths of the prefixes that match a glob of Go's, in which `*` also matches `/`. A bad glob matches none. */
function matchingPrefixes(characters: readonly string[], glob: string): number[] {
  const steps = glob.match(GLOB_STEP) ?? [];
  let ends = steps.join('') === glob ? [0] : [];
  for (const step of steps) {
    const [first] = ends;
    if (first === undefined) break;
    ends =
      step === '*'
        ? Array.from({ length: characters.length - first + 1 }, (_, more) => first + more)
        : ends.filter((end) => matchesStep(step, characters[end])).map((end) => end + 1);
  }
  return ends;
}

function matchesStep(step: string, character: string | undefined): boolean {
  if (character === undefined) return false;
  const literal = (text: string): string => text.replace(/^\\/, '');
  if (!step.startsWith('[')) return step === '?' || literal(step) === character;
  const negated = step[1] === '^';
  const members = [...step.slice(negated ? 2 : 1, -1).matchAll(CLASS_MEMBER)];
  return (
    members.some(([, low = '', high = low]) => literal(low) <= character && character <= literal(high)) !== negated
  );
}
