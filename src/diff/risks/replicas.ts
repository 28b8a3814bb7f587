import { type DataPath, formatPath, listAt, mapAt, valueAt } from '../../base/data.js';
import { isHelmRelease, type KubeObject } from '../../kubernetes/object.js';
import type { Risk } from '../model.js';

const isZero = (value: unknown): boolean => value === 0 || value === '0';

/** Charts name it `replicas` or `replicaCount`, at any depth of their values. */
function replicaPaths(values: unknown, path: DataPath): DataPath[] {
  return Object.entries(mapAt(values, [])).flatMap(([key, value]) =>
    key === 'replicas' || key === 'replicaCount' ? [[...path, key]] : replicaPaths(value, [...path, key]),
  );
}

/** A StatefulSet can be set to delete the claims of the pods that it no longer runs. */
function deletesClaims(before: KubeObject, after: KubeObject): boolean {
  const [from = 1, to = 1] = [before, after].map((object) => Number(valueAt(object, ['spec', 'replicas']) ?? 1));
  return (
    to < from &&
    valueAt(after, ['spec', 'persistentVolumeClaimRetentionPolicy', 'whenScaled']) === 'Delete' &&
    listAt(before, ['spec', 'volumeClaimTemplates']).length > 0
  );
}

export function replicaRisks(before: KubeObject, after: KubeObject): Risk[] {
  if (deletesClaims(before, after)) {
    const message = 'it gets fewer replicas and has whenScaled: Delete, so the volume claims of the others are deleted';
    const hint = 'If that is meant, take a backup. To keep them, set whenScaled: Retain.';
    return [{ code: 'deletes-data', severity: 'danger', message, hint }];
  }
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
