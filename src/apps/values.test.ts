import { describe, expect, it } from 'vitest';
import { mergeValues } from './values.js';

describe('mergeValues', () => {
  it('merges maps, replaces lists and removes what is null', () => {
    expect(mergeValues({ a: { b: 1, c: 2 }, list: [1, 2] }, { a: { b: null }, list: [3], empty: {} })).toEqual({
      a: { c: 2 },
      list: [3],
      empty: {},
    });
  });

  it('makes no map on the way to a value that it removes', () => {
    expect(mergeValues({}, { backup: { schedule: { hour: null } } })).toEqual({});
  });
});
