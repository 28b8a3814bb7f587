import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseYaml } from '../src/yaml/parse.js';
import { fleetwright, fleetwrightJson } from './support/cli.js';
import { commitAll, editFile, git, readTree, tempFolder, writeTree } from './support/files.js';
import { configMap, from, kustomization, secret, yaml } from './support/flux-repo.js';

const SERVICE = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web', namespace: 'shop' } };

const repository = () =>
  tempFolder({
    'clusters/prod/ks.yaml': yaml(kustomization('shop', './shop'), kustomization('base', './base')),
    'clusters/test/ks.yaml': yaml(kustomization('shop', './shop')),
    'shop/all.yaml': yaml(SERVICE, secret('login', { stringData: { password: 'hunter2' } })),
    'base/settings.yaml': yaml(configMap('settings')),
  });

const names = ({ clusters }) =>
  clusters.flatMap((cluster) =>
    cluster.kustomizations.flatMap(({ name, objects }) =>
      objects.map((object) => `${cluster.name}/${name}/${object.kind}`),
    ),
  );

describe.concurrent('render in a Flux repository', () => {
  it('prints YAML with no Secret value, and says what it found', async () => {
    const { code, stdout, stderr } = await fleetwright(['render'], { cwd: repository() });
    expect(code).toBe(0);
    expect(parseYaml(stdout).map(({ kind }) => kind)).toEqual(['Service', 'Secret', 'ConfigMap', 'Service', 'Secret']);
    expect(stdout).toContain("password: '**MASKED**'");
    expect(stderr).toContain('Found cluster prod in clusters/prod/ks.yaml');
    expect(stderr).toContain('Rendered 5 objects of 3 Kustomizations in 2 clusters.');
  });

  it.each([
    [
      ['-c', 'test'],
      ['test/shop/Service', 'test/shop/Secret'],
    ],
    [['-k', 'flux-system/b*'], ['prod/base/ConfigMap']],
    [
      ['-n', 'shop'],
      ['prod/shop/Service', 'test/shop/Service'],
    ],
    [
      ['--entry', 'clusters/prod', '--kind', 'secret', '--kind', 'ConfigMap'],
      ['prod/shop/Secret', 'prod/base/ConfigMap'],
    ],
  ])('filters by %j', async (flags, expected) => {
    expect(names(await fleetwrightJson(['render', '-p', repository(), ...flags]))).toEqual(expected);
  });

  it.each([
    [['-c', 'prd']],
    [['-k', 'shp']],
    [['-n', 'none']],
    [['--kind', 'Pod']],
    [['-n', 'shop', '--kind', 'Secret']],
  ])('refuses %j, which matches nothing', async (flags) => {
    expect(await fleetwrightJson(['render', ...flags], { cwd: repository() })).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'no-match' }],
    });
  });

  it.each([[['--source', 'shop=dir']], [['--flux-version', 'latest']], [['--entry', '']], [['--out', '']]])(
    'calls %j wrong usage',
    async (flags) => {
      expect((await fleetwright(['render', ...flags], { cwd: repository() })).code).toBe(2);
    },
  );

  it('takes an entry from the current folder, and paths from the git root', async () => {
    const folder = repository();
    commitAll(folder);
    const result = await fleetwrightJson(['render', '--entry', '.'], { cwd: join(folder, 'clusters/test') });
    expect(names(result)).toEqual(['test/shop/Service', 'test/shop/Secret']);
  });

  it('fails for a broken Kustomization, lists it, and prints the others', async () => {
    const cwd = writeTree(repository(), { 'base/broken.yaml': 'a: [' });
    const { code, stdout, stderr } = await fleetwright(['render'], { cwd });
    expect([code, parseYaml(stdout).length]).toEqual([1, 4]);
    expect(stderr).toContain('Not rendered: flux-system/base (failed).');
  });

  it('uses assumed objects, and keeps their secrets out of results and errors', async () => {
    const cwd = tempFolder({
      'ks.yaml': yaml(kustomization('shop', './shop', from('Secret/login'))),
      'shop/cm.yaml': yaml(configMap('urls', { db: 'pg://shop:${PASSWORD}@db' })),
    });
    const outside = tempFolder({
      'good.yaml': yaml(secret('login', { stringData: { PASSWORD: 'hunter2' } })),
      'bad.yaml': 'PASSWORD: hunter2: x\n',
    });
    const good = await fleetwright(['render', '--assume', join(outside, 'good.yaml')], { cwd });
    expect(good.stdout).toContain('db: pg://shop:**MASKED**@db');
    const bad = await fleetwright(['render', '--assume', join(outside, 'bad.yaml'), '--assume', 'none.yaml'], { cwd });
    expect([bad.code, bad.stderr.match(/^error\[[\w-]+/gm)]).toEqual([1, ['error[yaml-syntax', 'error[no-such-file']]);
    expect(JSON.stringify([good, bad])).not.toContain('hunter2');
  });
});

describe.concurrent('render --out', () => {
  const FILES = ['prod/flux-system/base.yaml', 'prod/flux-system/shop.yaml', 'test/flux-system/shop.yaml'];
  const render = (cwd, ...flags) => fleetwright(['render', '--out', 'out', ...flags], { cwd });
  const written = (cwd) => Object.keys(readTree(join(cwd, 'out')));

  it('writes a file for each Kustomization, and removes only its own stale ones', async () => {
    const cwd = repository();
    expect((await render(cwd, '--dry-run')).stdout).toContain('would be created: out/prod/flux-system/base.yaml');
    expect(existsSync(join(cwd, 'out'))).toBe(false);
    await render(cwd);
    expect(written(cwd)).toEqual(FILES);
    expect(JSON.stringify(readTree(join(cwd, 'out')))).not.toContain('hunter2');

    writeTree(cwd, {
      'out/prod/flux-system/mine.yaml': 'mine',
      'clusters/prod/ks.yaml': yaml(kustomization('shop', './shop')),
    });
    await render(cwd, '-c', 'test');
    expect(written(cwd)).toContain(FILES[0]);
    await render(cwd);
    expect(written(cwd)).toEqual(['prod/flux-system/mine.yaml', ...FILES.slice(1)]);
  });

  it('keeps the last file of a Kustomization that fails', async () => {
    const cwd = repository();
    await render(cwd);
    expect((await render(writeTree(cwd, { 'base/broken.yaml': 'a: [' }))).code).toBe(1);
    expect(written(cwd)).toEqual(FILES);
  });

  it("writes nothing if someone else's file is in the way", async () => {
    const cwd = writeTree(repository(), { [`out/${FILES[2]}`]: 'mine' });
    expect((await render(cwd)).code).toBe(1);
    expect(readTree(join(cwd, 'out'))).toEqual({ [FILES[2]]: 'mine' });
  });

  it('keeps odd names inside the folder', async () => {
    const odd = { ...kustomization('a', './app'), metadata: { name: '../x', namespace: '..' } };
    const cwd = tempFolder({ 'ks.yaml': yaml(odd), 'app/cm.yaml': yaml(configMap('a')) });
    await render(cwd, '--entry', 'ks.yaml');
    expect(written(cwd)).toEqual(['ks/%2e./%2e.%2fx.yaml']);
  });
});

describe.concurrent('render in a project', () => {
  const resource = (kind, name, spec) => yaml({ apiVersion: 'kustodian.io/v1', kind, metadata: { name }, spec });
  const substitutions = [
    { name: 'size', default: 'small' },
    { name: 'token', type: '1password', ref: 'op://a/b/c' },
  ];
  const cluster = (name, source, values = {}) => ({
    [`fleet/clusters/${name}/cluster.yaml`]: resource('Cluster', name, {
      ...source,
      templates: [{ name: 'shop', values }],
    }),
  });
  const GIT = { owner: 'a', repository: 'b', path: 'fleet' };
  const project = (files) =>
    tempFolder({
      'fleet/kustodian.yaml': resource('Project', 'fleet', { compatibility: '1.15' }),
      'fleet/templates/shop/template.yaml': resource('Template', 'shop', {
        kustomizations: [{ name: 'app', path: './app', substitutions }],
      }),
      'fleet/templates/shop/app/cm.yaml': yaml(configMap('shop', { text: 'v1 ${size} ${token} <${typo}>' })),
      ...files,
    });
  const texts = ({ clusters }) =>
    Object.fromEntries(clusters.map(({ name, kustomizations }) => [name, kustomizations[0].objects[0]?.data.text]));

  it("gives each cluster its values, leaves secrets in place, and reads a pinned cluster's own revision", async () => {
    const folder = project({
      ...cluster('head', { git: GIT }, { size: 'large', token: 'hunter2' }),
      ...cluster('oci', { oci: { registry: 'example.com', repository: 'fleet' } }),
      ...cluster('pinned', { git: { ...GIT, tag: 'v1' } }),
      ...cluster('unfetched', { git: { ...GIT, tag: 'v2' } }),
    });
    commitAll(folder);
    git(folder, 'tag', 'v1');
    editFile(folder, 'fleet/templates/shop/app/cm.yaml', 'v1 $', 'v2 $');
    const result = await fleetwrightJson(['render', '-p', join(folder, 'fleet')]);
    expect(texts(result)).toEqual({
      head: 'v2 large **MASKED** <>',
      oci: 'v2 small ${token} <>',
      pinned: 'v1 small ${token} <>',
    });
    expect(result.diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
      { severity: 'error', file: 'clusters/unfetched/cluster.yaml', clusters: ['unfetched'] },
    ]);
  });

  it('finds a file above the project in a git source, but not in an OCI artifact', async () => {
    const folder = project({
      ...cluster('git', { git: GIT }),
      ...cluster('oci', { oci: { registry: 'example.com', repository: 'fleet' } }),
      'fleet/templates/shop/app/kustomization.yaml': 'resources: [../../../../shared.yaml]\n',
      'shared.yaml': yaml(configMap('shared', { text: 'shared' })),
    });
    commitAll(folder);
    const result = await fleetwrightJson(['render', '-p', join(folder, 'fleet')]);
    expect(texts(result)).toEqual({ git: 'shared' });
    expect(result.diagnostics).toMatchObject([
      { code: 'path-outside-root', file: 'templates/shop/app/kustomization.yaml', clusters: ['oci'] },
    ]);
  });
});
