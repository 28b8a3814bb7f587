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
      fc.property(values, values, (before, after) => {
        expect(valuesIn(withNewValues(emitYaml({ spec: { values: before } }), 'i.yaml', before, after))).toEqual(after);
      }),
      { seed: 6, numRuns: 150 },
    );
  });
});
