import { isMap, listAt, stringAt, valueAt } from '../base/data.js';
import { jsonBody } from '../base/http.js';
import { fail } from '../diagnostics/diagnostic.js';
import { type RegistryClient, unexpectedStatus } from './client.js';
import { findManifest } from './manifest.js';
import { imageName, isDigest, type Repository } from './reference.js';

/** What a registry holds under a tag or a digest. */
export interface StoredImage {
  /** Its own first, then those of the images of an index. */
  readonly digests: readonly string[];
  /** As in `linux/arm/v7`. None for a chart or another artifact. */
  readonly platforms: readonly string[];
}

const IMAGE_CONFIG = /^application\/vnd\.(?:oci\.image\.config|docker\.container\.image)\.v1\+json$/;

/** Undefined if the registry says that it has no such thing. Throws if it says nothing clear. */
export async function findImage(
  client: RegistryClient,
  repository: Repository,
  reference: string,
): Promise<StoredImage | undefined> {
  const found = await findManifest(client, repository, reference, 'pull');
  if (!found) return undefined;
  const { digest, manifest } = found;
  if (!isMap(manifest) || manifest.schemaVersion === undefined) {
    fail('registry-bad-answer', `the answer for ${reference} of ${imageName(repository)} is not a manifest`, {
      hint: 'Check that the host is a registry, and that no proxy answers in its place.',
    });
  }
  const images = listAt(manifest, ['manifests']);
  const described = images.map((image) => valueAt(image, ['platform']));
  const config = stringAt(manifest, ['config', 'digest']) ?? '';
  if (isDigest(config) && IMAGE_CONFIG.test(stringAt(manifest, ['config', 'mediaType']) ?? '')) {
    const response = await client.request(repository, `blobs/${config}`);
    described.push(response.ok ? jsonBody(response) : unexpectedStatus(repository, 'read the platform of', response));
  }
  return {
    digests: [digest, ...images.flatMap((image) => stringAt(image, ['digest']) ?? [])],
    platforms: [...new Set(described.flatMap(platformOf))].sort(),
  };
}

function platformOf(described: unknown): string[] {
  const [os, architecture, variant] = ['os', 'architecture', 'variant'].map((key) => stringAt(described, [key]));
  // An index lists its attestations as images for an unknown system.
  if (!os || !architecture || os === 'unknown') return [];
  const isDefault = !variant || ['arm64/v8', 'amd64/v1'].includes(`${architecture}/${variant}`);
  return [`${os}/${architecture}${isDefault ? '' : `/${variant}`}`];
}
