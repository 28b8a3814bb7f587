/**
 * Charts make up passwords, certificates, names and times. One that may do so is rendered twice, the second time with
 * its clock set back, and whatever comes out differently is replaced by a mark. The result is then the same on every
 * run, so it can be compared and cached.
 */
import { isUtf8 } from 'node:buffer';
import { isDeepStrictEqual } from 'node:util';
import { type DataPath, isMap } from '../base/data.js';
import { isSecret, type KubeObject } from '../kubernetes/object.js';
import type { ChartObject } from './model.js';
import { counterparts } from './pairs.js';

export const GENERATED = '**GENERATED**';

const GENERATOR =
  /\b(?:rand(?:Alpha|AlphaNum|Ascii|Bytes|Int|Numeric)|uuidv4|gen(?:PrivateKey|(?:CA|SelfSignedCert|SignedCert)(?:WithKey)?)|encryptAES)\b/;
const ACTION = /\{\{.*?(?:\}\}|$)/gs;
/** These are plain words too, so they count only inside an action, and outside its comments and strings. */
const PLAIN_GENERATOR = /\/\*.*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|(?<![\w.$])(now|ago|shuffle|bcrypt|htpasswd)\b/gs;
/** 400 days and a bit, so that every part of a date and time differs. */
const EARLIER = '(dateModify `-9613h31m31s` now)';

export function mayGenerate(text: string): boolean {
  if (!text.includes('{{')) return false;
  const calls = (action: string): boolean => [...action.matchAll(PLAIN_GENERATOR)].some(([, name]) => name);
  return (
    GENERATOR.test(text) || (/now|ago|shuffle|bcrypt|htpasswd/.test(text) && (text.match(ACTION) ?? []).some(calls))
  );
}

/** Without this, two runs would agree on the year, the day, and mostly on the second. */
export function withEarlierClock(template: string): string {
  return template.replace(ACTION, (action) =>
    action.replace(PLAIN_GENERATOR, (text, name) => (name === 'now' ? EARLIER : text)),
  );
}

/** Marks what differs between two runs. Nothing if they did not even make the same objects. */
export function withGeneratedMarked(
  objects: readonly ChartObject[],
  again: readonly ChartObject[],
): ChartObject[] | undefined {
  const others = counterparts(objects, again);
  if (objects.length !== again.length || others.includes(undefined)) return undefined;
  return objects.map((item, index) => {
    const unknownPaths: DataPath[] = [];
    const markText = (text: string, other: string, path: DataPath): string =>
      isSecret(item.object) && path[0] === 'data' ? markedBase64(text, other) : markedText(text, other);
    const mark = (value: unknown, other: unknown, path: DataPath): unknown => {
      if (isDeepStrictEqual(value, other)) return value;
      if (Array.isArray(value) && Array.isArray(other) && value.length === other.length) {
        return value.map((inner, at) => mark(inner, other[at], [...path, at]));
      }
      if (isMap(value) && isMap(other)) {
        const spare = Object.keys(other).filter((key) => !Object.hasOwn(value, key));
        const entries = Object.entries(value).map(([key, inner]) => {
          const otherKey = Object.hasOwn(other, key) ? key : (spare.shift() ?? '');
          const shown = markedText(key, otherKey);
          if (shown !== key) unknownPaths.push([...path, shown]);
          return [shown, mark(inner, other[otherKey], [...path, shown])];
        });
        return Object.fromEntries(entries);
      }
      unknownPaths.push(path);
      return typeof value === 'string' && typeof other === 'string' ? markText(value, other, path) : GENERATED;
    };
    const object = mark(item.object, others[index], []) as KubeObject;
    return unknownPaths.length > 0 ? { ...item, object, unknownPaths } : item;
  });
}

/** A Secret may hold a whole file, of which the chart makes up one line. */
function markedBase64(text: string, other: string): string {
  const [bytes, otherBytes] = [Buffer.from(text, 'base64'), Buffer.from(other, 'base64')];
  const marked = isUtf8(bytes) && isUtf8(otherBytes) ? markedText(String(bytes), String(otherBytes)) : GENERATED;
  return marked.trim() === GENERATED ? GENERATED : Buffer.from(marked).toString('base64');
}

/** The lines of a PEM block, which differ in number from run to run, count as one. */
const LINE = /-----BEGIN [A-Z ]+-----[\w\s+/=\\]*-----END [A-Z ]+-----\n?|[^\n]*\n|[^\n]+/g;
/** Two runs may agree by chance on a part of a word, so only whole ones are compared: base64, a UUID, any other. */
const WORD = /[A-Za-z\d+/]{40,}=*|[\da-f]{8}-[\da-f-]{27}|[A-Za-z\d]+|./gs;

/** Only the part that differs is marked, so that a real change beside it still shows. */
export function markedText(text: string, other: string): string {
  const [lines, otherLines] = [linesOf(text), linesOf(other)];
  if (lines.length !== otherLines.length) return markedMiddle(lines, otherLines);
  const marked = lines.map((line, at) => {
    const otherLine = otherLines[at] ?? '';
    if (line === otherLine) return line;
    return line.includes('-----BEGIN ') ? markedBlock(line) : markedMiddle(wordsOf(line), wordsOf(otherLine));
  });
  return marked.join('');
}

function linesOf(text: string): string[] {
  return text.split(/(?=-----BEGIN )/).flatMap((part) => part.match(LINE) ?? []);
}

function wordsOf(line: string): string[] {
  return line.match(WORD) ?? [];
}

function markedBlock(block: string): string {
  return block.endsWith('\n') ? `${GENERATED}\n` : GENERATED;
}

function markedMiddle(parts: readonly string[], others: readonly string[]): string {
  const shorter = Math.min(parts.length, others.length);
  let [start, end] = [0, 0];
  while (start < shorter && parts[start] === others[start]) start++;
  while (start + end < shorter && parts.at(-1 - end) === others.at(-1 - end)) end++;
  return [...parts.slice(0, start), GENERATED, ...parts.slice(parts.length - end)].join('');
}
