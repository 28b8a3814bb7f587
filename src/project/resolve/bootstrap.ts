import { below } from '../../yaml/locate.js';
import type { Cluster } from '../model.js';
import type { Report } from '../report.js';
import { gitSource, ROOT_KUSTOMIZATION } from '../source.js';

/**
 * A git cluster is read through objects that it has already, and one of ours under the same name would take the place
 * of such an object. `flux bootstrap` names its source and its Kustomization after their namespace.
 */
export function checkBootstrapNames(cluster: Cluster, report: Report): void {
  const git = gitSource(cluster);
  if (!git) return;
  const { oci_repository_name: sourceName, flux_namespace: bootstrap } = cluster.defaults;
  if (git.source === undefined && sourceName === bootstrap) {
    report.warning('replaces-bootstrap', `the GitRepository "${bootstrap}" would replace Flux's bootstrap source`, {
      at: below(cluster.source, 'spec', 'git'),
      hint: `To use that one as it is, add "source: ${bootstrap}" here.`,
    });
  }
  for (const { parts } of cluster.instances) {
    for (const { name, fluxNamespace, part } of parts) {
      if (fluxNamespace !== bootstrap || (name !== bootstrap && name !== ROOT_KUSTOMIZATION)) continue;
      const finding = {
        at: below(part.source, 'name'),
        hint: `Flux would prune all that the other applies. Choose another name with kustomizations.${part.name}.flux.name in the cluster's entry.`,
      };
      if (name === ROOT_KUSTOMIZATION) {
        report.error('name-collision', `"${name}" is also the name of the cluster's root Kustomization`, finding);
      } else {
        report.warning('replaces-bootstrap', `the Kustomization "${name}" would replace Flux's bootstrap one`, finding);
      }
    }
  }
}
