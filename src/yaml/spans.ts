import type { EventType, State } from 'js-yaml';
import { type DataPath, isMap } from '../base/data.js';
import { startOfNode } from './listeners.js';
import { loadDocuments, schemaFor } from './parse.js';
import { scalarReaders } from './scalars.js';

/** One node as the parser met it. Offsets count from the start of the text, byte order mark included. */
export interface Span {
  readonly value: unknown;
  /** Where the parser began to look for it: spaces, comments and its anchor may come first. */
  readonly from: number;
  readonly to: number;
  readonly anchor: string | undefined;
  readonly children: readonly Span[];
  /** A map's entries, and its values by key. Both are made when first asked for. */
  entries?: readonly { key: Span; value: Span }[];
  valuesByKey?: ReadonlyMap<string, Span>;
}

/** What a path leads to. */
export interface Place {
  /** The node that holds the value: for an alias, its anchor. */
  readonly span: Span;
  /** The first alias on the way, if any. */
  readonly alias?: { readonly name: string; readonly span: Span };
  /** Whether it stands within `{…}` or `[…]`. */
  readonly inFlow: boolean;
}

/** A YAML stream with the offsets of its nodes. They come from the pass that reads the values, so the two agree. */
export interface SpannedYaml {
  readonly text: string;
  readonly file: string | undefined;
  /** Read `verbatim`, so that `1.10` stays `1.10`. */
  readonly documents: readonly unknown[];
  readonly roots: readonly Span[];
  readonly anchors: readonly Span[];
  /** Made when a position is first asked for. */
  lineStarts?: readonly number[];
}

const COLON = /^(?:\s|#.*[\r\n])*:/;
const VERBATIM = schemaFor(scalarReaders.verbatim);
const NO_CHILDREN: readonly Span[] = [];

export function parseSpans(text: string, file: string | undefined): SpannedYaml {
  const shift = text.startsWith('\ufeff') ? 1 : 0;
  const anchors: Span[] = [];
  const finished: Span[] = [];
  const open: { from: number; first: number }[] = [];
  const listener = (event: EventType, state: State): void => {
    const position = Math.min(state.position + shift, text.length);
    if (event === 'open') return void open.push({ from: position, first: finished.length });
    const { from, first } = open.pop() ?? { from: position, first: 0 };
    const children = finished.length > first ? finished.splice(first) : NO_CHILDREN;
    const { result: value, anchor } = state as State & { result: unknown; anchor: string | null };
    // A value on a line of its own is first tried as a key, so it is reported twice, one within the other.
    const inner =
      children[0] && Object.is(children[0].value, value) ? children[0] : { value, from, to: position, children };
    const span = { value, from, to: inner.to, children: inner.children, anchor: anchor ?? undefined };
    if (anchor) anchors.push(span);
    finished.push(span);
  };
  const documents = loadDocuments(text.slice(shift), file, { schema: VERBATIM, listener });
  return { text, file, documents, roots: finished, anchors };
}

/** The offsets of a node's own characters, quotes included. An empty node has none, right after its anchor or colon. */
export function rangeOf({ text }: SpannedYaml, { from, to }: Span): [start: number, end: number] {
  const lead = text.slice(from, Math.min(startOfNode(text, from), to));
  const start = from + lead.length;
  // The parser ends an alias only after the comments that follow it.
  if (start < to && text[start] === '*') return [start, start + text.slice(start, to).search(/\s|$/)];
  if (start < to) return [start, start + text.slice(start, to).trimEnd().length];
  const empty = from + lead.replace(/#.*/g, (comment) => ' '.repeat(comment.length)).trimEnd().length;
  return [empty, empty];
}

/** A map's keys and values as written, merge keys included. */
export function entriesOf({ text }: SpannedYaml, span: Span): readonly { key: Span; value: Span }[] {
  span.entries ??= span.children.flatMap((key, index) => {
    const value = span.children[index + 1];
    return value && COLON.test(text.slice(key.to, value.from)) ? [{ key, value }] : [];
  });
  return span.entries;
}

export function isFlow(yaml: SpannedYaml, span: Span): boolean {
  return typeof span.value === 'object' && /[[{]/.test(yaml.text[rangeOf(yaml, span)[0]] ?? '');
}

/** Follows a path through aliases and merge keys. Undefined if it is not there. */
export function placeOf(yaml: SpannedYaml, document: number, path: DataPath): Place | undefined {
  const root = yaml.roots[document];
  let place: Place | undefined = root && { span: root, inFlow: false };
  for (const step of path) place &&= childOf(yaml, place, step);
  return place;
}

/** The line and column of an offset, from 1. */
export function positionOf(yaml: SpannedYaml, offset: number): { line: number; column: number } {
  yaml.lineStarts ??= [0, ...Array.from(yaml.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const starts = yaml.lineStarts;
  let index = 0;
  for (let stride = 2 ** Math.floor(Math.log2(starts.length)); stride >= 1; stride /= 2) {
    if ((starts[index + stride] ?? Infinity) <= offset) index += stride;
  }
  const mark = index === 0 && yaml.text.startsWith('\ufeff') ? 1 : 0;
  return { line: index + 1, column: offset - (starts[index] ?? 0) - mark + 1 };
}

function childOf(yaml: SpannedYaml, parent: Place, step: string | number): Place | undefined {
  const enter = (span: Span | undefined): Place | undefined =>
    span && throughAlias(yaml, { span, alias: parent.alias, inFlow: parent.inFlow || isFlow(yaml, parent.span) });
  const { value } = parent.span;
  if (Array.isArray(value)) return enter(itemsOf(parent.span, value)[Number(step)]);
  if (!isMap(value) || !Object.hasOwn(value, step)) return undefined;

  parent.span.valuesByKey ??= new Map(
    entriesOf(yaml, parent.span).map((entry) => [String(entry.key.value), entry.value]),
  );
  const entries = parent.span.valuesByKey;
  const named = (name: string): Place | undefined => enter(entries.get(name));
  const merged = (sources: Place | undefined): Place | undefined => {
    if (!sources || !Array.isArray(sources.span.value)) return sources && childOf(yaml, sources, step);
    return sources.span.value.map((_, index) => merged(childOf(yaml, sources, index))).find(Boolean);
  };
  return named(String(step)) ?? merged(named('<<'));
}

/** The parser reports no node for a bare `-`, and two for the `a: b` of `[a: b]`. */
function itemsOf({ children }: Span, items: readonly unknown[]): readonly (Span | undefined)[] {
  if (children.length === items.length) return children;
  let next = 0;
  return items.map((item) => {
    if (Object.is(children[next]?.value, item)) return children[next++];
    if (isMap(item)) next += 2;
    return undefined;
  });
}

function throughAlias(yaml: SpannedYaml, place: Place): Place {
  if (place.span.children.length > 0) return place;
  const [start, end] = rangeOf(yaml, place.span);
  if (start === end || yaml.text[start] !== '*') return place;
  const name = yaml.text.slice(start + 1, end);
  const span = yaml.anchors.findLast(({ anchor, from }) => anchor === name && from < start) ?? place.span;
  return { span, alias: place.alias ?? { name, span: place.span }, inFlow: place.inFlow };
}
