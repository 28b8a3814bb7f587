import { listAt, stringAt } from '../base/data.js';
import type { RenderedObject } from '../cluster/model.js';
import { Redactor } from '../cluster/redact.js';
import { type GraphNode, inSteps } from '../compile/graph.js';
import { FLUX_NAMESPACE } from '../flux/kinds/kustomization.js';
import { isHelmRelease } from '../kubernetes/object.js';
import type { RenderedCluster } from '../render/model.js';

/** A rendered cluster's Kustomizations and HelmReleases, in an order in which Flux can apply them. */
export function renderedGraph(cluster: RenderedCluster): GraphNode[] {
  const redactor = new Redactor([cluster]);
  const named = (kind: string, reference: unknown, ownNamespace = FLUX_NAMESPACE): string => {
    const [name = '', namespace] = ['name', 'namespace'].map((field) => stringAt(reference, [field]));
    return kind === 'Kustomization' && (namespace || ownNamespace) === FLUX_NAMESPACE
      ? name
      : `${namespace || ownNamespace}/${name}`;
  };
  const parents = new Map<RenderedObject, string>();
  for (const { definition, objects } of cluster.kustomizations) {
    const name = named('Kustomization', redactor.object(definition).metadata);
    for (const object of objects) if (!parents.has(object)) parents.set(object, name);
  }
  const releases = [...cluster.entry, ...parents.keys()].filter(({ object }) => isHelmRelease(object));
  return inSteps(
    [...cluster.kustomizations.map(({ definition }) => definition), ...releases].map((rendered) => {
      const object = redactor.object(rendered);
      const kind = isHelmRelease(object) ? 'HelmRelease' : 'Kustomization';
      const name = named(kind, object.metadata);
      const dependsOn = listAt(object, ['spec', 'dependsOn']).map((entry) =>
        named(kind, entry, object.metadata.namespace),
      );
      const parent = parents.get(rendered);
      const appliedBy = kind === 'Kustomization' && parent === name ? undefined : parent;
      return { name, kind, file: rendered.source.file, appliedBy, dependsOn };
    }),
  );
}
