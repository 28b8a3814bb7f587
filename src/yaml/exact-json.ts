import { randomUUID } from 'node:crypto';
import { type DataMap, setKey } from '../base/data.js';

// Sixteen digits are the fewest that a double may round.
const LONG_DIGITS = new RegExp(`${'\\d'.repeat(16)}\\d*`, 'g');

/** JSON.parse, but an integer that a double would round becomes a bigint. Throws a SyntaxError as JSON.parse does. */
export function parseExactJson(text: string): unknown {
  const integers = largeIntegers(text);
  if (integers.length === 0) return JSON.parse(text);
  // Node 20 gives a reviver no source text, so the digits pass through the parser as marked strings.
  const marker = randomUUID();
  let marked = '';
  let copied = 0;
  for (const [start, end] of integers) {
    marked += `${text.slice(copied, start)}"${marker}${text.slice(start, end)}"`;
    copied = end;
  }
  return revive(JSON.parse(marked + text.slice(copied)), marker, integers.length);
}

function largeIntegers(text: string): [start: number, end: number][] {
  const isInString = stringTracker(text);
  const ranges: [number, number][] = [];
  for (const { 0: digits, index } of text.matchAll(LONG_DIGITS)) {
    const start = text[index - 1] === '-' ? index - 1 : index;
    const end = index + digits.length;
    const standsAlone = /[\s:,[]/.test(text[start - 1] ?? ' ') && /[\s,\]}]/.test(text[end] ?? ' ');
    if (standsAlone && digits[0] !== '0' && !Number.isSafeInteger(Number(digits)) && !isInString(start)) {
      ranges.push([start, end]);
    }
  }
  return ranges;
}

/** Tells whether an offset lies within a string. Offsets must be asked in rising order. */
function stringTracker(text: string): (offset: number) => boolean {
  let position = 0;
  let inside = false;
  return (offset) => {
    for (; position < offset; position++) {
      const code = text.charCodeAt(position);
      if (code === 0x22) inside = !inside;
      else if (code === 0x5c) position++;
    }
    return inside;
  };
}

function revive(parsed: unknown, marker: string, expected: number): unknown {
  const root: DataMap = { parsed };
  const pending = [root];
  let left = expected;
  for (let holder = pending.pop(); holder && left > 0; holder = pending.pop()) {
    for (const key in holder) {
      const value = holder[key];
      if (typeof value === 'object' && value !== null) pending.push(value as DataMap);
      else if (typeof value === 'string' && value.startsWith(marker)) {
        setKey<unknown>(holder, key, BigInt(value.slice(marker.length)));
        left--;
      }
    }
  }
  return root.parsed;
}
