import { expect, it } from 'vitest';
import { nearest } from './wording.js';

it.each([
  ['dependsOn', ['path', 'depends_on'], 'depends_on'],
  ['bd', ['ui', 'db'], 'db'],
  ['ui', ['db'], undefined],
  ['ingress', ['postgres'], undefined],
])('finds what %s is a misspelling of among %j', (name, candidates, meant) => {
  expect(nearest(name, candidates)).toBe(meant);
});
