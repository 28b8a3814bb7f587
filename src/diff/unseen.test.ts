import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cluster, deployment, diffOf, kustomization, object, outline } from '../../test/support/diff.js';
import { configMap, from, gitRepository } from '../../test/support/flux-repo.js';
import { plainStyle } from '../diagnostics/format.js';
import { emitYaml } from '../yaml/emit.js';
import { formatDiffMarkdown } from './format/markdown.js';
import { formatDiffText } from './format/text.js';
import { gateVerdict } from './gate.js';

const BROKEN = 'a: [';
const claim = (name, spec) => object('PersistentVolumeClaim', name, { spec });
const unseen = ({ summary }) => summary.unseen.map(({ file }) => file);
const passes = (report) =>
  gateVerdict('danger', report) === undefined && report.diagnostics.every(({ severity }) => severity !== 'error');
const patch = (kind, team) => ({ target: { kind }, patch: `{kind: x, metadata: {name: x, labels: {team: ${team}}}}` });
const source = (kind, name) => ({ sourceRef: { kind, name } });
const artifact = (ref) =>
  object('OCIRepository', 'built', {
    metadata: { namespace: 'flux-system' },
    spec: { url: 'oci://example.com/built', ref },
  });

describe('with a blind spot', () => {
  /** What varies in the repository. Each is a list of the states that it may be in. */
  const CHOICES = {
    level: ['1', '2'],
    shared: [
      [deployment('web', 'web:${level}.0.0'), claim('shared')],
      [deployment('web', 'web:9.0.0')],
      [claim('other')],
    ],
    own: [[claim('own')], [claim('own'), deployment('worker')], [deployment('worker')]],
    overlay: [{}, { namespace: 'moved' }, { namePrefix: 'x-' }, { patches: [patch('Deployment', 'a')] }],
    spec: [
      {},
      { targetNamespace: 'elsewhere' },
      { patches: [patch('PersistentVolumeClaim', 'b')] },
      { interval: '1h' },
    ],
    data: [[claim('db', { volumeName: 'v${level}' })], [claim('renamed')], []],
    neighbour: [[deployment('cache', 'cache:1.0.0')], [deployment('cache', 'cache:1.0.1')]],
  };

  /** `app` builds on `shared`, and `team` applies the child `db`. Both take a variable from `infra`. */
  function repository({ level, shared, own, overlay, spec, data, neighbour }, blind = {}) {
    const db = kustomization('db', from('ConfigMap/settings'));
    const app = kustomization('app', { ...from('ConfigMap/settings'), ...spec, ...blind.app });
    return {
      ...cluster('prod', [
        kustomization('infra'),
        blind.isNested ? kustomization('outer', from('Secret/absent')) : app,
        kustomization('team'),
        kustomization('copy'),
        artifact({ tag: 'v1' }),
      ]),
      'outer/app.yaml': blind.isNested ? app : undefined,
      'infra/settings.yaml': configMap('settings', { level }),
      'infra/neighbour.yaml': neighbour,
      'shared/kustomization.yaml': { resources: ['all.yaml'] },
      'shared/all.yaml': shared,
      // Another Kustomization reads the shared files too, and must not make them count as seen.
      'copy/kustomization.yaml': { resources: ['../shared'], namespace: 'copy' },
      'app/kustomization.yaml': { resources: [...(blind.resources ?? ['../shared']), 'own.yaml'], ...overlay },
      'app/own.yaml': own,
      'team/kustomization.yaml': { resources: blind.children ?? ['db.yaml'] },
      'team/db.yaml': blind.wrap?.(db) ?? db,
      'team/empty.yaml': configMap('empty'),
      'db/all.yaml': data,
      ...blind.files,
    };
  }

  const failing = { resources: ['bad.yaml', '../shared'], files: { 'app/bad.yaml': BROKEN } };
  const liveSet = (db) => ({
    apiVersion: 'fluxcd.controlplane.io/v1',
    kind: 'ResourceSet',
    metadata: { name: 'set', namespace: 'flux-system' },
    spec: { inputsFrom: [{ kind: 'ResourceSetInputProvider', name: 'live' }], resources: [db] },
  });
  /** Each kind: the base's blind spot, the head's, and what is not in this repository under it. */
  const SPOTS = {
    'a failure on both sides': [failing, failing],
    'a failure on the base': [failing, {}],
    'a failure on the head': [{}, failing],
    'a parent that fails': Array(2).fill({ children: ['db.yaml', 'bad.yaml'], files: { 'team/bad.yaml': BROKEN } }),
    'a source that is not at hand': Array(2).fill({ app: source('Bucket', 'built') }),
    'a path with a variable that is unknown offline': Array(2).fill({
      app: { path: './ap${UNKNOWN}' },
      isNested: true,
    }),
    'a remote base': [...Array(2).fill({ resources: ['https://example.com/shared?ref=v1'] }), 'shared'],
    'a ResourceSet with live inputs': Array(2).fill({ wrap: liveSet }),
    'a Kustomization that no cluster applies': [...Array(2).fill({ children: ['empty.yaml'] }), 'level'],
  };

  it.each(Object.entries(SPOTS))(
    'of %s, whatever an edit does is reported or unseen',
    async (_name, [before, after, outside]) => {
      const state = fc.record(
        Object.fromEntries(Object.entries(CHOICES).map(([key, values]) => [key, fc.constantFrom(...values)])),
      );
      const keys = fc.constantFrom(...Object.keys(CHOICES).filter((key) => key !== outside));
      const verdicts = new Set();
      const property = fc.asyncProperty(state, state, keys, async (old, other, key) => {
        const edited = { ...old, [key]: other[key] };
        const compare = (base, head) =>
          diffOf(base, { ...Object.fromEntries(Object.keys(base).map((path) => [path, undefined])), ...head });
        const seen = await compare(repository(old), repository(edited));
        const blind = await compare(repository(old, before), repository(edited, after));
        const name = ({ action, kind, namespace, name }) => `${action} ${kind}/${namespace}/${name}`;
        const missed = seen.changes.map(name).filter((change) => !blind.changes.map(name).includes(change));
        const isReplaced = blind.changes.some(({ risks }) => risks.some(({ code }) => code === 'content-replaced'));
        if (missed.length > 0)
          expect([missed, passes(blind), isReplaced || unseen(blind).length > 0]).toEqual([missed, false, true]);
        // What cannot reach a blind spot that was there before passes, and its faults are not repeated.
        if (key === 'neighbour' && before === after) expect([passes(blind), blind.diagnostics]).toEqual([true, []]);
        verdicts.add(missed.length > 0);
      });
      await fc.assert(property, { seed: 13, numRuns: 70 });
      expect(verdicts).toEqual(new Set([true, false]));
    },
  );

  it.each([
    ['settings', ['infra/settings.yaml']],
    ['<< inputs.id >>ings', ['infra/settings.yaml']],
    ['<< inputs.id >>-values', []],
    ['other', []],
  ])('of a ResourceSet whose Kustomization takes variables from %s, an edit to the ConfigMap', async (name, files) => {
    const state = Object.fromEntries(Object.entries(CHOICES).map(([key, [first]]) => [key, first]));
    const wrap = () => liveSet(kustomization('db', from(`ConfigMap/${name}`)));
    const report = await diffOf(repository(state, { wrap }), repository({ ...state, level: '2' }, { wrap }));
    expect(unseen(report)).toEqual(files);
  });

  it('of a ResourceSet, edits in another namespace or folder pass', async () => {
    const base = {
      ...cluster('prod', [kustomization('infra'), kustomization('team')]),
      'infra/a.yaml': object('ConfigMap', 'a', { data: { a: '1' } }),
      'team/set.yaml': liveSet(kustomization('db', from('ConfigMap/<< inputs.id >>'))),
      'db/claim.yaml': claim('db'),
    };
    const edits = { 'infra/a.yaml': object('ConfigMap', 'a', { data: { a: '2' } }), 'docs/.sourceignore': '*\n' };
    expect(unseen(await diffOf(base, edits))).toEqual([]);
  });

  describe.each([
    ['an unexpanded ResourceSet', (db) => ({ 'team/db.yaml': liveSet(db) })],
    [
      'a chart, with its path in the values',
      (db) => ({
        'team/db.yaml': object('HelmRelease', 'apps', {
          spec: {
            chart: { spec: { chart: './chart', ...source('GitRepository', 'flux-system') } },
            values: { path: 'db', source: db.spec.sourceRef.name, infra: true },
          },
          metadata: { namespace: 'flux-system' },
        }),
        'chart/Chart.yaml': 'name: apps\n',
        'chart/templates/db.yaml': emitYaml(db)
          .replace(/path: .*/, 'path: ./{{ .Values.path }}')
          .replace('name: other', 'name: {{ .Values.source }}'),
      }),
    ],
    ['a parent that fails', (db) => ({ 'team/db.yaml': db, 'team/bad.yaml': BROKEN })],
  ])('over a Kustomization in %s', (_name, hide) => {
    const hiding = (spec) => ({
      ...cluster('prod', [kustomization('infra'), kustomization('team')]),
      'infra/source.yaml': gitRepository('other', { url: 'https://example.com/other', ref: { branch: 'main' } }),
      'db/claim.yaml': claim('db'),
      ...hide(kustomization('db', spec)),
    });
    const moved = { 'infra/source.yaml': gitRepository('other', { url: 'https://example.com/new' }) };

    it('an edit to its source is unseen, and one to another source is not', async () => {
      expect(unseen(await diffOf(hiding(source('GitRepository', 'other')), moved))).toEqual(['infra/source.yaml']);
      expect(unseen(await diffOf(hiding(), moved))).toEqual([]);
    });

    it('an edit to a file with spaces in its name is unseen', async () => {
      const file = 'boards/Nœud exporter (full).json';
      const generator = `configMapGenerator:\n  - name: a\n    files:\n      - "a=../${file}" # c\n`;
      const base = { ...hiding(), 'db/kustomization.yaml': generator, [file]: '{}' };
      expect(unseen(await diffOf(base, { [file]: '[]' }))).toEqual([file]);
    });

    it('an edit to its files is unseen, and one to others is not', async () => {
      const edits = { 'db/claim.yaml': claim('new'), 'infra/new.yaml': claim('new') };
      expect(unseen(await diffOf(hiding(), edits))).toEqual(['db/claim.yaml']);
    });

    it('a new ignore rule is unseen', async () => {
      expect(unseen(await diffOf(hiding(), { '.sourceignore': 'claim.yaml\n' }))).toEqual(['.sourceignore']);
    });
  });
});

describe('outside content', () => {
  const remote = (url, extra) => ({ 'app/kustomization.yaml': { resources: [url, 'own.yaml'], ...extra } });
  const withRemote = {
    ...cluster('prod', [kustomization('app')]),
    'app/own.yaml': deployment('web'),
    ...remote('https://example.com/v1.2.0/crds.yaml'),
  };
  const foreign = (spec, repository) =>
    cluster('prod', [
      gitRepository('other', { url: 'https://example.com/other', ref: { tag: 'v1.0.0' }, ...repository }),
      kustomization('tenant', { ...source('GitRepository', 'other'), ...spec }),
    ]);

  it('passes at a new version, and says that it was not compared', async () => {
    const release = (version) => ({
      ...cluster('prod', [kustomization('app')]),
      'app/all.yaml': object('HelmRelease', 'db', {
        spec: { chart: { spec: { chart: 'pg', version, ...source('HelmRepository', 'r') } } },
      }),
    });
    const reports = [
      await diffOf(withRemote, remote('https://example.com/v1.3.0/crds.yaml')),
      await diffOf(foreign(), foreign({}, { ref: { tag: 'v1.1.0' } })),
      await diffOf(release('1.0.0'), release('1.1.0')),
    ];
    expect(reports.map((report) => [passes(report), report.summary.notCompared.length])).toEqual(
      Array(3).fill([true, 1]),
    );
    expect(gateVerdict('change', reports[0])).toBeDefined();
    expect([...formatDiffText(reports[0], plainStyle)].join('')).toMatch(/^Not compared: the content of https/);
  });

  it('does not stop an edit to what lies beside it', async () => {
    const report = await diffOf(withRemote, { 'app/own.yaml': deployment('web', 'web:1.0.1') });
    expect([outline(report), passes(report), report.diagnostics]).toEqual([['update Deployment/web'], true, []]);
    expect(passes(await diffOf(foreign(), foreign({ interval: '1h', dependsOn: [{ name: 'flux-system' }] })))).toBe(
      true,
    );
  });

  it('is unseen when it is dropped or swapped', async () => {
    expect(unseen(await diffOf(withRemote, remote('https://example.com/other/crds.yaml')))).toEqual([
      'app/kustomization.yaml',
    ]);
  });

  it.each([
    [{ targetNamespace: 'b' }, {}, 'Kustomization/tenant'],
    [{ path: './two' }, {}, 'Kustomization/tenant'],
    [{}, { url: 'https://example.com/third' }, 'GitRepository/other'],
    [{}, { ref: { branch: 'next' } }, 'GitRepository/other'],
  ])('may be pruned by %j %j', async (spec, repository, subject) => {
    expect(outline(await diffOf(foreign(), foreign(spec, repository)))).toEqual([
      `update ${subject} danger:content-replaced`,
    ]);
    const kept = (more) => ({ prune: false, ...more });
    expect(passes(await diffOf(foreign(kept()), foreign(kept(spec), repository)))).toBe(true);
  });

  it('may be put together with files from here', async () => {
    const include = [{ repository: { name: 'flux-system' }, fromPath: 'parts', toPath: 'deploy/parts' }];
    const generator = object('ArtifactGenerator', 'mix', {
      apiVersion: 'source.extensions.fluxcd.io/v1beta1',
      metadata: { namespace: 'flux-system' },
      spec: {
        sources: ['flux-system', 'other'].map((name) => ({ alias: name, kind: 'GitRepository', name })),
        artifacts: [
          {
            name: 'mix',
            copy: ['@flux-system/parts/**', '@other/**'].map((pattern) => ({ from: pattern, to: '@artifact/' })),
          },
        ],
      },
    });
    for (const files of [
      foreign({}, { include }),
      { ...foreign(source('ExternalArtifact', 'mix')), 'clusters/prod/mix.yaml': generator },
    ]) {
      const report = await diffOf(
        { ...files, 'parts/all.yaml': claim('data') },
        { 'parts/all.yaml': [], 'README.md': 'text' },
      );
      expect(unseen(report)).toEqual(['parts/all.yaml']);
    }
  });

  it("is unseen when a cluster's entry drops it", async () => {
    const listing = (...resources) => ({ 'clusters/a/kustomization.yaml': { resources: ['app.yaml', ...resources] } });
    const files = {
      'clusters/a/app.yaml': kustomization('app'),
      'app/all.yaml': [],
      ...listing('https://example.com/crds.yaml'),
    };
    expect(unseen(await diffOf(files, listing(), { entries: ['clusters/a'] }))).toEqual([
      'clusters/a/kustomization.yaml',
    ]);
  });

  it('is a danger in place of data, and not in place of a Deployment', async () => {
    const repointed = (objects) =>
      diffOf({ ...foreign(source('GitRepository', 'flux-system')), 'tenant/all.yaml': objects }, foreign());
    expect(outline(await repointed(claim('data')))).toEqual(['update Kustomization/tenant danger:content-replaced']);
    expect(passes(await repointed(deployment('web')))).toBe(true);
  });
});

describe('a chart in the repository', () => {
  const release = (chart, values) =>
    object('HelmRelease', 'db', {
      spec: {
        values,
        chart: { spec: { chart, sourceRef: { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' } } },
      },
    });
  const files = {
    ...cluster('prod', [kustomization('app')]),
    'app/db.yaml': release('./charts/db', { image: { tag: '1.0.0' }, keep: true }),
    'charts/db/Chart.yaml': { name: 'db', dependencies: [{ name: 'lib', repository: 'file://../lib' }] },
    'charts/db/templates/a.yaml': 'a',
    'charts/lib/templates/b.tpl': 'b',
    'charts/unused/templates/a.yaml': 'a',
  };

  it.each([
    [{ 'charts/db/templates/a.yaml': undefined }, true],
    [{ 'charts/lib/templates/b.tpl': 'c' }, true],
    [{ 'app/db.yaml': release('./charts/db', { image: { tag: '1.0.0' }, keep: false }) }, true],
    [{ 'app/db.yaml': release('./charts/db', { image: { tag: '1.0.1' }, keep: true }) }, false],
    [{ 'app/db.yaml': release('./charts/unused', { image: { tag: '1.0.0' }, keep: true }) }, true],
    [{ 'charts/unused/templates/a.yaml': 'b' }, false],
  ])('without helm, after %j, is unseen: %s', async (edit, isUnseen) => {
    expect(unseen(await diffOf(files, edit))).toEqual(isUnseen ? Object.keys(edit) : []);
  });

  it('goes by the name in its Chart.yaml', async () => {
    const renamed = await diffOf(files, { 'charts/db/Chart.yaml': { name: 'database' } });
    expect(outline(renamed)).toEqual(['update HelmRelease/db danger:release-reinstalled']);
    const moved = await diffOf(files, {
      'charts/new/Chart.yaml': { name: 'db' },
      'app/db.yaml': release('./charts/new'),
    });
    expect(outline(moved)).toEqual(['update HelmRelease/db']);
  });
});

describe('a file that no cluster reads', () => {
  const files = {
    ...cluster('a', []),
    ...cluster('b', [kustomization('app')]),
    'app/all.yaml': claim('data'),
    'spare/sync.yaml': kustomization('idle'),
    'idle/all.yaml': claim('data'),
  };

  it('passes, unless it feeds a Kustomization that none applies', async () => {
    expect(passes(await diffOf(files, { 'README.md': 'text', 'docs/example.yaml': claim('x') }))).toBe(true);
    expect((await diffOf(files, { 'idle/all.yaml': [] })).summary.unseen).toMatchObject([
      { file: 'idle/all.yaml', clusters: [] },
    ]);
    expect(passes(await diffOf(files, { 'spare/sync.yaml': undefined, 'idle/all.yaml': undefined }))).toBe(true);
  });

  it('may be read by a cluster that the filter leaves out', async () => {
    expect(passes(await diffOf(files, { 'app/all.yaml': [] }, { filter: { clusters: ['a'] } }))).toBe(true);
  });
});

describe('the verdict', () => {
  const files = {
    ...cluster('prod', [kustomization('app'), kustomization('db')]),
    'app/bad.yaml': BROKEN,
    'app/all.yaml': [],
    'db/all.yaml': claim('data'),
  };
  const mend = { 'app/bad.yaml': undefined };

  it('never says that nothing changes, or that there is no risk, while a file is unseen', async () => {
    for (const edit of [mend, { ...mend, 'db/more.yaml': deployment('web') }]) {
      const report = await diffOf(files, edit);
      for (const text of [[...formatDiffText(report, plainStyle)].join(''), formatDiffMarkdown(report)]) {
        expect(text).toMatch(/Unseen: 1 changed file/);
        expect(text).not.toMatch(/No changes|Risks: none/);
      }
      for (const gate of ['danger', 'change']) expect(gateVerdict(gate, report)).toContain('1 unseen file');
    }
  });

  it('shows what is allowed as accepted, and warns of an allowance that matches nothing', async () => {
    const edit = { ...mend, 'db/all.yaml': [] };
    for (const danger of ['PersistentVolumeClaim/shop/data', './db/all.yaml']) {
      expect(passes(await diffOf(files, edit, { allow: [danger] }))).toBe(false);
      const report = await diffOf(files, edit, { allow: [danger, 'app/bad.yaml', 'Namespace/shop'] });
      expect([passes(report), report.summary.dangers]).toEqual([true, 0]);
      expect(report.diagnostics.map(({ code }) => code)).toEqual(['base-failed', 'unused-allowance']);
      expect([...formatDiffText(report, plainStyle)].join('')).toContain(
        'accepted danger[deletes-data]: PersistentVolumeClaim/shop/data',
      );
    }
  });
});

it('leaves out the fields that a Kustomization ignores, from Flux 2.9', async () => {
  const ignore = [{ paths: ['/spec/replicas'], target: { kind: 'Deployment' } }];
  const files = {
    ...cluster('prod', [kustomization('app', { ignore })]),
    'app/web.yaml': deployment('web', 'web:1.0.0', { replicas: 3 }),
  };
  const after = (image, fluxVersion) =>
    diffOf(files, { 'app/web.yaml': deployment('web', image, { replicas: 0 }) }, { fluxVersion });
  expect((await after('web:1.0.0', '2.9')).changes).toMatchObject([
    { risks: [], notApplied: expect.stringContaining('ignores') },
  ]);
  expect((await after('web:1.0.1', '2.9')).changes).toMatchObject([{ risks: [], notApplied: undefined }]);
  expect(outline(await after('web:1.0.0', '2.8'))).toEqual(['update Deployment/web warning:scaled-to-zero']);
});
