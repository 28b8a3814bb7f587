import pLimit from 'p-limit';
import { basicAuthorization, httpRequest } from '../base/http.js';
import { remember } from '../base/remember.js';
import { printableUrl, splitLogin } from '../base/url.js';
import { fail } from '../diagnostics/diagnostic.js';
import type { RemoteContent } from '../kustomize/model.js';
import { type RegistryClient, registryClient } from '../oci/client.js';
import type { OciRef } from '../oci/source.js';
import { confinedPath } from '../workspace/tree/tree.js';
import { protocolOf, refuseAddress } from './address.js';
import { cachedCommit, fetchGit } from './git.js';
import { DEFAULT_LIMITS, type Fetched, type FetchLimits, type GitRef } from './model.js';
import { fetchOci } from './oci.js';
import { parseRemoteBase } from './remote-base.js';

const AT_A_TIME = 8;

export interface FetcherOptions {
  /** Whether the network may be used. Without it, only a commit or digest that is in the cache is given. */
  readonly online?: boolean;
  readonly limits?: FetchLimits;
  readonly onProgress?: (done: number, total: number) => void;
}

/**
 * Gets what lies outside the repository. It asks once for each thing, so all who share it see one state of a branch
 * or tag. A method gives nothing for what is not to be had offline, and throws a FleetwrightError if fetching fails.
 */
export class Fetcher {
  private readonly started = new Map<string, Promise<unknown>>();
  private readonly limit = pLimit(AT_A_TIME);
  private readonly limits: FetchLimits;
  private readonly registry: RegistryClient | undefined;
  private done = 0;

  constructor(private readonly options: FetcherOptions = {}) {
    this.limits = options.limits ?? DEFAULT_LIMITS;
    this.registry = options.online ? registryClient({ timeoutSeconds: this.limits.seconds }) : undefined;
  }

  git(url: string, ref: GitRef): Promise<Fetched | undefined> {
    const { commit, name, semver, tag, branch } = ref;
    return this.once(
      ['git', url, commit, name, semver, tag, branch],
      async () => cachedCommit(url, commit) ?? (this.options.online ? fetchGit(url, ref, this.limits) : undefined),
    );
  }

  oci(url: string, ref: OciRef): Promise<Fetched | undefined> {
    const { digest, semver, semverFilter, tag, mediaType } = ref;
    return this.once(['oci', url, digest, semver, semverFilter, tag, mediaType], () =>
      fetchOci(this.registry, url, ref, this.limits),
    );
  }

  async file(url: string): Promise<Uint8Array | undefined> {
    const answer = await this.download(url);
    if (answer === undefined || answer instanceof Uint8Array) return answer;
    return fail('fetch-failed', `cannot fetch ${printableUrl(url)}: ${answer}`, { hint: 'Check the address.' });
  }

  /** The same, but it gives nothing for a file that the server does not have. */
  async fileIfAny(url: string): Promise<Uint8Array | undefined> {
    const answer = await this.download(url);
    return typeof answer === 'string' && answer.endsWith(' 404') ? undefined : this.file(url);
  }

  /** What a URL in a kustomization names. As kustomize does, it tries a file before a git repository. */
  async remote(reference: string): Promise<RemoteContent | undefined> {
    const { url, path, ref, mayBeFile } = parseRemoteBase(reference);
    if (mayBeFile && /\.(?:ya?ml|json)$/.test(path)) return this.file(reference);
    const file = mayBeFile ? await this.download(reference) : undefined;
    if (file instanceof Uint8Array) return file;
    const fetched = await this.git(url, ref);
    return fetched && { tree: fetched.tree, path: confinedPath(path) };
  }

  /** The file, or why the answer is not one. */
  private download(address: string): Promise<Uint8Array | string | undefined> {
    return this.once(['file', address], async () => {
      if (!this.options.online) return undefined;
      if (protocolOf(address) === 'ssh') refuseAddress(address);
      const { url, login } = splitLogin(address);
      const authorization = login && basicAuthorization(login.username, login.password);
      const response = await httpRequest(url, { authorization, timeoutSeconds: this.limits.seconds });
      const { ok, status, body } = response;
      protocolOf(response.url.href);
      if (!ok) return `the server answered ${status}`;
      return /^\s*<(?:!doctype|html)/i.test(body.toString('utf8', 0, 256)) ? 'it is a web page' : body;
    });
  }

  private once<Result>(key: readonly unknown[], fetch: () => Promise<Result>): Promise<Result> {
    const report = (): void => {
      if (this.options.online) this.options.onProgress?.(this.done, this.started.size);
    };
    const run = async (): Promise<Result> => {
      report();
      try {
        return await fetch();
      } finally {
        this.done++;
        report();
      }
    };
    return remember(this.started, JSON.stringify(key), () => this.limit(run)) as Promise<Result>;
  }
}
