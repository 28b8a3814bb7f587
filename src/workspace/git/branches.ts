// The branch that is checked out, and the one that it merges into.

import { fail } from '../../diagnostics/diagnostic.js';
import { headCommit, isShallow, remoteNames } from './revisions.js';
import { ask, git } from './run.js';
import { isDirty } from './working-tree.js';

/** None when HEAD is detached. */
export function currentBranch(folder: string): string | undefined {
  return ask(folder, ['symbolic-ref', '--quiet', '--short', 'HEAD']);
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk'];

/** The branch that changes merge into: the remote's HEAD, else a usual name there, else a usual name here. */
function defaultBranch(folder: string): string | undefined {
  const remoteRefs = (name: string): string[] => ['origin', '*'].map((remote) => `refs/remotes/${remote}/${name}`);
  const patterns = [...['HEAD', ...USUAL_DEFAULTS].flatMap(remoteRefs), 'refs/heads'];
  const refs = git(folder, ['for-each-ref', '--format=%(refname) %(symref)', ...patterns])
    .toString()
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' '));
  const remoteRef = (name: string): string[] | undefined =>
    refs.find(([ref]) => ref === `refs/remotes/origin/${name}`) ??
    refs.find(([ref]) => ref?.startsWith('refs/remotes/') && ref.endsWith(`/${name}`));
  const [ref, target] =
    ['HEAD', ...USUAL_DEFAULTS].map(remoteRef).find(Boolean) ??
    USUAL_DEFAULTS.map((name) => refs.find(([ref]) => ref === `refs/heads/${name}`)).find(Boolean) ??
    [];
  return target || ref;
}

/** The default branch's name, less any remote's. */
export function defaultBranchName(folder: string): string | undefined {
  return defaultBranch(folder)?.replace(/^refs\/(?:remotes\/[^/]+|heads)\//, '');
}

/** The names, less any remote's, of the branch that `revision` names and of those that only `commit` has merged. */
export function branchesAt(folder: string, revision: string, commit: string): string[] {
  const usual = defaultBranch(folder);
  const refs = (...args: string[]): string[] => git(folder, args).toString().split('\n');
  const named = refs('rev-parse', '--verify', '--symbolic-full-name', '--end-of-options', revision);
  const merged = usual ? refs('for-each-ref', '--format=%(refname)', `--merged=${commit}`, `--no-merged=${usual}`) : [];
  return [...named, ...merged].flatMap((ref) => /^refs\/(?:remotes\/[^/]+|heads)\/(.+)/.exec(ref)?.[1] ?? []);
}

/** A shallow clone of a checkout takes the branch under review for the default one, and would pass every gate. */
function comparesWithItself(folder: string, branch: string, base: string): boolean {
  const isUsual = USUAL_DEFAULTS.some((name) => `/${branch}`.endsWith(`/${name}`));
  return !isUsual && base === headCommit(folder) && isShallow(folder) && !isDirty(folder);
}

/** Where HEAD left the default branch. */
export function defaultMergeBase(folder: string): { readonly commit: string; readonly branch: string } {
  const ref = defaultBranch(folder);
  const branch = ref?.replace(/^refs\/(?:remotes|heads)\//, '');
  const commit = ref && headCommit(folder) && ask(folder, ['merge-base', 'HEAD', ref]);
  if (commit && branch && !comparesWithItself(folder, branch, commit)) return { commit, branch };

  if (headCommit(folder) === undefined) {
    fail('no-base', 'there is no commit to compare with', { hint: 'Make one with `git commit`, or give --base-dir.' });
  }
  const shallow = isShallow(folder);
  const remote = remoteNames(folder)[0] ?? 'origin';
  const fetch = `git fetch ${shallow ? '--unshallow ' : ''}${remote} '+refs/heads/*:refs/remotes/${remote}/*'`;
  const cause =
    branch && !commit ? `has no commit that HEAD shares with ${branch}` : 'has no default branch to compare with';
  const setHead = commit ? ` && git remote set-head ${remote} main` : '';
  return fail(shallow ? 'shallow-clone' : 'no-base', `this ${shallow ? 'shallow ' : ''}clone ${cause}`, {
    hint: `Name the base with --base, or fetch it: ${fetch}${setHead}${shallow ? '\nIn GitHub Actions, check out with fetch-depth: 0.' : ''}`,
  });
}
