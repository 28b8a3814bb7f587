import type { DataMap, DataPath } from '../base/data.js';
import type { SourceRef } from '../yaml/locate.js';
import type { InlineText } from './inline-text.js';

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
  // The suffix that kustomize adds to a generated name, and its update of a field that names a renamed object.
  | 'hash'
  | 'reference'
  // A kustomization lists the file or folder that the object comes from. That changes nothing.
  | 'listed'
  // All that the real kustomize did, which cannot be told apart.
  | 'kustomize';

/** A place in a file, or in YAML that is written there as a string. */
export interface TextRef extends SourceRef {
  readonly inline?: { readonly text: InlineText; readonly document: number; readonly path: DataPath };
  /** Given where the file is not read as YAML. */
  readonly line?: number;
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
  /** The field of another object that a replacement copied. */
  readonly from?: { readonly step: Step; readonly path: DataPath };
}

export interface Cause {
  readonly kind: StepKind;
  /** The document or entry that made the step. */
  readonly source: TextRef;
  /** The entry belongs to a component. */
  readonly inComponent?: boolean;
}

export interface Step extends Cause {
  /** The object afterwards; none if the step deleted it. */
  readonly node: Readonly<DataMap> | undefined;
  readonly writes: readonly FieldWrite[];
  readonly previous?: Step;
}
