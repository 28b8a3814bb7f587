import { posix } from 'node:path';
import { compareText } from '../../base/compare-text.js';
import { remember } from '../../base/remember.js';
import { fail } from '../../diagnostics/diagnostic.js';

export type EntryKind = 'file' | 'directory';

export interface TreeEntry {
  readonly name: string;
  readonly kind: EntryKind;
}

/**
 * Read-only files: a folder, a git revision or memory. Paths use `/` and are relative to the root, which is `.`.
 * A path that leaves the tree, through `..` or a symbolic link, throws a FleetwrightError.
 */
export interface FileTree {
  /** The tag or commit of a pinned cluster's files, which reports name beside their paths. */
  readonly revision?: string;
  kind(path: string): EntryKind | undefined;
  /** A directory's entries in name order; none if it is missing. A link to itself or a folder above it is not listed. */
  list(path: string): readonly TreeEntry[];
  read(path: string): Uint8Array | undefined;
  /** Whether the path is a symbolic link, or lies behind one. A tree that leaves this out has no links. */
  isLinked?(path: string): boolean;
}

/** No single file may be larger. The largest public CRD bundles are about a tenth of this. */
export const MAX_FILE_BYTES = 64 * 1024 * 1024;

export function refuseLargeFile(path: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  fail('file-too-large', `${path} is larger than the limit of ${MAX_FILE_BYTES / 1024 / 1024} MiB`, {
    file: path,
    hint: 'Split the file, or move it out of the folders that Flux reads.',
  });
}

const EMPTY_OR_DOT_STEP = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** Joins and normalises tree paths. The result starts with `..` if it leaves the root. */
export function joinPath(...parts: string[]): string {
  // Every look-up in a tree comes here, nearly always with a path that is normal already.
  if (parts.length === 1 && !EMPTY_OR_DOT_STEP.test(parts[0] as string)) return parts[0] as string;
  const path = posix.join('.', ...parts);
  return path.endsWith('/') ? path.slice(0, -1) : path;
}

export function leavesRoot(normalisedPath: string): boolean {
  return normalisedPath === '..' || normalisedPath.startsWith('../');
}

/** Whether a normalised path is `folder` itself or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return folder === '.' ? !leavesRoot(path) : path === folder || path.startsWith(`${folder}/`);
}

/** Every folder that these files lie in, at any depth, but not the root. */
export function foldersOf(files: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const file of files) {
    let folder = posix.dirname(file);
    for (; folder !== '.' && !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
  }
  return folders;
}

export function refuseOutside(path: string): never {
  return fail('path-outside-root', `${path} leads outside the repository`, {
    hint: 'Flux sees only what is inside its source. Move the file in, or correct the path or link.',
  });
}

/** The normal form of a path that must stay within its tree. */
export function confinedPath(path: string): string {
  const normalised = joinPath(path);
  return leavesRoot(normalised) ? refuseOutside(path) : normalised;
}

export function byName(left: { readonly name: string }, right: { readonly name: string }): number {
  return compareText(left.name, right.name);
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A file's text, without its byte order mark. */
export function readText(tree: FileTree, path: string): string | undefined {
  const bytes = tree.read(path);
  try {
    return bytes && utf8.decode(bytes);
  } catch {
    return fail('not-utf8', `${path} is not UTF-8 text`, { file: path, hint: 'Save the file as UTF-8.' });
  }
}

// Deeper than any real repository; folders that link to each other would otherwise be walked for ever.
export const MAX_FOLDER_DEPTH = 32;

/** Every file below `folder`, in name order. `enter` may keep the walk out of a directory. */
export function* walkFiles(tree: FileTree, folder = '.', enter = (_path: string): boolean => true): Generator<string> {
  if (folder.split('/').length > MAX_FOLDER_DEPTH) {
    fail('folders-too-deep', `folders nest more than ${MAX_FOLDER_DEPTH} deep at ${folder}`, {
      hint: 'Look for folders whose symbolic links point to each other.',
    });
  }
  for (const { name, kind } of tree.list(folder)) {
    const path = folder === '.' ? name : `${folder}/${name}`;
    if (kind === 'file') yield path;
    else if (name !== '.git' && enter(path)) yield* walkFiles(tree, path, enter);
  }
}

/** `tree` as seen from one of its folders. `..` still reaches the rest of `tree`, and no further. */
export function subtree(tree: FileTree, folder: string): FileTree {
  if (folder === '.') return tree;
  return {
    kind: (path) => tree.kind(`${folder}/${path}`),
    list: (path) => tree.list(`${folder}/${path}`),
    read: (path) => tree.read(`${folder}/${path}`),
    isLinked: (path) => tree.isLinked?.(`${folder}/${path}`) ?? false,
  };
}

/** `tree`, with each file read at most once. */
export function readingOnce(tree: FileTree): FileTree {
  const contents = new Map<string, Uint8Array | undefined>();
  return { ...tree, read: (path) => remember(contents, path, () => tree.read(path)) };
}

/** The way from a folder back up to the root, as in `../..`. */
export function pathToRoot(folder: string): string {
  return posix.relative(`/${folder}`, '/') || '.';
}

/** `path` as it is written from `folder`, where both are paths of one tree. */
export function relativePath(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`) || '.';
}
