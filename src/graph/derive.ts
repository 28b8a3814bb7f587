import { remember } from '../base/remember.js';

/**
 * `from(input)`, remembered by the identity of both. Rendered objects never change and clusters share them, so this is
 * quicker than any key made from their content. `from` must read no file, and so is never out of date.
 */
export type Derive = <Input extends object, Value>(from: (input: Input) => Value, input: Input) => Value;

export function newDerive(): Derive {
  const results = new WeakMap<object, WeakMap<object, unknown>>();
  return <Input extends object, Value>(from: (input: Input) => Value, input: Input) =>
    remember(
      remember(results, from, () => new WeakMap()),
      input,
      () => from(input),
    ) as Value;
}
