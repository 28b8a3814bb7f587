import { isDeepStrictEqual } from 'node:util';
import { fail } from '../diagnostics/diagnostic.js';
import { type DataPath, formatPath, isMap, valueAt } from './data.js';
import {
  applySplices,
  type DocumentPath,
  differences,
  doubleQuoted,
  locationOf,
  plainOrQuoted,
  refuseAlias,
  refuseUnsafe,
  replaceRange,
  type Splice,
} from './edit.js';
import { toJson } from './json.js';
import { parseYaml } from './parse.js';
import { entriesOf, isFlow, type Place, placeOf, positionOf, rangeOf, type Span, type SpannedYaml } from './spans.js';

/** How a file lays out its blocks. */
interface Layout {
  readonly lineEnd: string;
  readonly mapIndent: string;
  readonly listIndent: string;
}

/**
 * Adds a key at the end of its map, or an item at the end of its list, with any maps and lists that lead to it.
 * Indentation, line ends and block or flow style follow the file. Throws if anything else would change.
 */
export function insertValue(yaml: SpannedYaml, target: DocumentPath, value: unknown): SpannedYaml {
  const { document, path } = target;
  const depth = path.findIndex((_, index) => valueAt(yaml.documents[document], path.slice(0, index + 1)) === undefined);
  const parent = depth < 0 ? undefined : placeOf(yaml, document, path.slice(0, depth));
  if (!parent || !hasRoomFor(parent.span.value, path[depth]) || (depth === 0 && parent.span.value === null)) {
    return fail('cannot-insert', `${formatPath(path)} cannot be added`, {
      ...(parent ? locationOf(yaml, parent.span) : { file: yaml.file }),
      hint: 'It must be a new key of a map, or the next item of a list.',
    });
  }
  if (parent.alias) refuseAlias(yaml, { document, path: path.slice(0, depth) }, parent);

  const addition = nest(path.slice(depth), value);
  const after = applySplices(yaml, [spliceFor(yaml, parent, addition)]);
  const [changed, ...others] = differences(yaml, after);
  const isInPlace = changed?.document === document && changed.path.every((step, index) => step === path[index]);
  const [expected] = parseYaml(toJson(value), undefined, 'verbatim');
  if (!isInPlace || others.length > 0 || !isDeepStrictEqual(valueAt(after.documents[document], path), expected)) {
    refuseUnsafe(yaml, locationOf(yaml, parent.span).line);
  }
  return after;
}

function hasRoomFor(parent: unknown, step: string | number | undefined): boolean {
  if (Array.isArray(parent)) return step === parent.length;
  return parent === null || (isMap(parent) && typeof step === 'string');
}

/** `value` below `path`: a map or a list of one entry. */
function nest(path: DataPath, value: unknown): object {
  return path.reduceRight((inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }), value) as object;
}

function spliceFor(yaml: SpannedYaml, { span, inFlow }: Place, addition: object): Splice {
  const [start, end] = rangeOf(yaml, span);
  if (isFlow(yaml, span)) return flowSplice(yaml, span, addition);
  if (span.value === null && (inFlow || start < end)) {
    return replaceRange(yaml, start, end, flowText(addition, false));
  }
  const layout = layoutOf(yaml);
  const indent =
    span.value === null
      ? `${leadOfLine(yaml, start)}${Array.isArray(addition) ? layout.listIndent : layout.mapIndent}`
      : ' '.repeat(blockColumn(yaml, span));
  const last = contentEnd(yaml, span);
  const at = last + yaml.text.slice(last).search(/[\r\n]|$/);
  return {
    start: at,
    end: at,
    text: blockLines(addition, layout)
      .map((line) => layout.lineEnd + indent + line)
      .join(''),
  };
}

function flowSplice(yaml: SpannedYaml, span: Span, addition: object): Splice {
  const [start] = rangeOf(yaml, span);
  const isJson = /^\s*\{\s*"/.test(yaml.text);
  const entry = flowText(addition, isJson).slice(1, -1).trim();
  const last = span.children.at(-1);
  if (!last) return { start: start + 1, end: start + 1, text: isMap(addition) && !isJson ? ` ${entry} ` : entry };
  // Entries that each have a line of their own get another such line.
  const gap = /^[^\S\r\n]*(\r?\n *)/.exec(yaml.text.slice(start + 1))?.[1] ?? ' ';
  const [, end] = rangeOf(yaml, last);
  return { start: end, end, text: `,${gap}${entry}` };
}

function flowText(value: unknown, isJson: boolean): string {
  if (Array.isArray(value)) return `[${value.map((item) => flowText(item, isJson)).join(', ')}]`;
  if (typeof value === 'string') return isJson ? doubleQuoted(value) : plainOrQuoted(value, true);
  if (!isMap(value)) return String(value);
  const entries = Object.entries(value).map(([key, item]) => `${flowText(key, isJson)}: ${flowText(item, isJson)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

function blockLines(value: unknown, layout: Layout): string[] {
  if (!hasEntries(value)) return [typeof value === 'string' ? plainOrQuoted(value, false) : flowText(value, false)];
  if (Array.isArray(value)) {
    return value.flatMap((item) => blockLines(item, layout).map((line, index) => (index === 0 ? '- ' : '  ') + line));
  }
  return Object.entries(value).flatMap(([name, item]) => {
    const [key, lines] = [plainOrQuoted(name, false), blockLines(item, layout)];
    const indent = Array.isArray(item) ? layout.listIndent : layout.mapIndent;
    return hasEntries(item) ? [`${key}:`, ...lines.map((line) => indent + line)] : [`${key}: ${lines[0]}`];
  });
}

function hasEntries(value: unknown): value is object {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

/** Taken from the first nested map and the first nested list. */
function layoutOf({ text }: SpannedYaml): Layout {
  const mapIndent = /^( *)[\w"'].*:\r?\n\1( +)[\w"']/m.exec(text)?.[2] ?? '  ';
  const listIndent = /^( *)[\w"'].*:\r?\n\1( *)-\s/m.exec(text)?.[2] ?? mapIndent;
  return { lineEnd: /\r?\n|\r/.exec(text)?.[0] ?? '\n', mapIndent, listIndent };
}

/** Spaces as wide as what comes before the key on the line of `offset`. */
function leadOfLine(yaml: SpannedYaml, offset: number): string {
  const line = yaml.text.slice(offset - positionOf(yaml, offset).column + 1, offset);
  return ' '.repeat(/^(?: |- )*/.exec(line)?.[0].length ?? 0);
}

/** The column, from 0, of a block's keys or dashes. */
function blockColumn(yaml: SpannedYaml, span: Span): number {
  const key = isMap(span.value) ? entriesOf(yaml, span).at(-1)?.key : undefined;
  return positionOf(yaml, key?.from ?? rangeOf(yaml, span)[0]).column - 1;
}

/** Where a node's last value ends. The parser's own end of a block lies past the comments that follow it. */
function contentEnd(yaml: SpannedYaml, span: Span): number {
  const isBlock = hasEntries(span.value) && !isFlow(yaml, span);
  const last = isBlock && (isMap(span.value) ? entriesOf(yaml, span).at(-1)?.value : span.children.at(-1));
  return last ? contentEnd(yaml, last) : rangeOf(yaml, span)[1];
}
