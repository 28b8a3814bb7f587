import { type DataMap, type DataPath, formatPath, isMap, setKey, stringAt, valueAt } from '../../base/data.js';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { parseYaml } from '../../yaml/parse.js';
import { scalarReaders } from '../../yaml/scalars.js';
import { WholeFloat } from '../cue/json.js';
import type { AppDiagnostic, InputField, InputKind, InputType, Network } from '../model.js';
import { looksLikeReference, parseReference, REFERENCE_FORMS, type SecretInput } from '../secrets/references.js';
import { describeType, fieldFault, wrongValue } from './faults.js';

export interface InputRules {
  readonly networks: readonly Network[];
  /**
   * Values that live in a project were typed as YAML or flags, so each is read as its field's kind.
   * They are also committed, so a secret must be a reference.
   */
  readonly stored: boolean;
}

/** A user's values, checked against an app's schema. CUE judges the constraints afterwards. */
export interface CheckedValues {
  /** As an instance file keeps them. */
  readonly values: DataMap;
  /** As the app receives them, with networks in place of their names. Faulty fields are left out. */
  readonly input: DataMap;
  readonly secrets: readonly SecretInput[];
  /** The SSH keys that were not given. */
  readonly missingKeys: readonly DataPath[];
  readonly faults: readonly AppDiagnostic[];
}

type Field = InputType & Partial<InputField>;
interface Checked {
  readonly value?: unknown;
  readonly input?: unknown;
}

interface Walk extends InputRules {
  readonly secrets: SecretInput[];
  readonly missingKeys: DataPath[];
  readonly faults: AppDiagnostic[];
}

const ANY: InputType = { kind: 'any', required: false };
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY/;

const IS_OF_KIND: Record<InputKind, (value: unknown) => boolean> = {
  string: (value) => typeof value === 'string',
  network: (value) => typeof value === 'string',
  bool: (value) => typeof value === 'boolean',
  int: (value) => Number.isInteger(value) || typeof value === 'bigint',
  number: (value) => Number.isFinite(value) || typeof value === 'bigint',
  list: Array.isArray,
  struct: isMap,
  auth: isMap,
  'ssh-key': isMap,
  any: (value) => typeof value !== 'number' || Number.isFinite(value),
};

export function checkValues(schema: InputType, values: Readonly<DataMap>, rules: InputRules): CheckedValues {
  const walk: Walk = { ...rules, secrets: [], missingKeys: [], faults: [] };
  const { value, input } = checkStruct(schema, values, [], walk);
  return { values: value, input, secrets: walk.secrets, missingKeys: walk.missingKeys, faults: walk.faults };
}

/** Reads the maps that are written as text, as `--set 'auth={enabled: true}'` gives one, so that they can be merged. */
export function withMapsRead(struct: InputType, values: Readonly<DataMap>): DataMap {
  return withKindsRead(struct, values, (kind) => IS_OF_KIND[kind] === isMap);
}

/** Reads each field as its kind, as `"TRUE"` for a bool, without checking it. One that is of another kind stays. */
export function withKindsRead(
  struct: InputType,
  values: Readonly<DataMap>,
  isWanted = (_kind: InputKind): boolean => true,
): DataMap {
  const read = (key: string, given: unknown): unknown => {
    const type = struct.fields?.find(({ name }) => name === key) ?? struct.items ?? ANY;
    const value = readAs(type.kind, given);
    if (!isWanted(type.kind) || !IS_OF_KIND[type.kind](value)) return given;
    return isMap(value) ? withKindsRead(type, value, isWanted) : value;
  };
  return Object.fromEntries(Object.entries(values).map(([key, given]) => [key, read(key, given)]));
}

function check(field: Field, given: unknown, path: DataPath, walk: Walk): Checked {
  if (given === null && (field.kind === 'any' || field.nullable)) return { value: null, input: null };
  const value = walk.stored ? readAs(field.kind, given) : given;
  if (!IS_OF_KIND[field.kind](value)) return refuse(wrongValue(field, given, path, walk.networks), walk);
  if (Array.isArray(value)) {
    const items = value.map((item, index) =>
      check({ ...(field.items ?? ANY), secret: field.secret }, item, [...path, index], walk),
    );
    return { value: items.map((item) => item.value), input: items.map((item) => item.input ?? null) };
  }
  if (isMap(value))
    return field.kind === 'ssh-key' ? checkKey(field, value, path, walk) : checkStruct(field, value, path, walk);
  if (field.kind === 'network') return checkNetwork(field, String(value), path, walk);
  if (typeof value === 'string' && walk.stored) return checkStoredText(field, value, path, walk);
  const isWholeFloat = Number.isInteger(value) && /^float\b/.test(field.constraint ?? '');
  return { value, input: isWholeFloat ? new WholeFloat(Number(value)) : value };
}

function refuse(fault: AppDiagnostic, walk: Walk): Checked {
  walk.faults.push(fault);
  return {};
}

function readAs(kind: InputKind, given: unknown): unknown {
  if (kind === 'string' || kind === 'network')
    return typeof given === 'number' || typeof given === 'boolean' ? String(given) : given;
  if (typeof given !== 'string' || kind === 'any') return given;
  if (!/^[[{]/.test(given)) return scalarReaders.kustomize(/^0\d/.test(given) ? '' : given) ?? given;
  try {
    return parseYaml(given, undefined, 'verbatim')[0];
  } catch (caught) {
    diagnosticsOf(caught);
    return given; // Reported as text where a list or a map belongs.
  }
}

function checkStruct(
  struct: Field,
  given: Readonly<DataMap>,
  path: DataPath,
  walk: Walk,
): { value: DataMap; input: DataMap } {
  const fields = struct.fields ?? [];
  const others = struct.kind === 'any' ? ANY : struct.items;
  const [value, input]: [DataMap, DataMap] = [{}, {}];
  for (const [key, item] of Object.entries(given)) {
    const field: Field | undefined = fields.find(({ name }) => name === key) ?? others;
    const at = [...path, key];
    if (!field) {
      const hint = suggest(
        key,
        fields.map(({ name }) => name),
        path.length > 0 ? `fields of ${formatPath(path)}` : 'inputs',
      );
      refuse(fieldFault('unknown-input', at, 'is not an input of this app', hint), walk);
      continue;
    }
    const checked = check(struct.secret ? { ...field, secret: true } : field, item, at, walk);
    if (checked.value !== undefined) setKey<unknown>(value, key, checked.value);
    if (checked.input !== undefined) setKey<unknown>(input, key, checked.input);
  }
  for (const field of fields)
    if (valueAt(given, [field.name]) === undefined) checkAbsent(field, [...path, field.name], walk);
  return { value, input };
}

function checkAbsent(field: InputField, path: DataPath, walk: Walk): void {
  if (field.optional || 'default' in field || field.defaultExpression) return;
  if (field.kind === 'ssh-key') walk.missingKeys.push(path);
  else if (field.fields) checkStruct(field, {}, path, walk);
  else if (field.required) {
    refuse(fieldFault('missing-input', path, 'is required', `Give ${describeType(field, walk.networks)}.`), walk);
  }
}

function checkNetwork(field: Field, name: string, path: DataPath, walk: Walk): Checked {
  const network = walk.networks.find((candidate) => candidate.name === name);
  if (network) return { value: name, input: network };
  const names = walk.networks.map((candidate) => candidate.name);
  const hint =
    names.length > 0 ? suggest(name, names, 'networks') : 'An infra app has no networks. Run it in an environment.';
  return refuse({ ...wrongValue(field, name, path, walk.networks), code: 'unknown-network', hint }, walk);
}

function checkKey(field: Field, given: Readonly<DataMap>, path: DataPath, walk: Walk): Checked {
  if (Object.keys(given).length === 0) {
    walk.missingKeys.push(path);
    return {};
  }
  const publicKey = stringAt(given, ['public']);
  // A stored key with only its public half is a generated one.
  const generated = walk.stored && publicKey !== undefined && valueAt(given, ['private']) === undefined;
  if (generated) walk.secrets.push({ path: [...path, 'private'], field: {}, origin: { type: 'generated', publicKey } });
  const fields = field.fields?.map((half) =>
    half.name === 'private' ? { ...half, secret: true, optional: generated } : half,
  );
  return checkStruct({ ...field, secret: false, fields }, given, path, walk);
}

function checkStoredText(field: Field, text: string, path: DataPath, walk: Walk): Checked {
  if (looksLikeReference(text)) {
    const origin = parseReference(text);
    if (!origin)
      return refuse(
        fieldFault('invalid-reference', path, 'is not a whole secret reference', `Write ${REFERENCE_FORMS}.`),
        walk,
      );
    walk.secrets.push({ path, field, origin });
  } else if ((field.secret && text !== '') || PRIVATE_KEY.test(text)) {
    const hint = `Keep it in 1Password or Doppler and give ${REFERENCE_FORMS}. An SSH key that is left out is generated.`;
    return refuse(
      { ...fieldFault('secret-in-values', path, 'is a secret, and would be committed', hint), sensitive: true },
      walk,
    );
  }
  return { value: text, input: text };
}
