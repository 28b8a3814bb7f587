import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { pathFrom } from '../workspace/tree/folder.js';
import { leavesRoot } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { repeated } from './options.js';

/** `--entry` by itself, for a command that takes no other option of rendering and must start fast. */
export function entryOption(): Option {
  const description = 'a file or folder where a cluster starts (repeatable; default: look for clusters)';
  return new Option('--entry <path>', description).argParser((path: string, previous?: readonly string[]) => {
    if (path === '') throw new InvalidArgumentError('Give a file or folder.');
    return repeated(path, previous);
  });
}

/** The values of `--entry`, as paths of the workspace. */
export function entryPaths(entries: readonly string[] | undefined, workspace: Workspace): string[] | undefined {
  return entries?.map((path) => pathFrom(workspace.root, pathOnDisk(path, workspace)));
}

/** A path as the shell completes it, from the current folder; else from the workspace's root, as Flux's paths are. */
export function pathOnDisk(path: string, { root, gitRoot = root }: Workspace): string {
  const isInside = !leavesRoot(pathFrom(gitRoot, process.cwd()));
  const bases = isInside ? ['.', root, gitRoot] : [root, gitRoot, '.'];
  const found = bases.map((base) => resolve(base, path)).find(existsSync);
  // The root has its links resolved, so a path that is compared with it must too.
  return found && isAbsolute(path) ? realpathSync(found) : (found ?? resolve(root, path));
}
