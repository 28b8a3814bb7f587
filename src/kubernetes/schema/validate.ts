import { type DataMap, type DataPath, isMap, setKey, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { listNames, nearest, suggest } from '../../diagnostics/wording.js';
import { toJson } from '../../yaml/json.js';
import type { KubeObject } from '../object.js';
import { BUILT_IN_RULES } from './built-in-rules.js';
import { checkCelRules } from './cel-rules.js';
import type { NotEvaluated, Report, SchemaFault } from './fault.js';
import { builtInDefinition } from './load.js';
import { checkEmbeddedType, checkIdentity } from './metadata.js';
import type { Schema } from './schema.js';
import { checkValue, hasType, reportWrongType } from './values.js';

/** The maps and lists that each schema has passed. Clusters share the parts that their values do not change. */
export type PassedParts = WeakMap<Schema, WeakSet<object>>;

export interface ValidationOptions {
  /** The caller's memory from one object to the next. Nothing in it may be changed afterwards. */
  readonly passed?: PassedParts;
  /** Fields that are encrypted or unknown offline, which a CEL rule cannot read. */
  readonly unknownPaths?: readonly DataPath[];
  readonly onNotEvaluated?: (rule: NotEvaluated, path: DataPath) => void;
}

/** The faults for which the API server would refuse Flux's server-side apply of an object. */
export function validateObject(
  object: KubeObject,
  schema: Schema | undefined,
  options: ValidationOptions = {},
): SchemaFault[] {
  const validation = new Validation(options);
  checkIdentity(object, validation.report);
  validation.visitObject(schema, object);
  return validation.faults;
}

/** Remembering a part that passed costs about as much as judging this many values again. */
const WORTH_REMEMBERING = 12;

class Validation {
  readonly faults: SchemaFault[] = [];
  readonly #path: (string | number)[] = [];
  readonly #options: ValidationOptions;
  #visited = 0;
  #skipped = 0;

  constructor(options: ValidationOptions = {}) {
    this.#options = options;
  }

  readonly report: Report = (code, problem, hint, ...below) => {
    this.faults.push({ code, path: [...this.#path, ...below], problem, hint });
  };

  /** For a map with an unknown key, which may be the very field that it lacks. */
  readonly #reportUnlessMissing: Report = (code, ...rest) => {
    if (code !== 'missing-field') this.report(code, ...rest);
  };

  visitObject(schema: Schema | undefined, object: KubeObject): void {
    // Flux removes the status before it applies an object.
    const applied = 'status' in object ? { ...object, status: undefined } : object;
    if (schema) this.#visitMap(schema, applied, true);
    else this.#visitAt('metadata', builtInDefinition('meta.v1.ObjectMeta'), object.metadata);
    if (schema && this.faults.length === 0) this.#checkWhole(schema, applied);
  }

  visit(schema: Schema, value: unknown): void {
    this.#visited++;
    if (value === null) {
      const isAllowed = schema.isBuiltIn || schema.nullable || schema.default !== undefined || schema.type === 'any';
      if (!isAllowed) reportWrongType(schema, value, this.report);
    } else if (!hasType(schema, value)) {
      reportWrongType(schema, value, this.report);
    } else if (typeof value === 'object') {
      this.#visitCollection(schema, value);
    } else {
      checkValue(schema, value, this.report);
      this.#checkWhole(schema, value);
    }
  }

  #visitAt(key: string | number, schema: Schema, value: unknown): void {
    this.#path.push(key);
    this.visit(schema, value);
    this.#path.pop();
  }

  #visitCollection(schema: Schema, value: object): void {
    const { passed } = this.#options;
    if (passed?.get(schema)?.has(value)) return;
    const visited = this.#visited;
    const faults = this.faults.length;
    const skipped = this.#skipped;
    if (Array.isArray(value)) this.#visitList(schema, value);
    else this.#visitMap(schema, value as DataMap, schema.isResource);
    if (schema.isResource) checkEmbeddedType(value, this.report);
    checkValue(schema, value, this.report);
    // A rule about the whole would only repeat a fault in one of its parts.
    if (this.faults.length === faults) this.#checkWhole(schema, value);
    const hasPassed = this.faults.length === faults && this.#skipped === skipped;
    if (passed && hasPassed && this.#visited - visited >= WORTH_REMEMBERING) {
      remember(passed, schema, () => new WeakSet()).add(value);
    }
  }

  #visitMap(schema: Schema, map: Readonly<DataMap>, isResource: boolean): void {
    let misspelt: Set<string | undefined> | undefined;
    for (const key in map) {
      const value = map[key];
      if (value === undefined || (isResource && (key === 'apiVersion' || key === 'kind'))) continue;
      const field = isResource && key === 'metadata' ? builtInDefinition('meta.v1.ObjectMeta') : schema.field(key);
      if (field) this.#visitAt(key, field, value);
      else if (!schema.isOpen) misspelt = (misspelt ?? new Set()).add(this.#reportUnknown(schema, key));
    }
    for (const key of schema.required) {
      const value = valueAt(map, [key]);
      const isUnset = value === undefined || (schema.isBuiltIn && (value === null || value === ''));
      const isExcused = misspelt?.has(key) || (isResource && key === 'status');
      if (isUnset && !isExcused && schema.field(key)?.default === undefined) {
        this.report('missing-field', 'is required', `Give "${key}" a value.`, key);
      }
    }
    if (schema.name) BUILT_IN_RULES.get(schema.name)?.(map, misspelt ? this.#reportUnlessMissing : this.report);
  }

  /** Gives the field that was probably meant, whose absence is then the same fault. */
  #reportUnknown(schema: Schema, key: string): string | undefined {
    const { fieldNames } = schema;
    const meant = nearest(key, fieldNames);
    const parent = fieldNames.find((name) => name !== 'metadata' && schema.field(name)?.fieldNames.includes(key));
    const hint =
      meant === undefined && parent !== undefined
        ? `It belongs under "${parent}"; check the indentation.`
        : suggest(key, fieldNames, 'fields');
    this.report('unknown-field', 'is not a known field', hint, key);
    return meant;
  }

  #visitList({ items, listKeys }: Schema, list: readonly unknown[]): void {
    if (!items) return;
    const seen = listKeys && list.length > 1 ? new Set<string>() : undefined;
    for (let index = 0; index < list.length; index++) {
      const item = list[index];
      this.#visitAt(index, items, item === null && items.isBuiltIn && items.type === 'object' ? {} : item);
      if (!seen || !listKeys) continue;
      const keys = listKeys.map((key) => valueAt(item, [key]) ?? items.field(key)?.default);
      if (keys.includes(undefined)) continue;
      const identity = toJson(keys.length > 0 ? keys : item);
      if (seen.has(identity)) {
        const what = keys.length > 0 ? `the ${listKeys.join(' and ')} of an earlier item` : 'an earlier item';
        this.report('duplicate-item', `repeats ${what}`, 'Keep one of the two.', index);
      }
      seen.add(identity);
    }
  }

  #checkWhole(schema: Schema, value: unknown): void {
    if (schema.hasCombinations) this.#checkCombinations(schema, withDefaults(schema, value));
    if (schema.hasCelRules) this.#checkCelRules(schema, value);
  }

  #checkCelRules(schema: Schema, value: unknown): void {
    const { unknownPaths = [], onNotEvaluated } = this.#options;
    const here = this.#path;
    const related = unknownPaths.filter((path) => path.every((step, depth) => (here[depth] ?? step) === step));
    const below = related.map((path) => path.slice(here.length));
    const report = (fault: SchemaFault): void => void this.faults.push({ ...fault, path: [...here, ...fault.path] });
    checkCelRules(schema, value, below, report, (rule) => {
      this.#skipped++;
      onNotEvaluated?.(rule, [...here]);
    });
  }

  #checkCombinations(schema: Schema, value: unknown): void {
    const matches = (branch: Schema): boolean => {
      const trial = new Validation();
      trial.visit(branch, value);
      return trial.faults.length === 0;
    };
    for (const branch of schema.below('allOf')) this.visit(branch, value);
    for (const keyword of ['anyOf', 'oneOf', 'not']) {
      const branches = schema.below(keyword);
      // Not every format is judged here, so a match that rests on one proves nothing.
      if (branches.length === 0 || /"format":"(?!ipv[46]")/.test(toJson(schema.source[keyword]))) continue;
      const matched = branches.filter(matches).length;
      if (keyword === 'not' ? matched === 0 : keyword === 'oneOf' ? matched === 1 : matched > 0) continue;
      const fields = new Set(branches.flatMap(({ required }) => required));
      const amount = { anyOf: 'at least one', oneOf: 'exactly one' }[keyword] ?? 'none';
      const hint = fields.size > 0 ? `Look at these fields: ${listNames(fields)}.` : 'Compare it with the CRD.';
      this.report('invalid-value', `must match ${amount} of the forms that its CRD lists under ${keyword}`, hint);
    }
  }
}

/** The value that the server judges, which has its defaults filled in. */
function withDefaults(schema: Schema | undefined, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => withDefaults(schema?.items, item));
  if (!schema || !isMap(value)) return value;
  const filled: DataMap = {};
  for (const key of new Set([...Object.keys(value), ...schema.fieldNames])) {
    const field = schema.field(key);
    const given = valueAt(value, [key]) ?? field?.default;
    if (given !== undefined) setKey(filled, key, withDefaults(field, given));
  }
  return filled;
}
