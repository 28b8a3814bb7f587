import { type DataPath, formatPath, isMap, valueAt } from '../base/data.js';
import { fail, orNothing } from '../diagnostics/diagnostic.js';
import { type DocumentPath, locationOf, refuseAlias, replaceRange, type Splice, spliceValue } from './edit.js';
import { blockColumn, blockText, contentEnd, endOfLine, flowText, isJson, layoutOf } from './layout.js';
import { isFlow, type Place, placeOf, positionOf, rangeOf, type Span, type SpannedYaml } from './spans.js';

/**
 * Adds a key at the end of its map, or an item at the end of its list, with any maps and lists that lead to it.
 * With `literalBlocks`, texts of several lines are written as `|` blocks where they read back the same.
 * Indentation, line ends and block or flow style follow the file. Throws if anything else would change.
 */
export function insertValue(
  yaml: SpannedYaml,
  target: DocumentPath,
  value: unknown,
  { literalBlocks = false } = {},
): SpannedYaml {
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
  const insert = (asBlocks: boolean): SpannedYaml =>
    spliceValue(yaml, spliceFor(yaml, parent, addition, asBlocks), target, value);
  return (literalBlocks ? orNothing(() => insert(true)) : undefined) ?? insert(false);
}

function hasRoomFor(parent: unknown, step: string | number | undefined): boolean {
  if (Array.isArray(parent)) return step === parent.length;
  return parent === null || (isMap(parent) && typeof step === 'string');
}

/** `value` below `path`: a map or a list of one entry. */
function nest(path: DataPath, value: unknown): object {
  return path.reduceRight((inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }), value) as object;
}

function spliceFor(yaml: SpannedYaml, { span, inFlow }: Place, addition: object, literalBlocks: boolean): Splice {
  const [start, end] = rangeOf(yaml, span);
  if (isFlow(yaml, span)) return flowSplice(yaml, span, addition);
  if (span.value === null && (inFlow || start < end)) {
    return replaceRange(yaml, start, end, flowText(addition, false));
  }
  const layout = { ...layoutOf(yaml), literalBlocks };
  const indent =
    span.value === null
      ? `${leadOfLine(yaml, start)}${Array.isArray(addition) ? layout.listIndent : layout.mapIndent}`
      : ' '.repeat(blockColumn(yaml, span));
  const at = endOfLine(yaml, contentEnd(yaml, span));
  return { start: at, end: at, text: blockText(addition, indent, layout) };
}

function flowSplice(yaml: SpannedYaml, span: Span, addition: object): Splice {
  const [start] = rangeOf(yaml, span);
  const entry = flowText(addition, isJson(yaml)).slice(1, -1).trim();
  const last = span.children.at(-1);
  if (!last) return { start: start + 1, end: start + 1, text: isMap(addition) && !isJson(yaml) ? ` ${entry} ` : entry };
  // Entries that each have a line of their own get another such line.
  const gap = /^[^\S\r\n]*(\r?\n *)/.exec(yaml.text.slice(start + 1))?.[1] ?? ' ';
  const [, end] = rangeOf(yaml, last);
  return { start: end, end, text: `,${gap}${entry}` };
}

/** Spaces as wide as what comes before the key on the line of `offset`. */
function leadOfLine(yaml: SpannedYaml, offset: number): string {
  const line = yaml.text.slice(offset - positionOf(yaml, offset).column + 1, offset);
  return ' '.repeat(/^(?: |- )*/.exec(line)?.[0].length ?? 0);
}
