import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { verifyImages } from '../src/diff/verify-images.js';
import { findOutdated } from '../src/images/outdated.js';
import { listRenderedImages } from '../src/images/rendered.js';
import { planUpdate } from '../src/images/update.js';
import { fleetwright, fleetwrightJson } from './support/cli.js';
import { cluster, deployment, diffOf, kustomization, object, outline, workspaceOf } from './support/diff.js';
import { startServer, untilTestEnds } from './support/fake-registry.js';
import { tempFolder } from './support/files.js';
import { from, secret, yaml, yamlFiles } from './support/flux-repo.js';
import { lacks } from './support/programs.js';
import { sha256, startRegistry } from './support/registry.js';

const repo = (objects, spec?) => ({ ...cluster('prod', [kustomization('app', spec)]), 'app/all.yaml': objects });
const release = (spec) => object('HelmRelease', 'web', { spec });
const source = (kind, spec) => ({ ...object(kind, 'charts', { spec }), apiVersion: 'source.toolkit.fluxcd.io/v1' });
const CHART = { mediaType: 'application/vnd.cncf.helm.chart.content.v1.tar+gzip' };
const charted = (url, version) => [
  source('HelmRepository', { url }),
  release({ chart: { spec: { chart: 'bell', version, sourceRef: { kind: 'HelmRepository', name: 'charts' } } } }),
];

async function verify(before, after, spec?) {
  const [base, head] = [repo(before, spec), repo(after, spec)];
  return verifyImages(await diffOf(base, head), { base: workspaceOf(base), head: workspaceOf(head) }, {});
}
const statuses = ({ verified }) => verified.map(({ status, resolved }) => [status, resolved].filter(Boolean).join(' '));

describe.skipIf(lacks('docker-registry'))('against docker-registry', () => {
  let registry: Awaited<ReturnType<typeof startRegistry>>;
  let digests = {};
  let web = '';
  beforeAll(async () => {
    registry = await startRegistry();
    web = `${registry.host}/web`;
    digests = await registry.pushImage('web', '1.0.0', '1.1.0', '1.10', '2.0.0', 'main-ffa-9', 'main-0be-10', 'z.sig');
    await registry.pushImage('charts/bell', '2.0.0_up7', '2.1.0_up8');
    await registry.pushPlatforms('multi', '1.0.0', ['linux/amd64', 'linux/arm64/v8', 'unknown/unknown']);
    await registry.pushPlatforms('multi', '1.1.0', ['linux/amd64']);
  }, 60_000);
  afterAll(() => registry?.stop());

  describe('diff --verify-images', () => {
    it('fails the gate on a tag that does not exist, in every format', async () => {
      const [base, cwd] = ['1.0.0', '1.0.9'].map((tag) =>
        tempFolder(yamlFiles(repo([deployment('web', `${web}:${tag}`)]))),
      );
      const args = ['diff', '--base-dir', base, '--verify-images', '--fail-on', 'danger'];
      expect(await fleetwrightJson(args, { cwd })).toMatchObject({
        code: 1,
        summary: { dangers: 1, unseen: [] },
        changes: [{ risks: [{ code: 'image-missing', severity: 'danger' }] }],
        verified: [{ image: `${web}:1.0.9`, status: 'missing', clusters: ['prod'] }],
      });
      const allowed = await fleetwrightJson([...args, '--allow', 'Deployment/shop/web'], { cwd });
      expect(allowed).toMatchObject({ code: 0, summary: { dangers: 0 }, diagnostics: [] });
      for (const format of ['text', 'markdown']) {
        const { stdout } = await fleetwright([...args, '--format', format], { cwd });
        expect(stdout).toMatch(/has no tag 1\.0\.9[\s\S]*1 new version: 1 missing/);
      }
    }, 60_000);

    it('asks for what is created, and not for what stays', async () => {
      const stays = (replicas) => deployment('old', `${web}:gone`, { replicas });
      const report = await verify(
        [stays(1)],
        [stays(2), deployment('a', `${web}:1.1.0`), deployment('b', `${web}x:1`)],
      );
      expect(outline(report)).toEqual([
        'create Deployment/b danger:image-missing',
        'update Deployment/old',
        'create Deployment/a',
      ]);
    });

    it('goes by the digest, and says when the tag is another', async () => {
      const risksOf = async (version) =>
        outline(await verify([deployment('web', `${web}:1.0.0`)], [deployment('web', `${web}:${version}`)]));
      expect(await risksOf(`1.1.0@${digests['1.1.0']}`)).toEqual(['update Deployment/web']);
      expect(await risksOf(`1.1.0@${digests['1.0.0']}`)).toEqual(['update Deployment/web warning:digest-mismatch']);
      expect(await risksOf(`1.1.0@${sha256('none')}`)).toEqual(['update Deployment/web danger:image-missing']);
    });

    it('gives the platforms, and warns of one that is lost', async () => {
      const [wide, narrow] = ['1.0.0', '1.1.0'].map((tag) => [deployment('web', `${registry.host}/multi:${tag}`)]);
      expect((await verify([], wide)).verified[0].platforms).toEqual(['linux/amd64', 'linux/arm64']);
      expect(await verify(wide, narrow)).toMatchObject({
        verified: [{ platforms: ['linux/amd64'] }],
        changes: [{ risks: [{ code: 'platform-dropped', message: expect.stringContaining('linux/arm64') }] }],
      });
    });

    it.each([
      ['2.1.0+up8', 'found'],
      ['2.x', 'found 2.1.0+up8'],
      ['2.2.0', 'missing'],
      ['^3', 'missing'],
    ])('looks for the chart %s', async (version, status) => {
      const url = `oci://${registry.host}/charts`;
      expect(statuses(await verify(charted(url, '2.0.0+up7'), charted(url, version)))).toEqual([status]);
      const ref = /[x^]/.test(version) ? { semver: version } : { tag: version.replace('+', '_') };
      const spec = { url: `${url}/bell`, ref, layerSelector: CHART };
      expect(statuses(await verify([], [source('OCIRepository', spec)]))).toEqual([status]);
    });

    it.each([
      [{ layerSelector: CHART }, '', 'found 2.1.0+up8', '2.1.0_up8'],
      [{ layerSelector: CHART }, 'up7$', 'found 2.0.0+up7', '2.0.0_up7'],
      // Without that, "_" makes a tag no version to Flux.
      [{}, '', 'missing', undefined],
    ])("resolves an OCIRepository's range with %j and the filter %j", async (more, semverFilter, status, tag) => {
      const spec = { url: `oci://${registry.host}/charts/bell`, ref: { semver: '2.x', semverFilter }, ...more };
      expect(statuses(await verify([], [source('OCIRepository', spec)]))).toEqual([status]);
      const { images } = await findOutdated(workspaceOf({ 'a.yaml': source('OCIRepository', spec) }));
      expect(images.map(({ allowed }) => allowed)).toEqual([tag]);
    });

    it('blames a HelmRepository that moves to where its chart is not', async () => {
      const index = await untilTestEnds(
        startServer(() => ({ status: 200, body: 'entries: {bell: [{version: 1.0.0}]}' })),
      );
      const report = await verify(
        charted(`oci://${registry.host}/charts`, '2.x'),
        charted(`http://${index.host}`, '2.x'),
      );
      expect(outline(report)).toEqual(['update HelmRepository/charts danger:image-missing']);
    });

    it('asks for the values as they are merged', async () => {
      const files = (tag) => [
        release({ valuesFrom: [{ kind: 'ConfigMap', name: 'values' }], values: { image: { repository: web } } }),
        object('ConfigMap', 'values', { data: { 'values.yaml': `image: {repository: overridden, tag: ${tag}}` } }),
      ];
      expect(outline(await verify(files('1.0.0'), files('1.0.9')))).toEqual([
        'update ConfigMap/values danger:image-missing',
      ]);
      // A chart may add a suffix, so a name that never led anywhere proves nothing.
      expect(statuses(await verify(files('1.0.8'), files('1.0.9')))).toEqual(['unseen']);
    });

    it.each([401, 400])('calls an answer of %i unseen, and goes on', async (status) => {
      const { host } = await untilTestEnds(startServer(() => ({ status })));
      const report = await verify([], [deployment('a', `${host}/web:1`), deployment('b', `${web}:1.0.0`)]);
      expect(statuses(report)).toEqual(['unseen', 'found']);
      expect(report.summary).toMatchObject({ dangers: 0, unseen: [{ file: 'app/all.yaml', clusters: ['prod'] }] });
    });

    it('sends no secret to a registry, and does not guess what a chart sets', async () => {
      const files = (objects) => ({
        ...repo(objects, from('Secret/tags')),
        'clusters/prod/tags.yaml': secret('tags', { stringData: { TAG: 'hunter2' } }),
      });
      const [base, head] = [
        files([]),
        files([deployment('a', `${web}:\${TAG}`), release({ values: { image: { tag: 'v1' } } })]),
      ];
      const report = await verifyImages(
        await diffOf(base, head),
        { base: workspaceOf(base), head: workspaceOf(head) },
        {},
      );
      expect(statuses(report)).toEqual(['unseen', 'unseen']);
      expect(JSON.stringify(report) + registry.log()).not.toContain('hunter2');
    });
  });

  describe('images outdated', () => {
    const automation = (kind, spec) => ({
      apiVersion: 'image.toolkit.fluxcd.io/v1',
      kind,
      metadata: { name: 'web', namespace: 'flux-system' },
      spec,
    });
    const policy = (spec) => [
      automation('ImageRepository', { image: web }),
      automation('ImagePolicy', { imageRepositoryRef: { name: 'web' }, ...spec }),
    ];
    const marked = (tag) =>
      yaml(deployment('web', `${web}:${tag}`)).replace(/image: .*/, '$& # {"$$imagepolicy": "flux-system:web"}');
    const verdicts = async (files) => {
      const { images, diagnostics } = await findOutdated(workspaceOf(files));
      return [...images.map(({ status, allowed }) => `${status} ${allowed}`), ...diagnostics.map(({ code }) => code)];
    };
    const filterTags = { pattern: '^main-[a-f0-9]+-(?P<n>[0-9]+)$', extract: '$n' };
    const DIFFERS = 'image-policy-differs';

    it.each([
      ['1.0.0', { policy: { semver: { range: '>=1' } } }, ['outdated 2.0.0', DIFFERS]],
      ['1.1.0', { policy: { semver: { range: '1.x' } } }, ['limited 1.1.0']],
      ['2.0.0', { policy: { semver: { range: '1.0.x' } } }, ['outdated 1.0.0', DIFFERS]],
      ['main-ffa-9', { filterTags, policy: { numerical: {} } }, ['outdated main-0be-10', DIFFERS]],
      ['main-ffa-9', { filterTags, policy: { numerical: { order: 'desc' } } }, ['current main-ffa-9']],
      ['main-ffa-9', { filterTags, policy: { alphabetical: {} } }, ['current main-ffa-9']],
      ['main-ffa-9', { policy: { alphabetical: {} } }, ['current main-ffa-9']],
      ['1.0.0', { policy: { numerical: {} } }, ['failed undefined', 'unusable-image-policy']],
    ])('judges %s by the policy %j', async (tag, spec, expected) => {
      expect(await verdicts({ ...repo(policy(spec)), 'app/web.yaml': marked(tag) })).toEqual(expected);
    });

    it("takes the policy of the file's own cluster, after its patches", async () => {
      const side = (name, range) => ({
        ...cluster(name, [kustomization(name)]),
        [`${name}/web.yaml`]: marked('1.0.0'),
        [`${name}/kustomization.yaml`]: {
          resources: ['web.yaml', '../policy.yaml'],
          patches: [{ patch: yaml(automation('ImagePolicy', { policy: { semver: { range } } })) }],
        },
      });
      const files = { 'policy.yaml': policy({}), ...side('prod', '1.0.x'), ...side('test', '*') };
      expect(await verdicts(files)).toEqual(['limited 1.0.0', 'outdated 2.0.0', DIFFERS]);
    });

    it('follows a marker on a value that names no image, and warns of one that names no policy', async () => {
      const version = 'kind: ConfigMap\ndata:\n  VERSION: 1.0.0 # {"$imagepolicy": "flux-system:web:tag"}\n';
      const files = { 'policy.yaml': policy({ policy: { semver: { range: '1.x' } } }), 'version.yaml': version };
      expect(await verdicts(files)).toEqual(['outdated 1.1.0', DIFFERS]);
      expect(await verdicts({ 'web.yaml': marked('1.0.0') })).toEqual(['outdated 1.1.0', 'unknown-image-policy']);
    });
  });

  it('updates the new shapes, past a tag that cannot be read and an edit that cannot be made', async () => {
    const files = (tag, chart) => ({
      'all.yaml': `${yaml(source('OCIRepository', { url: `oci://${registry.host}/charts/bell`, ref: { tag: chart } }))}---
kind: ConfigMap
data:
  values.yaml: |
    badImage: {repository: ${web}, tag: "not a tag"}
    goodImage: {repository: ${web}, tag: ${tag}}
  first: &text "image: ${web}:1.0.0"
other: *text
`,
    });
    const plan = await planUpdate(workspaceOf(files('1.0.0', '2.0.0_up7')));
    expect(plan.edits.map(({ after }) => after)).toEqual([files('1.1.0', '2.1.0_up8')['all.yaml']]);
    expect(plan.diagnostics.map(({ code }) => code)).toEqual(['bad-image', 'unsafe-edit']);
  });
});

it('lists each rendered image once for each version, with its clusters', async () => {
  const side = (name, image) => ({
    ...cluster(name, [kustomization(name)]),
    [`${name}/all.yaml`]: [
      deployment('a', image),
      deployment('b', 'nginx:1'),
      release({ values: { image: 'x.io/db', cache: { image: { tag: '7' } } } }),
    ],
  });
  const { versions, loneTags } = await listRenderedImages(
    workspaceOf({ ...side('prod', 'docker.io/library/nginx:1'), ...side('test', 'nginx:2') }),
  );
  expect(versions.map(({ image, tagSetBy, clusters }) => [image, tagSetBy, clusters.join()])).toEqual([
    ['docker.io/library/nginx:1', undefined, 'prod,test'],
    ['nginx:2', undefined, 'test'],
    ['x.io/db', 'chart', 'prod,test'],
  ]);
  expect(loneTags).toMatchObject([
    { container: 'cache', image: ':7', clusters: ['prod'] },
    { container: 'cache', image: ':7', clusters: ['test'] },
  ]);
});

it('verifies a new cluster that a filter picks', async () => {
  const base = repo([object('ConfigMap', 'c')]);
  const head = { ...base, ...cluster('new', [kustomization('app')]) };
  const options = { filter: { clusters: ['new'] } };
  const sides = { base: workspaceOf(base), head: workspaceOf(head) };
  const { summary, verified } = await verifyImages(await diffOf(base, head, options), sides, options);
  expect([summary.added, verified]).toEqual([['new'], []]);
});
