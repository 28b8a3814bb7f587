import { isCollection, isMap } from '../base/data.js';
import { doubleQuoted, plainOrQuoted } from './edit.js';
import { emitScalar, scalarStyle } from './emit-scalar.js';
import { entriesOf, isFlow, positionOf, rangeOf, type Span, type SpannedYaml } from './spans.js';

/** How a file lays out its blocks. */
interface Layout {
  readonly lineEnd: string;
  readonly mapIndent: string;
  readonly listIndent: string;
  /** Write a map's texts of several lines as `|` blocks. What follows in the file can change how one is read. */
  readonly literalBlocks?: boolean;
}

export function flowText(value: unknown, asJson: boolean): string {
  if (Array.isArray(value)) return `[${value.map((item) => flowText(item, asJson)).join(', ')}]`;
  if (typeof value === 'string') return asJson ? doubleQuoted(value) : plainOrQuoted(value, true);
  if (!isMap(value)) return String(value);
  const entries = Object.entries(value).map(([key, item]) => `${flowText(key, asJson)}: ${flowText(item, asJson)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

/** A value on one line, outside any `{…}` or `[…]`. */
export function inlineText(value: unknown): string {
  return typeof value === 'string' ? plainOrQuoted(value, false) : flowText(value, false);
}

/** A map or list as block lines, each with the line end that comes before it. */
export function blockText(value: object, indent: string, layout: Layout): string {
  return blockLines(value, layout)
    .map((line) => layout.lineEnd + indent + line)
    .join('');
}

function blockLines(value: unknown, layout: Layout): string[] {
  if (!hasEntries(value)) return [inlineText(value)];
  if (Array.isArray(value)) {
    return value.flatMap((item) => blockLines(item, layout).map((line, index) => (index === 0 ? '- ' : '  ') + line));
  }
  return Object.entries(value).flatMap(([name, item]) => {
    const [key, lines] = [plainOrQuoted(name, false), blockLines(item, layout)];
    if (layout.literalBlocks && typeof item === 'string' && scalarStyle(item) === 'literal') {
      return `${key}: ${emitScalar(item, 2)}`.split('\n');
    }
    const indent = Array.isArray(item) ? layout.listIndent : layout.mapIndent;
    return hasEntries(item) ? [`${key}:`, ...lines.map((line) => indent + line)] : [`${key}: ${lines[0]}`];
  });
}

export function hasEntries(value: unknown): value is object {
  return isCollection(value) && Object.keys(value).length > 0;
}

/** Taken from the first nested map and the first nested list. */
export function layoutOf({ text }: SpannedYaml): Layout {
  const mapIndent = /^( *)[\w"'].*:\r?\n\1( +)[\w"']/m.exec(text)?.[2] ?? '  ';
  const listIndent = /^( *)[\w"'].*:\r?\n\1( *)-\s/m.exec(text)?.[2] ?? mapIndent;
  return { lineEnd: /\r?\n|\r/.exec(text)?.[0] ?? '\n', mapIndent, listIndent };
}

/** The column, from 0, of a block's keys or dashes. */
export function blockColumn(yaml: SpannedYaml, span: Span): number {
  const key = isMap(span.value) ? entriesOf(yaml, span).at(-1)?.key : undefined;
  return positionOf(yaml, key?.from ?? rangeOf(yaml, span)[0]).column - 1;
}

/** An alias of a block is none: it has no children. */
export function isBlock(yaml: SpannedYaml, span: Span): boolean {
  return hasEntries(span.value) && span.children.length > 0 && !isFlow(yaml, span);
}

/** Where a node's last value ends. The parser's own end of a block lies past the comments that follow it. */
export function contentEnd(yaml: SpannedYaml, span: Span): number {
  const last = isBlock(yaml, span) && (isMap(span.value) ? entriesOf(yaml, span).at(-1)?.value : span.children.at(-1));
  if (last) return contentEnd(yaml, last);
  const [start, end] = rangeOf(yaml, span);
  // The empty lines after `|+` are part of its value.
  const kept = /^[|>]\d?\+.*(?=\r?\n *$)/s.exec(yaml.text.slice(start, span.to))?.[0].replace(/\r$/, '');
  return kept ? start + kept.length : end;
}

export function endOfLine({ text }: SpannedYaml, offset: number): number {
  return offset + text.slice(offset).search(/[\r\n]|$/);
}

export function isJson({ text }: SpannedYaml): boolean {
  return /^\s*\{\s*"/.test(text);
}
