import { isCollection, isMap, mapAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { maskedParts } from './masks.js';
import { type Plan, SENSITIVE_TEXT } from './model.js';
import { moduleResources, plannedResources } from './plan.js';

/** Whether some text is, or holds, a known secret. */
export type SecretTest = (text: string) => boolean;

// A shorter secret is recognised only as a whole value: within other text it would match by chance.
const SHORTEST_EMBEDDED = 4;

const CREDENTIAL_NAME =
  /pass(?:word|wd|phrase)|secret|token|credential|authorization|connection_?string|kube_?config|(?:^|[_-])(?:pass|pwd|auth|pat|jwt|dsn)$|(?:api|app|access|account|private|client|license|master|signing|encryption|ssh|auth|shared|sas|tls)[_-]?key|key_?(?:material|pem)|client_certificate$/i;
const CREDENTIAL_TEXT = /:\/\/[^\s/@:]*:[^\s/@]+@|PRIVATE KEY-----|^--?[\w-]*(?:password|secret|token)[\w-]*=/i;

/** Whether an argument's name says that its value is a credential. A switch such as `skip_credentials` is none. */
export function isCredential(name: string, value: unknown): boolean {
  return value !== null && typeof value !== 'boolean' && CREDENTIAL_NAME.test(name);
}

/** Recognises the given values, also within longer text and in the encodings that configurations often apply. */
export function secretTest(values: Iterable<unknown>): SecretTest {
  const whole = new Set<string>();
  for (const value of values) for (const text of scalarsOf(value)) whole.add(text);
  // Each place in a text costs one look-up for each length of secret that starts alike, however many secrets there are.
  const lengthsByStart = new Map<string, Set<number>>();
  const embedded = new Set([...whole].filter((text) => text.length >= SHORTEST_EMBEDDED).flatMap(spellingsOf));
  for (const secret of embedded) {
    const start = secret.slice(0, SHORTEST_EMBEDDED);
    remember(lengthsByStart, start, () => new Set()).add(secret.length);
  }
  return (text) => {
    for (let at = 0; embedded.size > 0 && at + SHORTEST_EMBEDDED <= text.length; at++) {
      for (const length of lengthsByStart.get(text.slice(at, at + SHORTEST_EMBEDDED)) ?? []) {
        if (embedded.has(text.slice(at, at + length))) return true;
      }
    }
    return whole.has(text);
  };
}

function spellingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const base64 = bytes.toString('base64').replace(/=+$/, '');
  const inJson = new Set([secret, ...jsonSpellings(secret)]);
  // JSON is often a text within other JSON, as a policy or a chart's values are.
  const plain = [...new Set([...inJson].flatMap(jsonSpellings)), ...inJson, ...urlSpellings(bytes.toString()), base64];
  if (secret.length < 2 * SHORTEST_EMBEDDED) return plain;
  const encoded = [...inJson].flatMap((text) => base64Within(Buffer.from(text)));
  return [...plain, secret.toLowerCase(), secret.toUpperCase(), ...encoded];
}

/** `jsonencode` and providers write JSON as Go does, which also escapes what is special in HTML. */
function jsonSpellings(text: string): string[] {
  const usual = JSON.stringify(text).slice(1, -1);
  return [usual, usual.replace(/[<>&\u2028\u2029]/g, (character) => `\\u${hexOf(character).padStart(4, '0')}`)];
}

/** `urlencode` escapes more than JavaScript does, and writes a space as `+`. */
function urlSpellings(text: string): string[] {
  const usual = encodeURIComponent(text);
  const strict = usual.replace(/[!'()*]/g, (character) => `%${hexOf(character).toUpperCase()}`);
  return [usual, strict, strict.replaceAll('%20', '+')];
}

const hexOf = (character: string): string => character.charCodeAt(0).toString(16);

/** Within longer text, as in `user:password`, base64 spells bytes by where they fall in its groups of three. */
function base64Within(bytes: Buffer): string[] {
  return [0, 1, 2].map((start) => bytes.toString('base64', start, bytes.length - ((bytes.length - start) % 3)));
}

function* scalarsOf(value: unknown): Generator<string> {
  if (isCollection(value)) for (const item of Object.values(value)) yield* scalarsOf(item);
  else if (typeof value === 'string' && value !== '') yield value;
  else if (isNumber(value) && String(value).length >= SHORTEST_EMBEDDED) yield String(value);
}

const isNumber = (value: unknown): boolean => typeof value === 'number' || typeof value === 'bigint';

/** Everything that a plan marks as sensitive anywhere, since a copy of it elsewhere may be unmarked. */
export function suspectedSecrets(plan: Plan): SecretTest {
  return secretTest([...sensitiveVariables(plan), ...markedValues(plan)]);
}

/** Like `suspectedSecrets`, less the members of a map or list that is marked whole: one secret taints such a value. */
export function certainSecrets(plan: Plan): SecretTest {
  return secretTest([
    ...sensitiveVariables(plan),
    ...[...markedValues(plan)].filter((part) => typeof part !== 'object'),
  ]);
}

function* markedValues(plan: Plan): Generator<unknown> {
  for (const change of [...plan.changes, ...plan.drift, ...plan.outputChanges]) {
    yield* maskedParts(change.before, change.beforeSensitive);
    yield* maskedParts(change.after, change.afterSensitive);
  }
  const prior = valueAt(plan.document, ['prior_state', 'values']);
  for (const resource of [...plannedResources(plan), ...moduleResources(valueAt(prior, ['root_module']))]) {
    yield* maskedParts(resource.values, resource.sensitiveValues);
  }
  for (const values of [plan.document.planned_values, prior]) {
    for (const output of Object.values(mapAt(values, ['outputs']))) {
      yield* maskedParts(valueAt(output, ['value']), valueAt(output, ['sensitive']));
    }
  }
}

function sensitiveVariables({ document }: Plan): Generator<unknown> {
  const root = valueAt(document, ['configuration', 'root_module']);
  return moduleSecrets(root, (name) => valueAt(document, ['variables', name, 'value']));
}

function* moduleSecrets(module: unknown, given: (variable: string) => unknown): Generator<unknown> {
  for (const [name, declaration] of Object.entries(mapAt(module, ['variables']))) {
    if (valueAt(declaration, ['sensitive']) === true) yield [given(name), valueAt(declaration, ['default'])];
  }
  for (const call of Object.values(mapAt(module, ['module_calls']))) {
    yield* moduleSecrets(valueAt(call, ['module']), (name) => valueAt(call, ['expressions', name, 'constant_value']));
  }
}

/** A copy of `value` without the known secrets, and without what looks like a credential by its name or form. */
export function scrub(value: unknown, isSecret: SecretTest): unknown {
  if (Array.isArray(value)) {
    const followsFlag = (index: number): boolean =>
      /^--?[\w-]+$/.test(String(value[index - 1])) && isCredential(value[index - 1], value[index]);
    return value.map((item, index) => (followsFlag(index) ? SENSITIVE_TEXT : scrub(item, isSecret)));
  }
  if (isMap(value)) {
    const entries = Object.entries(value);
    if (entries.some(([key]) => key.length >= 2 * SHORTEST_EMBEDDED && isSecret(key))) return SENSITIVE_TEXT;
    return Object.fromEntries(
      entries.map(([key, item]) => [key, isCredential(key, item) ? SENSITIVE_TEXT : scrub(item, isSecret)]),
    );
  }
  if (typeof value === 'string') return isSecret(value) || CREDENTIAL_TEXT.test(value) ? SENSITIVE_TEXT : value;
  return isNumber(value) && isSecret(String(value)) ? SENSITIVE_TEXT : value;
}
