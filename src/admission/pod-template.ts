import type { DataPath } from '../base/data.js';
import { groupOf, type KubeObject } from '../kubernetes/object.js';

const TEMPLATE = ['spec', 'template'];
const PATHS: ReadonlyMap<string, readonly [group: string, path: DataPath]> = new Map([
  ['Pod', ['', []]],
  ['PodTemplate', ['', ['template']]],
  ['ReplicationController', ['', TEMPLATE]],
  ['DaemonSet', ['apps', TEMPLATE]],
  ['Deployment', ['apps', TEMPLATE]],
  ['ReplicaSet', ['apps', TEMPLATE]],
  ['StatefulSet', ['apps', TEMPLATE]],
  ['Job', ['batch', TEMPLATE]],
  ['CronJob', ['batch', ['spec', 'jobTemplate', ...TEMPLATE]]],
]);

/** The path of the map that holds a pod's `metadata` and `spec`. It is empty for a Pod, and undefined for no workload. */
export function podTemplatePath({ apiVersion, kind }: KubeObject): DataPath | undefined {
  const [group, path] = PATHS.get(kind) ?? [];
  return path && group === groupOf(apiVersion) ? path : undefined;
}
