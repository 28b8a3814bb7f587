import type * as z from 'zod';
import { type DataPath, formatPath, isMap, valueAt } from '../../base/data.js';
import { suggest } from '../../diagnostics/wording.js';
import { holdsPassword } from '../schema/common.js';

/** One way in which a document misses its schema. */
export interface SchemaFault {
  readonly code: 'unknown-key' | 'missing-field' | 'null-value' | 'invalid-field';
  readonly message: string;
  readonly hint: string;
  readonly path: DataPath;
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  object: 'a map',
  record: 'a map',
  array: 'a list',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
};

/** Words zod's own issues as our schemas word theirs: the cause, then a line with the remedy. */
const wordIssue: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case 'unrecognized_keys':
      // Only here is the object's schema at hand, so its keys travel in the message.
      return Object.keys((issue.inst as z.ZodObject).shape).join(' ');
    case 'invalid_type': {
      const expected = TYPE_NAMES[issue.expected] ?? issue.expected;
      const isStructured = typeof issue.input === 'object' && issue.expected === 'string';
      return `must be ${expected}\n${isStructured ? 'Put it in quotes if it is meant as text.' : `Write ${expected} here.`}`;
    }
    case 'invalid_value':
      return `is not allowed\n${suggest(String(issue.input), issue.values.map(String), 'values')}`;
    case 'invalid_union': {
      const options = 'options' in issue && Array.isArray(issue.options) ? issue.options.filter(Boolean) : [];
      if (options.length === 0) return 'has none of the allowed forms\nCompare it with the project format in the docs.';
      return `is not a known type\n${suggest(String(valueAt(issue.input, ['type'])), options.map(String), 'types')}`;
    }
    case 'too_small':
      return issue.origin === 'number' || issue.origin === 'int'
        ? `is too small\nGive ${Number(issue.minimum) + (issue.inclusive ? 0 : 1)} or more.`
        : 'is empty\nFill it in, or remove it.';
    case 'too_big':
      return `is too large\nGive ${issue.maximum} or less.`;
    default:
      return undefined;
  }
};

/** Every fault of `data`, which has failed `schema`. Slower than a plain parse, so kept for after one. */
export function schemaFaults(schema: z.ZodType, data: unknown): SchemaFault[] {
  return describe(schema.safeParse(data, { error: wordIssue }).error?.issues ?? [], [], data);
}

function describe(issues: readonly z.core.$ZodIssue[], base: DataPath, data: unknown): SchemaFault[] {
  return issues.flatMap((issue): SchemaFault[] => {
    const path = [...base, ...(issue.path as DataPath)];
    const field = formatPath(path) || 'the document';
    const given = valueAt(data, path);
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({
        code: 'unknown-key',
        message: `unknown key "${key}" in ${field}`,
        hint: suggest(key, issue.message.split(' '), 'keys'),
        path: [...path, key],
      }));
    }
    if (given === undefined && issue.code !== 'custom') {
      return [{ code: 'missing-field', message: `${field} is missing`, hint: `Add "${path.at(-1)}".`, path }];
    }
    if (given === null) {
      const hint = 'Give it a value or remove it. Write "" for empty text, and [] for an empty list.';
      return [{ code: 'null-value', message: `${field} is null, which is no value`, hint, path }];
    }
    if (issue.code === 'invalid_union') {
      const meant = issue.errors.find((branch) => !branch.some((it) => it.code === 'invalid_type' && !it.path.length));
      if (meant) return describe(meant, path, data);
    }
    const [cause, hint = 'Correct it.'] = issue.message.split('\n');
    // A value of the wrong type, or one that a rule of ours refuses, may be a secret in the wrong place.
    const quotable = issue.code !== 'custom' && issue.code !== 'invalid_type' && !isMap(given) && !Array.isArray(given);
    const mayBeSecret =
      /^(?:url|ref)$/.test(String(path.at(-1))) || (typeof given === 'string' && holdsPassword(given));
    const subject = quotable && !mayBeSecret ? `${field}: "${given}"` : field;
    return [{ code: 'invalid-field', message: `${subject} ${cause}`, hint, path }];
  });
}
