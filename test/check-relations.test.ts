import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { brief, checkRepository, folder, helmRelease, inNamespace } from './support/check.js';
import { configMap, gitRepository } from './support/flux-repo.js';

const dependsOn = (...names) => ({ dependsOn: names.map((name) => ({ name })) });
const namespace = (name, annotations) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, annotations } });
const repository = (name) => gitRepository(name, { url: `https://example.com/${name}` });
const from = (name) => ({ sourceRef: { kind: 'GitRepository', name } });
const checkOnly = (codes, result) => brief(result).filter((line) => codes.test(line));

/** Kustomizations `a` and `b`, each with one file. */
const checkPair = (a, b, specOfA, specOfB, ...args) =>
  checkRepository({ 'ks.yaml': [folder('a', specOfA), folder('b', specOfB)], 'a/x.yaml': a, 'b/x.yaml': b }, ...args);

describe('ownership', () => {
  it('names both owners and both places', async () => {
    expect((await checkPair([configMap('x')], [configMap('x', { a: 'b' })])).diagnostics).toMatchObject([
      {
        severity: 'error',
        code: 'duplicate-object',
        file: 'b/x.yaml',
        message: expect.stringMatching(/flux-system\/a and .*flux-system\/b/),
        hint: expect.stringContaining('a/x.yaml:1'),
      },
    ]);
  });

  it('gives one warning for owners that apply the same content, and an error once they differ', async () => {
    const same = [configMap('x'), configMap('y'), configMap('z')];
    expect((await checkPair(same, same)).diagnostics).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('ConfigMap/flux-system/x and 2 other objects') },
    ]);
    expect((await checkPair(same, same.with(1, configMap('y', { a: 'b' })))).diagnostics).toMatchObject([
      { severity: 'error', message: expect.stringContaining('ConfigMap/flux-system/y and 2 other objects') },
    ]);
  });

  it('gives one warning for a path that holds the paths of others', async () => {
    const edited = { commonMetadata: { labels: { tier: 'inner' } } };
    const { diagnostics } = await checkRepository({
      'ks.yaml': [folder('a'), ...['b', 'c'].map((name) => folder(name, { ...edited, path: `./a/${name}` }))],
      'a/b/x.yaml': [configMap('x')],
      'a/c/y.yaml': [configMap('y')],
    });
    expect(diagnostics).toMatchObject([
      {
        severity: 'warning',
        message: expect.stringMatching(/and 1 other object.*one of flux-system\/b, flux-system\/c/),
      },
    ]);
  });

  it('sees through a namespace on a cluster-scoped object', async () => {
    const stamped = { ...namespace('x'), metadata: { name: 'x', namespace: 'default' } };
    expect(brief(await checkPair([namespace('x')], [stamped]))).toEqual(['warning duplicate-object b/x.yaml']);
  });

  it('only warns of a Namespace that neither may prune', async () => {
    const guarded = [namespace('x', { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' })];
    expect(brief(await checkPair(guarded, [{ ...guarded[0], spec: {} }]))).toEqual([
      'warning duplicate-object b/x.yaml',
    ]);
  });

  it('passes an owner that yields, and one that applies to another cluster', async () => {
    const yielding = namespace('x', { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' });
    expect(brief(await checkPair([namespace('x')], [yielding]))).toEqual([]);
    expect(
      brief(await checkPair([namespace('x')], [namespace('x')], { kubeConfig: { secretRef: { name: 'edge' } } })),
    ).toEqual([]);
  });
});

describe('references', () => {
  it('finds a missing dependency, and suggests the nearest', async () => {
    const result = await checkPair(
      [helmRelease('cache')],
      [helmRelease('web', dependsOn('cahce'))],
      dependsOn('nothing'),
    );
    expect(result.diagnostics).toMatchObject([
      { severity: 'error', code: 'missing-dependency', file: 'b/x.yaml', hint: 'Did you mean "cache"?' },
      { severity: 'error', code: 'missing-dependency', file: 'ks.yaml', line: 14 },
    ]);
  });

  it('finds a missing source once, and one that is in another namespace', async () => {
    const release = helmRelease('web', { chart: { spec: { chart: 'web', ...from('charts') } } });
    const { diagnostics } = await checkPair(
      [inNamespace('default', repository('charts')), release],
      [],
      {},
      from('nothing'),
    );
    expect(diagnostics).toMatchObject([
      {
        severity: 'error',
        code: 'missing-source',
        file: 'a/x.yaml',
        hint: expect.stringContaining('namespace: default'),
      },
      { severity: 'error', code: 'missing-source', file: 'ks.yaml' },
    ]);
  });

  it('only warns where the target may be in what was not rendered', async () => {
    const result = await checkPair([repository('team')], [], dependsOn('from-team'), from('team'));
    expect(result).toMatchObject({ code: 0, summary: { notRendered: ['flux-system/b'] } });
    expect(checkOnly(/missing/, result)).toEqual(['warning missing-dependency ks.yaml']);
  });

  it('takes what --assume names as present', async () => {
    const files = {
      'ks.yaml': [folder('a', dependsOn('base'))],
      'a/x.yaml': [inNamespace('made-elsewhere', configMap('x'))],
      'held.yaml': [folder('base'), namespace('made-elsewhere')],
    };
    expect(brief(await checkRepository(files, '--assume', 'held.yaml'))).toEqual([]);
  });
});

describe('cycles', () => {
  it('prints a cycle of Kustomizations, and one of HelmReleases', async () => {
    const { diagnostics } = await checkPair([helmRelease('x', dependsOn('x'))], [], dependsOn('b'), dependsOn('a'));
    expect(diagnostics.map(({ code, message }) => [code, message.split(': ').at(-1)])).toEqual([
      ['dependency-cycle', 'x -> x'],
      ['dependency-cycle', 'a -> b -> a'],
    ]);
  });

  it.each([true, false])('judges a child that depends on a parent with wait: %s', async (wait) => {
    const result = await checkRepository({
      'ks.yaml': [folder('parent', { wait })],
      'parent/child.yaml': [folder('child', dependsOn('parent'))],
      'child/x.yaml': [configMap('x')],
    });
    expect(brief(result)).toEqual(wait ? ['error dependency-cycle parent/child.yaml'] : []);
  });
});

describe('namespaces', () => {
  it('warns once of each that nothing creates', async () => {
    const result = await checkPair(
      [inNamespace('shop', configMap('x')), inNamespace('shop', configMap('y'))],
      [helmRelease('z', { targetNamespace: 'cache' })],
    );
    expect(result.code).toBe(0);
    expect(brief(result)).toEqual(['warning uncreated-namespace a/x.yaml', 'warning uncreated-namespace b/x.yaml']);
  });

  it('knows those that Kubernetes, a Namespace or a HelmRelease creates', async () => {
    const users = ['kube-system', 'shop', 'cache'].map((name) => inNamespace(name, configMap('x')));
    const creators = [
      namespace('shop'),
      helmRelease('z', { targetNamespace: 'cache', install: { createNamespace: true } }),
    ];
    expect(brief(await checkPair(users, creators))).toEqual([]);
  });

  it('refuses an object that needs one and has none', async () => {
    expect(brief(await checkPair([{ ...configMap('x'), metadata: { name: 'x' } }], []))).toEqual([
      'error no-namespace a/x.yaml',
    ]);
  });
});

describe('CRD order', () => {
  const crd = readFileSync(new URL('fixtures/check/widget-crd.yaml', import.meta.url), 'utf8');
  const widget = [
    { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'w', namespace: 'default' }, spec: { size: 1 } },
  ];

  it('warns unless the resource waits for its CRD', async () => {
    expect(await checkPair(crd, widget)).toMatchObject({
      code: 0,
      diagnostics: [{ code: 'crd-order', hint: 'Make b depend on a.' }],
    });
    expect(brief(await checkPair(crd, widget, {}, dependsOn('a')))).toEqual([]);
  });

  it.each([true, false])('follows parents and chains, to a child of a dependency with wait: %s', async (wait) => {
    const result = await checkRepository({
      'ks.yaml': [folder('base', { wait }), folder('middle', dependsOn('base')), folder('apps', dependsOn('middle'))],
      'base/x.yaml': [folder('crds')],
      'crds/x.yaml': crd,
      'middle/x.yaml': [configMap('x')],
      'apps/x.yaml': [folder('app')],
      'app/x.yaml': widget,
    });
    expect(brief(result)).toEqual(wait ? [] : ['warning crd-order app/x.yaml']);
  });
});
