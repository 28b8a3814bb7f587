import { type DataMap, type DataPath, isMap, pointerKeys, setKey, stringAt, valueAt } from '../../base/data.js';

/** What the operations of a JSON patch write, put together as the part of an object that they make. */
export interface PatchedPart {
  readonly data: DataMap;
  /** The path within the patch of the value at a path of `data`. */
  writtenAt(path: DataPath): DataPath;
}

export function isJsonPatch(data: unknown): data is readonly unknown[] {
  return Array.isArray(data) && data.length > 0 && data.every((operation) => stringAt(operation, ['op']));
}

/** Lists become maps by index, since a patch gives only some of their items. */
export function patchedPart(operations: readonly unknown[]): PatchedPart {
  const data: DataMap = {};
  const writers = new Map<string, number>();
  for (const [index, operation] of operations.entries()) {
    if (!['add', 'replace'].includes(stringAt(operation, ['op']) ?? '')) continue;
    const steps = pointerKeys(stringAt(operation, ['path']) ?? '').map((key) => (key === '-' ? `+${index}` : key));
    let owner = data;
    for (const step of steps.slice(0, -1)) {
      const child = valueAt(owner, [step]);
      // A copy, since the child may be a value of an earlier operation.
      const copy = isMap(child) || Array.isArray(child) ? { ...child } : {};
      setKey<unknown>(owner, step, copy);
      owner = copy;
    }
    setKey(owner, steps.at(-1) ?? '', valueAt(operation, ['value']));
    writers.set(steps.join('\0'), index);
  }
  return {
    data,
    writtenAt(path) {
      // Of the operations that write this path or one above it, the last one counts.
      let place: DataPath = [-1];
      for (let depth = 1; depth <= path.length; depth++) {
        const index = writers.get(path.slice(0, depth).join('\0')) ?? -1;
        if (index > Number(place[0])) place = [index, 'value', ...path.slice(depth)];
      }
      // No operation writes it, so the path leads nowhere, yet stays apart from that of any other such field.
      return place[0] === -1 ? [-1, ...path] : place;
    },
  };
}

/** The kind that a patch with no target is for, where its paths tell. */
export function kindPatched({ data }: PatchedPart): string {
  const has = (...path: string[]): boolean => valueAt(data, ['spec', ...path]) !== undefined;
  if (has('values') || has('chart', 'spec')) return 'HelmRelease';
  return has('images') ? 'Kustomization' : '';
}
