import { meetUnknown, Unknown } from './run.js';

/** A CEL map whose values are made when they are first read, since an expression reads few of an object's fields. */
export abstract class LazyMap extends Map<string, unknown> {
  protected abstract names(): readonly string[];

  /** Gives undefined for a key that the map lacks. */
  protected abstract make(key: string): unknown;

  override get(key: string): unknown {
    let value = super.get(key);
    if (value === undefined && typeof key === 'string') {
      value = this.make(key);
      if (value !== undefined) super.set(key, value);
    }
    return value instanceof Unknown ? meetUnknown(value) : value;
  }

  override has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  /** Whether an expression has been given the value at this path, through maps of this kind. */
  hasGiven([key, ...rest]: readonly string[]): boolean {
    const value = super.get(key ?? '');
    return value instanceof LazyMap && rest.length > 0 ? value.hasGiven(rest) : value !== undefined;
  }

  override get size(): number {
    return this.names().length;
  }

  override keys(): MapIterator<string> {
    return this.names().values();
  }

  override [Symbol.iterator](): MapIterator<[string, unknown]> {
    return this.names()
      .map((key): [string, unknown] => [key, this.get(key)])
      .values();
  }

  /** The library calls this only to take the first value's type for that of all. Ours are of mixed types. */
  override entries(): MapIterator<[string, unknown]> {
    return [].values();
  }

  /** The library tells a value's type by its constructor. */
  protected static passAsMap(type: { readonly prototype: LazyMap }): void {
    type.prototype.constructor = Map;
  }
}

/** A map of the given names, each made by `make`. */
export class ComputedMap extends LazyMap {
  static {
    LazyMap.passAsMap(ComputedMap);
  }

  readonly #names: readonly string[];
  readonly #make: (key: string) => unknown;

  constructor(names: readonly string[], make: (key: string) => unknown) {
    super();
    this.#names = names;
    this.#make = make;
  }

  protected names(): readonly string[] {
    return this.#names;
  }

  protected make(key: string): unknown {
    return this.#make(key);
  }
}

/** The variables of an expression, any of which may be an `Unknown`. */
export function bindings(values: Readonly<Record<string, unknown>>): ComputedMap {
  return new ComputedMap(Object.keys(values), (name) => (Object.hasOwn(values, name) ? values[name] : undefined));
}
