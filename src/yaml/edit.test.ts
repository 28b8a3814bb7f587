import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { faultOf } from '../../test/support/faults.js';
import { valueAt } from '../base/data.js';
import { setScalars } from './edit.js';
import { insertValue } from './insert.js';
import { parseSpans } from './spans.js';

const at = (dotted) => ({ document: 0, path: dotted.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key)) });
const edit = (text, ...pairs) =>
  setScalars(
    parseSpans(text, 'f.yaml'),
    pairs.map(([path, value]) => ({ ...at(path), value })),
  );
const insert = (text, path, value) => insertValue(parseSpans(text, 'f.yaml'), at(path), value).text;

describe('setScalars', () => {
  it.each([
    ['a:   old   # old\n', 'a', 'new', 'a:   new   # old\n'],
    ["a: 'old'", 'a', "it's", "a: 'it''s'"],
    ['a: "old"', 'a', 'new', 'a: "new"'],
    ['a: old', 'a', '1.10', 'a: "1.10"'],
    ['a: old', 'a', 'no', 'a: "no"'],
    ['a: old', 'a', 'x, y', 'a: x, y'],
    ['a: {b: old, c: 1}', 'a.b', 'x, y', 'a: {b: "x, y", c: 1}'],
    ['a: # none\nb: 1\n', 'a', 'new', 'a: new # none\nb: 1\n'],
    ['a: &x !!str old\n', 'a', 'new', 'a: &x !!str new\n'],
    ['a:\n  # why\n  old\nb: 1\n', 'a', 'new', 'a:\n  # why\n  new\nb: 1\n'],
    ['a: >- # why\n  old\n\nb: 1\n', 'a', 'new', 'a: >- # why\n  new\n\nb: 1\n'],
    ['\ufeffa: é😀\r\nb: old\r\n', 'b', 'new', '\ufeffa: é😀\r\nb: new\r\n'],
    ['a:\n-\n- old\n', 'a.1', 'new', 'a:\n-\n- new\n'],
    ['a: [k: v, old]', 'a.1', 'new', 'a: [k: v, new]'],
    ['a: [\n  old\n]\n', 'a.0', 'new', 'a: [\n  new\n]\n'],
    ['- &k a: old\n', '0.a', 'new', '- &k a: new\n'],
    ['__proto__: old\n', '__proto__', 'new', '__proto__: new\n'],
  ])('edits %j', (before, path, value, after) => {
    expect(edit(before, [path, value]).yaml.text).toBe(after);
  });

  const anchored = 'a: &map\n  tag: &tag old\nb: *tag\nc:\n  <<: [*map]\n';

  it('finds the anchor of an alias that comments follow', () => {
    const text = 'a: &v one\nb: *v # Same.\n\n# Next.\nc: [*v , *v]\nd: *v\n# End.\n';
    expect(edit(text, ['a', 'two']).moved.map(({ path }) => path.join('.'))).toEqual(['b', 'c.0', 'c.1', 'd']);
    expect(insert(text, 'e', 'x')).toBe(text.replace('# End', 'e: x\n# End'));
  });

  it('names the aliases that move with an anchor', () => {
    expect(edit(anchored, ['a.tag', 'new']).moved).toEqual([at('b'), at('c.tag')]);
  });

  it.each([
    ['b', 3],
    ['c.tag', 5],
  ])('refuses the alias at %s, unless its anchor gets the same value', (path, line) => {
    const fault = faultOf(() => edit(anchored, [path, 'new']));
    expect(fault).toMatchObject({ code: 'yaml-alias', line, hint: expect.stringContaining('line 2') });
    expect(edit(anchored, [path, 'new'], ['a.tag', 'new']).yaml.text).toBe(anchored.replace('old', 'new'));
  });

  it('refuses an edit that reads back otherwise', () => {
    expect(faultOf(() => edit('a: &k old\n*k : 1\n', ['a', 'new'])).code).toBe('unsafe-edit');
    expect(faultOf(() => edit('a: {b: 1}', ['a', 'new'])).code).toBe('not-a-scalar');
  });
});

describe('insertValue', () => {
  it.each([
    ['a:\n    b: 1 # one\n\n# c\nc: 2\n', 'a.x.z', 'a:\n    b: 1 # one\n    x:\n        z: "1.10"\n\n# c\nc: 2\n'],
    ['a:\r\n- n: 1\r\n  m:\r\nb: 2', 'a.0.x', 'a:\r\n- n: 1\r\n  m:\r\n  x: "1.10"\r\nb: 2'],
    ['a:\n- n: 1\nb: 2', 'a.1.x', 'a:\n- n: 1\n- x: "1.10"\nb: 2'],
    ['a:\n- 1', 'b.0', 'a:\n- 1\nb:\n- "1.10"'],
    ['- a: # none\n  b: 1\n', '0.a.x', '- a: # none\n    x: "1.10"\n  b: 1\n'],
    ['a: |\n  text\n\n---\nb: 1\n', 'x', 'a: |\n  text\nx: "1.10"\n\n---\nb: 1\n'],
    ['a: { b: 1 } # c\n', 'a.x.z', 'a: { b: 1, x: { z: "1.10" } } # c\n'],
    ['a: {}\n', 'a.x', 'a: { x: "1.10" }\n'],
    ['a: [b,]\n', 'a.1', 'a: [b, "1.10",]\n'],
    ['a: ~\n', 'a.x', 'a: { x: "1.10" }\n'],
    ['{\n  "a": 1\n}\n', 'x', '{\n  "a": 1,\n  "x": "1.10"\n}\n'],
  ])('adds to %j', (before, path, after) => {
    expect(insert(before, path, '1.10')).toBe(after);
  });

  it.each([
    ['a: 1', 'a', 'cannot-insert'],
    ['a: 1', 'a.b', 'cannot-insert'],
    ['a: [1]', 'a.5', 'cannot-insert'],
    ['a: &m {b: 1}\nc: *m', 'c.x', 'yaml-alias'],
    ['a: &m {b: 1}\nc: *m', 'a.x', 'unsafe-edit'],
  ])('refuses %j at %s', (before, path, code) => {
    expect(faultOf(() => insert(before, path, 'new')).code).toBe(code);
  });
});

describe('with another YAML library as writer and judge', () => {
  const word = fc.stringMatching(/^[a-z][a-z.-]{0,5}$/);
  const text = fc.oneof(word, fc.string({ unit: 'grapheme-ascii' }), fc.constantFrom('1.10', 'no', '~', 'é: #'));
  const { map } = fc.letrec((tie) => ({
    map: fc.dictionary(word, tie('value'), { minKeys: 1, maxKeys: 3, noNullPrototype: true }),
    value: fc.oneof({ maxDepth: 3 }, text, fc.array(tie('value'), { maxLength: 3 }), tie('map')),
  }));
  const style = fc.record({
    indent: fc.integer({ min: 2, max: 4 }),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('any', 'flow'),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
  });
  const pathsOf = (value, path = []) => [
    path,
    ...Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, child]) =>
      pathsOf(child, [...path, Array.isArray(value) ? Number(key) : key]),
    ),
  ];

  it('sets any scalar and adds to any collection', () => {
    const property = fc.property(map, style, fc.boolean(), fc.nat(), text, (data, options, crlf, pick, value) => {
      const written = stringify(data, { ...options, defaultKeyType: 'PLAIN' }).replaceAll('\n', crlf ? '\r\n' : '\n');
      const paths = pathsOf(data);
      const chosen = paths[pick % paths.length];
      const old = valueAt(data, chosen);
      const path = typeof old === 'string' ? chosen : [...chosen, Array.isArray(old) ? old.length : 'NEW'];
      const yaml = parseSpans(written, 'f.yaml');
      const after =
        typeof old === 'string'
          ? setScalars(yaml, [{ document: 0, path, value }]).yaml
          : insertValue(yaml, { document: 0, path }, value);
      const expected = structuredClone(data);
      valueAt(expected, path.slice(0, -1))[path.at(-1)] = value;
      expect(parse(after.text, { schema: 'failsafe' })).toEqual(expected);
    });
    fc.assert(property, { seed: 5, numRuns: 600 });
  });
});
