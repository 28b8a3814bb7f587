import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../base/sha256.js';
import { printableUrl } from '../base/url.js';
import { fail } from '../diagnostics/diagnostic.js';
import { repositoryId } from '../flux/kinds/source.js';
import { newestInRange, parseRange } from '../oci/range.js';
import { cacheFolder } from '../tools/cache.js';
import { type RunResult, runProgram } from '../tools/run.js';
import { gitTree } from '../workspace/tree/git.js';
import { writing } from '../workspace/tree/write.js';
import { protocolOf, refuseRef } from './address.js';
import type { Fetched, FetchLimits, GitRef } from './model.js';

const SIZE_CHECK_MS = 250;
const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-auto-gc'];

/** Each commit is a shallow repository of its own, so no two runs ever write to the same one. */
function folderOf(url: string, commit: string): string {
  return join(cacheFolder('git-v1'), `${sha256(repositoryId(url)).slice(0, 16)}-${commit}`);
}

/** A commit that an earlier run has fetched. */
export function cachedCommit(url: string, commit = ''): Fetched | undefined {
  const isKept = /^[0-9a-f]{40}$/.test(commit) && existsSync(join(folderOf(url, commit), '.git'));
  return isKept ? { tree: gitTree(folderOf(url, commit), commit), revision: commit } : undefined;
}

/** Fetches one revision with the user's own git, and so with its logins, proxies and URL rewrites. */
export async function fetchGit(url: string, ref: GitRef, limits: FetchLimits): Promise<Fetched> {
  const protocol = protocolOf(url);
  const folder = writing(() => {
    mkdirSync(cacheFolder('git-v1'), { recursive: true, mode: 0o700 });
    return mkdtempSync(join(cacheFolder('git-v1'), 'draft-'));
  });
  try {
    const remote = new Remote(url, folder, limits);
    await remote.open(protocol);
    const target = ref.commit ? undefined : await remote.resolve(ref);
    const known = cachedCommit(url, target?.commit);
    if (known) return known;
    const commit = target ? await remote.fetchRef(target.name) : await remote.fetchCommit(ref.commit ?? '');
    const kept = folderOf(url, commit);
    writing(() => {
      try {
        renameSync(folder, kept);
      } catch (caught) {
        // Another fetch of the same commit may have finished first.
        if (!existsSync(kept)) throw caught;
      }
    });
    return { tree: gitTree(kept, commit), revision: commit };
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** An empty repository in `folder`, whose origin is `url`. */
class Remote {
  private readonly deadline: AbortSignal;
  private protocols = '';

  constructor(
    private readonly url: string,
    private readonly folder: string,
    private readonly limits: FetchLimits,
  ) {
    this.deadline = AbortSignal.timeout(limits.seconds * 1000);
  }

  async open(protocol: string): Promise<void> {
    await this.must(['init', '--quiet', '--template=']);
    // A rewrite in the user's own settings may lead anywhere. An address from a manifest may not.
    const isRewritten = (await this.must(['ls-remote', '--get-url', 'origin'])) !== this.url;
    this.protocols = isRewritten ? 'https:ssh:http:file' : protocol;
  }

  async resolve({ name, semver, tag, branch }: GitRef): Promise<{ name: string; commit: string }> {
    const isRange = !name && semver;
    const short = name ? [name, `refs/tags/${name}`, `refs/heads/${name}`] : undefined;
    const wanted = short ?? [tag ? `refs/tags/${tag}` : branch ? `refs/heads/${branch}` : 'HEAD'];
    const patterns = isRange ? ['refs/tags/*'] : wanted.flatMap((it) => [it, `${it}^{}`]);
    const lines = (await this.must(['ls-remote', '--', 'origin', ...patterns])).split('\n');
    // An annotated tag comes twice, and its second line has the commit.
    const commits = new Map(lines.map((line) => [line.replace(/^.*\t|\^\{\}$/g, ''), line.split('\t')[0] ?? '']));
    const found = isRange ? newestTag(commits.keys(), semver) : wanted.find((it) => commits.has(it));
    if (found === undefined) refuseRef(this.url, isRange ? `tag in the range "${semver}"` : (wanted[0] ?? ''));
    return { name: found, commit: commits.get(found) ?? '' };
  }

  async fetchRef(name: string): Promise<string> {
    const refspec = ['--', 'origin', `${name}:refs/fetched`];
    const shallow = await this.run([...FETCH, '--depth=1', ...refspec]);
    // A plain file server cannot cut history short.
    if (!shallow.ok)
      await (/dumb http/.test(shallow.stderr) ? this.must([...FETCH, ...refspec]) : this.refuse(shallow));
    return this.must(['rev-parse', '--verify', 'refs/fetched^{commit}']);
  }

  async fetchCommit(commit: string): Promise<string> {
    if (!/^[0-9a-f]{7,40}$/.test(commit)) refuseRef(this.url, `commit "${commit}"`);
    // Not every server gives a commit by its id, and none by a short one.
    const direct = await this.run([...FETCH, '--depth=1', 'origin', `${commit}:refs/fetched`]);
    if (!direct.ok)
      await this.must([...FETCH, 'origin', 'refs/heads/*:refs/all/heads/*', 'refs/tags/*:refs/all/tags/*']);
    const { ok, stdout } = await this.run(['rev-parse', '--verify', `${commit}^{commit}`]);
    return ok ? stdout.toString().trim() : refuseRef(this.url, `commit ${commit}`);
  }

  private async must(args: readonly string[]): Promise<string> {
    const result = await this.run(args);
    return result.ok ? result.stdout.toString().trim() : this.refuse(result);
  }

  private refuse({ stderr }: RunResult): never {
    // Only git's own verdict is quoted: a server's lines may echo a login.
    const cause = /^(?:fatal|ssh): (?!remote error)(.*)/m.exec(stderr)?.[1]?.replace(/\S+:\/\/\S+/g, printableUrl);
    return fail('fetch-failed', `cannot fetch ${printableUrl(this.url)}: ${cause?.trim() ?? 'git failed'}`, {
      hint: 'Check that "git ls-remote" reaches that address without asking for a password.',
    });
  }

  private async run(args: readonly string[]): Promise<RunResult> {
    const { mebibytes, seconds } = this.limits;
    const stop = new AbortController();
    const checkSize = (): void => {
      if (bytesIn(join(this.folder, '.git/objects')) > mebibytes * 2 ** 20) stop.abort();
    };
    const timer = setInterval(checkSize, SIZE_CHECK_MS);
    const settings = ['fetch.unpackLimit=1', ...(this.protocols === 'http' ? ['http.followRedirects=false'] : [])];
    // The address may hold a login, so it goes neither into a file nor onto a command line.
    const options = ['--config-env=remote.origin.url=FLEETWRIGHT_REMOTE', ...settings.flatMap((it) => ['-c', it])];
    const result = await runProgram('git', [...options, ...args], {
      cwd: this.folder,
      env: {
        FLEETWRIGHT_REMOTE: this.url,
        GIT_ALLOW_PROTOCOL: this.protocols,
        GIT_TERMINAL_PROMPT: '0',
        LC_ALL: 'C',
        // A git hook sets these for the user's own repository.
        GIT_DIR: undefined,
        GIT_WORK_TREE: undefined,
        GIT_INDEX_FILE: undefined,
      },
      timeoutSeconds: seconds + 1,
      // git's helpers do the download, and would go on with it, into a folder that is being removed.
      endsChildren: true,
      signal: AbortSignal.any([this.deadline, stop.signal]),
    }).finally(() => clearInterval(timer));
    checkSize();
    if (!stop.signal.aborted && (result.ok || !this.deadline.aborted)) return result;
    const limit = stop.signal.aborted ? `${mebibytes} MiB` : `${seconds} s`;
    return fail('fetch-limit', `fetching ${printableUrl(this.url)} passed the limit of ${limit}`, {
      hint: 'Clone it yourself, and give the folder with --source.',
    });
  }
}

function newestTag(refs: Iterable<string>, range: string): string | undefined {
  const allows = parseRange(range);
  const tags = [...refs].map((ref) => ref.slice('refs/tags/'.length));
  const newest = allows && newestInRange(tags, allows);
  return newest && `refs/tags/${newest}`;
}

function bytesIn(folder: string): number {
  // Git renames and removes files while it fetches, but no folders.
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names.reduce((sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0), 0);
}
