import { emitYaml } from '../yaml/emit.js';
import { metadataPairs, type Resource, withMetadataPairs, withNode } from './resource.js';

export const ORIGIN_ANNOTATION = 'config.kubernetes.io/origin';

type Origin = { path: string } | { configuredIn: string; configuredBy: { apiVersion: string; kind: string } };

/** Records where an object comes from, as `buildMetadata: [originAnnotations]` asks. */
export function annotateOrigin(resource: Resource, origin: Origin): Resource {
  const text = Object.entries(origin).map(([key, value]) => emitYaml({ [key]: value }));
  const annotations = { ...metadataPairs(resource.node, 'annotations'), [ORIGIN_ANNOTATION]: text.join('') };
  return withNode(resource, withMetadataPairs(resource.node, 'annotations', annotations));
}
