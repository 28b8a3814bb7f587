import type { DataMap, DataPath } from '../base/data.js';
import type { SourceRef } from '../yaml/locate.js';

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
