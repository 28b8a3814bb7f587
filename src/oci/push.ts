import { badAnswer, followLink, jsonBody } from '../base/http.js';
import { sha256 } from '../base/sha256.js';
import { type RegistryClient, unexpectedStatus } from './client.js';
import type { Repository } from './reference.js';

export const MANIFEST_TYPE = 'application/vnd.oci.image.manifest.v1+json';
// A registry answers 404 for a tag whose type was not asked for, and that tag must not pass for a free one.
const ANY_MANIFEST = [
  MANIFEST_TYPE,
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.docker.distribution.manifest.v2+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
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

/** Uploads a blob unless the repository holds it. Says whether it did. */
export async function pushBlob(client: RegistryClient, repository: Repository, body: Uint8Array): Promise<boolean> {
  const digest = digestOf(body);
  const isStored = async (): Promise<boolean> =>
    (await client.request(repository, `blobs/${digest}`, { method: 'HEAD', access: 'push' })).ok;
  if (await isStored()) return false;

  const started = await client.request(repository, 'blobs/uploads/', { method: 'POST', access: 'push' });
  if (!started.ok) unexpectedStatus(repository, 'start an upload to', started);
  const location = started.headers.get('location') ?? badAnswer(started.url, 'it does not say where to upload');
  const url = followLink(started.url, location);
  // The query that is there may be signed, so it is kept letter for letter.
  url.search = `${url.search}${url.search ? '&' : ''}digest=${encodeURIComponent(digest)}`;
  const headers = { 'content-type': 'application/octet-stream' };
  const finished = await client.request(repository, url, { method: 'PUT', headers, body, access: 'push' });
  // If only the answer was lost, the retry finds the upload closed and the blob stored.
  if (!finished.ok && !(await isStored())) unexpectedStatus(repository, 'upload to', finished);
  return true;
}

/** Points a tag at a manifest. Its blobs must be there. */
export async function pushManifest(
  client: RegistryClient,
  repository: Repository,
  tag: string,
  body: string,
): Promise<void> {
  const headers = { 'content-type': MANIFEST_TYPE };
  const response = await client.request(repository, `manifests/${tag}`, {
    method: 'PUT',
    headers,
    body,
    access: 'push',
  });
  if (!response.ok) unexpectedStatus(repository, `set the tag ${tag} of`, response);
}
