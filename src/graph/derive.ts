import { remember } from '../base/remember.js';

/**
 * `from(input)`, remembered by the identity of both. Rendered objects never change and clusters share them, so this is
 * quicker than any key made from their content. `from` must read no file, and so is never out of date.
 */
export type Derive = <Input extends object, Value>(from: (input: Input) => Value, input: Input) => Value;

export function newDerive(): Derive {
  const results = new WeakMap<object, WeakMap<object, unknown>>();
  return <Input extends object, Value>(from: (input: Input) => Value, input: Input) => {
    const known = remember(results, from, newStore);
    let value = known.get(input) as Value | undefined;
    if (value === undefined) {
      value = from(input);
      known.set(input, value);
    }
    return value;
  };
}

const newStore = (): WeakMap<object, unknown> => new WeakMap();
