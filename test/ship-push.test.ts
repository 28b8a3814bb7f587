import { rmSync, utimesSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { loadAll } from 'js-yaml';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { fleetwrightJson, mustRun } from './support/cli.js';
import { commitAll, git, readTree, tempFolder, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';
import { REGISTRY_PASSWORD, REGISTRY_USER, startRegistry } from './support/registry.js';
import { closedHost, configMap, errorCodes, messageOf, newProject, resource, template } from './support/ship.js';

describe.skipIf(lacks('docker-registry', 'flux'))('push', () => {
  let open;
  let locked;
  beforeAll(async () => {
    [open, locked] = await Promise.all([startRegistry(), startRegistry({ password: true })]);
  });
  afterAll(() => Promise.all([open?.stop(), locked?.stop()]));

  const push = ({ folder }, args = [], env = {}) => fleetwrightJson(['push', ...args], { cwd: folder, env });
  const manifest = async ({ name }, tag) => {
    const headers = { accept: 'application/vnd.oci.image.manifest.v1+json' };
    const response = await fetch(`${open.url}/v2/${name}/manifests/${tag}`, { headers });
    return response.ok ? response.json() : undefined;
  };
  const uploads = ({ name }) => open.log().split(`"POST /v2/${name}/blobs/uploads/`).length - 1;
  async function pull(url, env) {
    const folder = tempFolder();
    await mustRun('flux', ['pull', 'artifact', url, '--output', folder], { env });
    return folder;
  }
  function simple(oci, host = open.host) {
    const project = newProject(host);
    writeTree(project.folder, { ...template('web'), ...project.cluster('prod', ['web'], { oci }) });
    return project;
  }

  it.each(['without', 'with'])('gives flux what it needs to build our render, %s a password', async (mode) => {
    const registry = mode === 'with' ? locked : open;
    const project = newProject(registry.host);
    const longName = `${'long-'.repeat(24)}name.yaml`;
    const kustomizations = [
      { name: 'app', path: './app', substitutions: [{ name: 'colour', default: 'blue' }] },
      { name: 'plain', path: './plain' },
    ];
    writeTree(project.folder, {
      ...project.cluster('prod', [{ name: 'web', values: { colour: 'red' } }]),
      ...template('unused'),
      'templates/web/template.yaml': resource('Template', { name: 'web' }, { kustomizations }),
      'templates/web/app/kustomization.yaml': {
        resources: ['../../../shared/base'],
        components: ['../../../shared/extra'],
        patches: [{ path: 'patch.yaml' }],
        configMapGenerator: [{ name: 'files', namespace: 'default', files: ['nginx.conf'], envs: ['app.env'] }],
      },
      'templates/web/app/patch.yaml': configMap('base', { colour: '${colour}' }),
      'templates/web/app/nginx.conf': 'worker_processes 1;\n',
      'templates/web/app/app.env': 'MODE=fast\n',
      'templates/web/app/unlisted.yaml': configMap('unlisted'),
      [`templates/web/plain/deep/${longName}`]: configMap('walked'),
      'templates/web/plain/.env': 'TOKEN=private\n',
      'shared/base/kustomization.yaml': { resources: ['base.yaml'] },
      'shared/base/base.yaml': configMap('base'),
      'shared/extra/kustomization.yaml': {
        apiVersion: 'kustomize.config.k8s.io/v1alpha1',
        kind: 'Component',
        resources: ['extra.yaml'],
      },
      'shared/extra/extra.yaml': configMap('extra'),
      'clusters/prod/nodes/a.yaml': resource('Node', { name: 'a', cluster: 'prod' }, { role: 'worker', address: 'a' }),
      '.env': 'TOKEN=private\n',
    });
    const pushed = await push(project, [], registry.env);
    expect(pushed).toMatchObject({ code: 0, artifacts: [{ action: 'created', tag: 'prod', clusters: ['prod'] }] });

    const pulled = await pull(pushed.artifacts[0].url, registry.env);
    expect(Object.keys(readTree(pulled))).toEqual([
      'shared/base/base.yaml',
      'shared/base/kustomization.yaml',
      'shared/extra/extra.yaml',
      'shared/extra/kustomization.yaml',
      'templates/web/app/app.env',
      'templates/web/app/kustomization.yaml',
      'templates/web/app/nginx.conf',
      'templates/web/app/patch.yaml',
      `templates/web/plain/deep/${longName}`,
    ]);
    const [built, rendered] = await Promise.all(
      [['build', '--print'], ['render']].map(
        async (args) => (await fleetwrightJson(args, { cwd: project.folder })).clusters[0],
      ),
    );
    const byName = (objects) => objects.toSorted((a, b) => a.metadata.name.localeCompare(b.metadata.name));
    expect(rendered.kustomizations).toHaveLength(2);
    for (const { name, namespace, objects } of rendered.kustomizations) {
      const definition = built.objects.find(({ metadata }) => metadata.name === name);
      const file = join(tempFolder({ 'ks.yaml': definition }), 'ks.yaml');
      const args = ['-n', namespace, '--path', definition.spec.path, '--kustomization-file', file, '--dry-run'];
      const output = await mustRun('flux', ['build', 'kustomization', name, ...args], { cwd: pulled });
      expect(byName(loadAll(output).filter(Boolean))).toEqual(byName(objects));
    }
  });

  it.each([
    ['selected', 'prod'],
    ['that shares the commit', 'other'],
  ])('packs what the ArtifactGenerator of a cluster %s copies, and no stray file', async (_, selected) => {
    const project = newProject(open.host);
    const flux = (apiVersion, kind, spec) => ({
      apiVersion,
      kind,
      metadata: { name: 'made', namespace: project.name },
      spec,
    });
    const copy = (from, to = '', strategy) => ({ from: `@repo/${from}`, to: `@artifact/${to}`, strategy });
    const generator = flux('source.extensions.fluxcd.io/v1beta1', 'ArtifactGenerator', {
      sources: [{ alias: 'repo', kind: 'OCIRepository', name: 'kustodian-oci' }],
      artifacts: [
        { name: 'chart', copy: [copy('chart/**'), copy('prod-values.yaml', 'values.yaml', 'Merge')] },
        { name: 'plain', copy: [copy('plain/**'), copy('notes.txt')] },
      ],
    });
    const release = flux('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
      interval: '1m',
      chartRef: { kind: 'ExternalArtifact', name: 'chart' },
    });
    const reader = flux('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', {
      interval: '1m',
      prune: true,
      sourceRef: { kind: 'ExternalArtifact', name: 'plain' },
    });
    const oci = { tag_strategy: 'git-sha' };
    writeTree(project.folder, {
      ...template('web', [generator, release, reader]),
      ...project.cluster('prod', ['web'], { oci }),
      ...project.cluster('other', [], { oci }),
      'chart/Chart.yaml': { apiVersion: 'v2', name: 'chart', version: '1.0.0' },
      'chart/templates/a.yaml': configMap('charted'),
      'chart/values.yaml': { a: 1 },
      'prod-values.yaml': { b: 2 },
      'plain/a.yaml': configMap('plain'),
      'plain/.env': 'TOKEN=private\n',
      'notes.txt': 'A rule that finds no file fails.\n',
    });
    git(project.folder, 'init', '-q', '-b', 'main');
    commitAll(project.folder);
    const pushed = await push(project, ['-c', selected]);
    expect(errorCodes(pushed)).toEqual([]);
    const files = Object.keys(readTree(await pull(pushed.artifacts[0].url)));
    expect(files.filter((file) => !file.startsWith('templates/'))).toEqual([
      'chart/Chart.yaml',
      'chart/templates/a.yaml',
      'chart/values.yaml',
      'notes.txt',
      'plain/a.yaml',
      'prod-values.yaml',
    ]);
  });

  it('says that a chart was not compared, if its files or its values change', async () => {
    const project = newProject(open.host);
    const at = { name: 'chart', namespace: project.name };
    const generator = {
      apiVersion: 'source.extensions.fluxcd.io/v1beta1',
      kind: 'ArtifactGenerator',
      metadata: at,
      spec: {
        sources: [{ alias: 'repo', kind: 'OCIRepository', name: 'kustodian-oci' }],
        artifacts: [{ name: 'chart', copy: [{ from: '@repo/chart/**', to: '@artifact/' }] }],
      },
    };
    const release = (values) => ({
      apiVersion: 'helm.toolkit.fluxcd.io/v2',
      kind: 'HelmRelease',
      metadata: at,
      spec: { interval: '1m', chartRef: { kind: 'ExternalArtifact', name: 'chart' }, values },
    });
    const chart = (version) => ({ 'chart/Chart.yaml': { apiVersion: 'v2', name: 'chart', version } });
    const notCompared = async (files) => {
      writeTree(project.folder, files);
      return (await push(project)).workloads?.summary.notCompared.map(({ what }) => what);
    };
    const web = (values, data) => template('web', [generator, release(values), configMap('other', data)]);
    await notCompared({ ...web({ a: 1 }), ...project.cluster('prod', ['web']), ...chart('1.0.0') });
    const expected = [`what the chart of HelmRelease/${project.name}/chart makes`];
    expect(await notCompared(chart('1.1.0'))).toEqual(expected);
    expect(await notCompared(web({ a: 2 }))).toEqual(expected);
    expect(await notCompared(web({ a: 2 }, { b: 'c' }))).toEqual([]);
  });

  it('needs the password, and takes the pull login where Docker has none', async () => {
    const project = simple({}, locked.host);
    expect(errorCodes(await push(project))).toEqual(['registry-denied']);
    expect(
      (await push(project, [], { REGISTRY_USERNAME: REGISTRY_USER, REGISTRY_TOKEN: REGISTRY_PASSWORD })).code,
    ).toBe(0);
  });

  it('gives the same tree the same digest, and uploads no blob for it again', async () => {
    const project = simple();
    git(project.folder, 'init', '-q', '-b', 'main');
    git(project.folder, 'remote', 'add', 'origin', 'https://me:hunter2@example.com/fleet.git');
    const commit = commitAll(project.folder);
    const planned = await push(project, ['--dry-run']);
    expect(await manifest(project, 'prod')).toBeUndefined();

    utimesSync(join(project.folder, 'templates/web/app/0.yaml'), 1, 1);
    expect((await push(project)).artifacts).toEqual(planned.artifacts);
    expect(await manifest(project, 'prod')).toMatchObject({
      config: { mediaType: 'application/vnd.cncf.flux.config.v1+json' },
      layers: [{ mediaType: 'application/vnd.cncf.flux.content.v1.tar+gzip' }],
      annotations: {
        'org.opencontainers.image.revision': `main@sha1:${commit}`,
        'org.opencontainers.image.source': 'https://example.com/fleet.git',
        'org.opencontainers.image.created': expect.stringMatching(/^\d{4}-.*Z$/),
      },
    });

    expect((await push(project)).artifacts).toEqual([{ ...planned.artifacts[0], action: 'unchanged' }]);
    commitAll(project.folder, 'Change no manifest');
    expect((await push(project)).artifacts[0].action).toBe('moved');
    expect(uploads(project)).toBe(2);
  });

  it('tags by each strategy, and uploads a blob that tags share once', async () => {
    const project = newProject(open.host);
    const strategies = {
      a: { tag_strategy: 'cluster' },
      b: { tag_strategy: 'git-sha' },
      c: { tag_strategy: 'version' },
      d: { tag_strategy: 'manual', tag: 'stable' },
    };
    writeTree(
      project.folder,
      Object.assign(
        template('web'),
        ...Object.entries(strategies).map(([name, oci]) => project.cluster(name, ['web'], { oci })),
      ),
    );
    expect(await push(project)).toMatchObject({ code: 1, artifacts: [{ tag: 'a' }, { tag: 'stable' }] });

    const commit = commitAll(project.folder);
    expect(errorCodes(await push(project))).toEqual(['no-tag']);
    git(project.folder, 'tag', 'v1.2.0');
    const { artifacts } = await push(project);
    expect(artifacts.map(({ tag }) => tag)).toEqual(['a', `sha1-${commit.slice(0, 7)}`, 'v1.2.0', 'stable']);
    expect(await manifest(project, 'latest')).toBeUndefined();
    expect(uploads(project)).toBe(2);
  });

  it('refuses to name a commit after files that are not in it', async () => {
    const project = simple({ tag_strategy: 'git-sha' });
    expect(errorCodes(await push(project))).toEqual(['no-commit']);
    writeTree(project.folder, { '.gitignore': '*.local.yaml\n', 'templates/web/app/kustomization.yaml': null });
    commitAll(project.folder);
    writeTree(project.folder, {
      '.env': 'A=1\n',
      'templates/web/app/0.yaml': configMap('edited'),
      'templates/web/app/x.local.yaml': configMap('local'),
    });
    expect(messageOf(await push(project), 'dirty-tree')).toMatch(
      /: templates\/web\/app\/0.yaml, templates\/web\/app\/x.local.yaml$/,
    );

    const { artifacts } = await push(project, ['--revision', 'HEAD']);
    expect(readTree(await pull(artifacts[0].url))).toEqual({
      'templates/web/app/0.yaml': JSON.stringify(configMap('web'), null, 2),
    });
    git(project.folder, 'checkout', '.');
    rmSync(join(project.folder, 'templates/web/app/x.local.yaml'));
    expect((await push(project)).artifacts).toEqual(
      artifacts.map((artifact) => ({ ...artifact, action: 'unchanged' })),
    );
  });

  it('moves a shared tag only with all its clusters selected', async () => {
    const project = newProject(open.host);
    const oci = { tag_strategy: 'manual', tag: 'stable' };
    writeTree(project.folder, {
      ...template('web'),
      ...template('db'),
      ...project.cluster('a', ['web'], { oci }),
      ...project.cluster('b', ['db'], { oci }),
    });
    expect(messageOf(await push(project, ['-c', 'a']), 'shared-tag')).toMatch(/not selected: b$/);
    expect(await push(project)).toMatchObject({ code: 0, artifacts: [{ clusters: ['a', 'b'], files: 4 }] });
    expect(await push(project, ['-c', 'a'])).toMatchObject({ code: 0, artifacts: [{ action: 'unchanged' }] });

    const before = await manifest(project, 'stable');
    writeTree(project.folder, template('web', [configMap('changed')]));
    expect(errorCodes(await push(project, ['-c', 'a']))).toEqual(['shared-tag']);
    writeTree(project.folder, { 'clusters/b/cluster.yaml': 'spec: [' });
    expect(errorCodes(await push(project, ['-c', 'a']))).toEqual(['shared-tag']);
    expect(await manifest(project, 'stable')).toEqual(before);
  });

  it("packs a commit's tag for the clusters that will follow the canary", async () => {
    const project = newProject(open.host);
    const oci = { tag_strategy: 'git-sha' };
    writeTree(project.folder, {
      ...template('web'),
      ...template('db'),
      ...project.cluster('a', ['web'], { oci }),
      ...project.cluster('b', ['db'], { oci }),
    });
    commitAll(project.folder);
    const { artifacts } = await push(project, ['-c', 'a']);
    expect(Object.keys(readTree(await pull(artifacts[0].url)))).toContain('templates/db/app/0.yaml');
    expect((await push(project, ['-c', 'b'])).artifacts[0]).toMatchObject({
      action: 'unchanged',
      digest: artifacts[0].digest,
    });
  });

  it('pushes nothing that fails its check, and empties no tag by accident', async () => {
    const project = simple();
    await push(project);
    const before = await manifest(project, 'prod');
    writeTree(project.folder, { 'templates/web/app/0.yaml': null });
    expect((await push(project)).code).toBe(1);
    writeTree(project.folder, { ...template('web'), ...project.cluster('prod', []) });
    expect(errorCodes(await push(project))).toEqual(['empty-build']);
    expect(await manifest(project, 'prod')).toEqual(before);
  });

  it("keeps a file that Flux would drop without the project's .sourceignore", async () => {
    const project = simple();
    writeTree(project.folder, {
      '.sourceignore': '*.md\n',
      'templates/web/app/kustomization.yaml': {
        configMapGenerator: [{ name: 'logo', namespace: 'default', files: ['logo.png'] }],
      },
      'templates/web/app/logo.png': 'picture',
    });
    const pulled = readTree(await pull((await push(project)).artifacts[0].url));
    expect(pulled).toMatchObject({ '.sourceignore': '!*\n', 'templates/web/app/logo.png': 'picture' });
  });

  it('keeps a folder that holds no manifest yet', async () => {
    const project = simple();
    writeTree(project.folder, { 'templates/web/app': null });
    writeTree(project.folder, { 'templates/web/app/README.md': 'To come' });
    expect(readTree(await pull((await push(project)).artifacts[0].url))).toEqual({ 'templates/web/app/.keep': '' });
  });

  it('warns of a packed file that git ignores', async () => {
    const project = simple();
    writeTree(project.folder, { '.gitignore': '0.yaml\n' });
    commitAll(project.folder);
    expect(messageOf(await push(project), 'ignored-file')).toContain('templates/web/app/0.yaml');
  });

  it('leaves the tag where it was when the registry drops the connection', async () => {
    let drops = false;
    const proxy = createServer((client) => {
      const upstream = connect(Number(open.host.split(':')[1]), '127.0.0.1');
      client.on('data', (chunk) =>
        drops && chunk.toString().startsWith('PUT ') ? client.destroy() : upstream.write(chunk),
      );
      upstream.pipe(client);
      for (const socket of [client, upstream]) socket.on('error', () => {}).on('close', () => upstream.destroy());
    });
    await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve));
    const project = simple({}, `127.0.0.1:${proxy.address().port}`);
    await push(project);
    const before = await manifest(project, 'prod');

    drops = true;
    writeTree(project.folder, template('web', [configMap('changed')]));
    const result = await push(project);
    proxy.close();
    expect([result.code, errorCodes(result)]).toEqual([1, ['registry-unreachable']]);
    expect(before).toBeDefined();
    expect(await manifest(project, 'prod')).toEqual(before);
  });

  it('names a registry that is down, and a repository that cannot be one', async () => {
    const host = await closedHost();
    expect(messageOf(await push(simple({}, host)), 'registry-unreachable')).toContain(host);
    for (const repository of ['Acme/../Fleet', 'a'])
      expect((await push(simple({ repository }))).diagnostics).toMatchObject([
        { code: 'invalid-repository', file: 'clusters/prod/cluster.yaml' },
      ]);
  });
});
