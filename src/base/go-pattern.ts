import type { RE2JS } from 're2js';

export type GoPattern = RE2JS;

/** A regular expression as Go reads it, which matches in linear time. Undefined if Go would refuse it. */
export function goPattern(expression: string): GoPattern | undefined {
  // Many runs meet no pattern, so the library is set up on first use.
  const { RE2JS, RE2JSException } = require('re2js') as typeof import('re2js');
  try {
    return RE2JS.compile(expression);
  } catch (caught) {
    if (caught instanceof RE2JSException) return undefined;
    throw caught;
  }
}
