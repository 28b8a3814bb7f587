import { jsonBody } from '../base/http.js';
import { sha256 } from '../base/sha256.js';
import { type RegistryClient, unexpectedStatus } from './client.js';
import type { Repository } from './reference.js';

export const MANIFEST_TYPE = 'application/vnd.oci.image.manifest.v1+json';
/** An `Accept` header for the manifests that list layers. */
export const ARTIFACT_MANIFEST = `${MANIFEST_TYPE}, application/vnd.docker.distribution.manifest.v2+json`;
/** The same, with indexes. A registry answers 404 for a tag whose type was not asked for, as if it were free. */
export const ANY_MANIFEST = [
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
  ARTIFACT_MANIFEST,
].join(', ');

export function digestOf(content: Uint8Array | string): string {
  return `sha256:${sha256(content)}`;
}

/** The manifest that a tag or digest names, if the registry has it. */
export async function findManifest(
  client: RegistryClient,
  repository: Repository,
  reference: string,
  access: 'pull' | 'push',
): Promise<{ readonly digest: string; readonly manifest: unknown } | undefined> {
  const headers = { accept: ANY_MANIFEST };
  const response = await client.request(repository, `manifests/${reference}`, { headers, access });
  if (response.status === 404) return undefined;
  if (!response.ok) unexpectedStatus(repository, `read ${reference} of`, response);
  return { digest: digestOf(response.body), manifest: jsonBody(response) };
}
