import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lacks } from '../../test/support/programs.js';
import { emitYaml } from './emit.js';
import { parseYaml } from './parse.js';

const pieces = [
  ...' \n\t\r:#-?"\'\\{}[],&*!|>%@`~.+_017eéxbo\x85\xa0\ufeff😀',
  ...['  ', ' ', ' ', 'yes', 'null', '---', '<<', '2024-01-02', '__proto__', 'some words that make the line long'],
];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((parts) => parts.join(''));
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(text, text, text, fc.integer(), fc.boolean(), fc.constant(null)),
    fc.array(tie('data'), { maxLength: 3 }),
    fc.array(fc.tuple(text, tie('data')), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));

describe('emitYaml', () => {
  it('keeps the order of keys, skips undefined fields and writes bigints exactly', () => {
    const value = { b: [{ x: 1, z: [] }, ['a']], gone: undefined, a: { gone: undefined }, big: 2n ** 63n - 1n };
    expect(emitYaml(value)).toBe('b:\n- x: 1\n  z: []\n- - a\na: {}\nbig: 9223372036854775807\n');
  });

  it.each(['1_000', '0755', 'on', 'y', '~', '', '1e3', '1:30', '2024-01-02'])('quotes %j', (value) => {
    expect(emitYaml({ value })).toBe(`value: "${value}"\n`);
  });

  it.each(['\xa0a', '-\u202fa', 'a:\u2007b'])('quotes %j, which a file may not hold bare', (text) => {
    const value = { [text]: [text] };
    expect(parseYaml(emitYaml(value), 'a.yaml')).toEqual([value]);
    expect(emitYaml(value, { likeGo: true })).toBe(`${text}:\n- ${text}\n`);
  });

  it.each([false, true])('gives text that reads back the same (likeGo: %s)', (likeGo) => {
    const readsBack = fc.property(data, (value) => {
      const [read] = parseYaml(emitYaml(value, { likeGo }), likeGo ? undefined : 'a.yaml', 'kubernetes');
      expect(JSON.parse(JSON.stringify(read))).toEqual(value);
    });
    fc.assert(readsBack, { seed: 1, numRuns: 3000 });
  });
});

describe.skipIf(lacks('kubectl'))('emitYaml beside kubectl', () => {
  const object = (spec: unknown) => ({ apiVersion: 'example.com/v1', kind: 'Sample', metadata: { name: 'a' }, spec });
  const kubectl = (input: string, format: string) =>
    execFileSync('kubectl', ['patch', '--local', '-f', '-', '--type=merge', '-p', '{}', '-o', format], {
      input,
    }).toString();
  const samples = fc.sample(data, { seed: 2, numRuns: 2000 });

  it('is read by Go as the same data', () => {
    expect(JSON.parse(kubectl(emitYaml(object(samples)), 'json'))).toEqual(object(samples));
  });

  it('writes the same text as Go', () => {
    // Go itself loses these on the way from JSON to YAML.
    const kept = samples.filter((sample) => !/\x85|\ufeff|"<<"/.test(JSON.stringify(sample)));
    expect(emitYaml(object(kept), { likeGo: true })).toBe(kubectl(JSON.stringify(object(kept)), 'yaml'));
  });
});
