import { isDeepStrictEqual } from 'node:util';
import { type DataPath, formatPath, isCollection, valueAt } from '../base/data.js';
import { fillMasked } from './masks.js';
import { SENSITIVE_TEXT, UNKNOWN_TEXT, type ValueChange } from './model.js';
import { type SecretTest, scrub } from './secrets.js';

/** One attribute that differs. A side that has no value is absent. */
export interface AttributeChange {
  /** Empty for the value as a whole. */
  readonly path: string;
  readonly before?: unknown;
  readonly after?: unknown;
}

/** A change's values as they may be shown: masked, scrubbed, and with unknown parts spelled out. */
export interface ShownValues {
  readonly before: unknown;
  readonly after: unknown;
  readonly attributes: readonly AttributeChange[];
}

interface Side {
  readonly clear: unknown;
  readonly shown: unknown;
}

export function showValues(change: ValueChange, isSecret: SecretTest): ShownValues {
  const side = (clear: unknown, mask: unknown): Side => ({
    clear,
    shown: clear === null ? null : scrub(fillMasked(clear, mask, SENSITIVE_TEXT), isSecret),
  });
  const before = side(change.before, change.beforeSensitive);
  const after = side(fillMasked(change.after, change.afterUnknown, UNKNOWN_TEXT), change.afterSensitive);
  return { before: before.shown, after: after.shown, attributes: [...differences(before, after, [])] };
}

/** Compares the clear values, so that a changed secret is listed, but gives only the shown ones. */
function* differences(before: Side, after: Side, path: DataPath): Generator<AttributeChange> {
  if (isDeepStrictEqual(before.clear ?? null, after.clear ?? null)) return;
  const present = [before.shown, after.shown].filter((value) => value !== null && value !== undefined);
  const lists = present.filter(Array.isArray).length;
  const comparable = present.every(isCollection) && (lists === 0 || lists === present.length);
  const keys = comparable ? new Set(present.flatMap((value) => Object.keys(value))) : new Set<string>();
  if (keys.size === 0) {
    // What becomes sensitive, or stops being so, is hidden on both sides.
    const isHidden = present.includes(SENSITIVE_TEXT);
    const hide = (value: unknown): unknown =>
      value === null || value === undefined ? undefined : isHidden ? SENSITIVE_TEXT : value;
    yield { path: formatPath(path), before: hide(before.shown), after: hide(after.shown) };
  }
  for (const key of keys) {
    const part = ({ clear, shown }: Side): Side => ({ clear: valueAt(clear, [key]), shown: valueAt(shown, [key]) });
    yield* differences(part(before), part(after), [...path, lists > 0 ? Number(key) : key]);
  }
}
