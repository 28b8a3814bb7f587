import { badAnswer, followLink } from '../base/http.js';
import { type RegistryClient, unexpectedStatus } from './client.js';
import { digestOf, MANIFEST_TYPE } from './manifest.js';
import type { Repository } from './reference.js';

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
