import { covers, type DataMap, type DataPath, formatPath, isMap, startsWithPath } from '../base/data.js';
import { leakedKeys, MASK } from '../cluster/redact.js';
import { looksLikeSecret } from '../cluster/secret-flow.js';
import type { FluxObject } from '../flux/model.js';

export function specOf({ object: { spec } }: FluxObject): Readonly<DataMap> {
  return isMap(spec) ? spec : {};
}

export function samePath(left: DataPath, right: DataPath): boolean {
  return left.length === right.length && startsWithPath(left, right);
}

/** Whether a field is encrypted, or holds a variable that is unknown offline. */
export function isUnknown({ unknownPaths }: FluxObject, path: DataPath): boolean {
  return unknownPaths !== undefined && covers(unknownPaths, path);
}

/** Whether a field is unknown, or has a part that is. */
export function isPartlyUnknown(rendered: FluxObject, path: DataPath): boolean {
  return isUnknown(rendered, path) || (rendered.unknownPaths ?? []).some((part) => startsWithPath(part, path));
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
  const leaked = looksLikeSecret(rendered.object) ? leakedKeys(rendered.object) : [];
  return formatPath(written.map((step) => (leaked.includes(String(step)) ? MASK : step))) || 'the object';
}
