import { describe, expect, it } from 'vitest';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { setScalars } from './edit.js';
import { parseYaml } from './parse.js';
import { parseSpans } from './spans.js';

describe('an alias as a key', () => {
  it.each([
    ['data:\n  *n: amber\n  b: c\n', { lantern: 'amber', b: 'c' }],
    ['data:\n  b: c\n  *n:\n    - 1\n  d: "*n: text"', { b: 'c', lantern: [1], d: '*n: text' }],
    ['data:\r\n- *n: # why\r\n    a: *n\r\n', [{ lantern: { a: 'lantern' } }]],
    ['data: {*n: 1, b: *n}\n', { lantern: 1, b: 'lantern' }],
    ['data: |\n  *n: text\n', '*n: text\n'],
  ])('ends at the colon in %j', (text, data) => {
    expect(parseYaml(`name: &n lantern\n${text}`, 'a.yaml')).toEqual([{ name: 'lantern', data }]);
  });

  it('leaves its value editable', () => {
    const yaml = parseSpans('name: &n lantern\n*n: amber\n', 'a.yaml');
    const edited = setScalars(yaml, [{ document: 0, path: ['lantern'], value: 'red' }]);
    expect(edited.yaml.text).toBe('name: &n lantern\n*n: red\n');
  });
});

describe('a no-break space', () => {
  const parse = (text) => parseYaml(text.replaceAll('_', '\u00a0'), 'a.yaml');

  it.each([
    ['apiVersion:_v1\nkind: ConfigMap\n', 1, 12],
    ['metadata:\r\n  # why\r\n  name:_a\r\n', 3, 8],
    ['data:\n__a: b\n', 2, 1],
    ['list:\n  - a\n  -_b\n', 3, 4],
    ['list:\n  - name:_a\n', 2, 10],
    ['a: {b:_c}\n', 1, 7],
    ['a: 1\n"b":_2\n', 2, 5],
    ['a: 1\n_\nb: 2\n', 2, 1],
  ])('is named in %j', (text, line, column) => {
    expect.assertions(1);
    try {
      parse(text);
    } catch (caught) {
      expect(diagnosticsOf(caught)).toMatchObject([{ line, column, message: expect.stringContaining('U+00A0') }]);
    }
  });

  it('stays as it is within a value or a comment', () => {
    const [{ a, b, c, d }] = parse('# x:_y\na: Note:_un\n  deux:_trois\nb: |\n  k:_v\n  _w\nc: "_x"\nd: 1_000 km\n');
    expect([a, b, c, d].join('|').replaceAll('\u00a0', '_')).toBe('Note:_un deux:_trois|k:_v\n_w\n|_x|1_000 km');
  });
});
