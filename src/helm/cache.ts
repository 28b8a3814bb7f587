// What is kept on disk between runs. A file that is missing, damaged or cannot be written only costs the work again.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { sha256 } from '../base/sha256.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { cacheFolder } from '../tools/cache.js';
import { writeFiles } from '../workspace/tree/write.js';

/** The folders in the cache. Raise the number of one when the same inputs come to give another result. */
export type Topic = 'charts-v2' | 'releases-v1';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const KEPT_DAYS = 30;

/**
 * An entry is encrypted with a key made from its inputs. So a password that is written in a release's values, or in a
 * chart, can be read from the cache only by someone who has it already.
 */
function placeOf(topic: Topic, inputs: string): { path: string; key: Buffer } {
  const key = createHash('sha256').update(inputs).digest();
  return { key, path: join(cacheFolder(topic), sha256(key)) };
}

export function readCached<Value>(topic: Topic, inputs: string): Value | undefined {
  const { path, key } = placeOf(topic, inputs);
  try {
    const bytes = readFileSync(path);
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
    const plain = decipher.setAuthTag(bytes.subarray(-TAG_BYTES)).update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
    decipher.final();
    return deserialize(plain) as Value;
  } catch {
    return undefined;
  }
}

export function writeCached(topic: Topic, inputs: string, value: unknown): void {
  const { path, key } = placeOf(topic, inputs);
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce);
  const content = Buffer.concat([nonce, cipher.update(serialize(value)), cipher.final(), cipher.getAuthTag()]);
  orNothing(() => writeFiles([{ path, content }]));
}

/** Every change to a release leaves an entry that nothing will ask for again. One that is still needed is made anew. */
export function removeOldEntries(topic: Topic): void {
  const folder = cacheFolder(topic);
  const oldest = Date.now() - KEPT_DAYS * 24 * 3600 * 1000;
  try {
    for (const name of readdirSync(folder)) {
      if (statSync(join(folder, name)).mtimeMs < oldest) rmSync(join(folder, name));
    }
  } catch {
    // There is no cache yet, it is read-only, or another run is at it too.
  }
}
