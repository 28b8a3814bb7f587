import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseYaml } from '../src/yaml/parse.js';
import { brief, checkRepository, folder, helmRelease } from './support/check.js';
import { mustRun } from './support/cli.js';
import { tempFolder } from './support/files.js';
import { configMap, secret, yaml } from './support/flux-repo.js';
import { lacks } from './support/programs.js';

const WIDGET_CRD = readFileSync(new URL('fixtures/check/widget-crd.yaml', import.meta.url), 'utf8');
const widget = (spec) => ({
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  metadata: { name: 'w', namespace: 'default' },
  spec,
});

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: default}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: main
          image: nginx
          env:
            - name: PORT
              value: "80"
`;

/** Checks one file, applied by a Kustomization with these variables. */
const checkApp = (content, substitute, ...args) =>
  checkRepository(
    { 'ks.yaml': [folder('app', substitute && { postBuild: { substitute } })], 'app/a.yaml': content },
    ...args,
  );

describe('schemas', () => {
  it('passes a sound object, and counts it', async () => {
    const result = await checkApp(DEPLOYMENT);
    expect(result).toMatchObject({ code: 0, diagnostics: [], summary: { clusters: 1, kustomizations: 1, objects: 2 } });
  });

  it('reports every fault at its line', async () => {
    const { code, diagnostics } = await checkApp(DEPLOYMENT.replace('replicas', 'replica').replace('"80"', '80'));
    expect(code).toBe(1);
    expect(diagnostics).toMatchObject([
      { code: 'unknown-field', file: 'app/a.yaml', line: 5, column: 3, hint: 'Did you mean "replicas"?' },
      { code: 'wrong-type', line: 15, message: expect.stringContaining('env[0].value must be a string, not a number') },
    ]);
  });

  it('points at the patch that brought a field, once for all the objects that it breaks', async () => {
    const { diagnostics } = await checkRepository({
      'ks.yaml': [folder('app')],
      'app/kustomization.yaml':
        'resources: [a.yaml, b.yaml]\npatches: [{path: patch.yaml, target: {kind: Deployment}}]\n',
      'app/a.yaml': DEPLOYMENT,
      'app/b.yaml': DEPLOYMENT.replace('name: web', 'name: api'),
      'app/patch.yaml': 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: any}\nspec:\n  pause: true\n',
    });
    expect(diagnostics).toMatchObject([
      { file: 'app/patch.yaml', line: 5, message: expect.stringContaining('and 1 other object') },
    ]);
  });

  it('names the replacement of a removed API, unless the cluster runs a Flux that has it', async () => {
    const release = [{ ...helmRelease('a'), apiVersion: 'helm.toolkit.fluxcd.io/v2beta2' }];
    const [now, earlier] = await Promise.all([
      checkApp(release),
      checkApp(release, undefined, '--flux-version', '2.6'),
    ]);
    expect(now.diagnostics).toMatchObject([
      { code: 'removed-api', line: 1, hint: expect.stringContaining('helm.toolkit.fluxcd.io/v2,') },
    ]);
    expect(earlier).toMatchObject({ diagnostics: [], summary: { kindsWithoutSchema: [{ kind: 'HelmRelease' }] } });
  });

  it.skipIf(lacks('flux'))("passes Flux's own manifests, and judges by their CRDs", async () => {
    const components = await mustRun('flux', ['install', '--export']);
    const checkWith = (text) =>
      checkRepository({
        'ks.yaml': [folder('app')],
        'app/flux.yaml': text,
        'app/a.yaml': [helmRelease('a', { maxHistory: 1 })],
      });
    expect(brief(await checkWith(components))).toEqual([]);
    expect(brief(await checkWith(components.replace('maxHistory:', 'history:')))).toEqual([
      'error unknown-field app/a.yaml',
    ]);
  });

  it('only warns of a field that a newer Flux may have', async () => {
    const result = await checkApp(
      [helmRelease('a', { brandNewThing: true, timout: '1m' })],
      undefined,
      '--flux-version',
      '2.99',
    );
    expect(brief(result)).toEqual(['warning unknown-field app/a.yaml', 'error unknown-field app/a.yaml']);
  });

  it('only warns of a removed API where bootstrap files hide which Flux runs', async () => {
    const result = await checkRepository({
      'ks.yaml': [folder('app')],
      'flux-system/gotk-components.yaml': '# Filled in by flux bootstrap.\n',
      'app/a.yaml': [{ ...helmRelease('a'), apiVersion: 'helm.toolkit.fluxcd.io/v2beta2' }],
    });
    expect(brief(result)).toEqual(['warning removed-api app/a.yaml']);
  });

  it('knows the fields of Flux 2.9 and the kinds that its operator adds', async () => {
    const spec = { providerRef: { name: 'chat' }, eventSources: [{ kind: 'FluxInstance', name: '*' }] };
    const alert = { ...helmRelease('a'), apiVersion: 'notification.toolkit.fluxcd.io/v1beta3', kind: 'Alert', spec };
    const objects = [alert, helmRelease('a', { valuesFrom: [{ kind: 'Secret', name: 'a', literal: true }] })];
    expect(brief(await checkApp(objects))).toEqual(['warning unknown-field app/a.yaml']);
    expect(brief(await checkApp(objects, undefined, '--flux-version', '2.9'))).toEqual([]);
  });

  it('takes a partial object that is merged into a live one', async () => {
    const annotations = { 'kustomize.toolkit.fluxcd.io/ssa': 'merge' };
    const metadata = { name: 'coredns', namespace: 'kube-system', annotations };
    expect(
      brief(await checkApp([{ apiVersion: 'apps/v1', kind: 'Deployment', metadata, spec: { replicas: 3 } }])),
    ).toEqual([]);
  });

  it('counts a kind that has no schema', async () => {
    const { code, summary } = await checkApp([widget({ size: 'big' })]);
    expect([code, summary.kindsWithoutSchema]).toEqual([
      0,
      [{ apiVersion: 'example.com/v1', kind: 'Widget', objects: 1 }],
    ]);
  });

  it.each([
    ['that the cluster applies', { 'app/crd.yaml': WIDGET_CRD }, []],
    ['that lies in the repository', { 'vendor/crd.yml': WIDGET_CRD }, []],
    ['in a folder outside it', {}, ['--crds', () => tempFolder({ 'deep/crd.yaml': WIDGET_CRD })]],
    ['in a List', { 'all.json': { kind: 'List', items: parseYaml(WIDGET_CRD) } }, ['--crds', 'all.json']],
  ])('uses a CRD %s', async (_where, files, args) => {
    const repository = { 'ks.yaml': [folder('app')], 'app/a.yaml': [widget({ size: 'big' })], ...files };
    const result = await checkRepository(repository, ...args.map((arg) => (typeof arg === 'string' ? arg : arg())));
    expect(brief(result)).toEqual(['error wrong-type app/a.yaml']);
  });

  it('is not held up by a pattern that backtracks', async () => {
    const crd = WIDGET_CRD.replace(/pattern: '.*', maxLength: 8/, () => "pattern: '^([a-z]+-?)+$'");
    const result = await checkApp(`${crd}---\n${yaml(widget({ size: 1, code: `${'a'.repeat(60)}!` }))}`);
    expect(brief(result)).toEqual(['error invalid-value app/a.yaml']);
  });

  it.skipIf(lacks('helm'))("checks a chart's objects with --helm, and uses its CRDs", async () => {
    const result = await checkRepository(
      {
        'ks.yaml': [folder('app')],
        'app/release.yaml': [helmRelease('chart')],
        'app/widget.yaml': [widget({ size: 0 })],
        'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0\n',
        'chart/crds/widget.yaml': WIDGET_CRD,
        'chart/templates/web.yaml': DEPLOYMENT.replace('replicas: 1', 'replicas: {{ 1 | quote }}'),
      },
      '--helm',
    );
    expect(brief(result).sort()).toEqual([
      'error invalid-value app/widget.yaml',
      'error wrong-type app/release.yaml',
      'warning crd-order app/widget.yaml',
    ]);
  });

  it('refuses an incomplete CRD', async () => {
    const crds = tempFolder({ 'crd.yaml': WIDGET_CRD.replace('group:', 'grop:') });
    const { diagnostics } = await checkApp(DEPLOYMENT, undefined, '--crds', crds);
    expect(diagnostics).toMatchObject([{ code: 'no-crds', line: 5, message: expect.stringContaining('spec.group') }]);
  });

  it.each(['missing.yaml', 'ks.yaml'])('fails where --crds %s gives no CRD', async (path) => {
    expect(await checkApp(DEPLOYMENT, undefined, '--crds', path)).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'no-crds' }],
    });
  });
});

describe('variables', () => {
  const usingPort = DEPLOYMENT.replace('"80"', '"${port}"');
  const withValues = (values) => `${yaml(helmRelease('a'))}  values:\n    ${values}\n`;

  it('takes a number where the schema wants one, quoted or not', async () => {
    expect(brief(await checkApp(DEPLOYMENT.replace('replicas: 1', 'replicas: "${n1}"'), { n1: '3' }))).toEqual([]);
  });

  it('reports many undefined variables of one Kustomization as one finding', async () => {
    const data = Object.fromEntries([...'abcdefghi'].map((name) => [name, `is \${${name}} or \${v}`]));
    expect(brief(await checkApp([configMap('a', data)], { v: 'a' }))).toEqual([
      'warning undefined-variable app/a.yaml',
    ]);
  });

  it("reports a substitution that breaks a schema's type once", async () => {
    const { diagnostics } = await checkApp(usingPort, { port: '8080' });
    expect(diagnostics).toMatchObject([{ severity: 'error', code: 'type-change', line: 15 }]);
  });

  it.each([
    ['tag: "${v}"', '1.20', 'error'],
    ['tag: ${v}', '1.20', 'error'],
    ['answer: "${v}"', 'no', 'error'],
    ['port: "${v}"', '80', 'warning'],
    ['name: "${v}"', '', 'warning'],
    ['ratio: ${v}', '0.50', 'warning'],
    ['port: ${v}', '80', undefined],
    ['enabled: ${v}', 'yes', undefined],
    ['hosts: ${v}', '[a, b]', undefined],
  ])('judges the Helm value %s with %j: %s', async (line, v, severity) => {
    expect(brief(await checkApp(withValues(line), { v }))).toEqual(
      severity ? [`${severity} type-change app/a.yaml`] : [],
    );
  });

  it.skipIf(lacks('flux')).each(['1.20', 'no', '{"a": 1}'])(
    'gives a fix that keeps %s a string in Flux',
    async (port) => {
      const { diagnostics } = await checkApp(usingPort, { port });
      const fixed = usingPort.replace('"${port}"', () => /write (.*)\.$/.exec(diagnostics[0].hint)[1]);
      expect(brief(await checkApp(fixed, { port }, '--flux-version', '2.9'))).toEqual([]);

      const cwd = tempFolder({
        'ks.yaml': folder('app', { postBuild: { substitute: { port } } }),
        'app/a.yaml': fixed,
      });
      const args = [
        'build',
        'ks',
        'app',
        '--path',
        'app',
        '--kustomization-file',
        'ks.yaml',
        '--dry-run',
        '--strict-substitute',
      ];
      const [built] = parseYaml(await mustRun('flux', args, { cwd }), undefined, 'kubernetes');
      expect(built.spec.template.spec.containers[0].env[0].value).toBe(port);
    },
  );

  it('warns of an undefined variable, which Flux 2.9 makes an error that cannot be ignored', async () => {
    const files = [configMap('a', { a: '${domain}', b: 'x.${domian}', c: '${other:=x}', d: '$${kept}' })];
    const [lax, strict] = await Promise.all([
      checkApp(files, { domain: 'a' }),
      checkApp(files, { domain: 'a' }, '--flux-version', '2.9', '--ignore', 'undefined-variable'),
    ]);
    const finding = { code: 'undefined-variable', line: 8, hint: expect.stringContaining('Did you mean "domain"?') };
    expect(lax).toMatchObject({ code: 0, diagnostics: [{ ...finding, severity: 'warning' }] });
    expect(strict).toMatchObject({ code: 1, diagnostics: [{ ...finding, severity: 'error' }] });
  });

  it('makes one error of an undefined variable and the field that it breaks', async () => {
    const result = await checkApp([helmRelease('a', { releaseName: '${name}', timeout: '${wait}' })], { name: 'a' });
    expect(brief(result)).toEqual(['error undefined-variable app/a.yaml']);
  });

  it("gives the fix where a parent turns its child's variable into a number", async () => {
    const result = await checkRepository({
      'ks.yaml': [folder('parent', { postBuild: { substitute: { port: '80' } } })],
      'parent/child.yaml': [folder('app', { postBuild: { substitute: { port: '${port}' } } })],
      'app/a.yaml': [configMap('a', { url: 'a:${port}' })],
    });
    expect(brief(result)).toEqual(['error type-change parent/child.yaml']);
  });

  it('leaves alone a field whose variable is unknown offline', async () => {
    const postBuild = { substituteFrom: [{ kind: 'Secret', name: 'elsewhere' }] };
    const result = await checkRepository({
      'ks.yaml': [folder('app', { postBuild })],
      'app/a.yaml': DEPLOYMENT.replace('replicas: 1', 'replicas: ${replicas}').replace(
        'nginx',
        'nginx\n          imagePullPolice: ${policy}',
      ),
    });
    expect(result.diagnostics.filter(({ file }) => file === 'app/a.yaml')).toMatchObject([{ code: 'unknown-field' }]);
  });

  it('warns of an unused variable, but not of a lone one that turns defaults on', async () => {
    const files = [configMap('a', { a: '${used:=x}' })];
    expect(brief(await checkApp(files, { used: 'a', spare: 'b' }))).toEqual(['warning unused-variable ks.yaml']);
    expect(brief(await checkApp(files, { spare: 'b' }))).toEqual([]);
  });
});

describe('Secrets', () => {
  it.each([
    ['text', { stringData: { password: 'hunter2' } }, 'error'],
    ['base64', { data: { anything: btoa('hunter2') } }, 'error'],
    ['a password beside a variable', { stringData: { a: '${v}', password: 'hunter2' } }, 'error'],
    ['a settings file', { stringData: { 'values.yaml': 'replicas: 1\n' } }, 'warning'],
    ['a settings file with a password', { stringData: { 'values.yaml': 'password: hunter2\n' } }, 'error'],
    ['variables and settings', { stringData: { password: '${v}', url: 'db://a:${v}@b', database: 'shop' } }],
    ['a count and a duration', { stringData: { WORKERS: '4', SYNC_PERIOD: '1h30m' } }],
    ['a short password', { stringData: { password: '123' } }, 'error'],
    ['placeholders', { stringData: { password: 'PLACEHOLDER', cloud: '[default]\nsecret_key=<your key>\n' } }],
    ['a password beside a placeholder', { stringData: { cloud: 'id=PLACEHOLDER\ntoken=hunter2\n' } }, 'error'],
    ['a certificate', { stringData: { 'ca.crt': 'public' } }],
    ['nothing', { type: 'kubernetes.io/service-account-token', stringData: { token: '' } }],
  ])('judges one that holds %s', async (_what, fields, severity) => {
    const result = await checkApp([secret('s', fields), configMap('a', { a: '${v}' })], { v: 'a' });
    expect(brief(result)).toEqual(severity ? [`${severity} clear-secret app/a.yaml`] : []);
    expect(JSON.stringify(result)).not.toMatch(/hunter2|aHVudGVyMg/);
  });

  it('finds one that a generator makes', async () => {
    const result = await checkRepository({
      'ks.yaml': [folder('app')],
      'app/kustomization.yaml': 'namespace: default\nsecretGenerator:\n  - {name: a, literals: [password=hunter2]}\n',
    });
    expect(result.diagnostics).toMatchObject([{ code: 'clear-secret', file: 'app/kustomization.yaml', line: 3 }]);
  });

  it('passes one that SOPS encrypted', async () => {
    const cipher = 'ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]';
    const result = await checkRepository({
      'ks.yaml': [folder('app', { decryption: { provider: 'sops' } })],
      'app/a.yaml': [secret('s', { data: { password: cipher }, sops: { mac: cipher, version: '3.9.0' } })],
    });
    expect(brief(result)).toEqual([]);
  });

  it("keeps a Secret's value out of findings about the objects that it was substituted into", async () => {
    const { diagnostics } = await checkRepository(
      {
        'ks.yaml': [folder('app', { postBuild: { substituteFrom: [{ kind: 'Secret', name: 's' }] } })],
        'held.yaml': [secret('s', { stringData: { port: '987654', word: 'Hunter2' } })],
        'app/a.yaml': DEPLOYMENT.replace('"80"', '"${port}"').replace(
          '{name: web, namespace: default}',
          '{name: "${word}", namespace: default}',
        ),
        'app/b.yaml': [configMap('b', { '${word}': 1 })],
      },
      '--assume',
      'held.yaml',
    );
    expect(diagnostics.map(({ code }) => code)).toEqual(['invalid-value', 'type-change', 'wrong-type']);
    expect(JSON.stringify(diagnostics)).not.toMatch(/987654|hunter2/i);
  });
});
