import { FleetwrightError, type Location } from '../diagnostics/diagnostic.js';
import type { FieldPath } from '../kustomize/field-history.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { parseYaml } from '../yaml/parse.js';
import type { FluxObject } from './model.js';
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

/** The documents of a text; none if it is not YAML, for callers to whom that fault is someone else's to report. */
export function documentsIn(text: string): unknown[] {
  try {
    return parseYaml(text, undefined);
  } catch (caught) {
    if (caught instanceof FleetwrightError) return [];
    throw caught;
  }
}
