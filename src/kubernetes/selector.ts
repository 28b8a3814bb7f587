import { listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';

export type LabelMatcher = (labels: Readonly<Record<string, unknown>>) => boolean;

const EXISTS = /^(!?)\s*([\w./-]+)$/;
const EQUALITY = /^([\w./-]+)\s*(==|=|!=)\s*([\w.-]*)$/;
const SET = /^([\w./-]+)\s+(in|notin)\s*\(([\w.,\s-]*)\)$/;

/** Parses a Kubernetes label selector: `a=b`, `a!=b`, `a in (b,c)`, `a notin (b)`, `a` and `!a`, joined by commas. */
export function parseSelector(selector: string): LabelMatcher {
  if (selector.trim() === '') return () => true;
  const terms = selector.split(/,(?![^(]*\))/).map((term): LabelMatcher => {
    const [, negated, name] = EXISTS.exec(term.trim()) ?? [];
    if (name !== undefined) return (labels) => Object.hasOwn(labels, name) === !negated;
    const [, key, operator, operand] = EQUALITY.exec(term.trim()) ?? SET.exec(term.trim()) ?? [];
    if (key === undefined || operand === undefined) {
      fail('invalid-selector', `"${term.trim()}" is not a label selector`, {
        hint: 'Write key=value, key!=value, key in (a,b), key notin (a,b), key or !key, joined by commas.',
      });
    }
    const values = operand.split(',').map((value) => value.trim());
    const wanted = operator !== '!=' && operator !== 'notin';
    return (labels) => (Object.hasOwn(labels, key) && values.includes(String(valueAt(labels, [key])))) === wanted;
  });
  return (labels) => terms.every((matches) => matches(labels));
}

/** One entry of a selector's `matchLabels` or `matchExpressions`. */
export interface Requirement {
  readonly key: string;
  /** `value` is undefined where the label is not set. */
  isMetBy(value: unknown): boolean;
}

/** What a LabelSelector of the API asks for. Labels must meet all of it. */
export function requirementsOf(selector: unknown): Requirement[] {
  const requirement = (key: string, operator: string, values: readonly unknown[]): Requirement => {
    const isListed = (value: unknown): boolean => values.some((each) => String(each ?? '') === String(value ?? ''));
    const holds = (value: unknown): boolean => value !== undefined && (!operator.endsWith('In') || isListed(value));
    return { key, isMetBy: (value) => holds(value) !== operator.includes('Not') };
  };
  return [
    ...Object.entries(mapAt(selector, ['matchLabels'])).map(([key, value]) => requirement(key, 'In', [value])),
    ...listAt(selector, ['matchExpressions']).map((entry) =>
      requirement(stringAt(entry, ['key']) ?? '', stringAt(entry, ['operator']) ?? '', listAt(entry, ['values'])),
    ),
  ];
}

export function matchesLabelSelector(selector: unknown, labels: Readonly<Record<string, unknown>>): boolean {
  return requirementsOf(selector).every(({ key, isMetBy }) => isMetBy(valueAt(labels, [key])));
}
