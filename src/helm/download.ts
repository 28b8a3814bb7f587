import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listAt, stringAt } from '../base/data.js';
import { basicAuthorization, followLink, httpRequest, jsonBody } from '../base/http.js';
import { remember } from '../base/remember.js';
import { sha256 } from '../base/sha256.js';
import { FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { type RegistryClient, registryClient, unexpectedStatus } from '../oci/client.js';
import { type ChartRelease, readHelmIndex } from '../oci/helm-index.js';
import { newestInRange, parseRange } from '../oci/range.js';
import { isDigest, isTag, parseReference, type Repository, repositoryOf } from '../oci/reference.js';
import { listTags } from '../oci/tags.js';
import { cacheFolder } from '../tools/cache.js';
import { writeFiles } from '../workspace/tree/write.js';
import { refuseChart, unpackChart } from './chart.js';
import type { Chart } from './model.js';

/** An `oci://` or HTTP address, and how to reach it. */
export interface Remote {
  readonly url: string;
  readonly login?: { readonly username: string; readonly password: string };
  readonly insecure?: boolean;
}

/** An OCIRepository's `spec.ref`. The first of `digest`, `semver` and `tag` counts. */
export interface OciRef {
  readonly digest?: string;
  readonly semver?: string;
  readonly semverFilter?: string;
  readonly tag?: string;
}

export interface Download {
  readonly chart: Chart;
  /** Of the OCI manifest, in hex. */
  readonly digest: string;
  readonly tag?: string;
}

interface Stored {
  readonly archive: Uint8Array;
  readonly digest: string;
}

const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';
const MANIFEST = 'application/vnd.oci.image.manifest.v1+json, application/vnd.docker.distribution.manifest.v2+json';
const EXACT_VERSION = /^v?\d+\.\d+\.\d+(?:[-+_][\w.+-]+)?$/;

/** Fetches charts. Each is fetched once in a run; one named by an exact version or a digest is kept on disk. */
export class Downloads {
  readonly #started = new Map<string, unknown>();

  /** A chart of a HelmRepository, by version or range. */
  async fromRepository(remote: Remote, name: string, range: string): Promise<Chart> {
    const exact = EXACT_VERSION.test(range);
    if (remote.url.startsWith('oci://')) {
      const url = `${remote.url.replace(/\/$/, '')}/${name}`;
      return (await this.fromRegistry({ ...remote, url }, exact ? { tag: range } : { semver: range })).chart;
    }
    const releases = async (): Promise<ChartRelease[]> => {
      const index = await this.#once(['index', remote], () => readHelmIndex(withLogin(remote)));
      return index.releasesOf(name);
    };
    const choose = async (): Promise<string> =>
      pickVersion(
        name,
        (await releases()).map(({ version }) => version),
        range,
      );
    const version = exact ? range : await choose();
    const { chart } = await this.#cached([remote.url, name, version], true, async () => {
      const chosen = await choose();
      const release = (await releases()).find((candidate) => candidate.version === chosen);
      if (!release?.url) refuseChart(`the index gives no address for ${name} ${chosen}`, 'Choose another version.');
      const archive = await fetchArchive(remote, release.url);
      return { archive, digest: verified(archive, release.digest) };
    });
    return chart;
  }

  async fromRegistry(remote: Remote, ref: OciRef, layerType = CHART_LAYER): Promise<Download> {
    const repository = ociRepository(remote.url);
    const { login, insecure } = remote;
    const client = this.#once(['client', repository.host, login, insecure], () =>
      registryClient({
        credentials: login && { [repository.host]: login },
        insecureHosts: insecure ? [repository.host] : [],
      }),
    );
    let tag = ref.digest ? undefined : ref.tag || 'latest';
    if (!ref.digest && ref.semver) {
      const tags = await this.#once(['tags', remote], () => listTags(client, repository));
      // A tag cannot hold the "+" of a version, so Helm writes "_".
      const versions = filtered(tags, ref.semverFilter).map((candidate) => candidate.replaceAll('_', '+'));
      tag = pickVersion(repository.path, versions, ref.semver);
    }
    const target = tag?.replaceAll('+', '_') ?? ref.digest ?? '';
    if (!isTag(target) && !isDigest(target)) refuseChart(`"${target}" is not a tag or digest`, 'Correct spec.ref.');
    const lasting = isDigest(target) || EXACT_VERSION.test(target);
    const download = await this.#cached([remote.url, target, layerType], lasting, () =>
      pull(client, repository, target, layerType),
    );
    return { ...download, tag };
  }

  #once<Result>(key: unknown[], start: () => Result): Result {
    return remember(this.#started, JSON.stringify(key), start) as Result;
  }

  #cached(key: string[], lasting: boolean, fetch: () => Promise<Stored>): Promise<Download> {
    return this.#once(['chart', ...key], async () => {
      const path = join(cacheFolder('charts-v1'), sha256(key.join('\0')));
      const stored = lasting ? readStored(path) : undefined;
      const { archive, digest } = stored ?? (await fetch());
      const chart = await unpackChart(archive);
      if (lasting && !stored) store(path, { archive, digest });
      return { chart, digest };
    });
  }
}

/** A cache file is the digest that names the chart, the archive's own hash, and the archive. */
function store(path: string, { archive, digest }: Stored): void {
  try {
    writeFiles([{ path, content: Buffer.concat([Buffer.from(digest + sha256(archive)), archive]) }]);
  } catch (caught) {
    // A cache that cannot be written, as in a read-only container, only costs a download.
    if (!(caught instanceof FleetwrightError)) throw caught;
  }
}

function readStored(path: string): Stored | undefined {
  if (!existsSync(path)) return undefined;
  const bytes = readFileSync(path);
  const archive = bytes.subarray(128);
  const intact = bytes.toString('latin1', 64, 128) === sha256(archive);
  return intact ? { archive, digest: bytes.toString('latin1', 0, 64) } : undefined;
}

function ociRepository(url: string): Repository {
  const reference = url.startsWith('oci://') ? parseReference(url.slice('oci://'.length)) : undefined;
  if (reference && !reference.tag && !reference.digest) return repositoryOf(reference);
  return refuseChart("the source's url is not an OCI repository", 'Write oci://HOST/PATH, with no tag.');
}

function filtered(tags: readonly string[], filter = ''): string[] {
  try {
    const pattern = new RegExp(filter);
    return tags.filter((tag) => pattern.test(tag));
  } catch {
    return refuseChart(`semverFilter "${filter}" is not a regular expression`, 'Correct it, or remove it.');
  }
}

function pickVersion(chart: string, versions: readonly string[], range: string): string {
  if (versions.includes(range)) return range;
  const allows = parseRange(range) ?? refuseChart(`"${range}" is not a version or range`, 'Write 1.2.3 or ">=1.2".');
  return (
    newestInRange(versions, allows) ??
    fail('unknown-chart', `no version of ${chart} matches "${range}"`, { hint: `There are: ${listNames(versions)}.` })
  );
}

function verified(content: Uint8Array, expected: string | undefined): string {
  const digest = sha256(content);
  if (!expected || expected.replace(/^sha256:/, '') === digest) return digest;
  return refuseChart(`the download does not match its digest ${expected}`, 'Try again, or tell its publisher.');
}

function withLogin({ url, login }: Remote): string {
  if (!login || !URL.canParse(url)) return url;
  const [username, password] = [login.username, login.password].map(encodeURIComponent);
  return Object.assign(new URL(url), { username, password }).href;
}

async function fetchArchive(remote: Remote, address: string): Promise<Uint8Array> {
  const index = new URL(withLogin(remote));
  const url = followLink(index, address);
  const authorization =
    index.username && url.origin === index.origin
      ? basicAuthorization(decodeURIComponent(index.username), decodeURIComponent(index.password))
      : undefined;
  const response = await httpRequest(url, { authorization });
  if (response.ok) return response.body;
  return fail('chart-download-failed', `${url.origin}${url.pathname} answered ${response.status}`, {
    hint: "Try again later, or tell the repository's owner that its index is out of date.",
  });
}

async function pull(client: RegistryClient, repository: Repository, target: string, type: string): Promise<Stored> {
  const manifest = await client.request(repository, `manifests/${target}`, { headers: { accept: MANIFEST } });
  if (!manifest.ok) unexpectedStatus(repository, `read ${target} of`, manifest);
  const digest = verified(manifest.body, isDigest(target) ? target : undefined);
  const layers = listAt(jsonBody(manifest), ['layers']);
  const layer = stringAt(layers.find((item) => stringAt(item, ['mediaType']) === type) ?? layers[0], ['digest']) ?? '';
  if (!isDigest(layer)) refuseChart(`${repository.path}:${target} is not a chart`, 'Check the url and the tag.');
  const blob = await client.request(repository, `blobs/${layer}`);
  if (!blob.ok) unexpectedStatus(repository, 'download the chart of', blob);
  verified(blob.body, layer);
  return { archive: blob.body, digest };
}
