import { type Diagnostic, fail, warning } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { type RegistryClient, registryClient } from '../oci/client.js';
import { dockerLogin } from '../oci/credentials.js';
import { findManifest, pushBlob, pushManifest } from '../oci/push.js';
import { normalizeHost, parseReference, type Repository } from '../oci/reference.js';
import { pullLogin } from '../secrets/pull-secret.js';
import { ignoredPaths } from '../tools/git.js';
import { isWithin, joinPath, leavesRoot } from '../tree/tree.js';
import { below, locate } from '../yaml/locate.js';
import { describeManifest, makeArtifact, type Provenance, packFiles } from './artifact.js';
import type { Bundle } from './bundles.js';
import { type Checkout, namesCommit, type OciSettings, requireClean, requireTag } from './revision.js';
import type { FleetOptions } from './target.js';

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
  /** The tag is set last, so a push that fails changes nothing. Only the first call does the work. */
  push(): Promise<void>;
}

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

/** Packs a bundle and compares it with what its tag holds. Throws if it must not be pushed. */
export async function planShipment(
  checkout: Checkout,
  bundle: Bundle,
  provenance: Provenance,
  options: FleetOptions,
): Promise<PlannedShipment> {
  const { tree } = checkout.workspace;
  const { cluster, oci, paths, bystanders } = bundle;
  const tag = requireTag(checkout, cluster, bundle.tag);
  const repository = repositoryFor(oci);
  const place = (field: string) => locate(tree, below(cluster.source, 'spec', 'oci', field));
  const misspelt = parseReference(`localhost/${repository.path}`)?.path !== repository.path;
  if (misspelt) {
    fail('invalid-repository', `"${oci.repository}" is not a repository name`, {
      ...place('repository'),
      hint: 'Write it in lower case, with no tag, as in acme/fleet.',
    });
  }
  const outside = [...paths].find(leavesRoot);
  if (outside !== undefined) {
    fail('path-outside-root', `${outside} is outside the project, so it cannot be in the artifact`, {
      hint: 'Move it into the project.',
    });
  }
  if (namesCommit(oci)) requireClean(checkout, paths);

  const artifact = makeArtifact(await packFiles(tree, paths), provenance);
  const client = await clientFor(oci, options);
  const found = await findManifest(client, repository, tag, 'push');
  const held = describeManifest(found?.manifest);
  const url = `oci://${oci.registry}/${oci.repository}:${tag}`;
  // The same files are pushed again only to record a new commit, and never where a tag is expected to stay put.
  const isSameCommit = held.revision?.split('@').at(-1) === provenance.revision.split('@').at(-1);
  const stays =
    found && held.content === artifact.content && (isSameCommit || namesCommit(oci) || bystanders.length > 0);
  const moved = stays ? [] : bystanders.filter(({ followsCommits }) => found || !followsCommits);
  if (moved.length > 0) {
    const names = new Set(moved.map(({ name }) => name));
    fail('shared-tag', `pushing ${url} would also change clusters that are not selected: ${listNames(names)}`, {
      ...place(oci.tag_strategy === 'manual' ? 'tag' : 'tag_strategy'),
      hint: 'Select them too, or set tag_strategy to "git-sha" or "cluster", which let clusters move one by one.',
    });
  }

  async function upload(): Promise<void> {
    if (stays) return;
    await Promise.all(artifact.blobs.map((blob) => pushBlob(client, repository, blob)));
    await pushManifest(client, repository, tag, artifact.manifest);
  }
  let pushed: Promise<void> | undefined;
  return {
    shipment: {
      url,
      tag,
      digest: stays ? found.digest : artifact.digest,
      action: stays ? 'unchanged' : found ? 'moved' : 'created',
      clusters: bundle.selected,
      files: [...paths].filter((path) => tree.kind(path) === 'file').length,
    },
    movesClusters: found !== undefined && held.content !== artifact.content,
    push: () => {
      pushed ??= upload();
      return pushed;
    },
  };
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
