import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { binding, deployment, namespace, on, policy } from './support/admission.js';
import { brief, checkRepository, folder } from './support/check.js';
import { fleetwrightJson, mustRun, ROOT } from './support/cli.js';
import { tempFolder, writeTree } from './support/files.js';
import { secret } from './support/flux-repo.js';

const checkApp = (files, ...args) => checkRepository({ 'ks.yaml': [folder('app')], ...files }, ...args);
const withPolicy = (given, objects = [deployment('web')]) =>
  checkApp({ 'rules.yaml': given, 'app/a.yaml': objects }, '--policy', 'rules.yaml');
const example = (name) => ['--policy', join(ROOT, 'examples/policies', `${name}.yaml`)];
const running = (...images) => ({ containers: images.map((image, index) => ({ name: `c${index}`, image })) });

describe('the example policies', () => {
  it('refuse "latest" at the line that set it', async () => {
    const files = {
      'app/a.yaml': deployment('web', running('a:1', 'b:1', 'c:1')),
      'app/kustomization.yaml': 'resources: [a.yaml]\nimages:\n  - name: b\n    newTag: latest\n',
    };
    expect(await checkApp(files, ...example('no-latest'))).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'policy', file: 'app/kustomization.yaml', line: 4 }],
    });
  });

  it('ask for limits only in production', async () => {
    const files = {
      'app/spaces.yaml': [namespace('live', { environment: 'production' }), namespace('lab')],
      'app/live.yaml': deployment('web', {}, { namespace: 'live' }),
      'app/lab.yaml': deployment('web', {}, { namespace: 'lab' }),
    };
    expect(brief(await checkApp(files, ...example('limits-in-production')))).toEqual(['error policy app/live.yaml']);
  });

  it('take registries from their parameters', async () => {
    const files = { 'app/a.yaml': deployment('a'), 'app/b.yaml': deployment('b', running('other.example/b:1')) };
    expect((await checkApp(files, ...example('allowed-registries'))).diagnostics).toMatchObject([
      { file: 'app/b.yaml', message: expect.stringContaining('take every image from ghcr.io/ or') },
    ]);
  });
});

describe('a policy', () => {
  it('that a cluster applies needs a binding, and one that is given does not', async () => {
    const own = (...objects) => checkApp({ 'app/a.yaml': deployment('web'), 'app/rules.yaml': objects });
    expect(brief(await own(policy('a', 'false')))).toEqual([]);
    expect(brief(await own(policy('a', 'false'), binding('a')))).toEqual(['error policy app/a.yaml']);
    expect(brief(await withPolicy(policy('a', 'false')))).toEqual(['error policy app/a.yaml']);
  });

  it.each([
    ['oldObject.spec.replicas == 1', 'oldObject'],
    ["authorizer.group('').resource('pods').check('get').allowed()", 'authorizer'],
    ["request.userInfo.username == 'a'", 'user'],
    ["namespaceObject.metadata.labels.tier == 'a'", 'Namespace'],
  ])('is counted as not evaluated where it needs %s', async (expression, reason) => {
    expect(await withPolicy(policy('a', expression))).toMatchObject({
      code: 0,
      diagnostics: [],
      summary: { notEvaluated: [{ rule: 'policy "a"', reason: expect.stringContaining(reason), objects: 1 }] },
    });
  });

  it('is not evaluated on a field that an unseen CRD may default', async () => {
    const widget = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: {} };
    const given = policy('a', 'has(object.spec.size)', { matchConstraints: on('example.com', 'widgets') });
    expect(await withPolicy(given, [widget])).toMatchObject({ code: 0, summary: { notEvaluated: [{ objects: 1 }] } });
  });

  it("sees each cluster's own values in a project's Kustomizations", async () => {
    const cwd = tempFolder();
    await mustRun(process.execPath, [join(ROOT, 'bench/gen-fleet.mjs'), cwd, '4', '1']);
    const refusedIn = async (expression) => {
      const matchConstraints = on('kustomize.toolkit.fluxcd.io', 'kustomizations');
      writeTree(cwd, { 'rules.yaml': policy('a', expression, { matchConstraints }) });
      const { diagnostics } = await fleetwrightJson(['check', '--policy', 'rules.yaml'], { cwd });
      return [...new Set(diagnostics.flatMap(({ code, clusters }) => (code === 'policy' ? clusters : [])))];
    };
    const all = await refusedIn('false');
    expect(all).toHaveLength(4);
    const values = 'object.spec.?postBuild.?substitute.orValue({})';
    expect(await refusedIn(`${values}.all(key, !${values}[key].contains('${all[3]}'))`)).toEqual([all[3]]);
  });

  it('is stopped and named when it runs too long', async () => {
    const endless = 'lists.range(900).all(a, lists.range(900).all(b, lists.range(900).all(c, a + b + c >= 0)))';
    expect((await withPolicy(policy('slow', endless))).diagnostics).toMatchObject([
      { code: 'expression-stopped', message: expect.stringContaining('policy "slow" was stopped') },
    ]);
  });

  it('puts no value of a Secret in a message', async () => {
    const given = policy('a', '', {
      matchConstraints: on('', 'secrets'),
      validations: [
        { expression: 'false', messageExpression: 'object.data.token' },
        { expression: 'int(object.data.token) > 0' },
      ],
    });
    const result = await withPolicy(given, [secret('s', { stringData: { token: 'opensesame' } })]);
    expect(result.diagnostics.filter(({ code }) => code === 'policy')).toHaveLength(2);
    expect(JSON.stringify(result)).not.toMatch(new RegExp(`opensesame|${btoa('opensesame').slice(0, 10)}`));
  });

  it.each([
    ['does not compile', policy('a', 'object.spec.(')],
    ['has a misspelt field', policy('a', 'true', { validation: [] })],
    ['is missing, for a binding', binding('a')],
  ])('that %s is an error in its own file', async (_, given) => {
    expect(brief(await withPolicy(given))).toEqual(['error invalid-policy rules.yaml']);
  });

  it('is quoted in whole characters', async () => {
    const [{ message }] = (await withPolicy(policy('a', 'true 🙂'))).diagnostics;
    expect([message, message.isWellFormed()]).toEqual([expect.stringContaining('does not compile'), true]);
  });

  it('must be in every path that is given', async () => {
    const files = { 'app/a.yaml': deployment('web'), 'rules.yaml': policy('a', 'true'), 'more/notes.txt': 'a' };
    for (const path of ['more', 'nowhere'])
      expect(await checkApp(files, '--policy', 'rules.yaml', '--policy', path)).toMatchObject({
        code: 1,
        diagnostics: [{ code: 'no-policy' }],
      });
  });
});

it('holds a Pod to Pod Security with an error, and a template with a warning', async () => {
  const web = deployment('web', { hostNetwork: true }, { namespace: 'safe' });
  const result = await checkApp({
    'app/spaces.yaml': [namespace('safe', { 'pod-security.kubernetes.io/enforce': 'baseline' }), namespace('open')],
    'app/pod.yaml': { apiVersion: 'v1', kind: 'Pod', metadata: web.metadata, spec: web.spec.template.spec },
    'app/web.yaml': web,
    'app/open.yaml': deployment('web', { hostNetwork: true }, { namespace: 'open' }),
  });
  expect(brief(result)).toEqual(['error pod-security app/pod.yaml', 'warning pod-security app/web.yaml']);
});
