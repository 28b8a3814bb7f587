import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { parseYaml } from './parse.js';
import { removeDocument, removeItem } from './remove.js';
import { parseSpans } from './spans.js';

const without = (text, index) => removeItem(parseSpans(text, 'f.yaml'), { document: 0, path: ['a'] }, index).text;

it.each([
  ['a:\n  # first\n  - x # why\n  - y\nb: 1\n', 0, 'a:\n  # first\n  - y\nb: 1\n'],
  ['a:\r\n- x\r\n- y', 1, 'a:\r\n- x'],
  ['a:\n- x\n- # why\n  k: |\n    - text\n  l: 1\n# next\n- z\n', 1, 'a:\n- x\n# next\n- z\n'],
  ['a:\n  - x\nb: 1\n', 0, 'a: []\nb: 1\n'],
  ['a: [x, z] # both\n', 0, 'a: [z] # both\n'],
])('removes an item of %j', (before, index, after) => {
  expect(without(before, index)).toBe(after);
});

it.each([
  ['---\n# one\na: 1\n---\n# two\nb: 2\n', 0, '---\n# two\nb: 2\n'],
  ['# one\na: 1\n--- # two\nb: |\n  ---\n---\nc: 3\n', 1, '# one\na: 1\n---\nc: 3\n'],
  ['\ufeff---\r\na: 1\r\n---\r\nb: 2\r\n', 1, '\ufeff---\r\na: 1\r\n'],
])('removes a document of %j', (before, index, after) => {
  expect(removeDocument(parseSpans(before, 'f.yaml'), index).text).toBe(after);
});

it('removes just the item or document that is asked for, however the file is laid out', () => {
  const word = fc.constantFrom('x', 'two words', '- dash', '---', 'a\n- b\n', '# no comment');
  const item = fc.oneof(word, fc.record({ k: word, l: fc.array(word, { maxLength: 2 }) }));
  const style = fc.record({
    indentSeq: fc.boolean(),
    indent: fc.constantFrom(2, 4),
    end: fc.constantFrom('\n', '\r\n'),
  });
  fc.assert(
    fc.property(fc.array(item, { minLength: 1, maxLength: 4 }), fc.nat(), style, (items, pick, { end, ...layout }) => {
      const index = pick % items.length;
      const text = (data) => stringify(data, { ...layout, aliasDuplicateObjects: false }).replaceAll('\n', end);
      const rest = items.toSpliced(index, 1);
      expect(parseYaml(without(text({ a: items, b: 'x' }), index), 'f.yaml')).toEqual([{ a: rest, b: 'x' }]);
      const stream = parseSpans(items.map((a) => text({ a })).join(`---${end}`), 'f.yaml');
      expect(removeDocument(stream, index).documents.filter(Boolean)).toEqual(rest.map((a) => ({ a })));
    }),
    { seed: 1, numRuns: 100 },
  );
});
