import { isDeepStrictEqual } from 'node:util';
import { type DataMap, type DataPath, valueAt } from '../base/data.js';
import type { RenderedObject } from '../cluster/model.js';
import { type Diagnostic, diagnosticsOf, error, warning } from '../diagnostics/diagnostic.js';
import { locateField } from '../flux/locate.js';
import { describeObject, type KubeObject } from '../kubernetes/object.js';
import type { FileTree } from '../workspace/tree/tree.js';
import type { Chart, ChartObject, ExpandedRelease, HelmCluster } from './model.js';
import { withheld, withoutSecrets, withSecretPaths } from './secrets.js';
import { NOT_RENDERED } from './source.js';
import { type Values, valuesOf } from './values.js';

export type Render = (release: KubeObject, chart: Chart, values: DataMap, validates: boolean) => Promise<ChartObject[]>;

interface Services {
  readonly tree: FileTree;
  readonly render: Render;
  /** `used` receives the objects that say where the chart is. */
  readonly findChart: (used: RenderedObject[]) => Promise<Chart>;
}

type Attempt<Value> = { value: Value; faults?: undefined } | { value?: undefined; faults: readonly Diagnostic[] };

async function attempt<Value>(work: () => Value | Promise<Value>): Promise<Attempt<Value>> {
  try {
    return { value: await work() };
  } catch (caught) {
    return { faults: diagnosticsOf(caught) };
  }
}

export async function expandRelease(
  release: RenderedObject,
  cluster: HelmCluster,
  services: Services,
): Promise<ExpandedRelease> {
  const { tree } = services;
  const chartField = valueAt(release.object, ['spec', 'chartRef']) ? 'chartRef' : 'chart';
  const inChartField = ([, key]: DataPath): boolean => key === chartField;
  const used: RenderedObject[] = [];
  const chart = await attempt(() => services.findChart(used));
  if (chart.faults) {
    const secret = release.secretPaths?.some(inChartField) || used.some(({ secretPaths }) => secretPaths?.length);
    const faults = chart.faults.map((fault) => (secret && fault.code !== NOT_RENDERED ? withheld(fault) : fault));
    return {
      objects: [],
      diagnostics: blame(tree, release, chartField, faults, release.unknownPaths?.some(inChartField)),
    };
  }

  const values = await attempt(() => ({
    ...valuesOf(release, cluster, false),
    decoy: valuesOf(release, cluster, true),
  }));
  if (values.faults) return { objects: [], diagnostics: blame(tree, release, 'valuesFrom', values.faults) };
  const warnings = unknownValueWarnings(tree, release, values.value);
  const incomplete =
    warnings.length > 0 || [release, ...values.value.holders].some((item) => item.unknownPaths?.length);

  const made = await renderGuarded(
    release,
    chart.value,
    values.value.values,
    values.value.decoy.values,
    services.render,
  );
  if (made.faults) {
    return { objects: [], diagnostics: [...warnings, ...blame(tree, release, 'values', made.faults, incomplete)] };
  }
  const objects = made.value.map((item) => ({
    ...item,
    source: release.source,
    tree: release.tree,
    release,
    ...(incomplete && { unknownPaths: placeholdersIn(item.object, []) }),
  }));
  return { objects, diagnostics: warnings };
}

/** Renders a release, and finds what of its objects or its faults depends on a secret. */
async function renderGuarded(
  release: RenderedObject,
  chart: Chart,
  values: DataMap,
  decoyValues: DataMap,
  render: Render,
): Promise<Attempt<ChartObject[]>> {
  const real = await attempt(() => render(release.object, chart, values, true));
  if (!release.secretPaths?.length && isDeepStrictEqual(values, decoyValues)) return real;
  // Decoys need not fit the chart's schema, so it applies to them only to compare failures.
  const decoy = await attempt(() => render(withoutSecrets(release), chart, decoyValues, Boolean(real.faults)));
  if (real.faults) {
    const isHarmless = ({ message }: Diagnostic): boolean =>
      decoy.faults?.some((other) => other.message === message) ?? false;
    return { faults: real.faults.map((fault) => (isHarmless(fault) ? fault : withheld(fault))) };
  }
  return { value: withSecretPaths(real.value, decoy.value ?? []) };
}

/** Places faults at a field of the release. With `excused`, values that are unknown offline may be their cause. */
function blame(
  tree: FileTree,
  release: RenderedObject,
  field: string,
  faults: readonly Diagnostic[],
  excused = false,
): Diagnostic[] {
  const name = describeObject(withoutSecrets(release));
  const place = locateField(tree, release, ['spec', field], 'key');
  return faults.map((fault) => {
    const { code, message, hint } = fault;
    if (code === 'program-missing') return fault;
    return excused || code === NOT_RENDERED
      ? warning(NOT_RENDERED, `${name} was not rendered: ${message}`, { ...place, hint })
      : error(code, `cannot render ${name}: ${message}`, { ...place, hint });
  });
}

function unknownValueWarnings(tree: FileTree, release: RenderedObject, { unknown }: Values): Diagnostic[] {
  return unknown.map(({ index, name }) =>
    warning(
      'helm-values-unknown',
      `${describeObject(withoutSecrets(release))} is rendered without ${name}, which is encrypted or not in the render`,
      { ...locateField(tree, release, ['spec', 'valuesFrom', index]), hint: 'To use it, give it with --assume FILE.' },
    ),
  );
}

/** The fields to which a value that is unknown offline was passed on. */
function placeholdersIn(value: unknown, path: DataPath): DataPath[] {
  if (typeof value === 'string') return /\$\{|ENC\[/.test(value) ? [path] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    placeholdersIn(item, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}
