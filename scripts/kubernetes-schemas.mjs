// Writes assets/schemas/ from the kube-apiserver and flux on PATH (etcd and kubectl are needed too), or only the
// schemas of another release of Flux, from its CRDs or its install.yaml.
//   node scripts/kubernetes-schemas.mjs [FLUX_VERSION FILE...]
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import yaml from 'js-yaml';

// Prose, and what the validator does not read.
const DROPPED = /^(?:description|example|x-kubernetes-(?:group-version-kind|map-type|patch-.*|unions))$/;

// OpenAPI calls these required, but the server takes their zero value or fills them in.
const NOT_REQUIRED = new Set([
  'apiextensions.v1.CustomResourceDefinitionVersion.served',
  'apiextensions.v1.CustomResourceDefinitionVersion.storage',
  'batch.v1.PodFailurePolicy.rules',
  'core.v1.HTTPHeader.value',
  'core.v1.LimitRangeSpec.limits',
  'core.v1.PreferredSchedulingTerm.preference',
  'core.v1.SleepAction.seconds',
  'core.v1.Sysctl.value',
  'discovery.v1.EndpointSlice.endpoints',
  'rbac.v1.RoleRef.apiGroup',
  'scheduling.v1.PriorityClass.value',
  'storage.v1.CSIDriver.spec',
]);

// Types that the server reads with code of their own.
const SPECIAL = {
  'api.resource.Quantity': { format: 'quantity', 'x-kubernetes-int-or-string': true },
  'util.intstr.IntOrString': { 'x-kubernetes-int-or-string': true },
};

const shortName = (reference) => reference.split('.').slice(-3).join('.');
const mapValues = (map, change) => Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value)]));
const without = (map, name) => Object.fromEntries(Object.entries(map).filter(([key]) => key !== name));

function compact(schema) {
  if (typeof schema !== 'object') return schema;
  const reference = schema.$ref ?? schema.allOf?.[0].$ref;
  if (reference) return { $ref: shortName(reference) };
  const kept = Object.fromEntries(Object.entries(schema).filter(([key]) => !DROPPED.test(key)));
  if (kept['x-kubernetes-list-type'] === 'atomic') delete kept['x-kubernetes-list-type'];
  if (kept.properties) kept.properties = mapValues(kept.properties, compact);
  for (const key of ['items', 'additionalProperties']) if (kept[key]) kept[key] = compact(kept[key]);
  return kept;
}

function compactBuiltIn(name, schema) {
  if (SPECIAL[name]) return SPECIAL[name];
  // Flux removes an object's status before it applies it, but not that of a StatefulSet's claim template.
  if (schema['x-kubernetes-group-version-kind'] && name !== 'core.v1.PersistentVolumeClaim')
    schema = { ...schema, properties: without(schema.properties, 'status') };
  const required = schema.required?.filter((field) => !NOT_REQUIRED.has(`${name}.${field}`));
  const text = JSON.stringify(compact({ ...schema, required }));
  // Go's zero values are listed as defaults, but fill in nothing.
  return JSON.parse(text, (key, value) =>
    key === 'default' && /^(?:""|0|false|{})$/.test(JSON.stringify(value)) ? undefined : value,
  );
}

async function kubernetesSchemas(get) {
  const kinds = {};
  const definitions = {};
  for (const path of Object.keys((await get('/openapi/v3')).paths)) {
    if (!/^api\/v1$|^apis\/.+\/v/.test(path) || path.includes('fluxcd.io')) continue;
    const apiVersion = path.replace(/^apis?\//, '');
    const { schemas } = (await get(`/openapi/v3/${path}`)).components;
    const byName = new Map(Object.entries(schemas).map(([name, schema]) => [shortName(name), schema]));
    const add = (name) => {
      if (definitions[name]) return;
      definitions[name] = compactBuiltIn(name, byName.get(name));
      for (const [, used] of JSON.stringify(definitions[name]).matchAll(/"\$ref":"(.+?)"/g)) add(used);
    };
    for (const { kind, name, verbs, namespaced } of (await get(`/${path}`)).resources) {
      if (name.includes('/') || !verbs.includes('patch')) continue;
      const definition = [...byName.keys()].find((candidate) =>
        byName
          .get(candidate)
          ['x-kubernetes-group-version-kind']?.some(
            (each) => each.kind === kind && `${each.group}/${each.version}`.replace(/^\//, '') === apiVersion,
          ),
      );
      kinds[`${apiVersion}/${kind}`] = { definition, namespaced };
      add(definition);
    }
  }
  return { version: (await get('/version')).gitVersion.slice(1), kinds, definitions };
}

function writeFlux(version, items) {
  const compactVersion = ({ name, served, schema: { openAPIV3Schema: root } }) => ({
    name,
    served,
    schema: { openAPIV3Schema: compact({ ...root, properties: without(root.properties, 'status') }) },
  });
  const crds = items.map(({ metadata, spec: { group, names, scope, versions } }) => [
    metadata.name,
    { group, names: { kind: names.kind }, scope, versions: versions.map(compactVersion) },
  ]);
  write(`flux-${version}`, { version, crds: Object.fromEntries(crds) });
}

/** One line for each entry of each table, in name order, so that an upgrade can be reviewed. */
function write(name, { version, ...tables }) {
  const lines = (table) =>
    Object.keys(table)
      .sort()
      .map((key) => `${JSON.stringify(key)}:${JSON.stringify(table[key])}`);
  const body = Object.entries(tables).map(([key, table]) => `"${key}":{\n${lines(table).join(',\n')}\n}`);
  writeFileSync(
    new URL(`../assets/schemas/${name}.json`, import.meta.url),
    `{"version":"${version}",\n${body.join(',\n')}}\n`,
  );
}

/** Node 20 cannot import TypeScript. */
async function importTypeScript(url) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(url)],
    bundle: true,
    platform: 'node',
    format: 'esm',
    write: false,
    define: { 'import.meta.url': JSON.stringify(url) },
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

async function writeFromServer() {
  const { startApiServer } = await importTypeScript(new URL('../test/support/api-server.ts', import.meta.url));
  const server = await startApiServer();
  try {
    const get = async (path) => {
      const { body } = await server.request('GET', path);
      return typeof body === 'string' ? JSON.parse(body) : body;
    };
    write('kubernetes', await kubernetesSchemas(get));
    const [version] = /\d+\.\d+/.exec(execFileSync('flux', ['--version'], { encoding: 'utf8' }));
    writeFlux(version, (await get('/apis/apiextensions.k8s.io/v1/customresourcedefinitions')).items);
  } finally {
    await server.stop();
  }
}

const [fluxVersion, ...files] = process.argv.slice(2);
const documents = files.flatMap((file) => yaml.loadAll(readFileSync(file, 'utf8')));
if (fluxVersion)
  writeFlux(
    fluxVersion,
    documents.filter((document) => document?.kind === 'CustomResourceDefinition'),
  );
else await writeFromServer();
