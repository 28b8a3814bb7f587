import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fail } from '../diagnostics/diagnostic.js';
import { checkoutTree } from './tree/checkout.js';
import { isFile } from './tree/compare.js';
import { folderTree, pathFrom } from './tree/folder.js';
import { type FileTree, joinPath, subtree } from './tree/tree.js';

export const PROJECT_FILES = ['kustodian.yaml', 'kustodian.yml'] as const;

/** The files that a command works on: a Fleetwright project, or any Flux repository. */
export interface Workspace {
  readonly kind: 'project' | 'repository';
  /** The folder on disk that `tree` and the paths in diagnostics start from. */
  readonly root: string;
  /** Rooted at `root`. In a project within a larger repository, `..` reaches the rest of that repository. */
  readonly tree: FileTree;
  /** The git checkout that holds `root`, if any. */
  readonly gitRoot?: string;
  /** The path from `gitRoot` to `root`; `.` if they are the same or there is no checkout. */
  readonly prefix: string;
  /** The branches that these files would be merged into, where that is not the default one. It asks git. */
  readonly mergesInto?: () => readonly string[];
}

/** The nearest project at or above `folder`; else the git checkout that holds it; else the folder itself. */
export function openWorkspace(folder = '.'): Workspace {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    fail('no-such-folder', `${folder} is not a folder`, { hint: 'Give the folder of a project or a Flux repository.' });
  }
  const start = realpathSync.native(folder);
  const projectRoot = findAbove(start, PROJECT_FILES);
  const gitRoot = findAbove(projectRoot ?? start, ['.git']);
  const root = projectRoot ?? gitRoot ?? start;
  const prefix = pathFrom(gitRoot ?? root, root);
  const tree = subtree(gitRoot ? checkoutTree(gitRoot) : folderTree(root), prefix);
  return { kind: projectRoot ? 'project' : 'repository', root, tree, gitRoot, prefix };
}

export function isProject(tree: FileTree, folder: string): boolean {
  return PROJECT_FILES.some((name) => isFile(tree, joinPath(folder, name)));
}

/** The same workspace over other files, such as a git revision or a tried edit. */
export function withTree(workspace: Workspace, tree: FileTree): Workspace {
  // A project file that cannot be read must throw here, and not make it a plain repository.
  const hasFile = PROJECT_FILES.some((file) => tree.kind(file) === 'file');
  return { ...workspace, kind: hasFile ? 'project' : 'repository', tree };
}

function findAbove(start: string, markers: readonly string[]): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (markers.some((marker) => existsSync(join(folder, marker)))) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}
