import { type DataPath, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { FleetwrightError, type Location } from '../diagnostics/diagnostic.js';
import { type FileTree, readText } from '../workspace/tree/tree.js';
import { below, locate, type SourceRef } from '../yaml/locate.js';
import { parseYaml } from '../yaml/parse.js';
import type { FluxObject } from './model.js';

/** Where a field of an object was written: in the last patch that sets it, else in the object's own document. */
export function locateField(
  workspaceTree: FileTree | undefined,
  { object, source, patches = [], substitution, tree = workspaceTree }: FluxObject,
  path: DataPath,
  part: 'key' | 'value' = 'value',
): Location {
  if (!tree) return { file: source.file };
  const built = substitution?.before ?? object;
  for (const patch of patches.toReversed()) {
    const inside = placeInPatch(dataAt(tree, patch), built, path);
    if (inside) return locate(tree, below(patch, ...inside), part);
  }
  const written = dataAt(tree, source);
  // A generator or project entry has none of the object's fields.
  const isDocument = stringAt(written, ['kind']) !== undefined;
  return locate(tree, isDocument ? below(source, ...matchingPath(written, built, path)) : source, part);
}

/** The path within a patch that sets a field. Within inline text there is none, and the text itself is the place. */
function placeInPatch(patch: unknown, object: unknown, path: DataPath): DataPath | undefined {
  const inline = typeof patch === 'string' ? patch : stringAt(patch, ['patch']);
  if (inline !== undefined)
    return documentsIn(inline).some((data) => placeInPatch(data, object, path)) ? [] : undefined;
  if (Array.isArray(patch)) {
    const index = patch.findLastIndex((operation) => placeInPatch(operation, object, path));
    return index < 0 ? undefined : [index];
  }
  const pointer = stringAt(patch, ['op']) === undefined ? undefined : stringAt(patch, ['path']);
  if (pointer !== undefined) {
    const steps = pointer.split('/').slice(1);
    const sets = (step: string, at: number): boolean =>
      step === '-'
        ? valueAt(object, [...path.slice(0, at), Number(path[at]) + 1]) === undefined && at < path.length
        : step.replaceAll('~1', '/').replaceAll('~0', '~') === String(path[at]);
    return steps.every(sets) ? ['value', ...path.slice(steps.length)] : undefined;
  }
  // Every patch repeats the fields that name its object, and the maps on the way to what it sets.
  if (path.length < 2 || (path[0] === 'metadata' && path.length === 2)) return undefined;
  const inside = matchingPath(patch, object, path);
  return valueAt(patch, inside) === undefined ? undefined : inside;
}

/** `path` in `object`, as a path in the data that it was made from. Patches reorder lists, so items go by name. */
function matchingPath(written: unknown, object: unknown, path: DataPath): DataPath {
  const steps: (string | number)[] = [];
  for (const [at, step] of path.entries()) {
    const list = valueAt(written, steps);
    const name = stringAt(object, [...path.slice(0, at + 1), 'name']);
    const isNamed = (item: unknown): boolean => stringAt(item, ['name']) === name;
    const moved = Array.isArray(list) && name !== undefined && !isNamed(list[Number(step)]);
    steps.push(moved ? list.findIndex(isNamed) : step);
  }
  return steps;
}

const documentsByTree = new WeakMap<FileTree, Map<string, unknown[]>>();

function dataAt(tree: FileTree, { file, document, path }: SourceRef): unknown {
  const files = remember(documentsByTree, tree, () => new Map());
  const documents = remember(files, file, () => documentsIn(readText(tree, file) ?? ''));
  return valueAt(documents[document], path);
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
