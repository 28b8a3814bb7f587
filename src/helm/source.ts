import { type DataMap, listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import { fail } from '../diagnostics/diagnostic.js';
import { describeSource, type SourceName, sourceName } from '../flux/kinds/source.js';
import { variablesIn } from '../flux/variables.js';
import { isSemver } from '../oci/range.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { chartDocument, refuseChart, withDocument } from './chart.js';
import { Downloads, type Remote } from './download.js';
import { localChart } from './local-chart.js';
import type { Chart, HelmCluster } from './model.js';
import { mergeValues, parseValues } from './values.js';

/** The code of a release that cannot be rendered offline. It is no fault of the release, so only a warning. */
export const NOT_RENDERED = 'helm-not-rendered';

function sourceOf({ object }: RenderedObject, reference: unknown): SourceName {
  return sourceName(reference, object.metadata.namespace ?? '');
}

function refuseUnavailable(source: SourceName, why: string, hint: string): never {
  return fail(NOT_RENDERED, `its source ${describeSource(source)} ${why}`, { hint });
}

/** Finds the charts of one run. */
export class ChartSources {
  readonly #downloads = new Downloads();
  readonly #local = new WeakMap<FileTree, Map<string, Promise<Chart>>>();

  /** `used` receives the objects that say where the chart is. */
  async chartOf(release: RenderedObject, cluster: HelmCluster, used: RenderedObject[]): Promise<Chart> {
    const find = (name: SourceName): RenderedObject => {
      const found = cluster.find(name.kind, name.namespace, name.name);
      if (!found) refuseUnavailable(name, 'is not in the render', 'Commit it, or give it with --assume FILE.');
      used.push(found);
      if (!found.unknownPaths?.some(([, key]) => key === 'url' || key === 'ref' || key === 'version')) return found;
      return refuseUnavailable(name, 'holds a value that is unknown offline', 'Give that value with --assume FILE.');
    };
    const fromSpec = (owner: RenderedObject, spec: DataMap): Promise<Chart> => {
      const source = sourceOf(owner, spec.sourceRef);
      const [name, version] = [String(spec.chart ?? ''), String(spec.version || '*')];
      if (source.kind !== 'HelmRepository') return this.#fromArtifact(cluster, source, name, spec);
      const download = this.#downloads.fromRepository(remoteOf(find(source), cluster), name, version);
      return download.then((chart) => withValuesFiles(chart, spec, (path) => chart.files.get(path)));
    };

    const reference = valueAt(release.object, ['spec', 'chartRef']);
    if (!reference) {
      const spec = mapAt(release.object, ['spec', 'chart', 'spec']);
      if (!spec.chart) refuseChart('it names no chart', 'Set spec.chartRef or spec.chart.spec.chart.');
      return fromSpec(release, spec);
    }
    const name = sourceOf(release, reference);
    if (name.kind === 'OCIRepository') return this.#fromOciRepository(find(name), cluster);
    if (name.kind !== 'HelmChart') return this.#fromArtifact(cluster, name, '.', {});
    const helmChart = find(name);
    return fromSpec(helmChart, mapAt(helmChart.object, ['spec']));
  }

  async #fromArtifact(cluster: HelmCluster, source: SourceName, path: string, spec: DataMap): Promise<Chart> {
    const { kind, namespace, name } = source;
    const tree = cluster.artifact(kind, namespace, name)?.tree;
    if (!tree) {
      refuseUnavailable(source, 'is not this repository', `Map a checkout: --source ${describeSource(source)}=DIR.`);
    }
    const charts = remember(this.#local, tree, () => new Map<string, Promise<Chart>>());
    const chart = remember(charts, path, () => localChart(tree, path, this.#downloads));
    return withValuesFiles(await chart, spec, (file) => tree.read(file));
  }

  /** helm-controller adds the artifact's digest to the version, which shows in labels such as helm.sh/chart. */
  async #fromOciRepository(source: RenderedObject, cluster: HelmCluster): Promise<Chart> {
    const ref = Object.entries(mapAt(source.object, ['spec', 'ref'])).map(([key, value]) => [key, String(value ?? '')]);
    const layerType = stringAt(source.object, ['spec', 'layerSelector', 'mediaType']);
    const remote = remoteOf(source, cluster);
    const { chart, digest, tag } = await this.#downloads.fromRegistry(remote, Object.fromEntries(ref), layerType);
    const metadata = chartDocument(chart, 'Chart.yaml');
    const version = plainVersion(String(metadata.version));
    if (tag !== undefined && isSemver(tag.replace('_', '+')) && plainVersion(tag) !== version) {
      refuseChart(`the tag ${tag} holds version ${version} of the chart`, 'Flux needs them equal. Use another tag.');
    }
    return withDocument(chart, 'Chart.yaml', { ...metadata, version: `${version}+${digest.slice(0, 12)}` });
  }
}

/** `1.2.0-rc.1` from `v1.2-rc.1+build`. */
function plainVersion(text: string): string {
  const [, numbers = '', prerelease = ''] = /^v?([\d.]*)([^+_]*)/.exec(text) ?? [];
  return [...numbers.split('.'), '0', '0'].slice(0, 3).join('.') + prerelease;
}

function remoteOf({ object }: RenderedObject, cluster: HelmCluster): Remote {
  const secretName = stringAt(object, ['spec', 'secretRef', 'name']);
  const secret = secretName ? cluster.find('Secret', object.metadata.namespace ?? '', secretName) : undefined;
  const values = secret && variablesIn(secret).values;
  const [username, password] = [values?.get('username')?.text, values?.get('password')?.text];
  return {
    url: stringAt(object, ['spec', 'url']) ?? '',
    insecure: valueAt(object, ['spec', 'insecure']) === true,
    login: username && password ? { username, password } : undefined,
  };
}

/** `valuesFiles` replace the chart's values.yaml, which counts only if it is listed. */
function withValuesFiles(chart: Chart, spec: DataMap, read: (path: string) => Uint8Array | undefined): Chart {
  const paths = listAt(spec, ['valuesFiles']).map((path) => String(path).replace(/^\.\//, ''));
  if (paths.length === 0) return chart;
  const layers = paths.map((path) => {
    const bytes = read(path);
    if (bytes || spec.ignoreMissingValuesFiles === true) return parseValues(new TextDecoder().decode(bytes), path);
    return refuseChart(`the values file ${path} does not exist`, 'Correct it, or set ignoreMissingValuesFiles.');
  });
  return withDocument(chart, 'values.yaml', layers.reduce(mergeValues));
}
