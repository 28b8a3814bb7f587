/**
 * Charts make up passwords, certificates, names and times. One that may do so is rendered twice, the second time
 * with other results, and whatever comes out differently is replaced by a mark. The result is then the same on every
 * run, so it can be compared and cached.
 */
import { isUtf8 } from 'node:buffer';
import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import { type DataPath, isMap } from '../base/data.js';
import { describeObject, isSecret, type KubeObject } from '../kubernetes/object.js';
import type { ChartObject } from './model.js';
import { counterparts } from './pairs.js';

export const GENERATED = '**GENERATED**';

/** Marks what differs between two runs. Nothing if they did not even make the same objects. */
export function withGeneratedMarked(
  objects: readonly ChartObject[],
  again: readonly ChartObject[],
): ChartObject[] | undefined {
  const others = counterparts(objects, again);
  if (objects.length !== again.length || others.includes(undefined)) return undefined;
  const marked = objects.map((item, index) => {
    const unknownPaths: DataPath[] = [];
    const markText = (text: string, other: string, path: DataPath): string =>
      isSecret(item.object) && path[0] === 'data' ? markedBase64(text, other) : markedText(text, other);
    const mark = (value: unknown, other: unknown, path: DataPath): unknown => {
      if (isDeepStrictEqual(value, other)) return value;
      if (Array.isArray(value) && Array.isArray(other) && value.length === other.length) {
        return value.map((inner, at) => mark(inner, other[at], [...path, at]));
      }
      if (isMap(value) && isMap(other)) {
        const renamedKeys = Object.keys(other).filter((key) => !Object.hasOwn(value, key));
        const entries = Object.entries(value).map(([key, inner]) => {
          const otherKey = Object.hasOwn(other, key) ? key : (renamedKeys.shift() ?? '');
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
  return withDistinctNames(marked);
}

/** Objects whose names differed only in what is generated are numbered, or they would pass for one. */
function withDistinctNames(objects: readonly ChartObject[]): ChartObject[] {
  const counts = new Map<string, number>();
  return objects.map((item) => {
    const { object } = item;
    if (!object.metadata.name?.includes(GENERATED)) return item;
    const count = (counts.get(describeObject(object)) ?? 0) + 1;
    counts.set(describeObject(object), count);
    const name = count > 1 ? `${object.metadata.name}-${count}` : object.metadata.name;
    return { ...item, object: { ...object, metadata: { ...object.metadata, name } }, renamedOnUpgrade: true };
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

/** Too much for two times or two random texts to share by chance. */
const NO_CHANCE = /[A-Za-z\d]{3}|.{5}/s;
const MAX_DIFFERING_PARTS = 1000;

/** Only the parts that differ are marked, so that a real change beside or between them still shows. */
export function markedText(text: string, other: string): string {
  const [lines, otherLines] = [linesOf(text), linesOf(other)];
  if (lines.length !== otherLines.length) return markedParts(lines, otherLines);
  const marked = lines.map((line, at) => {
    const otherLine = otherLines[at] ?? '';
    if (line === otherLine) return line;
    return line.includes('-----BEGIN ') ? markedBlock(line) : markedParts(wordsOf(line), wordsOf(otherLine));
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

function markedParts(parts: readonly string[], others: readonly string[]): string {
  const shorter = Math.min(parts.length, others.length);
  let [start, end] = [0, 0];
  while (start < shorter && parts[start] === others[start]) start++;
  while (start + end < shorter && parts.at(-1 - end) === others.at(-1 - end)) end++;
  const middle = (all: readonly string[]): string[] => all.slice(start, all.length - end);
  const between = (diffArrays(middle(parts), middle(others), { maxEditLength: MAX_DIFFERING_PARTS }) ?? [])
    .flatMap(({ added, removed, value }) => (added || removed ? [] : value.join('')))
    .filter((text) => NO_CHANCE.test(text));
  const marked = ['', ...between, ''].join(GENERATED);
  return [...parts.slice(0, start), marked, ...parts.slice(parts.length - end)].join('');
}
