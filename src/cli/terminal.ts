import { styleText } from 'node:util';
import { plainStyle, type Style } from '../diagnostics/format.js';
import { printableLine } from '../diagnostics/wording.js';

export function styleFor(stream: NodeJS.WriteStream): Style {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const coloured = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY && TERM !== 'dumb');
  return coloured ? (paint, text) => styleText(paint, text, { validateStream: false }) : plainStyle;
}

/** Writes to standard output piece by piece, so that a fleet's worth of text is never held at once. */
export async function writeOutput(output: string | Iterable<string>): Promise<void> {
  const flush = (text: string): Promise<boolean> =>
    new Promise((done) => process.stdout.write(text, (failure) => done(!failure)));
  let pending = '';
  for (const piece of typeof output === 'string' ? [output] : output) {
    pending += piece;
    if (pending.length < 1 << 16) continue;
    if (!(await flush(pending))) return;
    pending = '';
  }
  if (pending) await flush(pending);
}

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

export interface ProgressLine {
  show(text: string): void;
  clear(): void;
}

/** One rewritten line on standard error, shown only on a terminal and only once the work has taken a second. */
export function progressLine(): ProgressLine {
  let nextUpdate = Date.now() + 1000;
  let shown = false;
  return {
    show(text) {
      if (!process.stderr.isTTY || Date.now() < nextUpdate) return;
      nextUpdate = Date.now() + 80;
      shown = true;
      process.stderr.write(`\r${printableLine(text).slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    },
    clear() {
      if (shown) process.stderr.write('\r\x1b[K');
      shown = false;
    },
  };
}

/** Each row as a line, in aligned columns. Cells are users' text, so they are made printable here. */
export function alignedLines(
  rows: readonly (readonly string[])[],
  paint: (cell: string, column: number) => string = (cell) => cell,
): string[] {
  const cells = rows.map((row) => row.map(printableLine));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  const padded = (cell: string, column: number): string =>
    paint(cell, column) + ' '.repeat(Math.max(0, (widths[column] ?? 0) - cell.length));
  return cells.map((row) => row.map(padded).join('  ').trimEnd());
}

/** Aligned columns under a heading row. */
export function table(
  headings: readonly string[],
  rows: readonly (readonly string[])[],
  style: Style = plainStyle,
): string {
  return alignedLines([headings, ...rows])
    .map((line, index) => `${index === 0 ? style('dim', line) : line}\n`)
    .join('');
}
