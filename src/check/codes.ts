import { distance } from 'fastest-levenshtein';

/** The rules of `check`. docs/check.md says what each finds. */
export const RULE_CODES = [
  'unknown-field',
  'wrong-type',
  'missing-field',
  'invalid-value',
  'duplicate-item',
  'removed-api',
  'unknown-api',
  'undefined-variable',
  'unused-variable',
  'type-change',
  'duplicate-object',
  'missing-dependency',
  'missing-source',
  'dependency-cycle',
  'no-namespace',
  'uncreated-namespace',
  'crd-order',
  'clear-secret',
  'stale-output',
] as const;

export type RuleCode = (typeof RULE_CODES)[number];

/**
 * The rule that `code` is a slip of the fingers for. Any other code passes, since every earlier stage has warnings of
 * its own, and a code that matches nothing hides nothing.
 */
export function misspeltRule(code: string): RuleCode | undefined {
  if (RULE_CODES.some((rule) => rule === code)) return undefined;
  return RULE_CODES.find((rule) => distance(rule, code.toLowerCase().replaceAll('_', '-')) <= 2);
}
