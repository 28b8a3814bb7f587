import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../base/sha256.js';
import { orNothing } from '../../diagnostics/diagnostic.js';
import { cacheFolder } from '../../tools/cache.js';
import { writeFiles } from '../../workspace/tree/write.js';
import { parseExactJson } from '../../yaml/exact-json.js';
import { toJson } from '../../yaml/json.js';

export function contentKey(...parts: readonly string[]): string {
  return sha256(parts.join('\0'));
}

const pathOf = (key: string): string => join(cacheFolder('apps'), `${key}.json`);

export function readCached(key: string): unknown {
  try {
    return parseExactJson(readFileSync(pathOf(key), 'utf8'));
  } catch {
    return undefined; // Missing or damaged: either way it is made again.
  }
}

export function writeCached(entries: readonly (readonly [key: string, value: unknown])[]): void {
  // A read-only cache costs time, not correctness.
  orNothing(() => writeFiles(entries.map(([key, value]) => ({ path: pathOf(key), content: toJson(value) }))));
}
