import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../../test/support/files.js';
import { lacks } from '../../test/support/programs.js';
import { emitYaml } from '../yaml/emit.js';
import { parseYaml } from '../yaml/parse.js';
import { EnvsubstError } from './envsubst/parse.js';
import { substitute, substituteInSlots, substituteInText } from './substitute.js';

const object = (spec, name = 'a') => ({ apiVersion: 'example.com/v1', kind: 'Sample', metadata: { name }, spec });
const from = (values) => (name) => values[name] ?? '';

const joined = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(''));
const LONG = 'words that carry the line well past the column where Go folds it';
const text = joined([...' \n:#-*"\'$.0a\té', '$$', LONG, '${A}', '${A}', '${B}', '${U:=1}', '${A^^}', '${A/a b/c}'], 6);
const value = joined([...' :#-*&!|>?"\'\\[]{},~.01ae', 'a b', 'yes', 'null', '0x1F', '1.20', '<<', '---', '.inf'], 3);
const spec = fc.oneof(
  fc.record({ field: text, fixed: fc.constant({ port: 80 }) }),
  fc.record({ list: fc.array(fc.oneof(text, fc.record({ field: text })), { maxLength: 2 }) }),
);
const scenario = fc.tuple(spec, fc.record({ A: value, B: value }));

function attempt(work) {
  try {
    return work();
  } catch (caught) {
    if (caught instanceof EnvsubstError) return 'refused';
    throw caught;
  }
}

describe('substitute', () => {
  it.each([
    ['${V}', '4410', 4410],
    ['${V}', '010', 8],
    ['${V}', '1.20', 1.2],
    ['${V}', 'on', true],
    ['${V}', '', null],
    ['${V}', 'a #b', 'a'],
    ['${V}', '[a, b]', ['a', 'b']],
    ['${V}', '2024-01-02', '2024-01-02'],
    ['*.${V}', '123', '*.123'],
    ['${Q}${V}${Q}', '4410', '4410'],
  ])('turns %s with %j into %j', (field, V, result) => {
    expect(substitute(object({ field }), from({ V, Q: '"' }))).toEqual(object({ field: result }));
  });

  it('keeps the next item of an outer list where it is, after an item that became empty', () => {
    const tls = (host) => object({ tls: [{ hosts: ['a', host] }, { hosts: [host] }, { hosts: ['b'] }] });
    expect(substitute(tls('${V}'), from({}))).toEqual(tls(null));
  });

  it.each(['[::/0]', '{url: http://h?a=b}'])('refuses %s, as Flux does', (V) => {
    expect(attempt(() => substitute(object({ field: '${V}' }), from({ V })))).toBe('refused');
  });

  it.each(['plain', '[needs, parsing]'])('shares what it leaves alone, and changes nothing in place (%s)', (V) => {
    const before = object({ z: '${V}', fixed: { list: [1] } });
    const after = substitute(before, from({ V }));
    expect(after.spec.fixed).toBe(before.spec.fixed);
    expect(Object.keys(after.spec)).toEqual(['z', 'fixed']);
    expect(before.spec.z).toBe('${V}');
  });

  it.each(['plain', '"quoted"'])('treats __proto__ as a key like any other (%s)', (V) => {
    const after = substitute(object(JSON.parse('{"__proto__": {"a": "${V}"}}')), from({ V }));
    expect(JSON.stringify(after.spec)).toBe(`{"__proto__":{"a":"${V.replaceAll('"', '')}"}}`);
  });

  it('gives the same by the short cut as by the text', () => {
    let shortCuts = 0;
    const agree = fc.property(scenario, ([data, values]) => {
      const quick = attempt(() => substituteInSlots(object(data), from(values)));
      if (quick === undefined) return;
      shortCuts++;
      expect(quick).toEqual(attempt(() => substituteInText(object(data), from(values))));
    });
    fc.assert(agree, { seed: 1, numRuns: 6000 });
    expect(shortCuts).toBeGreaterThan(2000);
  });
});

describe.skipIf(lacks('flux'))('substitute beside flux build', () => {
  it('gives the same objects', () => {
    const substituted = {};
    const cases = fc.sample(scenario, { seed: 2, numRuns: 600 }).flatMap(([data, { A, B }], index) => {
      const own = JSON.parse(JSON.stringify(data).replace(/\$\{([AB])/g, `\${$1${index}`));
      Object.assign(substituted, { [`A${index}`]: A, [`B${index}`]: B });
      const before = object(own, `case-${index}`);
      const after = attempt(() => substitute(before, from(substituted)));
      // Go cannot read back its own text for lines that start with a tab.
      return after === 'refused' || /"(?:\\n)*\\t/.test(JSON.stringify([before, after])) ? [] : [{ before, after }];
    });
    const sourceRef = { kind: 'GitRepository', name: 'flux-system' };
    const cwd = tempFolder({
      'app/all.yaml': cases
        .map(({ before }) => JSON.stringify(before))
        .map((json) => `---\n${json}\n`)
        .join(''),
      'ks.yaml': emitYaml({
        apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
        kind: 'Kustomization',
        metadata: { name: 'demo', namespace: 'flux-system' },
        spec: { path: './app', sourceRef, postBuild: { substitute: substituted } },
      }),
    });
    const args = 'build kustomization demo --path ./app --kustomization-file ks.yaml --dry-run'.split(' ');
    const real = parseYaml(execFileSync('flux', args, { cwd, encoding: 'utf8' }), undefined, 'kubernetes').filter(
      Boolean,
    );
    expect(cases.length).toBeGreaterThan(400);
    const differing = cases.filter(
      ({ after }, at) => emitYaml(after.spec, { likeGo: true }) !== emitYaml(real[at].spec, { likeGo: true }),
    );
    expect(differing).toEqual([]);
  });
});
