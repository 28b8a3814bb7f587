// The commits and tags of a clone, and the remotes from which a missing one can be fetched.

import { fail } from '../../diagnostics/diagnostic.js';
import { ask, git, runGit } from './run.js';

/** The full id of the commit that a branch, tag or other revision names, if this clone has it. */
export function findCommit(folder: string, revision: string): string | undefined {
  if (revision.includes('\0')) return undefined;
  const { ok, exitCode, stdout } = runGit(folder, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${revision}^{commit}`,
  ]);
  // Some unknown revisions, such as `@{upstream}`, also end with 128, so ask whether git itself is at fault.
  if (!ok && exitCode !== 1) git(folder, ['rev-parse', '--git-dir']);
  const id = stdout.toString().trim();
  return ok && /^[0-9a-f]+$/.test(id) ? id : undefined;
}

/** Like `findCommit`, but an unknown revision is an error that gives the command that fetches it. */
export function resolveCommit(folder: string, revision: string, kind?: 'tag'): string {
  const commit = findCommit(folder, kind === 'tag' ? `refs/tags/${revision}` : revision);
  if (commit !== undefined) return commit;
  const shallow = isShallow(folder);
  return fail('unknown-revision', `this ${shallow ? 'shallow ' : ''}clone has no ${kind ?? 'revision'} "${revision}"`, {
    hint: `Check the name, or fetch it: ${fetchCommand(folder, revision, kind, shallow)}`,
  });
}

function fetchCommand(folder: string, revision: string, kind: 'tag' | undefined, shallow: boolean): string {
  const remotes = remoteNames(folder);
  const named = remotes.find((name) => revision.startsWith(`${name}/`));
  const remote = named ?? remotes[0] ?? 'origin';
  const fetch = `git fetch ${shallow ? '--unshallow ' : ''}`;
  const name = revision.slice(named ? named.length + 1 : 0).replace(/[~^].*/, '');
  // The hint gets pasted into a shell, so only a plain name goes into it.
  if (!/^\w[\w./+-]*$/.test(name) || name === 'HEAD' || /^[0-9a-f]{7,39}$/.test(name))
    return `${fetch}--tags ${remote}`;
  if (kind === 'tag' || (!named && /^v?\d+\.\d/.test(name))) return `${fetch}${remote} tag ${name}`;
  if (/^[0-9a-f]{40,}$/.test(name)) return `${fetch}${remote} ${name}`;
  return `${fetch}${remote} ${name}:${named ? `refs/remotes/${remote}/` : ''}${name}`;
}

export function isShallow(folder: string): boolean {
  return ask(folder, ['rev-parse', '--is-shallow-repository']) === 'true';
}

/** `origin` first. */
export function remoteNames(folder: string): string[] {
  const names = git(folder, ['remote']).toString().split('\n').filter(Boolean);
  return names.sort((left, right) => Number(right === 'origin') - Number(left === 'origin'));
}

/** None before the first commit. */
export function headCommit(folder: string): string | undefined {
  return findCommit(folder, 'HEAD');
}

/** The nearest tag that a commit descends from. */
export function nearestTag(folder: string, commit = 'HEAD'): string | undefined {
  const { ok, stdout } = runGit(folder, ['describe', '--tags', '--abbrev=0', '--end-of-options', commit]);
  return ok ? stdout.toString().trim() : undefined;
}

/**
 * The newest commit that adds or removes a line matching `pattern`, on the first-parent line after `first` that ends in
 * `last`. A shallow clone's oldest commit has no `parent`. There is none if a partial clone cannot get the files to search.
 */
export function lastCommitChanging(
  folder: string,
  pattern: string,
  { first, last }: { readonly first: string; readonly last: string },
): { commit?: string; parent?: string } {
  const range = ['--first-parent', '--ignore-missing', '--max-count=1', last, `^${first}`];
  const search = ['-m', '--no-patch', '--no-renames', '--no-textconv', '--no-show-signature', `-G${pattern}`];
  const { stdout } = runGit(folder, ['log', '--format=%H %P', ...search, ...range, '--']);
  const [, commit, parent] = /^(\w+) (\w+)?/.exec(stdout.toString()) ?? [];
  return { commit, parent };
}

/** The remotes' URLs, origin's first, without any password or token in them. */
export function remoteUrls(folder: string): string[] {
  const lines = ask(folder, ['config', '--get-regexp', String.raw`^remote\..*\.url$`])?.split('\n') ?? [];
  const isOrigin = (line: string): number => Number(line.startsWith('remote.origin.url '));
  return lines
    .sort((left, right) => isOrigin(right) - isOrigin(left))
    .map((line) => line.slice(line.indexOf(' ') + 1).replace(/^(https?:\/\/)[^/]*@/, '$1'));
}
