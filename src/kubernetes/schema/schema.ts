import { type DataMap, type DataPath, isMap, listAt, mapAt, stringAt, valueAt } from '../../base/data.js';
import { type GoPattern, goPattern } from '../../base/go-pattern.js';
import { remember } from '../../base/remember.js';
import type { Program } from '../cel/program.js';

export type SchemaType = 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean' | 'int-or-string' | 'any';

const TYPES: readonly unknown[] = ['object', 'array', 'string', 'integer', 'number', 'boolean'];
export const BOUNDS = [
  'minimum',
  'maximum',
  'multipleOf',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
];
const COMBINATIONS = ['allOf', 'anyOf', 'oneOf', 'not'];

/** An entry of `x-kubernetes-validations`. */
export interface CelRule {
  readonly program: Program;
  readonly message: string;
  readonly fieldPath: DataPath;
  /** The server runs it only on an update, so failing proves nothing about a new object. */
  readonly isTransition: boolean;
}

/** Finds the built-in definition that a `$ref` names. */
export type Resolver = (name: string) => Schema;

/**
 * An OpenAPI schema, read once into the form that validation wants. Its children are read when first asked for, since
 * an object uses few of its kind's fields. A CRD's schema is users' input, so nothing is assumed about its shape.
 */
export class Schema {
  readonly type: SchemaType;
  /** A Go type of the server's own, where null and empty text both mean "not set". */
  readonly isBuiltIn: boolean;
  readonly format: string | undefined;
  readonly nullable: boolean;
  readonly default: unknown;
  readonly required: readonly string[];
  readonly choices: readonly unknown[] | undefined;
  readonly pattern: GoPattern | undefined;
  readonly hasBounds: boolean;
  readonly hasCombinations: boolean;
  readonly hasCelRules: boolean;
  /** Keys that it does not list are kept, not refused. */
  readonly isOpen: boolean;
  /** It holds a whole object, whose apiVersion, kind and metadata need not be listed. */
  readonly isResource: boolean;
  /** The fields that tell a list's items apart; none for a set. Undefined where items may repeat. */
  readonly listKeys: readonly string[] | undefined;
  /** Its `x-kubernetes-validations`, once a value has needed them compiled. */
  celRules: readonly CelRule[] | undefined;

  readonly #resolve: Resolver | undefined;
  readonly #fields = new Map<string, Schema>();
  readonly #keywords = new Map<string, readonly Schema[]>();

  constructor(
    readonly source: Readonly<DataMap>,
    resolve?: Resolver,
    /** The name of a built-in definition, as in `core.v1.Container`. */
    readonly name?: string,
  ) {
    this.#resolve = resolve;
    this.isBuiltIn = resolve !== undefined;
    this.type = typeOf(source);
    this.format = stringAt(source, ['format']);
    this.nullable = source.nullable === true;
    this.default = source.default ?? undefined;
    this.required = listAt(source, ['required']).map(String);
    this.choices = Array.isArray(source.enum) && source.enum.length > 0 ? source.enum : undefined;
    this.pattern = typeof source.pattern === 'string' ? goPattern(source.pattern) : undefined;
    this.hasBounds = BOUNDS.some((keyword) => keyword in source);
    this.hasCombinations = this.type !== 'int-or-string' && COMBINATIONS.some((keyword) => keyword in source);
    this.hasCelRules = 'x-kubernetes-validations' in source;
    this.isOpen =
      this.type !== 'object' ||
      source['x-kubernetes-preserve-unknown-fields'] === true ||
      source.additionalProperties === true ||
      !isMap(source.properties);
    this.isResource = source['x-kubernetes-embedded-resource'] === true;
    const listType = source['x-kubernetes-list-type'];
    const isKeyed = listType === 'map' || listType === 'set';
    this.listKeys = isKeyed ? listAt(source, ['x-kubernetes-list-map-keys']).map(String) : undefined;
  }

  get fieldNames(): string[] {
    return Object.keys(mapAt(this.source, ['properties']));
  }

  get items(): Schema | undefined {
    return this.below('items')[0];
  }

  /** The schema of a map's value under `key`. */
  field(key: string): Schema | undefined {
    return this.property(key) ?? this.below('additionalProperties')[0];
  }

  /** The schema of a field that this one lists by name. */
  property(key: string): Schema | undefined {
    let field = this.#fields.get(key);
    if (field) return field;
    const source = this.source.properties && valueAt(this.source.properties, [key]);
    if (!isMap(source)) return undefined;
    field = this.#child(source);
    this.#fields.set(key, field);
    return field;
  }

  /** The schemas under a keyword that holds one, or a list of them. */
  below(keyword: string): readonly Schema[] {
    return remember(this.#keywords, keyword, () =>
      [this.source[keyword]].flat().flatMap((source) => (isMap(source) ? [this.#child(source)] : [])),
    );
  }

  #child(source: DataMap): Schema {
    const { $ref } = source;
    return this.#resolve && typeof $ref === 'string' ? this.#resolve($ref) : new Schema(source, this.#resolve);
  }
}

/** The schema of the field at `path`; none if it lies in a part that the schema leaves open. */
export function schemaAt(root: Schema | undefined, path: DataPath): Schema | undefined {
  let schema = root;
  for (const step of path) schema = typeof step === 'number' ? schema?.items : schema?.field(step);
  return schema;
}

function typeOf(source: Readonly<DataMap>): SchemaType {
  if (source['x-kubernetes-int-or-string'] === true) return 'int-or-string';
  return TYPES.includes(source.type) ? (source.type as SchemaType) : 'any';
}
