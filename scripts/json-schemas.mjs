// Writes schemas/*.json from the library's zod schemas. A test fails when they are out of date.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import * as library from '../dist/lib/index.js';

const SCHEMAS = {
  project: library.projectSchema,
  template: library.templateSchema,
  cluster: library.clusterFileSchema,
  'cluster-group': library.clusterGroupSchema,
  node: library.nodeSchema,
  'node-profile': library.nodeProfileSchema,
  environment: library.environmentSchema,
  'app-instance': library.appInstanceSchema,
  settings: library.settingsSchema,
};

/** Where the loader reads an unquoted number or boolean as text, an editor must not mark it. */
function allowUnquoted({ zodSchema, jsonSchema }) {
  if (zodSchema._zod.def.type !== 'pipe' || jsonSchema.type !== 'string') return;
  jsonSchema.type = ['string', 'number', 'boolean'];
  jsonSchema.enum?.push(...jsonSchema.enum.map(Number).filter(Number.isFinite));
}

export function jsonSchemas() {
  return Object.entries(SCHEMAS).map(([name, schema]) => {
    const json = z.toJSONSchema(schema, { target: 'draft-7', io: 'input', reused: 'ref', override: allowUnquoted });
    return [`schemas/${name}.json`, `${JSON.stringify(json, null, 2)}\n`];
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of jsonSchemas()) writeFileSync(new URL(`../${path}`, import.meta.url), text);
}
