/** The steps that made each object. A build records them only when it is run again to answer a question. */

import type { DataPath } from '../base/data.js';
import type { Resource } from './resource.js';
import type { Cause, FieldWrite, Step, TextRef } from './step.js';

/** Starts the trace of an object that a file holds. */
export function firstStep({ node, source }: Pick<Resource, 'node' | 'source'>): Step {
  return { kind: 'resource', source, node, writes: [{ path: [], source, node }] };
}

/** Notes what `cause` has just made of a traced resource. Any other resource is returned as it is. */
export function recorded(resource: Resource, cause: Cause, writes: readonly FieldWrite[] = []): Resource {
  const { node, lastStep: previous } = resource;
  if (!previous || (writes.length === 0 && previous.node === node && cause.kind !== 'listed')) return resource;
  return { ...resource, written: undefined, lastStep: { ...cause, node, writes, previous } };
}

/** Notes fields that a transformer has set in a traced resource, until the whole step is recorded. */
export function withWritten(resource: Resource, paths: readonly DataPath[] | undefined): Resource {
  return paths?.length ? { ...resource, written: [...(resource.written ?? []), ...paths] } : resource;
}

/** A place below another, inside its inline text if it has any. */
export function within(source: TextRef, ...path: DataPath): TextRef {
  const { inline } = source;
  return inline
    ? { ...source, inline: { ...inline, path: [...inline.path, ...path] } }
    : { ...source, path: [...source.path, ...path] };
}
