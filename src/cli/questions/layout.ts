import type { Paint, Style } from '../../diagnostics/format.js';
import { formatNumber } from '../../diagnostics/wording.js';
import { toJson } from '../../yaml/json.js';
import { alignedLines } from '../terminal.js';

/** Indented rows in aligned columns. */
export function columns(
  rows: readonly (readonly string[])[],
  style: Style,
  paints: readonly (Paint | undefined)[] = [],
): string {
  const lines = alignedLines(rows, (cell, column) => (paints[column] ? style(paints[column], cell) : cell));
  return lines.map((line) => `  ${line}\n`).join('');
}

/** A value on one line. Text is quoted only where it could be taken for another type. */
export function shortValue(value: unknown, width = 80): string {
  const isPlain = typeof value === 'string' && !/^(?:[-+.\d]*|true|false|null)$|^\s|\s$|\n/.test(value);
  const text = isPlain ? value : toJson(value);
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

/** The first rows, and one that counts the rest. */
export function limited(
  rows: readonly string[][],
  limit: number,
  style: Style,
  paints?: readonly (Paint | undefined)[],
): string {
  if (rows.length <= limit + 1) return columns(rows, style, paints);
  return `${columns(rows.slice(0, limit), style, paints)}  ${style('dim', `and ${formatNumber(rows.length - limit)} more (--full lists them)`)}\n`;
}
