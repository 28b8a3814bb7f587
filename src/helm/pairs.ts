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
