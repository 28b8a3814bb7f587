/** The steps that made each object. A build records them only when it is run again to answer a question. */

import type { DataMap, DataPath } from '../base/data.js';
import type { SourceRef } from '../yaml/locate.js';
import type { Resource } from './resource.js';

export type StepKind =
  | 'resource'
  | 'generator'
  | 'patch'
  | 'namespace'
  | 'name'
  | 'label'
  | 'annotation'
  | 'replicas'
  | 'image'
  | 'replacement'
  | 'hash'
  | 'reference';

/** A place in a file, or in YAML that is written there as a string. */
export interface TextRef extends SourceRef {
  readonly inline?: { readonly text: string; readonly document: number; readonly path: DataPath };
}

/** A field that a step set, even if to the value that it had. */
export interface FieldWrite {
  /** In the object after the step. */
  readonly path: DataPath;
  readonly source: TextRef;
  /** The node that is written at `source`, if the fields below `path` have places of their own in it. */
  readonly node?: unknown;
  /** `node` was merged into what was there, where otherwise it took its place. */
  readonly merged?: true;
}

export interface Step {
  readonly kind: StepKind;
  /** The document or entry that made the step. */
  readonly source: TextRef;
  /** The kustomization file of the component that it belongs to. */
  readonly component?: string;
  /** The object afterwards; none if the step deleted it. */
  readonly node: Readonly<DataMap> | undefined;
  readonly writes: readonly FieldWrite[];
  readonly previous?: Step;
}

export type Cause = Pick<Step, 'kind' | 'source' | 'component'>;

/** Notes what `cause` has just made of a traced resource. Any other resource is returned as it is. */
export function recorded(resource: Resource, cause: Cause, writes: () => readonly FieldWrite[]): Resource {
  const previous = resource.lastStep;
  if (!previous) return resource;
  const made = writes();
  if (made.length === 0 && previous.node === resource.node) return resource;
  return { ...resource, lastStep: { ...cause, node: resource.node, writes: made, previous } };
}

/** Starts the trace of an object that a file holds. */
export function traced(resource: Resource): Resource {
  const { node, source } = resource;
  return { ...resource, lastStep: { kind: 'resource', source, node, writes: [{ path: [], source, node }] } };
}

/** A place below another, inside its inline text if it has any. */
export function within(source: TextRef, ...path: DataPath): TextRef {
  const { inline } = source;
  return inline
    ? { ...source, inline: { ...inline, path: [...inline.path, ...path] } }
    : { ...source, path: [...source.path, ...path] };
}
