import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { fleetwright, mustRun } from './support/cli.js';
import { startServer } from './support/fake-registry.js';
import { readTree, tempFolder } from './support/files.js';
import {
  chart,
  fromRepository,
  object,
  packaged,
  release,
  render,
  repository,
  source,
  watchedHelm,
} from './support/helm.js';
import { lacks } from './support/programs.js';
import { REGISTRY_PASSWORD, REGISTRY_USER, sha256, startRegistry } from './support/registry.js';

describe.skipIf(lacks('helm'))('render --helm, with a chart in the repository', () => {
  it('gives what helm-controller applies', async () => {
    const patch = '- {op: add, path: /spec/patched, value: true}';
    const cwd = repository([
      release({
        ...chart({ valuesFiles: ['charts/shop/values.yaml', './charts/shop/values-big.yaml'] }),
        targetNamespace: 'shop',
        commonMetadata: { labels: { team: 'a', 'helm.toolkit.fluxcd.io/name': 'other' } },
        postRenderers: [
          { kustomize: { patches: [{ target: { kind: 'Shop|Job' }, patch }] } },
          { kustomize: { images: [{ name: 'shop', newTag: '2' }] } },
        ],
      }),
      object('monitoring.coreos.com/v1', 'PodMonitor', 'monitor'),
    ]);
    const before = readTree(cwd);
    const { code, diagnostics, shop, ofKind } = await render(cwd);
    expect({ code, diagnostics }).toEqual({ code: 0, diagnostics: [] });
    const origin = { 'helm.toolkit.fluxcd.io/name': 'web', 'helm.toolkit.fluxcd.io/namespace': 'apps' };
    expect(shop.metadata).toEqual({ name: 'shop-web', namespace: 'shop', labels: { team: 'a', ...origin } });
    expect(shop.spec).toMatchObject({
      patched: true,
      monitored: true,
      containers: [{ image: 'shop:2' }],
      values: { size: 'big' },
    });
    expect(ofKind('CustomResourceDefinition')).toMatchObject([{ metadata: { labels: origin } }]);
    expect(ofKind('ConfigMap')).toEqual([]);
    expect(ofKind('Job').map(({ metadata }) => [metadata.name, metadata.labels])).toEqual([['migrate', undefined]]);
    expect(readTree(cwd)).toEqual(before);
  });

  it('follows the settings for hooks, tests and CRDs, and shortens long names', async () => {
    const name = 'a'.repeat(60);
    const cwd = repository([release({ ...chart(), test: { enable: true }, install: { crds: 'Skip' } }, name)]);
    const { shop, ofKind } = await render(cwd, { args: ['--flux-version', '2.9'] });
    expect(shop.metadata.name).toBe(`${'a'.repeat(40)}-${sha256(name).slice(7, 19)}`);
    expect(ofKind('CustomResourceDefinition')).toEqual([]);
    expect(ofKind('Job').map(({ metadata }) => [metadata.name, Object.keys(metadata.labels).length])).toEqual([
      ['migrate', 2],
      ['probe', 2],
    ]);
  });

  it('merges values in the order of helm-controller', async () => {
    const from = (valuesKey, more) => ({ kind: 'ConfigMap', name: 'settings', valuesKey, ...more });
    const data = { 'values.yaml': 'a: {b: 1, c: 1}\nlist: [1, 2]\non: yes', number: '7', quoted: '"7"' };
    const valuesFrom = [
      from(),
      from('absent', { optional: true }),
      from('number', { targetPath: 'shared.x' }),
      from('number', { targetPath: 'top' }),
      from('quoted', { targetPath: 'new[1].a\\.b' }),
    ];
    const values = { a: { c: 2 }, list: [3], top: 'inline', shared: { x: 'inline' } };
    const cwd = repository([
      release({ ...chart(), valuesFrom, values }),
      object('v1', 'ConfigMap', 'settings', { data }),
    ]);
    expect((await render(cwd)).shop.spec.values).toEqual({
      image: 'shop:1',
      a: { b: 1, c: 2 },
      list: [3],
      true: true,
      top: 'inline',
      shared: { x: 7 },
      new: [null, { 'a.b': '7' }],
    });
  });

  it('adds the dependencies that are not bundled', async () => {
    const cwd = repository([release({ ...chart({ chart: 'charts/all' }), values: { shop: { image: 'x' } } })], {
      'charts/all/Chart.yaml': `apiVersion: v2\nname: all\nversion: 1.0.0
dependencies: [{name: shop, version: 1.0.0, repository: "file://../shop"}]`,
    });
    const { shop, ofKind } = await render(cwd);
    expect(shop.spec.values.image).toBe('x');
    expect(ofKind('CustomResourceDefinition')).toHaveLength(1);
  });

  it('masks every field that a secret reaches, however the chart encodes it', async () => {
    const secret = object('v1', 'Secret', 'private', {
      stringData: { VALUES: 'token: hunter2', PIN: 'swordfish' },
    });
    const web = release({
      ...chart(),
      valuesFrom: [{ kind: 'Secret', name: 'private', valuesKey: 'VALUES' }],
      values: { pin: 'is ${PIN}' },
    });
    const postBuild = { substituteFrom: [{ kind: 'Secret', name: 'private' }] };
    const cwd = repository([web], { 'assumed.yaml': secret }, { postBuild });
    const result = await render(cwd, { args: ['--assume', 'assumed.yaml'] });
    expect(result.shop.spec).toMatchObject({
      token: '**MASKED**',
      version: '1.0.0',
      values: { token: '**MASKED**', pin: '**MASKED**', image: 'shop:1' },
    });
    expect(JSON.stringify(result)).not.toMatch(/hunter2|swordfish/);
  });

  it('reports each release that fails or cannot be rendered, and still renders the others', async () => {
    const cwd = repository([
      release({ ...chart(), valuesFrom: [{ kind: 'Secret', name: 'private' }], values: { broken: 'plain' } }, 'loud'),
      release({ ...chart(), valuesFrom: [{ kind: 'Secret', name: 'private' }] }, 'quiet'),
      release(chart({ chart: 'charts/gone' }), 'lost'),
      release(fromRepository('1.0.0'), 'foreign'),
      release({ ...chart(), valuesFrom: [{ kind: 'Secret', name: 'elsewhere' }] }, 'partial'),
      object('v1', 'Secret', 'private', { stringData: { 'values.yaml': '{broken: hunter2, token: hunter2}' } }),
    ]);
    const result = await render(cwd);
    const found = result.diagnostics.toSorted((a, b) => a.file.localeCompare(b.file));
    expect(found).toMatchObject([
      {
        severity: 'error',
        code: 'helm-failed',
        file: 'apps/0.yaml',
        message: expect.stringContaining('no good: plain'),
      },
      { severity: 'error', code: 'helm-failed', message: expect.stringContaining('shop/templates/app.yaml:1') },
      { severity: 'error', code: 'invalid-chart' },
      { severity: 'warning', code: 'helm-not-rendered' },
      { severity: 'warning', code: 'helm-values-unknown' },
    ]);
    expect(result).toMatchObject({ code: 1, shop: { metadata: { name: 'partial' } } });
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });

  it('runs helm once for a release that two clusters share, with no value among its arguments', async () => {
    const cwd = repository([release({ ...chart(), values: { a: 'marker' } })]);
    const helm = watchedHelm();
    await mustRun('cp', ['ks.yaml', 'other.yaml'], { cwd });
    const { ofKind } = await render(cwd, { args: ['--entry', 'other.yaml'], env: helm.env });
    expect(ofKind('Shop')).toHaveLength(2);
    expect(helm.takeCalls()).toEqual([expect.not.stringContaining('marker')]);
  });

  it('names helm once when it is missing', async () => {
    const cwd = repository([release(chart(), 'a'), release(chart(), 'b')]);
    const { code, diagnostics } = await render(cwd, { env: { FLEETWRIGHT_HELM: join(cwd, 'none') } });
    expect({ code, diagnostics }).toMatchObject({ code: 1, diagnostics: [{ code: 'program-missing' }] });
  });
});

describe.skipIf(lacks('helm'))('render --helm, with an HTTP repository', () => {
  let server: Awaited<ReturnType<typeof startServer>>;
  beforeAll(async () => {
    const archives = { '1.0.0': readFileSync(await packaged('1.0.0')), '1.1.0': readFileSync(await packaged('1.1.0')) };
    const entry = (version, file = version) => ({
      version,
      urls: [`files/${file}`],
      digest: sha256(archives[version] ?? '').slice(7),
    });
    const index = { entries: { shop: [entry('1.0.0'), entry('1.1.0'), entry('2.0.0', '1.0.0')] } };
    server = await startServer(({ url }) => ({
      body: url.pathname === '/charts/index.yaml' ? index : archives[url.pathname.replace('/charts/files/', '')],
    }));
  });
  afterAll(() => server.stop());
  const using = (version) =>
    repository([source('HelmRepository', 'charts', { url: `${server.url}/charts` }), release(fromRepository(version))]);

  it('takes the newest version in a range, and then has it without the network', async () => {
    const env = { FLEETWRIGHT_CACHE_DIR: tempFolder() };
    expect((await render(using('>=1.0.0, <2'), { env })).shop.spec.version).toBe('1.1.0');
    server.requests.length = 0;
    expect((await render(using('1.1.0'), { env })).shop.spec.version).toBe('1.1.0');
    expect(server.requests).toEqual([]);
  });

  it('makes no request without --helm', async () => {
    server.requests.length = 0;
    expect(await fleetwright(['render', '--entry', 'ks.yaml'], { cwd: using('1.0.0') })).toMatchObject({ code: 0 });
    expect(server.requests).toEqual([]);
  });

  it.each([
    ['3.0.0', 'unknown-chart'],
    ['2.0.0', 'invalid-chart'],
  ])('fails on %s, which is missing or does not match its digest', async (version, code) => {
    expect(await render(using(version))).toMatchObject({ code: 1, diagnostics: [{ code, file: 'apps/1.yaml' }] });
  });
});

describe.skipIf(lacks('helm', 'docker-registry'))('render --helm, with a registry', () => {
  let registry: Awaited<ReturnType<typeof startRegistry>>;
  const digests = {};
  beforeAll(async () => {
    registry = await startRegistry({ password: true });
    const login = ['--plain-http', '--username', REGISTRY_USER, '--password', REGISTRY_PASSWORD];
    for (const version of ['1.0.0', '1.2.0']) {
      await mustRun('helm', ['push', await packaged(version), `oci://${registry.host}/charts`, ...login]);
      const headers = {
        accept: 'application/vnd.oci.image.manifest.v1+json',
        authorization: `Basic ${btoa(`${REGISTRY_USER}:${REGISTRY_PASSWORD}`)}`,
      };
      digests[version] = sha256(
        await (await fetch(`${registry.url}/v2/charts/shop/manifests/${version}`, { headers })).text(),
      );
    }
  });
  afterAll(() => registry.stop());

  it("resolves an OCIRepository's tag, range and digest, and adds the digest to the version", async () => {
    const refs = {
      tag: { tag: '1.0.0' },
      range: { semver: '1.x' },
      digest: { digest: digests['1.0.0'], tag: '1.2.0' },
    };
    const cwd = repository(
      Object.entries(refs).flatMap(([name, ref]) => [
        source('OCIRepository', name, { url: `oci://${registry.host}/charts/shop`, ref }),
        release({ chartRef: { kind: 'OCIRepository', name } }, name),
      ]),
    );
    const { ofKind } = await render(cwd, { env: registry.env });
    expect(ofKind('Shop').map(({ spec }) => spec.version)).toEqual(
      ['1.0.0', '1.2.0', '1.0.0'].map((version) => `${version}+${digests[version].slice(7, 19)}`),
    );
  });

  it('signs in to a HelmRepository with its Secret, and later finds the version in the cache', async () => {
    const spec = { type: 'oci', url: `oci://${registry.host}/charts` };
    const login = object('v1', 'Secret', 'login', {
      stringData: { username: REGISTRY_USER, password: REGISTRY_PASSWORD },
    });
    const env = { FLEETWRIGHT_CACHE_DIR: tempFolder() };
    const signedIn = [source('HelmRepository', 'charts', { ...spec, secretRef: { name: 'login' } }), login];
    const anonymous = repository([source('HelmRepository', 'charts', spec), release(fromRepository('1.2.0'))]);
    expect(await render(anonymous, { env })).toMatchObject({ code: 1, shop: undefined });
    expect((await render(repository([...signedIn, release(fromRepository('^1'))]), { env })).shop.spec.version).toBe(
      '1.2.0',
    );
    expect((await render(anonymous, { env })).shop.spec.version).toBe('1.2.0');
  });
});
