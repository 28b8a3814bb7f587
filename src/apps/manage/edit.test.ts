import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { emitYaml } from '../../yaml/emit.js';
import { parseYaml } from '../../yaml/parse.js';
import { withNewValues } from './edit.js';

const valuesIn = (text) => parseYaml(text, 'i.yaml', 'verbatim').find(Boolean).spec.values ?? {};
const edit = (text, changes) => withNewValues(text, 'i.yaml', valuesIn(text), { ...valuesIn(text), ...changes });

describe('withNewValues', () => {
  it('keeps comments, line ends and the spelling of other values', () => {
    const text =
      '---\r\n# Ours.\r\nspec:\r\n  values:\r\n    version: 1.10\r\n    size: 1 # Enough.\r\n    tags: [a, b]\r\n';
    expect(edit(text, { size: 2, mode: 'on' })).toBe(`${text.replace('size: 1', 'size: 2')}    mode: "on"\r\n`);
  });

  it.each([
    ['a:    {x: 1,   y: 2}  # odd\n      b: 1', { b: 2 }, 'a:    {x: 1,   y: 2}  # odd\n      b: 2'],
    ["a: 'x'\n      b: 1", { a: "it's" }, "a: 'it''s'\n      b: 1"],
    ['a: 1 # Gone.\n      # Stays.\n      b: 1', { a: undefined }, '# Stays.\n      b: 1'],
    [
      'a: # Stays.\n        - x # Gone.\n      b: 1',
      { a: ['y', 'z'] },
      'a: # Stays.\n        - "y"\n        - z\n      b: 1',
    ],
    ['a: # Stays.\n        - x\n      b: 1', { a: [] }, 'a: [] # Stays.\n      b: 1'],
    ['a: [x]', { a: ['x', 'z'] }, 'a: [x, z]'],
    ['a: {p: 1, q: 2, r: 3}', { a: { q: 2 } }, 'a: {q: 2}'],
    ['a: |\n        one\n        two\n      b: 1', { a: 'three' }, 'a: three\n      b: 1'],
    ['a: &x [p]\n      b: *x', { b: ['q'] }, 'a: &x [p]\n      b: [q]'],
    ['a: 1', { a: undefined, b: 2 }, 'b: 2'],
  ])('changes only the text of what differs in %j', (before, changes, after) => {
    const file = (values) => `spec:\n  app:   notes\n  values:\n      ${values}\n\n\n# End.\n`;
    expect(edit(file(before), changes)).toBe(file(after));
  });

  it('leaves an empty map when the last value goes', () => {
    expect(edit('spec:\n  values:\n    a: 1\n  app: a\n', { a: undefined })).toBe('spec:\n  values: {}\n  app: a\n');
  });

  it.each(['spec:\n  app: a\n', 'spec:\n  values:\n', '{"spec": {"values": {}}}'])(
    'adds a first value to %j',
    (text) => {
      expect(valuesIn(edit(text, { a: { b: 'x, y\nz' } }))).toEqual({ a: { b: 'x, y\nz' } });
    },
  );

  it('refuses to change a value that another shares', () => {
    expect(() => edit('spec:\n  values:\n    a: &x {n: 1}\n    b: *x\n', { a: { n: 2 } })).toThrow(
      /more than was asked/,
    );
  });

  it('writes any values so that they read back', () => {
    const scalar = fc.oneof(
      fc.string(),
      fc.constantFrom('null', '1.10', 'true', 'a\nb\n', ' a\n\n', '~'),
      fc.integer(),
      fc.boolean(),
    );
    const map = (value) => fc.dictionary(fc.constantFrom('a', 'b', 'on', '1', 'x.y'), value, { noNullPrototype: true });
    const values = map(fc.oneof(scalar, fc.array(scalar, { maxLength: 2 }), map(scalar)));
    fc.assert(
      fc.property(values, values, fc.constantFrom(emitYaml, JSON.stringify), (before, after, print) => {
        expect(valuesIn(withNewValues(print({ spec: { values: before } }), 'i.yaml', before, after))).toEqual(after);
      }),
      { seed: 6, numRuns: 400 },
    );
  });
});
