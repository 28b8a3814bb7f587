import type { DataMap } from '../base/data.js';
import { editFields, type FieldSpec, mapItems, refuseField } from './field-specs.js';
import type { ImageEntry } from './kustomization.js';
import { isMapNode, isNullNode, isScalarNode, retyped, spelling, withField } from './node.js';
import { type Resource, withNode } from './resource.js';
import { framedPattern } from './select.js';

export function setImage(resources: readonly Resource[], entry: ImageEntry, specs: readonly FieldSpec[]): Resource[] {
  const pattern = imagePattern(entry.name ?? '');
  const existing = specs.map((spec) => ({ ...spec, create: false }));
  return resources.map((resource) => {
    if (resource.id.kind === 'CustomResourceDefinition') return resource;
    const update = (image: unknown): unknown => {
      if (isNullNode(image)) return image;
      if (!isScalarNode(image)) refuseField(resource, 'an image', 'text');
      return pattern.test(spelling(image)) ? retyped(image, changeImage(spelling(image), entry)) : image;
    };
    const inContainer = (container: unknown): unknown => {
      if (isNullNode(container)) return container;
      if (!isMapNode(container)) refuseField(resource, 'each container', 'a map');
      const image = update(container.image);
      return image === container.image ? container : { ...container, image };
    };
    // kustomize makes both passes, so a tagSuffix is added twice where both reach.
    return editFields(withNode(resource, editContainers(resource.node, inContainer) as DataMap), existing, update);
  });
}

function imagePattern(name: string): { test(image: string): boolean } {
  const frame = (inner: string): string => `^${inner}(:[\\w.{}-]*)?(@sha256:[\\w.{}-]*)?$`;
  // A fleet has thousands of plain names. Both engines read them alike, and JavaScript's compiles them far sooner.
  return /^[\w./:-]*$/.test(name) ? new RegExp(frame(name)) : framedPattern(name, frame);
}

/** Edits the items of every `containers` and `initContainers` list, at any depth. */
function editContainers(node: unknown, edit: (container: unknown) => unknown): unknown {
  if (Array.isArray(node)) return mapItems(node, (item) => editContainers(item, edit));
  if (!isMapNode(node)) return node;
  let edited = node;
  for (const [key, before] of Object.entries(node)) {
    let after = editContainers(before, edit);
    if (Array.isArray(after) && (key === 'containers' || key === 'initContainers')) after = mapItems(after, edit);
    if (after !== before) edited = withField(edited, key, after);
  }
  return edited;
}

function changeImage(image: string, { newName, newTag, digest: newDigest, tagSuffix }: ImageEntry): string {
  const [, name, oldTag = '', oldDigest] = /^((?:[^/]+\/)?[^:@]*)(?::([^@]*))?(?:@(.*))?$/s.exec(image) ?? [];
  const [tag, digest] =
    newTag || newDigest ? [newTag, newDigest] : tagSuffix ? [oldTag + tagSuffix] : [oldTag, oldDigest];
  return `${newName || name}${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`;
}
