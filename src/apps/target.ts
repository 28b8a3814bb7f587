import type { Cluster } from '../project/model.js';
import type { Release } from './model.js';

export function gitUrl({ resource }: Cluster): string | undefined {
  const { url, owner, repository } = resource.spec.git ?? {};
  return url ?? (owner && repository && `https://github.com/${owner}/${repository}`);
}

export function releaseOf(cluster: Cluster, appInstanceId: string, namespace: string): Release {
  const { oci } = cluster.resource.spec;
  const repoAddr = oci ? `oci://${oci.registry}/${oci.repository}` : gitUrl(cluster);
  return { appInstanceId, namespace, repoAddr, appDir: `generated/${cluster.name}` };
}
