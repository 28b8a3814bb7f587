// Writes src/kustomize/builtin-kinds.ts from the Kubernetes schema that kustomize embeds. That schema is old
// (Kubernetes 1.21), and the engine must know exactly what kustomize knows, no more.
//
//   node scripts/generate-merge-keys.mjs PATH_OF_A_KUSTOMIZE_CHECKOUT && npm run format
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

const folder = join(process.argv[2], 'kyaml/openapi/kubernetesapi/data');
const bundle = readdirSync(folder).find((name) => name.endsWith('.json.gz'));
const { definitions, resources } = JSON.parse(gunzipSync(readFileSync(join(folder, bundle))));

const referenceOf = (schema) => (schema.items ?? schema).$ref?.split('/').pop();

function mergeKeys(schema) {
  if (schema.type !== 'array' || !schema['x-kubernetes-patch-strategy']?.split(',').includes('merge')) return undefined;
  return schema['x-kubernetes-list-map-keys'] ?? [schema['x-kubernetes-patch-merge-key'] ?? []].flat();
}

// Only fields on the way to a list that merges are kept, and types that are then equal share one entry.
const types = new Map();
const names = new Map();

function typeOf(definition) {
  if (definition === undefined || names.has(definition)) return names.get(definition);
  names.set(definition, undefined);
  const fields = {};
  for (const [name, schema] of Object.entries(definitions[definition].properties ?? {})) {
    const keys = mergeKeys(schema);
    const type = schema.type === 'array' && !keys ? undefined : typeOf(referenceOf(schema));
    if (type || keys) fields[name] = { type, keys };
  }
  const text = JSON.stringify(fields);
  if (text === '{}') return undefined;
  if (!types.has(text)) {
    const short = definition.split('.').pop();
    const name = Object.keys(fields).join() === 'metadata' ? 'Object' : short;
    types.set(text, [...types.values()].includes(name) ? `${name}${types.size}` : name);
  }
  names.set(definition, types.get(text));
  return types.get(text);
}

const kinds = Object.entries(definitions).flatMap(([definition, schema]) =>
  (schema['x-kubernetes-group-version-kind'] ?? [])
    .filter(() => typeOf(definition))
    .map(({ group, version, kind }) => [`${group ? `${group}/` : ''}${version} ${kind}`, typeOf(definition)]),
);
const clusterScoped = resources
  .filter(({ scope }) => scope?.toLowerCase() === 'cluster')
  .map(({ apiVersion, kind }) => `${apiVersion} ${kind}`);

writeFileSync(
  new URL('../src/kustomize/builtin-kinds.ts', import.meta.url),
  `// Made by scripts/generate-merge-keys.mjs. Do not edit.

/** A field of a built-in type: the type of its value or items, and for a list that merges, the keys of its items. */
export interface MergeField {
  readonly type?: string;
  readonly keys?: readonly string[];
}

export const MERGE_TYPES: Readonly<Record<string, Readonly<Record<string, MergeField>>>> = {
${[...types].map(([text, name]) => `${name}: ${text},`).join('\n')}
};

export const KIND_TYPES: ReadonlyMap<string, string> = new Map(${JSON.stringify(kinds)});

export const CLUSTER_SCOPED_KINDS: ReadonlySet<string> = new Set(${JSON.stringify(clusterScoped)});
`,
);
