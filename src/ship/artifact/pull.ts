import { stringAt } from '../../base/data.js';
import { fail } from '../../diagnostics/diagnostic.js';
import { unpackArchive } from '../../fetch/archive.js';
import { type RegistryClient, unexpectedStatus } from '../../oci/client.js';
import { digestOf, findManifest } from '../../oci/manifest.js';
import type { Repository } from '../../oci/reference.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import { describeManifest } from './pack.js';

const MAX_ARTIFACT_MIB = 256;

export interface PulledArtifact {
  readonly files: FileTree;
  /** The commit that it says it was made from. Files that were not committed may have gone into it too. */
  readonly commit?: string;
}

/** The files of a Flux artifact, whichever tool pushed it. Flux reads the first layer. */
export async function pullArtifact(
  client: RegistryClient,
  repository: Repository,
  reference: string,
): Promise<PulledArtifact> {
  const refuse = (cause: string): never => fail('invalid-artifact', `${repository.host}/${repository.path} ${cause}`);
  const { manifest } = (await findManifest(client, repository, reference, 'pull')) ?? refuse(`lacks ${reference}`);
  const layer = stringAt(manifest, ['layers', 0, 'digest']) ?? '';
  if (!/^sha256:[0-9a-f]{64}$/.test(layer)) refuse(`holds no Flux artifact at ${reference}`);
  const blob = await client.request(repository, `blobs/${layer}`);
  if (!blob.ok) unexpectedStatus(repository, `download ${reference} of`, blob);
  if (digestOf(blob.body) !== layer) refuse(`gave a damaged layer for ${reference}`);
  const files = await unpackArchive(blob.body, `${repository.host}/${repository.path}`, MAX_ARTIFACT_MIB);
  return { files, commit: commitOf(describeManifest(manifest).revision) };
}

/** The commit in one of Flux's revisions, such as `main@sha1:4f2a…`. */
export function commitOf(revision: string | undefined): string | undefined {
  return /(?:^|[:/])([0-9a-f]{40,64})$/.exec(revision ?? '')?.[1];
}
