// helm-controller uninstalls a release whose target changes: see ReleaseTargetChanged in its internal/action.
import { posix } from 'node:path';
import { stringAt } from '../../base/data.js';
import { isSet } from '../../flux/protection.js';
import { describeObject, groupOf, isHelmRelease, type KubeObject } from '../../kubernetes/object.js';
import type { Inventory, Sides } from '../inventory.js';
import type { Risk } from '../model.js';

export interface Chart {
  readonly name: string;
  /** A version or a range. */
  readonly version?: string;
}

const specText = (object: KubeObject, ...path: string[]): string | undefined =>
  stringAt(object, ['spec', ...path]) || undefined;

/** The chart that a HelmRelease, HelmChart or OCIRepository names itself. */
function ownChart(object: KubeObject): Chart | undefined {
  const chart = (path?: string, version?: string): Chart | undefined =>
    path === undefined ? undefined : { name: posix.basename(path), version };
  if (isHelmRelease(object))
    return chart(specText(object, 'chart', 'spec', 'chart'), specText(object, 'chart', 'spec', 'version'));
  if (groupOf(object.apiVersion) !== 'source.toolkit.fluxcd.io') return undefined;
  if (object.kind === 'HelmChart') return chart(specText(object, 'chart'), specText(object, 'version'));
  if (object.kind !== 'OCIRepository') return undefined;
  return chart(specText(object, 'url'), specText(object, 'ref', 'semver') ?? specText(object, 'ref', 'tag'));
}

function chartReference(release: KubeObject): { kind?: string; namespace?: string; name?: string } {
  const [kind, name, namespace = release.metadata.namespace] = ['kind', 'name', 'namespace'].map((field) =>
    specText(release, 'chartRef', field),
  );
  return { kind, namespace, name };
}

/** Like `ownChart`, but follows a HelmRelease's `chartRef`. */
export function chartOf(object: KubeObject, side: Inventory): Chart | undefined {
  const reference = chartReference(object);
  if (!isHelmRelease(object) || reference.name === undefined) return ownChart(object);
  const [source] = side.find(reference);
  return source && ownChart(source.object);
}

function releaseTarget(release: KubeObject): Record<string, string> {
  const { name, namespace = 'default' } = release.metadata;
  const target = specText(release, 'targetNamespace');
  return {
    'release name': specText(release, 'releaseName') ?? (target ? `${target}-${name}` : name),
    'target namespace': target ?? namespace,
    'storage namespace': specText(release, 'storageNamespace') ?? namespace,
  };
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
      .map((release) => reinstallRisk(`for ${describeObject(release)}, the`, chartCause, isSet(release, 'suspend')));
  }
  const [from, to] = [releaseTarget(before), releaseTarget(after)];
  const causes = Object.keys(from)
    .filter((part) => from[part] !== to[part])
    .map((part) => `${part} changes from ${from[part]} to ${to[part]}`)
    .concat(reinstallsForNewChart(after) ? chartCause : []);
  return causes.length > 0 ? [reinstallRisk('its', causes, isSet(after, 'suspend'))] : [];
}

function releasesOf({ kind, metadata }: KubeObject, side: Inventory): KubeObject[] {
  return side
    .find({ kind: 'HelmRelease' })
    .map(({ object }) => object)
    .filter((release) => {
      const reference = chartReference(release);
      return reference.kind === kind && reference.name === metadata.name && reference.namespace === metadata.namespace;
    });
}
