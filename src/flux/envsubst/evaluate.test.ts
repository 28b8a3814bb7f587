import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lacks } from '../../../test/support/programs.js';
import { evaluateTemplate } from './evaluate.js';
import { EnvsubstError, expressionsOf, parseTemplate } from './parse.js';

const recorded = JSON.parse(
  readFileSync(new URL('../../../test/fixtures/render/envsubst.json', import.meta.url), 'utf8'),
);
const vars = recorded.vars;

function envsubst(text) {
  try {
    return evaluateTemplate(parseTemplate(text), (name) => vars[name] ?? '');
  } catch (caught) {
    if (caught instanceof EnvsubstError) return { error: caught.message };
    throw caught;
  }
}

describe('the substitution grammar', () => {
  it.each(recorded.cases)('$in', ({ in: text, lax, strict }) => {
    if (lax.error) {
      const error = lax.error.startsWith('panic') ? expect.any(String) : lax.error.replace('✗ ', '');
      return expect(envsubst(text)).toEqual({ error });
    }
    expect(envsubst(text)).toBe(lax);
    if (strict === undefined) return;
    const unset = expressionsOf(parseTemplate(text)).find(({ name, operator }) => operator === '' && !(name in vars));
    expect(unset ? { error: `✗ variable not set (strict mode): "${unset.name}"` } : lax).toEqual(strict);
  });

  it('leaves an expression whose value is unknown as it was written', () => {
    const lookup = (name) => ({ EMPTY: '', SET: 'x' })[name];
    const text = '${HIDDEN:=a} ${EMPTY:=${HIDDEN}} ${SET:=${HIDDEN}} ${SET/x/${HIDDEN}}';
    expect(evaluateTemplate(parseTemplate(text), lookup)).toBe('${HIDDEN:=a} ${HIDDEN} x ${SET/x/${HIDDEN}}');
  });

  it('refuses endless nesting', () => {
    expect(envsubst('${A:='.repeat(100_000))).toEqual({ error: 'expressions nest more than 100 deep' });
  });
});

describe.skipIf(lacks('flux'))('beside flux envsubst', () => {
  const joined = (part, maxLength) => fc.array(part, { maxLength }).map((parts) => parts.join(''));
  const word = joined(fc.constantFrom(...'lhoa/.*?$\\:012- ', '$$', '[a-h]', '[^l]', '[', 'gz', '${A}', '${E}'), 3);
  const operator = fc.constantFrom('', ...'= := :- :+ :? : ^ ^^ , ,, ,^ # ## % %% / // /# /% -'.split(' '));
  const expression = fc
    .tuple(fc.constantFrom('A', 'E', 'P', 'P', 'UNSET', '#A'), operator, word, fc.constantFrom('', '', '/', ':'), word)
    .map((parts) => `\${${parts.join('')}}`);
  const samples = fc.sample(joined(fc.oneof(expression, expression, word), 2), { seed: 1, numRuns: 20_000 });
  const flux = (input) =>
    spawnSync('flux', ['envsubst'], { input, env: { ...vars, PATH: process.env.PATH }, encoding: 'utf8' });

  it('gives the same text', () => {
    const accepted = samples.filter((text) => typeof envsubst(text) === 'string');
    const lines = flux(`${accepted.join('\n')}\n`).stdout.split('\n');
    expect(
      accepted.map((text, at) => [text, envsubst(text), lines[at]]).filter(([, ours, real]) => ours !== real),
    ).toEqual([]);
  });

  // It stops at the first fault, so each needs its own process.
  it('refuses the same text', () => {
    const refused = samples.filter((text) => typeof envsubst(text) !== 'string').slice(0, 15);
    expect(refused.filter((text) => flux(text).status === 0)).toEqual([]);
  });
});
