import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { git, tempFolder } from '../../test/support/files.js';
import { clusterFile, groupFile, OCI, projectFile, projectOf, templateFiles } from '../../test/support/project.js';
import { renderFleet } from '../render/renderer.js';
import { openWorkspace } from '../workspace/workspace.js';
import { emitYaml } from '../yaml/emit.js';
import { parseYaml } from '../yaml/parse.js';
import { clusterEmitter } from './emit.js';
import { compileFleet } from './fleet.js';

const OLD = projectFile({ compatibility: '1.0' });
const web = (fields = {}) => templateFiles('web', { app: fields });
const deploys = (entry = {}, spec = {}) => clusterFile('prod', { templates: [{ name: 'web', ...entry }], ...spec });

async function objectsOf(...parts) {
  const { clusters, diagnostics } = await compileFleet(projectOf(...parts));
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  const objects = clusters[0].objects.map(({ object }) => object);
  expect(parseYaml(clusterEmitter()(clusters[0]), undefined, 'kubernetes')).toEqual(objects);
  return objects;
}
const specOf = async (...parts) => (await objectsOf(...parts)).at(-1).spec;

async function rendered(...parts) {
  const { clusters, diagnostics } = await renderFleet(projectOf(...parts));
  expect(diagnostics).toEqual([]);
  return Object.fromEntries(clusters[0].kustomizations[0].objects.map(({ object }) => [object.metadata.name, object]));
}

describe('a Kustomization', () => {
  const common = {
    interval: '10m',
    timeout: '5m',
    path: './templates/web/app',
    prune: true,
    wait: true,
    sourceRef: { kind: 'OCIRepository', name: 'kustodian-oci' },
  };

  it('follows the 1.0 dialect', async () => {
    expect(await specOf(OLD, web(), clusterFile('prod'))).toEqual({ ...common, targetNamespace: 'default' });
  });

  it('follows the 1.15 dialect', async () => {
    const { patches, ...spec } = await specOf(projectFile({}), web({ namespace: { default: 'shop' } }), deploys());
    expect(spec).toEqual({ ...common, retryInterval: '1m', postBuild: { substitute: { namespace: 'shop' } } });
    expect(patches.map(({ target }) => target.kind)).toEqual(['PersistentVolumeClaim', 'Secret', 'ConfigMap']);
    expect(JSON.stringify(patches)).not.toContain('prune');
  });

  it("moves with the entry's namespace, and gives health checks their apiVersion", async () => {
    const fields = {
      namespace: { default: 'shop' },
      health_checks: [
        { kind: 'HelmRelease', name: 'a' },
        { kind: 'Job', name: 'b', namespace: 'jobs' },
      ],
      health_check_exprs: [{ api_version: 'x.io/v1', kind: 'X', current: 'true' }],
      depends_on: [{ raw: { name: 'base', namespace: 'infra' } }],
    };
    expect(await specOf(web(fields), deploys({ namespace: 'other' }))).toMatchObject({
      healthChecks: [
        { apiVersion: 'helm.toolkit.fluxcd.io/v2', namespace: 'other' },
        { apiVersion: 'batch/v1', namespace: 'jobs' },
      ],
      healthCheckExprs: [{ apiVersion: 'x.io/v1', kind: 'X', current: 'true' }],
      dependsOn: [{ name: 'base', namespace: 'infra' }],
      postBuild: { substitute: { namespace: 'other' } },
    });
  });

  it("reads secrets from Secrets, and inlines no secret's default", async () => {
    const substitutions = [
      { name: 'a', secret: 'existing', default: 'CANARY' },
      { name: 'b', type: '1password', ref: 'op://v/i/f', default: 'CANARY' },
      { name: 'c', type: 'doppler', project: 'p', config: 'c', secret: 'S' },
    ];
    expect((await specOf(web({ substitutions }), deploys())).postBuild).toEqual({
      substitute: { namespace: 'default' },
      substituteFrom: [
        { kind: 'Secret', name: 'existing' },
        { kind: 'Secret', name: 'web-app-secrets' },
      ],
    });
  });

  it('takes Flux settings from every level, and follows a kept name in dependencies', async () => {
    const flux = (level, more) => ({ interval: `${level}m`, patches: [{ patch: `level ${level}` }], ...more });
    const [, first, second] = await objectsOf(
      projectFile({ compatibility: '1.15', defaults: { preservation: 'none' }, flux: flux(1, { force: true }) }),
      groupFile('all', { flux: flux(2, { suspend: true }) }),
      templateFiles('web', { app: { flux: flux(4) }, later: { depends_on: ['app'] } }),
      deploys(
        { flux: flux(5), kustomizations: { app: { flux: flux(6, { name: 'legacy' }) } } },
        { flux: flux(3, { suspend: false }) },
      ),
    );
    expect(first).toMatchObject({
      metadata: { name: 'legacy' },
      spec: { interval: '6m', force: true, suspend: false },
    });
    expect(first.spec.patches.map(({ patch }) => patch.at(-1)).join('')).toBe('123456');
    expect(second.spec).toMatchObject({ interval: '5m', dependsOn: [{ name: 'legacy' }] });
  });

  it('is shared between clusters only when equal', async () => {
    const cluster = (name, a, spec) => clusterFile(name, { templates: [{ name: 'web', values: { a } }], ...spec });
    const { clusters } = await compileFleet(
      projectOf(
        web({ substitutions: [{ name: 'a' }] }),
        cluster('a', '1'),
        cluster('b', '1'),
        cluster('c', '2'),
        cluster('d', '1', { defaults: { flux_namespace: 'flux' } }),
      ),
    );
    const [a, b, c, d] = clusters.map(({ objects }) => objects.at(-1).object);
    expect(a).toBe(b);
    expect([c.spec.postBuild.substitute.a, d.metadata.namespace]).toEqual(['2', 'flux']);
  });
});

describe('sources', () => {
  it.each([
    ['cluster', 'prod'],
    ['manual', 'v7'],
    ['git-sha', 'latest'],
    ['version', 'latest'],
  ])('tags by %s', async (tag_strategy, tag) => {
    const [source] = await objectsOf(clusterFile('prod', { oci: { ...OCI, tag_strategy, tag: 'v7' } }));
    expect(source.spec.ref).toEqual({ tag });
  });

  it('makes a GitRepository, and prefixes paths', async () => {
    const git = { owner: 'acme', repository: 'ops', path: './fleet/', secret_ref: 'auth' };
    const [source, kustomization] = await objectsOf(web(), deploys({}, { git }));
    expect(source.spec).toEqual({
      interval: '10m',
      url: 'https://github.com/acme/ops',
      ref: { branch: 'main' },
      secretRef: { name: 'auth' },
    });
    expect(kustomization.spec.path).toBe('./fleet/templates/web/app');
  });

  it('makes none for a source that exists', async () => {
    const objects = await objectsOf(web(), deploys({}, { git: { source: 'flux-system' } }));
    expect(objects.map(({ spec }) => spec.sourceRef)).toEqual([{ kind: 'GitRepository', name: 'flux-system' }]);
  });
});

describe('namespace.create', () => {
  const asks = (name) => web({ namespace: { default: name, create: true } });
  const namespaces = async (...parts) =>
    (await objectsOf(...parts)).filter(({ kind }) => kind === 'Namespace').map(({ metadata }) => metadata);
  const held = (name) => emitYaml({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });

  it('makes one that Flux may not prune, by default only in 1.0', async () => {
    expect(await namespaces(asks('shop'), deploys())).toEqual([
      { name: 'shop', annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } },
    ]);
    expect(await namespaces(web({ namespace: { default: 'shop' } }), deploys())).toEqual([]);
    expect(await namespaces(OLD, web({ namespace: { default: 'shop' } }), deploys())).toHaveLength(1);
  });

  it.each(['default', 'flux-system', 'kube-public'])('leaves %s alone', async (name) => {
    expect(await namespaces(asks(name), deploys())).toEqual([]);
  });

  it("leaves one that any template's manifests hold, through a variable too", async () => {
    const base = templateFiles('base', { app: { substitutions: [{ name: 'ns' }] } });
    const cluster = (ns) => clusterFile('prod', { templates: [{ name: 'web' }, { name: 'base', values: { ns } }] });
    const parts = [asks('shop'), base, { 'templates/base/app/ns.yaml': held('${ns}') }];
    expect(await namespaces(...parts, cluster('shop'))).toEqual([]);
    expect(await namespaces(...parts, cluster('other'))).toHaveLength(1);
  });

  it.each([
    ['a', 'b'],
    ['b', 'a'],
  ])('looks into a submodule for the cluster %s, which fetches it, and not for %s', async (fetches, other) => {
    const cluster = (name, recurse_submodules) =>
      clusterFile(name, {
        oci: undefined,
        git: { url: 'https://git.test/fleet', recurse_submodules },
        templates: [{ name: 'web' }],
      });
    const submodule = {
      '.gitmodules': '[submodule "lib"]\n  path = templates/web/app/lib',
      'templates/web/app/lib/ns.yaml': held('shop'),
    };
    const { clusters, failed } = await compileFleet(
      projectOf(asks('shop'), submodule, cluster(fetches, true), cluster(other, false)),
    );
    expect(failed).toEqual([other]);
    expect(clusters[0].objects.map(({ role }) => role)).toEqual(['source', 'kustomization']);
  });

  it('does not guess when manifests are broken', async () => {
    const { failed, diagnostics } = await compileFleet(
      projectOf(asks('shop'), deploys(), { 'templates/web/app/x.yaml': 'kind: Namespace\nmetadata: {name: shop' }),
    );
    expect([failed, diagnostics.map(({ code }) => code)]).toEqual([['prod'], ['yaml-syntax', 'namespace-undecided']]);
  });

  it('is not held up by broken manifests that cannot hold it', async () => {
    const broken = { ...templateFiles('db'), 'templates/db/app/x.yaml': 'kind: Namespace\nmetadata: {name: db' };
    const both = clusterFile('prod', { templates: [{ name: 'web' }, { name: 'db' }] });
    expect(await namespaces(asks('shop'), both, broken)).toHaveLength(1);
  });
});

describe('patches, as rendered', () => {
  const workload = (kind, name, ...containers) => {
    const template = { spec: { containers: containers.map((container) => ({ name: container, image: 'x' })) } };
    const spec = kind === 'CronJob' ? { jobTemplate: { spec: { template } } } : { template };
    const apiVersion = kind.endsWith('Job') ? 'batch/v1' : 'apps/v1';
    return {
      [`templates/web/app/${name.replace(/\W/g, '')}.yaml`]: emitYaml({ apiVersion, kind, metadata: { name }, spec }),
    };
  };
  const pod = (object) => (object.spec.jobTemplate?.spec ?? object.spec).template.spec;
  const memory = (object) =>
    Object.fromEntries(pod(object).containers.map(({ name, resources }) => [name, resources?.limits?.memory]));
  const limit = (amount) => ({ resources: { limits: { memory: amount } } });

  it('protects what the user asked to preserve, and its Namespace', async () => {
    const namespace = { 'templates/web/app/ns.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}' };
    const template = web({ preservation: { mode: 'none', keep_resources: ['ConfigMap'] } });
    const objects = await rendered(
      template,
      namespace,
      deploys({ kustomizations: { app: { preservation: { mode: 'custom' } } } }),
    );
    const annotations = { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
    expect(objects['web-app'].metadata).toMatchObject({ labels: { 'kustodian.io/preserve': 'true' }, annotations });
    expect(objects.shop.metadata).toMatchObject({ annotations });
  });

  it('merges scheduling over the levels, in the spelling of Kubernetes', async () => {
    const term = { topology_key: 'zone', label_selector: { match_labels: { my_key: 'a' } } };
    const cluster = { node_selector: { a: '1', b: '1' }, tolerations: [{ key: 'low' }], priority_class: 'low' };
    const entry = { node_selector: { b: '2' }, tolerations: [{ key: 'high', toleration_seconds: 5 }] };
    const own = {
      affinity: {
        node: { required: [{ match_expressions: [{ key: 'k', operator: 'Exists' }] }] },
        pod_anti: { preferred: [{ weight: 1, pod_affinity_term: term }] },
      },
      workloads: { nightly: { priority_class: 'batch' } },
    };
    const objects = await rendered(
      web(),
      workload('CronJob', 'nightly', 'job'),
      deploys({ scheduling: entry, kustomizations: { app: { scheduling: own } } }, { scheduling: cluster }),
    );
    expect(pod(objects.nightly)).toEqual({
      containers: [{ name: 'job', image: 'x' }],
      nodeSelector: { a: '1', b: '2' },
      tolerations: [{ key: 'high', tolerationSeconds: 5 }],
      priorityClassName: 'batch',
      affinity: {
        nodeAffinity: {
          requiredDuringSchedulingIgnoredDuringExecution: {
            nodeSelectorTerms: [{ matchExpressions: [{ key: 'k', operator: 'Exists' }] }],
          },
        },
        podAntiAffinity: {
          preferredDuringSchedulingIgnoredDuringExecution: [
            { weight: 1, podAffinityTerm: { topologyKey: 'zone', labelSelector: { matchLabels: { my_key: 'a' } } } },
          ],
        },
      },
    });
  });

  it('sets resources without ever adding a container', async () => {
    const scheduling = {
      ...limit('1Gi'),
      containers: { proxy: limit('2Gi'), absent: limit('3Gi') },
      workloads: { b: limit('4Gi') },
    };
    const objects = await rendered(
      web(),
      workload('Deployment', '${namespace}-a', 'proxy', 'main'),
      workload('Deployment', 'b', 'server'),
      workload('Deployment', 'c', 'server', 'helper'),
      { 'templates/web/app/kustomization.yaml': 'namePrefix: p-\nresources: [namespacea.yaml, b.yaml, c.yaml]' },
      deploys({ scheduling }),
    );
    expect(Object.values(objects).map(memory)).toEqual([
      { main: '1Gi', proxy: '2Gi' },
      { server: '4Gi' },
      { server: '1Gi', helper: undefined },
    ]);
  });

  const twins = (first, second, own = '') => ({
    'templates/web/app/kustomization.yaml': `${own}\nresources: [a, b]`,
    'templates/web/app/a/kustomization.yaml': `${first}\nresources: [d.yaml]`,
    'templates/web/app/a/d.yaml': Object.values(workload('Deployment', 'controller', 'api'))[0],
    'templates/web/app/b/kustomization.yaml': `${second}\nresources: [d.yaml]`,
    'templates/web/app/b/d.yaml': Object.values(workload('Deployment', 'controller', 'worker'))[0],
  });

  it.each([
    ['namePrefix: a-', 'namePrefix: b-', ''],
    ['namePrefix: a-', 'nameSuffix: -b', 'namePrefix: p-\nnamespace: shop'],
    ['namespace: a\nnamePrefix: a-', 'namespace: b', ''],
  ])('tells apart workloads of one name, whose bases say %j and %j', async (...settings) => {
    vi.stubEnv('FLEETWRIGHT_KUSTOMIZE', '/no/kustomize');
    onTestFinished(() => void vi.unstubAllEnvs());
    const objects = await rendered(web(), twins(...settings), deploys({ scheduling: limit('1Gi') }));
    expect(Object.values(objects).map(memory)).toEqual([{ api: '1Gi' }, { worker: '1Gi' }]);
  });

  it('refuses resources for a workload that no patch can meet alone', async () => {
    const { diagnostics } = await compileFleet(
      projectOf(web(), twins('', 'namePrefix: b-'), deploys({ scheduling: limit('1Gi') })),
    );
    expect(diagnostics).toMatchObject([{ code: 'ambiguous-workload', file: 'templates/web/app/a/d.yaml' }]);
  });

  it.each(['${namespace}-a', '.*-a'])('gives all its settings to the workload that %s names', async (name) => {
    const objects = await rendered(
      web(),
      workload('Deployment', '${namespace}-a', 'server'),
      { 'templates/web/app/kustomization.yaml': 'resources: [namespacea.yaml]' },
      deploys({ scheduling: { workloads: { [name]: { priority_class: 'high', ...limit('1Gi') } } } }),
    );
    expect(Object.values(objects).map(pod)).toEqual([
      { priorityClassName: 'high', containers: [{ name: 'server', image: 'x', ...limit('1Gi') }] },
    ]);
  });

  it('sets resources on what a component adds, by its own containers', async () => {
    const objects = await rendered(
      web({ flux: { components: ['./extra'] } }),
      workload('Deployment', 'a', 'server'),
      {
        'templates/web/app/kustomization.yaml': 'resources: [a.yaml]',
        'templates/web/app/extra/kustomization.yaml': 'kind: Component\nresources: [b.yaml]',
        'templates/web/app/extra/b.yaml': Object.values(workload('Deployment', 'b', 'exporter'))[0],
      },
      deploys({ scheduling: limit('1Gi') }),
    );
    expect(Object.values(objects).map(memory)).toEqual([{ server: '1Gi' }, { exporter: '1Gi' }]);
  });

  it.each([{}, limit('1Gi')])('spares a custom resource what does not fit it, given %j', async (resources) => {
    const custom = (apiVersion, kind, name, spec) => ({
      [`templates/web/app/${name}.yaml`]: emitYaml({ apiVersion, kind, metadata: { name }, spec }),
    });
    const podSpec = { containers: [{ name: 'main', image: 'x' }] };
    const tasks = [{ template: { spec: podSpec } }];
    const objects = await rendered(
      web(),
      workload('Job', 'job', 'main'),
      workload('StatefulSet', 'set', 'main'),
      custom('batch.volcano.sh/v1alpha1', 'Job', 'gang', { tasks }),
      custom('apps.kruise.io/v1beta1', 'StatefulSet', 'advanced', { template: { spec: podSpec } }),
      { 'templates/web/app/kustomization.yaml': 'resources: [job.yaml, set.yaml, gang.yaml, advanced.yaml]' },
      deploys({ scheduling: { priority_class: 'high', ...resources } }),
    );
    const placed = { ...podSpec, priorityClassName: 'high' };
    expect([objects.gang.spec, pod(objects.advanced)]).toEqual([{ tasks }, placed]);
    for (const object of [objects.job, objects.set])
      expect(pod(object)).toEqual({ ...placed, containers: [{ name: 'main', image: 'x', ...resources }] });
  });

  it('leaves out a kustomization that disables scheduling', async () => {
    const entry = { kustomizations: { app: { scheduling: { disabled: true } } } };
    expect((await specOf(web(), deploys(entry, { scheduling: { priority_class: 'high' } }))).patches).toBeUndefined();
  });
});

it.each([
  ['https://git.example.com/a/fleet', undefined, ['wrong-git-path']],
  ['https://git.example.com/a/fleet', 'other', ['wrong-git-path']],
  ['https://git.example.com/a/fleet', './infra/', []],
  ['https://git.example.com/a/elsewhere', undefined, []],
])('judges the path of a project in a subfolder, given %s and %s', async (url, path, codes) => {
  const files = {
    ...projectFile({ compatibility: '1.15' }),
    ...web(),
    ...deploys({}, { oci: undefined, git: { url, path } }),
  };
  const folder = tempFolder(Object.fromEntries(Object.entries(files).map(([file, text]) => [`infra/${file}`, text])));
  git(folder, 'init', '-q');
  git(folder, 'remote', 'add', 'origin', 'git@git.example.com:a/fleet.git');
  const { diagnostics } = await compileFleet(openWorkspace(`${folder}/infra`));
  expect(diagnostics.map(({ code }) => code)).toEqual(codes);
});
