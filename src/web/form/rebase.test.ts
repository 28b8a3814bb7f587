import { expect, it } from 'vitest';
import { rebase } from './rebase.js';

it("keeps the user's edits, takes the file's others, and names those that clash", () => {
  const base = { title: 'a', replicas: 1, auth: { enabled: true, groups: 'x' }, keys: ['k'], note: 'n' };
  const mine = { title: 'mine', replicas: 2, auth: { enabled: false, groups: 'x' }, keys: ['k'] };
  const stored = {
    title: 'a',
    replicas: 3,
    auth: { enabled: true, groups: 'y' },
    keys: ['k', 'l'],
    note: 'n',
    port: 1,
  };
  expect(rebase(base, mine, stored)).toEqual({
    values: { title: 'mine', replicas: 2, auth: { enabled: false, groups: 'y' }, keys: ['k', 'l'], port: 1 },
    conflicts: [['replicas']],
  });
});

it('follows the file where nothing was edited, whatever the order of keys', () => {
  expect(rebase({ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 5 })).toEqual({ values: { a: 5 }, conflicts: [] });
  expect(rebase({}, undefined, { a: 5 })).toEqual({ values: { a: 5 }, conflicts: [] });
});
