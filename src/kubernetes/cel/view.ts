import { type DataMap, type DataPath, isMap, withValueAt } from '../../base/data.js';
import type { Schema } from '../schema/schema.js';
import { LazyMap } from './lazy-map.js';
import { meetUnknown, type Placed, run, Unknown } from './run.js';

/** How parsed data becomes what an expression sees. A CRD's rules and a policy see one object differently. */
export interface Reading {
  /** The value of a field, with its default. Undefined if the map has no such field. */
  field(map: Readonly<DataMap>, key: string, schema: Schema | undefined): unknown;
  /** The keys that `field` may have a value for, beside those that the map was written with. */
  defaulted(schema: Schema | undefined): readonly string[];
  /** The CEL value of a string, number or boolean. */
  scalar(value: unknown, schema: Schema | undefined): unknown;
  /** The field that a name in an expression stands for. */
  unescape?(name: string, schema: Schema | undefined): string;
  child(schema: Schema | undefined, key: string): Schema | undefined;
}

const HIDDEN = new Unknown('a value that is encrypted or unknown offline');

/** A copy of `value` in which an expression cannot read the given fields. */
export function withUnknowns<Value>(value: Value, paths: readonly DataPath[] = []): Value {
  // The deepest come first, so that no path leads through a value that is already hidden.
  const sorted = [...paths].sort((left, right) => right.length - left.length);
  return sorted.reduce((copy, path) => withValueAt(copy, path, HIDDEN), value);
}

/** Whole numbers are CEL's int, as they are when the server reads JSON. */
export function plainScalar(value: unknown): unknown {
  return typeof value === 'number' && Number.isSafeInteger(value) ? BigInt(value) : value;
}

/** Parsed data as a CEL value. If `isTraced`, `run` notes the last field that an expression reads in it. */
export function viewOf(value: unknown, schema: Schema | undefined, reading: Reading, isTraced = false): unknown {
  return convert(value, schema, reading, isTraced ? [] : undefined);
}

function convert(value: unknown, schema: Schema | undefined, reading: Reading, path: DataPath | undefined): unknown {
  if (value === null || value instanceof Unknown) return value;
  if (isMap(value)) return new View(value, schema, reading, path);
  if (!Array.isArray(value)) return reading.scalar(value, schema);
  const items = value.map((item, index) => convert(item, schema?.items, reading, path && [...path, index]));
  return items.find((item) => item instanceof Unknown) ?? items;
}

class View extends LazyMap implements Placed {
  static {
    LazyMap.passAsMap(View);
  }

  readonly #data: Readonly<DataMap>;
  readonly #schema: Schema | undefined;
  readonly #reading: Reading;
  readonly #path: DataPath | undefined;

  constructor(data: Readonly<DataMap>, schema: Schema | undefined, reading: Reading, path: DataPath | undefined) {
    super();
    this.#data = data;
    this.#schema = schema;
    this.#reading = reading;
    this.#path = path;
  }

  path(): DataPath {
    return this.#path ?? [];
  }

  override get(key: string): unknown {
    // An expression that serves several kinds asks for the kind, which is never the field at fault.
    if (this.#path && key !== 'kind') {
      run.lastMap = this;
      run.lastKey = key;
    }
    return super.get(key);
  }

  protected names(): readonly string[] {
    const candidates = new Set([...Object.keys(this.#data), ...this.#reading.defaulted(this.#schema)]);
    return [...candidates].filter((key) => {
      const value = this.#reading.field(this.#data, key, this.#schema);
      // Whether the server adds such a field is not known either.
      if (value instanceof Unknown && !Object.hasOwn(this.#data, key)) meetUnknown(value);
      return value !== undefined;
    });
  }

  protected make(name: string): unknown {
    const reading = this.#reading;
    const key = reading.unescape?.(name, this.#schema) ?? name;
    const value = reading.field(this.#data, key, this.#schema);
    if (value === undefined) return undefined;
    return convert(value, reading.child(this.#schema, key), reading, this.#path && [...this.#path, key]);
  }
}
