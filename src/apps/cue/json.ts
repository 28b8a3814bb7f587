import { isMap } from '../../base/data.js';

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
