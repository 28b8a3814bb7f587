import { type DataPath, formatPath, mapAt, valueAt } from '../../base/data.js';
import { isHelmRelease, type KubeObject } from '../../kubernetes/object.js';
import type { Risk } from '../model.js';

const isZero = (value: unknown): boolean => value === 0 || value === '0';

/** Charts name it `replicas` or `replicaCount`, at any depth of their values. */
function replicaPaths(values: unknown, path: DataPath): DataPath[] {
  return Object.entries(mapAt(values, [])).flatMap(([key, value]) =>
    key === 'replicas' || key === 'replicaCount' ? [[...path, key]] : replicaPaths(value, [...path, key]),
  );
}

export function replicaRisks(before: KubeObject, after: KubeObject): Risk[] {
  const values = ['spec', 'values'];
  const paths = isHelmRelease(after) ? replicaPaths(valueAt(after, values), values) : [['spec', 'replicas']];
  return paths
    .filter((path) => isZero(valueAt(after, path)) && !isZero(valueAt(before, path)))
    .map((path) => ({
      code: 'scaled-to-zero',
      severity: 'warning',
      message: `${formatPath(path)} goes to zero, so no pod will run`,
      hint: 'Check that nothing still depends on it.',
    }));
}
