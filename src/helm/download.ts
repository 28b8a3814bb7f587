import pLimit from 'p-limit';
import { listAt, stringAt } from '../base/data.js';
import { jsonBody } from '../base/http.js';
import { remember } from '../base/remember.js';
import { sha256 } from '../base/sha256.js';
import { withoutLogin } from '../base/url.js';
import { fail } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { type RegistryClient, registryClient, unexpectedStatus } from '../oci/client.js';
import { pullSecretCredentials } from '../oci/credentials.js';
import { type HelmIndex, readHelmIndex } from '../oci/helm-index.js';
import { ARTIFACT_MANIFEST } from '../oci/manifest.js';
import { isFluxVersion, newestInRange, parseRange } from '../oci/range.js';
import { isDigest, isTag, type Repository } from '../oci/reference.js';
import { CHART_LAYER, type OciRef, repositoryAt, versionsOfTags } from '../oci/source.js';
import { listTags } from '../oci/tags.js';
import { readCached, writeCached } from './cache.js';
import { packedChart, refuseChart } from './chart.js';
import type { Chart } from './model.js';
import type { Remote } from './remote.js';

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

const MAX_DOWNLOADS = 8;
/** `ui` and `--watch` run for hours, in which a range moves on and a failed download may come to work. */
const FRESH_MS = 5 * 60_000;

/** Fetches charts. Each is fetched once in a run; one named by an exact version or a digest is kept on disk. */
export class Downloads {
  readonly #started = new Map<string, { readonly result: unknown; readonly until: number }>();
  readonly #limit = pLimit(MAX_DOWNLOADS);

  /** A chart of a HelmRepository, by version or range. */
  async fromRepository(remote: Remote, name: string, range: string): Promise<Chart> {
    const exact = isFluxVersion(range);
    if (remote.url.startsWith('oci://')) {
      const url = `${remote.url.replace(/\/+$/, '')}/${name}`;
      const ref = exact ? { tag: range } : { semver: range };
      return (await this.fromRegistry({ ...remote, url }, { ...ref, mediaType: CHART_LAYER })).chart;
    }
    const index = (): Promise<HelmIndex> =>
      this.#once(['index', remote], () => this.#limit(() => readHelmIndex(remote.url, remote.timeoutSeconds, remote)));
    const choose = async (): Promise<string> => {
      const versions = (await index()).releasesOf(name).map(({ version }) => version);
      return versions.includes(range) ? range : newestVersion(name, versions, range);
    };
    const version = exact ? range : await choose();
    const { chart } = await this.#cached(remote, [name, version], true, async () => {
      const [chosen, { releasesOf, download }] = [await choose(), await index()];
      const { url, digest } = releasesOf(name).find((candidate) => candidate.version === chosen) ?? {};
      if (!url) refuseChart(`the index gives no address for ${name} ${chosen}`, 'Choose another version.');
      const archive = await this.#limit(() => download(url));
      return { archive, digest: verified(archive, digest) };
    });
    return chart;
  }

  async fromRegistry(remote: Remote, ref: OciRef): Promise<Download> {
    const { mediaType: layerType = '' } = ref;
    const repository =
      repositoryAt(remote.url) ??
      refuseChart("the source's url is not an OCI repository", 'Write oci://HOST/PATH, with no tag.');
    const client = this.#clientFor(remote, repository);
    let tag = ref.digest ? undefined : ref.tag || 'latest';
    if (!ref.digest && ref.semver) {
      const listed = await this.#once(['tags', remote], () => this.#limit(() => listTags(client, repository)));
      const versions =
        versionsOfTags(listed, ref) ??
        refuseChart(`semverFilter "${ref.semverFilter}" is not a regular expression`, 'Correct or remove it.');
      tag = newestVersion(repository.path, versions, ref.semver);
    }
    const target = tag?.replaceAll('+', '_') ?? ref.digest ?? '';
    if (!isTag(target) && !isDigest(target)) refuseChart(`"${target}" is not a tag or digest`, 'Correct spec.ref.');
    const lasting = isDigest(target) || isFluxVersion(target.replace('_', '+'));
    const download = await this.#cached(remote, [target, layerType], lasting, () =>
      this.#limit(() => pull(client, repository, target, layerType)),
    );
    return { ...download, tag };
  }

  #clientFor(
    { login, pullSecrets = [], insecure, tls, timeoutSeconds }: Remote,
    repository: Repository,
  ): RegistryClient {
    const { host, path } = repository;
    const credentials = pullSecrets.map((text) => pullSecretCredentials(text, host, path)).find(Boolean) ?? login;
    const options = {
      credentials: credentials && { [host]: credentials },
      insecureHosts: insecure ? [host] : [],
      tls,
      timeoutSeconds,
    };
    return this.#once(['client', host, options], () => registryClient(options));
  }

  #once<Result>(key: unknown[], start: () => Result): Result {
    const name = JSON.stringify(key);
    if ((this.#started.get(name)?.until ?? Infinity) < performance.now()) this.#started.delete(name);
    return remember(this.#started, name, () => ({ result: start(), until: performance.now() + FRESH_MS }))
      .result as Result;
  }

  #cached(remote: Remote, name: string[], lasting: boolean, fetch: () => Promise<Stored>): Promise<Download> {
    return this.#once(['chart', remote, name], async () => {
      // A login in the address is a secret, and says nothing of the chart.
      const key = JSON.stringify([withoutLogin(remote.url), name]);
      const stored = lasting ? readCached<Stored>('charts-v2', key) : undefined;
      const { archive, digest } = stored ?? (await fetch());
      const chart = packedChart(archive);
      if (lasting && !stored) {
        // What is not a chart, such as a login page, must not be kept.
        await chart.files();
        writeCached('charts-v2', key, { archive, digest });
      }
      return { chart, digest };
    });
  }
}

function newestVersion(chart: string, versions: readonly string[], range: string): string {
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

async function pull(client: RegistryClient, repository: Repository, target: string, type: string): Promise<Stored> {
  const manifest = await client.request(repository, `manifests/${target}`, { headers: { accept: ARTIFACT_MANIFEST } });
  if (!manifest.ok) unexpectedStatus(repository, `read ${target} of`, manifest);
  const digest = verified(manifest.body, isDigest(target) ? target : undefined);
  const layer = stringAt(chosenLayer(listAt(jsonBody(manifest), ['layers']), type), ['digest']) ?? '';
  if (!isDigest(layer)) refuseChart(`${repository.path}:${target} is not a chart`, 'Check the url and the tag.');
  const blob = await client.request(repository, `blobs/${layer}`);
  if (!blob.ok) unexpectedStatus(repository, 'download the chart of', blob);
  verified(blob.body, layer);
  return { archive: blob.body, digest };
}

function chosenLayer(layers: readonly unknown[], type: string): unknown {
  const types = layers.map((layer) => stringAt(layer, ['mediaType']) ?? '');
  if (type === '' && types.indexOf(CHART_LAYER) > 0) {
    refuseChart(
      `Flux takes the artifact's first layer, which is ${types[0]} and not the chart`,
      `Give the OCIRepository "layerSelector: {mediaType: ${CHART_LAYER}, operation: copy}".`,
    );
  }
  if (type === '' || layers.length === 0) return layers[0];
  return (
    layers[types.indexOf(type)] ??
    refuseChart(`the artifact has no layer of the type ${type}`, `It has ${listNames(types)}.`)
  );
}
