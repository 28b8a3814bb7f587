import { isCollection, isMap, valueAt } from '../base/data.js';

/** `value` with `text` at each part that `mask` marks. A marked part may be absent from the value, as unknowns are. */
export function fillMasked(value: unknown, mask: unknown, text: string): unknown {
  if (mask === true) return text;
  if (!marksAnything(mask)) return value;
  if (Array.isArray(mask)) {
    const items = Array.isArray(value) ? value : [];
    const length = Math.max(items.length, mask.lastIndexOf(true) + 1);
    return Array.from({ length }, (_, index) => fillMasked(items[index], mask[index], text));
  }
  const marked = Object.entries(isMap(mask) ? mask : {}).filter(([, part]) => marksAnything(part));
  const filled = marked.map(([key, part]) => [key, fillMasked(valueAt(value, [key]), part, text)]);
  return Object.fromEntries([...Object.entries(isMap(value) ? value : {}), ...filled]);
}

export function marksAnything(mask: unknown): boolean {
  return mask === true || (isCollection(mask) && Object.values(mask).some(marksAnything));
}

/** The parts of `value` that `mask` marks. */
export function* maskedParts(value: unknown, mask: unknown): Generator<unknown> {
  if (mask === true) yield value;
  else if (isCollection(mask)) {
    for (const [key, part] of Object.entries(mask)) if (part !== false) yield* maskedParts(valueAt(value, [key]), part);
  }
}
