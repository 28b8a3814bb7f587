// SOPS ciphertext in a release's values is given to the chart as a plain value of the right type. It is rendered a
// second time with other such values, and the fields that come out differently are the encrypted ones.
import { type DataMap, type DataPath, isMap } from '../base/data.js';
import { sha256 } from '../base/sha256.js';

const CIPHERTEXT = /^ENC\[AES256_GCM,.*,type:(\w+)\]$/s;

export interface StandIns {
  readonly values: DataMap;
  readonly paths: readonly DataPath[];
}

function typeOf(value: unknown): string | undefined {
  return typeof value === 'string' ? CIPHERTEXT.exec(value)?.[1] : undefined;
}

/** A stand-in follows its ciphertext, so that a diff sees when that changes. */
function standIn(ciphertext: string, type: string, isSecond: boolean): unknown {
  const digest = sha256(ciphertext);
  // A boolean is the same both times, or the chart would take other turns.
  if (type === 'bool') return true;
  if (type === 'int' || type === 'float')
    return (Number.parseInt(digest.slice(0, 7), 16) % 9000) + (isSecond ? 20_000 : 1000);
  return isSecond ? `x${digest.slice(12, 27)}` : `sops${digest.slice(0, 12)}`;
}

export function withStandIns(values: DataMap, isSecond: boolean): StandIns {
  const paths: DataPath[] = [];
  const replace = (value: unknown, path: DataPath): unknown => {
    if (Array.isArray(value)) {
      // SOPS turns a comment in a list into an item, and back.
      return value.filter((item) => typeOf(item) !== 'comment').map((item, at) => replace(item, [...path, at]));
    }
    if (isMap(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replace(item, [...path, key])]));
    }
    const type = typeOf(value);
    if (type === undefined) return value;
    paths.push(path);
    return standIn(String(value), type, isSecond);
  };
  return { values: replace(values, []) as DataMap, paths };
}
