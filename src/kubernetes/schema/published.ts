import { isMap } from '../../base/data.js';
import { fail } from '../../diagnostics/diagnostic.js';
import { groupOf } from '../object.js';
import { Schema } from './schema.js';

/**
 * Where a catalogue in the layout of datreeio/CRDs-catalog or fluxcd/flux-schema keeps a kind's schema. Nothing for a
 * name that no API can have, which could lead out of the catalogue.
 */
export function publishedPath(apiVersion: string, kind: string): string | undefined {
  const path = `${groupOf(apiVersion) || 'core'}/${kind}_${apiVersion.slice(apiVersion.indexOf('/') + 1)}.json`;
  return /^\w[\w.-]*\/[\w-]+\.json$/.test(path) ? path.toLowerCase() : undefined;
}

/** Reads a JSON Schema that was made from a CRD. `origin` names it in an error. */
export function parsePublished(text: string, origin: string): Schema {
  let source: unknown;
  try {
    source = JSON.parse(text, (_, value) =>
      isMap(value) && Array.isArray(value.type) ? withOneType(value, value.type) : value,
    );
  } catch {
    source = undefined;
  }
  if (!isMap(source)) {
    fail('invalid-schema', `${origin} is not a JSON Schema`, {
      hint: 'Get a new copy of the catalogue, or remove the file.',
    });
  }
  return new Schema({ type: 'object', ...source });
}

/** JSON Schema says `type: [string, "null"]` where a CRD says `nullable`. */
function withOneType(schema: object, types: readonly unknown[]): object {
  const [type, ...others] = types.filter((each) => each !== 'null');
  return { ...schema, type: others.length === 0 ? type : undefined, nullable: types.includes('null') };
}
