import { randomUUID } from 'node:crypto';
import { isMap } from '../../yaml/data.js';

/** A whole number given for a `float` input. CUE tells 2 from 2.0, where JavaScript does not. */
export class WholeFloat {
  constructor(readonly value: number) {}
}

/** JSON for `cue` to read as data. */
export function toCueJson(value: unknown): string {
  if (value instanceof WholeFloat) return value.value.toFixed(1);
  if (typeof value === 'bigint') return String(value);
  if (Array.isArray(value)) return `[${value.map(toCueJson).join(',')}]`;
  if (!isMap(value)) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${fields.map(([key, item]) => `${JSON.stringify(key)}:${toCueJson(item)}`).join(',')}}`;
}

/** JSON.parse that keeps an integer too large for a double exact, as a bigint. */
export function parseExactJson(text: string): unknown {
  if (!/[\s:,[-]\d{16}/.test(text)) return JSON.parse(text);
  const marker = randomUUID();
  const marked = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\deE]+/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${marker}${token}"` : token,
  );
  return JSON.parse(marked, (_key, item) =>
    typeof item === 'string' && item.startsWith(marker) ? BigInt(item.slice(marker.length)) : item,
  );
}
