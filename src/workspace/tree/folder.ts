import { closeSync, fstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { remember } from '../../base/remember.js';
import { fail } from '../../diagnostics/diagnostic.js';
import { byName, confinedPath, type EntryKind, type FileTree, refuseLargeFile, refuseOutside } from './tree.js';

interface Entry {
  readonly name: string;
  readonly kind: EntryKind;
  /** A link that points out of the tree: listed, so that it is not silently missing, but never followed. */
  readonly outside?: true;
  /** A link to its own folder or one above: followed, but not listed, so that walks end. */
  readonly circular?: true;
  readonly link?: true;
}

interface Listing {
  readonly entries: readonly Entry[];
  readonly named: ReadonlyMap<string, Entry>;
}

/**
 * A folder on disk. Each directory is listed once, and look-ups go through the listings: that saves a system call
 * per file, and makes names case-sensitive everywhere, as they are for Flux. Open a new tree to see added files.
 */
export function folderTree(folder: string): FileTree {
  const root = realpathSync.native(folder);
  const inside = root.endsWith(sep) ? root : root + sep;
  const listings = new Map<string, Listing>();

  function follow(directory: string, name: string): Entry | undefined {
    let target: string;
    try {
      target = realpathSync.native(join(root, directory, name));
    } catch {
      return undefined; // A dangling or circular link is no file.
    }
    const kind = statSync(target).isDirectory() ? 'directory' : 'file';
    if (target !== root && !target.startsWith(inside)) return { name, kind, outside: true, link: true };
    const circular = (realpathSync.native(join(root, directory)) + sep).startsWith(target + sep);
    return circular ? { name, kind, circular, link: true } : { name, kind, link: true };
  }

  function listing(directory: string): Listing | undefined {
    const known = listings.get(directory);
    if (known || find(directory)?.kind !== 'directory') return known;
    const entries: Entry[] = [];
    for (const found of orUnreadable(directory, () => readdirSync(inside + directory, { withFileTypes: true }))) {
      const { name } = found;
      if (found.isFile()) entries.push({ name, kind: 'file' });
      else if (found.isDirectory()) entries.push({ name, kind: 'directory' });
      else if (found.isSymbolicLink()) entries.push(...[follow(directory, name) ?? []].flat());
    }
    entries.sort(byName);
    const listed = {
      entries: entries.filter(({ circular }) => !circular),
      named: new Map(entries.map((entry) => [entry.name, entry])),
    };
    listings.set(directory, listed);
    return listed;
  }

  function find(path: string): Entry | undefined {
    if (path === '.') return { name: '.', kind: 'directory' };
    const slash = path.lastIndexOf('/');
    const entry = listing(slash < 0 ? '.' : path.slice(0, slash))?.named.get(path.slice(slash + 1));
    return entry?.outside ? refuseOutside(path) : entry;
  }

  const linked = new Map([['.', false]]);
  function isLinked(path: string): boolean {
    const slash = path.lastIndexOf('/');
    const folder = slash < 0 ? '.' : path.slice(0, slash);
    if (remember(linked, folder, () => isLinked(folder))) return true;
    return listing(folder)?.named.get(path.slice(slash + 1))?.link === true;
  }

  return {
    isLinked: (path) => isLinked(confinedPath(path)),
    kind: (path) => find(confinedPath(path))?.kind,
    list: (path) => listing(confinedPath(path))?.entries ?? [],
    read(path) {
      const file = confinedPath(path);
      return find(file)?.kind === 'file' ? orUnreadable(file, () => readLimited(inside + file, file)) : undefined;
    },
  };
}

function readLimited(absolutePath: string, path: string): Uint8Array {
  const descriptor = openSync(absolutePath, 'r');
  try {
    const { size } = fstatSync(descriptor);
    refuseLargeFile(path, size);
    const bytes = Buffer.allocUnsafe(size);
    let filled = 0;
    for (let got = 1; got > 0 && filled < size; filled += got)
      got = readSync(descriptor, bytes, filled, size - filled, filled);
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

function orUnreadable<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (caught) {
    const { code } = caught as NodeJS.ErrnoException;
    if (code === undefined) throw caught;
    return fail('unreadable', `cannot read ${path} (${code})`, { file: path, hint: 'Check its permissions.' });
  }
}

/** A path on disk as a tree of `root` names it. It starts with `..` if it lies outside. */
export function pathFrom(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/') || '.';
}
