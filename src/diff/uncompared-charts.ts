import type { Sides } from '../cluster/index.js';
import { readHelmRelease } from '../flux/kinds/helm-release.js';
import { describeSource } from '../flux/kinds/source.js';
import { describeObject } from '../kubernetes/object.js';
import type { ClusterChange } from './cluster.js';
import { objectName } from './format/present.js';

const SHAPES_CHART = /^spec\.(?:values|postRenderers|chartRef|chart\.spec\.(?:sourceRef|valuesFiles)|url|ref)/;

/** The charts whose objects may differ after these changes. Only `--helm` shows how. */
export function uncomparedCharts(changes: readonly ClusterChange[], { head }: Sides): string[] {
  return changes.flatMap((change) => {
    const bumped = change.images.filter(({ type }) => type === 'chart');
    if (bumped.length > 0) return bumped.map(({ name }) => `the content of the chart ${name}`);
    const isShaping =
      change.apiVersion.includes('.toolkit.fluxcd.io/') && change.fields.some(({ path }) => SHAPES_CHART.test(path));
    if (!isShaping) return [];
    const name = objectName(change);
    const users = (): string[] =>
      head
        .ofKind('HelmRelease')
        .flatMap(({ object }) =>
          describeSource(readHelmRelease(object).source) === name ? describeObject(object) : [],
        );
    return (change.kind === 'HelmRelease' ? [name] : users()).map((release) => `what the chart of ${release} makes`);
  });
}
