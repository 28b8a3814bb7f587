import { execSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { faultOf } from '../../test/support/faults.js';
import { commitAll, git, tempFolder, writeTree } from '../../test/support/files.js';
import { currentBranch, defaultMergeBase } from './git/branches.js';
import { nearestTag, remoteUrls, resolveCommit } from './git/revisions.js';
import { changedPaths, ignoredPaths, isDirty } from './git/working-tree.js';

/** main and feature part after one commit, and each has one more. */
function upstream() {
  const folder = tempFolder({ 'a.txt': '1' });
  const fork = commitAll(folder);
  git(folder, 'tag', 'v1.0.0');
  git(folder, 'checkout', '-qb', 'feature');
  commitAll(writeTree(folder, { 'b.txt': '2' }));
  git(folder, 'checkout', '-q', 'main');
  commitAll(writeTree(folder, { 'c.txt': '3' }));
  return { folder, fork };
}

function shallowClone(folder) {
  const clone = tempFolder();
  git(clone, 'clone', '-q', '--depth=1', '--branch=feature', `file://${folder}`, '.');
  return clone;
}

const followHint = ({ hint }, cwd) => execSync(/git fetch .*/.exec(hint)[0], { cwd, stdio: 'pipe' });

describe('git', () => {
  it('finds where HEAD left the default branch', () => {
    const { folder, fork } = upstream();
    git(folder, 'checkout', '-q', 'feature');
    expect(defaultMergeBase(folder)).toEqual({ commit: fork, branch: 'main' });
  });

  it.each(['main', 'feature'])('gives a command that mends a shallow clone of a checkout of %s', (branch) => {
    const { folder, fork } = upstream();
    git(folder, 'checkout', '-q', branch);
    const clone = shallowClone(folder);
    const fault = faultOf(() => defaultMergeBase(clone));
    expect(fault.code).toBe('shallow-clone');
    followHint(fault, clone);
    expect(defaultMergeBase(clone)).toEqual({ commit: fork, branch: 'origin/main' });
  });

  it.each(['main', 'origin/main', 'origin/main~1', 'HEAD~1', 'v1.0.0'])('gives a command that fetches %s', (name) => {
    const clone = shallowClone(upstream().folder);
    followHint(
      faultOf(() => resolveCommit(clone, name)),
      clone,
    );
    expect(resolveCommit(clone, name)).toMatch(/^[0-9a-f]{40}$/);
  });

  it.each(['--all', '--git-dir', '-h', '^HEAD', 'main..feature', '@{upstream}', ''])('knows no commit "%s"', (name) => {
    expect(faultOf(() => resolveCommit(upstream().folder, name)).code).toBe('unknown-revision');
  });

  it('tells changed, untracked and ignored files apart', async () => {
    const folder = tempFolder({ '.gitignore': 'tmp/\n', same: '1', edited: '1', gone: '1' });
    const commit = commitAll(folder);
    expect(isDirty(folder)).toBe(false);
    writeTree(folder, { same: '1', edited: '2', gone: null, 'new/é': '1', 'tmp/x': '1' });
    expect((await changedPaths(folder, commit)).changed).toEqual(['edited', 'gone', 'new/é']);
    expect(ignoredPaths(folder)).toEqual(['tmp']);
    expect(isDirty(folder)).toBe(true);
  });

  it('describes HEAD, and keeps tokens out of remote URLs', () => {
    const { folder } = upstream();
    git(folder, 'remote', 'add', 'fork', 'git@example.com:me/fleet.git');
    git(folder, 'remote', 'add', 'origin', 'https://me:token@example.com/us/fleet');
    expect(remoteUrls(folder)).toEqual(['https://example.com/us/fleet', 'git@example.com:me/fleet.git']);
    expect([currentBranch(folder), nearestTag(folder)]).toEqual(['main', 'v1.0.0']);
  });
});
