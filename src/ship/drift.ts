// Whether a cluster runs what the working tree builds. `undefined` means that it cannot be told.
import { posix } from 'node:path';
import { describeObject, isFluxKustomization, type KubeObject } from '../kubernetes/object.js';
import { findManifest } from '../oci/push.js';
import type { Workspace } from '../project/workspace.js';
import { changedPaths, findCommit } from '../tools/git.js';
import { remember } from '../tools/remember.js';
import { mapAt, valueAt } from '../yaml/data.js';
import { describeManifest, makeArtifact, type Provenance, packFiles } from './artifact.js';
import type { Bundle } from './bundles.js';
import type { FluxObjects } from './health.js';
import { covers } from './ownership.js';
import type { PreparedCluster } from './prepare.js';
import { clientFor, repositoryFor } from './shipment.js';
import type { FleetOptions } from './target.js';

/** The names of the wanted objects that are absent or differ. */
export function differingObjects(wanted: readonly KubeObject[], live: FluxObjects): string[] {
  return wanted.filter((object) => !isAsBuilt(live.get(describeObject(object)), object)).map(describeObject);
}

function isAsBuilt(live: KubeObject | undefined, wanted: KubeObject): boolean {
  if (!live || !covers(live, wanted)) return false;
  // Values and patches that have left the build still act. The server's own defaults there are all `false`.
  const fields = isFluxKustomization(wanted)
    ? ['postBuild', 'patches', 'dependsOn', 'targetNamespace', 'decryption']
    : ['values', 'valuesFrom', 'dependsOn'];
  const [liveSpec, wantedSpec] = [mapAt(live, ['spec']), mapAt(wanted, ['spec'])];
  return fields.every((field) => !hasMore(liveSpec[field], wantedSpec[field], field !== 'values'));
}

function hasMore(live: unknown, wanted: unknown, hasDefaults: boolean): boolean {
  if (wanted === undefined) return live !== undefined && !(hasDefaults && live === false);
  if (typeof live !== 'object' || live === null) return false;
  return Object.entries(live).some(([key, item]) => hasMore(item, valueAt(wanted, [key]), hasDefaults));
}

/** Tells whether the artifact of a digest holds the bundle's files. The registry is asked only if the digest is new. */
export function artifactMatcher(
  { tree }: Workspace,
  { oci, paths }: Bundle,
  provenance: Provenance,
  options: FleetOptions,
): (digest: string) => Promise<boolean> {
  const packed = packFiles(tree, paths).then((tar) => makeArtifact(tar, provenance));
  const answers = new Map<string, Promise<boolean>>();
  async function matches(digest: string): Promise<boolean> {
    const artifact = await packed;
    if (digest === artifact.digest) return true;
    const found = await findManifest(await clientFor(oci, options), repositoryFor(oci), digest, 'pull');
    return describeManifest(found?.manifest).content === artifact.content;
  }
  return (digest) => remember(answers, digest, () => matches(digest));
}

/** Tells whether the files that a git cluster reads are, at a commit, as they are in the working tree. */
export function commitMatcher({
  gitRoot,
  prefix,
}: Workspace): (cluster: PreparedCluster, commit: string) => boolean | undefined {
  const changes = new Map<string, string[] | undefined>();
  return ({ rendered }, running) => {
    const builds = rendered.kustomizations.flatMap(({ build }) => build ?? []);
    const pin = builds.find(({ artifact }) => artifact.commit)?.artifact.commit;
    if (pin) return pin === running;
    if (!changes.has(running)) {
      const changed = gitRoot && findCommit(gitRoot, running) ? changedPaths(gitRoot, running) : undefined;
      changes.set(
        running,
        changed?.map((path) => posix.relative(`/${prefix}`, `/${path}`)),
      );
    }
    return changes.get(running)?.every((path) => !builds.some((build) => build.dependsOn(path)));
  };
}
