import { allObjects } from '../../cluster/model.js';
import type { Graph } from '../../graph/graph.js';
import type { ClusterReleases } from '../../helm/expand.js';
import type { ExpandedRelease, HelmCluster } from '../../helm/model.js';
import { NOT_RENDERED } from '../../helm/model.js';
import { isHelmRelease } from '../../kubernetes/object.js';
import { DEFAULT_KUBE_VERSION } from '../../kubernetes/version.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import type { Expander, ExpandingCluster, Expansion } from './model.js';

/** A HelmRelease makes the objects of its chart. */
export const helmRelease: Expander = {
  matches: isHelmRelease,
  option: 'helm',
  async open({ tree }, _options, graph) {
    return async (objects, cluster) => {
      const releases = await releasesIn(cluster, tree, graph);
      return Promise.all(objects.map(async (release) => withGap(await releases.expand(release))));
    };
  },
};

/** `tree` is the workspace's, in which faults are located. */
export async function releasesIn(cluster: ExpandingCluster, tree: FileTree, graph: Graph): Promise<ClusterReleases> {
  const { HelmRun } = await import('../../helm/expand.js');
  const { assumed, kustomizations, flux, find, artifact, kubeVersion, apiVersions = [] } = cluster;
  const held = [...assumed, ...allObjects(cluster)];
  const seen: HelmCluster = {
    // The CRDs that a chart makes count only for the releases that wait for it.
    objects: held.filter(({ release, object }) => !release || object.apiVersion.includes('.fluxcd.io/')),
    kustomizations,
    find,
    artifact: (kind, namespace, name) => artifact({ kind, namespace, name }),
    flux,
    kubeVersion: kubeVersion ?? DEFAULT_KUBE_VERSION,
    apiVersions,
  };
  // A node that reads no file, so both sides of a diff download and render each chart once.
  return graph.node('helm', [], () => new HelmRun()).releasesOf(seen, tree);
}

function withGap(expanded: ExpandedRelease): Expansion {
  const faults = expanded.diagnostics.filter(({ severity, code }) => severity === 'error' || code === NOT_RENDERED);
  if (faults.length === 0) return expanded;
  const remedy = faults[0]?.hint ?? 'Run "fleetwright render --helm" to see why.';
  return { ...expanded, gap: { kind: 'chart', reason: 'its chart does not render', remedy, faults } };
}
