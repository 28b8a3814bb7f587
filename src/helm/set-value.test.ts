import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { run } from '../../test/support/cli.js';
import { tempFolder } from '../../test/support/files.js';
import { lacks } from '../../test/support/programs.js';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { parseYaml } from '../yaml/parse.js';
import { assign, parseAssignments } from './set-value.js';

function valuesFrom(path, text, literal = false) {
  const values = {};
  try {
    for (const assignment of parseAssignments(path, text, literal)) assign(values, assignment);
    return values;
  } catch (caught) {
    return diagnosticsOf(caught)[0].code;
  }
}

describe('a targetPath', () => {
  it('takes quoted and literal values as text', () => {
    expect(valuesFrom('a', "'true'")).toEqual({ a: 'true' });
    expect(valuesFrom('a', '{1,2},b=3', true)).toEqual({ a: '{1,2},b=3' });
  });

  it('treats __proto__ as a plain key', () => {
    expect(JSON.stringify(valuesFrom('__proto__.a', '1'))).toBe('{"__proto__":{"a":1}}');
  });

  it.skipIf(lacks('helm'))('is read as helm --set reads it', async () => {
    const chart = tempFolder({
      'Chart.yaml': 'apiVersion: v2\nname: c\nversion: 1.0.0',
      'templates/v.yaml': 'values: {{ toJson .Values }}',
    });
    const path = fc.constantFrom('a', 'a.b', 'a\\.b.c', 'a[1]', 'a[0].b', 'a[1][0]');
    const piece = fc.constantFrom('x', '0', '7', '-', '.5', 'TRUE', ',', '\\,', ',k=', '{1,x}', '{', '=', '\n', ' ');
    const text = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(''));
    const agrees = async (key, value) => {
      const { code, stdout } = await run('helm', ['template', chart, `--set=${key}=${value}`]);
      expect(valuesFrom(key, value)).toEqual(
        code === 0 ? parseYaml(stdout, undefined)[0].values : 'invalid-helm-values',
      );
    };
    await fc.assert(fc.asyncProperty(path, text, agrees), { seed: 1, numRuns: 40, unbiased: true, endOnFailure: true });
  });
});
