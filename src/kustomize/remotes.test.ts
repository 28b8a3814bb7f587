import { describe, expect, it } from 'vitest';
import { lacks } from '../../test/support/programs.js';
import { printableUrl } from '../base/url.js';
import { memoryTree } from '../workspace/tree/memory.js';
import { createKustomizer } from './kustomizer.js';

const BASE = 'https://example.invalid/acme/lib//app?ref=v1';
const FILE = 'https://example.invalid/board.json';
const object = (kind, name, rest = '') => `{apiVersion: v1, kind: ${kind}, metadata: {name: ${name}}, ${rest}}`;
const patch = (name, value) => `{patch: '${object('ConfigMap', name, `data: {a: ${value}}`)}'}`;
const build = (top, options = {}) =>
  createKustomizer(
    memoryTree({
      'base/kustomization.yaml': `resources: [local.yaml, "${BASE}"]`,
      'base/local.yaml': object('ConfigMap', 'local'),
      'top/kustomization.yaml': `resources: [../base]\n${top}`,
    }),
    options,
  ).build('top');
const library = (files = {}) => ({
  path: 'app',
  tree: memoryTree({
    'app/kustomization.yaml': 'resources: [../far.yaml]',
    'far.yaml': object('ConfigMap', 'far'),
    ...files,
  }),
});
const board = `configMapGenerator: [{name: board, files: [${FILE}]}]`;

describe('a URL that is not fetched', () => {
  it('is reported, and entries that match nothing local are passed over', () => {
    const result = build(
      `patches: [${patch('far', 'x')}, ${patch('local', 'z')}]
replicas: [{name: far, count: 2}]
configMapGenerator: [{name: far, behavior: merge, literals: [a=b]}]`,
    );
    expect(result).toMatchObject({
      diagnostics: [],
      resources: [{ object: { metadata: { name: 'local' }, data: { a: 'z' } } }],
      remotes: [{ url: BASE, source: { file: 'base/kustomization.yaml', path: ['resources', 1] } }],
    });
  });

  it('does not excuse a patch in a kustomization that cannot see it', () => {
    const tree = memoryTree({
      'kustomization.yaml': `resources: ["${BASE}", a]`,
      'a/kustomization.yaml': `patches: [${patch('far', 'x')}]`,
    });
    expect(createKustomizer(tree).build('.').diagnostics).toMatchObject([{ code: 'no-such-target' }]);
  });

  it('lists the edits that may reach it, and no others', () => {
    const edits = (top) => build(top).remotes[0].edits.map(({ text }) => text);
    expect(edits(`patches: [${patch('local', 'x')}]\nimages: [{name: a, newTag: b}]`)).toEqual([]);
    expect(edits(`patches: [${patch('far', 'x')}]`)).not.toEqual(edits(`patches: [${patch('far', 'z')}]`));
    expect(edits('namespace: a')).not.toEqual(edits('namespace: b'));
    expect(edits('namespace: a')).toEqual(edits('# A comment.\nnamespace: a'));
  });

  it("leaves a generator's key unknown", () => {
    const { resources, remotes } = build(board);
    expect(resources[1].unknownPaths).toEqual([['data', 'board.json']]);
    expect(remotes.map(({ url }) => url)).toEqual([BASE, FILE]);
  });

  it.skipIf(lacks('kustomize'))('is kept from the real kustomize too', () => {
    const top = `${board}\npatches: [${patch('far', 'x')}, ${patch('local', 'z')}]`;
    const [ours, real] = [build(top), build(top, { engine: 'kustomize' })];
    expect(real.diagnostics).toEqual([]);
    expect(real.resources.map((built) => built.object)).toEqual(ours.resources.map((built) => built.object));
    expect(real.remotes.map(({ url }) => url).sort()).toEqual([BASE, FILE]);
  });

  it('is printed without its login or token', () => {
    expect(printableUrl('https://a:b@host/c?ref=v1&private_token=d')).toBe('https://host/c?ref=v1&private_token=***');
  });
});

describe('content that the caller has fetched', () => {
  const remoteContent = (url) => (url === FILE ? Buffer.from('{}') : library());

  it.each(lacks('kustomize') ? ['builtin'] : ['builtin', 'kustomize'])('is built by the %s engine', (engine) => {
    const result = build(`${board}\npatches: [${patch('far', 'x')}]`, { engine, remoteContent });
    expect(result).toMatchObject({ diagnostics: [], remotes: [] });
    expect(result.resources).toMatchObject([
      { object: { metadata: { name: 'local' } } },
      { object: { data: { a: 'x' } }, source: { file: 'base/kustomization.yaml', path: ['resources', 1] } },
      { object: { data: { 'board.json': '{}' } } },
    ]);
    expect([...result.inputs].filter((path) => !/^(?:base|top)/.test(path))).toEqual([]);
  });

  it('cannot read the repository that names it, and its faults point at the URL', () => {
    const fetched = library({ 'app/kustomization.yaml': 'resources: [../../base/local.yaml]' });
    expect(build('', { remoteContent: () => fetched }).diagnostics).toMatchObject([
      { code: 'path-outside-root', file: 'base/kustomization.yaml', line: 1, message: expect.stringContaining(BASE) },
    ]);
  });

  it('may name further URLs', () => {
    const fetched = library({ 'app/kustomization.yaml': `resources: [${FILE}]` });
    const { remotes } = build('', { remoteContent: (url) => (url === BASE ? fetched : undefined) });
    expect(remotes).toMatchObject([{ url: FILE, source: { file: 'base/kustomization.yaml' } }]);
  });
});
