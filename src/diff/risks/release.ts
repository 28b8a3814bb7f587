// helm-controller uninstalls a release whose target changes: see ReleaseTargetChanged in its internal/action.

import { posix } from 'node:path';
import { stringAt } from '../../base/data.js';
import type { ClusterIndex, Sides } from '../../cluster/index.js';
import { localChartOf } from '../../cluster/local-chart.js';
import type { HelmRelease } from '../../flux/kinds/helm-release.js';
import { readHelmRelease } from '../../flux/kinds/helm-release.js';
import { describeSource } from '../../flux/kinds/source.js';
import { isSet } from '../../flux/protection.js';
import { describeObject, groupOf, isHelmRelease, type KubeObject } from '../../kubernetes/object.js';
import type { Risk } from '../model.js';

export interface Chart {
  readonly name: string;
  /** A version or a range. */
  readonly version?: string;
}

const specText = (object: KubeObject, ...path: string[]): string | undefined =>
  stringAt(object, ['spec', ...path]) || undefined;

/** The chart of a HelmRelease, HelmChart or OCIRepository. One in a source at hand has the name in its Chart.yaml. */
export function chartOf(object: KubeObject, side: ClusterIndex): Chart | undefined {
  if (!isHelmRelease(object) && groupOf(object.apiVersion) !== 'source.toolkit.fluxcd.io') return undefined;
  if (object.kind === 'OCIRepository') {
    const url = specText(object, 'url');
    const version = specText(object, 'ref', 'semver') ?? specText(object, 'ref', 'tag');
    return url === undefined ? undefined : { name: posix.basename(url), version };
  }
  const { source, hasChartRef, chart, version } = readHelmRelease(object);
  const referenced = hasChartRef && source.kind !== object.kind ? side.named(source) : undefined;
  if (referenced) return chartOf(referenced.object, side);
  const written = side.renders.map((render) => localChartOf(object, render)?.name).find(Boolean);
  return chart === undefined ? undefined : { name: written ?? posix.basename(chart), version };
}

function releaseTarget(release: KubeObject): Record<string, string> {
  const { releaseName, targetNamespace, storageNamespace } = readHelmRelease(release);
  return { 'release name': releaseName, 'target namespace': targetNamespace, 'storage namespace': storageNamespace };
}

function reinstallsForNewChart(release: KubeObject): boolean {
  return specText(release, 'upgrade', 'chartNameChangeStrategy') !== 'InPlaceUpdate';
}

function reinstallRisk(subject: string, causes: readonly string[], suspended: boolean): Risk {
  const when = suspended ? 'once it is resumed, ' : '';
  return {
    code: 'release-reinstalled',
    severity: suspended ? 'warning' : 'danger',
    message: `${subject} ${causes.join(', and ')}: ${when}Flux will uninstall the release, volume claims included, and install it anew`,
    hint: 'Keep the old names (spec.releaseName and spec.storageNamespace pin them), or back the data up first.',
  };
}

export function releaseRisks(before: KubeObject, after: KubeObject, { base, head }: Sides): Risk[] {
  const [oldChart, newChart] = [chartOf(before, base)?.name, chartOf(after, head)?.name];
  const renamed = oldChart && newChart && oldChart !== newChart;
  const chartCause = renamed ? [`chart name changes from ${oldChart} to ${newChart}`] : [];
  if (!isHelmRelease(after)) {
    if (!renamed) return [];
    return releasesOf(after, head)
      .filter((release) => reinstallsForNewChart(release) && base.placesOf(release).length > 0)
      .map((release) => {
        const affects = describeObject(release);
        return { ...reinstallRisk(`for ${affects}, the`, chartCause, isSet(release, 'suspend')), affects };
      });
  }
  const [from, to] = [releaseTarget(before), releaseTarget(after)];
  const causes = Object.keys(from)
    .filter((part) => from[part] !== to[part])
    .map((part) => `${part} changes from ${from[part]} to ${to[part]}`)
    .concat(reinstallsForNewChart(after) ? chartCause : []);
  return causes.length > 0 ? [reinstallRisk('its', causes, isSet(after, 'suspend'))] : [];
}

function releasesOf(source: KubeObject, side: ClusterIndex): KubeObject[] {
  const uses = ({ hasChartRef, source: reference }: HelmRelease): boolean =>
    hasChartRef && describeSource(reference) === describeObject(source);
  return side
    .ofKind('HelmRelease')
    .map(({ object }) => object)
    .filter((release) => uses(readHelmRelease(release)));
}
