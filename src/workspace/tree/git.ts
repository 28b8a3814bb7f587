import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fail } from '../../diagnostics/diagnostic.js';
import { resolveCommit } from '../git/revisions.js';
import { git } from '../git/run.js';
import {
  byName,
  confinedPath,
  type FileTree,
  isWithin,
  refuseLargeFile,
  refuseOutside,
  type TreeEntry,
} from './tree.js';

interface Blob {
  readonly type: 'file' | 'link';
  /** From the root of the tree, with no link in it. */
  readonly path: string;
  readonly id: string;
  readonly store: BlobStore;
}

interface Folder {
  readonly type: 'directory';
  readonly path: string;
  readonly parent?: Folder;
  readonly children: Map<string, Node>;
  /** A submodule's commit, until its entries are loaded. */
  submodule?: string;
}

type Node = Blob | Folder;

/** The blobs of one repository, in tree order, and those read so far. */
interface BlobStore {
  readonly repository: string;
  readonly blobs: Blob[];
  readonly contents: Map<string, Buffer>;
  batchSize: number;
}

export interface GitTree extends FileTree {
  /** Its symbolic links, through which one file can change under several paths. */
  readonly links: readonly string[];
}

const MAX_LINK_HOPS = 40;
const READ_AHEAD_FILE_BYTES = 256 * 1024;
const READ_AHEAD_BYTES = 32 * 1024 * 1024;

/**
 * The whole repository at a commit (see `resolveCommit`), read from git's objects with no checkout.
 * `shortcut` may give the content of a file that the caller already holds, by its path with links resolved.
 */
export function gitTree(gitRoot: string, commit: string, shortcut?: (path: string) => Uint8Array | undefined): GitTree {
  const root: Folder = { type: 'directory', path: '.', children: new Map() };
  const blobs = loadEntries(root, gitRoot, commit);

  function childrenOf(folder: Folder): Map<string, Node> {
    const { submodule } = folder;
    const repository = submodule && join(gitRoot, folder.path);
    // A submodule that is not checked out is an empty folder, as it is in the working tree.
    if (repository && existsSync(join(repository, '.git'))) {
      loadEntries(folder, repository, resolveCommit(repository, submodule));
      folder.submodule = undefined;
    }
    return folder.children;
  }

  function resolve(from: Folder, path: string, hops: number): Node | 'outside' | undefined {
    let node: Node | 'outside' | undefined = from;
    for (const name of path.split('/')) {
      if (node === 'outside') return node;
      if (node?.type !== 'directory') return undefined;
      if (name === '' || name === '.') continue;
      const folder: Folder = node;
      node = name === '..' ? (folder.parent ?? 'outside') : childrenOf(folder).get(name);
      if (node === 'outside' || node?.type !== 'link') continue;
      if (hops >= MAX_LINK_HOPS) return undefined;
      const target: string = contentOf(node).toString();
      node = target.startsWith('/') ? 'outside' : resolve(folder, target, hops + 1);
    }
    return node;
  }

  function find(path: string): Node | undefined {
    const node = resolve(root, confinedPath(path), 0);
    return node === 'outside' ? refuseOutside(path) : node;
  }

  const listings = new Map<Folder, TreeEntry[]>();
  function entriesOf(folder: Folder): TreeEntry[] {
    const entries = [...childrenOf(folder).keys()].flatMap((name): TreeEntry[] => {
      const node = resolve(folder, name, 0);
      if (node !== 'outside' && node?.type === 'directory' && isWithin(node.path, folder.path)) return [];
      // A link that points out of the tree is listed, so that it is not silently missing, but never followed.
      return node ? [{ name, kind: node !== 'outside' && node.type === 'directory' ? 'directory' : 'file' }] : [];
    });
    listings.set(folder, entries.sort(byName));
    return entries;
  }

  const links = blobs.filter(({ type }) => type === 'link').map(({ path }) => path);
  return {
    links,
    isLinked(name) {
      let node: Node | undefined = root;
      for (const step of confinedPath(name).split('/'))
        if (node?.type === 'directory') node = childrenOf(node).get(step);
      return node?.type === 'link';
    },
    kind(path) {
      const node = find(path);
      return node && (node.type === 'directory' ? 'directory' : 'file');
    },
    list(path) {
      const node = find(path);
      return node?.type === 'directory' ? (listings.get(node) ?? entriesOf(node)) : [];
    },
    read(path) {
      const node = find(path);
      if (node?.type !== 'file') return undefined;
      return shortcut?.(node.path) ?? contentOf(node);
    },
  };
}

function loadEntries(top: Folder, repository: string, commit: string): Blob[] {
  const store: BlobStore = { repository, blobs: [], contents: new Map(), batchSize: 16 };
  const listing = git(repository, ['ls-tree', '-r', '-t', '-z', '--full-tree', '--end-of-options', commit]);
  const folders = new Map([['', top]]);
  for (const record of listing.toString().split('\0')) {
    const tab = record.indexOf('\t');
    const [mode, type, id = ''] = record.slice(0, tab).split(' ');
    const inner = record.slice(tab + 1);
    const slash = inner.lastIndexOf('/');
    const parent = folders.get(inner.slice(0, Math.max(slash, 0)));
    if (tab < 0 || !parent) continue;
    const path = top.parent ? `${top.path}/${inner}` : inner;
    const node: Node =
      type === 'blob'
        ? { type: mode === '120000' ? 'link' : 'file', path, id, store }
        : { type: 'directory', path, parent, children: new Map(), submodule: type === 'commit' ? id : undefined };
    if (node.type === 'directory') folders.set(inner, node);
    else store.blobs.push(node);
    parent.children.set(inner.slice(slash + 1), node);
  }
  return store.blobs;
}

function contentOf(wanted: Blob): Buffer {
  const { store } = wanted;
  if (!store.contents.has(wanted.id)) readBlobs(store, batchFrom(wanted));
  return (
    store.contents.get(wanted.id) ??
    fail('git-object-missing', `git does not have the content of ${wanted.path}`, {
      hint: 'The clone is partial or damaged. Mend it with: git fetch --refetch origin',
    })
  );
}

/** A blob and the small ones that follow it. Each batch is four times the last, so a few runs of git read any tree. */
function batchFrom(wanted: Blob): string[] {
  const { repository, blobs, contents, batchSize } = wanted.store;
  wanted.store.batchSize *= 4;
  const start = blobs.indexOf(wanted);
  const unread = new Set(
    [...blobs.slice(start), ...blobs.slice(0, start)].flatMap(({ id }) => (contents.has(id) ? [] : id)),
  );
  const ids = [...unread].slice(0, batchSize);
  const answer = git(repository, ['cat-file', '--batch-check=%(objectsize)', '--buffer'], `${ids.join('\n')}\n`);
  // A missing blob has no size, and is found to be missing when it is read.
  const sizes = answer
    .toString()
    .split('\n')
    .map((line) => Number(line) || 0);
  refuseLargeFile(wanted.path, sizes[0] ?? 0);
  let bytes = 0;
  return ids.filter((_id, index) => {
    const size = sizes[index] ?? 0;
    if (index > 0 && (size > READ_AHEAD_FILE_BYTES || bytes > READ_AHEAD_BYTES)) return false;
    bytes += size;
    return true;
  });
}

function readBlobs({ repository, contents }: BlobStore, ids: readonly string[]): void {
  const output = git(repository, ['cat-file', '--batch', '--buffer'], `${ids.join('\n')}\n`);
  for (let at = 0; at < output.length; ) {
    const headerEnd = output.indexOf('\n', at);
    const [id = '', type, size] = output.toString('latin1', at, headerEnd).split(' ');
    at = headerEnd + 1;
    if (type === 'missing') continue;
    contents.set(id, output.subarray(at, at + Number(size)));
    at += Number(size) + 1;
  }
}
