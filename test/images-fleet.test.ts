import { afterAll, describe, expect, it } from 'vitest';
import { fleetwrightJson } from './support/cli.js';
import { startFakeRegistry } from './support/fake-registry.js';
import { editFile, readTree, tempFolder } from './support/files.js';
import { deployment } from './support/images.js';

const images = (cwd, ...args) => fleetwrightJson(['images', ...args], { cwd });

const fake = await startFakeRegistry({ web: ['1.0.0', '1.1.0', '1.2.0', '1.3.0'], db: ['1.0.0', '1.5.0'] });
afterAll(() => fake.stop());

/** The tag of one repository that each cluster runs. */
async function running(folder, repository) {
  const listed = await images(folder, 'list', '--rendered', '--name', `*/${repository}`);
  expect(listed.code).toBe(0);
  return Object.fromEntries(
    listed.images.flatMap(({ image, clusters }) => clusters.map((name) => [name, image.split(`${repository}:`)[1]])),
  );
}

function changedFiles(folder, before) {
  return Object.entries(readTree(folder)).flatMap(([file, text]) => (text === before[file] ? [] : file));
}

describe('in a project', () => {
  const head = (kind, name, labels = '{}') =>
    `apiVersion: kustodian.io/v1\nkind: ${kind}\nmetadata: {name: ${name}${kind === 'Cluster' ? `, labels: ${labels}` : ''}}\nspec:\n`;
  const cluster = (name, rest, labels) =>
    `${head('Cluster', name, labels)}  git: {owner: acme, repository: fleet}\n${rest}`;
  const project = () => ({
    'kustodian.yaml': `${head('Project', 'fleet')}  compatibility: "1.15"\n`,
    'templates/web/template.yaml': `${head('Template', 'web')}  versions:
    - {name: web_version, default: 1.0.0, constraint: "<1.3", registry: {image: "${fake.host}/web"}}
  kustomizations:
    - {name: app, path: ./app}\n`,
    'templates/web/app/web.yaml': deployment('web', `${fake.host}/web:\${web_version}`),
    'templates/web/app/db.yaml': deployment('db', `${fake.host}/db:1.0.0`),
    'groups/prod.yaml': `apiVersion: fleetwright/v1\nkind: ClusterGroup\nmetadata: {name: prod}\nspec:
  selector: {tier: prod}
  values: {web_version: 1.0.0}
  templates: [{name: web}]\n`,
    'clusters/dev/cluster.yaml': cluster('dev', '  templates:\n    - name: web # ours\n'),
    'clusters/staging/cluster.yaml': cluster(
      'staging',
      '  values:\n    web_version: "1.1.0"\n  templates: [{name: web}]\n',
    ),
    'clusters/prod-eu/cluster.yaml': cluster('prod-eu', '', '{tier: prod}'),
    'clusters/prod-us/cluster.yaml': cluster('prod-us', '', '{tier: prod}'),
  });
  const START = { dev: '1.0.0', staging: '1.1.0', 'prod-eu': '1.0.0', 'prod-us': '1.0.0' };

  it('lists each winning value where it is written, and shows where clusters differ', async () => {
    const folder = tempFolder(project());
    const listed = await images(folder, 'list', '--name', 'web_version');
    expect(listed.images.map(({ file, line, clusters }) => `${file}:${line} ${clusters}`)).toEqual([
      'clusters/staging/cluster.yaml:7 staging',
      'groups/prod.yaml:6 prod-eu,prod-us',
      'templates/web/template.yaml:6 dev',
    ]);
    const versions = [
      { version: '1.0.0', clusters: ['dev', 'prod-eu', 'prod-us'] },
      { version: '1.1.0', clusters: ['staging'] },
    ];
    expect((await images(folder, 'list', '--rendered')).differences).toEqual([
      { name: `${fake.host}/web`, kind: 'image', versions },
    ]);
  });

  describe('with a template that is copied from a source', () => {
    const COPY = 'templates/sources/platform/web';
    const copied = (lock = { 'templates/sources/platform.lock': '' }) =>
      tempFolder({
        ...Object.fromEntries(
          Object.entries(project()).map(([file, text]) => [file.replace('templates/web', COPY), text]),
        ),
        ...lock,
      });

    it('updates only what is written outside the copy, and says why', async () => {
      const folder = copied();
      const before = readTree(folder);
      const { diagnostics } = await images(folder, 'update');
      expect(changedFiles(folder, before).sort()).toEqual(['clusters/staging/cluster.yaml', 'groups/prod.yaml']);
      expect(diagnostics.filter(({ code }) => code === 'held')).toMatchObject([
        { file: `${COPY}/app/db.yaml`, message: expect.stringContaining('copy of a shared template') },
        { file: `${COPY}/template.yaml`, hint: expect.stringContaining('its own value') },
      ]);
    });

    it.each([
      ['app/db.yaml', 'app', 'db'],
      ['template.yaml', 'web_version', 'web'],
    ])('refuses to set an image in its %s', async (file, container, name) => {
      const folder = copied();
      const before = readTree(folder);
      const set = (cwd) => images(cwd, 'set', `${COPY}/${file}`, container, `${fake.host}/${name}:1.2.0`);
      expect(await set(folder)).toMatchObject({ code: 1, diagnostics: [{ code: 'held', severity: 'error' }] });
      expect(readTree(folder)).toEqual(before);
      // With no record of a fetch, the folder is the project's own.
      expect((await set(copied({}))).updates).toHaveLength(1);
    });

    it.each([
      [['update', '-c', 'dev'], '1.2.0'],
      [['promote', 'staging', 'dev'], '1.1.0'],
    ])('gives a cluster its own value on %j', async (args, dev) => {
      const folder = copied();
      const before = readTree(folder);
      await images(folder, ...args);
      expect(changedFiles(folder, before)).toEqual(['clusters/dev/cluster.yaml']);
      expect(await running(folder, 'web')).toEqual({ ...START, dev });
    });
  });

  it('updates every value in its place, within its constraint', async () => {
    const folder = tempFolder(project());
    expect(await images(folder, 'update')).toMatchObject({ code: 0, diagnostics: [] });
    const updated = Object.entries(project()).map(([file, text]) => [
      file,
      text.replace('db:1.0.0', 'db:1.5.0').replace(/1\.[01]\.0/, '1.2.0'),
    ]);
    expect(readTree(folder)).toEqual(Object.fromEntries(updated));
  });

  it.each([
    ["a template's default", ['-c', 'dev'], ['dev'], 'clusters/dev/cluster.yaml'],
    ["the cluster's own value", ['-c', 'staging'], ['staging'], 'clusters/staging/cluster.yaml'],
    ['part of a group', ['-c', 'prod-eu'], ['prod-eu'], 'clusters/prod-eu/cluster.yaml'],
    ['a whole group', ['-l', 'tier=prod'], ['prod-eu', 'prod-us'], 'groups/prod.yaml'],
  ])('changes only the chosen clusters, from %s', async (_, filter, chosen, file) => {
    const folder = tempFolder(project());
    expect(await images(folder, 'update', ...filter)).toMatchObject({
      code: 0,
      diagnostics: [{ code: 'shared-file' }],
    });
    expect(changedFiles(folder, project())).toEqual([file]);
    expect(await running(folder, 'web')).toEqual({
      ...START,
      ...Object.fromEntries(chosen.map((name) => [name, '1.2.0'])),
    });
  });

  it('does not edit a value that comes from Terraform', async () => {
    const files = {
      ...project(),
      'clusters/dev/cluster.yaml': cluster(
        'dev',
        '  terraform: {dir: infra, values: {web_version: tag}}\n  templates: [{name: web}]\n',
      ),
      'clusters/dev/terraform.yaml':
        'apiVersion: fleetwright/v1\nkind: TerraformOutputs\nmetadata: {name: dev}\nspec: {values: {web_version: 1.0.0}}\n',
    };
    const folder = tempFolder(files);
    expect(await images(folder, 'update', '-c', 'dev', '--name', 'web_version')).toMatchObject({
      code: 0,
      diagnostics: [{ code: 'held' }],
    });
    expect(changedFiles(folder, files)).toEqual([]);
  });

  it('pins a value only if it is used as nothing but a tag', async () => {
    const folder = tempFolder(project());
    const pin = () => images(folder, 'update', '-c', 'staging', '--name', 'web_version', '--pin', '--dry-run');
    expect((await pin()).updates[0].newImage).toMatch(/:1\.2\.0@sha256:/);
    editFile(folder, 'templates/web/app/web.yaml', '{labels: {', '{labels: {version: "${web_version}", ');
    expect(await pin()).toMatchObject({
      updates: [{ newImage: `${fake.host}/web:1.2.0` }],
      diagnostics: [{ code: 'cannot-pin' }],
    });
  });

  it('overrides a value that two images share, rather than move both', async () => {
    const files = Object.fromEntries(Object.entries(project()).filter(([file]) => !/dev|prod/.test(file)));
    const folder = tempFolder({
      ...files,
      'templates/db/template.yaml': files['templates/web/template.yaml']
        .replace('name: web}', 'name: db}')
        .replace('/web"', '/db"'),
      'templates/db/app/db.yaml': deployment('other', `${fake.host}/db:\${web_version}`),
    });
    editFile(folder, 'clusters/staging/cluster.yaml', '[{name: web}]', '[{name: web}, {name: db}]');
    expect((await images(folder, 'update', 'clusters')).diagnostics.map(({ code }) => code)).toContain('value-shared');
    expect(readTree(folder)['clusters/staging/cluster.yaml']).toContain(
      '"1.1.0"\n  templates: [{name: web, values: { web_version: 1.2.0 }}, {name: db}]',
    );
  });

  it('sets a value by its name', async () => {
    const folder = tempFolder(project());
    await images(folder, 'set', 'groups/prod.yaml', 'web_version', `${fake.host}/web:1.10`);
    expect(readTree(folder)['groups/prod.yaml']).toBe(project()['groups/prod.yaml'].replace('1.0.0', '"1.10"'));
  });

  it('promotes to one cluster, then to a group, and backwards only when told', async () => {
    const folder = tempFolder(project());
    expect(await images(folder, 'promote', 'staging', 'prod-*', '--dry-run')).toMatchObject({
      files: [{ file: 'groups/prod.yaml' }],
    });
    expect(await images(folder, 'promote', 'staging', 'prod-eu')).toMatchObject({ code: 0, diagnostics: [] });
    expect(await running(folder, 'web')).toEqual({ ...START, 'prod-eu': '1.1.0' });
    expect(await images(folder, 'promote', 'dev', 'staging')).toMatchObject({
      updates: [],
      diagnostics: [{ code: 'downgrade' }],
    });
    await images(folder, 'promote', 'dev', 'staging', '--allow-downgrade');
    expect((await running(folder, 'web')).staging).toBe('1.0.0');
  });

  it('refuses to promote from a cluster that does not exist, or to itself', async () => {
    const folder = tempFolder(project());
    expect(await images(folder, 'promote', 'stagign', 'dev')).toMatchObject({
      code: 1,
      diagnostics: [{ hint: 'Did you mean "staging"?' }],
    });
    expect(await images(folder, 'promote', 'dev', 'dev')).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'no-match' }],
    });
  });
});

describe('in a Flux repository with overlays', () => {
  const overlay = (name, rest) => ({
    [`clusters/${name}/apps.yaml`]: `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: apps, namespace: flux-system}
spec: {interval: 5m, prune: true, path: ./apps/${name}, sourceRef: {kind: GitRepository, name: flux-system}}\n`,
    [`apps/${name}/kustomization.yaml`]: `resources: [../base]\nimages:\n${rest}`,
  });
  const pin = (name, tag) => `  - {name: "${fake.host}/${name}", newTag: ${tag}}\n`;
  const repository = () => ({
    'apps/base/kustomization.yaml': 'resources: [web.yaml, db.yaml]\n',
    'apps/base/web.yaml': deployment('web', `${fake.host}/web`),
    'apps/base/db.yaml': deployment('db', `${fake.host}/db:1.0.0`),
    ...overlay('staging', pin('web', '1.1.0') + pin('db', '1.5.0')),
    ...overlay('production', pin('web', '1.0.0')),
  });

  it("updates only a cluster's own files", async () => {
    const folder = tempFolder(repository());
    expect(await images(folder, 'update', '-c', 'production')).toMatchObject({
      code: 0,
      diagnostics: [{ code: 'shared-file' }],
    });
    expect(await running(folder, 'web')).toEqual({ staging: '1.1.0', production: '1.3.0' });
    expect(changedFiles(folder, repository())).toEqual(['apps/production/kustomization.yaml']);
  });

  it('leaves a tag by which an overlay picks its image', async () => {
    const folder = tempFolder({
      ...repository(),
      ...overlay(
        'production',
        `${pin('web', '1.0.0')}  - {name: "${fake.host}/db:1.0.0", newName: "${fake.host}/web"}\n`,
      ),
    });
    const { updates, diagnostics } = await images(folder, 'update', 'apps/base');
    expect([updates, diagnostics]).toMatchObject([[], [{ code: 'held', file: 'apps/base/db.yaml' }]]);
  });

  it('promotes what has a place, and names what has none', async () => {
    const folder = tempFolder(repository());
    const diagnostics = [{ code: 'not-promoted', file: 'apps/base/db.yaml' }];
    expect(await images(folder, 'promote', 'staging', 'production')).toMatchObject({ code: 0, diagnostics });
    expect(await running(folder, 'web')).toEqual({ staging: '1.1.0', production: '1.1.0' });
    expect(changedFiles(folder, repository())).toEqual(['apps/production/kustomization.yaml']);
  });
});

describe('promoting between clusters with folders of their own', () => {
  const release = (name, rest) => `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: ${name}}
spec: {chart: {spec: {chart: c, sourceRef: {kind: HelmRepository, name: r}}}, ${rest}}\n`;
  const app = (name, namespace, manifest, rest = '') => ({
    [`${name}/app.yaml`]: manifest,
    [`${name}/kustomization.yaml`]: `namespace: ${namespace}\nresources: [app.yaml]\n${rest}\n`,
  });
  const withValues = (name, values) => ({
    ...app(
      name,
      'shop',
      release(name, `valuesFrom: [{kind: ConfigMap, name: ${name}}]`),
      `configMapGenerator: [{name: ${name}, files: [values.yaml], options: {disableNameSuffixHash: true}}]`,
    ),
    [`${name}/values.yaml`]: values,
  });
  const ways = {
    images: (name, tag) => app(name, 'shop', deployment(name, 'db'), `images: [{name: db, newTag: ${tag}}]`),
    'an inline patch': (name, tag) =>
      app(
        name,
        'shop',
        deployment(name, 'db'),
        `patches:\n- target: {kind: Deployment}\n  patch: |\n    - {op: replace, path: /spec/template/spec/containers/0/image, value: "db:${tag}"}`,
      ),
    'a file of values': (name, tag) => withValues(name, `image: {repository: acme/db, tag: ${tag}}\n`),
    'a lone tag in a file of values': (name, tag) => withValues(name, `image: {tag: ${tag}}\n`),
    'a lone tag': (name, tag) => app(name, 'shop', release(name, `values: {image: {tag: ${tag}}}`)),
  };
  const inNamespace = (namespace, image) => app(namespace, namespace, deployment('db', image));
  const cluster = (name, ...apps) => [
    [
      `clusters/${name}/apps.yaml`,
      `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: apps, namespace: flux-system}
spec: {interval: 5m, prune: true, path: ./${name}, sourceRef: {kind: GitRepository, name: flux-system}}\n`,
    ],
    ...apps.flatMap(Object.entries).map(([file, text]) => [`${name}/${file}`, text]),
  ];
  async function promote(staging, production) {
    const folder = tempFolder(
      Object.fromEntries([...cluster('staging', ...staging), ...cluster('production', ...production)]),
    );
    const { updates, diagnostics } = await images(folder, 'promote', 'staging', 'production');
    // The overlays here give an untagged `db` its tag, so what is written there has no effect.
    const made = updates.filter(({ image }) => image !== 'db');
    return [
      ...made.map(({ file, newImage }) => `${file.split('/')[1]} ${newImage.split(':')[1]}`),
      ...diagnostics.map(({ message }) => message),
    ];
  }

  it.each(Object.keys(ways))('leaves an app that the source lacks, with its version in %s', async (way) => {
    const write = ways[way];
    expect(await promote([write('db', '16.0.0')], [write('db', '13.0.0'), write('legacy', '13.0.0')])).toEqual([
      'db 16.0.0',
    ]);
  });

  it('tells objects of one name apart by their namespaces', async () => {
    const production = [inNamespace('a', 'db:7.0.0'), inNamespace('b', 'db:6.0.0')];
    const promoted = (...staging) =>
      promote(
        staging.map((each) => inNamespace(...each)),
        production,
      );
    expect(await promoted(['a', 'db:7.2.0'], ['b', 'db:6.2.0'])).toEqual(['a 7.2.0', 'b 6.2.0']);
    expect(await promoted(['a', 'db:7.2.0'])).toEqual(['a 7.2.0', expect.stringContaining('b/db stays at 6.0.0')]);
    expect(await promoted(['test', 'db:7.2.0'])).toEqual(['a 7.2.0', 'b 7.2.0']);
    expect(await promoted(['c', 'db:7.0.0'], ['d', 'db:6.2.0'])).toEqual([
      expect.stringMatching(/b.db stays at 6.0.0, while staging runs 7.0.0.* 6.2.0/),
    ]);
  });

  it("writes no tag into a chart's repository", async () => {
    const db = (image) => app('db', 'shop', release('db', `values: {image: {repository: acme/db${image}}}`));
    expect(await promote([db(', tag: 2.0.0')], [db('')])).toEqual([
      expect.stringContaining('stays at its default version, while staging runs 2.0.0'),
    ]);
  });

  it('names an image that each cluster pulls from a registry of its own', async () => {
    expect(
      await promote([inNamespace('a', 'test.example.com/db:2.0.0')], [inNamespace('a', 'example.com/db:1.0.0')]),
    ).toEqual(['"app" of Deployment/a/db stays at 1.0.0, while staging runs 2.0.0 of test.example.com/db']);
  });
});
