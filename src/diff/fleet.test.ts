import { describe, expect, it } from 'vitest';
import { cluster, deployment, diffOf, kustomization, object, outline, workspaceOf } from '../../test/support/diff.js';
import { diffFleet } from './fleet.js';

const config = (data, name = 'c') => object('ConfigMap', name, { data });
const repo = (objects, spec) => ({ ...cluster('prod', [kustomization('app', spec)]), 'app/all.yaml': objects });
const fieldsOf = async (before, after) =>
  (await diffOf(repo(before), repo(after))).changes.flatMap(({ fields }) => fields);
const severities = ({ diagnostics }) => diagnostics.map(({ severity }) => severity);

describe('meaning', () => {
  it('ignores key order, comments and file moves', async () => {
    const moved =
      '# moved\ndata: {b: "2", a: "1"}\nmetadata: {namespace: shop, name: c, labels: {}}\nkind: ConfigMap\napiVersion: v1\n';
    const report = await diffOf(repo(config({ a: '1', b: '2' })), {
      'app/all.yaml': undefined,
      'app/sub/c.yml': moved,
    });
    expect([report.changes, report.diagnostics]).toEqual([[], []]);
  });

  it('takes an Ingress that leaves the extensions group as the same object', async () => {
    const ingress = (apiVersion) => object('Ingress', 'web', { apiVersion });
    const report = await diffOf(repo(ingress('extensions/v1beta1')), repo(ingress('networking.k8s.io/v1')));
    expect(outline(report)).toEqual(['update Ingress/web']);
    expect(report.changes[0].fields.map(({ path }) => path)).toEqual(['apiVersion']);
  });

  it('matches list items by name, and reports their order only where it matters', async () => {
    const [a, b] = [
      { name: 'a', image: 'a' },
      { name: 'b', image: 'b' },
    ];
    const pod = (spec) => object('Widget', 'w', { spec });
    expect(await fieldsOf(pod({ containers: [a, b] }), pod({ containers: [{ ...b, image: 'c' }, a] }))).toEqual([
      { path: 'spec.containers[name=b].image', before: 'b', after: 'c' },
    ]);
    expect(await fieldsOf(pod({ initContainers: [a, b] }), pod({ initContainers: [b, a] }))).toEqual([
      { path: 'spec.initContainers.$order', before: 'a, b', after: 'b, a' },
    ]);
    expect(await fieldsOf(pod({ args: ['x', 'y'] }), pod({ args: ['w', 'x', 'y'] }))).toEqual([
      { path: 'spec.args[0]', after: 'w' },
    ]);
  });

  it('tells types apart, and takes __proto__ as a key', async () => {
    const widget = (text) => `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\nspec: ${text}\n`;
    expect(await fieldsOf(widget('{a: 1}'), widget('{a: "1", __proto__: x}'))).toEqual([
      { path: 'spec.__proto__', after: 'x' },
      { path: 'spec.a', before: 1, after: '1' },
    ]);
  });

  it('gives a line diff of long text', async () => {
    const lines = '1\n2\n3\n4\n5\n6\n7\n';
    expect(await fieldsOf(config({ file: lines }), config({ file: lines.replace('4', 'four') }))).toEqual([
      { path: 'data.file', lines: [' 2', ' 3', '-4', '+four', ' 5', ' 6'] },
    ]);
  });

  it('keeps an identity across API versions', async () => {
    const release = object('HelmRelease', 'db');
    const report = await diffOf(repo({ ...release, apiVersion: 'helm.toolkit.fluxcd.io/v2beta2' }), repo(release));
    expect(outline(report)).toEqual(['update HelmRelease/db']);
  });

  it('compares a generated ConfigMap with the one that it replaces', async () => {
    const generator = (level) => ({
      'app/kustomization.yaml': { configMapGenerator: [{ name: 'c', literals: ['a=1', `level=${level}`] }] },
    });
    const { changes } = await diffOf({ ...repo(undefined), ...generator('info') }, generator('debug'));
    expect(changes).toMatchObject([
      { action: 'delete' },
      { action: 'create', replaces: changes[0].name, fields: [{ path: 'data.level', after: 'debug' }] },
    ]);
  });
});

describe('grouping', () => {
  const fleet = Object.assign(
    ...Object.entries({ a: '2', b: '2', c: '5' }).map(([name, replicas]) =>
      cluster(name, [kustomization('app', { postBuild: { substitute: { name, replicas } } })]),
    ),
  );
  const diffApp = (before, after) => diffOf({ ...fleet, 'app/all.yaml': before }, { 'app/all.yaml': after });

  it('makes one change of one edit, whatever else differs', async () => {
    const file = (port) => config({ host: 'x-${name}', file: `host \${name}\nport ${port}\n` });
    expect((await diffApp(file(1), file(2))).changes).toMatchObject([
      { clusters: ['a', 'b', 'c'], fields: [{ lines: ['-port 1', '+port 2'] }] },
    ]);
  });

  it('sets apart the clusters that get another change', async () => {
    const { changes, summary } = await diffApp(
      deployment('web', 'web:1.0.0', { replicas: '${replicas}' }),
      deployment('web', 'web:1.0.1', { replicas: 3 }),
    );
    expect(changes.map(({ clusters }) => clusters)).toEqual([['a', 'b'], ['c']]);
    expect(summary).toMatchObject({
      updated: 3,
      images: [{ before: 'web:1.0.0', after: 'web:1.0.1', clusters: ['a', 'b', 'c'] }],
    });
  });

  it('makes one creation, with its variants', async () => {
    expect((await diffApp([], config({ n: 'n${replicas}' }))).changes).toMatchObject([
      {
        clusters: ['a', 'b', 'c'],
        object: { data: { n: 'n2' } },
        variants: [{ clusters: ['c'], fields: [{ after: 'n5' }] }],
      },
    ]);
  });

  it('filters clusters of either side, and objects', async () => {
    const files = { ...fleet, 'app/all.yaml': [config({}), deployment('web')] };
    const removed = Object.fromEntries(Object.keys(cluster('c', [])).map((path) => [path, undefined]));
    const edits = { ...removed, ...cluster('d', [kustomization('app')]) };
    const only = (name, objects) => diffOf(files, edits, { filter: { clusters: [name] }, objects });
    expect((await only('c')).summary).toMatchObject({ clusters: 1, removed: ['c'], deleted: 4, created: 0 });
    expect(outline(await only('d', { kinds: ['deployment'] }))).toEqual(['create Deployment/web']);
    expect((await only('d', { kinds: ['Deploymnet'] })).diagnostics).toMatchObject([{ code: 'no-match' }]);
    await expect(only('e')).rejects.toThrow('no cluster matches');
  });
});

describe('failures', () => {
  const files = {
    ...cluster('prod', [kustomization('app'), kustomization('parent')]),
    'app/all.yaml': [config({ a: '1' }), object('PersistentVolumeClaim', 'data')],
    'parent/child.yaml': kustomization('child'),
    'child/all.yaml': object('Namespace', 'other'),
  };
  const edit = { 'app/all.yaml': [config({ a: '2' })] };

  it.each([
    ['a manifest', { 'child/all.yaml': 'a: [' }],
    ['a parent', { 'parent/child.yaml': 'a: [' }],
    ['a missing path', { 'child/all.yaml': undefined }],
  ])('of %s in the head are errors, and never deletions', async (_what, broken) => {
    const report = await diffOf(files, { ...edit, ...broken });
    expect([outline(report), severities(report), report.summary.incomplete]).toEqual([
      ['update ConfigMap/c'],
      ['error'],
      ['prod'],
    ]);
  });

  it("of the head's bootstrap file are errors too", async () => {
    const report = await diffOf(files, { 'clusters/prod/flux-system/gotk-sync.yaml': 'kind: Kustomization\na: [' });
    expect([outline(report), severities(report)]).toEqual([[], ['error']]);
  });

  it('of the base leave the rest to compare', async () => {
    const report = await diffOf({ ...files, 'parent/child.yaml': 'a: [' }, { ...files, ...edit });
    expect(outline(report)).toEqual(['delete PersistentVolumeClaim/data danger:deletes-data', 'update ConfigMap/c']);
    expect(report.diagnostics).toMatchObject([{ severity: 'warning', code: 'base-failed' }]);
  });

  it('on both sides are errors only if the change reaches them', async () => {
    const broken = { ...files, 'child/all.yaml': 'a: [' };
    const elsewhere = await diffOf(broken, edit);
    expect([elsewhere.summary.dangers, severities(elsewhere)]).toEqual([1, []]);
    expect(severities(await diffOf(broken, { 'child/all.yaml': 'b: 1\na: [' }))).toEqual(['error']);
  });

  it('do not include a base with nothing in it', async () => {
    const report = await diffFleet(workspaceOf({ 'README.md': '' }), workspaceOf(files));
    expect([new Set(report.changes.map(({ action }) => action)), report.diagnostics]).toEqual([
      new Set(['create']),
      [],
    ]);
  });
});

describe('a repository with no bootstrap files', () => {
  const claim = { 'app/all.yaml': object('PersistentVolumeClaim', 'data') };
  const dropped = ['delete PersistentVolumeClaim/data danger:deletes-data', 'delete Kustomization/app'];
  const roots = {
    ...claim,
    'clusters/a/app.yaml': kustomization('app'),
    'clusters/a/other.yaml': kustomization('other'),
    'other/c.yaml': config({}),
  };
  const listing = (...resources) => ({ 'clusters/a/kustomization.yaml': { resources } });

  it('shows a Kustomization that its parent drops, although its file stays', async () => {
    const files = {
      ...claim,
      'root.yaml': kustomization('parent'),
      'parent/kustomization.yaml': { resources: ['c.yaml', 'app.yaml'] },
      'parent/c.yaml': config({}),
      'parent/app.yaml': kustomization('app'),
    };
    expect(outline(await diffOf(files, { 'parent/kustomization.yaml': { resources: ['c.yaml'] } }))).toEqual(dropped);
  });

  it.each(['', '# apiVersion: kustomize.toolkit.fluxcd.io/v1\n'])(
    'shows a root whose file becomes %j',
    async (text) => {
      expect(outline(await diffOf(roots, { 'clusters/a/app.yaml': text }))).toEqual(dropped);
    },
  );

  it('fails on a root whose file is past recognition', async () => {
    const report = await diffOf(roots, { 'clusters/a/app.yaml': 'a: [' });
    expect([outline(report), severities(report)]).toEqual([[], ['error']]);
  });

  it("shows roots that the cluster's kustomization.yaml drops", async () => {
    const files = { ...roots, ...listing('app.yaml', 'other.yaml') };
    expect(outline(await diffOf(files, listing('other.yaml')))).toEqual(dropped);
    expect((await diffOf(files, listing())).summary.deleted).toBe(4);
  });
});

describe('identity', () => {
  it('ignores the namespace of a kind that has none', async () => {
    const volume = (namespace) => object('PersistentVolume', 'v', { metadata: { namespace } });
    const space = object('Namespace', 'shop');
    expect(outline(await diffOf(repo([volume('shop'), space]), repo([volume(undefined)])))).toEqual([
      'delete Namespace/shop danger:deletes-data',
    ]);
  });

  it('calls only what feeds the second of two Kustomizations with one name unseen', async () => {
    const spoke = (name) => kustomization(name, { kubeConfig: { secretRef: { name } } });
    const apps = (path, spec) => kustomization('apps', { path, ...spec });
    const files = {
      ...cluster('hub', [spoke('a'), spoke('b')]),
      'a/all.yaml': apps('./first'),
      'b/all.yaml': apps('./second'),
      'first/all.yaml': config({}, 'one'),
      'second/all.yaml': config({}, 'two'),
    };
    const unseen = async (edits) => (await diffOf(files, edits)).summary.unseen.map(({ file }) => file);
    expect(await unseen({ 'first/all.yaml': config({ a: 'b' }, 'one') })).toEqual([]);
    expect(await unseen({ 'a/all.yaml': apps('./first', { namePrefix: 'p-' }) })).toEqual([]);
    expect(await unseen({ 'second/all.yaml': config({ a: 'b' }, 'two') })).toEqual(['second/all.yaml']);
    expect(await unseen({ 'b/all.yaml': apps('./second', { namePrefix: 'p-' }) })).toEqual(['b/all.yaml']);
  });

  it('tells apart the objects that a hub applies to different clusters', async () => {
    const spoke = (name) => kustomization(name, { kubeConfig: { secretRef: { name } } });
    const claim = object('PersistentVolumeClaim', 'data');
    const both = { ...cluster('hub', [spoke('a'), spoke('b')]), 'a/all.yaml': claim, 'b/all.yaml': claim };
    const one = { ...both, 'a/all.yaml': [] };
    expect(outline(await diffOf(both, one))).toEqual(['delete PersistentVolumeClaim/data danger:deletes-data']);
    expect(outline(await diffOf(one, both))).toEqual(['create PersistentVolumeClaim/data']);
  });
});
