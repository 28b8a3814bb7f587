// The URLs in kustomizations: their local copies, and what became of fetching them.
import { basename, dirname, resolve } from 'node:path';
import { remember } from '../../base/remember.js';
import { type Diagnostic, fail, placeKey } from '../../diagnostics/diagnostic.js';
import { parseRemoteBase } from '../../fetch/remote-base.js';
import { repositoryId } from '../../flux/kinds/source.js';
import type { UnfetchedRemote } from '../../flux/model.js';
import type { KustomizeOptions, RemoteContent } from '../../kustomize/model.js';
import { isUrlKey } from '../../settings/source-key.js';
import { pathFrom } from '../../workspace/tree/folder.js';
import { joinPath, leavesRoot } from '../../workspace/tree/tree.js';
import type { RenderedCluster } from '../model.js';
import { type Artifacts, folderOnDisk } from './artifacts.js';
import type { Outside } from './outside.js';

type Provider = KustomizeOptions['remoteContent'];

/** The copy that the user gave for a whole repository or artifact, by any of its addresses. */
export function copyOfRepository(mapped: ReadonlyMap<string, string>, repository: string): string | undefined {
  return [...mapped].findLast(([key]) => isUrlKey(key) && repositoryId(key) === repository)?.[1];
}

/** Gives the user's copies before what was fetched. The result stays the same function for as long as it gives the same. */
export function remoteProvider(
  artifacts: Artifacts,
  sources: Readonly<Record<string, string>>,
  outside: Outside,
): () => Provider {
  const mapped = new Map(Object.entries(sources).filter(([key]) => isUrlKey(key)));
  const providers = new Map<Provider, Provider>();
  function copyOf(url: string): RemoteContent | undefined {
    const exact = mapped.get(url);
    const base = parseRemoteBase(url);
    const path = exact ?? copyOfRepository(mapped, repositoryId(base.url));
    if (path === undefined) return undefined;
    const file = exact === undefined ? undefined : fileAt(artifacts, path);
    const { artifact, faults } = file ? {} : artifacts.folder(path, { ignore: false });
    if (faults)
      fail('no-such-file', `${path} is not a file or folder`, { hint: 'Correct the copy that is given for this URL.' });
    // A copy of the very URL is the folder that it names, and not the repository around that.
    return file ?? (artifact && { tree: artifact.tree, path: exact === undefined ? base.path : '.' });
  }
  return () => {
    const fetched = outside.remoteContent;
    return mapped.size === 0 ? fetched : remember(providers, fetched, () => (url) => copyOf(url) ?? fetched?.(url));
  };
}

/** Within the repository it is read at the workspace's revision. */
function fileAt({ workspace: { root, prefix, tree } }: Artifacts, given: string): Uint8Array | undefined {
  const absolute = resolve(root, given);
  const path = pathFrom(root, absolute);
  const own = leavesRoot(joinPath(prefix, path)) ? undefined : tree.read(path);
  return own ?? folderOnDisk(dirname(absolute)).read(basename(absolute));
}

export function unfetchedRemotes({ entryBuild, kustomizations }: RenderedCluster): UnfetchedRemote[] {
  const remotes = [...(entryBuild?.remotes ?? [])];
  for (const { build, status } of kustomizations)
    if (build?.remotes.length && status !== 'unselected') remotes.push(...build.remotes);
  return remotes;
}

/** The cluster, with the reason in each warning about a URL that could not be fetched. */
export function withFetchFaults(cluster: RenderedCluster, outside: Outside): RenderedCluster {
  const faults = new Map(
    unfetchedRemotes(cluster).map((remote) => [placeKey(remote), outside.remote(remote.url)?.faults?.[0]]),
  );
  if (![...faults.values()].some(Boolean)) return cluster;
  const diagnostics = cluster.diagnostics.map((notice): Diagnostic => {
    const fault = notice.code === 'remote-base' ? faults.get(placeKey(notice)) : undefined;
    if (!fault) return notice;
    // Flux would fail too at a ref that does not exist. It may well reach a server that we cannot.
    return fault.code === 'unknown-ref'
      ? { ...notice, ...fault }
      : { ...notice, message: fault.message, hint: fault.hint };
  });
  return { ...cluster, diagnostics };
}
