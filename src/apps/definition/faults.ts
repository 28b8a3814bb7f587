import { type DataPath, formatPath, isMap, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { redactQuoted } from '../../cluster/redact.js';
import { type Diagnostic, error } from '../../diagnostics/diagnostic.js';
import { toJson } from '../../yaml/json.js';
import { type CueError, findField } from '../cue/errors.js';
import type { AppDiagnostic, AppSource, InputField, InputKind, InputType, Network } from '../model.js';

const KIND_NAMES: Record<InputKind, string> = {
  string: 'a string',
  bool: 'true or false',
  int: 'an int',
  number: 'a number',
  list: 'a list',
  struct: 'a map',
  network: 'the name of a network',
  auth: 'a map with "enabled" and "groups"',
  'ssh-key': 'a map with "public" and "private"',
  any: 'a value',
};

const LONGEST_SHOWN_VALUE = 80;
const MOST_APP_FAULTS = 20;
const DISJUNCTION_HEADING = /errors in empty disjunction:?$/;
const SECRET_NAME = /password|passwd|secret|token|private|credential|api_?key/i;

type Field = InputType & Partial<InputField>;

/** What a field allows, as in `an int (>=1 & <=5)`. */
export function describeType({ kind, constraint, choices }: InputType, networks: readonly Network[] = []): string {
  if (choices) return `${choices.length > 1 ? 'one of ' : ''}${choices.map((choice) => toJson(choice)).join(', ')}`;
  const detail = kind === 'network' ? networks.map(({ name }) => name).join(' or ') : constraint;
  return detail ? `${KIND_NAMES[kind]} (${detail})` : KIND_NAMES[kind];
}

export function fieldFault(code: string, field: DataPath, problem: string, hint: string): AppDiagnostic {
  return { ...error(code, `input ${formatPath(field)} ${problem}`, { hint }), field };
}

export function wrongValue(
  field: Field,
  given: unknown,
  path: DataPath,
  networks: readonly Network[] = [],
): AppDiagnostic {
  const sensitive = mayBeSecret(field, given, path);
  const shown = sensitive ? 'a secret that is not shown' : show(given);
  const needsQuotes = field.kind === 'string' && (typeof given === 'number' || typeof given === 'boolean');
  const hint = needsQuotes
    ? 'Put it in quotes.'
    : 'Change the value. "fleetwright app show" lists what each input allows.';
  const fault = fieldFault('invalid-input', path, `is ${shown}, but must be ${describeType(field, networks)}`, hint);
  return sensitive ? { ...fault, sensitive } : fault;
}

/** Marked as a secret, or named like one. */
function isSecretField({ secret, name = '' }: Field): boolean {
  return secret === true || SECRET_NAME.test(name);
}

/** Whether any field within this type is a secret. */
export function takesSecrets({ kind, fields = [], items }: InputType): boolean {
  return (
    kind === 'ssh-key' ||
    fields.some((field) => isSecretField(field) || takesSecrets(field)) ||
    (items !== undefined && takesSecrets(items))
  );
}

function mayBeSecret(field: Field, given: unknown, path: DataPath): boolean {
  if (typeof given !== 'string') return Boolean(field.secret);
  // Text for a map or list, if it is mistyped, holds the secrets within that.
  return isSecretField({ ...field, name: String(path.at(-1)) }) || takesSecrets(field) || given.includes('PRIVATE KEY');
}

function show(value: unknown): string {
  if (value === null) return 'empty (null)';
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (isMap(value)) return 'a map';
  const text = typeof value === 'string' ? JSON.stringify(value) : String(value);
  return text.length > LONGEST_SHOWN_VALUE ? `${text.slice(0, LONGEST_SHOWN_VALUE)}…` : text;
}

/** CUE's errors about `input`, told in terms of the user's own values. The rest are about the app. */
export function inputFaults(schema: InputType, values: unknown, errors: readonly CueError[]): AppDiagnostic[] {
  const fields = new Map<string, { field: Field; path: DataPath; messages: string[] }>();
  for (const { path, message } of errors) {
    if (path[0] !== 'input' || path.length < 2) continue;
    const found = fieldAt(schema, path.slice(1));
    remember(fields, formatPath(found.path), () => ({ ...found, messages: [] })).messages.push(message);
  }
  // An error in a field also fails each alternative of the struct around it.
  const hasInner = (key: string): boolean =>
    [...fields.keys()].some((other) => other.startsWith(`${key}.`) || other.startsWith(`${key}[`));
  return [...fields].flatMap(([key, { field, path, messages }]) => {
    const given = valueAt(values, path);
    if (hasInner(key)) return [];
    if (given !== undefined) return [refusedValue(field, given, path, messages)];
    const isMissing = messages.some((message) => /^(?:incomplete value|field is required)/.test(message));
    return isMissing ? [fieldFault('missing-input', path, 'is required', `Give ${describeType(field)}.`)] : [];
  });
}

/** In the schema's words, unless CUE applied a rule that the schema does not show, such as one under an `if`. */
function refusedValue(field: Field, given: unknown, path: DataPath, messages: readonly string[]): AppDiagnostic {
  const fault = wrongValue(field, given, path);
  const rule = messages.find((message) => {
    const bound = /\((?:out of bound|does not satisfy) (.*)\)/.exec(message)?.[1];
    if (bound !== undefined) return !field.constraint?.includes(bound);
    return !field.constraint && !field.choices && !DISJUNCTION_HEADING.test(message);
  });
  if (rule === undefined || fault.sensitive) return fault;
  // A map or list may hold a secret.
  const cause = typeof given === 'object' ? redactQuoted(rule) : rule;
  return { ...fault, message: `input ${formatPath(path)} is ${show(given)}, which the app refuses: ${cause}` };
}

function fieldAt(schema: InputType, labels: readonly string[]): { field: Field; path: DataPath } {
  let field: Field = schema;
  const path: (string | number)[] = [];
  for (const label of labels) {
    if (field.kind === 'network') break;
    path.push(field.kind === 'list' ? Number(label) : label);
    const secret: boolean | undefined = field.secret || (field.kind === 'ssh-key' && label === 'private');
    const child: Field = field.fields?.find(({ name }) => name === label) ??
      field.items ?? { kind: 'any', required: false };
    field = secret ? { ...child, secret } : child;
  }
  return { field, path };
}

/** Whether an error only repeats another: `output` is made from `helm`, and an interpolation from what it reads. */
export function isEcho({ path, message }: CueError): boolean {
  return path[0] === 'output' || message.startsWith('invalid interpolation') || DISJUNCTION_HEADING.test(message);
}

/** CUE's errors as faults of the app's own files. */
export function appFaults(app: AppSource, errors: readonly CueError[]): Diagnostic[] {
  const causes = errors.filter((fault) => !isEcho(fault));
  const faults = (causes.length > 0 ? causes : errors).map(({ path, message, places }) =>
    error('invalid-app', `app "${app.name}": ${path.length > 0 ? `${path.join('.')}: ` : ''}${message}`, {
      ...(places[0] ?? findField(app, path)),
      hint: hintFor(message),
    }),
  );
  return [...new Map(faults.map((fault) => [fault.message, fault])).values()].slice(0, MOST_APP_FAULTS);
}

function hintFor(message: string): string {
  if (/incomplete|non-concrete|required/.test(message)) return 'Give the field a value or a default in the app.';
  if (/import|package/.test(message)) return "An app may import only CUE's standard library.";
  if (/reference "(?:networks|ingressPrivate|issuerP\w+)" not found/.test(message))
    return 'Only an env app can read this.';
  return 'Correct the app. docs/writing-apps.md lists the fields that it may write and read.';
}
