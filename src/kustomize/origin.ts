import { emitYaml } from '../yaml/emit.js';
import { NeedsKustomize } from './files.js';
import { metadataPairs, type Resource, withMetadataPairs, withNode } from './resource.js';

export const ORIGIN_ANNOTATION = 'config.kubernetes.io/origin';

type Origin = { path: string } | { configuredIn: string; configuredBy: { apiVersion: string; kind: string } };

/** Records where an object comes from, as `buildMetadata: [originAnnotations]` asks. */
export function annotateOrigin(resource: Resource, origin: Origin): Resource {
  const text = Object.entries(origin).map(([key, value]) => emitYaml({ [key]: value }));
  const annotations = { ...metadataPairs(resource.node, 'annotations'), [ORIGIN_ANNOTATION]: text.join('') };
  return withNode(resource, withMetadataPairs(resource.node, 'annotations', annotations));
}

/** kustomize writes the annotations anew after each transformer, and would give a lost origin the transformer's. */
export function keepOrigin(resource: Resource): Resource {
  const annotations = metadataPairs(resource.node, 'annotations');
  if (annotations[ORIGIN_ANNOTATION] === undefined) throw new NeedsKustomize('a patch that removes an origin');
  return withNode(resource, withMetadataPairs(resource.node, 'annotations', annotations));
}
