import { type DataPath, valueAt } from '../base/data.js';
import { groupBy } from '../base/group-by.js';
import { remember } from '../base/remember.js';
import { diagnosticsOf, FleetwrightError, type Location } from '../diagnostics/diagnostic.js';
import {
  type DocumentPath,
  type EditedYaml,
  locationOf,
  refuseAlias,
  refuseUnsafe,
  type ScalarEdit,
  setScalars,
  spliceValue,
} from '../yaml/edit.js';
import { type Place, parseSpans, placeOf, positionOf, rangeOf, type Span, type SpannedYaml } from '../yaml/spans.js';
import { IN_TEXT } from './find/embedded.js';

/** The YAML that a scalar holds, such as an inline patch. */
interface InnerText {
  readonly yaml: SpannedYaml;
  /** Where a character that is not white space starts in the outer text, and where it ends. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** The inner texts of one file that have been parsed, by their scalar. */
export type InnerTexts = Map<Span, InnerText>;

/** A value of a file or of a text within it. */
export interface DeepPlace extends Place {
  /** The innermost text, which the spans belong to. */
  readonly yaml: SpannedYaml;
  /** Where the value starts in the file. */
  readonly offset: number;
}

const ESCAPE_OR_CHARACTER = /\\(?:x..|u.{4}|U.{8}|\r\n|[\s\S])|\S/g;
const ESCAPED_SPACE = /^\\[\sntrvf_LP]/;

/** Like `placeOf`, for a path that may lead into a text. */
export function deepPlaceOf(yaml: SpannedYaml, target: DocumentPath, texts: InnerTexts): DeepPlace | undefined {
  const [outer, inner] = splitAtText(yaml, target);
  const place = placeOf(yaml, outer.document, outer.path);
  if (!place || !inner) return place && { ...place, yaml, offset: rangeOf(yaml, place.span)[0] };
  const text = remember(texts, place.span, () => innerText(yaml, place.span));
  const found = deepPlaceOf(text.yaml, inner, texts);
  return found && { ...found, offset: outerOffset(text, found.offset, 'start') };
}

export function deepLocationOf(file: SpannedYaml, { offset }: DeepPlace): Location {
  return { file: file.file, ...positionOf(file, offset) };
}

/** Like `setScalars`, for paths that may lead into a text. The text keeps its style and every other character. */
export function setDeepScalars(yaml: SpannedYaml, edits: readonly ScalarEdit[]): EditedYaml {
  const split = edits.map((edit) => {
    const [outer, inner] = splitAtText(yaml, edit);
    return { outer, inner, value: edit.value };
  });
  const edited = setScalars(
    yaml,
    split.flatMap(({ outer, inner, value }) => (inner ? [] : { ...outer, value })),
  );
  let result = edited.yaml;
  const moved = [...edited.moved];
  const inTexts = split.flatMap(({ outer, inner, value }) => (inner ? { outer, edit: { ...inner, value } } : []));
  for (const group of groupBy(inTexts, ({ outer }) => JSON.stringify(outer))) {
    const after = editText(
      result,
      group[0].outer,
      group.map(({ edit }) => edit),
    );
    result = after.yaml;
    moved.push(...after.moved);
  }
  return { yaml: result, moved };
}

function editText(yaml: SpannedYaml, target: DocumentPath, edits: readonly ScalarEdit[]): EditedYaml {
  const place = placeOf(yaml, target.document, target.path) ?? refuseUnsafe(yaml);
  if (place.alias) refuseAlias(yaml, target, place);
  const text = innerText(yaml, place.span);
  let edited: EditedYaml;
  try {
    edited = setDeepScalars(text.yaml, edits);
  } catch (caught) {
    // Its lines are those of the inner text.
    const location = locationOf(yaml, place.span);
    throw new FleetwrightError(diagnosticsOf(caught).map((fault) => ({ ...fault, ...location })));
  }

  const [start, end] = rangeOf(yaml, place.span);
  let written = '';
  let kept = start;
  for (const change of changedStretches(text.yaml.text, edited.yaml.text)) {
    const from = outerOffset(text, change.start, change.start < change.end ? 'start' : 'end');
    written += yaml.text.slice(kept, from) + escaped(change.text, yaml.text[start]);
    kept = outerOffset(text, change.end, 'end');
  }
  const splice = { start, end, text: written + yaml.text.slice(kept, end) };
  return { yaml: spliceValue(yaml, splice, target, edited.yaml.text), moved: edited.moved };
}

/** What differs in each line. An edit adds no line, and if one did the result would be refused when it is read back. */
function* changedStretches(before: string, after: string): Generator<{ start: number; end: number; text: string }> {
  const lines = after.split('\n');
  let offset = 0;
  for (const [index, old] of before.split('\n').entries()) {
    const line = lines[index] ?? '';
    if (line !== old) {
      const shorter = Math.min(old.length, line.length);
      let [head, tail] = [0, 0];
      while (head < shorter && old[head] === line[head]) head++;
      while (head + tail < shorter && old.at(-1 - tail) === line.at(-1 - tail)) tail++;
      yield { start: offset + head, end: offset + old.length - tail, text: line.slice(head, line.length - tail) };
    }
    offset += old.length + 1;
  }
}

function escaped(text: string, quote: string | undefined): string {
  if (quote === '"') return JSON.stringify(text).slice(1, -1);
  return quote === "'" ? text.replaceAll("'", "''") : text;
}

function splitAtText(yaml: SpannedYaml, target: DocumentPath): [outer: DocumentPath, inner?: DocumentPath] {
  const { document, path } = target;
  const isText = (at: DataPath): boolean => typeof valueAt(yaml.documents[document], at) === 'string';
  const step = path.findIndex((key, index) => key === IN_TEXT && isText(path.slice(0, index)));
  if (step < 0) return [{ document, path }];
  return [
    { document, path: path.slice(0, step) },
    { document: Number(path[step + 1]), path: path.slice(step + 2) },
  ];
}

/** Every style of scalar keeps the characters that are not white space, in order, so they tie the two texts together. */
function innerText(outer: SpannedYaml, span: Span): InnerText {
  const value = String(span.value);
  const [start, end] = rangeOf(outer, span);
  const written = outer.text.slice(start, end);
  const body = start + (/^(?:[|>].*|["'])/.exec(written)?.[0].length ?? 0);
  const characters = written.startsWith('"') ? ESCAPE_OR_CHARACTER : written.startsWith("'") ? /''|\S/g : /\S/g;
  const [starts, ends] = [new Int32Array(value.length + 1), new Int32Array(value.length + 1)];
  const inner = value.matchAll(/\S/g);
  for (const { 0: character, index } of outer.text.slice(body, end).matchAll(characters)) {
    const twin = ESCAPED_SPACE.test(character) ? undefined : inner.next().value;
    if (twin) [starts[twin.index], ends[twin.index]] = [body + index, body + index + character.length];
  }
  // With no file, as in `openTexts`: what was accepted there must not be refused here.
  return { yaml: parseSpans(value, undefined), starts, ends };
}

/** Within white space, an offset is counted on from the character before it. */
function outerOffset({ starts, ends }: InnerText, offset: number, side: 'start' | 'end'): number {
  const own = side === 'start' && starts[offset];
  if (own) return own;
  let before = offset - 1;
  while (before > 0 && !ends[before]) before--;
  return (ends[before] ?? 0) + offset - before - 1;
}
