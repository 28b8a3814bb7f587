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

/** What loading and rendering warn of. Their errors leave a cluster unchecked, so those are never left out. */
const EARLIER_WARNINGS = [
  'dialect-inferred',
  'helm-values-unknown',
  'invalid-constraint',
  'invalid-tag-pattern',
  'misnamed-file',
  'namespace-ignored',
  'no-clusters',
  'no-effect',
  'no-kustomizations',
  'not-rendered',
  'nothing-preserved',
  'outside-constraint',
  'secret-overridden',
  'unknown-variables',
  'unused-value',
  'value-loses-newlines',
];

export const IGNORABLE_CODES: readonly string[] = [...RULE_CODES, ...EARLIER_WARNINGS];
