import { expect, it } from 'vitest';
import { NeedsKustomize } from './files.js';
import { goPattern } from './select.js';

it('leaves a pattern that could backtrack for ever to kustomize', () => {
  expect(() => goPattern('(a+)+b', String)).toThrow(NeedsKustomize);
  expect(goPattern('(web|api)-.*', String).test('api-1')).toBe(true);
});
