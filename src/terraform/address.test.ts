import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mustRun } from '../../test/support/cli.js';
import { tempFolder } from '../../test/support/files.js';
import { lacks } from '../../test/support/programs.js';
import { addressMatcher, parseResourceAddress, parseTraversal } from './address.js';
import { parsePlan } from './plan.js';

const PIECES = [
  'a',
  '.',
  '"',
  '\\',
  '[',
  ']',
  '"]',
  '["',
  '.module.',
  '${',
  '%{',
  '$',
  ' ',
  '\n',
  '\t',
  '\x07',
  'é',
  '😀',
  '*',
];
const key = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));
const name = fc.stringMatching(/^[a-z_][a-z0-9_-]{0,6}$/).filter((text) => !['module', 'data'].includes(text));
const index = fc.oneof(
  fc.constant(''),
  fc.nat().map((number) => `[${number}]`),
  key.map((text) => `[${JSON.stringify(text)}]`),
);

describe('addresses', () => {
  it('finds the modules and the resource, whatever the keys hold', () => {
    const modules = fc.array(fc.tuple(name, index), { maxLength: 4 });
    fc.assert(
      fc.property(modules, fc.constantFrom('', 'data.'), name, name, index, (calls, mode, type, label, instance) => {
        const resource = `${mode}${type}.${label}`;
        const address = `${calls.map(([call, at]) => `module.${call}${at}.`).join('')}${resource}${instance}`;
        expect(parseResourceAddress(address)).toEqual({ modules: calls.map(([call]) => call), resource });
      }),
      { seed: 7, numRuns: 1000 },
    );
  });

  it('gives a path or nothing for any text', () => {
    fc.assert(
      fc.property(key, (text) => {
        const path = parseTraversal(text);
        expect(path === undefined || text.startsWith(path[0])).toBe(true);
      }),
      { seed: 7, numRuns: 1000 },
    );
  });

  it.each(['', 'a', 'a.', 'a.b.c', 'module.a', 'module', 'a.b[', 'a.b["x]', 'a.b[x]', 'a.b[0]x'])(
    'refuses %j',
    (text) => {
      expect(parseResourceAddress(text)).toBeUndefined();
    },
  );

  it.each([
    ['a.b', 'a.b["x"]', true],
    ['a.b', 'a.bc', false],
    ['a.b[1]', 'a.b[10]', false],
    ['module.m', 'module.m[0].a.b', true],
    ['module.m', 'module.more.a.b', false],
    ['*.db', 'module.m.a.db[0]', true],
    ['*.db', 'a.db2', false],
    ['aws_*.web*', 'aws_instance.web2', true],
    ['', 'a.b', false],
  ])('%j matching %j is %j', (pattern, address, expected) => {
    expect(addressMatcher(pattern)(address)).toBe(expected);
  });

  it.skipIf(lacks('tofu'))('reads back the keys that OpenTofu quotes', async () => {
    const keys = [...new Set(fc.sample(key, { seed: 7, numRuns: 150 }))];
    const cwd = tempFolder({
      'keys.json': JSON.stringify(keys),
      'main.tf': 'resource "terraform_data" "x" {\n for_each = toset(jsondecode(file("keys.json")))\n}\n',
    });
    await mustRun('tofu', ['plan', '-out=tfplan'], { cwd });
    const { changes } = parsePlan(await mustRun('tofu', ['show', '-json', 'tfplan'], { cwd }));
    expect(changes).toHaveLength(keys.length);
    for (const { address, index } of changes) expect(parseTraversal(address)).toEqual(['terraform_data', 'x', index]);
    expect(() => parsePlan(readFileSync(join(cwd, 'tfplan')))).toThrow(/binary form/);
  });
});
