import { type DataMap, type DataPath, formatPath, isMap, stringAt } from '../base/data.js';
import type { FluxObject } from '../flux/model.js';
import { covers } from '../flux/variables.js';

export function specOf({ object: { spec } }: FluxObject): Readonly<DataMap> {
  return isMap(spec) ? spec : {};
}

export function samePath(left: DataPath, right: DataPath): boolean {
  return left.length === right.length && covers([left], right);
}

/** Whether a field is encrypted, or holds a variable that is unknown offline. */
export function isUnknown({ unknownPaths }: FluxObject, path: DataPath): boolean {
  return unknownPaths !== undefined && covers(unknownPaths, path);
}

/** Whether a field is unknown, or holds a Secret's value and so may not be put in a message. */
export function isHidden(rendered: FluxObject, path: DataPath): boolean {
  return isUnknown(rendered, path) || (rendered.secretPaths !== undefined && covers(rendered.secretPaths, path));
}

/** A field's name for a message. A key that a Secret's value went into is named as it was written. */
export function fieldName(rendered: FluxObject, path: DataPath): string {
  const keys = rendered.substitution?.fields.filter((field) => field.inKey && isHidden(rendered, field.path)) ?? [];
  const written = path.map(
    (step, depth) => keys.find((key) => samePath(key.path, path.slice(0, depth + 1)))?.text ?? step,
  );
  return formatPath(written) || 'the object';
}

/** What an object's `kustomize.toolkit.fluxcd.io/NAME` annotation or label tells Flux, in lower case. */
export function fluxSetting({ object: { metadata } }: FluxObject, name: string): string | undefined {
  const key = `kustomize.toolkit.fluxcd.io/${name}`;
  return (stringAt(metadata.annotations, [key]) ?? stringAt(metadata.labels, [key]))?.toLowerCase();
}
