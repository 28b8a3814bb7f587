import { type FSWatcher, watch } from 'node:fs';
import { join, posix } from 'node:path';
import type { FileTree } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';

export interface WatchedWorkspace {
  readonly workspace: Workspace;
  /** False once the system has refused a watch. */
  isComplete(): boolean;
  isClosed(): boolean;
  close(): void;
}

// Editors' swap and backup files change far more often than the files that they stand for.
const SCRATCH_FILE = /\.sw[a-p]$|~$|^\.#|\.tmp$|^4913$/;

/**
 * Watches each folder as it is first looked into. That covers all that a result can depend on, and spares the
 * rest of a large repository, which a recursive watch would have to walk.
 */
export function watchWorkspace(workspace: Workspace, onChange: () => void): WatchedWorkspace {
  const watchers: FSWatcher[] = [];
  const seen = new Set<string>();
  let isComplete = true;
  let isClosed = false;

  function watchFolder(folder: string): void {
    try {
      const watcher = watch(folder, { persistent: false }, (_event, name) => {
        if (name !== '.git' && !SCRATCH_FILE.test(name ?? '')) onChange();
      });
      watchers.push(watcher.on('error', onChange));
    } catch (caught) {
      // A folder that is not there yet is seen to appear by its parent's watch.
      if (!['ENOENT', 'ENOTDIR'].includes((caught as NodeJS.ErrnoException).code ?? '')) isComplete = false;
    }
  }

  function visit(folder: string): void {
    if (isClosed || seen.has(folder)) return;
    seen.add(folder);
    visit(posix.dirname(folder));
    watchFolder(join(workspace.root, folder));
  }

  const { tree, gitRoot } = workspace;
  const visitParent = (path: string): void => visit(path.slice(0, Math.max(0, path.lastIndexOf('/'))) || '.');
  const watched: FileTree = {
    ...tree,
    kind(path) {
      visitParent(path);
      return tree.kind(path);
    },
    list(path) {
      visit(path);
      return tree.list(path);
    },
    read(path) {
      visitParent(path);
      return tree.read(path);
    },
  };
  visit('.');
  // A commit or checkout moves the base of the diff, and is written to the reflog.
  if (gitRoot) watchFolder(join(gitRoot, '.git/logs'));
  return {
    workspace: { ...workspace, tree: watched },
    isComplete: () => isComplete,
    isClosed: () => isClosed,
    close() {
      isClosed = true;
      for (const watcher of watchers) watcher.close();
    },
  };
}
