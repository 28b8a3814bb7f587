import { type DataMap, isMap, mapAt, valueAt } from '../base/data.js';
import { Unknown } from '../kubernetes/cel/run.js';
import { plainScalar, type Reading, viewOf } from '../kubernetes/cel/view.js';
import type { KubeObject } from '../kubernetes/object.js';
import { Quantity } from '../kubernetes/quantity.js';
import { builtInDefinition, kubernetesSchemas } from '../kubernetes/schema/load.js';
import { Schema } from '../kubernetes/schema/schema.js';
import { DEFAULTS, FULLY_KNOWN, UNKNOWN_DEFAULT, withWholeDefaults } from './defaults.js';

/** Stands for the schema of a kind whose CRD is not at hand, at every depth. */
const NO_SCHEMA = new Schema({});
const NO_CRD = new Unknown('the defaults of a CRD that was not seen');

// Go leaves out a false, a zero or empty text, unless the field is a pointer. Most booleans and numbers are; most text is not.
const DROPS_ZERO = new Set(
  (
    'readOnly hostPort stdin stdinOnce tty hostNetwork hostPID hostIPC minReadySeconds paused unschedulable number ' +
    'nodePort healthCheckNodePort publishNotReadyAddresses globalDefault initialDelaySeconds timeoutSeconds ' +
    'periodSeconds successThreshold failureThreshold'
  ).split(' '),
);
const KEEPS_EMPTY_TEXT = new Set([
  'storageClassName',
  'volumeAttributesClassName',
  'runtimeClassName',
  'initiatorName',
  'secretNamespace',
]);
const ALL_POINTERS = /^core\.v1\.(?:CSIVolumeSource|Typed(?:Local)?ObjectReference)$/;

function isOmitted(value: unknown, key: string, schema: Schema): boolean {
  if (value === undefined || value === null) return true;
  if (value === '') return !KEEPS_EMPTY_TEXT.has(key) && !ALL_POINTERS.test(schema.name ?? '');
  if (value === false || value === 0) return DROPS_ZERO.has(key) && !ALL_POINTERS.test(schema.name ?? '');
  if (Array.isArray(value)) return value.length === 0;
  return isMap(value) && !(value instanceof Unknown) && !schema.property(key)?.name && Object.keys(value).length === 0;
}

function builtInField(map: Readonly<DataMap>, key: string, schema: Schema, definition: string): unknown {
  const value = Object.hasOwn(map, key) ? map[key] : undefined;
  if (!isOmitted(value, key, schema)) return value;
  const given = valueAt(DEFAULTS.get(definition), [key]);
  if (given !== undefined) return typeof given === 'function' ? given(map) : given;
  const field = schema.property(key);
  return field && (field.default ?? (FULLY_KNOWN.test(definition) ? undefined : UNKNOWN_DEFAULT));
}

const STORED: Reading = {
  field(map, key, schema) {
    if (schema?.name) return builtInField(map, key, schema, schema.name);
    const value = Object.hasOwn(map, key) ? map[key] : undefined;
    if (schema === NO_SCHEMA) return value ?? NO_CRD;
    if (schema?.isBuiltIn) return value === null ? '' : value;
    const field = schema?.property(key);
    return value === null && (!field || field.nullable) ? null : (value ?? field?.default);
  },
  defaulted: (schema) => schema?.fieldNames ?? [],
  child: (schema, key) => (schema === NO_SCHEMA ? schema : schema?.field(key)),
  scalar: (value, schema) =>
    schema?.isBuiltIn && schema.format === 'quantity'
      ? String(Quantity.parse(String(value).trim()) ?? value)
      : plainScalar(value),
};

/** A custom resource's metadata is built in, whatever its CRD says. */
function withMetadata(root: Schema): Reading {
  const metadata = builtInDefinition('meta.v1.ObjectMeta');
  return {
    ...STORED,
    child: (schema, key) => (key === 'metadata' && schema === root ? metadata : STORED.child(schema, key)),
  };
}

/** An object as admission policies see it: decoded, with its defaults, and written out again as Go does. */
export function storedView(object: KubeObject, schema = NO_SCHEMA, isTraced = false): unknown {
  return viewOf(withWholeDefaults(object), schema, schema.isBuiltIn ? STORED : withMetadata(schema), isTraced);
}

/** A field of a built-in object as the server stores it, as plain data. Its other fields are not looked at. */
export function storedField(object: KubeObject, path: readonly string[]): unknown {
  const { definition = '' } = kubernetesSchemas().kinds[`${object.apiVersion}/${object.kind}`] ?? {};
  let [value, schema]: [unknown, Schema | undefined] = [withWholeDefaults(object), builtInDefinition(definition)];
  for (const key of path) [value, schema] = [STORED.field(mapAt(value, []), key, schema), schema?.field(key)];
  return storedData(value, schema);
}

function storedData(value: unknown, schema: Schema | undefined): unknown {
  if (value instanceof Unknown) return value;
  if (Array.isArray(value)) return value.map((item) => storedData(item, schema?.items));
  if (!isMap(value)) return value && schema?.format === 'quantity' ? STORED.scalar(value, schema) : value;
  const keys = new Set([...Object.keys(value), ...STORED.defaulted(schema)]);
  return Object.fromEntries(
    [...keys].map((key) => [key, storedData(STORED.field(value, key, schema), schema?.field(key))]),
  );
}
