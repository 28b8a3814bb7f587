// Changes that reach a blind spot through another object or file, and their harmless neighbours.
import { describe, expect, it } from 'vitest';
import { cluster, diffOf, kustomization, object } from '../../test/support/diff.js';
import { configMap, from, gitRepository } from '../../test/support/flux-repo.js';
import { clusterFile, projectFile, templateFiles } from '../../test/support/project.js';

const FILE = 'clusters/prod/more.yaml';
const claim = (name = 'data') => object('PersistentVolumeClaim', name);
const flux = (group, kind, name, spec, labels) => ({
  apiVersion: `${group}/v1`,
  kind,
  metadata: { name, namespace: 'flux-system', labels },
  spec,
});
const source = (kind, spec) => flux('source.toolkit.fluxcd.io', kind, 'other', spec);
const reading = (kind, name = 'other') => kustomization('db', { sourceRef: { kind, name } });
const BASE = { ...cluster('prod', [kustomization('app')]), 'app/all.yaml': claim() };

/** Why the gate fails: the codes of the dangers, and the unseen files. */
async function verdict(files, edits, options) {
  const { changes, summary, diagnostics } = await diffOf({ ...BASE, ...files }, edits, options);
  const dangers = changes.flatMap(({ risks }) => risks.filter(({ severity }) => severity === 'danger'));
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  return [...[...dangers, ...errors].map(({ code }) => code), ...summary.unseen.map(({ file }) => file)];
}

describe('a source that is not at hand', () => {
  const git = (spec) => gitRepository('other', { url: 'https://example.com/x', ref: { branch: 'main' }, ...spec });
  const oci = (spec) => source('OCIRepository', { url: 'oci://example.com/x', ref: { tag: 'prod' }, ...spec });
  const generator = (folder) =>
    flux('source.extensions.fluxcd.io', 'ArtifactGenerator', 'made', {
      sources: [{ alias: 'r', kind: 'GitRepository', name: 'other' }],
      artifacts: [{ name: 'made', copy: [{ from: `@r/${folder}/**`, to: '@artifact/' }] }],
    });
  const generated = reading('ExternalArtifact', 'made');
  const include = [{ repository: { name: 'third' }, toPath: 'db' }];
  const REPLACED = ['content-replaced'];

  it.each([
    ["a bucket's prefix", [source('Bucket', { prefix: 'a' })], [source('Bucket', { prefix: 'b' })], REPLACED],
    ['a tag that is no version', [oci()], [oci({ ref: { tag: 'staging' } })], REPLACED],
    ['a layer', [oci()], [oci({ layerSelector: { mediaType: 'a' } })], REPLACED],
    ['an included repository', [git({ include })], [git()], REPLACED],
    ['its submodules', [git({ recurseSubmodules: true })], [git()], REPLACED],
    ['a pin', [oci()], [oci({ ref: { tag: '1.2.3' } })], []],
    ['an interval', [git()], [git({ interval: '1h' })], []],
  ])('changes %s', async (_name, before, after, expected) => {
    const user = reading(before[0].kind);
    expect(await verdict({ [FILE]: [user, ...before] }, { [FILE]: [user, ...after] })).toEqual(expected);
  });

  it.each([
    ['its rules', [generator('b'), git()], REPLACED],
    ['the branch of its source', [generator('a'), git({ ref: { branch: 'other' } })], REPLACED],
    ['the interval of its source', [generator('a'), git({ interval: '1h' })], []],
  ])("is a generator's, which changes %s", async (_name, after, expected) => {
    const before = { [FILE]: [generated, generator('a'), git()] };
    expect(await verdict(before, { [FILE]: [generated, ...after] })).toEqual(expected);
  });

  it.each([
    [{ url: 'oci://example.com/y' }, REPLACED],
    [{ interval: '1h' }, []],
  ])('has one folder standing in for both sides, and changes to %j', async (spec, expected) => {
    const before = { [FILE]: [reading('OCIRepository'), oci()], 'built/db/all.yaml': claim('db') };
    const options = { sources: { 'OCIRepository/flux-system/other': 'built' } };
    expect(await verdict(before, { [FILE]: [reading('OCIRepository'), oci(spec)] }, options)).toEqual(expected);
  });

  it.each([
    ['//db2?ref=v1.0.0', ['app/kustomization.yaml']],
    ['//db1?ref=v1.1.0', []],
  ])('is a remote base that goes from //db1?ref=v1.0.0 to %s', async (end, expected) => {
    const files = (path) => ({ 'app/kustomization.yaml': { resources: [`https://example.com/a/b${path}`] } });
    expect(await verdict(files('//db1?ref=v1.0.0'), files(end))).toEqual(expected);
  });
});

it.each([
  [{ ref: 'refs/heads/other' }, ['content-replaced']],
  [{ url: 'https://example.com/b' }, ['content-replaced']],
  [{ path: 'clusters/empty' }, ['content-replaced']],
  [{ interval: '1h' }, []],
])('judges a FluxInstance that comes to sync %j', async (edit, expected) => {
  const sync = { kind: 'GitRepository', url: 'https://example.com/a', ref: 'refs/heads/main', path: 'clusters/prod' };
  const instance = (more) => ({
    [FILE]: flux('fluxcd.controlplane.io', 'FluxInstance', 'flux', { sync: { ...sync, ...more } }),
  });
  const files = { 'clusters/prod/flux-system/gotk-sync.yaml': undefined, 'clusters/empty/a.yaml': configMap('a') };
  expect(await verdict({ ...files, ...instance() }, instance(edit))).toEqual(expected);
});

describe('a ResourceSet with live inputs', () => {
  const operator = (...rest) => flux('fluxcd.controlplane.io', ...rest);
  const set = (spec) =>
    operator('ResourceSet', 'set', {
      inputsFrom: [{ selector: { matchLabels: { a: 'b' } } }],
      resources: [claim('<< inputs.id >>')],
      ...spec,
    });
  const provider = (name, spec, labels = { a: 'b' }) =>
    operator('ResourceSetInputProvider', name, { type: 'GitHubBranch', url: 'https://example.com/a', ...spec }, labels);

  it.each([
    ['a filter', [set(), provider('p', { filter: { includeBranch: 'a' } }), provider('q')], [FILE]],
    ['a label', [set(), provider('p', {}, { a: 'c' }), provider('q')], [FILE]],
    ['which providers there are', [set(), provider('q')], [FILE]],
    ['a login', [set(), provider('p', { secretRef: { name: 'a' } }), provider('q')], []],
    ['whether it waits', [set({ wait: true }), provider('p'), provider('q')], []],
  ])('changes %s', async (_name, after, expected) => {
    expect(await verdict({ [FILE]: [set(), provider('p'), provider('q')] }, { [FILE]: after })).toEqual(expected);
  });
});

describe('a chart that is not expanded', () => {
  const chart = (spec) =>
    source('HelmChart', { chart: './chart', sourceRef: { kind: 'GitRepository', name: 'flux-system' }, ...spec });
  const release = (spec) =>
    object('HelmRelease', 'db', {
      spec: { chartRef: { kind: 'HelmChart', name: 'other', namespace: 'flux-system' }, ...spec },
    });
  const files = {
    [FILE]: [chart(), release()],
    'chart/Chart.yaml': { name: 'db' },
    'chart/templates/a.yaml': claim('a'),
  };

  it.each([
    [{ '.sourceignore': 'chart/templates/a.yaml\n' }, ['.sourceignore']],
    [{ [FILE]: [chart({ valuesFiles: ['small.yaml'] }), release()] }, [FILE]],
    [{ '.sourceignore': 'docs\n', 'chart/README.md': 'A database.\n' }, []],
  ])('with the edit %#', async (edits, expected) => {
    expect(await verdict(files, edits)).toEqual(expected);
  });

  it('is said not to be compared when only its values change', async () => {
    const { summary } = await diffOf({ ...BASE, [FILE]: release() }, { [FILE]: release({ values: { a: 1 } }) });
    expect(summary.notCompared.map(({ what }) => what)).toEqual(['what the chart of HelmRelease/shop/db makes']);
  });
});

it('does not let an assumed object hide a change to the real one', async () => {
  const variables = (name) => configMap('variables', { name });
  const files = { ...cluster('prod', [kustomization('app', from('ConfigMap/variables'))]), [FILE]: variables('a') };
  const assume = [{ object: variables('a'), source: { file: 'assumed.yaml', document: 0, path: [] } }];
  expect(await verdict(files, { [FILE]: variables('b') }, { assume })).toEqual([FILE]);
  expect(await verdict(files, { 'app/more.yaml': claim('more') }, { assume })).toEqual([]);
});

it.each([
  ['Delete', ['deletes-data']],
  ['Retain', []],
])('judges a StatefulSet with whenScaled: %s that gets fewer replicas', async (whenScaled, expected) => {
  const spec = { persistentVolumeClaimRetentionPolicy: { whenScaled }, volumeClaimTemplates: [{}] };
  const set = (replicas) => ({ [FILE]: object('StatefulSet', 'db', { spec: { ...spec, replicas } }) });
  expect(await verdict(set(3), set(2))).toEqual(expected);
});

describe('the settings change too', () => {
  const settings = (spec) => ({ 'fleetwright.yaml': { apiVersion: 'fleetwright/v1', kind: 'Settings', spec } });

  it('and give a cluster another name than the filter asks for', async () => {
    const named = (name) => settings({ clusters: [{ entry: 'clusters/prod', name }] });
    const edits = { ...named('new'), 'app/all.yaml': configMap('a') };
    expect(await verdict(named('old'), edits, { filter: { clusters: ['old'] } })).toEqual(['deletes-data']);
  });

  it('and move the folder of a source', async () => {
    const mapped = (folder) => settings({ sources: { 'Bucket/flux-system/other': folder } });
    const files = { ...mapped('old'), [FILE]: [source('Bucket', {}), reading('Bucket')], 'old/db/a.yaml': claim('db') };
    const moved = (content) => ({ ...mapped('new'), 'old/db/a.yaml': undefined, 'new/db/a.yaml': content });
    expect(await verdict(files, moved(configMap('a')))).toEqual(['deletes-data']);
    expect(await verdict(files, moved(claim('db')))).toEqual([]);
  });

  it('and put a copy in the place of this repository', async () => {
    const copy = Object.fromEntries(Object.entries(BASE).map(([path, content]) => [`.copy/${path}`, content]));
    const edits = {
      ...settings({ sources: { 'GitRepository/flux-system/flux-system': '.copy' } }),
      'app/all.yaml': undefined,
    };
    expect(await verdict(copy, edits)).toEqual(['app/all.yaml']);
  });
});

describe('a project', () => {
  const git = { url: 'https://example.com/a' };
  const project = {
    ...projectFile(),
    ...templateFiles('db'),
    ...templateFiles('web'),
    ...clusterFile('a', { git, templates: [{ name: 'db' }] }),
  };
  const unseen = async (files, edits) => (await diffOf(files, edits)).summary.unseen.map(({ file }) => file);

  it("has a git cluster's output edited by hand", async () => {
    expect(await unseen(project, { 'generated/a/objects.yaml': '# Nothing.\n' })).toEqual(['generated/a/objects.yaml']);
  });

  it('has a broken cluster, which only its own templates feed', async () => {
    const files = { ...project, ...clusterFile('b', { git, templates: [{ name: 'web' }, { name: 'absent' }] }) };
    const edits = { 'templates/db/app/a.yaml': claim(), 'templates/web/app/a.yaml': claim() };
    expect(await unseen(files, edits)).toEqual(['templates/web/app/a.yaml']);
  });
});

it("lets an allowed file accept only the dangers that it causes, and not its neighbours'", async () => {
  const listing = (...resources) => ({ 'app/kustomization.yaml': { resources } });
  const files = {
    ...BASE,
    ...listing('all.yaml', 'old.yaml', 'c.yaml'),
    'app/old.yaml': claim('old'),
    'app/c.yaml': configMap('c'),
  };
  const dangers = async (edits, ...allow) => (await diffOf(files, edits, { allow })).summary.dangers;
  const dropped = { ...listing('c.yaml'), 'app/old.yaml': undefined };
  expect([
    await dangers(dropped, 'app/old.yaml'),
    await dangers(dropped, 'app/old.yaml', 'app/kustomization.yaml'),
  ]).toEqual([1, 0]);
  const moved = {
    ...cluster('prod', [kustomization('app', { targetNamespace: 'b' })]),
    'app/c.yaml': configMap('c', { a: 'b' }),
  };
  expect([await dangers(moved, 'app/c.yaml'), await dangers(moved, 'clusters/prod/apps.yaml')]).toEqual([2, 0]);
});

describe("a foreign Kustomization's variables", () => {
  const foreign = (url = 'https://example.com/x') => [
    gitRepository('other', { url }),
    kustomization('db', { sourceRef: { kind: 'GitRepository', name: 'other' }, ...from('ConfigMap/v') }),
  ];
  const files = (own, namesake = {}) => ({
    [FILE]: foreign(),
    'app/own.yaml': configMap('v', { db_version: '1.0.0', name: 'a', ...own }),
    'app/namesake.yaml': object('ConfigMap', 'v', { data: namesake }),
  });

  it.each([
    [files({ name: 'b' }), ['app/own.yaml']],
    [files({ db_version: '1.1.0' }), []],
    [files({}, { name: 'b' }), []],
  ])('are unseen only if they change in more than a version: %#', async (edits, expected) => {
    expect(await verdict(files(), edits)).toEqual(expected);
  });

  it('and its source stay guarded under a filter for that Kustomization', async () => {
    const options = { objects: { kustomizations: ['db'] } };
    expect(await verdict(files(), { [FILE]: foreign('https://example.com/y') }, options)).toEqual(['content-replaced']);
  });
});

it('takes a prune that is unknown offline for true', async () => {
  const files = {
    ...cluster('prod', [kustomization('outer', from('Secret/absent'))]),
    'outer/a.yaml': kustomization('app', { prune: '${P}' }),
  };
  expect(await verdict(files, { 'app/all.yaml': configMap('a') })).toEqual(['deletes-data']);
});

it('lists a change to the source of a Kustomization that fails', async () => {
  const own = (spec) => ({ [FILE]: gitRepository('flux-system', { url: 'https://example.com/a', ...spec }) });
  const files = { ...own(), 'app/bad.yaml': 'a: [' };
  expect(await verdict(files, own({ ignore: 'all.yaml' }))).toEqual(['yaml-syntax', FILE]);
  expect(await verdict(files, own({ interval: '1h' }))).toEqual([]);
});

describe('a chart from a registry', () => {
  const release = (kind, version = '1.x') =>
    object('HelmRelease', 'db', {
      spec: {
        chart: {
          spec: { chart: 'db', version: version || undefined, sourceRef: { kind: 'HelmRepository', name: 'r' } },
        },
        valuesFrom: [{ kind, name: 'values' }],
      },
    });
  const values = (kind, text, metadata) => object(kind, 'values', { metadata, data: { 'values.yaml': text } });
  const notCompared = async (before, after) =>
    (await diffOf({ ...BASE, 'app/all.yaml': before }, { 'app/all.yaml': after })).summary.notCompared.map(
      ({ what }) => what,
    );
  const CHART = ['what the chart of HelmRelease/shop/db makes'];

  it.each([
    ['ConfigMap', 'ConfigMap', CHART],
    ['Secret', 'Secret', CHART],
    ['Secret', 'ConfigMap', []],
  ])('with values from a %s, when a %s of that name changes', async (wanted, kind, expected) => {
    const [before, after] = ['YQ==', 'Yg=='].map((text) => [release(wanted), values(kind, text)]);
    expect(await notCompared(before, after)).toEqual(expected);
  });

  it('is not compared when its values come or go', async () => {
    const [bare, filled] = [[release('ConfigMap')], [release('ConfigMap'), values('ConfigMap', 'a: b')]];
    expect([await notCompared(bare, filled), await notCompared(filled, bare)]).toEqual([CHART, CHART]);
  });

  it('is the same when only the labels of its values change', async () => {
    const [before, after] = ['a', 'b'].map((a) => [release('ConfigMap'), values('ConfigMap', '', { labels: { a } })]);
    expect(await notCompared(before, after)).toEqual([]);
  });

  it('is not compared when it loses its version', async () => {
    expect(await notCompared(release('Secret'), release('Secret', ''))).toEqual(CHART);
  });
});
