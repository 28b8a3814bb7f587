import type { DataMap, DataPath } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { BUILT_IN_PATHS, type FieldSpec } from './default-fields.js';
import { NeedsKustomize } from './files.js';
import { field, isMapNode, isNullNode, withField } from './node.js';
import { describeResource, isSelected, type Resource, withNode } from './resource.js';
import { withWritten } from './trace.js';

/** Gives a field's new value. It gets `undefined` for a field that is being created. */
type Edit = (value: unknown, wrote: Wrote) => unknown;

/** Tells a traced build that the field, or the one at a path below it, was set. */
export type Wrote = (...below: DataPath) => void;

const UNTRACED: Wrote = () => {};

interface Step {
  readonly key: string;
  /** Written `key[]`: a list, which is never created. */
  readonly list: boolean;
}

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

/** kustomize's own paths are followed in nearly every object, so they are split once. */
const BUILT_IN_STEPS: ReadonlyMap<string, readonly Step[]> = new Map(
  BUILT_IN_PATHS.map((path) => [path, stepsOf(path)]),
);

/** Edits the fields at a path, copying only what changes. */
export function editPath(resource: Resource, { path = '', create = false }: FieldSpec, edit: Edit): Resource {
  const steps = BUILT_IN_STEPS.get(path) ?? stepsOf(path);
  const written: DataPath[] | undefined = resource.lastStep && [];
  const at: (string | number)[] = [];
  const wrote: Wrote = written ? (...below) => void written.push([...at, ...below]) : UNTRACED;
  const enter = (key: string | number, node: unknown, depth: number): unknown => {
    at.push(key);
    const result = visit(node, depth);
    at.pop();
    return result;
  };
  const visit = (node: unknown, depth: number): unknown => {
    const step = steps[depth];
    if (!step) return edit(node, wrote);
    if (isNullNode(node)) return node;
    if (Array.isArray(node)) return mapItems(node, (item, index) => enter(index, item, depth));
    if (!isMapNode(node)) refuseField(resource, steps[depth - 1]?.key ?? path, 'a map or a list');
    const before = field(node, step.key);
    let child = before;
    if (step.list || !create) {
      if (before === undefined) return node;
      if (step.list && isNullNode(before)) child = [];
    } else if (isNullNode(before)) child = depth + 1 < steps.length ? {} : undefined;
    const after = enter(step.key, child, depth + 1);
    return after === before ? node : withField(node, step.key, after);
  };
  return withWritten(withNode(resource, visit(resource.node, 0) as DataMap), written);
}

export function editFields(resource: Resource, specs: readonly FieldSpec[], edit: Edit): Resource {
  let edited = resource;
  for (const spec of specs) if (isSelected(edited.id, spec)) edited = editPath(edited, spec, edit);
  return edited;
}

/** `map`, but the same list if no item changes. */
export function mapItems(
  items: readonly unknown[],
  change: (item: unknown, index: number) => unknown,
): readonly unknown[] {
  const changed = items.map((item, index) => change(item, index));
  return changed.some((item, index) => item !== items[index]) ? changed : items;
}

export function refuseField(resource: Resource, name: string, expected: string): never {
  return fail('invalid-field', `${describeResource(resource)}: kustomize expects ${name} to be ${expected}`, {
    hint: `Correct it in ${resource.source.file}, or in the patch that sets it.`,
  });
}
