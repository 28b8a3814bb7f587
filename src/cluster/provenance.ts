/** The one answer to "who wrote this field": kustomize, the spec of a Kustomization, then substitution. */

import { type DataPath, formatPath, startsWithPath, stringAt, valueAt } from '../base/data.js';
import type { Location } from '../diagnostics/diagnostic.js';
import type { FluxObject, SubstitutedField } from '../flux/model.js';
import { INLINE_VARIABLES, variableSources, variablesIn } from '../flux/variables.js';
import { type BuildWrite, buildWrites, placeOfField, placeOfStep, type WriteOptions } from '../flux/writes.js';
import { describeObject } from '../kubernetes/object.js';
import { type FieldPath, follow } from '../kustomize/field-history.js';
import { describeResource, idOf } from '../kustomize/resource.js';
import type { Step } from '../kustomize/step.js';
import { documentsIn } from '../yaml/parse.js';

export type { FieldPath };

export interface Write extends Location, Pick<BuildWrite, 'age' | 'at'> {
  readonly by: BuildWrite['by'] | 'substitution';
  /** What the field held afterwards, in clear. It is undefined if the field was removed. */
  readonly value: unknown;
  /** The entry belongs to a kustomize component. */
  readonly inComponent?: boolean;
  /** The Kustomization whose spec made the write, as `Kustomization/NAMESPACE/NAME`. */
  readonly kustomization?: string;
  /** For a substitution: the variable. The place is where it was set, or where it is used if it has no value. */
  readonly variable?: { readonly name: string; readonly from?: string };
  /** For a replacement: the field that was copied, and where that got its value. */
  readonly copied?: Location & { readonly object: string; readonly field: string; readonly kind: string };
}

/** What is known of the cluster around an object. The less is given, the less a write can name. */
export interface Surroundings extends Omit<WriteOptions, 'part'> {
  /** The ConfigMap or Secret of that name in a Kustomization's namespace. */
  readonly holderOf?: (definition: FluxObject, kind: string, name: string) => FluxObject | undefined;
  /** Where a project sets a variable of one of its Kustomizations. */
  readonly variableOf?: (definition: FluxObject, name: string) => { from: string; place: Location } | undefined;
}

/** Every write to a field, oldest first. The first call for a build runs that build again. */
export function writesTo(object: FluxObject, path: FieldPath, around: Surroundings = {}): Write[] {
  const writes: Write[] = [];
  const built = [...buildWrites(object, path, around)].reverse();
  const isVariable = INLINE_VARIABLES.every((step, depth) => step === path[depth]) && path.length === 4;
  const inProject = isVariable ? around.variableOf?.(object, String(path[3]))?.place : undefined;
  for (const write of built) {
    // kustomize works these out from the name that was written before, so that is the line to edit.
    const isDerived = write.by === 'hash' || write.by === 'reference';
    const { file, line, column, revision } = isDerived
      ? (writes.at(-1) ?? placeOfField(object, [...path.slice(0, -1), 'name'], around))
      : (inProject ?? write.location);
    writes.push({ ...describe(write), file, line, column, revision }, ...substitutedInSpec(write, around));
  }
  if (built.at(-1)?.by === 'commonMetadata' || built.at(-1)?.by === 'owner') return writes;
  return [...writes, ...substitutions(object, path, around)];
}

function describe({ by, value, age, at, inComponent, spec, from }: BuildWrite): Write {
  const [origin] = from?.writes() ?? [];
  const id = idOf(from?.step.node);
  return {
    by,
    value,
    age,
    at,
    ...(inComponent && { inComponent }),
    ...(spec && { kustomization: describeObject(spec.definition.object) }),
    ...(from && {
      copied: {
        ...origin?.location,
        object: describeResource({ id, node: from.step.node ?? {} }),
        kind: id.kind,
        field: formatPath(from.path),
      },
    }),
  };
}

function substitutedAt({ object, substitution }: FluxObject, path: FieldPath): SubstitutedField | undefined {
  const found = follow(object, path);
  if (found.node === undefined) return undefined;
  return substitution?.fields.find(({ path: at, inKey }) => !inKey && startsWithPath(found.path, at));
}

/** One write for each variable in a field, or one for a field that has only escapes. */
function substitutions(object: FluxObject, path: FieldPath, around: Surroundings, only?: string): Write[] {
  const { names = [], text } = substitutedAt(object, path) ?? {};
  const value = follow(object.object, path).node;
  // With no variable in it, a field still changes where `$$` stands for `$`.
  if (text !== undefined && names.length === 0 && only === undefined && value !== text)
    return [{ by: 'substitution', value, age: -1, ...placeOfField(object, path, around) }];
  const definition = around.ownerOf?.(object);
  return names
    .filter((name) => only === undefined || new RegExp(`\\$\\{#?${name}\\b`).test(only))
    .map((name): Write => {
      const set = definition && variableOrigin(definition, name, around);
      const place = set?.place ?? placeOfField(object, path, around);
      return { by: 'substitution', value, age: -1, variable: { name, ...(set && { from: set.from }) }, ...place };
    });
}

/** A parent may have substituted into the field of the spec that made a write. */
function substitutedInSpec({ spec, value, age, at }: BuildWrite, around: Surroundings): Write[] {
  if (!spec || value === undefined) return [];
  const { definition, field, inline } = spec;
  // Of the variables in a patch, only those in the field itself count.
  const patch = inline && substitutedAt(definition, field)?.text;
  const text = inline && (stringAt(documentsIn(patch ?? '')[inline.document], inline.path) ?? '');
  return substitutions(definition, field, around, text).flatMap((write) =>
    write.variable ? { ...write, value, age, at } : [],
  );
}

/** Where a Kustomization gets a variable: inline, or else from the last `substituteFrom` object that has it. */
function variableOrigin(
  definition: FluxObject,
  name: string,
  around: Surroundings,
  asked: readonly FluxObject[] = [definition],
): { from: string; place: Location } | undefined {
  const origin = (holder: FluxObject, path: DataPath): { from: string; place: Location } => {
    // A value that is only handed down from a parent is set where the parent gets it.
    const field = substitutedAt(holder, path);
    const parent = field?.text === `\${${field?.names[0]}}` ? around.ownerOf?.(holder) : undefined;
    const further =
      parent && !asked.includes(parent) && variableOrigin(parent, field?.names[0] ?? '', around, [...asked, parent]);
    return further || { from: describeObject(holder.object), place: placeOfField(holder, path, around) };
  };
  const inProject = around.variableOf?.(definition, name);
  if (inProject) return inProject;
  if ((valueAt(definition.object, [...INLINE_VARIABLES, name]) ?? null) !== null) {
    return origin(definition, [...INLINE_VARIABLES, name]);
  }
  for (const source of variableSources(definition).toReversed()) {
    const holder = around.holderOf?.(definition, source.kind, source.name);
    if (!holder || !variablesIn(holder).values.has(name)) continue;
    return origin(holder, [valueAt(holder.object, ['stringData', name]) === undefined ? 'data' : 'stringData', name]);
  }
  return undefined;
}

/** The steps of an object's build that `wanted` picks, oldest first, each with its place. */
export function stepsOf(
  object: FluxObject,
  around: Surroundings,
  wanted: (step: Step) => boolean,
): (Location & { step: Step })[] {
  const trace = object.trace?.();
  if (!trace) return [];
  const definition = around.ownerOf?.(object) ?? trace.definition;
  const steps: (Location & { step: Step })[] = [];
  for (let step: Step | undefined = trace.lastStep; step; step = step.previous) {
    if (wanted(step))
      steps.unshift({ ...placeOfStep(object, { ...trace, definition }, step.source, around).location, step });
  }
  return steps;
}

/** The files that had a hand in building an object: its own, its patches, the kustomizations on the way, and more. */
export function filesBehind(object: FluxObject): string[] {
  const trace = object.trace?.();
  if (!trace) return [object.source.file];
  const files = new Set<string>();
  const steps = new Set([trace.lastStep]);
  // A set's loop also visits what is added during it.
  for (const step of steps) {
    for (const { source } of [step, ...step.writes]) {
      const place = trace.resolve(source);
      if ('file' in place) files.add(place.file);
    }
    for (const earlier of [step.previous, ...step.writes.map(({ from }) => from?.step)])
      if (earlier) steps.add(earlier);
  }
  return [...files];
}

/** One side of a changed field. `owner` is the Kustomization that applies the object. */
export interface Side {
  readonly object: FluxObject;
  readonly owner?: FluxObject;
}

/**
 * The line through which a change reached a field: the newest write, on either side, in a file that the change
 * edited. There may be none, as when a variable changed elsewhere.
 */
export function editedPlace(
  sides: { readonly before?: Side; readonly after?: Side },
  path: FieldPath,
  isEdited: (file: string) => boolean,
  around: Surroundings = {},
): Location | undefined {
  const known = [sides.after, sides.before].filter((side) => side !== undefined);
  for (const { object, owner } of known) {
    const ownerOf = (of: FluxObject): FluxObject | undefined => (of === object && owner) || around.ownerOf?.(of);
    const places = writesTo(object, path, { ...around, ownerOf }).flatMap((write) => [write.copied ?? {}, write]);
    const place: Location | undefined = places.findLast(({ file }: Location) => file !== undefined && isEdited(file));
    if (place) return { file: place.file, line: place.line, column: place.column };
  }
  return undefined;
}
