/** Fields as people name them: as `diff` prints them, as a JSON pointer, or by their last keys alone. */

import { type DataPath, isCollection, isMap, pointerKeys, stringAt, valueAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import type { Step } from '../diff/compare.js';

const STEP = /\.?(?:\["((?:[^"\\]|\\.)*)"\]|\['([^']*)'\]|\[(?:name=)?([^\]]+)\]|((?:\\\.|[^.[\]])+))/y;

/** The keys, indexes and item names of a field. Which of these a word is depends on the object. */
export function parseField(text: string): string[] {
  if (text.startsWith('/')) return pointerKeys(text);
  const words: string[] = [];
  for (let at = 0; at < text.length || words.length === 0; at = STEP.lastIndex) {
    STEP.lastIndex = at;
    const [, quoted, single, bracketed, plain] =
      STEP.exec(text) ??
      fail('invalid-field-name', `"${text}" does not name a field`, {
        hint: 'Write it as diff does, as in spec.containers[name=web].image or metadata.labels["a.io/b"].',
      });
    words.push(quoted?.replace(/\\(.)/g, '$1') ?? single ?? bracketed ?? plain?.replaceAll('\\.', '.') ?? '');
  }
  return words;
}

/** A field of an object: where it is now, and the way to it that names each list item which has a name. */
export interface Field {
  readonly path: DataPath;
  readonly steps: readonly Step[];
}

/** The scalars, and the empty maps and lists, at or below a field. */
export function* leavesOf(value: unknown, { path, steps }: Field = { path: [], steps: [] }): Generator<Field> {
  if (!isCollection(value) || Object.keys(value).length === 0) {
    yield { path, steps };
  } else if (Array.isArray(value)) {
    const names = value.map((item) => stringAt(item, ['name']) ?? stringAt(item, ['metadata', 'name']));
    const byName = !names.includes(undefined) && new Set(names).size === names.length;
    for (const [index, item] of value.entries()) {
      yield* leavesOf(item, {
        path: [...path, index],
        steps: [...steps, byName ? { name: names[index] ?? '' } : index],
      });
    }
  } else if (isMap(value)) {
    for (const key of Object.keys(value))
      yield* leavesOf(valueAt(value, [key]), { path: [...path, key], steps: [...steps, key] });
  }
}

/** Whether `words` lead to a field or to one above it, when read from its step at `start`. */
function leadsTo(words: readonly string[], { path, steps }: Field, start: number): boolean {
  let used = 0;
  for (let depth = start; used < words.length; depth++) {
    const step = steps[depth];
    if (step === undefined) return false;
    const spellings = [String(typeof step === 'object' ? step.name : step), String(path[depth])];
    // A key with dots in it may be written without quotes.
    const fitting = spellings.find(
      (key) => words[used] === key || words.slice(used, used + key.split('.').length).join('.') === key,
    );
    if (fitting === undefined) return false;
    used += words[used] === fitting ? 1 : fitting.split('.').length;
  }
  return true;
}

/** The fields at or below the one that `words` name from the top. If there are none, those that they name from anywhere. */
export function fieldsNamed<Item extends Field>(words: readonly string[], fields: readonly Item[]): Item[] {
  const fromTop = fields.filter((field) => leadsTo(words, field, 0));
  if (fromTop.length > 0) return fromTop;
  // `spec.replicas` must not turn out to mean a `spec.replicas` deep inside a template.
  if (fields.some(({ path }) => path[0] === words[0])) return [];
  return fields.filter((field) => field.steps.some((_step, start) => leadsTo(words, field, start)));
}
