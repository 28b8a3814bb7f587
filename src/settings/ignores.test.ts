import { expect, it } from 'vitest';
import { Ignores } from './ignores.js';

it.each([
  ['prod*', 'prod/eu', true],
  ['*', 'prod/eu', true],
  ['*/eu', 'prod/eu', true],
  ['prod*', 'test/eu', false],
])('an entry for the clusters %s, in %s, hides: %s', (clusters, cluster, hides) => {
  expect(new Ignores([{ code: 'a', clusters }]).hides({ code: 'a', objects: [], cluster })).toBe(hides);
});
