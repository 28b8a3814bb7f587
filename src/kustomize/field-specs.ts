import type { DataMap } from '../base/data.js';
import { remember } from '../base/remember.js';
import { fail } from '../diagnostics/diagnostic.js';
import { NeedsKustomize } from './files.js';
import { field, isMapNode, isNullNode, withField } from './node.js';
import { describeResource, isSelected, type KindSelector, type Resource, withNode } from './resource.js';

/** A field that a transformer edits, in the kinds that it selects. Lists on the way are entered item by item. */
export interface FieldSpec extends KindSelector {
  readonly path?: string;
  readonly create?: boolean;
}

/** Gives a field's new value. It gets `undefined` for a field that is being created. */
type Edit = (value: unknown) => unknown;

interface Step {
  readonly key: string;
  /** Written `key[]`: a list, which is never created. */
  readonly list: boolean;
}

const stepsByPath = new Map<string, readonly Step[]>();

function stepsOf(path: string): readonly Step[] {
  const steps = path
    .replace(/^\//, '')
    .split(/(?<!\\)\//)
    .map((part) => ({ key: part.replaceAll('\\/', '/').replace(/\[\]$/, ''), list: part.endsWith('[]') }));
  // kustomize reads such steps as indexes, wildcards or filters.
  if (steps.some(({ key }) => /^(?:[-+]?\d*|\*|\[.*\])$|^\s|\s$/.test(key))) {
    throw new NeedsKustomize(`the field path ${path}`);
  }
  return steps;
}

/** Edits the fields at a path, copying only what changes. */
export function editPath(resource: Resource, { path = '', create = false }: FieldSpec, edit: Edit): Resource {
  const steps = remember(stepsByPath, path, () => stepsOf(path));
  const visit = (node: unknown, depth: number): unknown => {
    const step = steps[depth];
    if (!step) return edit(node);
    if (isNullNode(node)) return node;
    if (Array.isArray(node)) return mapItems(node, (item) => visit(item, depth));
    if (!isMapNode(node)) refuseField(resource, steps[depth - 1]?.key ?? path, 'a map or a list');
    const before = field(node, step.key);
    let child = before;
    if (step.list || !create) {
      if (before === undefined) return node;
      if (step.list && isNullNode(before)) child = [];
    } else if (isNullNode(before)) child = depth + 1 < steps.length ? {} : undefined;
    const after = visit(child, depth + 1);
    return after === before ? node : withField(node, step.key, after);
  };
  return withNode(resource, visit(resource.node, 0) as DataMap);
}

export function editFields(resource: Resource, specs: readonly FieldSpec[], edit: Edit): Resource {
  let edited = resource;
  for (const spec of specs) if (isSelected(edited.id, spec)) edited = editPath(edited, spec, edit);
  return edited;
}

/** `map`, but the same list if no item changes. */
export function mapItems(items: readonly unknown[], change: Edit): readonly unknown[] {
  const changed = items.map((item) => change(item));
  return changed.some((item, index) => item !== items[index]) ? changed : items;
}

export function refuseField(resource: Resource, name: string, expected: string): never {
  return fail('invalid-field', `${describeResource(resource)}: kustomize expects ${name} to be ${expected}`, {
    hint: `Correct it in ${resource.source.file}, or in the patch that sets it.`,
  });
}
