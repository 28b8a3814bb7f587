import { PRIVATE_FOLDER } from '../../apps/model.js';
import { remember } from '../../base/remember.js';
import { type Diagnostic, fail, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { type RegistryClient, registryClient } from '../../oci/client.js';
import { dockerLogin } from '../../oci/credentials.js';
import { digestOf, findManifest } from '../../oci/manifest.js';
import { pushBlob, pushManifest } from '../../oci/push.js';
import { normalizeHost, parseReference, type Repository } from '../../oci/reference.js';
import { pullLogin } from '../../secrets/pull-secret.js';
import { ignoredPaths } from '../../workspace/git/working-tree.js';
import { type FileTree, isWithin, joinPath } from '../../workspace/tree/tree.js';
import { below, locate } from '../../yaml/locate.js';
import type { FleetOptions } from '../target.js';
import type { Bundle } from './bundles.js';
import { describeManifest, type Provenance, packArtifact, readContents } from './pack.js';
import { type Checkout, namesCommit, type OciSettings, requireClean, requireTag } from './revision.js';

/** What a push does to one tag. */
export interface Shipment {
  /** As in `oci://ghcr.io/acme/fleet:prod`. */
  readonly url: string;
  readonly tag: string;
  /** Of the manifest that the tag names afterwards. */
  readonly digest: string;
  readonly action: 'created' | 'moved' | 'unchanged';
  /** The selected clusters that read it. */
  readonly clusters: readonly string[];
  readonly files: number;
}

export interface PlannedShipment {
  readonly shipment: Shipment;
  /** Pushing it changes what its clusters run, whether or not they are applied. */
  readonly movesClusters: boolean;
  /** The digest that the tag names now. */
  readonly replaces?: string;
  /** The tag is set last, so a push that fails changes nothing. Only the first call does the work. */
  push(): Promise<void>;
}

/**
 * One run's blob uploads, by repository and digest. Tags often share their blobs, and a registry may refuse a
 * manifest while a blob that it names is being written again.
 */
export type Uploads = Map<string, Promise<boolean>>;

export function repositoryFor({ registry, repository }: OciSettings): Repository {
  const [host, ...path] = `${registry}/${repository}`.split('/');
  return { host: normalizeHost(host), path: path.join('/') };
}

/** Signs in as Docker does, else with the clusters' own login. */
export async function clientFor(oci: OciSettings, options: FleetOptions): Promise<RegistryClient> {
  const { host } = repositoryFor(oci);
  const fallback = pullLogin();
  const credentials = fallback && { [host]: (await dockerLogin(host)).credentials ?? fallback };
  const insecureHosts = oci.insecure ? [host] : [];
  return registryClient({ credentials, insecureHosts, timeoutSeconds: options.requestTimeoutSeconds });
}

/** Compares a bundle with what its tag holds, and packs it if they differ. Throws if it must not be pushed. */
export async function planShipment(
  checkout: Checkout,
  bundle: Bundle,
  provenance: Provenance,
  uploads: Uploads,
  options: FleetOptions,
): Promise<PlannedShipment> {
  const { tree } = checkout.workspace;
  const { cluster, oci, paths, unselectedReaders, selected } = bundle;
  const tag = requireTag(checkout, cluster, bundle.tag);
  const url = `oci://${oci.registry}/${oci.repository}:${tag}`;
  refuseUnpackable(tree, bundle);
  if (namesCommit(oci)) requireClean(checkout, paths);

  const contents = readContents(tree, paths);
  const repository = repositoryFor(oci);
  const client = await clientFor(oci, options);
  const found = await findManifest(client, repository, tag, 'push');
  const held = describeManifest(found?.manifest);
  const movesClusters = found !== undefined && held.content !== contents.digest;
  const known = { url, tag, clusters: selected, files: contents.files.length };
  // The same files are pushed again only to record a new commit, and never where a tag is expected to stay put.
  const isSameCommit = held.revision?.split('@').at(-1) === provenance.revision.split('@').at(-1);
  if (found && !movesClusters && (isSameCommit || namesCommit(oci) || unselectedReaders.length > 0)) {
    return { shipment: { ...known, digest: found.digest, action: 'unchanged' }, movesClusters, push: async () => {} };
  }

  const moved = unselectedReaders.filter(({ followsCommits }) => found || !followsCommits).map(({ name }) => name);
  if (moved.length > 0) {
    fail(
      'shared-tag',
      `pushing ${url} would also change clusters that are not selected: ${listNames(new Set(moved))}`,
      {
        ...locate(tree, below(cluster.source, 'spec', 'oci', oci.tag_strategy === 'manual' ? 'tag' : 'tag_strategy')),
        hint: 'Select them too, or set tag_strategy to "git-sha" or "cluster", which let clusters move one by one.',
      },
    );
  }
  const { blobs, manifest, digest } = await packArtifact(contents, provenance);
  const upload = (blob: Uint8Array): Promise<boolean> =>
    remember(uploads, `${repository.host}/${repository.path}@${digestOf(blob)}`, () =>
      pushBlob(client, repository, blob),
    );
  let pushed: Promise<void> | undefined;
  return {
    shipment: { ...known, digest, action: found ? 'moved' : 'created' },
    movesClusters,
    replaces: found?.digest,
    push() {
      pushed ??= Promise.all(blobs.map(upload)).then(() => pushManifest(client, repository, tag, manifest));
      return pushed;
    },
  };
}

function refuseUnpackable(tree: FileTree, { cluster, oci, paths }: Bundle): void {
  const { path } = repositoryFor(oci);
  // A registry takes a name of one character, but Flux does not.
  if (path.length < 2 || parseReference(`localhost/${path}`)?.path !== path) {
    fail('invalid-repository', `"${oci.repository}" is not a repository name`, {
      ...locate(tree, below(cluster.source, 'spec', 'oci', 'repository')),
      hint: 'Write two or more characters in lower case, with no tag, as in acme/fleet.',
    });
  }
  const file = [...paths].find((each) => isWithin(PRIVATE_FOLDER, each));
  if (file !== undefined) {
    fail(
      'private-file',
      `a Kustomization reads ${file}, but ${PRIVATE_FOLDER}/ holds private keys and is never pushed`,
      {
        hint: 'Take it out of the kustomization.',
      },
    );
  }
}

/** A file that is kept out of git is often kept out for a reason. */
export function ignoredFileWarnings({ workspace, working }: Checkout, bundles: readonly Bundle[]): Diagnostic[] {
  const { gitRoot, prefix, tree } = workspace;
  const mutable = bundles.filter(({ oci }) => !namesCommit(oci));
  if (gitRoot === undefined || workspace !== working || mutable.length === 0) return [];
  const ignored = ignoredPaths(gitRoot);
  return [...new Set(mutable.flatMap(({ paths }) => [...paths]))]
    .filter((path) => tree.kind(path) === 'file' && ignored.some((each) => isWithin(each, joinPath(prefix, path))))
    .map((file) =>
      warning('ignored-file', `${file} is ignored by git, but a Kustomization reads it, so it is in the artifact`, {
        file,
        hint: 'Anyone who may pull the artifact can read it. If it is a secret, use a secret substitution or SOPS.',
      }),
    );
}
