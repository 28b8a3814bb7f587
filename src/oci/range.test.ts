import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mustRun, run } from '../../test/support/cli.js';
import { tempFolder } from '../../test/support/files.js';
import { lacks } from '../../test/support/programs.js';
import { newestInRange, parseRange } from './range.js';

const REFUSED = ['', 'latest', '>=', '1.2.3.4', '>=1,,<2', '1 ||', '1 -2', '== 1.0.0', '<3 1 - 2'];

describe("Flux's ranges", () => {
  it.each([
    ['>=1.2, <2, != 1.9.0', '1.8.0'],
    ['1.x', '1.9.0'],
    ['1.0 - 1.8', '1.8.0'],
    ['^0.9 || ~2.0', 'v2.0.1'],
    ['>=1.0.0-0', '2.1.0-rc.1'],
    ['>3', undefined],
  ])('chooses for %s', (range, newest) => {
    const versions = ['0.9.0', '1.9.0', '1.8.0', 'v2.0.1', '2.1.0-rc.1', 'latest'];
    expect(newestInRange(versions, parseRange(range))).toBe(newest);
  });

  it.each(REFUSED)('refuses %j', (range) => expect(parseRange(range)).toBeUndefined());
});

// Helm's semverCompare is the library that Flux uses.
describe.skipIf(lacks('helm'))('with helm as judge', () => {
  const chart = (cases) =>
    tempFolder({
      'Chart.yaml': { apiVersion: 'v2', name: 'judge', version: '1.0.0' },
      'values.yaml': { cases },
      'templates/answers.yaml': 'answers: [{{ range .Values.cases }}{{ semverCompare .range .version }},{{ end }}]',
    });

  it('agrees on which versions a range takes', async () => {
    const number = fc.constantFrom('0', '1', '2');
    const dotted = (part, minLength) => fc.array(part, { minLength, maxLength: 3 }).map((parts) => parts.join('.'));
    const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
    const prefix = fc.constantFrom('', '', '', 'v');
    const label = fc.constantFrom('', '', '', '', '-0', '-rc.1', '-rc.2', '+build');
    const bound = joined(prefix, dotted(fc.oneof(number, number, number, fc.constantFrom('x', '*')), 1), label);
    const operator = fc.constantFrom('', '=', '!=', '>', '<', '>=', '=>', '<=', '=<', '~', '~>', '^', '>= ');
    const term = joined(operator, bound);
    const first = fc.oneof({ weight: 8, arbitrary: term }, joined(bound, fc.constant(' - '), bound));
    const range = fc.oneof(first, joined(first, fc.constantFrom(' ', ',', ', ', ' || '), term));
    const version = joined(prefix, fc.oneof(dotted(number, 3), dotted(number, 1)), label);
    const cases = fc.sample(fc.record({ range, version }, { noNullPrototype: true }), { seed: 5, numRuns: 4000 });

    const answers = (await mustRun('helm', ['template', chart(cases)])).match(/true|false/g);
    expect(answers).toHaveLength(cases.length);
    expect(cases.filter((one, index) => String(parseRange(one.range)?.(one.version)) !== answers[index])).toEqual([]);
  });

  it.each(REFUSED)('refuses %j too', async (range) => {
    const { stderr } = await run('helm', ['template', chart([{ range, version: '1.0.0' }])]);
    expect(stderr).toContain('improper constraint');
  });
});
