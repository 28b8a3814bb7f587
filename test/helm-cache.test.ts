import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { render as renderFleet } from '../src/library.js';
import { openWorkspace } from '../src/workspace/workspace.js';
import { readTree } from './support/files.js';
import { chart, chartNamed, configMap, crd, object, releaseOf, repository, watchedHelm } from './support/helm.js';
import { lacks } from './support/programs.js';

// What is handed to the cache is seen here before it is encrypted.
vi.mock('node:v8', async (original) => {
  const v8 = await original();
  return { ...v8, serialize: vi.fn(v8.serialize) };
});
afterEach(() => vi.unstubAllEnvs());

function useHelm() {
  const helm = watchedHelm();
  for (const [name, value] of Object.entries(helm.env)) vi.stubEnv(name, value);
  return helm;
}

/** The objects that the charts make. */
async function render(folder, options) {
  const { clusters, diagnostics } = await renderFleet(openWorkspace(folder), {
    entries: ['ks.yaml'],
    helm: true,
    ...options,
  });
  const objects = clusters[0].kustomizations.flatMap((kustomization) => kustomization.objects);
  return {
    diagnostics,
    made: objects.filter(({ metadata }) => !metadata.labels?.['kustomize.toolkit.fluxcd.io/name']),
  };
}

const entriesIn = (folder) => Object.keys(readTree(folder)).map((path) => join(folder, path));

describe.skipIf(lacks('helm'))('the cache of rendered charts', () => {
  const template = configMap(
    'web',
    'values: {{ toJson .Values | quote }}',
    'type: {{ kindOf .Values.count }}',
    'file: {{ .Files.Get "note.txt" }}',
    'release: {{ .Release.Name }} {{ .Release.Namespace }} {{ .Chart.Version }}',
    'cluster: {{ .Capabilities.KubeVersion.Version }} {{ len .Capabilities.APIVersions }}',
  );
  const hook = (event) =>
    `---\n{apiVersion: v1, kind: Pod, metadata: {name: ${event}, annotations: {helm.sh/hook: ${event}}}}\n`;
  const more = 'dependencies: [{name: part, version: 1.0.0, repository: "file://../part"}]';
  const files = {
    ...chartNamed(
      'web',
      {
        'templates/a.yaml': template + hook('test') + hook('pre-install'),
        'note.txt': 'a',
        'values.yaml': '',
        'crds/a.yaml': crd('Cart'),
      },
      more,
    ),
    ...chartNamed('part', { 'templates/a.yaml': configMap('part', 'a: b') }),
    ...chartNamed('other', { 'crds/a.yaml': crd('Till') }),
    'extra.yaml': 'extra: 1',
  };
  const from = (more) => ({ valuesFrom: [{ kind: 'ConfigMap', name: 'settings', ...more }] });
  const settings = (text) => object('v1', 'ConfigMap', 'settings', { data: { 'values.yaml': text } });
  const listed = chart({ chart: 'charts/web', valuesFiles: ['extra.yaml'] });
  const patched = (name) => ({
    postRenderers: [
      { kustomize: { patches: [{ target: { name: 'web' }, patch: `- {op: add, path: /data/${name}, value: a}` }] } },
    ],
  });

  // Each gives objects that no other does, so an answer that belongs to an earlier one shows as a repeat.
  const variants = {
    plain: {},
    template: { files: { 'charts/web/templates/b.yaml': configMap('more', 'a: b') } },
    'a file that a template reads': { files: { 'charts/web/note.txt': 'b' } },
    "the chart's values": { files: { 'charts/web/values.yaml': 'own: 1' } },
    "the chart's version": { files: { 'charts/web/Chart.yaml': `apiVersion: v2\nname: web\nversion: 1.0.1\n${more}` } },
    '.helmignore': { files: { 'charts/web/.helmignore': 'note.txt' } },
    'a dependency': { files: { 'charts/part/templates/a.yaml': configMap('part', 'a: c') } },
    valuesFiles: { spec: listed },
    'a values file': { spec: listed, files: { 'extra.yaml': 'extra: 2' } },
    values: { spec: { values: { count: 7 } } },
    "a value's type": { spec: { values: { count: '7' } } },
    'an integer': { spec: from({ targetPath: 'count' }), objects: [settings('7')] },
    valuesFrom: { spec: from(), objects: [settings('a: 1')] },
    'its ConfigMap': { spec: from(), objects: [settings('a: 2')] },
    releaseName: { spec: { releaseName: 'shop' } },
    targetNamespace: { spec: { releaseName: 'web', targetNamespace: 'shop' } },
    postRenderers: { spec: patched('one') },
    'a patch': { spec: patched('two') },
    labels: { spec: { commonMetadata: { labels: { a: 'b' } } } },
    annotations: { spec: { commonMetadata: { annotations: { a: 'b' } } } },
    tests: { spec: { test: { enable: true } } },
    hooks: { spec: { install: { disableHooks: true } } },
    'the CRD policy': { spec: { install: { crds: 'Skip' } } },
    "Flux's version": { options: { fluxVersion: '2.9' } },
    kubeVersion: { options: { kubeVersion: '1.34.1' } },
    apiVersions: { options: { apiVersions: ['a/v1'] } },
    "the cluster's objects": { objects: [object('b/v1', 'Thing', 'thing'), object('c/v1', 'Thing', 'thing')] },
    'a release that it does not wait for': { objects: [releaseOf('other')] },
    'one that it waits for': { spec: { dependsOn: [{ name: 'other' }] }, objects: [releaseOf('other')] },
  };

  it('gives no old answer when any input changes, and runs no helm when none does', async () => {
    const helm = useHelm();
    const answers = new Map();
    for (const [name, { spec, objects = [], options, files: edits }] of Object.entries(variants)) {
      const folder = repository([releaseOf('web', spec), ...objects], { ...files, ...edits });
      const cold = await render(folder, options);
      expect(cold.diagnostics, name).toEqual([]);
      expect(answers.get(JSON.stringify(cold)), name).toBeUndefined();
      answers.set(JSON.stringify(cold), name);
      helm.takeCalls();
      expect(await render(folder, options), name).toEqual(cold);
      expect(helm.takeCalls(), name).toEqual([]);
    }
  }, 600_000);

  it('is not used for another helm, nor when it is damaged, and drops old entries', async () => {
    const helm = useHelm();
    const folder = repository([releaseOf('part')], files);
    const first = await render(folder);
    const entries = entriesIn(helm.env.FLEETWRIGHT_CACHE_DIR);
    for (const path of entries) writeFileSync(path, readFileSync(path).fill(0, 20, 24));
    expect(await render(folder)).toEqual(first);
    for (const path of entries) utimesSync(path, 0, 0);
    vi.stubEnv('HELM_SAYS', 'newer');
    expect(await render(folder)).toEqual(first);
    expect(helm.takeRendered()).toEqual(['part', 'part', 'part']);
    expect(readdirSync(join(helm.env.FLEETWRIGHT_CACHE_DIR, 'releases-v1'))).toHaveLength(1);
  });

  it('holds no secret, whether given or generated', async () => {
    const helm = useHelm();
    const secret = `apiVersion: v1
kind: Secret
metadata: {name: {{ .Release.Name }}}
stringData: {given: {{ .Values.password }}, made: "made-{{ randAlphaNum 20 }}", key: {{ genPrivateKey "ecdsa" | quote }}}
data: {file: {{ print "token=" (randAlphaNum 20) | b64enc }}}`;
    const releases = [
      releaseOf('inline', { values: { password: 'swordfish' } }),
      releaseOf('given', { valuesFrom: [{ kind: 'Secret', name: 'login' }] }),
      object('v1', 'Secret', 'login', { stringData: { 'values.yaml': 'password: hunter2' } }),
    ];
    const charts = {
      ...chartNamed('inline', { 'templates/a.yaml': secret }),
      ...chartNamed('given', { 'templates/a.yaml': secret }),
    };
    const folder = repository(releases, charts);
    serialize.mockClear();
    expect((await render(folder)).made).toHaveLength(2);

    const stored = serialize.mock.calls.flatMap(([value]) => value.objects ?? []).map(({ object }) => object);
    expect(stored).toMatchObject([
      {
        metadata: { name: 'inline' },
        stringData: { made: 'made-**GENERATED**', key: '**GENERATED**\n' },
        data: { file: btoa('token=**GENERATED**') },
      },
    ]);
    const onDisk = entriesIn(helm.env.FLEETWRIGHT_CACHE_DIR).map((path) => readFileSync(path, 'latin1'));
    expect(onDisk.join()).not.toMatch(/swordfish|hunter2|stringData/);
    expect(helm.takeCalls().join()).not.toMatch(/swordfish|hunter2/);
    await render(folder);
    expect(new Set(helm.takeRendered())).toEqual(new Set(['given']));
  });
});
