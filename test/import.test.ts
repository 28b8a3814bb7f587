import { chmodSync, existsSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { planImport } from '../src/adopt/import.js';
import { diagnosticsOf } from '../src/diagnostics/diagnostic.js';
import { render } from '../src/library.js';
import { openWorkspace } from '../src/workspace/workspace.js';
import { parseYaml } from '../src/yaml/parse.js';
import { fleetwright, fleetwrightJson } from './support/cli.js';
import { deployment, object } from './support/diff.js';
import { commitAll, git, readTree, tempFolder, writeTree } from './support/files.js';
import { configMap, from, gitRepository, kustomization, secret, yaml, yamlFiles } from './support/flux-repo.js';

const PRUNE = 'kustomize.toolkit.fluxcd.io/prune';

const bootstrap = (name) => ({
  [`clusters/${name}/flux-system/gotk-sync.yaml`]: [
    gitRepository('flux-system', { url: 'https://git.example.com/acme/fleet', ref: { branch: 'main' } }),
    kustomization('flux-system', `./clusters/${name}`),
  ],
});
const withMetadata = (definition, metadata) => ({ ...definition, metadata: { ...definition.metadata, ...metadata } });
const shop = (spec, path = './apps/shop') => kustomization('shop', path, spec);
const SHOP = {
  ...bootstrap('prod'),
  'clusters/prod/shop.yaml': shop(),
  'apps/shop/storage.yaml': [object('Namespace', 'shop'), object('PersistentVolumeClaim', 'data')],
  'apps/shop/script.yaml': object('ConfigMap', 'script', { data: { run: `echo \${HOME} $$` } }),
};

function repository(files) {
  const cwd = tempFolder(yamlFiles(files));
  commitAll(cwd);
  return cwd;
}

/** All that Flux applies besides its own Kustomizations, with the Kustomization that applies it. */
async function workloads(cwd) {
  const { clusters, diagnostics } = await render(openWorkspace(cwd));
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return Object.fromEntries(
    clusters.flatMap(({ name, kustomizations }) =>
      kustomizations.flatMap(({ objects }) =>
        objects.flatMap((each) =>
          each.kind === 'Kustomization' ? [] : [[`${name} ${each.kind} ${each.metadata.name}`, each]],
        ),
      ),
    ),
  );
}

/** Takes every step, with a merge after each, and checks that the workloads are as they were. */
async function importAll(cwd, name = 'shop', options = {}) {
  const before = await workloads(cwd);
  const steps = [];
  let plan;
  do {
    plan = await planImport(openWorkspace(cwd), name, options);
    plan.write();
    commitAll(cwd);
    steps.push(plan.step);
  } while (plan.step === 'protect' && steps.length < 3);
  expect(await workloads(cwd)).toEqual(before);
  const files = readTree(cwd);
  const read = (file) => parseYaml(files[file], file)[0];
  const [part, ...otherParts] = read(`${plan.template}/template.yaml`).spec.kustomizations;
  const entries = (cluster) => read(`${plan.project}/clusters/${cluster}/cluster.yaml`).spec.templates;
  return { ...plan, steps, files, read, part, otherParts, entries, codes: plan.diagnostics.map(({ code }) => code) };
}

it('takes two merges, each of which passes the gate, and leaves a project that builds as it is', async () => {
  const cwd = repository(SHOP);
  const cli = (...args) => fleetwrightJson(args, { cwd });
  const before = await workloads(cwd);
  const { stdout, stderr } = await fleetwright(['import', 'shop', '--dry-run'], { cwd });
  expect([stdout, git(cwd, 'status', '--short')]).toEqual(['would be updated: clusters/prod/shop.yaml\n', '']);
  expect(stderr).toContain('Flux must apply it before the second merges');

  git(cwd, 'switch', '-qc', 'import');
  expect(await cli('import', 'shop')).toMatchObject({ code: 0, step: 'protect', clusters: ['prod'] });
  commitAll(cwd);
  expect(await cli('import', 'shop')).toMatchObject({ code: 1, diagnostics: [{ code: 'not-merged' }] });
  git(cwd, 'branch', '-f', 'main');
  expect(await cli('import', 'flux-system/shop')).toMatchObject({ code: 0, step: 'hand-over', project: 'fleet' });
  expect(await cli('diff', '--fail-on', 'danger')).toMatchObject({
    code: 0,
    summary: { created: 1, updated: 1, deleted: 0 },
  });
  expect(await cli('build', '--check', '-p', 'fleet')).toMatchObject({ code: 0, diagnostics: [] });
  expect(await workloads(cwd)).toEqual(before);
  expect(existsSync(join(cwd, 'apps'))).toBe(false);
  expect(readTree(cwd)['fleet/generated/prod/objects.yaml']).not.toContain(PRUNE);
  expect((await cli('import', 'shop')).diagnostics[0].message).toContain('a project makes it already');
});

it('leaves no warning about the variable that a project adds', async () => {
  const cwd = repository({
    ...bootstrap('prod'),
    'clusters/prod/shop.yaml': shop({ postBuild: { substitute: { size: 'large' } } }),
    'apps/shop/a.yaml': [object('Namespace', 'shop'), object('ConfigMap', 'a', { data: { size: `\${size}` } })],
  });
  await importAll(cwd);
  expect((await fleetwrightJson(['check'], { cwd })).diagnostics).toEqual([]);
});

it('is not held up by a neighbour that applies the whole of an outside artifact', async () => {
  const outside = kustomization('outside', './', { sourceRef: { kind: 'OCIRepository', name: 'outside' } });
  const source = { ...gitRepository('outside', { url: 'oci://127.0.0.1/outside' }), kind: 'OCIRepository' };
  const cwd = repository({ ...SHOP, 'clusters/prod/outside.yaml': [source, outside] });
  expect((await importAll(cwd)).steps).toEqual(['protect', 'hand-over']);
});

it('takes a name with dots, and warns where a new cluster could no longer start', async () => {
  const sourceRef = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };
  const cwd = repository({
    ...SHOP,
    'clusters/prod/layer.yaml': kustomization('layer', './layer', { dependsOn: [{ name: 'shop' }] }),
    'layer/web.yaml': withMetadata(kustomization('web.eu', './apps/web', { sourceRef }), { namespace: 'shop' }),
    'apps/web/a.yaml': object('ConfigMap', 'web'),
  });
  expect((await importAll(cwd, 'ks/shop')).codes).toEqual([]);
  const { codes, part } = await importAll(cwd, 'web.eu');
  expect([codes, part.flux.name]).toEqual([['namespace-deadlock'], 'web.eu']);
});

it('puts what is common in the template, and what differs in each cluster', async () => {
  const patch = (replicas) => ({
    patch: `- op: add\n  path: /spec/replicas\n  value: ${replicas}\n`,
    target: { kind: 'Deployment' },
  });
  const variant = (name, domain, ...patches) =>
    shop({ patches, wait: true, postBuild: { substitute: { version: '1.10', domain } } }, `./apps/shop/${name}`);
  const { part, entries, files } = await importAll(
    repository({
      ...bootstrap('dev'),
      ...bootstrap('prod'),
      ...bootstrap('tools'),
      'clusters/dev/shop.yaml': variant('dev', 'dev.example.com', patch(1)),
      'clusters/prod/shop.yaml': variant('prod', 'example.com', patch(1), patch(3)),
      'apps/shop/base/kustomization.yaml': { resources: ['web.yaml'] },
      'apps/shop/base/web.yaml': deployment('web', `\${domain}/web:\${version}`),
      'apps/shop/dev/kustomization.yaml': { resources: ['../base'] },
      'apps/shop/prod/kustomization.yaml': { resources: ['../base'] },
    }),
  );
  expect(part).toMatchObject({
    substitutions: [{ name: 'version', default: '1.10' }, { name: 'domain' }],
    flux: { name: 'shop', patches: [patch(1)], timeout: '10m' },
  });
  expect(entries('prod')).toEqual([
    {
      name: 'shop',
      values: { domain: 'example.com' },
      kustomizations: { app: { path: './prod', flux: { patches: [patch(3)] } } },
    },
  ]);
  expect(Object.keys(files).filter((path) => /^apps|fleet.*tools/.test(path))).toEqual([]);
});

it('gives clusters that differ in their dependencies a kustomization each, and adds to the project', async () => {
  const cwd = repository({
    ...SHOP,
    ...bootstrap('dev'),
    'clusters/dev/shop.yaml': shop(),
    'clusters/prod/shop.yaml': [kustomization('db', './apps/db'), shop({ dependsOn: [{ name: 'db' }] })],
    'apps/db/db.yaml': configMap('db'),
  });
  await importAll(cwd, 'db');
  const { part, otherParts, entries } = await importAll(cwd);
  expect([part, ...otherParts]).toMatchObject([
    { name: 'dev', enabled: false },
    { name: 'prod', enabled: false, depends_on: ['db/app'] },
  ]);
  expect(entries('prod')).toEqual([{ name: 'db' }, { name: 'shop', kustomizations: { prod: { enabled: true } } }]);
});

it("keeps its namespace, labels and checks, and what its parent's overlay gave it", async () => {
  const healthChecks = [{ apiVersion: 'v1', kind: 'Namespace', name: 'shop' }];
  const sourceRef = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };
  const labels = { 'sharding.fluxcd.io/key': 'one' };
  const patch = { ...shop(), metadata: { name: 'shop' }, spec: { interval: '3m' } };
  const { part, read, files, codes } = await importAll(
    repository({
      ...SHOP,
      'clusters/prod/shop.yaml': kustomization('apps', './tenants/prod', { postBuild: { substitute: { to: 'shop' } } }),
      'tenants/base/kustomization.yaml': { resources: ['shop.yaml', 'other.yaml'] },
      'tenants/base/other.yaml': configMap('other'),
      'tenants/base/shop.yaml': withMetadata(shop({ sourceRef, healthChecks, targetNamespace: `\${to}` }), {
        namespace: undefined,
        labels,
      }),
      'tenants/prod/kustomization.yaml': {
        namespace: 'team',
        resources: ['../base'],
        patches: [{ path: 'faster.yaml' }],
      },
      'tenants/prod/faster.yaml': patch,
    }),
  );
  expect(part.flux).toMatchObject({ namespace: 'team', interval: '3m', targetNamespace: 'shop' });
  const { metadata, spec } = read('fleet/generated/prod/objects.yaml');
  expect([metadata, spec.healthChecks]).toEqual([{ name: 'shop', namespace: 'team', labels }, healthChecks]);
  expect([files['tenants/prod/faster.yaml'], read('tenants/base/kustomization.yaml'), codes]).toEqual([
    undefined,
    { resources: ['other.yaml'] },
    ['values-copied'],
  ]);
});

it("warns of an image policy's marker that goes with the Kustomization, and of no other", async () => {
  const marked = (name) =>
    yaml(kustomization(name, `./apps/${name}`, { images: [{ name, newTag: '1.2.0' }] })).replace(
      '1.2.0',
      `1.2.0 # {"$imagepolicy": "flux-system:${name}:tag"}`,
    );
  const { diagnostics } = await importAll(
    repository({
      ...SHOP,
      'clusters/prod/shop.yaml': `${marked('shop')}---\n${marked('blog')}`,
      'apps/shop/kept.yaml': `${yaml(configMap('kept'))}note: a # {"$imagepolicy": "flux-system:kept"}\n`,
      'apps/blog/a.yaml': configMap('blog'),
    }),
  );
  expect(diagnostics).toMatchObject([
    { file: 'clusters/prod/shop.yaml', message: expect.stringContaining('marker of flux-system:shop is not') },
  ]);
});

it('leaves shared bases and components where they are, and moves the whole folder with its permissions', async () => {
  const cwd = repository({
    ...bootstrap('prod'),
    'clusters/prod/apps.yaml': [shop({ components: ['../../parts/extra'] }), kustomization('blog', './apps/blog')],
    'apps/shop/kustomization.yaml': {
      namePrefix: 'shop-',
      resources: ['../base'],
      configMapGenerator: [{ name: 'c', files: ['k=../note.txt'] }],
    },
    'apps/shop/backup.sh': '#!/bin/sh\n',
    'apps/note.txt': 'text',
    'apps/blog/kustomization.yaml': { resources: ['../base'] },
    'apps/base/kustomization.yaml': { resources: ['web.yaml'] },
    'apps/base/web.yaml': deployment('web'),
    'parts/extra/kustomization.yaml': {
      apiVersion: 'kustomize.config.k8s.io/v1alpha1',
      kind: 'Component',
      resources: ['c.yaml'],
    },
    'parts/extra/c.yaml': configMap('extra'),
  });
  chmodSync(join(cwd, 'apps/shop/backup.sh'), 0o755);
  const { part, read, codes } = await importAll(cwd);
  expect([part.flux.components, read('fleet/templates/shop/app/kustomization.yaml').resources, codes]).toEqual([
    ['../../../../parts/extra'],
    ['../../../../apps/base'],
    [],
  ]);
  expect(statSync(join(cwd, 'fleet/templates/shop/app/backup.sh')).mode & 0o111).toBe(0o111);
});

it.each([
  [
    'another Kustomization reads a part of it',
    {
      'clusters/prod/jobs.yaml': kustomization('jobs', './apps/shop/jobs'),
      'apps/shop/kustomization.yaml': { resources: ['storage.yaml'] },
      'apps/shop/jobs/job.yaml': configMap('job'),
    },
  ],
  [
    'a rule of an ArtifactGenerator would match nothing',
    {
      'clusters/prod/shop.yaml': [
        shop({ sourceRef: { kind: 'ExternalArtifact', name: 'apps' } }, './shop'),
        {
          apiVersion: 'source.extensions.fluxcd.io/v1beta1',
          kind: 'ArtifactGenerator',
          metadata: { name: 'all', namespace: 'flux-system' },
          spec: {
            sources: [{ alias: 'repo', kind: 'GitRepository', name: 'flux-system' }],
            artifacts: [{ name: 'apps', copy: [{ from: '@repo/apps/**', to: '@artifact/' }] }],
          },
        },
      ],
    },
  ],
])('copies a folder if %s', async (_, files) => {
  const result = await importAll(repository({ ...SHOP, ...files }));
  expect(result.codes).toEqual(['manifests-copied']);
  expect(result.files['apps/shop/storage.yaml']).toBe(result.files['fleet/templates/shop/app/storage.yaml']);
});

it('takes one merge where the Kustomization is protected already, and keeps that protection', async () => {
  const annotations = { [PRUNE]: 'disabled' };
  const { steps, part } = await importAll(
    repository({ ...SHOP, 'clusters/prod/shop.yaml': withMetadata(shop(), { annotations }) }),
  );
  expect([steps, part.flux.metadata]).toEqual([['hand-over'], { annotations }]);
});

it('makes Flux read the project, in files as Windows saves them, and leaves a parent its folder', async () => {
  const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const { files, project } = await importAll(
    repository({
      ...SHOP,
      '.sourceignore': '/*\r\n!/apps/\r\n!/clusters/\r\n!/tenants/',
      'fleet/notes.txt': 'taken',
      'clusters/prod/kustomization.yml': windows('resources:\n  - flux-system/gotk-sync.yaml\n  - shop.yaml # apps\n'),
      'clusters/prod/shop.yaml': kustomization('tenants', './tenants'),
      'tenants/shop.yml': windows(`---\n${yaml(shop())}---\n`),
    }),
  );
  expect([project, files['clusters/prod/kustomization.yml'], files['tenants/kustomization.yaml']]).toEqual([
    'fleetwright',
    windows('resources:\n  - flux-system/gotk-sync.yaml\n  - shop.yaml # apps\n  - fleetwright-root.yaml\n'),
    expect.stringContaining('resources: []'),
  ]);
});

it('leaves a project whose unbuilt or broken edit fails the check of the repository', async () => {
  const cwd = repository(SHOP);
  const { template, files } = await importAll(cwd);
  const file = `${template}/template.yaml`;
  const errors = async () => {
    const { diagnostics } = await fleetwrightJson(['check', '--base', 'HEAD'], { cwd });
    return diagnostics.filter(({ severity }) => severity === 'error');
  };
  writeTree(cwd, {
    [file]: files[file].replace(/prune: \w+/, (line) => (line.endsWith('true') ? 'prune: false' : 'prune: true')),
  });
  expect(await errors()).toMatchObject([{ code: 'stale-output', hint: expect.stringContaining('build -p fleet') }]);
  await fleetwright(['build', '-p', 'fleet'], { cwd });
  expect(await errors()).toEqual([]);
  writeTree(cwd, { [file]: 'spec: [' });
  expect(await errors()).toMatchObject([{ code: 'yaml-syntax', file }]);
});

describe('refuses, and changes no file,', () => {
  const definedAs = (...objects) => ({ 'clusters/prod/shop.yaml': objects });
  const project = (spec) => ({ apiVersion: 'kustodian.io/v1', kind: 'Project', metadata: { name: 'a' }, spec });

  it.each([
    ['a name that no cluster has', {}, /no cluster has.*"shpo"/, 'shpo'],
    ['the bootstrap Kustomization', {}, /where Flux starts/, 'flux-system'],
    [
      'a name in two namespaces',
      definedAs(shop(), withMetadata(shop(), { namespace: 'other' })),
      /flux-system\/shop, other\/shop/,
    ],
    [
      'manifests of another repository',
      definedAs(
        shop({ sourceRef: { kind: 'GitRepository', name: 'x' } }),
        gitRepository('x', { url: 'https://git.example.com/x' }),
      ),
      /it reads GitRepository\/flux-system\/x/,
    ],
    [
      'a Flux that is too old for the root Kustomization',
      {
        'clusters/prod/flux-system/gotk-components.yaml': withMetadata(object('Deployment', 'kustomize-controller'), {
          namespace: 'flux-system',
          labels: { 'app.kubernetes.io/version': 'v2.4.0' },
        }),
      },
      /runs Flux 2\.4\.0/,
    ],
    ['a field that templates lack', definedAs(shop({ kubeConfig: { secretRef: { name: 'a' } } })), /spec\.kubeConfig/],
    [
      'a secret in its own spec',
      {
        ...definedAs(
          kustomization('apps', './tenants', from('Secret/s')),
          secret('s', { stringData: { key: 'hunter2' } }),
        ),
        'tenants/shop.yaml': shop({ postBuild: { substitute: { password: `\${key}` } } }),
      },
      /^(?!.*hunter2).*secret/,
    ],
    [
      'workloads that would change',
      {
        ...definedAs(shop(from('ConfigMap/vars')), configMap('vars', { namespace: 'shop' })),
        'apps/shop/script.yaml': object('ConfigMap', 'script', { data: { in: `\${namespace}` } }),
      },
      /would update ConfigMap\/shop\/script \(data\.in\)/,
    ],
    [
      "settings of the project's that would reach it",
      { 'fleet/kustodian.yaml': project({ compatibility: '1.15', flux: { force: true } }) },
      /would change its force/,
    ],
    ['a project that git would ignore', { '.gitignore': 'generated/\n' }, /git would ignore fleet\/generated/],
    ['a project where Flux applies', {}, /applies a folder that holds it/, 'shop', { into: 'clusters/prod/fleet' }],
    [
      'a source that would not hold the project',
      {
        'clusters/prod/flux-system/gotk-sync.yaml': [
          gitRepository('flux-system', { url: 'https://git.example.com/a', ignore: '/*\n!/apps\n!/clusters\n' }),
          kustomization('flux-system', './clusters/prod'),
        ],
      },
      /would not render/,
    ],
  ])('%s', async (_, files, reason, name = 'shop', options = {}) => {
    const cwd = repository({ ...SHOP, ...files });
    const faults = await planImport(openWorkspace(cwd), name, options).then(() => [], diagnosticsOf);
    expect(faults).toMatchObject([{ message: expect.stringMatching(reason), hint: expect.any(String) }]);
    expect(git(cwd, 'status', '--short')).toBe('');
  });

  it('a folder with a symbolic link', async () => {
    const cwd = repository({ ...SHOP, 'docs/notes.txt': 'mine' });
    symlinkSync('../../docs', join(cwd, 'apps/shop/docs'));
    await expect(planImport(openWorkspace(cwd), 'shop')).rejects.toThrow('symbolic link');
  });

  it('if a file is saved while it works', async () => {
    const cwd = repository({ ...SHOP, ...definedAs(withMetadata(shop(), { annotations: { [PRUNE]: 'disabled' } })) });
    const plan = await planImport(openWorkspace(cwd), 'shop');
    writeTree(cwd, { 'apps/shop/storage.yaml': 'edited' });
    expect(plan.write).toThrow('changed while the command ran');
    expect([git(cwd, 'status', '--short'), existsSync(join(cwd, 'fleet'))]).toEqual([
      'M apps/shop/storage.yaml',
      false,
    ]);
  });
});
