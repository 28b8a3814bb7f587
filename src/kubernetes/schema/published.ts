import { type DataMap, type DataPath, formatPath, isMap } from '../../base/data.js';
import { jsonOrNothing } from '../../base/json.js';
import { fail } from '../../diagnostics/diagnostic.js';
import { groupOf } from '../object.js';
import { BOUNDS, Schema } from './schema.js';

/**
 * Where a catalogue in the layout of datreeio/CRDs-catalog or fluxcd/flux-schema keeps a kind's schema. Nothing for a
 * name that no API can have, which could lead out of the catalogue.
 */
export function publishedPath(apiVersion: string, kind: string): string | undefined {
  const path = `${groupOf(apiVersion) || 'core'}/${kind}_${apiVersion.slice(apiVersion.indexOf('/') + 1)}.json`;
  return /^\w[\w.-]*\/[\w-]+\.json$/.test(path) ? path.toLowerCase() : undefined;
}

const isNumber = (value: unknown): boolean => typeof value === 'number';

/** What the keywords that we judge by must hold. One that held anything else would pass every object. */
const EXPECTED: readonly (readonly [keywords: readonly string[], what: string, fits: (value: unknown) => boolean])[] = [
  [BOUNDS, 'a number', isNumber],
  [['exclusiveMinimum', 'exclusiveMaximum'], 'a number or a boolean', (it) => isNumber(it) || typeof it === 'boolean'],
  [['required', 'enum', 'allOf', 'anyOf', 'oneOf'], 'a list', Array.isArray],
  [['pattern'], 'a string', (value) => typeof value === 'string'],
  [['properties'], 'a map', isMap],
];
const HOLD_SCHEMAS = ['items', 'additionalProperties', 'allOf', 'anyOf', 'oneOf', 'not'];
const MAX_DEPTH = 200;

/** Reads a JSON Schema that was made from a CRD. `origin` names it in an error. */
export function parsePublished(text: string, origin: string): Schema {
  const refuse = (cause = ''): never =>
    fail('invalid-schema', `${origin} is not a JSON Schema${cause}`, {
      hint: 'Get a new copy of the catalogue, or remove the file.',
    });
  const visit = (schema: unknown, path: DataPath): void => {
    if (path.length > MAX_DEPTH) refuse(`: it nests deeper than ${MAX_DEPTH} levels`);
    if (Array.isArray(schema)) for (const [index, item] of schema.entries()) visit(item, [...path, index]);
    if (!isMap(schema)) return;
    for (const [keywords, what, fits] of EXPECTED) {
      const wrong = keywords.find((key) => (schema[key] ?? undefined) !== undefined && !fits(schema[key]));
      if (wrong) refuse(`: ${formatPath([...path, wrong])} must be ${what}`);
    }
    respellAsCrd(schema);
    for (const keyword of HOLD_SCHEMAS) if (schema[keyword]) visit(schema[keyword], [...path, keyword]);
    for (const [name, field] of Object.entries(schema.properties ?? {})) visit(field, [...path, 'properties', name]);
  };
  const source = jsonOrNothing(text);
  if (!isMap(source)) return refuse();
  visit(source, []);
  return new Schema({ type: 'object', ...source });
}

/** JSON Schema says `type: [string, "null"]` for a CRD's `nullable`, and gives an exclusive bound as a number. */
function respellAsCrd(schema: DataMap): void {
  const { type: types, exclusiveMinimum: above, exclusiveMaximum: below } = schema;
  if (Array.isArray(types)) {
    const [type, ...others] = types.filter((each) => each !== 'null');
    Object.assign(schema, { type: others.length === 0 ? type : undefined, nullable: types.includes('null') });
  }
  if (typeof above === 'number') {
    schema.minimum = Math.max(above, Number(schema.minimum ?? above));
    schema.exclusiveMinimum = schema.minimum === above;
  }
  if (typeof below === 'number') {
    schema.maximum = Math.min(below, Number(schema.maximum ?? below));
    schema.exclusiveMaximum = schema.maximum === below;
  }
}
