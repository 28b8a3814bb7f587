import { isDeepStrictEqual } from 'node:util';
import { type DataPath, isMap, valueAt } from '../base/data.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { ChartObject } from './model.js';

/** For each object, the one that another run of the same chart made in its place: by name, else by template. */
export function counterparts(
  objects: readonly ChartObject[],
  others: readonly ChartObject[],
): (KubeObject | undefined)[] {
  const unmatched = new Set(others);
  const take = ({ object, template }: ChartObject, byName: boolean): KubeObject | undefined => {
    for (const other of unmatched) {
      const isAlike = other.object.kind === object.kind && other.template === template;
      if (!isAlike || (byName && other.object.metadata.name !== object.metadata.name)) continue;
      unmatched.delete(other);
      return other.object;
    }
    return undefined;
  };
  const namesakes = objects.map((item) => take(item, true));
  return objects.map((item, index) => namesakes[index] ?? take(item, false));
}

/** The fields of `real` that have another value in `other`, or none. */
export function differences(real: unknown, other: unknown, path: DataPath = []): DataPath[] {
  if (isDeepStrictEqual(real, other)) return [];
  if (typeof real !== 'object' || real === null) return [path];
  // Keys may be secret too, and only masking their map hides them.
  const renamed =
    isMap(real) && path.length > 1 && Object.keys(real).some((key) => valueAt(other, [key]) === undefined);
  if (renamed) return [path];
  return Object.entries(real).flatMap(([key, item]) =>
    differences(item, valueAt(other, [key]), [...path, Array.isArray(real) ? Number(key) : key]),
  );
}
