/** The steps that made each object. A build records them only when it is run again to answer a question. */

import type { DataPath } from '../base/data.js';
import type { Resource } from './resource.js';
import type { Cause, FieldWrite, TextRef } from './step.js';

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
