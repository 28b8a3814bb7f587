import { compareText } from '../../base/compare-text.js';
import { sha256 } from '../../base/sha256.js';
import { type FileTree, walkFiles } from '../../workspace/tree/tree.js';
import { emitYaml } from '../../yaml/emit.js';
import { readResource } from '../read/resource.js';
import type { Report } from '../report.js';
import { FLEETWRIGHT_API } from '../schema/common.js';
import { type SourceLock, sourceLockSchema } from '../schema/template-source.js';

/** Each source's files are in a folder here, and the record of them is beside that folder. */
export const SOURCES_FOLDER = 'templates/sources';

export const sourceFolder = (name: string): string => `${SOURCES_FOLDER}/${name}`;
export const lockFile = (name: string): string => `${sourceFolder(name)}.lock`;

/** The names of the sources that have been fetched. */
export function lockedNames(tree: FileTree): string[] {
  return tree.list(SOURCES_FOLDER).flatMap(({ name }) => /^([\w-]+)\.lock$/.exec(name)?.[1] ?? []);
}

/** The name of the fetched source in whose copy a file lies. A project's own template may be called `sources` too. */
export function sourceHolding(tree: FileTree, file: string): string | undefined {
  const [name] = file.startsWith(`${SOURCES_FOLDER}/`) ? file.slice(SOURCES_FOLDER.length + 1).split('/') : [];
  return name && tree.kind(lockFile(name)) === 'file' ? name : undefined;
}

export function readLock(name: string, report: Report): SourceLock | undefined {
  if (report.tree.kind(lockFile(name)) !== 'file') return undefined;
  const { resource, diagnostics } = readResource(report.tree, lockFile(name), sourceLockSchema);
  const hint = 'Restore the file from git, or replace the whole copy with "fleetwright sources fetch --force".';
  report.add(...diagnostics.map((fault) => ({ ...fault, hint })));
  return diagnostics.length === 0 ? resource : undefined;
}

export function lockText(origin: string, revision: string, files: ReadonlyMap<string, Uint8Array>): string {
  const digests = [...files].map(([path, content]) => [path, digestOf(content)] as const);
  digests.sort(([left], [right]) => compareText(left, right));
  const lock: SourceLock = {
    apiVersion: FLEETWRIGHT_API,
    kind: 'TemplateSourceLock',
    origin,
    revision,
    files: Object.fromEntries(digests),
  };
  return `# Written by "fleetwright sources fetch". Do not edit it, or the files that it lists.\n${emitYaml(lock)}`;
}

/** Git may check a file out with other line endings, and that is no edit. */
export function digestOf(content: Uint8Array): string {
  return sha256(Buffer.from(content).toString('latin1').replaceAll('\r\n', '\n'));
}

/** The files in a source's folder, by their paths within it. */
export function copiedFiles(tree: FileTree, name: string): Map<string, Uint8Array> {
  const folder = sourceFolder(name);
  const paths = [...walkFiles(tree, folder)];
  return new Map(paths.map((path) => [path.slice(folder.length + 1), tree.read(path) as Uint8Array]));
}

/** The recorded files that have been changed or removed here. A copy that is gone altogether has lost no edit. */
export function editedFiles({ files }: SourceLock, copied: ReadonlyMap<string, Uint8Array>): string[] {
  if (copied.size === 0) return [];
  return Object.keys(files).filter((path) => {
    const content = copied.get(path);
    return !content || digestOf(content) !== files[path];
  });
}
