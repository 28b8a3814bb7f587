import { posix } from 'node:path';
import { confinedPath, type FileTree, isWithin, leavesRoot } from '../workspace/tree/tree.js';
import { withoutIgnored } from './ignore.js';
import type { Artifact } from './model.js';

export interface ArtifactOptions {
  /** The folder of the source at which the root of `tree` lies. */
  readonly mountedAt?: string;
  /** The rest of the source is above the root of `tree`, through `..`. Otherwise there is nothing else in it. */
  readonly surrounded?: boolean;
  /** The source's `spec.ignore`; `false` keeps every file. */
  readonly ignore?: string | false;
  readonly commit?: string;
}

/** The artifact of a source that holds `tree`. Its files keep the names that they have in `tree`. */
export function createArtifact(tree: FileTree, options: ArtifactOptions = {}): Artifact {
  const { mountedAt = '.', surrounded = false, ignore, commit } = options;
  const origin = (path: string): string => {
    if (mountedAt === '.') return path;
    if (path.startsWith(`${mountedAt}/`)) return path.slice(mountedAt.length + 1);
    return posix.relative(`/${mountedAt}`, `/${path}`) || '.';
  };
  const isPresent = (path: string): boolean => surrounded || !leavesRoot(origin(path));
  const mounted: FileTree = {
    kind(name) {
      const path = confinedPath(name);
      if (isPresent(path)) return tree.kind(origin(path));
      return isWithin(path, mountedAt) ? 'directory' : undefined;
    },
    list(name) {
      const path = confinedPath(name);
      if (isPresent(path)) return tree.list(origin(path));
      const [next = ''] = posix.relative(`/${path}`, `/${mountedAt}`).split('/');
      return isWithin(path, mountedAt) ? [{ name: next, kind: 'directory' }] : [];
    },
    read(name) {
      const path = confinedPath(name);
      return isPresent(path) ? tree.read(origin(path)) : undefined;
    },
  };
  // The filter confines paths too, so a tree that is not moved needs nothing else around it.
  const files = ignore === false ? mounted : withoutIgnored(mountedAt === '.' ? tree : mounted, ignore);
  return { tree: files, origin, originTree: tree, commit };
}
