import { valueAt } from '../base/data.js';
import { below, type SourceRef } from '../yaml/locate.js';
import type { Cluster } from './model.js';
import type { ClusterResource } from './schema/cluster.js';

export type Git = NonNullable<ClusterResource['spec']['git']>;

/** Where `build` writes, one folder per cluster. */
export const GENERATED_FOLDER = 'generated';

/** The name of the Kustomization that reads a git cluster's folder there. */
export const ROOT_KUSTOMIZATION = 'fleetwright';

/** A cluster's git settings, if git is what Flux reads there. With both, Flux reads the OCI artifact. */
export function gitSource({ resource: { spec } }: Pick<Cluster, 'resource'>): Git | undefined {
  return spec.oci ? undefined : spec.git;
}

/** Where a field of a cluster's `git` or `oci` was written, which may be in a group; else the nearest place above it. */
export function placeOfSource(
  cluster: Pick<Cluster, 'source' | 'sourceBlocks'>,
  ...path: (string | number)[]
): SourceRef {
  const block = cluster.sourceBlocks.findLast(({ settings }) => valueAt(settings, path) !== undefined);
  if (block) return below(block.source, ...path);
  return path.length > 1 ? placeOfSource(cluster, ...path.slice(0, -1)) : below(cluster.source, 'spec');
}

/** Where a pinned cluster's `tag` or `commit` was written. */
export function placeOfPin(cluster: Pick<Cluster, 'source' | 'sourceBlocks'>): SourceRef {
  const block = cluster.sourceBlocks.findLast(({ settings: { git } }) => git?.tag ?? git?.commit);
  return placeOfSource(cluster, 'git', block?.settings.git?.tag === undefined ? 'commit' : 'tag');
}

/** Empty for a cluster that only names an existing source. */
export function sourceUrl({
  resource: {
    spec: { oci, git },
  },
}: Cluster): string {
  if (oci) return `oci://${oci.registry}/${oci.repository}`;
  return git?.url ?? (git?.owner && git.repository ? `https://github.com/${git.owner}/${git.repository}` : '');
}
