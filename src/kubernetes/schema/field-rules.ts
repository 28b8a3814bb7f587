// The kinds of rule that many built-in definitions have for their fields.
import { type DataMap, isMap, valueAt } from '../../base/data.js';
import { suggest } from '../../diagnostics/wording.js';
import type { Report } from './fault.js';
import { checkName, type NameForm } from './metadata.js';

/** A value of the wrong type has been reported already, so a rule passes over it. */
export type Rule = (value: Readonly<DataMap>, report: Report) => void;

export const all =
  (...rules: Rule[]): Rule =>
  (value, report) => {
    for (const rule of rules) rule(value, report);
  };

export const named =
  (form: NameForm, field = 'name'): Rule =>
  (value, report) => {
    if (value[field]) checkName(form, value[field], report, field);
  };

export const between =
  (field: string, least: number, most = Infinity): Rule =>
  (value, report) => {
    const number = value[field];
    if (typeof number !== 'number' || (number >= least && number <= most)) return;
    const range = most < Infinity ? `from ${least} to ${most}` : `at least ${least}`;
    report('invalid-value', `must be ${range}`, 'Correct the value.', field);
  };

const isEmpty = (given: unknown): boolean => (Array.isArray(given) ? given.length === 0 : (given ?? '') === '');

/** A field, by its dotted path, that may be neither missing nor empty. */
export const needs = (field: string): Rule => {
  const path = field.split('.');
  return (value, report) => {
    const isMistyped = (): boolean => path.some((_, depth) => !isMap(valueAt(value, path.slice(0, depth)) ?? {}));
    if (isEmpty(valueAt(value, path)) && !isMistyped()) {
      report('missing-field', 'is required', `Give "${path.at(-1)}" a value.`, ...path);
    }
  };
};

export const oneOf =
  (...fields: string[]): Rule =>
  (value, report) => {
    const given = fields.filter((field) => value[field]).length;
    if (given === 1) return;
    report(
      given > 1 ? 'invalid-value' : 'missing-field',
      `must have exactly one of ${fields.join(', ')}`,
      'Set one of them.',
    );
  };

/** A field that takes one of a few words. */
export const among =
  (field: string, ...words: string[]): Rule =>
  (value, report) => {
    const given = value[field];
    if (typeof given !== 'string' || given === '' || words.includes(given)) return;
    report('invalid-value', `must be one of ${words.join(', ')}`, suggest(given, words, 'values'), field);
  };

/** A rule that holds only where a field has one of these values. */
export const where =
  (field: string, values: readonly unknown[], rule: Rule): Rule =>
  (value, report) => {
    if (values.includes(value[field])) rule(value, report);
  };

/** A field that must be missing or empty, given the one that `beside` names. */
export const excludes =
  (field: string, beside: string): Rule =>
  (value, report) => {
    if (isEmpty(value[field])) return;
    report('invalid-value', `may not be set beside ${beside}`, 'Remove it. In a patch, set it to null.', field);
  };
