import { realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { fail } from '../diagnostics/diagnostic.js';
import { branchesAt, defaultMergeBase } from '../workspace/git/branches.js';
import { resolveCommit } from '../workspace/git/revisions.js';
import { changedPaths, outdatedSubmodules } from '../workspace/git/working-tree.js';
import { folderTree } from '../workspace/tree/folder.js';
import { gitTree } from '../workspace/tree/git.js';
import { overlayTree } from '../workspace/tree/memory.js';
import { isWithin, pathToRoot, readingOnce, relativePath, subtree } from '../workspace/tree/tree.js';
import { openWorkspace, type Workspace, withTree } from '../workspace/workspace.js';

/** The two sides of a diff. */
export interface DiffSides {
  readonly base: Workspace;
  readonly head: Workspace;
  /** What the base is, for people: `origin/main (3f2a9c1)`, or a folder. */
  readonly label: string;
  /** Files and folders outside which the sides are known to be the same. */
  readonly suspects?: readonly string[];
  /** The base, if it comes from git. */
  readonly commit?: string;
}

/** The working tree, less what git ignores, against a revision: by default the merge base with the default branch. */
export async function sidesFromGit(workspace: Workspace, revision?: string): Promise<DiffSides> {
  const { gitRoot, prefix, root } = workspace;
  const hint = 'Run this in a git checkout, or give a copy of the old files with --base-dir.';
  if (gitRoot === undefined) fail('no-base', `${root} is not in a git repository, so there is no base`, { hint });
  const { commit, branch } =
    revision === undefined ? defaultMergeBase(gitRoot) : { commit: resolveCommit(gitRoot, revision), branch: revision };
  // Git looks through the working tree while the commit's own is read here.
  const [{ ignored, untracked, ...paths }, stored] = await Promise.all([
    changedPaths(gitRoot, commit),
    (async () => gitTree(gitRoot, commit, (path) => (isChanged(path) ? undefined : files.read(path))))(),
  ]);
  if (ignored.some((path) => isWithin(path, prefix))) {
    fail('no-base', `git ignores ${prefix}, so it has no history to compare with`, { hint });
  }
  for (const path of outdatedSubmodules(gitRoot, commit)) {
    fail('submodule-outdated', `the change moves the submodule ${path}, but another commit of it is checked out`, {
      hint: 'Run: git submodule update --init --recursive',
    });
  }
  const merging =
    revision === undefined ? workspace : { ...workspace, mergesInto: () => branchesAt(gitRoot, revision, commit) };

  const fromRoot = (path: string): string => relativePath(prefix, path);
  // What git ignores, or has been told to forget, never reaches Flux, although it is on disk.
  const hidden = [...ignored, ...untracked].map((path) => [path, null]);
  const files = readingOnce(subtree(workspace.tree, pathToRoot(prefix)));
  const head = withTree(
    merging,
    subtree(hidden.length > 0 ? overlayTree(files, Object.fromEntries(hidden)) : files, prefix),
  );

  // An unchanged file is read from disk: that is quicker, and git's line-ending conversion then touches both sides.
  const changed = paths.changed.map((path) => path.replace(/\/$/, ''));
  const changedSet = new Set(changed);
  const isChanged = (path: string): boolean => changedSet.has(path) || (path !== '.' && isChanged(posix.dirname(path)));
  return {
    base: withTree(merging, subtree(stored, prefix)),
    head,
    commit,
    label: commit.startsWith(branch) ? commit.slice(0, 7) : `${branch} (${commit.slice(0, 7)})`,
    suspects: [...changed, ...stored.links].map(fromRoot),
  };
}

/** The working tree against a folder that holds the old project, or the old repository around it. */
export function sidesFromFolder(head: Workspace, folder: string): DiffSides {
  const around = openWorkspace(folder);
  const root = realpathSync(folder);
  // The folder is the root even if it lies inside a project or checkout, which may well be the head's own.
  const tree = around.root === root ? around.tree : folderTree(root);
  const holdsRepository = head.prefix !== '.' && withTree(head, tree).kind !== 'project';
  return { base: withTree(head, holdsRepository ? subtree(tree, head.prefix) : tree), head, label: folder };
}
