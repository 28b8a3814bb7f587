import type { CompiledCluster } from '../../compile/model.js';
import { templateSourceRef } from '../../compile/source.js';
import { diagnosticsOf, fail } from '../../diagnostics/diagnostic.js';
import type { Kubectl } from '../../kubernetes/kubectl.js';
import type { KubeObject } from '../../kubernetes/object.js';

/** The kinds that `build` makes, besides Namespace. */
const FLUX_RESOURCES = {
  Kustomization: 'kustomizations.v1.kustomize.toolkit.fluxcd.io',
  HelmRelease: 'helmreleases.helm.toolkit.fluxcd.io',
  OCIRepository: 'ocirepositories.source.toolkit.fluxcd.io',
  GitRepository: 'gitrepositories.source.toolkit.fluxcd.io',
  HelmRepository: 'helmrepositories.source.toolkit.fluxcd.io',
};

/** A cluster's build without its Namespaces, which are never pruned and so are kept out of the inventory. */
export function fluxObjectsOf({ objects }: CompiledCluster): KubeObject[] {
  return objects.map(({ object }) => object).filter(({ kind }) => kind !== 'Namespace');
}

export function sourceName({ sourceRef, cluster }: CompiledCluster): string {
  return `${sourceRef.kind}/${cluster.defaults.flux_namespace}/${sourceRef.name}`;
}

/** With a pin, a cluster's own manifests come through a second source. */
export function sourceNames(compiled: CompiledCluster): string[] {
  const { cluster } = compiled;
  const own = cluster.instances.filter(({ template }) => template.isOwn);
  const refs = [compiled.sourceRef, ...own.map(({ template }) => templateSourceRef(cluster, template))];
  return [...new Set(refs.map((sourceRef) => sourceName({ ...compiled, sourceRef })))];
}

/** Every Flux object that a build can make or wait for. Flux may be installed without a kind that `built` lacks. */
export async function listFluxObjects(kubectl: Kubectl, built: readonly KubeObject[]): Promise<KubeObject[]> {
  const resources = new Map(Object.entries(FLUX_RESOURCES));
  for (;;) {
    try {
      return await kubectl.list([...resources.values()]);
    } catch (caught) {
      const message = diagnosticsOf(caught).find(({ code }) => code === 'unknown-resource')?.message;
      const [kind] = [...resources].find(([, resource]) => message?.includes(`"${resource.split('.')[0]}"`)) ?? [];
      if (kind === undefined) throw caught;
      if (kind === 'Kustomization' || built.some((object) => object.kind === kind)) fluxMissing(kind);
      resources.delete(kind);
    }
  }
}

function fluxMissing(kind: string): never {
  return fail('flux-missing', `Flux is not installed: the cluster does not know the kind ${kind}`, {
    hint: 'Install it with "flux install --context CONTEXT". Get flux from https://fluxcd.io/flux/installation/.',
  });
}
