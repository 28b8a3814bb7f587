import { isDeepStrictEqual } from 'node:util';
import { type DataPath, formatPath, isCollection, startsWithPath, valueAt } from '../base/data.js';
import { diagnosticsOf, fail, type Location } from '../diagnostics/diagnostic.js';
import { emitInline, scalarStyle } from './emit-scalar.js';
import { toJson } from './json.js';
import { parseYaml } from './parse.js';
import { type Place, parseSpans, placeOf, positionOf, rangeOf, type Span, type SpannedYaml } from './spans.js';

/** A value within a YAML stream. */
export interface DocumentPath {
  readonly document: number;
  readonly path: DataPath;
}

export interface ScalarEdit extends DocumentPath {
  readonly value: string;
}

export interface EditedYaml {
  readonly yaml: SpannedYaml;
  /** Values that changed with the edited ones, being their aliases. */
  readonly moved: readonly DocumentPath[];
}

/**
 * Changes the characters of existing scalars and nothing else; each keeps its quoting unless it needs more.
 * An alias is refused, unless the same call gives its anchor that value. Throws if the result reads back otherwise.
 */
export function setScalars(yaml: SpannedYaml, edits: readonly ScalarEdit[]): EditedYaml {
  const placed = edits.map((edit) => ({ edit, place: scalarPlace(yaml, edit) }));
  const values = new Map(placed.flatMap(({ edit, place }) => (place.alias ? [] : [[place.span, edit.value] as const])));
  const splices = new Map<Span, Splice>();
  for (const { edit, place } of placed) {
    if (!place.alias) splices.set(place.span, rewriteScalar(yaml, place, edit.value));
    else if (values.get(place.span) !== edit.value) refuseAlias(yaml, edit, place);
  }

  const after = applySplices(yaml, [...splices.values()]);
  const holds = ({ document, path }: DocumentPath, value: string | undefined): boolean =>
    String(valueAt(after.documents[document], path)) === value;
  const asked = new Set(edits.map(keyOf));
  const moved = differences(yaml, after).filter((changed) => !asked.has(keyOf(changed)));
  const isAliasOfEdit = (changed: DocumentPath): boolean => {
    const place = placeOf(yaml, changed.document, changed.path);
    return place !== undefined && holds(changed, values.get(place.span));
  };
  if (!edits.every((edit) => holds(edit, edit.value)) || !moved.every(isAliasOfEdit)) refuseUnsafe(yaml);
  return { yaml: after, moved };
}

/** Where a node starts, for a diagnostic. */
export function locationOf(yaml: SpannedYaml, span: Span): Location {
  return { file: yaml.file, ...positionOf(yaml, rangeOf(yaml, span)[0]) };
}

/** Text that takes the place of a range. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** An empty node may touch its colon or its anchor, and then needs a space before its new text. */
export function replaceRange(yaml: SpannedYaml, start: number, end: number, text: string): Splice {
  return { start, end, text: start === end && yaml.text[start - 1] !== ' ' ? ` ${text}` : text };
}

/** Makes a splice that must leave `value` at `target`, or nothing for `undefined`, and every other value as it was. */
export function spliceValue(yaml: SpannedYaml, splice: Splice, target: DocumentPath, value: unknown): SpannedYaml {
  const after = applySplices(yaml, [splice]);
  const isOnPath = ({ document, path }: DocumentPath): boolean =>
    document === target.document && (startsWithPath(path, target.path) || startsWithPath(target.path, path));
  const expected = value === undefined ? undefined : parseYaml(toJson(value), undefined, 'verbatim')[0];
  const holds = isDeepStrictEqual(valueAt(after.documents[target.document], target.path), expected);
  return holds && differences(yaml, after).every(isOnPath)
    ? after
    : refuseUnsafe(yaml, positionOf(yaml, splice.start).line);
}

/** Makes the splices and parses the result. */
function applySplices(yaml: SpannedYaml, splices: readonly Splice[]): SpannedYaml {
  let text = '';
  let kept = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    text += yaml.text.slice(kept, splice.start) + splice.text;
    kept = splice.end;
  }
  try {
    return parseSpans(text + yaml.text.slice(kept), yaml.file);
  } catch (caught) {
    return refuseUnsafe(yaml, diagnosticsOf(caught)[0]?.line);
  }
}

/** The outermost values that two streams do not share. */
function differences(before: SpannedYaml, after: SpannedYaml): DocumentPath[] {
  const found: DocumentPath[] = [];
  const compare = (left: unknown, right: unknown, path: DataPath): void => {
    if (Object.is(left, right)) return;
    if (!isCollection(left) || !isCollection(right) || Array.isArray(left) !== Array.isArray(right)) {
      found.push({ document: Number(path[0]), path: path.slice(1) });
      return;
    }
    for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
      compare(valueAt(left, [key]), valueAt(right, [key]), [...path, Array.isArray(left) ? Number(key) : key]);
    }
  };
  compare(before.documents, after.documents, []);
  return found;
}

/** A string on one line: plain where that stays the same string, else in double quotes. */
export function plainOrQuoted(text: string, inFlow: boolean): string {
  return scalarStyle(text) === 'plain' && !(inFlow && /[,[\]{}?]|^:/.test(text)) ? text : doubleQuoted(text);
}

export function doubleQuoted(text: string): string {
  const emitted = emitInline(text);
  return emitted.startsWith('"') ? emitted : JSON.stringify(text);
}

export function refuseAlias(yaml: SpannedYaml, { path }: DocumentPath, { span, alias }: Place): never {
  return fail('yaml-alias', `${formatPath(path)} comes from the alias *${alias?.name}, and cannot be edited alone`, {
    ...locationOf(yaml, alias?.span ?? span),
    hint: `Edit the anchor's value on line ${locationOf(yaml, span).line}, or replace the alias with a value of its own.`,
  });
}

export function refuseUnsafe({ file }: SpannedYaml, line?: number): never {
  return fail('unsafe-edit', 'the edit would change more than was asked, so the file is left as it was', {
    file,
    line,
    hint: 'Make this change by hand, or write the value out plainly, with no anchor or tag.',
  });
}

function keyOf({ document, path }: DocumentPath): string {
  return [document, ...path].join('\0');
}

function scalarPlace(yaml: SpannedYaml, { document, path }: DocumentPath): Place {
  const place = placeOf(yaml, document, path);
  if (place && !isCollection(place.span.value)) return place;
  return fail('not-a-scalar', `${formatPath(path)} is not written as a single value`, {
    file: yaml.file,
    hint: 'Write it as "key: value" first.',
  });
}

/** New text for a scalar, in the style that it has if that can hold the text. */
export function rewriteScalar(yaml: SpannedYaml, { span, inFlow }: Place, value: string): Splice {
  const [start, end] = rangeOf(yaml, span);
  const written = yaml.text.slice(start, end);
  const isPrintable = /^[ -~]*$/.test(value);
  if (written.startsWith('"')) return { start, end, text: doubleQuoted(value) };
  if (written.startsWith("'") && isPrintable) return { start, end, text: `'${value.replaceAll("'", "''")}'` };
  const body = /^([|>].*[\r\n]\s*)(.*)/.exec(written);
  if (body?.[1] && body[2] === span.value && isPrintable && /^\S/.test(value)) {
    return { start: start + body[1].length, end: start + body[0].length, text: value };
  }
  return replaceRange(yaml, start, end, plainOrQuoted(value, inFlow));
}
