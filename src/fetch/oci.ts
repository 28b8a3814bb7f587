import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listAt, stringAt } from '../base/data.js';
import { jsonOrNothing } from '../base/json.js';
import { fail, orNothing } from '../diagnostics/diagnostic.js';
import { type RegistryClient, unexpectedStatus } from '../oci/client.js';
import { ARTIFACT_MANIFEST, digestOf } from '../oci/manifest.js';
import { newestInRange, parseRange } from '../oci/range.js';
import { isDigest, isTag, type Repository } from '../oci/reference.js';
import { type OciRef, repositoryAt, versionsOfTags } from '../oci/source.js';
import { listTags } from '../oci/tags.js';
import { cacheFolder } from '../tools/cache.js';
import { writeFiles, writing } from '../workspace/tree/write.js';
import { refuseAddress, refuseRef } from './address.js';
import { unpackArchive } from './archive.js';
import type { Fetched, FetchLimits } from './model.js';

/** Pulls an artifact. With no `client`, only one that is pinned by digest and was pulled before. */
export async function fetchOci(
  client: RegistryClient | undefined,
  url: string,
  ref: OciRef,
  { mebibytes }: FetchLimits,
): Promise<Fetched | undefined> {
  const repository = repositoryAt(url);
  if (!repository) return client && refuseAddress(url);

  const read = async (kind: 'manifests' | 'blobs', target: string): Promise<Buffer | undefined> => {
    const known = isDigest(target) ? readCached(target) : undefined;
    if (known || !client) return known;
    if (!isDigest(target) && !isTag(target)) refuseRef(url, `"${target}"`);
    const response = await client.request(repository, `${kind}/${target}`, { headers: { accept: ARTIFACT_MANIFEST } });
    if (response.status === 404 && kind === 'manifests') refuseRef(url, `artifact ${target}`);
    if (!response.ok) unexpectedStatus(repository, `read ${target} of`, response);
    if (isDigest(target) && digestOf(response.body) !== target) {
      fail('fetch-failed', `what ${url} gave does not match its digest ${target}`, { hint: 'Try again later.' });
    }
    keep(response.body);
    return response.body;
  };

  const target = ref.digest || (client && (await tagOf(client, repository, url, ref)));
  const manifest = target && (await read('manifests', target));
  if (!manifest) return undefined;
  const archive = await read('blobs', layerOf(manifest, url, ref.mediaType));
  return archive && { tree: await unpackArchive(archive, url, mebibytes), revision: digestOf(manifest) };
}

async function tagOf(client: RegistryClient, repository: Repository, url: string, ref: OciRef): Promise<string> {
  if (!ref.semver) return ref.tag || 'latest';
  const [allows, versions] = [parseRange(ref.semver), versionsOfTags(await listTags(client, repository), ref)];
  const newest = allows && versions && newestInRange(versions, allows);
  return newest?.replace('+', '_') ?? refuseRef(url, `tag in the range "${ref.semver}"`);
}

function layerOf(manifest: Buffer, url: string, mediaType: string | undefined): string {
  const layers = listAt(jsonOrNothing(manifest.toString()), ['layers']);
  const layer = mediaType ? layers.find((it) => stringAt(it, ['mediaType']) === mediaType) : layers[0];
  const digest = stringAt(layer, ['digest']) ?? '';
  if (isDigest(digest)) return digest;
  return fail('invalid-archive', `the artifact at ${url} has no layer${mediaType ? ` of type ${mediaType}` : ''}`, {
    hint: 'Push it with "flux push artifact", or correct spec.layerSelector.',
  });
}

function pathOf(digest: string): string {
  return join(cacheFolder('oci-v1'), digest.replace(':', '-'));
}

function readCached(digest: string): Buffer | undefined {
  const content = existsSync(pathOf(digest)) ? readFileSync(pathOf(digest)) : undefined;
  return content && digestOf(content) === digest ? content : undefined;
}

/** A cache that cannot be written, as in a read-only container, only costs a download. */
function keep(content: Uint8Array): void {
  orNothing(() => {
    writing(() => mkdirSync(cacheFolder('oci-v1'), { recursive: true, mode: 0o700 }));
    writeFiles([{ path: pathOf(digestOf(content)), content }]);
  });
}
