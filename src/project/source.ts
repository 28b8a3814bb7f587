import { below } from '../yaml/locate.js';
import type { Cluster } from './model.js';
import type { Report } from './report.js';
import type { ClusterResource } from './schema/cluster.js';

export type Git = NonNullable<ClusterResource['spec']['git']>;

/** Where `build` writes, one folder per cluster. */
export const GENERATED_FOLDER = 'generated';

/** A cluster's git settings, if git is what Flux reads there. With both, Flux reads the OCI artifact. */
export function gitSource({ resource: { spec } }: Pick<Cluster, 'resource'>): Git | undefined {
  return spec.oci ? undefined : spec.git;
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

/** `flux bootstrap` names its source after its namespace. One of ours under that name would take its place. */
export function warnIfSourceIsBootstrap(
  cluster: Pick<Cluster, 'resource' | 'source' | 'defaults'>,
  report: Report,
): void {
  const git = gitSource(cluster);
  const { oci_repository_name: name, flux_namespace } = cluster.defaults;
  if (!git || git.source !== undefined || name !== flux_namespace) return;
  report.warning(
    'replaces-bootstrap',
    `the GitRepository "${name}" would replace the one that Flux is bootstrapped from`,
    {
      at: below(cluster.source, 'spec', 'git'),
      hint: `To use that one as it is, add "source: ${name}" here.`,
    },
  );
}
