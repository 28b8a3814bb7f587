/** The writes to a field up to substitution: those of kustomize, and those that come from a Kustomization's spec. */

import { type DataPath, valueAt } from '../base/data.js';
import type { Location } from '../diagnostics/diagnostic.js';
import { type FieldPath, fieldHistory, follow } from '../kustomize/field-history.js';
import type { Step, StepKind, TextRef } from '../kustomize/step.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { below, locate, revisionOf } from '../yaml/locate.js';
import type { FluxObject, ObjectTrace } from './model.js';

export interface BuildWrite {
  readonly by: Exclude<StepKind, 'listed'> | 'commonMetadata' | 'owner';
  readonly location: Location;
  /** Undefined if the field was removed. */
  readonly value: unknown;
  /** How many steps of the build came after it. What Flux does after the build counts below zero. */
  readonly age: number;
  /** The field in the object as that step of the build left it. */
  readonly at?: { readonly step: Step; readonly path: DataPath };
  readonly inComponent?: boolean;
  /** The field of a Kustomization that made the write. */
  readonly spec?: { readonly definition: FluxObject; readonly field: DataPath; readonly inline?: TextRef['inline'] };
  /** For a replacement: the object that it copied from, as it was then, and the writes to that field. */
  readonly from?: { readonly step: Step; readonly path: DataPath; writes(): Iterable<BuildWrite> };
}

export interface WriteOptions {
  /** The files of an object that does not name its own. */
  readonly tree?: FileTree;
  readonly part?: 'key' | 'value';
  /** The Kustomization that applies an object. Without it, one of those that share its build is taken. */
  readonly ownerOf?: (object: FluxObject) => FluxObject | undefined;
}

const OWNER_LABELS: Readonly<Record<string, DataPath>> = {
  'kustomize.toolkit.fluxcd.io/name': ['metadata', 'name'],
  'kustomize.toolkit.fluxcd.io/namespace': ['metadata', 'namespace'],
};

/** The writes to a field, newest first. Each is located only when it is reached. */
export function* buildWrites(object: FluxObject, path: FieldPath, options: WriteOptions): Generator<BuildWrite> {
  const trace = object.trace?.();
  const definition = options.ownerOf?.(object) ?? trace?.definition;
  const stamp = definition && stampWrite(object, path, definition, options);
  if (stamp) yield stamp;
  const built = pathAsBuilt(object, path);
  if (trace) {
    yield* tracedWrites(object, { ...trace, definition }, built, options);
    return;
  }
  const found = follow(object.substitution?.before ?? object.object, built);
  if (found.node === undefined) return;
  const tree = object.tree ?? options.tree;
  const source = object.writtenAt?.(found.path) ?? below(object.source, ...found.path);
  const location = tree ? locate(tree, source, options.part) : { file: source.file };
  yield { by: 'resource', location, value: found.node, age: 0 };
}

function* tracedWrites(
  object: FluxObject,
  trace: ObjectTrace,
  path: FieldPath,
  options: WriteOptions,
): Generator<BuildWrite> {
  for (const event of fieldHistory(trace.lastStep, path)) {
    const { step, value, from, age } = event;
    if (step.kind === 'listed') continue;
    yield {
      age,
      at: { step, path: event.path },
      by: step.kind,
      value,
      inComponent: step.inComponent,
      ...placeOfStep(object, trace, event.source, options),
      from: from && {
        ...from,
        writes: () => tracedWrites(object, { ...trace, lastStep: from.step }, from.path, options),
      },
    };
  }
}

/** The place of an entry or document of a traced build. */
export function placeOfStep(
  object: FluxObject,
  { resolve, definition }: ObjectTrace,
  given: TextRef,
  options: WriteOptions,
): Pick<BuildWrite, 'location' | 'spec'> {
  const source = resolve(given);
  const { inline } = source;
  const inText = (tree: FileTree | undefined, outer: Location): Location =>
    inline && tree ? inline.text.locate(tree, outer, inline.document, inline.path, options.part ?? 'value') : outer;
  const outerOptions = inline ? { ...options, part: 'value' as const } : options;
  if ('field' in source) {
    if (!definition) return { location: { file: object.source.file } };
    const spec = { definition, field: source.field, inline };
    // A project's patch may be a whole file, whose text `build` has copied in.
    const written = inline && definition.writtenAt?.(source.field);
    if (inline && written?.path.length === 0 && definition.tree) {
      return {
        location: locate(definition.tree, { ...written, document: inline.document, path: inline.path }, options.part),
        spec,
      };
    }
    const outer = placeOfField(definition, source.field, outerOptions);
    return {
      location: inText((written ?? definition.source).tree ?? definition.tree ?? options.tree ?? object.tree, outer),
      spec,
    };
  }
  const tree = object.tree ?? options.tree;
  if (source.line !== undefined || !tree)
    return { location: { file: source.file, line: source.line, ...revisionOf(tree) } };
  return { location: inText(tree, locate(tree, source, outerOptions.part)) };
}

/** The owner labels and `commonMetadata`, which Flux sets after the build. */
function stampWrite(
  { object, source, tree }: FluxObject,
  path: FieldPath,
  definition: FluxObject,
  options: WriteOptions,
): BuildWrite | undefined {
  const [top, map, key] = path;
  if (top !== 'metadata' || typeof map !== 'string' || typeof key !== 'string' || path.length > 3) return undefined;
  const value = valueAt(object, [top, map, key]);
  if (value === undefined || source === definition.source) return undefined;
  const common = ['spec', 'commonMetadata', map, key];
  const isCommon = valueAt(definition.object, common) === value;
  const field = isCommon ? common : map === 'labels' && Object.hasOwn(OWNER_LABELS, key) && OWNER_LABELS[key];
  if (!field) return undefined;
  const location = placeOfField(definition, field, { ...options, tree: options.tree ?? tree });
  return { by: isCommon ? 'commonMetadata' : 'owner', location, value, age: -2, spec: { definition, field } };
}

/** Substitution may change a key, or make a list or map out of one text. */
function pathAsBuilt({ substitution }: FluxObject, path: FieldPath): FieldPath {
  if (!substitution || follow(substitution.before, path).node !== undefined) return path;
  const built = [...path];
  for (const { path: at, text, inKey } of substitution.fields) {
    const isAbove = at.every((step, depth) => step === path[depth]);
    if (isAbove && inKey) built[at.length - 1] = text;
    else if (isAbove) return built.slice(0, at.length);
  }
  return built;
}

/** Characters that no plain name or image has. */
const UNUSUAL = /[^a-z\d.:/@-]+/g;

/** Where the value of a field was written. A field that is not there gives the nearest one above it that is. */
export function placeOfField(object: FluxObject, path: FieldPath, options: WriteOptions): Location {
  const existing = follow(object.object, path).path;
  for (let depth = existing.length; depth >= 0; depth--) {
    const write = authoredWrite(buildWrites(object, existing.slice(0, depth), options), options);
    if (write) return write.location;
  }
  return { file: object.source.file };
}

/** The newest write that a person would edit to mend the value. */
function authoredWrite(writes: Iterable<BuildWrite>, options: WriteOptions): BuildWrite | undefined {
  let partial: BuildWrite | undefined;
  for (const write of writes) {
    if (write.value === undefined) break;
    if (write.by === 'hash' || write.by === 'reference' || write.by === 'kustomize') continue;
    // A name prefix or a new tag writes only a part of the value. If the odd characters that make the value invalid
    // were there before it, the earlier write is the one to mend.
    const unusual = String(partial?.value ?? '').match(UNUSUAL);
    if (partial && !unusual?.every((text) => String(write.value).includes(text))) break;
    if (write.from && options.part !== 'key') return authoredWrite(write.from.writes(), options) ?? write;
    if (write.by !== 'name' && write.by !== 'image') return write;
    partial = write;
  }
  return partial;
}
