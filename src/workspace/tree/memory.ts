import { posix } from 'node:path';
import { byName, confinedPath, type EntryKind, type FileTree, type TreeEntry } from './tree.js';

/** File contents by path. `null` stands for a file that is removed. */
export type FileContents = Readonly<Record<string, string | Uint8Array | null>>;

const emptyTree: FileTree = {
  kind: (path) => (confinedPath(path) === '.' ? 'directory' : undefined),
  list: () => [],
  read: () => undefined,
};

export function memoryTree(files: FileContents): FileTree {
  return overlayTree(emptyTree, files);
}

/** `base` as it would be after writing and removing `files`, for trying an edit before making it. */
export function overlayTree(base: FileTree, files: FileContents): FileTree {
  const contents = new Map<string, Uint8Array | null>();
  const added = new Map<string, Map<string, EntryKind>>();
  for (const [name, content] of Object.entries(files)) {
    const file = confinedPath(name);
    contents.set(file, typeof content === 'string' ? Buffer.from(content) : content);
    if (content === null) continue;
    for (let path = file; path !== '.'; path = posix.dirname(path)) {
      const siblings = added.get(posix.dirname(path)) ?? new Map<string, EntryKind>();
      added.set(posix.dirname(path), siblings.set(posix.basename(path), path === file ? 'file' : 'directory'));
    }
  }

  return {
    isLinked: (name) => !contents.has(confinedPath(name)) && (base.isLinked?.(name) ?? false),
    kind(name) {
      const path = confinedPath(name);
      if (contents.has(path)) return contents.get(path) ? 'file' : undefined;
      return added.has(path) ? 'directory' : base.kind(path);
    },
    list(name): TreeEntry[] {
      const folder = confinedPath(name);
      const kept = base.list(folder).filter((entry) => contents.get(posix.join(folder, entry.name)) !== null);
      const kinds = new Map([...kept.map((entry) => [entry.name, entry.kind] as const), ...(added.get(folder) ?? [])]);
      return [...kinds].map(([entry, kind]) => ({ name: entry, kind })).sort(byName);
    },
    read(name) {
      const path = confinedPath(name);
      return contents.has(path) ? (contents.get(path) ?? undefined) : base.read(path);
    },
  };
}
