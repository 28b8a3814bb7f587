import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expandResourceSet, ResourceSetError } from './expand.js';
import { providersOf } from './inputs.js';
import { UnknownResult } from './template/parse.js';

const apiVersion = 'fluxcd.controlplane.io/v1';
const setOf = (spec) => ({
  apiVersion,
  kind: 'ResourceSet',
  metadata: { name: 'per-mute', namespace: 'default' },
  spec,
});
const configMap = (name, data, annotations) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, annotations },
  data,
});
const provider = (name, x, g, type = 'Static') => ({
  apiVersion,
  kind: 'ResourceSetInputProvider',
  metadata: { name, namespace: 'default', labels: { g } },
  spec: { type, defaultValues: { x } },
});
const PROVIDERS = [
  provider('p-two', 'two', 'a'),
  provider('p.one', 'one', 'a'),
  provider('live', '', 'b', 'GitHubBranch'),
];
const INPUTS = {
  name: 'Web Shop',
  n: 3,
  big: 12345678,
  f: 1.5,
  on: true,
  off: false,
  empty: '',
  deep: { none: null },
  list: ['b', 'a', 'b'],
  map: { z: 1, a: '<x>' },
  'a-b': 'dash',
  path: 'a/b/c.tar.gz',
  long: 'word '.repeat(20),
};

function dataOf(spec, providers = PROVIDERS) {
  const set = setOf(spec);
  return Object.fromEntries(
    expandResourceSet(set, providersOf(set, providers)).map(({ object }) => [object.metadata.name, object.data?.v]),
  );
}
const written = (text) =>
  dataOf({
    inputs: [INPUTS],
    resourcesTemplate: `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  v: |-\n    ${text}\n`,
  }).a;

// Each result is what Flux Operator 0.58 made of the template.
describe('as the operator does', () => {
  it.each([
    [
      '<< inputs.name >> << inputs.n >> << inputs.big >> << inputs.f >> << inputs.on >> << inputs.deep.none >>',
      'Web Shop 3 12345678 1.5 true <no value>',
    ],
    ['<< inputs.list >> << inputs.map >> << inputs.provider.kind >>', '[b a b] map[a:<x> z:1] ResourceSet'],
    [
      '<< index inputs "a-b" >> << index inputs "gone" >> << index inputs.list 1 >> << get inputs "gone" | default "x" >>',
      'dash <no value> a x',
    ],
    [
      '<< inputs.name | slugify >> << "Ça & là_@ it\'s" | slugify >> << inputs.long | slugify >>',
      'web-shop ca-and-la_at-its word-word-word-word-word-word-word-word-word-word-word-word',
    ],
    ['a <<- " b " ->> c <</* note */>> d <<- /* note */ ->> e << 3 ->> f << -3 >>', 'a b c  de 3f -3'],
    ['<< if inputs.off >>a<< else if eq inputs.n 1 3 >>b<< else >>c<< end >>', 'b'],
    ['<< with inputs.empty >>a<< else with inputs.map >><< .z >><< end >>', '1'],
    ['<< range $i, $v := inputs.list >><< if eq $i 1 >><< continue >><< end >><< $i >>=<< $v >>;<< end >>', '0=b;2=b;'],
    [
      '<< range $k, $v := inputs.map >><< $k >><< break >><< end >><< range list >>a<< else >>none<< end >><< range 2 >><< . >><< end >>',
      'anone01',
    ],
    ['<< $x := 1 >><< range inputs.list >><< $x = add $x 1 >><< end >><< $x >>', '4'],
    ['<< define "t" >>[<< . >>]<< end >><< template "t" inputs.n >><< block "u" 1 >><< . >><< end >>', '[3]1'],
    ['<< and inputs.off inputs.gone >> << or inputs.empty "x" >> << not inputs.list >>', 'false x false'],
    [
      '<< eq inputs.deep.none "a" >> << lt 1 inputs.n >> << ge "a" "b" >> << len inputs.map >> << len "é" >>',
      'false true false 2 2',
    ],
    [
      '<< printf "%s-%d-%03d-%q-%v" "a" inputs.n 7 "q" inputs.list >> << print 1 2 "a" 3 >>',
      'a-3-007-"q"-[b a b] 1 2a3',
    ],
    [
      '<< inputs.n | quote >> << quote inputs.deep.none "a\\"b" >> << squote 1 >> << cat "a" inputs.deep.none 2 >>',
      '"3" "a\\"b" \'1\' a 2',
    ],
    [
      '<< inputs.map | toJson >> << inputs.map | toRawJson >> << (fromJson "{\\"a\\":[1]}").a >>',
      '{"a":"\\u003cx\\u003e","z":1} {"a":"<x>","z":1} [1]',
    ],
    [
      '<< inputs.map | toYaml | nindent 2 | quote >> << inputs.name | toYaml | quote >> << inputs.long | trim | toYaml | quote >>',
      '"\\n  a: <x>\\n  z: 1\\n  " "Web Shop\\n" "word word word word word word word word word word word word word word word word word\\n  word word word\\n"',
    ],
    [
      '<< trunc 3 inputs.name >> << trunc -4 inputs.name >> << substr 1 3 inputs.name >> << title "a b-c_d" >> << repeat 2 "ab" >>',
      'Web Shop eb A B-C_d abab',
    ],
    [
      '<< trimAll "/" "//a/b/" >> << trimPrefix "a/" inputs.path >> << trimSuffix "" "a" >> << replace "/" "$&" inputs.path >>',
      'a/b b/c.tar.gz a a$&b$&c.tar.gz',
    ],
    [
      '<< base inputs.path >> << dir inputs.path >> << ext inputs.path >> << clean "a//b/../c/" >> << dir "a" >>',
      'c.tar.gz a/b .gz a/c .',
    ],
    [
      '<< (split "/" inputs.path)._1 >> << splitn "/" 2 inputs.path >> << splitList "/" inputs.path | last >> << join "," inputs.list >>',
      'b map[_0:a _1:b/c.tar.gz] c.tar.gz b,a,b',
    ],
    [
      '<< regexReplaceAll "(\\\\w+)/(?P<x>\\\\w)" inputs.path "$x.$1_$2" >> << regexReplaceAll "x*" "axb" "-" >> << regexFind "\\\\.\\\\w+" inputs.path >> << regexMatch "^a" "ba" >>',
      'b.b/c.tar.gz -a-b- .tar false',
    ],
    [
      '<< inputs.name | b64enc >> << "YQ==" | b64dec >> << sha256sum "a" | trunc 8 >> << adler32sum "a" >>',
      'V2ViIFNob3A= a ca978112 6422626',
    ],
    [
      '<< int "12" >> << int "x" >> << int inputs.f >> << int inputs.on >> << int "010" >> << int "1.0" >> << atoi "7" >> << toString inputs.list >>',
      '12 0 1 1 10 0 7 [b a b]',
    ],
    [
      '<< sub 1 3 >> << mul 2 "4" >> << div 7 2 >> << mod 7 2 >> << max 1 inputs.n >> << until 3 >> << untilStep 1 6 2 >>',
      '-2 8 3 1 3 [0 1 2] [1 3 5]',
    ],
    [
      '<< ternary "a" "b" inputs.on >> << coalesce inputs.empty 0 "c" >> << empty inputs.map >> << default 5 0 >> << kindOf inputs.n >> << kindIs "slice" inputs.list >>',
      'a c false 5 int64 true',
    ],
    [
      '<< uniq inputs.list >> << sortAlpha inputs.list >> << without inputs.list "b" >> << has "a" inputs.list >> << mustAppend (rest inputs.list) 1 >> << concat (list 1) (list 2) | reverse >> << slice inputs.list 1 2 >>',
      '[b a] [a b b] [a] true [a b 1] [2 1] [a]',
    ],
    [
      '<< $d := dict "a" 1 >><< $_ := set $d "b" 2 >><< $d >> << pick $d "a" >> << omit $d "a" >> << hasKey $d "c" >> << dig "map" "z" 0 inputs >>',
      'map[a:1 b:2] map[a:1] map[b:2] false 1',
    ],
    [
      '<< dig "x" "y" "none" inputs.map >> << keys inputs.map | sortAlpha >> << pluck "z" inputs.map >>',
      'none [a z] [1]',
    ],
    ['<< push inputs.list 1 >>', '[b a b 1]'],
  ])('writes %s', (text, result) => {
    expect(written(text)).toBe(result);
  });

  it.each([
    '<< inputs.gone >>',
    '<< inputs.gone | default "x" >>',
    '<< inputs.a-b >>',
    '<< eq inputs.n "3" >>',
    '<< inputs.n | upper >>',
    '<< if false >><< kebabcase "a" >><< end >>',
    '<< now >>',
    '<< fail "no" >>',
    '<< if true >>',
    '<< .name >>',
    '<< $y >>',
    '<< inputs.map.z.y >>',
  ])('refuses %s', (text) => {
    expect(() => written(text)).toThrow(ResourceSetError);
  });

  it('takes inline inputs, then providers by name, and the first object of each name', () => {
    const off = { 'fluxcd.controlplane.io/reconcile': '<< if eq inputs.x "off" >>disabled<< else >>enabled<< end >>' };
    const resources = [
      configMap('<< inputs.x >>', { v: '<< inputs.provider.name >>' }, off),
      configMap('shared', { v: '<< inputs.x >>' }),
    ];
    const inputsFrom = [{ selector: { matchLabels: { g: 'a' } } }, { name: 'p-two' }];
    expect(dataOf({ inputs: [{ x: 'in' }, { x: 'off' }], inputsFrom, resources })).toEqual({
      in: 'per-mute',
      one: 'p.one',
      two: 'p-two',
      shared: 'in',
    });
    expect(dataOf({ inputsFrom: [{ selector: { matchLabels: { g: 'z' } } }], resources })).toEqual({});
  });

  it('permutes inputs, and numbers each permutation', () => {
    const inputsFrom = [{ selector: { matchExpressions: [{ key: 'g', operator: 'NotIn', values: ['b'] }] } }];
    const resources = [
      configMap('per-<< inputs.id >>', { v: '<< inputs.per_mute.x >> << inputs.p_one.x >> << inputs.p_two.x >>' }),
    ];
    expect(
      dataOf({ inputStrategy: { name: 'Permute' }, inputs: [{ x: 'a' }, { x: 'b' }], inputsFrom, resources }),
    ).toEqual({ 'per-2198800705': 'a one two', 'per-2199914818': 'b one two' });
  });

  it('runs steps, no two of which may make one object', () => {
    const step = (name) => ({ name, resources: [configMap(name, { v: '<< add 1 2 | quote >>' })] });
    expect(dataOf({ steps: [step('one'), step('two')] })).toEqual({ one: '3', two: '3' });
    expect(() => dataOf({ steps: [step('one'), step('one')] })).toThrow(ResourceSetError);
  });
});

describe('what cannot be told offline', () => {
  const resources = [configMap('<< inputs.x >>')];

  it('is a live provider, unless its status is given', () => {
    const spec = { inputsFrom: [{ name: 'live' }], resources };
    expect(() => dataOf(spec)).toThrow(UnknownResult);
    expect(() => dataOf(spec, [])).toThrow(UnknownResult);
    expect(
      dataOf(spec, [{ ...PROVIDERS[2], status: { exportedInputs: [{ x: 'branch' }] } }, ...PROVIDERS]),
    ).toHaveProperty('branch');
  });

  it.each([
    '<< urlParse inputs.name >>',
    '<< range until 99999 >><< range until 99999 >><< end >><< end >>',
    '<< $a := "a" >><< range until 99 >><< $a = cat $a $a >><< end >>',
    '<< define "t" >><< template "t" >><< end >><< template "t" >>',
  ])('is %s', (text) => {
    expect(() => written(text)).toThrow(UnknownResult);
  });

  it('is never a crash', () => {
    const words = fc.constantFrom(
      ...'<< >> <<- ->> if else end range with ( ) | $x := . inputs inputs.list inputs.map index dict set 1 -1 nil eq repeat'.split(
        ' ',
      ),
      '"a"',
      '"',
    );
    fc.assert(
      fc.property(fc.array(words, { maxLength: 9 }), (list) => {
        try {
          written(`<< ${list.join(' ')} >>`);
        } catch (caught) {
          expect([ResourceSetError, UnknownResult]).toContain(caught.constructor);
        }
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
