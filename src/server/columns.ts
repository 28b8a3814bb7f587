// Which column of the fleet each part of a rendered cluster belongs to.

import { posix } from 'node:path';
import type { RenderedKustomization } from '../cluster/model.js';
import { isFluxKustomization, objectKey } from '../kubernetes/object.js';
import type { RenderedCluster } from '../render/model.js';

/** An app instance's column is named after its file. */
export const appColumn = (file: string): string => posix.parse(file).name;

/** The Kustomization that applies each one, unless that is itself or the cluster's entry. */
export function parentsOf({ kustomizations }: RenderedCluster): Map<RenderedKustomization, RenderedKustomization> {
  const byKey = new Map(kustomizations.map((each) => [objectKey(each.definition.object), each]));
  const parents = new Map<RenderedKustomization, RenderedKustomization>();
  for (const parent of kustomizations) {
    for (const { object } of parent.objects) {
      const child = isFluxKustomization(object) && byKey.get(objectKey(object));
      if (child && child !== parent) parents.set(child, parent);
    }
  }
  return parents;
}

/** In a project, the template that each Kustomization comes from. Anywhere else, its own name. */
export function columnsOf(cluster: RenderedCluster): Map<RenderedKustomization, string | undefined> {
  const { compiled, kustomizations } = cluster;
  if (!compiled) return new Map(kustomizations.map((each) => [each, each.name]));
  const templates = new Map(
    compiled.objects.map(({ object, instance }) => [objectKey(object), instance?.template.name]),
  );
  const parents = parentsOf(cluster);
  const columns = new Map<RenderedKustomization, string | undefined>();
  for (const each of kustomizations) {
    const parent = parents.get(each);
    columns.set(each, templates.get(objectKey(each.definition.object)) ?? (parent && columns.get(parent)));
  }
  return columns;
}
