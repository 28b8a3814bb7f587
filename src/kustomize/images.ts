import type { DataMap, DataPath } from '../base/data.js';
import type { FieldSpec } from './default-fields.js';
import { editFields, mapItems, refuseField, type Wrote } from './field-specs.js';
import type { ImageEntry } from './kustomization.js';
import { isMapNode, isNullNode, isScalarNode, retyped, spelling, withField } from './node.js';
import { type Resource, withNode } from './resource.js';
import { userPattern } from './select.js';
import { withWritten } from './trace.js';

export function setImage(resources: readonly Resource[], entry: ImageEntry, specs: readonly FieldSpec[]): Resource[] {
  const pattern = imagePattern(entry.name ?? '');
  const existing = specs.map((spec) => ({ ...spec, create: false }));
  return resources.map((resource) => {
    if (resource.id.kind === 'CustomResourceDefinition') return resource;
    const update = (image: unknown, wrote: Wrote): unknown => {
      if (isNullNode(image)) return image;
      if (!isScalarNode(image)) refuseField(resource, 'an image', 'text');
      if (!pattern.test(spelling(image))) return image;
      if (entry.newName || entry.newTag || entry.digest || entry.tagSuffix) wrote();
      return retyped(image, changeImage(spelling(image), entry));
    };
    const written: DataPath[] = [];
    const inContainer = (container: unknown, path: DataPath): unknown => {
      if (isNullNode(container)) return container;
      if (!isMapNode(container)) refuseField(resource, 'each container', 'a map');
      const image = update(container.image, () => resource.lastStep && written.push([...path, 'image']));
      return image === container.image ? container : { ...container, image };
    };
    const edited = withNode(resource, editContainers(resource.node, [], inContainer) as DataMap);
    // kustomize makes both passes, so a tagSuffix is added twice where both reach.
    return editFields(withWritten(edited, written), existing, update);
  });
}

function imagePattern(name: string): { test(image: string): boolean } {
  const wrap = (inner: string): string => `^${inner}(:[\\w.{}-]*)?(@sha256:[\\w.{}-]*)?$`;
  // A fleet has thousands of plain names. Both engines read them alike, and JavaScript's compiles them far sooner.
  return /^[\w./:-]*$/.test(name) ? new RegExp(wrap(name)) : userPattern(name, wrap);
}

/** Edits the items of every `containers` and `initContainers` list, at any depth. `path` is reused on the way. */
function editContainers(
  node: unknown,
  path: (string | number)[],
  edit: (container: unknown, path: DataPath) => unknown,
): unknown {
  const enter = (child: unknown, key: string | number): unknown => {
    if (typeof child !== 'object') return child;
    path.push(key);
    let edited = editContainers(child, path, edit);
    if (Array.isArray(edited) && (key === 'containers' || key === 'initContainers')) {
      edited = mapItems(edited, (container, index) => edit(container, [...path, index]));
    }
    path.pop();
    return edited;
  };
  if (Array.isArray(node)) return mapItems(node, enter);
  if (!isMapNode(node)) return node;
  let edited = node;
  for (const [key, before] of Object.entries(node)) {
    const after = enter(before, key);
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
