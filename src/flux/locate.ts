import type { Location } from '../diagnostics/diagnostic.js';
import type { FieldPath } from '../kustomize/field-history.js';
import type { FileTree } from '../workspace/tree/tree.js';
import type { FluxObject, Provenance } from './model.js';
import { placeOfField } from './writes.js';

/**
 * Where a field of an object was written: in its document, a patch, a kustomization or a Kustomization's spec. The
 * first call for a build runs that build again. `owner` is the Kustomization that applies the object, if it is known.
 */
export function locateField(
  workspaceTree: FileTree | undefined,
  object: FluxObject,
  path: FieldPath,
  part: 'key' | 'value' = 'value',
  owner?: FluxObject,
): Location {
  return placeOfField(object, path, {
    tree: workspaceTree,
    part,
    ownerOf: (of) => (of === object ? owner : undefined),
  });
}

/** The files that an object is written in: its own, then those of its patches. */
export function writtenIn({ source, patches = [] }: Provenance): string[] {
  return [source, ...patches].map(({ file }) => file);
}
