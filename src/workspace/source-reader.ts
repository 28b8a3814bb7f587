import { remember } from '../base/remember.js';
import { findCommit } from './git/revisions.js';
import { gitTree } from './tree/git.js';
import { type FileTree, readText, subtree } from './tree/tree.js';
import type { Workspace } from './workspace.js';

/** Gives the text of the file that a diagnostic points into: the current one, or that of a pinned tag or commit. */
export function sourceReader({
  tree,
  gitRoot,
  prefix,
}: Workspace): (file: string, revision?: string) => string | undefined {
  const pinned = new Map<string, { readonly files?: FileTree }>();
  const open = (revision: string): { readonly files?: FileTree } => {
    const commit = gitRoot && (findCommit(gitRoot, `refs/tags/${revision}`) ?? findCommit(gitRoot, revision));
    return gitRoot && commit ? { files: subtree(gitTree(gitRoot, commit), prefix) } : {};
  };
  return (file, revision) => {
    try {
      const files = revision === undefined ? tree : remember(pinned, revision, () => open(revision)).files;
      return files && readText(files, file);
    } catch {
      return undefined; // The file being unreadable may be the very fault that is being reported.
    }
  };
}
