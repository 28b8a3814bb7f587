import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { packTar } from 'modern-tar';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { fleetwrightJson, mustRun } from './support/cli.js';
import { commitAll, git, readTree, tempFolder, writeTree } from './support/files.js';
import { configMap, from, gitRepository, kustomization, secret, yamlFiles } from './support/flux-repo.js';
import { startGitServer } from './support/git-server.js';
import { lacks } from './support/programs.js';
import { startRegistry } from './support/registry.js';

let server;
beforeAll(async () => {
  server = await startGitServer();
});
afterAll(() => server.stop());

const reading = (kind, name, path = './') => kustomization(name, path, { sourceRef: { kind, name } });
const fleet = (objects, files) =>
  tempFolder(
    yamlFiles({
      'clusters/a/flux-system/gotk-sync.yaml': kustomization('flux-system', './clusters/a'),
      'clusters/a/all.yaml': objects,
      ...files,
    }),
  );
const publish = (name, files) => server.commit(name, yamlFiles(files));

/** The names of the rendered ConfigMaps, and each diagnostic's severity and code. */
async function render(cwd, args = [], env = {}) {
  const { clusters, diagnostics } = await fleetwrightJson(['render', ...args], { cwd, env });
  const objects = clusters.flatMap(({ kustomizations }) => kustomizations.flatMap((one) => one.objects));
  const names = objects.flatMap(({ kind, metadata }) => (kind === 'ConfigMap' ? metadata.name : []));
  return [...names.sort(), ...diagnostics.map(({ severity, code }) => `${severity} ${code}`)];
}

describe('--fetch', () => {
  it('follows a source to its own sources, includes, bases and files, and without it asks no server', async () => {
    const base = publish('acme/base', {
      'deep/kustomization.yaml': { resources: [server.publish('cm.yaml', JSON.stringify(configMap('file')))] },
    });
    const shared = publish('shared', { 'lib/cm.yaml': configMap('included') });
    const inner = publish('inner', {
      'kustomization.yaml': { resources: [`${base.url}//deep?ref=main`, 'vendor/cm.yaml'] },
    });
    const include = [{ repository: { name: 'shared' }, fromPath: 'lib', toPath: 'vendor' }];
    const outer = publish('outer', {
      'all.yaml': [
        gitRepository('shared', { url: shared.url, ref: { branch: 'main' } }),
        gitRepository('inner', { url: inner.url, ref: { branch: 'main' }, include }),
        reading('GitRepository', 'inner'),
      ],
    });
    const cwd = fleet([
      gitRepository('outer', { url: outer.url, ref: { branch: 'main' } }),
      reading('GitRepository', 'outer'),
    ]);
    expect(await render(cwd, ['--fetch'])).toEqual(['file', 'included']);

    const asked = server.requests.length;
    expect(await render(cwd)).toEqual(['warning not-rendered']);
    const copies = [outer, inner, shared, base].flatMap(({ url, folder }) => ['--source', `${url}=${folder}`]);
    const file = join(tempFolder({ 'cm.yaml': configMap('copy') }), 'cm.yaml');
    expect(await render(cwd, [...copies, '--source', `${server.url}/files/cm.yaml=${file}`])).toEqual([
      'copy',
      'included',
    ]);
    expect(server.requests).toHaveLength(asked);
  });

  it('shows what a new tag changes, and later takes commits from the cache', async () => {
    const claim = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'data', namespace: 'shop' } };
    const { url, folder, commit } = publish('tagged', { 'all.yaml': [configMap('kept'), claim] });
    git(folder, 'tag', 'v1.0.0');
    publish('tagged', { 'all.yaml': configMap('kept') });
    git(folder, 'tag', 'v2.0.0');
    const at = (ref) => [gitRepository('app', { url, ref }), reading('GitRepository', 'app')];
    const cwd = fleet(at({ tag: 'v1.0.0' }));
    commitAll(cwd);
    writeTree(cwd, yamlFiles({ 'clusters/a/all.yaml': at({ semver: '2.x' }) }));
    const { changes } = await fleetwrightJson(['diff', '--fetch', '--base', 'HEAD'], { cwd });
    expect(changes.flatMap(({ risks }) => risks.map(({ code }) => code))).toContain('deletes-data');

    const withBase = { 'app/kustomization.yaml': { resources: [`${url}//all.yaml?ref=${commit}`] } };
    expect(await render(fleet([...at({ commit }), kustomization('base', './app')], withBase))).toEqual([
      'kept',
      'kept',
    ]);
  });

  it('calls a missing ref an error, and a server that refuses us a gap', async () => {
    const [open, closed] = ['open', 'private'].map((name) => publish(name, { 'cm.yaml': configMap('a') }).url);
    const sources = [gitRepository('a', { url: open, ref: { tag: 'gone' } }), gitRepository('b', { url: closed })];
    const cwd = fleet(
      [...sources, reading('GitRepository', 'a'), reading('GitRepository', 'b'), kustomization('c', './c')],
      { 'c/kustomization.yaml': { resources: [`${server.url}/files/gone.yaml`] } },
    );
    expect((await render(cwd, ['--fetch'])).sort()).toEqual([
      'error unknown-ref',
      'warning not-rendered',
      'warning remote-base',
    ]);
  });

  it.skipIf(lacks('docker-registry', 'flux'))("pulls an artifact with Docker's login", async () => {
    const registry = await startRegistry({ password: true });
    try {
      const url = `oci://${registry.host}/acme/app`;
      const origin = [
        `--path=${tempFolder({ 'cm.yaml': configMap('pulled') })}`,
        '--source=test',
        '--revision=main@sha1:0',
      ];
      await mustRun('flux', ['push', 'artifact', `${url}:1.0.0`, ...origin], { env: registry.env });
      const cwd = fleet([
        { ...gitRepository('app', { url, ref: { semver: '1.x' } }), kind: 'OCIRepository' },
        reading('OCIRepository', 'app'),
      ]);
      expect(await render(cwd, ['--fetch'])).toEqual(['warning not-rendered']);
      expect(await render(cwd, ['--fetch'], registry.env)).toEqual(['pulled']);
    } finally {
      await registry.stop();
    }
  });
});

describe('a mirror whose manifests do not give their own address', () => {
  it.each([
    ['blue-team', 'copy', ['team', 'warning source-matched']],
    ['develop', 'copy', ['warning not-rendered']],
    ['develop', 'fleet', ['team', 'warning source-matched']],
  ])('has the branch %s, and is named %s', async (branch, name, expected) => {
    const team = gitRepository('team', { url: 'https://example.com/acme/fleet', ref: { branch } });
    const cwd = fleet([team, reading('GitRepository', 'team', './team')], { 'team/cm.yaml': configMap('team') });
    commitAll(cwd);
    git(cwd, 'branch', branch);
    git(cwd, 'remote', 'add', 'origin', `https://example.com/mirror/${name}.git`);
    expect(await render(cwd)).toEqual(expected);
  });
});

describe('an ArtifactGenerator', () => {
  it('makes an artifact for each folder of its pattern, and unpacks archives', async () => {
    const body = JSON.stringify(configMap('unpacked'));
    const copy = [{ from: '@repo/services/{app}/*.tgz', to: '@artifact/', strategy: 'Extract' }];
    const generator = {
      apiVersion: 'source.extensions.fluxcd.io/v1beta1',
      kind: 'ArtifactGenerator',
      metadata: { name: 'split', namespace: 'flux-system' },
      spec: {
        sources: [{ alias: 'repo', kind: 'GitRepository', name: 'flux-system' }],
        pathPattern: '@repo/services/{app}',
        artifacts: [{ name: '{app}', copy }],
      },
    };
    const archive = gzipSync(await packTar([{ header: { name: 'cm.yaml', size: body.length }, body }]));
    expect(
      await render(
        writeTree(fleet([generator, reading('ExternalArtifact', 'shop')]), { 'services/Shop/a.tgz': archive }),
      ),
    ).toEqual(['unpacked']);
  });
});

describe('a ResourceSet', () => {
  const setOf = (inputs, resources) => ({
    apiVersion: 'fluxcd.controlplane.io/v1',
    kind: 'ResourceSet',
    metadata: { name: 'teams', namespace: 'flux-system' },
    spec: { inputs, resources },
  });

  it('hands copied variables to its Kustomizations, and hides what it makes of a secret', async () => {
    const copy = configMap('copy');
    copy.metadata.annotations = { 'fluxcd.controlplane.io/copyFrom': 'flux-system/values' };
    const resources = [
      copy,
      kustomization('team', './team', from('ConfigMap/copy')),
      configMap('shaped', { a: '<< inputs.key | b64enc >>', b: '<< inputs.plain >>' }),
    ];
    const cwd = fleet(
      [
        kustomization('sets', './sets', from('Secret/keys')),
        secret('keys', { stringData: { KEY: 'swordfish' } }),
        configMap('values', { NAME: 'red' }),
      ],
      { 'sets/a.yaml': setOf([{ key: '${KEY}', plain: 'shown' }], resources), 'team/cm.yaml': configMap('${NAME}') },
    );
    expect(await render(cwd)).toEqual(['copy', 'red', 'shaped', 'values']);
    const { clusters } = await fleetwrightJson(['render'], { cwd });
    expect(JSON.stringify(clusters)).toContain('{"a":"**MASKED**","b":"shown"}');
  });

  it('prunes what an input made, even under a Kustomization that does not', async () => {
    const namespaces = [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: '<< inputs.team >>' } }];
    const cwd = fleet([kustomization('sets', './sets', { prune: false })], {
      'sets/a.yaml': setOf([{ team: 'red' }, { team: 'blue' }], namespaces),
    });
    commitAll(cwd);
    writeTree(cwd, yamlFiles({ 'sets/a.yaml': setOf([{ team: 'red' }], namespaces) }));
    const { code, changes } = await fleetwrightJson(['diff', '--base', 'HEAD', '--fail-on', 'danger'], { cwd });
    expect([code, changes.filter(({ action }) => action === 'delete').length]).toEqual([1, 1]);
  });
});

describe('init in a Flux repository', () => {
  it('writes settings that give the same clusters, and no project', async () => {
    const cwd = fleet([configMap('a')]);
    expect(await fleetwrightJson(['init'], { cwd })).toMatchObject({
      code: 0,
      clusters: ['a'],
      files: [{ path: 'fleetwright.yaml' }, { path: '.github/workflows/fleetwright.yaml' }],
    });
    expect(await render(cwd, ['-c', 'a'])).toEqual(['a']);
  });

  it('writes nothing that Flux would try to apply', async () => {
    const cwd = tempFolder(yamlFiles({ 'flux-system/gotk-sync.yaml': kustomization('flux-system', './') }));
    expect(await fleetwrightJson(['init'], { cwd })).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'settings-applied' }],
    });
    expect(Object.keys(readTree(cwd))).toHaveLength(1);
  });
});
