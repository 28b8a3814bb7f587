import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fail } from '../diagnostics/diagnostic.js';
import { type RunResult, runProgram, runProgramSync } from '../tools/run.js';

// Reading must never take the index's lock from the user's own git, nor wait for a password.
const ENVIRONMENT = { GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
const LITERAL = '--literal-pathspecs';

function runGit(folder: string, args: readonly string[], input?: string): RunResult {
  return runProgramSync('git', [LITERAL, ...args], { cwd: folder, env: ENVIRONMENT, input });
}

function refused(args: readonly string[], { stderr }: RunResult): never {
  return fail('git-failed', `git ${args[0]} failed: ${stderr.trim()}`, {
    hint: 'Check that `git status` works in this folder.',
  });
}

/** The output of a git command that must work. Users' text may only follow `--` or `--end-of-options`. */
export function git(folder: string, args: readonly string[], input?: string): Buffer {
  const result = runGit(folder, args, input);
  return result.ok ? result.stdout : refused(args, result);
}

/** The same, for commands that can run beside one another. */
async function gitAsync(folder: string, args: readonly string[]): Promise<Buffer> {
  const result = await runProgram('git', [LITERAL, ...args], { cwd: folder, env: ENVIRONMENT });
  return result.ok ? result.stdout : refused(args, result);
}

/** The answer to a question that may have none. Git says "none" with exit code 1, and "broken" with 128. */
function ask(folder: string, args: readonly string[]): string | undefined {
  const result = runGit(folder, args);
  if (result.ok) return result.stdout.toString().trim();
  return result.exitCode === 1 ? undefined : refused(args, result);
}

function records(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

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

function isShallow(folder: string): boolean {
  return ask(folder, ['rev-parse', '--is-shallow-repository']) === 'true';
}

/** `origin` first. */
function remoteNames(folder: string): string[] {
  const names = git(folder, ['remote']).toString().split('\n').filter(Boolean);
  return names.sort((left, right) => Number(right === 'origin') - Number(left === 'origin'));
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

/** None before the first commit. */
export function headCommit(folder: string): string | undefined {
  return findCommit(folder, 'HEAD');
}

/** None when HEAD is detached. */
export function currentBranch(folder: string): string | undefined {
  return ask(folder, ['symbolic-ref', '--quiet', '--short', 'HEAD']);
}

/** Whether anything at or below `folder` is uncommitted or untracked. */
export function isDirty(folder: string): boolean {
  return git(folder, ['status', '--porcelain', '--untracked-files=normal', '--', '.']).length > 0;
}

/** The nearest tag that a commit descends from. */
export function nearestTag(folder: string, commit = 'HEAD'): string | undefined {
  const { ok, stdout } = runGit(folder, ['describe', '--tags', '--abbrev=0', '--end-of-options', commit]);
  return ok ? stdout.toString().trim() : undefined;
}

/** The remotes' URLs, origin's first, without any password or token in them. */
export function remoteUrls(folder: string): string[] {
  const lines = ask(folder, ['config', '--get-regexp', String.raw`^remote\..*\.url$`])?.split('\n') ?? [];
  const isOrigin = (line: string): number => Number(line.startsWith('remote.origin.url '));
  return lines
    .sort((left, right) => isOrigin(right) - isOrigin(left))
    .map((line) => line.slice(line.indexOf(' ') + 1).replace(/^(https?:\/\/)[^/]*@/, '$1'));
}
