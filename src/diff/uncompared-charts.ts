import type { ClusterIndex, Member, Sides } from '../cluster/index.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import { describeSource } from '../flux/kinds/source.js';
import { describeObject, isHelmRelease } from '../kubernetes/object.js';
import type { ClusterChange } from './cluster.js';
import { objectName } from './format/present.js';

const SHAPES_CHART =
  /^spec\.(?:values|postRenderers|chartRef|chart\.spec\.(?:chart|version|sourceRef|valuesFiles)|url|ref)/;

/** The charts whose objects may differ after these changes. Only `--helm` shows how. */
export function uncomparedCharts(changes: readonly ClusterChange[], { head }: Sides, helm?: boolean): string[] {
  if (helm && !head.gaps.some(({ kind }) => kind === 'chart')) return [];
  return changes.flatMap((change) => {
    const bumped = change.images.filter(({ type }) => type === 'chart');
    if (bumped.length > 0) return bumped.map(({ name }) => `the content of the chart ${name}`);
    return releasesShapedBy(change, head).map((release) => `what the chart of ${release} makes`);
  });
}

/** The new or changed HelmRelease, or those that take their chart or their values from the changed object. */
export function releasesShapedBy(change: ClusterChange, head: ClusterIndex): string[] {
  const { apiVersion, kind, namespace, name, fields } = change;
  const described = ({ object }: Member): string => describeObject(object);
  if (apiVersion === 'v1' && (kind === 'ConfigMap' || kind === 'Secret')) {
    const hasOtherData = change.action !== 'update' || fields.some(({ path }) => !path.startsWith('metadata'));
    return hasOtherData ? head.releasesWithValuesFrom({ kind, namespace, name }).map(described) : [];
  }
  if (change.object && isHelmRelease(change.object)) return [objectName(change)];
  if (!apiVersion.includes('.toolkit.fluxcd.io/') || !fields.some(({ path }) => SHAPES_CHART.test(path))) return [];
  if (kind === 'HelmRelease') return [objectName(change)];
  return head
    .ofKind('HelmRelease')
    .filter(({ object }) => describeSource(readHelmRelease(object).source) === objectName(change))
    .map(described);
}
