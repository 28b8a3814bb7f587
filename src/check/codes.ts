import { distance } from 'fastest-levenshtein';
import { RULES } from './rules/index.js';

/** The rules of `check`. docs/check.md says what each finds. */
export const RULE_CODES = [...RULES.flatMap(({ code, otherCodes = [] }) => [code, ...otherCodes]), 'stale-output'];

/**
 * The rule that `code` is a slip of the fingers for. Any other code passes, since every earlier stage has warnings of
 * its own, and a code that matches nothing hides nothing.
 */
export function misspeltRule(code: string): string | undefined {
  if (RULE_CODES.includes(code)) return undefined;
  return RULE_CODES.find((rule) => distance(rule, code.toLowerCase().replaceAll('_', '-')) <= 2);
}

/** The warnings that only `diff` gives, so that an ignore of one matches nothing in a check. */
export const DIFF_WARNINGS = [
  ...['moved', 'kustomization-renamed', 'left-behind', 'downgrade', 'major-upgrade', 'rbac-widened', 'scaled-to-zero'],
  ...['release-reinstalled', 'immutable-field', 'dialect-changed', 'cluster-removed', 'base-failed', 'resumed'],
];
