import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { load } from 'js-yaml';
import { unpackTar } from 'modern-tar';
import { describe, expect, it } from 'vitest';
import { kubernetesApis } from '../src/helm/capabilities.js';
import { API_SERVER_PROGRAMS, startApiServer } from './support/api-server.js';
import { fleetwrightJson, mustRun } from './support/cli.js';
import { untilTestEnds } from './support/fake-registry.js';
import { tempFolder } from './support/files.js';
import { chartNamed, configMap, crd, object, releaseOf, render, repository } from './support/helm.js';
import { lacks } from './support/programs.js';

const GENERATED = '**GENERATED**';
const has = (key, api) => `${key}: "{{ .Capabilities.APIVersions.Has "${api}" }}"`;
const sealed = (data, type = 'str') => `ENC[AES256_GCM,data:${data},iv:aXY=,tag:dGFn,type:${type}]`;
const messages = ({ diagnostics }) => diagnostics.map(({ severity, message }) => `${severity}: ${message}`).sort();

describe.skipIf(lacks('helm'))('a release with a field of the wrong type', () => {
  it('is not rendered as if it lacked the field, and is one finding of check', async () => {
    const releases = [
      releaseOf('shop', { interval: '1m', valuesFrom: { kind: 'ConfigMap', name: 'more' } }),
      {
        ...releaseOf('shop', { interval: '1m', postRenderers: { kustomize: {} } }),
        metadata: { name: 'b', namespace: 'apps' },
      },
    ];
    const cwd = repository(releases, {}, { interval: '1m', prune: true });
    const rendered = await render(cwd);
    expect(rendered.shop).toBeUndefined();
    expect(messages(rendered)).toEqual([
      'error: the API server refuses this HelmRelease: spec.postRenderers must be a list',
      'error: the API server refuses this HelmRelease: spec.valuesFrom must be a list',
    ]);
    const { diagnostics } = await fleetwrightJson(['check', '--entry', 'ks.yaml', '--helm'], { cwd });
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    expect(errors.map(({ code }) => code)).toEqual(['wrong-type', 'wrong-type']);
  });
});

describe.skipIf(lacks('helm'))("a Secret's value that a chart puts in a name or a key", () => {
  it('is in no result of render or check', async () => {
    const files = chartNamed('sites', {
      'templates/all.yaml':
        configMap('site-{{ .Values.site }}', 'a: b') + configMap('keyed', '{{ .Values.site }}.conf: a'),
    });
    const objects = [
      releaseOf('sites', { valuesFrom: [{ kind: 'Secret', name: 'values' }] }),
      object('v1', 'Secret', 'values', { stringData: { 'values.yaml': 'site: CANARY' } }),
    ];
    const cwd = repository(objects, files);
    const rendered = await render(cwd);
    const checked = await fleetwrightJson(['check', '--entry', 'ks.yaml', '--helm'], { cwd });
    expect(rendered.named('keyed').data).toBe('**MASKED**');
    expect(messages(checked).join()).toContain('ConfigMap/apps/**MASKED**');
    expect(JSON.stringify([rendered, checked])).not.toContain('CANARY');
  });
});

describe.skipIf(lacks('helm'))('a chart with slips that helm passes over', () => {
  it.each([
    ['a repeated key in Chart.yaml', {}, 'description: a\ndescription: b\n'],
    ['a rule of .helmignore that starts with ./', { '.helmignore': './templates/all.yaml\n' }, ''],
  ])('is rendered with %s', async (_slip, files, more) => {
    const chart = chartNamed('odd', { 'templates/all.yaml': configMap('kept', 'a: b'), ...files }, more);
    const cwd = repository([releaseOf('odd')], chart);
    expect(await mustRun('helm', ['template', join(cwd, 'charts/odd')])).toContain('name: kept');
    expect((await render(cwd)).named('kept').data).toEqual({ a: 'b' });
  });
});

describe.skipIf(lacks('helm'))('a chart that takes files from a repository that is not at hand', () => {
  const own = (spec) => ({
    ...object('source.toolkit.fluxcd.io/v1', 'GitRepository', 'flux-system', {
      spec: { url: 'https://example.com/a', ...spec },
    }),
    metadata: { name: 'flux-system', namespace: 'flux-system' },
  });
  const include = [{ repository: { name: 'other' }, toPath: 'charts/shop/templates/more' }];

  it.each([
    ['an include', [own({ include }), releaseOf('shop')], {}],
    ['a submodule', [own({ recurseSubmodules: true }), releaseOf('sub')], { '.gitmodules': 'path = charts/sub\n' }],
  ])('is reported as not rendered, for %s', async (_way, objects, files) => {
    const { shop, diagnostics } = await render(repository(objects, files));
    expect(shop).toBeUndefined();
    expect(diagnostics).toMatchObject([{ severity: 'warning', code: 'helm-not-rendered' }]);
  });
});

describe.skipIf(lacks('helm'))('the cluster that a chart sees', () => {
  const files = chartNamed('probe', {
    'templates/all.yaml': configMap(
      'probe',
      'version: {{ .Capabilities.KubeVersion.Version }}',
      has('budget', 'policy/v1/PodDisruptionBudget'),
      has('old', 'policy/v1beta1/PodDisruptionBudget'),
      has('given', 'example.org/v1'),
      has('assumed', 'example.com/v1/Cart'),
    ),
  });

  it('is the default Kubernetes, or the one that the flags describe', async () => {
    const cwd = repository([releaseOf('probe')], { ...files, 'crds.yaml': crd('Cart') });
    const args = ['--kube-version', 'v1.24', '--api-versions', 'a/v1,example.org/v1/Thing', '--assume', 'crds.yaml'];
    const [plain, flagged] = await Promise.all([render(cwd), render(cwd, { args })]);
    expect([plain, flagged].map(({ named }) => named('probe').data)).toEqual([
      { version: 'v1.34.0', budget: 'true', old: 'false', given: 'false', assumed: 'false' },
      { version: 'v1.24.0', budget: 'true', old: 'true', given: 'true', assumed: 'true' },
    ]);
  });

  it("has its own CRDs and those of the releases that it waits for, and the others' if it fails without", async () => {
    const sees = (name) => configMap(name, has('cart', 'example.com/v1/Cart'), has('till', 'example.com/v1/Till'));
    const insists =
      '{{ if not (.Capabilities.APIVersions.Has "example.com/v1/Cart") }}{{ fail "no carts" }}{{ end }}\n';
    const releases = [
      releaseOf('operator'),
      releaseOf('waits', { dependsOn: [{ name: 'operator' }] }),
      releaseOf('alone', { values: { tills: { enabled: false } } }),
      releaseOf('insists'),
    ];
    const cwd = repository(releases, {
      ...chartNamed('operator', { 'crds/cart.yaml': crd('Cart'), 'templates/a.yaml': sees('operator') }),
      ...chartNamed('waits', { 'templates/a.yaml': sees('waits') }),
      ...chartNamed('insists', { 'templates/a.yaml': insists + sees('insists') }),
      ...chartNamed(
        'alone',
        { 'templates/a.yaml': sees('alone') },
        'dependencies: [{name: tills, version: 1.0.0, repository: "file://../tills", condition: tills.enabled}]',
      ),
      ...chartNamed('tills', { 'crds/till.yaml': crd('Till') }),
    });
    const { diagnostics, named } = await render(cwd);
    expect(diagnostics).toEqual([]);
    expect(['operator', 'waits', 'alone', 'insists'].map((name) => named(name).data)).toEqual(
      ['true', 'true', 'false', 'true'].map((cart) => ({ cart, till: 'false' })),
    );
  });

  it.skipIf(lacks(...API_SERVER_PROGRAMS))('lists what Helm finds in a real API server', async () => {
    const server = await untilTestEnds(startApiServer());
    const cwd = tempFolder(
      chartNamed('all', { 'templates/a.yaml': configMap('all', 'apis: {{ join " " .Capabilities.APIVersions }}') }),
    );
    const args = [
      'template',
      'charts/all',
      '--dry-run=server',
      '--kubeconfig',
      server.kubeconfig,
      '--kube-context',
      server.context,
    ];
    const [, listed] = /apis: (.*)/.exec(await mustRun('helm', args, { cwd }));
    expect(kubernetesApis('1.34')).toEqual(
      listed
        .split(' ')
        .filter((api) => !api.includes('fluxcd'))
        .sort(),
    );
  });
});

describe.skipIf(lacks('helm'))('what a chart generates', () => {
  it('is marked, in subcharts and values too, and what is beside it is kept', async () => {
    const sub = tempFolder(
      chartNamed('sub', { 'templates/a.yaml': configMap('sub', 'year: y{{ now | date "2006" }}') }),
    );
    await mustRun('helm', ['package', 'charts/sub'], { cwd: sub });
    const template = configMap(
      'made',
      'url: db://me:{{ randAlphaNum 16 }}@db/shop',
      'ca: {{ (genCA "shop" 1).Cert | quote }}',
      'fixed: {{ .Values.fixed | default (uuidv4) }}',
    );
    const cwd = repository(
      [releaseOf('made', { values: { fixed: 'given' } }), releaseOf('told', { values: { id: '{{ uuidv4 }}' } })],
      {
        ...chartNamed('made', {
          'templates/a.yaml': template + configMap('job-{{ randAlpha 8 | lower }}', 'a: b'),
          'charts/sub-1.0.0.tgz': readFileSync(join(sub, 'sub-1.0.0.tgz')),
        }),
        ...chartNamed('told', { 'templates/a.yaml': configMap('told', 'id: {{ tpl .Values.id . }}') }),
      },
    );
    const { named } = await render(cwd);
    expect(['made', 'sub', 'told', `job-${GENERATED}`].map((name) => named(name).data)).toEqual([
      { url: `db://me:${GENERATED}@db/shop`, ca: `${GENERATED}\n`, fixed: 'given' },
      { year: GENERATED },
      { id: GENERATED },
      { a: 'b' },
    ]);
  });
});

describe.skipIf(lacks('helm'))('values', () => {
  const site = chartNamed('site', {
    'values.schema.json': {
      properties: {
        host: { type: 'string', pattern: '^[a-z.]+$' },
        port: { type: 'integer' },
        mode: { enum: ['fast', 'slow'] },
        login: { anyOf: [{ type: 'null' }, { properties: { password: { type: 'string', minLength: 30 } } }] },
      },
    },
    'templates/a.yaml': configMap(
      '{{ .Release.Name }}',
      'mode: {{ .Values.mode }}',
      'port: "{{ int .Values.port }}"',
      'coded: {{ (.Values.login).password | default "none" | b64enc }}',
    ),
  });
  const ofSite = (name, values, more) => ({
    ...releaseOf('site', { values }),
    metadata: { name, namespace: 'apps' },
    ...more,
  });

  it('that are unknown or encrypted are not judged by the schema, and the others are', async () => {
    const releases = [
      ofSite('open', { host: 'www.${ZONE}', port: '${PORT}', mode: 'fast' }),
      ofSite(
        'sealed',
        { mode: 'slow', port: sealed('a', 'int'), login: { password: sealed('b') } },
        { sops: { mac: sealed('c') } },
      ),
      ofSite('wrong', { host: 'www.${ZONE}', mode: 'quick' }),
    ];
    const settings = {
      decryption: { provider: 'sops' },
      postBuild: { substituteFrom: [{ kind: 'Secret', name: 'vars' }] },
    };
    const { diagnostics, named } = await render(repository(releases, site, settings));
    expect(named('open').data).toMatchObject({ mode: 'fast', port: '${PORT}' });
    expect(named('sealed').data).toEqual({ mode: 'slow', port: '**SOPS**', coded: '**SOPS**' });
    expect(diagnostics.filter(({ code }) => code.startsWith('helm'))).toMatchObject([
      { severity: 'error', file: 'apps/2.yaml', line: 21, message: expect.stringContaining('refuses values.mode: ') },
    ]);
  });

  it.each(['install', 'upgrade'])('are not judged if the %s does not judge them', async (step) => {
    const spec = { values: { mode: 'quick' }, [step]: { disableSchemaValidation: true } };
    expect((await render(repository([releaseOf('site', spec)], site))).named('site').data.mode).toBe('quick');
  });

  it('from a targetPath are integers, as with helm --set', async () => {
    const valuesFrom = [{ kind: 'ConfigMap', name: 'build', valuesKey: 'id', targetPath: 'a\\.b[1].tag' }];
    const cwd = repository(
      [releaseOf('web', { valuesFrom }), object('v1', 'ConfigMap', 'build', { data: { id: '20260101' } })],
      {
        ...chartNamed('web', { 'templates/a.yaml': configMap('web', 'tag: v{{ (index .Values "a.b" 1).tag }}') }),
      },
    );
    expect((await render(cwd)).named('web').data.tag).toBe('v20260101');
  });
});

describe.skipIf(lacks('helm'))('a chart in the repository', () => {
  const own = (name, more) => chartNamed(name, { 'templates/a.yaml': configMap(name, 'a: b') }, more);
  const needs = (name, version = '1.0.0') =>
    `dependencies: [{name: ${name}, version: ${version}, repository: "file://../${name}"}]`;

  it('gets its own dependencies, from requirements.yaml too, but not theirs', async () => {
    const cwd = repository([releaseOf('top')], {
      ...own('leaf'),
      ...own('middle', needs('leaf')),
      ...own('top'),
      'charts/top/Chart.yaml': 'apiVersion: v1\nname: top\nversion: 1.0.0\n',
      'charts/top/requirements.yaml': needs('middle'),
    });
    const { ofKind } = await render(cwd);
    expect(
      ofKind('ConfigMap')
        .map(({ metadata }) => metadata.name)
        .sort(),
    ).toEqual(['middle', 'top']);
  });

  it('has the files that helm package keeps', async () => {
    const names = [
      'a.bak',
      'keep/a.bak',
      'docs/a',
      'keep/docs',
      'top',
      'keep/top',
      'keep/x/a',
      'x/a',
      'templates/.swp',
      '.a',
    ];
    const cwd = repository([releaseOf('some')], {
      ...chartNamed('some', {
        ...Object.fromEntries(names.map((name) => [name, '# nothing'])),
        '.helmignore': '\uFEFF# *\r\n*.bak\r\ndocs/\r\n/top\r\nkeep/?/*\r\n',
        'templates/a.yaml': configMap('some', 'files: "{{ range $name, $_ := .Files }}{{ $name }} {{ end }}"'),
      }),
    });
    await mustRun('helm', ['package', 'charts/some'], { cwd });
    const packed = await unpackTar(gunzipSync(readFileSync(join(cwd, 'some-1.0.0.tgz'))));
    const kept = packed.map(({ header }) => header.name.slice('some/'.length)).filter((name) => !/yaml$/.test(name));
    expect((await render(cwd)).named('some').data.files.trim().split(' ')).toEqual(kept.sort());
  });

  it('adds no line break to a text at the end of a template', async () => {
    const templates = {
      'templates/a.yaml': configMap('a', 'text: |+', '  kept'),
      'templates/b.yaml': configMap('b', 'a: b'),
    };
    const { named } = await render(repository([releaseOf('text')], chartNamed('text', templates)));
    expect(named('a').data.text).toBe('kept\n');
  });

  it('keeps a file of CRDs whole that was itself made by helm template', async () => {
    const made = `---\n# Source: other/templates/cart.yaml\n${crd('Cart')}---\n# Source: other/templates/a.yaml\n${configMap('stray', 'a: b').slice(4)}`;
    const { ofKind } = await render(repository([releaseOf('made')], chartNamed('made', { 'crds/all.yaml': made })));
    expect([ofKind('CustomResourceDefinition').length, ofKind('ConfigMap').length]).toEqual([1, 0]);
  });

  it.each([
    ['{install: {serverSideApply: true}}', ['error duplicate-item', 'error unknown-field', 'error wrong-type']],
    ['{install: {serverSideApply: false}}', ['error wrong-type', 'warning duplicate-item', 'warning unknown-field']],
    ['{postRenderers: [{kustomize: {}}]}', ['error duplicate-item', 'error unknown-field']],
  ])('has as errors only what Helm refuses with %s', async (spec, expected) => {
    const pod = `apiVersion: v1
kind: Pod
metadata: {name: web, annotations: {scrape: true, port: "80"}}
spec: {colour: red, containers: [{name: a, image: "x:1", env: [{name: A, value: a}, {name: A, value: b}]}]}
`;
    const cwd = repository([releaseOf('web', load(spec))], chartNamed('web', { 'templates/a.yaml': pod }));
    const { diagnostics } = await fleetwrightJson(['check', '--entry', 'ks.yaml', '--helm'], { cwd });
    const ofPod = diagnostics.filter(({ message }) => message.startsWith('Pod/'));
    expect(ofPod.map(({ severity, code }) => `${severity} ${code}`).sort()).toEqual(expected);
  });

  it('may make the Secret of its pods in a hook', async () => {
    const pod = (name) =>
      `{apiVersion: v1, kind: Pod, metadata: {name: ${name}}, spec: {containers: [{name: a, image: "x:1", envFrom: [{secretRef: {name: ${name}}}]}]}}`;
    const hook = `{apiVersion: batch/v1, kind: Job, metadata: {name: init, annotations: {helm.sh/hook: pre-install}}}`;
    const cwd = repository([releaseOf('hooked'), releaseOf('bare')], {
      ...chartNamed('hooked', { 'templates/a.yaml': pod('hooked'), 'templates/b.yaml': hook }),
      ...chartNamed('bare', { 'templates/a.yaml': pod('bare') }),
    });
    const { diagnostics } = await fleetwrightJson(['check', '--entry', 'ks.yaml', '--helm'], { cwd });
    expect(diagnostics.filter(({ code }) => code === 'missing-object')).toMatchObject([{ file: 'apps/1.yaml' }]);
  });

  it('is refused with the name of the template, the key or the dependency at fault', async () => {
    const names = ['twice', 'key', 'nil', 'stale', 'bare'];
    const cwd = repository(
      names.map((name) => releaseOf(name)),
      {
        ...chartNamed('twice', {
          'templates/one.yaml': configMap('a', 'a: b'),
          'templates/two.yaml': configMap('a', 'a: b'),
        }),
        ...chartNamed('key', { 'templates/a.yaml': configMap('a', 'size: a', 'size: b') }),
        ...chartNamed('nil', { 'templates/a.yaml': configMap('a', 'a: {{ .Values.db.host }}') }),
        ...chartNamed('bare', { 'templates/a.yaml': 'kind: ConfigMap\nmetadata: {name: a}\n' }),
        ...own('stale', needs('key', '2.0.0')),
      },
    );
    expect(messages(await render(cwd))).toEqual([
      expect.stringMatching(/^error: .*bare\/templates\/a\.yaml: a ConfigMap has no apiVersion/),
      expect.stringMatching(/^error: .*key\/templates\/a\.yaml: .*size/),
      expect.stringMatching(/^error: .*nil\/templates\/a\.yaml:7.*\.Values\.db\.host/),
      expect.stringMatching(/^error: .*dependency key asks for version "2\.0\.0", but charts\/key is 1\.0\.0/),
      expect.stringMatching(/^error: .*twice\/templates\/two\.yaml.*twice\/templates\/one\.yaml/),
    ]);
  });
});
