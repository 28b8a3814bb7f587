import { describe, expect, it } from 'vitest';
import { fleetwright, fleetwrightJson } from './support/cli.js';
import { outline } from './support/diff.js';
import { commitAll, editFile, writeTree } from './support/files.js';
import {
  chart,
  chartNamed,
  configMap,
  crd,
  OWN_SOURCE,
  object,
  releaseOf,
  repository,
  watchedHelm,
} from './support/helm.js';
import { lacks } from './support/programs.js';

const DIFF = ['diff', '--entry', 'ks.yaml', '--helm', '--base', 'HEAD'];

/** Commits a repository, and gives the report for `edits` on top of it, with the releases that helm rendered. */
async function diffAfter(objects, files, edits, ...args) {
  const cwd = repository(objects, files, { prune: true });
  commitAll(cwd);
  if (typeof edits === 'function') edits(cwd);
  else writeTree(cwd, edits);
  const helm = watchedHelm();
  const report = await fleetwrightJson([...DIFF, ...args], { cwd, env: helm.env });
  const named = (name) => report.changes.findLast((change) => change.name === name);
  return { ...report, cwd, env: helm.env, named, rendered: [...new Set(helm.takeRendered())] };
}

const bump = (cwd, name) => editFile(cwd, `charts/${name}/Chart.yaml`, '1.0.0', '1.1.0');

describe.skipIf(lacks('helm'))('diff --helm', () => {
  const hook = configMap(
    '{{ .Release.Name }}-hook',
    'caBundle: {{ .Values.ca | default (genCA "hook" 1).Cert | b64enc }}',
    'url: db://me:{{ randAlphaNum 16 }}@{{ .Values.host }}/shop',
    'monitored: "{{ .Capabilities.APIVersions.Has "example.com/v1" }}"',
  );
  const gate = {
    ...chartNamed('gate', { 'templates/a.yaml': hook }),
    ...chartNamed('idle', { 'templates/a.yaml': hook }),
  };
  const settings = (host) => object('v1', 'ConfigMap', 'settings', { data: { 'values.yaml': `host: ${host}` } });
  const both = [
    releaseOf('gate', { valuesFrom: [{ kind: 'ConfigMap', name: 'settings' }] }),
    releaseOf('idle'),
    settings('old'),
  ];

  it('renders only the release whose values change, and compares what is beside generated text', async () => {
    const report = await diffAfter(both, gate, { 'apps/2.yaml': settings('new') });
    expect(report.rendered).toEqual(['gate']);
    expect(outline(report)).toEqual(['update ConfigMap/gate-hook', 'update ConfigMap/settings']);
    expect(report.named('gate-hook').fields).toEqual([
      { path: 'data.url', before: 'db://me:**GENERATED**@old/shop', after: 'db://me:**GENERATED**@new/shop' },
    ]);
  });

  it('takes no small random number for a change, and no Job with a name of its own each time for immutable', async () => {
    const job = (name) => `---
apiVersion: batch/v1
kind: Job
metadata: {name: "${name}"}
spec: {template: {spec: {containers: [{name: a, image: "x:{{ .Values.tag }}"}]}}}
`;
    const names = ['a-{{ .Release.Revision }}', 'b-{{ randAlpha 5 | lower }}', 'b-{{ randAlpha 9 | lower }}', 'fixed'];
    const coins = Array.from({ length: 20 }, (_, at) => `c${at}: "{{ randInt 0 2 }} {{ randNumeric 1 }}"`);
    const files = chartNamed('jobs', { 'templates/a.yaml': names.map(job).join('') + configMap('coins', ...coins) });
    const jobs = (tag) => releaseOf('jobs', { values: { tag } });
    expect(outline(await diffAfter([jobs('a')], files, { 'apps/0.yaml': jobs('b') })).sort()).toEqual([
      'update HelmRelease/jobs',
      'update Job/a-1',
      'update Job/b-**GENERATED**',
      'update Job/b-**GENERATED**-2',
      'update Job/fixed danger:immutable-field',
    ]);
  });

  it.each([
    [true, ' warning:immutable-field'],
    [false, ''],
  ])('warns of a change to Recreate only where Helm may apply on the server: %s', async (serverSideApply, risk) => {
    const deployment =
      '{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {{ toJson .Values.spec }} }';
    const files = chartNamed('web', { 'templates/a.yaml': `---\n${deployment}\n` });
    const web = (spec) => releaseOf('web', { install: { serverSideApply }, values: { spec } });
    const report = await diffAfter([web({})], files, { 'apps/0.yaml': web({ strategy: { type: 'Recreate' } }) });
    expect(outline(report)).toContain(`update Deployment/web${risk}`);
  });

  it('leaves a removed hook behind, and loses a claim that becomes one', async () => {
    const claim = (name, ...marks) =>
      `---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: ${name}, annotations: {${marks}}}}\n`;
    const KEEP = 'helm.sh/resource-policy: keep';
    const [INSTALL, UPGRADE] = ['helm.sh/hook: pre-install', 'helm.sh/hook: post-upgrade'];
    const old = [claim('hook', INSTALL), claim('plain'), claim('kept', KEEP), claim('replaced', KEEP)];
    const next = [claim('plain', INSTALL), claim('kept', KEEP, INSTALL), claim('replaced', KEEP, UPGRADE)];
    const template = `{{ if .Values.next }}\n${next.join('')}{{ else }}\n${old.join('')}{{ end }}`;
    const edits = { 'apps/0.yaml': releaseOf('db', { values: { next: true } }) };
    const report = await diffAfter([releaseOf('db')], chartNamed('db', { 'templates/a.yaml': template }), edits);
    expect(outline(report).sort()).toEqual([
      'delete PersistentVolumeClaim/hook warning:left-behind',
      'update HelmRelease/db',
      'update PersistentVolumeClaim/kept',
      'update PersistentVolumeClaim/plain danger:deletes-data',
      'update PersistentVolumeClaim/replaced danger:deletes-data',
    ]);
  });

  it('names no move from a Kustomization to itself when that takes an object over from its release', async () => {
    const files = chartNamed('db', {
      'templates/a.yaml': `{{ if not .Values.gone }}\n${configMap('c', 'a: b')}{{ end }}`,
    });
    const { cwd, env } = await diffAfter([releaseOf('db')], files, {
      'apps/0.yaml': releaseOf('db', { values: { gone: true } }),
      'apps/c.yaml': object('v1', 'ConfigMap', 'c', { data: { a: 'b' } }),
    });
    expect((await fleetwright(DIFF, { cwd, env })).stdout).toContain('gets another owner within apps/apps');
  });

  it('shows a generated field that the values come to set', async () => {
    const report = await diffAfter(both, gate, { 'apps/1.yaml': releaseOf('idle', { values: { ca: 'own' } }) });
    expect(report.named('idle-hook').fields).toEqual([
      { path: 'data.caBundle', before: '**GENERATED**', after: btoa('own') },
    ]);
  });

  it('runs no helm for a new API or a new interval, which Flux upgrades nothing for', async () => {
    const report = await diffAfter(both, gate, {
      'apps/crd.yaml': crd('Cart'),
      'apps/1.yaml': releaseOf('idle', { timeout: '1m' }),
    });
    expect(outline(report)).toEqual(['update HelmRelease/idle', 'create CustomResourceDefinition/carts.example.com']);
    expect(report.rendered).toEqual([]);
  });

  it("finds a chart's objects in a deleted Namespace, and no other change in an unchanged release", async () => {
    const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } };
    const claim = '---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop}}\n';
    const files = { ...gate, 'charts/idle/templates/b.yaml': claim };
    const report = await diffAfter([namespace, ...both], files, { 'apps/0.yaml': crd('Cart') });
    expect(report.changes.map(({ action, name }) => `${action} ${name}`).sort()).toEqual([
      'create carts.example.com',
      'delete data',
      'delete shop',
    ]);
  });

  it('fails the gate on a changed release whose chart is not at hand', async () => {
    const away = (size) =>
      releaseOf('away', { ...chart({ sourceRef: { kind: 'Bucket', name: 'far' } }), values: { size } });
    const report = await diffAfter([away(1)], {}, { 'apps/0.yaml': away(2) }, '--fail-on', 'danger');
    expect(report).toMatchObject({ code: 1, summary: { unseen: [{ file: 'apps/0.yaml' }] } });
  });

  it('says the version labels of a chart bump once', async () => {
    const labels = '{labels: {helm.sh/chart: "shop-{{ .Chart.Version }}", app: shop}}';
    const named = (name) => `{name: ${name}, ${labels.slice(1)}`;
    const all = `{apiVersion: v1, kind: ServiceAccount, metadata: ${named('quiet')}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: ${named('pods')}, spec: {template: {metadata: ${labels} } } }
---
{apiVersion: v1, kind: ConfigMap, metadata: ${named('loud')}, data: {mode: "{{ .Values.mode }}"}}`;
    const files = chartNamed('many', { 'templates/a.yaml': all, 'values.yaml': 'mode: slow' });
    const report = await diffAfter([releaseOf('many')], files, (cwd) => {
      bump(cwd, 'many');
      editFile(cwd, 'charts/many/values.yaml', 'slow', 'fast');
    });
    expect(report.changes).toMatchObject([
      { name: 'loud', fields: [{ path: 'data.mode' }] },
      {
        name: 'many',
        relabelled: { objects: 3, restarts: 1 },
        fields: [{ path: 'chart label helm.sh/chart', before: 'shop-1.0.0', after: 'shop-1.1.0' }],
      },
    ]);
    expect((await fleetwright(DIFF, report)).stdout).toContain('of 3 objects, and so restarts the pods of 1 workload');
  });

  it('marks an edit to a chart with no new version as not applied, but not new values beside it', async () => {
    const files = chartNamed('web', {
      'templates/a.yaml':
        configMap('{{ .Release.Name }}-edited', 'a: old') +
        configMap('{{ .Release.Name }}-valued', 'a: "{{ .Values.a }}"'),
    });
    const tracking = { ...releaseOf('tracking'), spec: chart({ chart: 'charts/web', reconcileStrategy: 'Revision' }) };
    const report = await diffAfter([releaseOf('web'), tracking], files, (cwd) => {
      editFile(cwd, 'charts/web/templates/a.yaml', 'old', 'new');
      writeTree(cwd, { 'apps/0.yaml': releaseOf('web', { values: { a: 'b' } }) });
    });
    expect(['web-edited', 'web-valued', 'tracking-edited'].map((name) => report.named(name).notApplied)).toEqual([
      "the chart's version stays 1.0.0",
      undefined,
      undefined,
    ]);
    expect(report.diagnostics).toMatchObject([{ code: 'chart-version-unchanged', file: 'charts/web/Chart.yaml' }]);
  });

  it('follows the CRD policy of an upgrade', async () => {
    const specs = {
      skip: { upgrade: { crds: 'Skip' } },
      replace: { upgrade: { crds: 'CreateReplace' } },
      create: { install: { serverSideApply: false } },
      apply: {},
    };
    const names = Object.keys(specs);
    const files = Object.assign({}, ...names.map((name) => chartNamed(name, { 'crds/a.yaml': crd(name) })));
    const report = await diffAfter(
      names.map((name) => releaseOf(name, specs[name])),
      files,
      (cwd) => {
        for (const name of names) {
          bump(cwd, name);
          writeTree(cwd, { [`charts/${name}/crds/a.yaml`]: `${crd(name, 'new')}---\n${crd(`new${name}`)}` });
        }
      },
    );
    expect(report.changes).toHaveLength(8);
    expect(
      report.changes.flatMap(({ name, notApplied }) => (notApplied ? `${name}: ${notApplied}` : [])).sort(),
    ).toEqual([
      "creates.example.com: the release's upgrade.crds is Create, the default",
      "newskips.example.com: the release's upgrade.crds is Skip",
      "skips.example.com: the release's upgrade.crds is Skip",
    ]);
  });

  describe('with Flux objects inside a chart', () => {
    const inner = (name) => `---
${JSON.stringify(releaseOf(name, { valuesFrom: [{ kind: 'Secret', name: `${name}-values` }] }))}
---
{apiVersion: v1, kind: Secret, metadata: {name: ${name}-values}, stringData: {values.yaml: "size: {{ .Values.${name} | default 1 }}"}}
`;
    const spec = { path: './extra', prune: true, sourceRef: OWN_SOURCE };
    const sync = JSON.stringify(object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'extra', { spec }));
    const part = (name) =>
      chartNamed(name, { 'templates/a.yaml': configMap(`${name}-own`, 'size: "{{ .Values.size }}"') });
    const files = {
      ...chartNamed('all', { 'templates/a.yaml': `${sync}\n${inner('one')}${inner('two')}` }),
      ...part('one'),
      ...part('two'),
      'extra/a.yaml': object('v1', 'ConfigMap', 'extra', { data: { a: 'old' } }),
    };

    it('follows a value down into the one release that it reaches', async () => {
      const report = await diffAfter([releaseOf('all')], files, {
        'apps/0.yaml': releaseOf('all', { values: { one: 2 } }),
      });
      expect(outline(report).sort()).toEqual([
        'update ConfigMap/one-own',
        'update HelmRelease/all',
        'update Secret/one-values',
      ]);
      expect(report.rendered).toEqual(['all', 'one']);
    });

    it("does not take the chart's template for a Kustomization that nothing applies", async () => {
      const block = 'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: extra}\n';
      const template = `${block}spec: ${JSON.stringify(spec)}\n${inner('one')}`;
      const report = await diffAfter([releaseOf('all')], { ...files, 'charts/all/templates/a.yaml': template }, (cwd) =>
        editFile(cwd, 'charts/one/templates/a.yaml', 'size:', 'width:'),
      );
      expect([outline(report), report.summary.unseen]).toEqual([['update ConfigMap/one-own'], []]);
    });

    it('sees an edit that only an unchanged chart leads to', async () => {
      const report = await diffAfter([releaseOf('all')], files, (cwd) => editFile(cwd, 'extra/a.yaml', 'old', 'new'));
      expect(outline(report)).toEqual(['update ConfigMap/extra']);
      expect(report.rendered).toEqual(['all']);
    });
  });
});
