import { listAt, stringAt } from '../base/data.js';
import { maskObject } from '../cluster/redact.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import { isHelmRelease, type KubeObject } from '../kubernetes/object.js';
import type { RenderedCluster } from '../render/model.js';
import type { GraphNode } from './api.js';
import { parentsOf } from './columns.js';
import { kustomizationGaps } from './unseen.js';

export function graphOf(cluster: RenderedCluster): GraphNode[] {
  const { kustomizations, entry } = cluster;
  const [parents, gaps] = [parentsOf(cluster), kustomizationGaps(cluster)];
  const nodes = kustomizations.map((kustomization): GraphNode => {
    const { name, status, objects, definition } = kustomization;
    const [masked, parent] = [maskObject(definition), parents.get(kustomization)];
    return {
      id: nameOf(kustomization),
      name,
      path: stringAt(masked, ['spec', 'path']),
      status: status === 'unselected' ? 'external' : status,
      objects: objects.length,
      dependsOn: dependenciesOf(masked),
      parent: parent && nameOf(parent),
      gap: gaps.get(kustomization),
    };
  });
  // An app's releases are applied with the cluster's entry, and have an order of their own.
  for (const { object } of entry.filter((each) => each.app && isHelmRelease(each.object))) {
    const { name, namespace } = object.metadata;
    const dependsOn = dependenciesOf(object).map((id) => `HelmRelease/${id}`);
    nodes.push({
      id: `HelmRelease/${namespace}/${name}`,
      name: `${namespace}/${name}`,
      status: 'release',
      objects: 0,
      dependsOn,
    });
  }
  const known = new Set(nodes.map(({ id }) => id));
  const missing = new Set(nodes.flatMap(({ dependsOn }) => dependsOn.filter((id) => !known.has(id))));
  return [
    ...nodes,
    ...[...missing].map((id): GraphNode => ({ id, name: id, status: 'missing', objects: 0, dependsOn: [] })),
  ];
}

function dependenciesOf(object: KubeObject): string[] {
  const targets = listAt(object, ['spec', 'dependsOn']).map(
    (target) => `${stringAt(target, ['namespace']) || object.metadata.namespace}/${stringAt(target, ['name'])}`,
  );
  return [...new Set(targets)];
}
