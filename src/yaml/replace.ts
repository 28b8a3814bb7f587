import { isMap } from '../base/data.js';
import {
  type DocumentPath,
  refuseAlias,
  refuseUnsafe,
  replaceRange,
  rewriteScalar,
  type Splice,
  spliceValue,
} from './edit.js';
import {
  blockText,
  contentEnd,
  endOfLine,
  flowText,
  hasEntries,
  inlineText,
  isBlock,
  isJson,
  layoutOf,
} from './layout.js';
import { entriesOf, isFlow, placeOf, positionOf, rangeOf, type Span, type SpannedYaml } from './spans.js';

/** A key of a map and its value, as written. */
interface Entry {
  readonly key: Span;
  readonly value: Span;
  readonly inFlow: boolean;
  readonly previous?: { readonly value: Span };
  readonly next?: { readonly key: Span };
}

/** Gives a map's key another value of any kind. Only that value's text changes; throws if more would. */
export function replaceValue(yaml: SpannedYaml, target: DocumentPath, value: unknown): SpannedYaml {
  return spliceValue(yaml, replacement(yaml, entryAt(yaml, target), value), target, value);
}

/** Takes a key out of its map, with the comment on its line. The last key leaves `{}`. */
export function removeKey(yaml: SpannedYaml, target: DocumentPath): SpannedYaml {
  const entry = entryAt(yaml, target);
  if (!entry.previous && !entry.next) return replaceValue(yaml, { ...target, path: target.path.slice(0, -1) }, {});
  const [start, end] = extentOf(yaml, entry);
  return spliceValue(yaml, { start, end, text: '' }, target, undefined);
}

function entryAt(yaml: SpannedYaml, { document, path }: DocumentPath): Entry {
  const map = placeOf(yaml, document, path.slice(0, -1));
  if (map?.alias) refuseAlias(yaml, { document, path }, map);
  const entries = map && isMap(map.span.value) ? entriesOf(yaml, map.span) : [];
  const index = entries.findIndex(({ key }) => String(key.value) === path.at(-1));
  const entry = entries[index];
  // A key that a merge brings is not written here.
  if (!map || !entry) return refuseUnsafe(yaml);
  return { ...entry, inFlow: isFlow(yaml, map.span), previous: entries[index - 1], next: entries[index + 1] };
}

function replacement(yaml: SpannedYaml, { key, value: span, inFlow }: Entry, value: unknown): Splice {
  if (!isBlock(yaml, span)) {
    if (typeof value === 'string' && !isJson(yaml)) return rewriteScalar(yaml, { span, inFlow }, value);
    return replaceRange(yaml, ...rangeOf(yaml, span), flowText(value, isJson(yaml)));
  }
  const [keyLineEnd, end] = [endOfLine(yaml, span.from), endOfLine(yaml, contentEnd(yaml, span))];
  if (!hasEntries(value)) {
    const comment = /(?<!\s)\s+#.*/.exec(yaml.text.slice(span.from, keyLineEnd))?.[0] ?? '';
    return { start: span.from, end, text: ` ${inlineText(value)}${comment}` };
  }
  const layout = layoutOf(yaml);
  const lead = ' '.repeat(positionOf(yaml, key.from).column - 1);
  const indent = lead + (Array.isArray(value) ? layout.listIndent : layout.mapIndent);
  return { start: keyLineEnd, end, text: blockText(value, indent, layout) };
}

/** In a block, the entry's whole lines. Within `{…}`, the entry and one comma. */
function extentOf(yaml: SpannedYaml, { key, value, inFlow, previous, next }: Entry): [start: number, end: number] {
  const [[start], end] = [rangeOf(yaml, key), contentEnd(yaml, value)];
  if (!inFlow) return [yaml.text.slice(0, start).replace(/(?:\r\n?|\n) *$/, '').length, endOfLine(yaml, end)];
  return next ? [start, rangeOf(yaml, next.key)[0]] : [previous ? contentEnd(yaml, previous.value) : start, end];
}
