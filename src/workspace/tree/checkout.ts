import { sparsePaths } from '../git/working-tree.js';
import { isFile } from './compare.js';
import { folderTree } from './folder.js';
import { gitTree } from './git.js';
import { overlayTree } from './memory.js';
import { confinedPath, type FileTree } from './tree.js';

/** A git checkout as a whole: what a sparse checkout leaves off the disk is read from HEAD, so it is never missing. */
export function checkoutTree(gitRoot: string): FileTree {
  const disk = folderTree(gitRoot);
  const absent = new Set(sparsePaths(gitRoot));
  if (absent.size === 0) return disk;
  const head = gitTree(gitRoot, 'HEAD');
  const files = [...absent].filter((path) => isFile(head, path));
  const listed = overlayTree(disk, Object.fromEntries(files.map((path) => [path, ''])));
  const holderOf = (path: string): FileTree => (absent.has(confinedPath(path)) ? head : listed);
  return {
    ...listed,
    read: (path) => holderOf(path).read(path),
    isLinked: (path) => holderOf(path).isLinked?.(path) ?? false,
  };
}
