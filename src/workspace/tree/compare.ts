import { posix } from 'node:path';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { type FileTree, joinPath, walkFiles } from './tree.js';

/** The answer, or the fault that stands in for it: what cannot be read on both sides has not changed. */
export function answerOrFault<Answer>(ask: () => Answer): Answer | string {
  try {
    return ask();
  } catch (caught) {
    return diagnosticsOf(caught)[0]?.code ?? '';
  }
}

export function isFile(tree: FileTree, path: string): boolean {
  return answerOrFault(() => tree.kind(path)) === 'file';
}

/** Undefined if a walk cannot finish, so that what lies there is not known. */
function filesAt(tree: FileTree, path: string): string[] | undefined {
  if (answerOrFault(() => tree.kind(path)) !== 'directory') return [path];
  const files = answerOrFault(() => [
    ...walkFiles(tree, path, (folder) => answerOrFault(() => tree.kind(folder)) === 'directory'),
  ]);
  return typeof files === 'string' ? undefined : files;
}

/** The files at or below `suspects` that the two trees do not have alike. Undefined if that cannot be told. */
export function differingFiles(left: FileTree, right: FileTree, suspects: Iterable<string>): string[] | undefined {
  const found = [...suspects].flatMap((path) => [filesAt(left, path), filesAt(right, path)]);
  if (found.includes(undefined)) return undefined;
  return [...new Set(found.flatMap((files) => files ?? []))].filter((path) => {
    const [one, other] = [left, right].map((tree) => answerOrFault(() => tree.read(path)));
    return one instanceof Uint8Array && other instanceof Uint8Array ? Buffer.compare(one, other) !== 0 : one !== other;
  });
}

export interface WatchedTree extends FileTree {
  /** Whether `other`, which differs only in the `changed` files, would have given the same answers so far. */
  answersAlike(other: FileTree, changed: readonly string[]): boolean;
}

/** `tree`, remembering what it is asked, so that work done on it can be reused for a tree that is nearly the same. */
export function watchedTree(tree: FileTree): WatchedTree {
  const asked = { kind: new Set<string>(), list: new Set<string>(), read: new Set<string>() };
  const noted = (paths: Set<string>, path: string): string => {
    paths.add(joinPath(path));
    return path;
  };
  return {
    kind: (path) => tree.kind(noted(asked.kind, path)),
    list: (path) => tree.list(noted(asked.list, path)),
    read: (path) => tree.read(noted(asked.read, path)),
    answersAlike(other, changed) {
      if (changed.some((path) => asked.read.has(path))) return false;
      const alike = (question: 'kind' | 'list', path: string): boolean => {
        if (!asked[question].has(path)) return true;
        const [one, two] = [tree, other].map((side) => JSON.stringify(answerOrFault(() => side[question](path))));
        return one === two;
      };
      return [...new Set(changed.flatMap(withAncestors))].every((path) => alike('kind', path) && alike('list', path));
    },
  };
}

function withAncestors(path: string): string[] {
  return path === '.' ? [path] : [path, ...withAncestors(posix.dirname(path))];
}
