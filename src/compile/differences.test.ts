import { describe, expect, it } from 'vitest';
import { clusterFile, groupFile, projectFile, projectOf, templateFiles } from '../../test/support/project.js';
import { explainCluster } from '../project/explain.js';
import { explainSettings } from '../project/explain-settings.js';
import { renderFleet } from '../render/renderer.js';
import { emitYaml } from '../yaml/emit.js';
import { compileFleet } from './fleet.js';

const web = (fields = {}) => templateFiles('web', { app: fields });
const deploys = (entry = {}, spec = {}) => clusterFile('prod', { templates: [{ name: 'web', ...entry }], ...spec });
const configMap = (name, data) =>
  emitYaml({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace: 'default' }, data });
const component = (folder, name) => ({
  [`${folder}/kustomization.yaml`]:
    'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [a.yaml]\n',
  [`${folder}/a.yaml`]: configMap(name),
});

async function kustomizations(...parts) {
  const { clusters, diagnostics } = await compileFleet(projectOf(...parts));
  expect(diagnostics).toEqual([]);
  const objects = clusters[0].objects.filter(({ part }) => part).map(({ object }) => object);
  return Object.fromEntries(objects.map(({ metadata, spec }) => [`${metadata.namespace}/${metadata.name}`, spec]));
}
const specOf = async (...parts) => (await kustomizations(...parts))['flux-system/web-app'];
const faults = async (...parts) =>
  (await compileFleet(projectOf(...parts))).diagnostics.map(({ code, file }) => `${code} ${file}`);

/** The rendered objects of each cluster, by name. */
async function rendered(...parts) {
  const { clusters, diagnostics } = await renderFleet(projectOf(...parts));
  expect(diagnostics).toEqual([]);
  const byName = ({ kustomizations }) =>
    Object.fromEntries(
      kustomizations.flatMap(({ objects }) => objects.map(({ object }) => [object.metadata.name, object])),
    );
  return Object.fromEntries(clusters.map((cluster) => [cluster.name, byName(cluster)]));
}

describe('Flux settings', () => {
  it('give components to one cluster, from its path or from the root, and each once', async () => {
    const { prod, dev } = await rendered(
      web(),
      component('templates/web/ha', 'ha'),
      component('components/audit', 'audit'),
      clusterFile('dev', { templates: [{ name: 'web' }] }),
      deploys(
        { flux: { components: ['../ha', '/templates/web/ha'] } },
        { flux: { components: ['/components/audit'] } },
      ),
    );
    expect([Object.keys(dev), Object.keys(prod).sort()]).toEqual([['web-app'], ['audit', 'ha', 'web-app']]);
  });

  it('merge images by name, and common metadata by key', async () => {
    const lower = {
      images: [
        { name: 'a', newName: 'mirror/a', digest: 'sha256:1' },
        { name: 'b', newTag: '1' },
      ],
      commonMetadata: { labels: { team: 'x', tier: 'all' } },
    };
    const higher = {
      images: [
        { name: 'a', newTag: 2 },
        { name: 'b', newName: 'mirror/b' },
      ],
      commonMetadata: { labels: { tier: 'prod' }, annotations: { a: 1 } },
    };
    const { images, commonMetadata } = await specOf(
      web(),
      groupFile('all', { flux: lower }),
      deploys({ flux: higher }),
    );
    expect(images).toEqual([
      { name: 'a', newName: 'mirror/a', newTag: '2' },
      { name: 'b', newName: 'mirror/b', newTag: '1' },
    ]);
    expect(commonMetadata).toEqual({ labels: { team: 'x', tier: 'prod' }, annotations: { a: '1' } });
  });

  it('read a patch from the folder of the file that names it, however it was saved', async () => {
    const patch = (key) => configMap('web-app', { [key]: 'yes' });
    const parts = [
      web({ flux: { patches: [{ path: 'patch.yaml' }] } }),
      groupFile('all', { flux: { patches: [{ path: '/patches/all.yaml', target: { kind: 'ConfigMap' } }] } }),
      deploys({ kustomizations: { app: { flux: { patches: [{ path: 'patch.yaml' }] } } } }),
      {
        'templates/web/patch.yaml': patch('template'),
        'patches/all.yaml': patch('group'),
        'clusters/prod/patch.yaml': `\ufeff${patch('cluster').replaceAll('\n', '\r\n')}`,
      },
    ];
    expect((await specOf(...parts)).patches).toEqual([
      { patch: patch('group'), target: { kind: 'ConfigMap' } },
      { patch: patch('template') },
      { patch: patch('cluster') },
    ]);
    expect(Object.keys((await rendered(...parts)).prod['web-app'].data)).toHaveLength(3);
  });

  it.each([
    ['missing-path clusters/prod/cluster.yaml', { components: ['../gone'] }],
    ['missing-path clusters/prod/cluster.yaml', { patches: [{ path: 'gone.yaml' }] }],
    ['path-outside-project clusters/prod/cluster.yaml', { patches: [{ path: '../../../x.yaml' }] }],
    ['invalid-field clusters/prod/cluster.yaml', { patches: [{ path: 'p.yaml', patch: 'a: 1' }] }, 'a: 1'],
    ['invalid-field clusters/prod/cluster.yaml', { patches: [{ target: { kind: 'A' } }] }],
    ['yaml-syntax clusters/prod/p.yaml', { patches: [{ path: 'p.yaml' }] }, 'a: ['],
    ['empty-file clusters/prod/p.yaml', { patches: [{ path: 'p.yaml' }] }, '# Nothing\n'],
    ['encrypted-patch clusters/prod/cluster.yaml', { patches: [{ path: 'p.yaml' }] }, 'sops: {mac: x}'],
  ])('report %s for %j', async (fault, flux, file = null) => {
    expect(await faults(web(), deploys({ flux }), { 'clusters/prod/p.yaml': file })).toEqual([fault]);
  });
});

describe('one kustomization', () => {
  const two = (fields = {}) => templateFiles('web', { db: {}, app: fields });

  it('is turned off, and then needs no values', async () => {
    const parts = [two({ substitutions: [{ name: 'a' }] }), deploys({ kustomizations: { app: { enabled: false } } })];
    expect(Object.keys(await kustomizations(...parts))).toEqual(['flux-system/web-db']);
  });

  it('is off until an entry turns it on', async () => {
    const { dev, prod } = await rendered(
      two({ enabled: false }),
      clusterFile('dev', { templates: [{ name: 'web' }] }),
      deploys({ kustomizations: { app: { enabled: true } } }),
    );
    expect([Object.keys(dev), Object.keys(prod).sort()]).toEqual([['web-db'], ['web-app', 'web-db']]);
  });

  it('cannot be off while another waits for it', async () => {
    expect(await faults(two({ depends_on: ['db'] }), deploys({ kustomizations: { db: { enabled: false } } }))).toEqual([
      'dependency-not-deployed templates/web/template.yaml',
    ]);
  });

  it('takes another path in one cluster', async () => {
    const moved = (path) => ({ templates: [{ name: 'web', kustomizations: { app: { path } } }] });
    const clusters = await rendered(
      web(),
      { 'templates/web/big/a.yaml': configMap('big'), 'clusters/c/web/a.yaml': configMap('own') },
      clusterFile('a', { templates: [{ name: 'web' }] }),
      clusterFile('b', moved('./big')),
      clusterFile('c', moved('/clusters/c/web')),
    );
    expect(Object.values(clusters).map(Object.keys)).toEqual([['web-app'], ['big'], ['own']]);
    expect(await faults(web(), clusterFile('b', moved('gone')))).toEqual(['missing-path clusters/b/cluster.yaml']);
  });

  it('moves to another namespace, and is still found and still finds its source', async () => {
    const specs = await kustomizations(
      templateFiles('web', {
        db: { flux: { name: 'main' } },
        app: { depends_on: ['db'] },
        last: { depends_on: ['app'] },
      }),
      deploys({ kustomizations: { app: { flux: { name: 'main', namespace: 'shop' } } } }),
    );
    expect(specs['shop/main']).toMatchObject({
      sourceRef: { namespace: 'flux-system' },
      dependsOn: [{ name: 'main', namespace: 'flux-system' }],
    });
    expect(specs['flux-system/web-last'].dependsOn).toEqual([{ name: 'main', namespace: 'shop' }]);
    expect(specs['flux-system/main'].sourceRef.namespace).toBeUndefined();
  });
});

it("warns of a Kustomization whose namespace only the project's manifests make", async () => {
  const moved = (create) => web({ namespace: { default: 'shop', create }, flux: { namespace: 'shop' } });
  const held = { 'templates/web/app/ns.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n' };
  expect(await faults(moved(true), deploys())).toEqual([]);
  expect(await faults(moved(true), held, deploys())).toEqual(['namespace-deadlock templates/web/template.yaml']);
});

describe('a list or a map as a value', () => {
  it('arrives whole', async () => {
    const hosts = ['a.example.com', 'yes', 'a: b # c', 'two\nlines', '\u2028\u007f', 8080, null, { on: [true] }];
    const { prod } = await rendered(
      web({ substitutions: [{ name: 'hosts' }, { name: 'limits', default: { cpu: '1' } }] }),
      {
        'templates/web/app/config.yaml':
          'apiVersion: x.io/v1\nkind: X\nmetadata: {name: x}\nspec:\n  hosts: ${hosts}\n  limits: ${limits}\n',
      },
      deploys({ values: { hosts } }),
    );
    expect(prod.x.spec).toEqual({ hosts, limits: { cpu: '1' } });
  });
});

describe('the priority of groups', () => {
  const template = web({ substitutions: [{ name: 'a' }] });
  const says = (name, priority, text) =>
    groupFile(name, {
      priority,
      values: { a: text },
      flux: { interval: `${text}m`, images: [{ name: 'web', newTag: text }] },
      templates: [{ name: 'web', namespace: `n${text}` }],
    });

  it('lets the higher win, whatever the names, and settle two that are lower', async () => {
    const spec = await specOf(
      template,
      says('a', '1', '1'),
      says('b', 0, '2'),
      says('c', undefined, '3'),
      clusterFile('prod'),
    );
    expect(spec).toMatchObject({
      interval: '1m',
      images: [{ newTag: '1' }],
      postBuild: { substitute: { a: '1', namespace: 'n1' } },
    });
  });

  it('leaves equal ranks in conflict', async () => {
    expect(
      await faults(template, says('a', 5, '1'), says('b', 5, '2'), says('c', -1, '3'), clusterFile('prod')),
    ).toEqual(Array(4).fill('group-conflict groups/b.yaml'));
  });

  it("puts a higher group's values above a lower one's entry, and explains it", async () => {
    const workspace = projectOf(
      template,
      groupFile('all', { templates: [{ name: 'web', values: { a: 'all' } }] }),
      groupFile('prod', { priority: 10, values: { a: 'prod' } }),
      clusterFile('prod'),
    );
    const { project } = await compileFleet(workspace);
    expect(explainCluster(workspace.tree, project.clusters[0], '1.15')[0]).toMatchObject({
      value: 'prod',
      priority: 10,
      overrides: [{ value: 'all', layer: 'group-entry' }],
    });
  });
});

describe("a cluster's own kustomizations", () => {
  const own = (fields = {}) => ({ kustomizations: [{ name: 'secrets', path: './secrets', ...fields }] });
  const files = { 'clusters/prod/secrets/a.yaml': configMap('own', { a: '${a}' }) };

  it("take its values and settings, and are waited for by templates'", async () => {
    const spec = { ...own({ substitutions: [{ name: 'a' }] }), values: { a: 'x' }, flux: { interval: '1h' } };
    const parts = [web({ depends_on: ['cluster/secrets'] }), files, deploys({}, spec)];
    const specs = await kustomizations(...parts);
    expect(specs['flux-system/cluster-secrets']).toMatchObject({ path: './clusters/prod/secrets', interval: '1h' });
    expect(specs['flux-system/web-app'].dependsOn).toEqual([{ name: 'cluster-secrets' }]);
    expect((await rendered(...parts)).prod.own.data).toEqual({ a: 'x' });
  });

  it('are left as they are written unless they take a variable', async () => {
    const password = { 'clusters/prod/secrets/a.yaml': configMap('own', { a: 'pa$$word ${namespace}' }) };
    const textWith = async (fields) => (await rendered(web(), password, deploys({}, own(fields)))).prod.own.data.a;
    expect(await textWith({})).toBe('pa$$word ${namespace}');
    expect(await textWith({ namespace: { default: 'shop' } })).toBe('pa$word shop');
  });

  it('are not moved to the default namespace by the 1.0 dialect', async () => {
    const specs = await kustomizations(projectFile({ compatibility: '1.0' }), files, clusterFile('prod', own()));
    expect(specs['flux-system/cluster-secrets'].targetNamespace).toBeUndefined();
  });

  it('are missed only by the cluster that lacks them', async () => {
    const fleet = await compileFleet(
      projectOf(
        web({ depends_on: ['cluster/secrets'] }),
        files,
        groupFile('all', { templates: [{ name: 'web' }] }),
        clusterFile('prod', own()),
        clusterFile('dev'),
      ),
    );
    expect(fleet.diagnostics).toMatchObject([{ code: 'dependency-not-deployed', clusters: ['dev'] }]);
  });

  it('cannot share their instance with an entry', async () => {
    expect(await faults(web(), files, deploys({ name: 'cluster', template: 'web' }, own()))).toEqual([
      'name-collision clusters/prod/cluster.yaml',
    ]);
  });
});

it('explains every setting, with what it overrides', async () => {
  const workspace = projectOf(
    templateFiles('web', { app: {}, extra: {} }),
    templateFiles('off'),
    component('templates/web/ha', 'ha'),
    { 'templates/web/big/a.yaml': configMap('big'), 'clusters/prod/p.yaml': configMap('big') },
    groupFile('all', {
      priority: 2,
      flux: { images: [{ name: 'web', digest: 'sha256:1' }], commonMetadata: { labels: { tier: 'all' } } },
      templates: [{ name: 'off', enabled: false }],
    }),
    deploys({
      flux: { components: ['../ha'], commonMetadata: { labels: { tier: 'prod' } }, patches: [{ path: 'p.yaml' }] },
      kustomizations: {
        app: { path: 'big', flux: { namespace: 'shop', images: [{ name: 'web', newTag: 'v2' }] } },
        extra: { enabled: false },
      },
    }),
  );
  const { project } = await compileFleet(workspace);
  const lines = explainSettings(workspace.tree, project.clusters[0]).map(
    ({ kustomization, instance, name, value, layer, overrides }) =>
      [kustomization ?? instance ?? 'all', name, value, layer, ...overrides.map((it) => `over ${it.value}`)].join(' '),
  );
  expect(lines.sort()).toEqual([
    'all oci.registry registry.example.com cluster',
    'all oci.repository fleet cluster',
    'off enabled false group-entry',
    'web-app flux.commonMetadata.labels.tier prod entry over all',
    'web-app flux.components ../ha entry',
    'web-app flux.images.web.newTag v2 entry',
    'web-app flux.namespace shop entry',
    'web-app flux.patches clusters/prod/p.yaml entry',
    'web-app path big entry over ./app',
    'web-extra enabled false entry',
  ]);
});
