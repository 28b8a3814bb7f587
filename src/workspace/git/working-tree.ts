// What git knows of the files on disk: which are changed, ignored or left out.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { git, gitAsync, records, refused, runGit } from './run.js';

export interface ChangedPaths {
  /** Where the working tree differs from the commit, untracked files included. */
  readonly changed: readonly string[];
  /** The files of the commit that git no longer tracks, although they are still on disk. */
  readonly untracked: readonly string[];
  /** As `ignoredPaths` gives them. */
  readonly ignored: readonly string[];
}

export async function changedPaths(gitRoot: string, commit: string): Promise<ChangedPaths> {
  const diff = ['diff', '--name-only', '-z', '--no-renames', '--no-relative', '--ignore-submodules=none'];
  const [differing, others, ignored] = await Promise.all([
    gitAsync(gitRoot, [...diff, '--end-of-options', commit, '--']).then(records),
    gitAsync(gitRoot, ['ls-files', '-z', '--others', '--exclude-standard']).then(records),
    gitAsync(gitRoot, LIST_IGNORED).then(listedPaths),
  ]);
  const tracked = new Set(differing);
  const untracked = others.filter((path) => tracked.has(path));
  return { changed: [...new Set([...tracked, ...others])], untracked, ignored };
}

/** The submodules that the index has moved since `commit`, and that are checked out somewhere else. */
export function outdatedSubmodules(gitRoot: string, commit: string): string[] {
  if (!existsSync(join(gitRoot, '.gitmodules'))) return [];
  const moved = (...sides: string[]): string[] => {
    const raw = git(gitRoot, ['diff', '--raw', '-z', '--no-renames', '--ignore-submodules=dirty', ...sides, '--']);
    return [...raw.toString().matchAll(/:160000 160000 [^\0]*\0([^\0]*)/g)].map(([, path = '']) => path);
  };
  const staged = moved('--cached', commit);
  return staged.length > 0 ? moved().filter((path) => staged.includes(path)) : [];
}

/** The folder that holds this checkout's HEAD and index. In a linked worktree or a submodule, `.git` only names it. */
export function gitFolder(gitRoot: string): string {
  const marker = join(gitRoot, '.git');
  const named = statSync(marker).isFile() ? /^gitdir: *(.+?)\s*$/m.exec(readFileSync(marker, 'utf8'))?.[1] : undefined;
  return resolve(gitRoot, named ?? '.git');
}

/** The tracked files that a sparse checkout has left off the disk. */
export function sparsePaths(gitRoot: string): string[] {
  if (!existsSync(join(gitFolder(gitRoot), 'info/sparse-checkout'))) return [];
  const skipped = records(git(gitRoot, ['ls-files', '-z', '-t'])).filter((record) => record.startsWith('S '));
  return skipped.map((record) => record.slice(2)).filter((path) => !existsSync(join(gitRoot, path)));
}

const LIST_IGNORED = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];

function listedPaths(output: Buffer): string[] {
  return records(output).map((path) => path.replace(/\/$/, ''));
}

/** The files and whole folders below `gitRoot` that git ignores. */
export function ignoredPaths(gitRoot: string): string[] {
  return listedPaths(git(gitRoot, LIST_IGNORED));
}

/** Those of the paths, which need not exist, that git would ignore. */
export function ignoredByGit(gitRoot: string, paths: readonly string[]): string[] {
  const args = ['--no-literal-pathspecs', 'check-ignore', '-z', '--stdin'];
  const result = runGit(gitRoot, args, paths.map((path) => `./${path}\0`).join(''));
  return result.ok || result.exitCode === 1
    ? records(result.stdout).map((path) => path.slice(2))
    : refused(args.slice(1), result);
}

/** Whether anything at or below `folder` is uncommitted or untracked. */
export function isDirty(folder: string): boolean {
  return git(folder, ['status', '--porcelain', '--untracked-files=normal', '--', '.']).length > 0;
}
