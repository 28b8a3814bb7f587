import * as z from 'zod';
import { isCollection, isMap, setKey } from '../../base/data.js';
import { VARIABLE_NAME } from '../../flux/variables.js';

export const KUSTODIAN_API = 'kustodian.io/v1';
export const FLEETWRIGHT_API = 'fleetwright/v1';

export const DNS_LABEL = /^[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?$/;
export const DNS_SUBDOMAIN = /^(?=.{1,253}$)[a-z0-9](?:[-a-z0-9]*[a-z0-9])?(?:\.[a-z0-9](?:[-a-z0-9]*[a-z0-9])?)*$/;
// The pattern in Flux's CRDs.
const DURATION = /^(?:[0-9]+(?:\.[0-9]+)?(?:ms|s|m|h))+$/;

const isScalar = (value: unknown): boolean => typeof value === 'number' || typeof value === 'boolean';

/** Text, where an unquoted number or boolean stands for the characters that were typed. */
export function textual<Schema extends z.ZodType<string>>(schema: Schema): z.ZodPreprocess<Schema> {
  return z.preprocess((value) => (isScalar(value) ? String(value) : value), schema);
}

export const text = textual(z.string());
export const nonEmptyText = textual(z.string().min(1));

// A message is the cause, then a line with the remedy.
export const dnsLabel = textual(
  z
    .string()
    .regex(
      DNS_LABEL,
      'is not a valid name\nUse at most 63 lower-case letters, digits and "-", with a letter or digit at each end.',
    ),
);
export const dnsSubdomain = textual(
  z
    .string()
    .regex(
      DNS_SUBDOMAIN,
      'is not a valid name\nUse at most 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end.',
    ),
);
export const variableName = z
  .string()
  .regex(
    VARIABLE_NAME,
    'is not a variable name that Flux accepts\nUse letters, digits and "_", and do not start with a digit: image_tag, not image-tag.',
  );
export const duration = textual(
  z
    .string()
    .regex(
      DURATION,
      'is not a duration that Flux accepts\nUse the units ms, s, m and h, as in 90s or 1h30m. A day is 24h.',
    ),
);

/** Whether an address has `user:password@` before its host. The user may be an e-mail address. */
export function holdsPassword(address: string): boolean {
  return /^(?:[\w+]+:\/\/)?[^/:]*:[^/]*@/.test(address);
}

/** `true` or `false`, in any of YAML's three casings. */
export const flag = z.preprocess(
  (value) => (typeof value === 'string' && /^(?:True|TRUE|False|FALSE)$/.test(value) ? /^t/i.test(value) : value),
  z.boolean(),
);

const asText = (value: unknown): string | undefined =>
  typeof value === 'string' || isScalar(value) ? String(value) : undefined;

/** A list or map becomes JSON, which is YAML on one line: Flux deletes the line breaks in a value. */
function asValue(value: unknown): string | undefined {
  if (!isCollection(value)) return asText(value);
  const json = JSON.stringify(value);
  // A placeholder such as `{{ name }}` that was never filled in reads as a map whose key is a map.
  if (json.includes('"[object Object]":')) return undefined;
  // YAML refuses these characters, or reads them as line breaks, unless they are escaped.
  return json.replace(
    /[\x7f-\x9f\u2028\u2029\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const SCALAR_TYPES = ['string', 'number', 'boolean'];
const VALUE_TYPES = [...SCALAR_TYPES, 'array', 'object'];

/**
 * A map of names to text. It is checked in one pass rather than as a zod record, which drops a `__proto__` key,
 * and which would be most of the time spent on a large fleet.
 */
function mapOfText(read: (value: unknown) => string | undefined, types: string[]): z.ZodType<Record<string, string>> {
  return z
    .unknown()
    .transform((input, context) => {
      const map: Record<string, string> = {};
      if (!isMap(input)) {
        context.issues.push({ code: 'invalid_type', expected: 'object', input });
        return map;
      }
      for (const key of Object.keys(input)) {
        const text = read(input[key]);
        if (text !== undefined) setKey(map, key, text);
        else context.issues.push({ code: 'invalid_type', expected: 'string', input: input[key], path: [key] });
      }
      return map;
    })
    .meta({ type: 'object', additionalProperties: { type: types } });
}

export const textMap = mapOfText(asText, SCALAR_TYPES);

/** The `values` of a cluster, a group or an entry. */
export const valueMap = mapOfText(asValue, VALUE_TYPES);

/** One value, which may be a list or a map. */
export const anyValue = z
  .unknown()
  .transform((input, context) => {
    const text = asValue(input);
    if (text === undefined) context.issues.push({ code: 'invalid_type', expected: 'string', input });
    return text ?? '';
  })
  .meta({ type: VALUE_TYPES });

/** A setting that Kustodian has, which is accepted here and has no effect. */
export const ignored = z.unknown().optional().describe('Accepted for Kustodian projects; it has no effect.');

export const sshSchema = z.strictObject({
  user: text.optional(),
  key_path: text.optional(),
  known_hosts_path: text.optional(),
  port: z.int().min(1).max(65535).optional(),
  disable_multiplexing: flag.optional(),
});
export type Ssh = z.infer<typeof sshSchema>;

export const metadataSchema = z.strictObject({
  name: dnsLabel,
  description: text.optional(),
  labels: textMap.optional(),
  annotations: textMap.optional(),
});
