import { expect, it } from 'vitest';
import { goPattern } from './go-pattern.js';

it.each([
  ['(?i)\\A(?P<word>[a-z]+)\\z', 'AB', 'AB!'],
  ['^[[:alpha:]]+$', 'ab', 'a1'],
  ['^\\p{Greek}+$', 'αβ', 'ab'],
  ['^a(?i:b)$', 'aB', 'AB'],
  ['^(a+)+$', 'aaa', `${'a'.repeat(5000)}!`],
])('reads %s as Go does', (expression, good, bad) => {
  expect([good, bad].map((text) => goPattern(expression).test(text))).toEqual([true, false]);
});

it.each(['(', 'a(?=b)', '(a)\\1'])('refuses %s, as Go does', (expression) => {
  expect(goPattern(expression)).toBeUndefined();
});
