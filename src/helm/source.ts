import { posix } from 'node:path';
import { type DataMap, listAt, mapAt, mergeMaps, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import { diagnosticsOf, fail } from '../diagnostics/diagnostic.js';
import { missingFolder } from '../flux/artifact.js';
import { describeSource, pathInArtifact, type SourceName, sourceName } from '../flux/kinds/source.js';
import { sameRepository } from '../oci/helm-logins.js';
import { isSemver } from '../oci/range.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { toJson } from '../yaml/json.js';
import { chartDocument, editedChart, refuseChart, textOf, yamlFile } from './chart.js';
import { Downloads } from './download.js';
import { type LocalChart, localChart, withSubcharts } from './local-chart.js';
import { type Chart, type ChartFiles, type HelmCluster, NOT_RENDERED } from './model.js';
import { DEFAULT_TIMEOUT_SECONDS, type Remote, remoteOf } from './remote.js';
import { parseValues } from './values.js';

/** Where a release's chart is. Finding that takes no request. */
export interface ChartPlace {
  /** At any one time, equal references give equal charts. */
  readonly reference: string;
  /**
   * Set for a chart in a source's files that Flux packs again only when its version or its HelmChart changes. `when`
   * stays equal until one of those does, and `file` is where the version is written.
   */
  readonly packed?: { readonly when: string; readonly file: string; readonly version: string };
  fetch(): Promise<Chart>;
}

/** What one release's search for its chart goes by. */
export interface Search {
  readonly cluster: HelmCluster;
  readonly tracksDigests: boolean;
  /** Receives the objects that say where the chart is. */
  readonly used: RenderedObject[];
}

const REFUSALS = /^(?:registry-(?:denied|not-found|unreachable)|helm-index-failed|chart-download-failed)$/;

function sourceOf({ object }: RenderedObject, reference: unknown): SourceName {
  return sourceName(reference, object.metadata.namespace ?? '');
}

function refuseUnavailable(source: SourceName, why: string, hint: string): never {
  return fail(NOT_RENDERED, `its source ${describeSource(source)} ${why}`, { hint });
}

function findSource({ cluster, used }: Search, name: SourceName): RenderedObject {
  const found = cluster.find(name.kind, name.namespace, name.name);
  if (!found) refuseUnavailable(name, 'is not in the render', 'Commit it, or give it with --assume FILE.');
  used.push(found);
  if (!found.unknownPaths?.some(([, key]) => key === 'url' || key === 'ref' || key === 'version')) return found;
  return refuseUnavailable(name, 'holds a value that is unknown offline', 'Give that value with --assume FILE.');
}

/** Finds the charts of one run. */
export class ChartSources {
  readonly #downloads = new Downloads();
  readonly #local = new WeakMap<FileTree, Map<string, Promise<LocalChart>>>();

  async placeOf(release: RenderedObject, search: Search): Promise<ChartPlace> {
    const reference = valueAt(release.object, ['spec', 'chartRef']);
    if (!reference) {
      const spec = mapAt(release.object, ['spec', 'chart', 'spec']);
      if (!spec.chart) refuseChart('it names no chart', 'Set spec.chartRef or spec.chart.spec.chart.');
      // The HelmChart that helm-controller makes has the release's interval, unless it is given its own.
      return this.#ofHelmChart(release, { interval: valueAt(release.object, ['spec', 'interval']), ...spec }, search);
    }
    const name = sourceOf(release, reference);
    if (name.kind === 'OCIRepository') return this.#inOciRepository(findSource(search, name), search);
    if (name.kind !== 'HelmChart') return { ...(await this.#inArtifact(name, '.', {}, search)), packed: undefined };
    const helmChart = findSource(search, name);
    return this.#ofHelmChart(helmChart, mapAt(helmChart.object, ['spec']), search);
  }

  async #ofHelmChart(owner: RenderedObject, spec: DataMap, search: Search): Promise<ChartPlace> {
    const source = sourceOf(owner, spec.sourceRef);
    const [name, version] = [String(spec.chart ?? ''), String(spec.version || '*')];
    if (source.kind !== 'HelmRepository') return this.#inArtifact(source, name, spec, search);
    const remote = remoteOf(findSource(search, source), search.cluster);
    const inputs = [spec.valuesFiles, spec.ignoreMissingValuesFiles];
    return {
      reference: toJson([remote, name, version, inputs]),
      fetch: async () =>
        withValuesFiles(await this.#fromRepository(remote, name, version), spec, inputs, (path, own) => own.get(path)),
    };
  }

  #fromRepository(remote: Remote, name: string, version: string): Promise<Chart> {
    return excusingRefusals(remote, this.#downloads.fromRepository(remote, name, version));
  }

  async #inArtifact(source: SourceName, path: string, spec: DataMap, { cluster }: Search): Promise<ChartPlace> {
    const { kind, namespace, name } = source;
    const artifact = cluster.artifact(kind, namespace, name);
    if (!artifact) {
      refuseUnavailable(source, 'is not this repository', `Map a checkout: --source ${describeSource(source)}=DIR.`);
    }
    const missing = missingFolder(artifact, [pathInArtifact(path), ...valuesFiles(spec)]);
    if (missing) {
      const remedy = 'Check the submodule out, or give the included repository with --fetch or --source.';
      refuseUnavailable(source, `takes ${missing} from another repository, which is not at hand`, remedy);
    }
    const { tree } = artifact;
    const charts = remember(this.#local, tree, () => new Map<string, Promise<LocalChart>>());
    const local = await remember(charts, path, () => localChart(tree, path));
    const texts = valuesFiles(spec).map((file) => tree.read(file) && textOf(tree.read(file)));
    const inputs = [texts, spec.ignoreMissingValuesFiles];
    const fetch = async (): Promise<Chart> => {
      const fetched = local.remote.map(({ repository, name, version }) =>
        this.#fromRepository(dependencyRemote(cluster, namespace, repository), name, version || '*'),
      );
      const chart = withSubcharts(local.chart, await Promise.all(fetched));
      return withValuesFiles(chart, spec, inputs, (file) => tree.read(file));
    };
    const reference = toJson([local.chart.digest, inputs]);
    if (spec.reconcileStrategy === 'Revision') return { reference, fetch };
    const own = local.metadata;
    const when = toJson([own.name, own.version, spec]);
    const origin = artifact.origin(posix.join('.', path, local.chart.archive ? '' : 'Chart.yaml'));
    return { reference, fetch, packed: { when, file: origin, version: String(own.version) } };
  }

  /** helm-controller adds the artifact's digest to the version, which shows in labels such as helm.sh/chart. */
  #inOciRepository(source: RenderedObject, { cluster, tracksDigests }: Search): ChartPlace {
    const ref = Object.entries(mapAt(source.object, ['spec', 'ref'])).map(([key, value]) => [key, String(value ?? '')]);
    const layerType = stringAt(source.object, ['spec', 'layerSelector', 'mediaType']);
    const remote = remoteOf(source, cluster);
    const fetch = async (): Promise<Chart> => {
      const download = this.#downloads.fromRegistry(remote, { ...Object.fromEntries(ref), mediaType: layerType });
      const { chart, digest, tag } = await excusingRefusals(remote, download);
      const suffix = tracksDigests ? digest.slice(0, 12) : undefined;
      return editedChart(chart, ['artifact', tag, suffix], (files) => {
        const version = plainVersion(String(chartDocument(files, 'Chart.yaml').version));
        if (tag !== undefined && isSemver(tag.replace('_', '+')) && plainVersion(tag) !== version) {
          refuseChart(
            `the tag ${tag} holds version ${version} of the chart`,
            'Flux needs them equal. Use another tag.',
          );
        }
        return suffix ? withVersionSuffix(files, suffix) : files;
      });
    };
    return { reference: toJson([remote, ref, layerType, tracksDigests]), fetch };
  }
}

/** A dependency gets the login of the HelmRepository that has its address, in the namespace of the chart's source. */
function dependencyRemote(cluster: HelmCluster, namespace: string, url: string): Remote {
  const repository = cluster.objects.find(
    ({ object }) =>
      object.kind === 'HelmRepository' &&
      (object.metadata.namespace ?? namespace) === namespace &&
      sameRepository(stringAt(object, ['spec', 'url']) ?? '', url),
  );
  return repository ? remoteOf(repository, cluster) : { url, timeoutSeconds: DEFAULT_TIMEOUT_SECONDS };
}

async function excusingRefusals<Result>({ lacking }: Remote, download: Promise<Result>): Promise<Result> {
  try {
    return await download;
  } catch (caught) {
    const [fault] = diagnosticsOf(caught);
    if (!lacking || !fault || !REFUSALS.test(fault.code)) throw caught;
    return fail(NOT_RENDERED, `${fault.message}; the cluster gets in with ${lacking}, which is not known offline`, {
      hint: 'Sign in with "docker login", "helm registry login" or "helm repo add", or use --assume FILE.',
    });
  }
}

/** `1.2.0-rc.1` from `v1.2-rc.1+build`. */
function plainVersion(text: string): string {
  const [, numbers = '', prerelease = ''] = /^v?([\d.]*)([^+_]*)/.exec(text) ?? [];
  return [...numbers.split('.'), '0', '0'].slice(0, 3).join('.') + prerelease;
}

function withVersionSuffix(files: ChartFiles, suffix: string): ChartFiles {
  const metadata = chartDocument(files, 'Chart.yaml');
  return yamlFile('Chart.yaml', { ...metadata, version: `${plainVersion(String(metadata.version))}+${suffix}` });
}

function valuesFiles(spec: DataMap): string[] {
  return listAt(spec, ['valuesFiles']).map((path) => posix.join('/', String(path)).slice(1));
}

/**
 * `valuesFiles` replace the chart's values.yaml, which counts only if it is listed. The version then ends in the
 * HelmChart's generation, which is 1 on a first install.
 */
function withValuesFiles(
  chart: Chart,
  spec: DataMap,
  inputs: readonly unknown[],
  read: (path: string, own: ChartFiles) => Uint8Array | undefined,
): Chart {
  const paths = valuesFiles(spec);
  if (paths.length === 0) return chart;
  return editedChart(chart, ['values', paths, inputs], (files) => {
    if (!files.has('values.yaml'))
      refuseChart('the chart has no values.yaml for valuesFiles to replace', 'Add one to the chart. It may be empty.');
    const layers = paths.map((path) => {
      const bytes = read(path, files);
      if (bytes || spec.ignoreMissingValuesFiles === true) return parseValues(textOf(bytes), path);
      return refuseChart(`the values file ${path} does not exist`, 'Correct it, or set ignoreMissingValuesFiles.');
    });
    return new Map([...yamlFile('values.yaml', layers.reduce(mergeMaps)), ...withVersionSuffix(files, '1')]);
  });
}
