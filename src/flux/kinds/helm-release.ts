import { isMap, listAt, mapAt, stringAt } from '../../base/data.js';
import type { KubeObject } from '../../kubernetes/object.js';
import type { SourceName } from './source.js';
import { sourceName } from './source.js';

/** A HelmRelease. A field that is missing or malformed has its default; `check` reports the fault. */
export interface HelmRelease {
  /** The object that `chartRef` names, or else the source of the chart's template. */
  readonly source: SourceName;
  readonly hasChartRef: boolean;
  /** From the chart's template: a name in a HelmRepository, or a path in any other source. */
  readonly chart?: string;
  readonly version?: string;
  readonly valuesFiles: readonly string[];
  /** The names of its ConfigMaps and Secrets. */
  readonly valuesFrom: readonly string[];
  readonly releaseName: string;
  readonly targetNamespace: string;
  readonly storageNamespace: string;
}

/** Also reads a HelmChart, whose spec is what a release has as the template of its chart. */
export function readHelmRelease(object: KubeObject): HelmRelease {
  const { name, namespace = 'default' } = object.metadata;
  const spec = mapAt(object, ['spec']);
  const template = object.kind === 'HelmChart' ? spec : mapAt(spec, ['chart', 'spec']);
  const text = (from: unknown, field: string): string | undefined => stringAt(from, [field]) || undefined;
  const target = text(spec, 'targetNamespace');
  return {
    source: sourceName(spec.chartRef ?? template.sourceRef, namespace),
    hasChartRef: isMap(spec.chartRef),
    chart: text(template, 'chart'),
    version: text(template, 'version'),
    valuesFiles: listAt(template, ['valuesFiles']).map(String),
    valuesFrom: listAt(spec, ['valuesFrom']).flatMap((entry) => text(entry, 'name') ?? []),
    releaseName: text(spec, 'releaseName') ?? (target ? `${target}-${name}` : name),
    targetNamespace: target ?? namespace,
    storageNamespace: text(spec, 'storageNamespace') ?? namespace,
  };
}
