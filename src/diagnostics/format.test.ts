import { describe, expect, it } from 'vitest';
import { error } from './diagnostic.js';
import { diagnosticFormatter, formatDiagnostic } from './format.js';

const shown = (source, line = 1) =>
  formatDiagnostic(error('bad', 'it is bad', { file: 'a.yaml', line, column: 3 }), { readSource: () => source });

describe('an excerpt', () => {
  it('shows the line, and points at the column', () => {
    expect(shown('a: b\r\ndefault: c\r\n', 2)).toContain('  2 | default: c\n    |   ^\n');
  });

  it.each([
    'value: hunter2\nkind: Secret',
    'db_password: hunter2',
    'url: https://me:hunter2@example.com',
    '- {name: a, type: 1password, ref: "op://a", default: hunter2}',
    'default: hunter2\ntype: doppler',
    'default: hunter2\nsecret: database',
  ])('is withheld where the line may hold a secret: %j', (source) => {
    expect(shown(source)).toBe('error[bad]: it is bad\n  --> a.yaml:1:3\n');
  });
});

it('reads a file once for all its findings', () => {
  let reads = 0;
  const format = diagnosticFormatter({ readSource: () => `a: ${++reads}\nb: ${reads}` });
  const texts = [1, 2].map((line) => format(error('bad', 'it is bad', { file: 'a.yaml', line })));
  expect(texts).toEqual([expect.stringContaining('1 | a: 1'), expect.stringContaining('2 | b: 1')]);
});
