import type { DataPath } from '../../base/data.js';
import type { GoPattern } from '../../base/go-pattern.js';

/** The API server allows an expression a million units of cost, and each of our steps costs it at least one. */
export const MAX_STEPS = 1_000_000;

/** A value that only a live cluster knows. An expression whose result depends on one is not evaluated. */
export class Unknown {
  /** `what` follows "needs", as in "needs the live object". */
  constructor(readonly what: string) {}
}

/** An error that the API server's CEL raises too. */
export class CelError extends Error {}

/** A map that knows where it lies in its object. */
export interface Placed {
  path(): DataPath;
}

/**
 * What the expression that is running has done. The library hands no context to functions and maps, and evaluation is
 * synchronous, so they all write here.
 */
export const run: {
  steps: number;
  unknown?: Unknown;
  /** The field of a traced view that it read last. */
  lastMap?: Placed;
  lastKey?: string;
  /** The regular expressions that its program has compiled. */
  patterns?: Map<string, GoPattern>;
} = { steps: 0 };

// `&&`, `||`, `all` and `exists` pass over an error where the other operands decide, which is right for unknowns too.
const INTERRUPTION = new Error('interrupted');

export function meetUnknown(unknown: Unknown): never {
  run.unknown = unknown;
  throw INTERRUPTION;
}

export function spend(steps: number): void {
  run.steps += steps;
  if (run.steps > MAX_STEPS) throw INTERRUPTION;
}

/** Spends what it costs to go through a list, a map or a text once. */
export function metered<Value>(value: Value): Value {
  if (typeof value === 'string') spend(value.length >> 4);
  else if (Array.isArray(value) || value instanceof Uint8Array) spend(value.length);
  else if (typeof value === 'object' && value !== null)
    spend(value instanceof Map ? value.size : Object.keys(value).length);
  return value;
}

export function refuse(message: string): never {
  throw new CelError(message);
}
