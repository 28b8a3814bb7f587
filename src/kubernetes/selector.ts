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

/** Whether labels meet a selector of the API, with `matchLabels` and `matchExpressions`. */
export function matchesLabelSelector(selector: unknown, labels: Readonly<Record<string, unknown>>): boolean {
  return (
    Object.entries(mapAt(selector, ['matchLabels'])).every(([key, value]) => valueAt(labels, [key]) === value) &&
    listAt(selector, ['matchExpressions']).every((expression) => {
      const operator = stringAt(expression, ['operator']) ?? '';
      const value = valueAt(labels, [stringAt(expression, ['key']) ?? '']);
      const holds = operator.endsWith('In') ? listAt(expression, ['values']).includes(value) : value !== undefined;
      return holds !== operator.includes('Not');
    })
  );
}
