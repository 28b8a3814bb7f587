import { availableParallelism } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { type Diagnostic, diagnosticsOf, warning } from '../../diagnostics/diagnostic.js';
import { locateField } from '../../flux/locate.js';
import { builtInKind } from '../../kubernetes/kinds.js';
import { describeObject, type KubeObject } from '../../kubernetes/object.js';
import type { FileTree } from '../../tree/tree.js';
import { type DataMap, type DataPath, listAt, stringAt, valueAt } from '../../yaml/data.js';
import { toJson } from '../../yaml/json.js';
import type { RenderedObject } from '../model.js';
import { sha256 } from './chart.js';
import type { Chart, ExpandedRelease, HelmCluster, HelmExpander } from './model.js';
import { postRender } from './post-render.js';
import { secretPathsOf, withoutSecrets } from './secrets.js';
import { ChartSources, NOT_RENDERED } from './source.js';
import { runTemplate } from './template.js';
import { type Values, valuesOf } from './values.js';

const MAX_DOWNLOADS = 8;
const MAX_RELEASE_NAME = 53;

/** The custom APIs that a cluster must serve, going by the objects and definitions that it holds. */
export function servedApis(objects: Iterable<KubeObject>): string[] {
  const apis = new Set<string>();
  const add = (apiVersion: string, kind: unknown): unknown => apis.add(apiVersion).add(`${apiVersion}/${kind}`);
  for (const object of objects) {
    if (!builtInKind(object.apiVersion, object.kind)) add(object.apiVersion, object.kind);
    if (object.kind !== 'CustomResourceDefinition') continue;
    for (const version of listAt(object, ['spec', 'versions'])) {
      const apiVersion = `${stringAt(object, ['spec', 'group'])}/${stringAt(version, ['name'])}`;
      if (valueAt(version, ['served']) === true) add(apiVersion, stringAt(object, ['spec', 'names', 'kind']));
    }
  }
  return [...apis].filter((api) => /^[\w./-]+$/.test(api)).sort();
}

function releaseName(release: KubeObject): string {
  const target = stringAt(release, ['spec', 'targetNamespace']);
  const own = target ? `${target}-${release.metadata.name}` : release.metadata.name;
  const name = stringAt(release, ['spec', 'releaseName']) || own;
  return name.length > MAX_RELEASE_NAME ? `${name.slice(0, 40)}-${sha256(name).slice(0, 12)}` : name;
}

type Render = (release: KubeObject, chart: Chart, values: DataMap, validates: boolean) => Promise<KubeObject[]>;

/** Expands HelmReleases for one run. `tree` is the workspace's, in which faults are located. */
export function createHelmExpander(tree: FileTree): HelmExpander {
  const sources = new ChartSources();
  const downloading = pLimit(MAX_DOWNLOADS);
  const running = pLimit(Math.max(2, availableParallelism()));
  // Kept in memory only: both may hold secrets.
  const outputs = new Map<string, Promise<string>>();
  const results = new Map<string, Promise<KubeObject[]>>();

  const renderIn =
    ({ apiVersions, flux }: HelmCluster): Render =>
    (release, chart, values, validates) => {
      const namespace = stringAt(release, ['spec', 'targetNamespace']) || release.metadata.namespace || 'default';
      const validatesValues = validates && valueAt(release, ['spec', 'install', 'disableSchemaValidation']) !== true;
      const request = { name: releaseName(release), namespace, values, apiVersions, validatesValues };
      const key = sha256(chart.digest + toJson(request));
      return once(results, sha256(key + flux.version + toJson(release)), async () => {
        const output = await once(outputs, key, () => running(() => runTemplate({ ...request, chart })));
        return postRender(output, release, namespace, flux);
      });
    };

  return {
    expand: (release, cluster) =>
      expand(release, cluster, {
        tree,
        render: renderIn(cluster),
        findChart: (used) => downloading(() => sources.chartOf(release, cluster, used)),
      }),
  };
}

function once<Result>(known: Map<string, Result>, key: string, start: () => Result): Result {
  const result = known.get(key) ?? start();
  known.set(key, result);
  return result;
}

interface Services {
  readonly tree: FileTree;
  readonly render: Render;
  readonly findChart: (used: RenderedObject[]) => Promise<Chart>;
}

async function expand(release: RenderedObject, cluster: HelmCluster, services: Services): Promise<ExpandedRelease> {
  const { tree, render, findChart } = services;
  const name = describeObject(withoutSecrets(release));
  const report = (faults: readonly Diagnostic[], field: string, secret: boolean, excused = false): ExpandedRelease => ({
    objects: [],
    diagnostics: faults.map((fault) => {
      if (fault.code === 'program-missing') return fault;
      const { code, message, hint } = secret && fault.code !== NOT_RENDERED ? withheld(fault) : fault;
      const details = { ...locateField(tree, release, ['spec', field], 'key'), hint, sensitive: secret || undefined };
      if (excused || code === NOT_RENDERED)
        return warning(NOT_RENDERED, `${name} was not rendered: ${message}`, details);
      return { severity: 'error', code, message: `cannot render ${name}: ${message}`, ...details };
    }),
  });

  const chartField = valueAt(release.object, ['spec', 'chartRef']) ? 'chartRef' : 'chart';
  const inChartField = ([, key]: DataPath): boolean => key === chartField;
  const used: RenderedObject[] = [];
  let chart: Chart;
  let real: Values;
  let decoy: DataMap;
  try {
    chart = await findChart(used);
  } catch (caught) {
    const secret = release.secretPaths?.some(inChartField) || used.some(({ secretPaths }) => secretPaths?.length);
    return report(diagnosticsOf(caught), chartField, secret, release.unknownPaths?.some(inChartField));
  }
  try {
    [real, decoy] = [valuesOf(release, cluster, false), valuesOf(release, cluster, true).values];
  } catch (caught) {
    return report(diagnosticsOf(caught), 'valuesFrom', false);
  }

  const warnings = real.unknown.map(({ index, name: holder }) =>
    warning('helm-values-unknown', `${name} is rendered without ${holder}, which is encrypted or not in the render`, {
      ...locateField(tree, release, ['spec', 'valuesFrom', index]),
      hint: 'To use its values, give it with --assume FILE.',
    }),
  );
  const incomplete = warnings.length > 0 || Boolean(release.unknownPaths?.length);
  const secret = Boolean(release.secretPaths?.length) || !isDeepStrictEqual(real.values, decoy);
  try {
    const [objects, decoys] = await Promise.all([
      render(release.object, chart, real.values, true),
      secret ? render(withoutSecrets(release), chart, decoy, false).catch(noObjects) : undefined,
    ]);
    const secretPaths = decoys && secretPathsOf(objects, decoys);
    const made = objects.map((object, index) => ({
      object,
      source: release.source,
      tree: release.tree,
      release,
      ...(secretPaths?.[index]?.length && { secretPaths: secretPaths[index] }),
      ...(incomplete && { unknownPaths: placeholdersIn(object, []) }),
    }));
    return { objects: made, diagnostics: warnings };
  } catch (caught) {
    const { diagnostics } = report(diagnosticsOf(caught), 'values', secret, incomplete);
    return { objects: [], diagnostics: [...warnings, ...diagnostics] };
  }
}

function noObjects(caught: unknown): KubeObject[] {
  diagnosticsOf(caught);
  return [];
}

/** A message may quote a value, so of one about secrets only the template's name and line are kept. */
function withheld(fault: Diagnostic): Diagnostic {
  const place =
    /^(?:execution error at \(|template: |(?:YAML )?parse error (?:at \(|on ))?([\w./-]+\/templates\/[\w./-]+(?::\d+)?)/;
  const template = fault.code === 'helm-failed' ? place.exec(fault.message)?.[1] : undefined;
  return {
    ...fault,
    message: `it fails${template ? ` at ${template}` : ''}, with a message that may hold a secret`,
    hint: 'To see the message, give harmless values in place of the secret ones, in a ConfigMap or inline.',
  };
}

/** The fields to which a value that is unknown offline was passed on. */
function placeholdersIn(value: unknown, path: DataPath): DataPath[] {
  if (typeof value === 'string') return /\$\{|ENC\[/.test(value) ? [path] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    placeholdersIn(item, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}
