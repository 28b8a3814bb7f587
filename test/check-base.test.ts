import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { check, openWorkspace } from '../src/index.js';
import { deployment, policy } from './support/admission.js';
import { brief, folder } from './support/check.js';
import { CLI, fleetwright, fleetwrightJson, ROOT, run } from './support/cli.js';
import { cluster } from './support/diff.js';
import { commitAll, git, tempFolder, writeTree } from './support/files.js';
import { configMap, gitRepository, secret, yaml, yamlFiles } from './support/flux-repo.js';
import { serveUi } from './support/ui.js';

const settings = (spec) => ({ 'fleetwright.yaml': { apiVersion: 'fleetwright/v1', kind: 'Settings', spec } });
const container = (name, fields) => ({ name, image: 'web:1', ...fields });
const misspelt = (name, ...before) => deployment(name, { containers: [...before, container('main', { imgae: 'a' })] });
const FLEET = {
  ...cluster('north', [folder('shop')]),
  ...cluster('south', [folder('quiet')]),
  'shop/web.yaml': misspelt('web'),
  'quiet/a.yaml': configMap('a'),
};

/** A repository with `before` committed and `edits` laid over it. `null` removes a file. */
function edited(before, edits = {}) {
  const cwd = tempFolder(yamlFiles(before));
  commitAll(cwd);
  const entries = Object.entries(edits);
  writeTree(cwd, Object.fromEntries(entries.filter(([, content]) => content === null)));
  return writeTree(cwd, yamlFiles(Object.fromEntries(entries.filter(([, content]) => content !== null))));
}

describe('check --base', () => {
  const since = (before, edits, ...args) =>
    fleetwrightJson(['check', '--base', 'HEAD', ...args], { cwd: edited(before, edits) });

  it.each([
    ['changes nothing', {}],
    ['moves lines and list items', { 'shop/web.yaml': [configMap('b'), misspelt('web', container('first'))] }],
    ['renames the file', { 'shop/web.yaml': null, 'shop/more/site.yaml': misspelt('web') }],
    ['adds a cluster that applies the file', cluster('west', [folder('shop')])],
    ['renames the cluster', { 'clusters/north': null, ...cluster('polar', [folder('shop')]) }],
  ])('counts an old finding, and does not list it, when the change %s', async (_, edits) => {
    expect(await since(FLEET, edits)).toMatchObject({ code: 0, diagnostics: [], summary: { old: 1, errors: 0 } });
  });

  it('reads the files at hand for a source that follows the branch which the change goes into', async () => {
    const source = (name, branch) => gitRepository(name, { url: 'https://example.com/a', ref: { branch } });
    const shop = folder('shop', { sourceRef: { kind: 'GitRepository', name: 'staging' } });
    const cwd = edited({
      ...cluster('north', [shop, source('flux-system', 'main'), source('staging', 'staging')]),
      'shop/a.yaml': configMap('a'),
    });
    git(cwd, 'branch', 'staging');
    git(cwd, 'checkout', '-q', '-b', 'change');
    writeTree(cwd, yamlFiles({ 'shop/web.yaml': misspelt('web') }));
    const ofCli = await fleetwrightJson(['check', '--base', 'staging'], { cwd });
    const ofLibrary = await check(openWorkspace(cwd), { base: 'staging' });
    for (const result of [ofCli, ofLibrary]) expect(brief(result)).toEqual(['error unknown-field shop/web.yaml']);
  });

  it('fails on the same fault in another object, and lists only that', async () => {
    expect(await since(FLEET, { 'shop/web.yaml': [misspelt('api'), misspelt('web')] })).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'unknown-field', message: expect.stringContaining('Deployment/default/api') }],
      summary: { old: 1, errors: 1 },
    });
  });

  it('fails where an old fault reaches a cluster that did not have it', async () => {
    expect(await since(FLEET, cluster('south', [folder('quiet'), folder('shop')]))).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'unknown-field', clusters: ['south'] }],
    });
  });

  it('judges both sides by a policy that the change gives to check, but never forgives a broken one', async () => {
    const given = (expression) => ({ ...settings({ policies: ['rules'] }), 'rules/a.yaml': policy('a', expression) });
    expect(await since(FLEET, given('false'))).toMatchObject({ code: 0, summary: { old: 2 } });
    const broken = await since({ ...FLEET, ...given('objcet.kind') }, {});
    expect([broken.code, ...brief(broken)]).toEqual([1, 'error invalid-policy rules/a.yaml']);
  });

  it('fails on a render that the change breaks', async () => {
    const result = await since(FLEET, { 'quiet/kustomization.yaml': 'resources: [gone.yaml]\n' });
    expect(result).toMatchObject({ code: 1, diagnostics: [{ file: 'quiet/kustomization.yaml' }] });
  });

  it('tells a failed render that moved from another that takes its place', async () => {
    const listing = (file) => `resources: [${file}]\n`;
    const before = {
      ...FLEET,
      ...cluster('south', [folder('quiet'), folder('a')]),
      'a/kustomization.yaml': listing('gone.yaml'),
    };
    const moved = {
      ...cluster('south', [folder('quiet'), folder('a', { path: './b' })]),
      a: null,
      'b/kustomization.yaml': `\n${listing('gone.yaml')}`,
    };
    expect(await since(before, moved)).toMatchObject({ code: 0, summary: { notRendered: ['flux-system/a'] } });
    const swapped = { 'a/gone.yaml': configMap('b'), 'quiet/kustomization.yaml': listing('lost.yaml') };
    expect(await since(before, swapped)).toMatchObject({
      code: 1,
      diagnostics: [{ file: 'quiet/kustomization.yaml' }],
    });
  });

  it('counts every finding as new when the base has no cluster', async () => {
    expect(await since({ 'README.md': 'empty\n' }, FLEET)).toMatchObject({ code: 1, summary: { errors: 1, old: 0 } });
  });

  it('names a revision that does not exist', async () => {
    const { code, stderr } = await fleetwright(['check', '--base', 'nowhere'], { cwd: edited(FLEET) });
    expect([code, stderr]).toEqual([1, expect.stringContaining('nowhere')]);
  });
});

describe('ignores in the settings', () => {
  const LOGINS = {
    ...cluster('north', [folder('shop')]),
    ...cluster('south', [folder('shop')]),
    'shop/demo/login.yaml': secret('demo', { stringData: { password: 'sesame' } }),
    'shop/login.yaml': secret('real', { stringData: { password: 'sesame' } }),
  };
  const ignoring = (...entries) => settings({ ignore: entries.map((entry) => ({ reason: 'a test', ...entry })) });
  const check = (files, ...args) => fleetwrightJson(['check', ...args], { cwd: tempFolder(yamlFiles(files)) });
  const where = ({ diagnostics }) => diagnostics.map(({ file, clusters }) => `${file} ${clusters}`);

  it.each([
    [{ path: 'shop/demo/**' }, ['shop/login.yaml north,south']],
    [{ path: './shop/demo/' }, ['shop/login.yaml north,south']],
    [{ object: 'Secret/*/real' }, ['shop/demo/login.yaml north,south']],
    [{ clusters: ['n*'] }, ['shop/demo/login.yaml south', 'shop/login.yaml south']],
    [{ path: 'shop/demo', clusters: ['south'] }, ['shop/demo/login.yaml north', 'shop/login.yaml north,south']],
  ])('hold only within %j', async (scope, left) => {
    expect(where(await check({ ...LOGINS, ...ignoring({ code: 'clear-secret', ...scope }) }))).toEqual(left);
  });

  it('warn of one that matches nothing, unless some clusters were left out', async () => {
    const files = { ...LOGINS, ...ignoring({ code: 'clear-secret', path: 'shop' }, { code: 'policy', path: 'shop' }) };
    expect(await check(files)).toMatchObject({
      code: 0,
      diagnostics: [{ severity: 'warning', code: 'unused-ignore', file: 'fleetwright.yaml' }],
      summary: { ignored: 2 },
    });
    expect((await check(files, '-c', 'north')).diagnostics).toEqual([]);
  });

  it('need a reason', async () => {
    const result = await check({ ...LOGINS, ...settings({ ignore: [{ code: 'clear-secret', path: 'shop' }] }) });
    expect(result).toMatchObject({ code: 1, diagnostics: [{ message: expect.stringContaining('reason') }] });
  });

  it('never hide a failed render', async () => {
    const broken = { ...LOGINS, 'shop/kustomization.yaml': 'resources: [gone.yaml]\n' };
    const [{ code }] = (await check(broken)).diagnostics;
    expect(await check({ ...broken, ...ignoring({ code, path: 'shop' }) })).toMatchObject({
      code: 1,
      diagnostics: [{ code }],
    });
  });

  describe('in diff and ui', () => {
    const claim = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'data', namespace: 'default' } };
    const scaled = (replicas) => ({ ...deployment('web'), spec: { ...deployment('web').spec, replicas } });
    const before = { ...LOGINS, 'shop/web.yaml': scaled(2), 'shop/claim.yaml': yaml(claim) };
    const edits = { 'shop/web.yaml': scaled(0), 'shop/claim.yaml': null };
    const risksIn = ({ changes }) => changes.flatMap(({ risks }) => risks);

    it('leave out a warning, but no danger', async () => {
      const plain = risksIn(await fleetwrightJson(['diff', '--base', 'HEAD'], { cwd: edited(before, edits) }));
      expect(plain.map(({ severity }) => severity).sort()).toEqual(['danger', 'warning']);
      const entries = [...plain, { code: 'clear-secret' }].map(({ code }) => ({ code, path: 'shop' }));
      const cwd = edited({ ...before, ...ignoring(...entries) }, edits);

      const report = await fleetwrightJson(['diff', '--base', 'HEAD', '--fail-on', 'danger'], { cwd });
      expect(risksIn(report)).toEqual(plain.filter(({ severity }) => severity === 'danger'));
      expect(report.code).not.toBe(0);
      expect(report.changes).toHaveLength(2);

      const { api } = await serveUi(cwd);
      const { findings } = (await api('/findings')).body;
      expect(findings.map(({ code }) => code)).toEqual(['unused-ignore']);
      const changes = JSON.stringify((await api('/changes?base=HEAD')).body);
      for (const { severity, message } of plain)
        expect(changes.includes(JSON.stringify(message)), message).toBe(severity === 'danger');
    });
  });
});

it('takes an old repository to a required check, by the commands of the manual', async () => {
  const cwd = edited({
    ...FLEET,
    ...cluster('west', [folder('apps')]),
    'apps/demo/login.yaml': secret('demo', { stringData: { password: 'sesame' } }),
    'apps/old.yaml': deployment('old', { containers: [container('main', { image: 'old:latest' })] }),
  });
  const page = readFileSync(join(ROOT, 'docs/ci.md'), 'utf8')
    .split(/^## /m)
    .find((section) => section.startsWith('Starting in'));
  const results = [];
  for (const [, language, body] of page.matchAll(/^```(\w+)\n(.*?)^```$/gms)) {
    const script = language === 'sh' ? body : /^\$ (.*)/.exec(body)[1];
    const define = `fleetwright() { '${process.execPath}' '${CLI}' "$@"; }`;
    const { code, stderr } = await run('sh', ['-ec', `${define}\n${script}`], { cwd });
    results.push([code, /: (\d+ errors?, .*)\.$/m.exec(stderr)?.[1]]);
  }
  expect(results).toEqual([
    [1, '2 errors, 0 warnings'],
    [0, '0 errors, 0 warnings, 2 already in the base'],
    [0, '0 errors, 0 warnings, 1 ignored, 2 already in the base'],
    [0, undefined],
  ]);
  expect(readFileSync(join(cwd, '.github/workflows/fleetwright.yaml'), 'utf8')).toMatch(/check .*--base/);

  commitAll(cwd);
  writeTree(cwd, { 'apps/new.yaml': deployment('new', { containers: [container('main', { image: 'new:latest' })] }) });
  expect(brief(await fleetwrightJson(['check', '--base', 'main'], { cwd }))).toEqual(['error policy apps/new.yaml']);
});

describe('reports for code scanning', () => {
  it('print one document, and keep the exit code', async () => {
    const cwd = edited(FLEET);
    const sarif = await fleetwright(['check', '--format', 'sarif'], { cwd });
    expect(JSON.parse(sarif.stdout).runs[0].results).toMatchObject([{ ruleId: 'unknown-field', level: 'error' }]);
    const gitlab = await fleetwright(['check', '--format', 'gitlab'], { cwd });
    expect(JSON.parse(gitlab.stdout)).toMatchObject([
      { check_name: 'unknown-field', location: { path: 'shop/web.yaml' } },
    ]);
    expect([sarif.code, gitlab.code]).toEqual([1, 1]);
  });
});
