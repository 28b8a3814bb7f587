import { joinPath } from '../workspace/tree/tree.js';
import type { GitRef } from './model.js';

/** A folder of a git repository, as a kustomization names it. */
export interface RemoteBase {
  readonly url: string;
  readonly path: string;
  readonly ref: GitRef;
  /** Nothing marks it as git, so it may as well be a file to download. */
  readonly mayBeFile: boolean;
}

/** Where the repository's own path ends, from the surest sign to the usual `OWNER/NAME`. */
const REPOSITORY_ENDS = [/^.*?_git\/[^/]+/, /^.*?(?=\/\/)/, /^.*?\.git(?=\/|$)/, /^[^/]+\/[^/]+/];

export function parseRemoteBase(reference: string): RemoteBase {
  const [address = '', query] = reference.replace(/^git::/i, '').split('?');
  const [, host = '', rest = ''] = /^((?:[a-z]+:\/\/)[^/]*\/|[^/:]*[/:])(.*)$/is.exec(address) ?? [];
  const sign = REPOSITORY_ENDS.findIndex((end) => end.test(rest));
  const repository = REPOSITORY_ENDS[sign]?.exec(rest)?.[0] ?? rest;
  const parameters = new URLSearchParams(query);
  const name = parameters.get('ref') || parameters.get('version') || undefined;
  // Without a scheme, an address is GitHub's or has the form of scp.
  const start = host.includes('://') ? host : host.includes('@') ? host.replace(/\/$/, ':') : 'https://github.com/';
  return {
    url: start + repository,
    path: joinPath(rest.slice(repository.length)),
    ref: /^[0-9a-f]{40}$/.test(name ?? '') ? { commit: name } : { name },
    mayBeFile: /^https?:/.test(reference) && (sign < 0 || sign === REPOSITORY_ENDS.length - 1),
  };
}
