import { gunzipSync } from 'node:zlib';
import { fail } from '../diagnostics/diagnostic.js';
import { memoryTree } from '../workspace/tree/memory.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { DEFAULT_LIMITS } from './model.js';

/** The regular files of a `.tar.gz`, which are all that Flux takes from one. */
export async function unpackArchive(
  archive: Uint8Array,
  name: string,
  mebibytes = DEFAULT_LIMITS.mebibytes,
): Promise<FileTree> {
  const { unpackTar } = await import('modern-tar');
  let entries: Awaited<ReturnType<typeof unpackTar>>;
  try {
    entries = await unpackTar(gunzipSync(archive, { maxOutputLength: mebibytes * 2 ** 20 }), { strict: true });
  } catch {
    fail('invalid-archive', `${name} is not a .tar.gz archive of at most ${mebibytes} MiB`, {
      hint: 'Make it with "flux build artifact".',
    });
  }
  const files = entries.filter(({ header }) => header.type === 'file');
  return memoryTree(Object.fromEntries(files.map(({ header, data }) => [header.name, data ?? ''])));
}
