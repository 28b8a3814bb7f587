import { describe, expect, it } from 'vitest';
import { configMap, from, gitRepository, kustomization, yaml, yamlFiles } from '../../../test/support/flux-repo.js';
import { check, diff } from '../../library.js';
import { memoryTree } from '../../workspace/tree/memory.js';
import { renderFleet } from '../renderer.js';

const workspace = (files) => ({ kind: 'repository', root: '/fleet', prefix: '.', tree: memoryTree(yamlFiles(files)) });
const APPS = { 'apps/north/cm.yaml': configMap('north'), 'apps/south/cm.yaml': configMap('south') };
const FLEET = { sourceRef: { kind: 'GitRepository', name: 'fleet' } };
const source = (name, url = 'https://example.com/acme/fleet') => gitRepository(name, { url, ref: { branch: 'main' } });
const settings = (spec) => ({ 'fleetwright.yaml': { apiVersion: 'fleetwright/v1', kind: 'Settings', spec } });
const instance = (path) => ({
  apiVersion: 'fluxcd.controlplane.io/v1',
  kind: 'FluxInstance',
  metadata: { name: 'flux', namespace: 'flux-system' },
  spec: { sync: { kind: 'GitRepository', url: 'https://example.com/acme/fleet', path } },
});
const overlay = (base, path) => ({
  resources: [base],
  patches: [{ target: { kind: 'Kustomization' }, patch: yaml([{ op: 'replace', path: '/spec/path', value: path }]) }],
});

/** The names of each cluster's ConfigMaps, and the codes of all diagnostics. */
async function found(files, options) {
  const { clusters, diagnostics } = await renderFleet(workspace({ ...APPS, ...files }), options);
  const held = ({ kustomizations }) =>
    kustomizations.flatMap(({ objects }) =>
      objects.flatMap(({ object }) => (object.kind === 'ConfigMap' ? object.metadata.name : [])),
    );
  const codes = diagnostics.map(({ code }) => code);
  return {
    ...Object.fromEntries(clusters.map((cluster) => [cluster.name, held(cluster).join()])),
    ...(codes.length > 0 && { codes }),
  };
}

const TWO = { north: 'north', south: 'south' };
const NESTED = {
  'clusters/edge/north/apps.yaml': kustomization('apps', './apps/north', FLEET),
  'clusters/edge/south/apps.yaml': kustomization('apps', './apps/south', FLEET),
};

describe('finding clusters', () => {
  const base = (path) => ({
    'sites/base/kustomization.yaml': { resources: ['a.yaml'] },
    'sites/base/a.yaml': kustomization('apps', path),
  });

  it.each([
    [
      'overlays over a base',
      {
        ...base('./apps/NONE'),
        'sites/north/kustomization.yaml': overlay('../base', './apps/north'),
        'sites/south/kustomization.yaml': overlay('../base', './apps/south'),
      },
    ],
    [
      'an overlay over another cluster',
      {
        'sites/north/kustomization.yaml': { resources: ['a.yaml'] },
        'sites/north/a.yaml': kustomization('apps', './apps/north'),
        'sites/south/kustomization.yaml': overlay('../north', './apps/south'),
      },
    ],
    ["nested folders, whose source a cloud's extension makes", NESTED],
    ['nested folders, whose source is applied by hand', { ...NESTED, 'clusters/source/git.yaml': source('fleet') }],
    [
      'a bootstrapped cluster and its neighbour',
      {
        'clusters/north/flux-system/gotk-sync.yaml': kustomization('flux-system', './clusters/north'),
        'clusters/north/a.yaml': kustomization('apps', './apps/north'),
        'clusters/south/a.yaml': kustomization('apps', './apps/south'),
      },
    ],
    [
      'a bootstrap path with a variable',
      {
        'setup/flux-system/gotk-sync.yaml': kustomization('flux-system', './sites/${SITE}'),
        'sites/north/a.yaml': kustomization('one', './apps/north'),
        'sites/south/a.yaml': kustomization('two', './apps/south'),
      },
    ],
    [
      'one bootstrap file that overlays point at themselves',
      {
        'shared/flux-system/gotk-sync.yaml': kustomization('flux-system', './NONE'),
        ...Object.fromEntries(
          ['north', 'south'].map((name) => [
            `apps/${name}/kustomization.yaml`,
            {
              ...overlay('../../shared/flux-system/gotk-sync.yaml', `./apps/${name}`),
              resources: ['../../shared/flux-system/gotk-sync.yaml', 'cm.yaml'],
            },
          ]),
        ),
      },
    ],
  ])('tells apart %s', async (_style, files) => {
    expect(await found(files)).toEqual(TWO);
  });

  it('gives a variable of the bootstrap path the value that the folder shows', async () => {
    const files = {
      'base/root.yaml': [
        source('fleet'),
        kustomization('root', './sites/${SITE}', { ...FLEET, ...from('ConfigMap/live') }),
      ],
      'base/apps.yaml': kustomization('apps', './apps/${SITE}', FLEET),
      'sites/base/kustomization.yaml': { resources: ['../../base/root.yaml', '../../base/apps.yaml'] },
      'sites/north/kustomization.yaml': { resources: ['../base'] },
      'sites/south/kustomization.yaml': { resources: ['../base'] },
    };
    expect(await found(files)).toEqual({ ...TWO, codes: ['unknown-variables'] });
  });

  it('knows its own address with no remote, and does not take a namesake folder for it', async () => {
    const files = {
      'flux/sources.yaml': [source('fleet'), source('other', 'https://example.com/acme/other')],
      'flux/apps.yaml': [
        kustomization('a', './apps/north', FLEET),
        kustomization('b', './apps/south', FLEET),
        kustomization('c', './apps', { sourceRef: { kind: 'GitRepository', name: 'other' } }),
      ],
    };
    expect(await found(files)).toEqual({ default: 'north,south', codes: ['not-rendered'] });
  });

  it('does not take a twin with the same folders for this repository', async () => {
    const twin = { sourceRef: { kind: 'GitRepository', name: 'a-twin' } };
    const files = {
      'clusters/a/all.yaml': [
        source('a-twin', 'https://example.com/acme/private'),
        kustomization('twin', './clusters/a', twin),
        kustomization('twin-apps', './apps/south', twin),
        source('fleet'),
        kustomization('root', './clusters/a', FLEET),
        kustomization('apps', './more', FLEET),
      ],
      'more/north.yaml': kustomization('north', './apps/north', FLEET),
    };
    expect(await found(files)).toEqual({ a: 'north', codes: ['not-rendered', 'not-rendered'] });
  });

  it('follows a bootstrap file that its kustomization no longer lists, unless the operator took over', async () => {
    const files = {
      'clusters/a/flux-system/gotk-sync.yaml': kustomization('flux-system', './apps/north'),
      'clusters/a/flux-system/kustomization.yaml': { resources: ['source.yaml'] },
      'clusters/a/flux-system/source.yaml': source('flux-system'),
    };
    expect(await found(files)).toEqual({ a: 'north' });
    const operated = { 'clusters/a/all.yaml': [instance('clusters/a'), kustomization('apps', './apps/south')] };
    expect(await found({ ...files, ...operated })).toEqual({ a: 'south', codes: ['not-rendered'] });
  });

  it('calls a lone cluster "default" if only a variable leads to it', async () => {
    const files = { 'setup.yaml': instance('${SITE}/flux'), 'home/flux/a.yaml': kustomization('a', './apps/north') };
    expect(await found(files)).toEqual({ default: 'north' });
  });

  it('reads a repository that is kept in a folder of its name, but not one that was only moved', async () => {
    const under = (root) => ({
      [`${root}/clusters/a/flux-system/gotk-sync.yaml`]: [
        source('flux-system'),
        kustomization('flux-system', './clusters/a'),
      ],
      [`${root}/clusters/a/cm.yaml`]: configMap('inner'),
    });
    expect(await found(under('repos/fleet'))).toEqual({ a: 'inner', codes: ['source-matched'] });
    const including = under('repos/fleet');
    const [own] = including['repos/fleet/clusters/a/flux-system/gotk-sync.yaml'];
    own.spec.include = [{ repository: { name: 'more' }, fromPath: 'apps/north', toPath: 'more' }];
    including['repos/fleet/clusters/a/more.yaml'] = source('more');
    expect(await found(including, { sources: { 'GitRepository/flux-system/more': '.' } })).toMatchObject({
      codes: ['source-matched'],
    });
    expect(await found(under('moved'))).toEqual({ a: '', codes: ['path-not-found'] });
  });

  it.each(['OCIRepository', 'Bucket'])('fills a given %s from the folder above the entry', async (kind) => {
    const files = {
      'kube/clusters/a/a.yaml': kustomization('a', './web', { sourceRef: { kind, name: 'flux-system' } }),
      'kube/web/cm.yaml': configMap('web'),
    };
    expect(await found(files)).toEqual({ a: 'web', codes: ['source-matched'] });
  });

  it("is not misled by a test's Kustomization, or by a path that is only a variable", async () => {
    const files = {
      ...NESTED,
      'scripts/testdata/all.yaml': kustomization('test', './clusters/edge/${SITE}', FLEET),
      'terraform/instance.yaml': instance('${sync_path}'),
    };
    expect(await found(files)).toEqual({ ...TWO, codes: ['not-rendered'] });
  });

  it('says once that many objects with variables are absent', async () => {
    const all = [...'abcdef'].map((name) => kustomization(name, './apps/north', from(`Secret/${name}`)));
    const { diagnostics } = await renderFleet(workspace({ ...APPS, 'clusters/a/all.yaml': all }));
    expect(diagnostics).toMatchObject([{ code: 'unknown-variables', message: expect.stringContaining('and 2 more') }]);
  });

  it('reports what no cluster applies, unless only some were rendered', async () => {
    const files = { ...NESTED, 'attic/old.yaml': kustomization('old', './apps/north') };
    const { diagnostics } = await renderFleet(workspace({ ...APPS, ...files }));
    expect(diagnostics).toMatchObject([{ severity: 'warning', file: 'attic/old.yaml', line: 1 }]);
    expect(await found(files, { filter: { clusters: ['north'] } })).toEqual({ north: 'north' });
  });

  it('gives a cluster the same name under --entry', async () => {
    const files = {
      'eu/prod/a.yaml': kustomization('a', './apps/north'),
      'us/prod/a.yaml': kustomization('a', './apps/south'),
    };
    expect(await found(files, { entries: ['us/prod'] })).toEqual({ 'us/prod': 'south' });
  });

  it('reads an OCI artifact from the folder that holds its paths, unless it is a fixed version', async () => {
    const files = (ref, url = 'oci://registry.example.com/acme/bundle') => ({
      'clusters/a/all.yaml': [
        source('flux-system'),
        { ...gitRepository('bundle', { url, ref }), kind: 'OCIRepository' },
        kustomization('a', './north', { sourceRef: { kind: 'OCIRepository', name: 'bundle' } }),
      ],
    });
    expect(await found(files({ tag: 'main' }))).toEqual({ a: 'north', codes: ['source-matched'] });
    expect(await found(files({ tag: 'v1.2.3' }))).toEqual({ a: '', codes: ['not-rendered'] });
    expect(await found(files({ tag: 'main' }, 'oci://registry.example.com/strangers/x'))).toEqual({
      a: '',
      codes: ['not-rendered'],
    });
  });
});

describe("a tenant's repository", () => {
  const release = {
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: { name: 'web' },
    spec: { interval: '${INTERVAL}', chartRef: { kind: 'OCIRepository', name: 'platform' } },
  };
  const files = {
    'base/kustomization.yaml': { resources: ['all.yaml'] },
    'base/all.yaml': [release, { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'web' } }],
    'prod/kustomization.yaml': { resources: ['../base'] },
  };

  it('is checked without what only the platform knows', async () => {
    const { summary, diagnostics } = await check(
      workspace({
        ...files,
        'prod/kustomization.yaml': { resources: ['../base', 'cm.yaml'] },
        'prod/cm.yaml': configMap('a', { port: 80 }),
      }),
    );
    expect([summary.clusters, diagnostics.map(({ code }) => code).sort()]).toEqual([
      1,
      ['no-kustomizations', 'wrong-type'],
    ]);
  });

  it('says which manifests no kustomize folder includes, until the settings name their folder', async () => {
    const loose = { ...files, 'plain/cm.yaml': configMap('plain') };
    expect(await found(loose)).toEqual({ prod: '', codes: ['no-kustomizations', 'not-rendered'] });
    const { summary } = await diff(workspace(files), { base: workspace(loose) });
    expect(summary.unseen).toMatchObject([{ file: 'plain/cm.yaml' }]);
    const clusters = [{ entry: 'prod' }, { entry: 'plain' }];
    expect(await found({ ...loose, ...settings({ clusters }) })).toEqual({ prod: '', plain: 'plain' });
  });

  it('is one still if its Kustomizations only lead to other repositories', async () => {
    const other = { sourceRef: { kind: 'GitRepository', name: 'other' } };
    const pointer = {
      'pointer/kustomization.yaml': { resources: ['all.yaml'] },
      'pointer/all.yaml': [source('other', 'https://example.com/acme/other'), kustomization('a', './deploy', other)],
    };
    expect(await found({ ...files, ...pointer })).toEqual({
      default: '',
      prod: '',
      codes: ['no-kustomizations', 'not-rendered', 'not-rendered'],
    });
    const base = workspace({ ...files, ...pointer });
    const { changes } = await diff(workspace({ ...files, ...pointer, 'base/all.yaml': release }), { base });
    expect(changes).toMatchObject([{ action: 'delete', clusters: ['prod'] }]);
  });

  it('shows what a change deletes', async () => {
    const { changes } = await diff(workspace({ ...files, 'base/all.yaml': release }), { base: workspace(files) });
    expect(changes).toMatchObject([{ action: 'delete', clusters: ['prod'], risks: [{ severity: 'danger' }] }]);
  });
});

describe('clusters in the settings', () => {
  it('are matched by glob, then named, labelled and given objects one by one', async () => {
    const clusters = [
      { entry: 'clusters/edge/*', labels: { tier: 'edge' } },
      { entry: 'clusters/edge/south', name: 'warm', labels: { sun: 'yes' } },
    ];
    const files = { ...NESTED, ...settings({ clusters }) };
    expect(await found(files)).toEqual({ north: 'north', warm: 'south' });
    expect(await found(files, { filter: { selector: 'tier=edge,sun=yes' } })).toEqual({ warm: 'south' });
    expect(await found(files, { entries: ['clusters/edge/south'] })).toEqual({ warm: 'south' });
  });

  it.each([
    [[{ entry: 'gone/*' }], 'entry-not-found'],
    [[{ entry: '../outside' }], 'entry-not-found'],
    [[{ entry: 'clusters/edge/*', name: 'one' }], 'duplicate-name'],
    [[{ entry: 'clusters/edge/north' }, { entry: 'clusters/edge/south', name: 'north' }], 'duplicate-name'],
    [[{ name: 'west', labels: {} }], 'no-match'],
  ])('%j is reported', async (clusters, code) => {
    expect((await found({ ...NESTED, ...settings({ clusters }) })).codes).toContain(code);
  });

  it('are where the base of a diff had them', async () => {
    const at = (folder) =>
      workspace({
        ...APPS,
        [`${folder}/a.yaml`]: kustomization('a', './apps/north'),
        ...settings({ clusters: [{ entry: folder, name: 'one' }] }),
      });
    expect(await diff(at('new'), { base: at('old') })).toMatchObject({ changes: [], diagnostics: [] });
  });

  it('must not be applied by Flux', async () => {
    const files = { 'flux-system/gotk-sync.yaml': kustomization('flux-system', './'), ...settings({}) };
    expect((await found(files)).codes).toEqual(['settings-applied']);
    expect((await found({ ...files, '.sourceignore': '/fleetwright.yaml' })).codes).toBeUndefined();
  });
});
