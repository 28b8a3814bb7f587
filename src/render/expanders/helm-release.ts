import type { ExpandedRelease, HelmCluster } from '../../helm/model.js';
import { isHelmRelease } from '../../kubernetes/object.js';
import { DEFAULT_KUBE_VERSION } from '../../kubernetes/version.js';
import type { Expander, Expansion } from './model.js';

/** A HelmRelease makes the objects of its chart. */
export const helmRelease: Expander = {
  matches: isHelmRelease,
  option: 'helm',
  async open({ tree }, _options, graph) {
    const { HelmRun } = await import('../../helm/expand.js');
    // A node that reads no file, so both sides of a diff download and render each chart once.
    const run = graph.node('helm', [], () => new HelmRun());
    return (objects, { assumed, entry, kustomizations, flux, find, artifact, kubeVersion, apiVersions = [] }) => {
      const held = [...assumed, ...entry, ...kustomizations.flatMap((owner) => owner.objects)];
      const cluster: HelmCluster = {
        objects: held.filter(({ release, object }) => !release || object.apiVersion.includes('.fluxcd.io/')),
        kustomizations,
        find,
        artifact: (kind, namespace, name) => artifact({ kind, namespace, name }),
        flux,
        kubeVersion: kubeVersion ?? DEFAULT_KUBE_VERSION,
        apiVersions,
      };
      const releases = run.releasesOf(cluster, tree);
      return Promise.all(objects.map(async (release) => withGap(await releases.expand(release))));
    };
  },
};

function withGap(expanded: ExpandedRelease): Expansion {
  const faults = expanded.diagnostics.filter(({ severity, code }) => severity === 'error' || code === 'not-rendered');
  if (faults.length === 0) return expanded;
  const remedy = faults[0]?.hint ?? 'Run "fleetwright render --helm" to see why.';
  return { ...expanded, gap: { kind: 'chart', reason: 'its chart does not render', remedy, faults } };
}
