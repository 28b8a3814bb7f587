import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  compare,
  impact,
  memoryTree,
  openWorkspace,
  overlayTree,
  render,
  unusedFiles,
  why,
  withTree,
} from '../src/index.js';
import { fleetwright, fleetwrightJson, ROOT } from './support/cli.js';
import { tempFolder } from './support/files.js';
import { configMap, from, gitRepository, kustomization, secret, yamlFiles } from './support/flux-repo.js';
import { kustomizeTree } from './support/kustomize-trees.js';
import { clusterFile, groupFile, projectOf, templateFiles } from './support/project.js';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 1
  template:
    spec:
      containers:
        - name: app
          image: example.com/web:1.0.0
          env:
            - name: HOST
              value: web.\${DOMAIN}
            - name: API
              value: api.\${DOMAIN}
            - name: TOKEN
              value: \${TOKEN}
            - name: DEBUG
              value: "1"
`;
const RELEASE = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: proxy, namespace: shop}
spec:
  chart: {spec: {chart: ./charts/proxy, sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}}}
  valuesFrom:
    - {kind: ConfigMap, name: proxy-values}
  values:
    replicas: 3
`;
const bootstrap = (name, ...more) => ({
  [`clusters/${name}/flux-system/gotk-sync.yaml`]: [
    gitRepository('flux-system', { url: 'https://example.com/acme/fleet', ref: { branch: 'main' } }),
    kustomization('flux-system', `./clusters/${name}`),
    ...more,
  ],
});
const cluster = (name, domain, spec = {}) => ({
  ...bootstrap(name),
  [`clusters/${name}/apps.yaml`]: kustomization('apps', `./apps/${name}`, {
    ...from('ConfigMap/vars', 'Secret/keys'),
    ...spec,
  }),
  [`clusters/${name}/vars.yaml`]: configMap('vars', { DOMAIN: domain }),
  [`clusters/${name}/keys.yaml`]: secret('keys', { stringData: { TOKEN: `hunter2-${name}` } }),
});
const FILES = {
  ...cluster('prod', 'example.com', { images: [{ name: 'example.com/web', newTag: '1.1.0' }] }),
  ...cluster('test', 'test.example.com'),
  'apps/base/web.yaml': WEB,
  'apps/base/proxy.yaml': RELEASE,
  'apps/base/debug.yaml': configMap('debug'),
  'apps/base/values.yaml': 'port: 80\nreplicas: 1\n',
  'apps/base/kustomization.yaml': `resources: [web.yaml, proxy.yaml, debug.yaml]
configMapGenerator:
  - {name: proxy-values, namespace: shop, files: [values.yaml], options: {disableNameSuffixHash: true}}
secretGenerator:
  - {name: login, namespace: shop, literals: [password=hunter2-base]}
`,
  'apps/test/kustomization.yaml': 'resources: [../base]\n',
  'apps/prod/kustomization.yaml': `resources: [../base]
patches:
  - path: web.yaml
  - patch: |
      {$patch: delete, apiVersion: v1, kind: ConfigMap, metadata: {name: debug, namespace: flux-system}}
secretGenerator:
  - {name: login, namespace: shop, behavior: replace, literals: [key=hunter2-top]}
`,
  'apps/prod/web.yaml': `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 4
  template:
    spec:
      containers:
        - name: app
          env:
            - {name: DEBUG, $patch: delete}
`,
  'charts/proxy/Chart.yaml': 'name: proxy\n',
};
const cwd = tempFolder(yamlFiles(FILES));
const workspace = openWorkspace(cwd);
const withFiles = (files) => withTree(workspace, overlayTree(workspace.tree, yamlFiles(files)));
const inProd = { filter: { clusters: ['prod'] } };
const told = async (object, field, on = workspace) =>
  (await why(on, object, { ...inProd, field })).writes.map(({ by, file, line, value }) => [
    by,
    `${file}:${line}`,
    value,
  ]);

describe('why', () => {
  it('ends with the rendered value where substitution only takes an escape away', async () => {
    const fleet = withFiles({ 'apps/base/debug.yaml': configMap('debug', { run: `echo $\${HOME}` }) });
    const { writes } = await why(fleet, 'cm/debug', { field: 'data.run', filter: { clusters: ['test'] } });
    expect(writes).toMatchObject([
      { by: 'resource', value: `echo $\${HOME}` },
      { by: 'substitution', value: `echo \${HOME}`, file: 'apps/base/debug.yaml' },
    ]);
  });

  it('gives the chain to an object and the writes to a field', async () => {
    const { code, writes, answers } = await fleetwrightJson(
      ['why', 'Deployment/shop/web', 'spec.replicas', '-c', 'prod'],
      { cwd },
    );
    expect(code).toBe(0);
    expect(writes).toMatchObject([
      { field: 'spec.replicas', file: 'apps/base/web.yaml', line: 7, value: 1 },
      { field: 'spec.replicas', file: 'apps/prod/web.yaml', line: 5, value: 4 },
    ]);
    expect(answers[0].chain.map(({ role, file }) => `${role} ${file}`)).toEqual([
      'applies clusters/prod/flux-system/gotk-sync.yaml',
      'applies clusters/prod/apps.yaml',
      'lists apps/prod/kustomization.yaml',
      'lists apps/base/kustomization.yaml',
      'defines apps/base/web.yaml',
    ]);
  });

  it('ends at the place that sets a variable, or at the spec that sets an image', async () => {
    expect(await told('deploy/web', 'env[name=HOST].value')).toEqual([
      ['resource', 'apps/base/web.yaml:15', 'web.${DOMAIN}'],
      ['substitution', 'clusters/prod/vars.yaml:7', 'web.example.com'],
    ]);
    expect((await told('web', 'containers.app.image')).at(-1)).toEqual([
      'image',
      'clusters/prod/apps.yaml:23',
      'example.com/web:1.1.0',
    ]);
  });

  it("names the parent's patch that put a setting in a Kustomization", async () => {
    const parent = withFiles({
      'clusters/prod/kustomization.yaml': `resources: [flux-system/gotk-sync.yaml, apps.yaml, vars.yaml, keys.yaml]
patches:
  - target: {name: apps}
    patch: |
      - op: add
        path: /spec/patches
        value:
          - target: {kind: Deployment}
            patch: |
              - op: replace
                path: /spec/replicas
                value: 9
`,
    });
    expect((await told('web', 'replicas', parent)).at(-1)).toEqual(['patch', 'clusters/prod/kustomization.yaml:12', 9]);
  });

  it('explains a field and an object that a patch removed', async () => {
    expect(await told('web', 'env.DEBUG.value')).toEqual([
      ['resource', 'apps/base/web.yaml:21', '1'],
      ['patch', 'apps/prod/web.yaml:11', null],
    ]);
    expect((await why(workspace, 'cm/debug', inProd)).answers).toMatchObject([
      { deletedBy: { file: 'apps/prod/kustomization.yaml', line: 5 } },
    ]);
  });

  it("shows which layer of a release's values wins", async () => {
    expect(await told('hr/proxy', 'values.replicas')).toEqual([
      ['valuesFrom', 'apps/base/values.yaml:2', 1],
      ['resource', 'apps/base/proxy.yaml:9', 3],
    ]);
    expect(await told('hr/proxy', 'spec.values.port')).toEqual([['valuesFrom', 'apps/base/values.yaml:1', 80]]);
  });

  it('gives equal answers once', async () => {
    const clustersOf = async (field) =>
      (await why(workspace, 'deploy/web', { field })).answers.map(({ clusters }) => clusters);
    expect(await clustersOf('metadata.name')).toEqual([['prod', 'test']]);
    expect(await clustersOf('replicas')).toEqual([['prod'], ['test']]);
  });

  it('shows no secret, not even one that was overwritten, removed or copied', async () => {
    const copying = withFiles({
      'apps/test/kustomization.yaml': `resources: [../base, pin.yaml]
replacements:
  - source: {name: pin, fieldPath: stringData.pin}
    targets: [{select: {name: debug}, fieldPaths: [data.pin], options: {create: true}}]`,
      'apps/test/pin.yaml': secret('pin', { stringData: { pin: 'hunter' } }),
    });
    const reports = await Promise.all(
      ['web', 'secret/login', 'secret/keys', 'cm/debug'].map((object) => why(copying, object)),
    );
    expect(reports[1].writes.map(({ field }) => field)).toContain('data.password');
    const all = JSON.stringify([reports, await render(copying), await compare(copying, 'test', 'prod')]);
    expect(all).not.toMatch(/hunter|aHVudGVy/);
  });

  it.each([
    [['wbe'], 'no-match', 'Deployment/shop/web'],
    [
      ['flux-system'],
      'ambiguous-object',
      'GitRepository/flux-system/flux-system, Kustomization/flux-system/flux-system',
    ],
    [['web', 'spec.replcas'], 'no-match', '"replicas"'],
    [['a//b'], 'invalid-object-name', 'KIND/NAME'],
  ])('lists the candidates for %j', async (args, code, hint) => {
    expect(await fleetwrightJson(['why', ...args], { cwd })).toMatchObject({
      code: 1,
      diagnostics: [{ code, hint: expect.stringContaining(hint) }],
    });
  });

  it("follows a project's variable to the value that won", async () => {
    const options = { filter: { clusters: ['staging'] }, field: 'image' };
    const { writes } = await why(openWorkspace(join(ROOT, 'examples/fleet')), 'deploy/shop/web', options);
    expect(writes.at(-1)).toMatchObject({ by: 'substitution', file: 'clusters/staging/cluster.yaml' });
  });

  it('completes objects and clusters', async () => {
    const offers = async (...words) => (await fleetwright(['complete', '--', ...words], { cwd })).stdout;
    expect(await offers('why', 'dep')).toMatch(/^deploy\/web\b/m);
    expect(await offers('why', 'HelmRelease/sh')).toMatch(/^HelmRelease\/shop\/proxy\b/m);
    expect(await offers('compare', 'prod', 't')).toMatch(/^test\b/m);
  });
});

describe('compare', () => {
  it('says each cause once', async () => {
    const { summary, changes } = await compare(workspace, 'test', 'prod');
    expect(summary).toMatchObject({
      onlyInFrom: [{ kustomization: 'flux-system/apps', objects: ['ConfigMap/flux-system/debug'] }],
      onlyInTo: [],
      versions: [{ name: 'example.com/web', after: 'example.com/web:1.1.0' }],
      variables: [
        { name: 'DOMAIN', before: 'test.example.com', after: 'example.com', fields: 2 },
        { name: 'TOKEN', before: '**MASKED**', fields: 1 },
      ],
    });
    expect(summary.settings.map(({ field }) => field).sort()).toEqual([
      'data.key',
      'data.password',
      'spec.images',
      'spec.replicas',
      'spec.template.spec.containers[name=app].env[name=DEBUG]',
    ]);
    expect(changes.find(({ name }) => name === 'web').fields).toContainEqual({
      path: 'spec.replicas',
      before: 1,
      after: 4,
    });
  });

  it("blames a variable that a parent puts into its child's patch, unless the patches differ too", async () => {
    const patched = (value) => ({
      patches: [{ target: { kind: 'ConfigMap' }, patch: `- {op: add, path: /data, value: {zone: "${value}"}}` }],
    });
    const site = (name, path = './layer') => ({
      ...bootstrap(name),
      [`clusters/${name}/layer.yaml`]: kustomization('layer', path, { postBuild: { substitute: { SITE: name } } }),
    });
    const fleet = withFiles({
      ...site('a'),
      ...site('b'),
      ...site('c', './other'),
      'layer/child.yaml': kustomization('child', './child', patched('zone-${SITE}')),
      'other/child.yaml': kustomization('child', './child', patched('area-${SITE}')),
      'child/a.yaml': configMap('a'),
    });
    const { variables, settings } = (await compare(fleet, 'a', 'b')).summary;
    expect([variables, settings]).toMatchObject([
      [{ name: 'SITE', objects: ['ConfigMap/flux-system/a', 'Kustomization/flux-system/child'] }],
      [],
    ]);
    expect((await compare(fleet, 'a', 'c')).summary.settings.map(({ field }) => field)).toContain('data.zone');
  });

  it("lists a setting whose values only happen to be within an image's versions", async () => {
    const web = (major) =>
      WEB.replace('web:1.0.0', `web:${major}.0.0`).replace('  replicas: 1', `  schemaVersion: ${major}`);
    const fleet = withFiles({
      ...bootstrap('a'),
      ...bootstrap('b'),
      'clusters/a/web.yaml': web(1),
      'clusters/b/web.yaml': web(2),
    });
    expect((await compare(fleet, 'a', 'b')).summary).toMatchObject({
      versions: [{ after: 'example.com/web:2.0.0' }],
      settings: [{ field: 'spec.schemaVersion', before: 1, after: 2 }],
    });
  });

  it('says once that many URLs were not fetched', async () => {
    const resources = ['../base', 'https://127.0.0.1/a.yaml', 'https://127.0.0.1/b.yaml'];
    const folder = tempFolder(yamlFiles({ ...FILES, 'apps/test/kustomization.yaml': { resources } }));
    const { stdout } = await fleetwright(['compare', 'test', 'prod'], { cwd: folder });
    expect(stdout).toContain('Not compared\n  test  Kustomization/flux-system/apps: 2 URLs were not fetched\n');
  });

  it('guards twins', async () => {
    const twins = { ...cluster('a', 'a.example.com'), ...cluster('b', 'b.example.com') };
    const overlays = {
      'apps/a/kustomization.yaml': 'resources: [../base]',
      'apps/b/kustomization.yaml': 'resources: [../base]',
    };
    const options = { cwd: tempFolder(yamlFiles({ ...FILES, ...twins, ...overlays })) };
    const gate = (...args) => fleetwright(['compare', 'a', 'b', '--fail-on', 'change', ...args], options);
    expect(await gate('--allow', 'TOKEN')).toMatchObject({ code: 1, stdout: expect.stringContaining('${DOMAIN}') });
    expect(await gate('--allow', 'TOKEN', '--allow', 'DOMAIN')).toMatchObject({ code: 0 });
  });

  it('lets an allowed variable cover the versions that it fills and the place that sets it', async () => {
    const site = (name, tag = '1.0.0') => ({
      ...cluster(name, 'example.com'),
      [`clusters/${name}/vars.yaml`]: configMap('vars', { DOMAIN: 'example.com', REGION: name, SPARE: name }),
      [`apps/${name}/web.yaml`]: WEB.replace('example.com/web:1.0.0', `\${REGION}.example.com/web:${tag}`),
    });
    const fleet = withFiles({ ...site('a'), ...site('b'), ...site('c', '2.0.0') });
    const left = async (to, ...allow) => (await compare(fleet, 'a', to, { allow })).summary.differences;
    expect(await left('b', 'TOKEN', 'REGION', 'SPARE')).toBe(0);
    expect(await left('b', 'TOKEN', 'REGION')).toBe(1);
    expect(await left('b', 'TOKEN', 'SPARE')).toBe(1);
    expect(await left('c', 'TOKEN', 'REGION', 'SPARE')).toBe(1);
  });

  it("lists a Secret's key that only shares its name with a variable", async () => {
    const site = (name) => ({
      ...cluster(name, 'example.com'),
      [`apps/${name}/web.yaml`]: WEB,
      [`apps/${name}/own.yaml`]: secret('own', { stringData: { TOKEN: `unrelated-${name}` } }),
    });
    const { summary } = await compare(withFiles({ ...site('a'), ...site('b') }), 'a', 'b', { allow: ['TOKEN'] });
    expect(summary).toMatchObject({ differences: 1, settings: [{ objects: ['Secret/flux-system/own'] }] });
  });

  it('does not call missing what one cluster failed to render', async () => {
    const { summary, diagnostics } = await compare(withFiles({ 'apps/prod/web.yaml': 'a: [' }), 'test', 'prod');
    expect(summary).toMatchObject({ onlyInFrom: [], unseen: [{ clusters: ['prod'], differs: true }] });
    expect(diagnostics).toMatchObject([{ code: 'yaml-syntax' }]);
  });
});

describe('impact', () => {
  it.each([
    ['apps/prod/web.yaml', ['prod'], ['Deployment/shop/web']],
    ['clusters/test/vars.yaml', ['test'], ['ConfigMap/flux-system/vars', 'Deployment/shop/web']],
    ['apps/base/values.yaml', ['prod', 'test'], ['ConfigMap/shop/proxy-values', 'HelmRelease/shop/proxy']],
    ['charts', ['prod', 'test'], ['HelmRelease/shop/proxy']],
    ['clusters/prod/new.yaml', ['prod'], []],
  ])('of %s', async (path, clusters, objects) => {
    const [file] = (await impact(workspace, [path])).files;
    expect([file.clusters, file.objects.map(({ object }) => object)]).toEqual([clusters, objects]);
    expect(file.kustomizations).not.toEqual([]);
  });

  it('follows a generated name into the objects that refer to it, and a configuration into all', async () => {
    const fleet = withFiles({
      ...cluster('a', 'example.com'),
      'apps/a/kustomization.yaml': {
        namespace: 'shop',
        resources: ['web.yaml', 'other.yaml'],
        configMapGenerator: [{ name: 'env', envs: ['web.env'] }],
        configurations: ['names.yaml'],
      },
      'apps/a/web.yaml': `${WEB}          envFrom: [{configMapRef: {name: env}}]\n`,
      'apps/a/other.yaml': configMap('other'),
      'apps/a/web.env': 'A=1\n',
      'apps/a/names.yaml': 'nameReference: []\n',
    });
    const { files } = await impact(fleet, ['apps/a/web.env', 'apps/a/names.yaml']);
    const generated = expect.stringMatching(/^ConfigMap\/shop\/env-/);
    expect(files.map(({ objects }) => objects.map(({ object }) => object))).toEqual([
      [generated, 'Deployment/shop/web'],
      [generated, 'ConfigMap/shop/other', 'Deployment/shop/web'],
    ]);
  });

  it('names the clusters of a node and of a profile', async () => {
    const paths = ['clusters/staging/nodes/staging-1.yaml', 'profiles/workers.yaml'];
    const { files } = await impact(openWorkspace(join(ROOT, 'examples/fleet')), paths);
    expect(files.map(({ clusters }) => clusters)).toEqual([['staging'], ['edge', 'production', 'staging']]);
  });

  it("follows a project's folder of patches, and a group that only turns a template off", async () => {
    const project = projectOf(
      templateFiles('web'),
      clusterFile('a', { templates: [{ name: 'web', flux: { patches: [{ path: '../../patches/one.yaml' }] } }] }),
      clusterFile('b', {}, { labels: { tier: 'edge' } }),
      groupFile('edge', { selector: { tier: 'edge' }, templates: [{ name: 'web', enabled: false }] }),
      yamlFiles({
        'patches/one.yaml': { ...configMap('web-app'), metadata: { name: 'web-app' } },
        'patches/two.yaml': configMap('other'),
      }),
    );
    const { files, diagnostics } = await impact(project, ['patches', 'groups/edge.yaml']);
    expect(diagnostics).toEqual([]);
    expect(files).toMatchObject([
      { clusters: ['a'], kustomizations: ['flux-system/web-app'] },
      { clusters: ['b'], kustomizations: [] },
    ]);
  });

  it('says that a file may feed what failed', async () => {
    const { files } = await impact(withFiles({ 'apps/base/debug.yaml': 'a: [' }), ['apps/prod/web.yaml']);
    expect(files[0].unseen).toMatchObject([{ clusters: ['prod'] }]);
  });

  it('says that a file may feed the Kustomization which a chart makes', async () => {
    const sourceRef = { kind: 'GitRepository', name: 'flux-system' };
    const workspace = openWorkspace(
      tempFolder(
        yamlFiles({
          'ks.yaml': kustomization('apps', './apps'),
          'apps/release.yaml': {
            apiVersion: 'helm.toolkit.fluxcd.io/v2',
            kind: 'HelmRelease',
            metadata: { name: 'all', namespace: 'flux-system' },
            spec: { chart: { spec: { chart: './chart', sourceRef } }, values: { path: './db' } },
          },
          'chart/Chart.yaml': 'name: all\n',
          'chart/templates/a.yaml': 'apiVersion: kustomize.toolkit.fluxcd.io/v1\nspec:\n  path: {{ .Values.path }}\n',
          'db/a.yaml': configMap('a'),
        }),
      ),
    );
    const { files } = await impact(workspace, ['db/a.yaml', 'chart/Chart.yaml'], { entries: ['ks.yaml'] });
    expect(files).toMatchObject([
      { clusters: [], unseen: [{ reason: 'HelmRelease/flux-system/all: its chart was not expanded' }] },
      { kustomizations: ['flux-system/apps'], unseen: [] },
    ]);
  });

  it('lists what nothing reads, and nothing that an unseen part may read', async () => {
    const folder = tempFolder(
      yamlFiles({
        ...FILES,
        'apps/base/old.yaml': configMap('old'),
        'apps/base/old-patch.yaml': '- {op: remove, path: /a}',
        'charts/old/Chart.yaml': 'name: old',
        'charts/old/templates/a.yaml': configMap('a'),
        'mkdocs.yml': 'site_name: a',
        'clusters/test/more.yaml': [
          kustomization('broken', './broken'),
          kustomization('far', './far', { sourceRef: { kind: 'OCIRepository', name: 'far' } }),
        ],
        'broken/kustomization.yaml': 'resources: [gone.yaml]\npatches: [{path: later.yaml}]',
        'broken/later.yaml': configMap('later'),
        'far/a.yaml': configMap('far'),
      }),
    );
    const { stdout, stderr, code } = await fleetwright(['impact', '--unused'], { cwd: folder });
    expect([code, stdout]).toEqual([0, 'apps/base/old-patch.yaml\napps/base/old.yaml\ncharts/old/Chart.yaml\n']);
    expect(stderr).toContain('may read 2 more files');
  });

  it('lists nothing that another tool, a link or an artifact of a folder may lead to', async () => {
    const folder = tempFolder(
      yamlFiles({
        ...FILES,
        Makefile: 'up:\n\tkustomize build $(ROOT)/setup/first | kubectl apply -f -\n\t# cat apps/base/old.yaml\n',
        'setup/first/kustomization.yaml': 'resources: [../shared.yaml]',
        'setup/shared.yaml': configMap('shared'),
        'hack/wipe.sh': 'kubectl apply -f "$(dirname "$0")/wipe.yaml" -f jobs/*.yaml',
        'hack/wipe.yaml': configMap('wipe'),
        'jobs/a.yaml': configMap('job'),
        '.github/workflows/test.yaml': 'run: kubectl apply -f $GITHUB_WORKSPACE/ci/seed.yaml && lint apps',
        'ci/seed.yaml': configMap('seed'),
        'clusters/prod/sync.yaml': { apiVersion: 'a.io/v1', kind: 'Sync', metadata: { name: 'a' }, path: './synced' },
        'synced/a.yaml': configMap('synced'),
        'packed/off/ks.yaml': kustomization('off', './off/app'),
        'packed/off/app/a.yaml': configMap('off'),
        'linked/a.yaml': configMap('linked'),
        'skaffold.yaml': { apiVersion: 'skaffold/v4', kind: 'Config', metadata: { name: 'a' } },
        'schema.json': JSON.stringify({ properties: { apiVersion: {}, kind: {}, metadata: {} } }, null, 2),
        'README.md': 'See apps/base/old.yaml',
        'apps/base/old.yaml': configMap('old'),
      }),
    );
    symlinkSync('../../linked/a.yaml', join(folder, 'apps/base/link.yaml'));
    expect((await unusedFiles(openWorkspace(folder))).files.map(({ file }) => file)).toEqual(['apps/base/old.yaml']);
  });

  it('lists no file whose deletion changes a render, in generated overlays', async () => {
    let listed = 0;
    const holds = async (tree, path) => {
      const files = {
        ...tree,
        ...yamlFiles({ ...bootstrap('prod'), 'clusters/prod/apps.yaml': kustomization('apps', path) }),
      };
      const before = withTree(workspace, memoryTree(files));
      const rendered = await render(before);
      for (const { file } of (await unusedFiles(before)).files) {
        expect(await render(withTree(workspace, overlayTree(before.tree, { [file]: null }))), file).toEqual(rendered);
        listed += 1;
      }
    };
    await fc.assert(fc.asyncProperty(kustomizeTree, fc.constantFrom('./top', './left', './base'), holds), {
      seed: 1,
      numRuns: 30,
      endOnFailure: true,
    });
    expect(listed).toBeGreaterThan(30);
  }, 120_000);
});

it('graphs a plain repository', async () => {
  const { clusters } = await fleetwrightJson(['graph', 'prod'], { cwd });
  expect(clusters[0].nodes).toMatchObject([
    { step: 1, name: 'flux-system' },
    { step: 2, name: 'apps', appliedBy: 'flux-system' },
    { step: 3, name: 'shop/proxy', kind: 'HelmRelease', appliedBy: 'apps' },
  ]);
});
