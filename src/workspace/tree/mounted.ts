import type { FileTree } from './tree.js';

/** A tree that asks another one for each path. */
export function switchingTree(treeOf: (path: string) => FileTree, inner = (path: string): string => path): FileTree {
  return {
    kind: (path) => treeOf(path).kind(inner(path)),
    list: (path) => treeOf(path).list(inner(path)),
    read: (path) => treeOf(path).read(inner(path)),
  };
}

/** `tree`, with `prefix` before each of its paths. */
export function treeAt(prefix: string, tree: FileTree): FileTree {
  return switchingTree(
    () => tree,
    (path) => path.slice(prefix.length + 1),
  );
}
