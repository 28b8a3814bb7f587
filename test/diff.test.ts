import { cpSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fleetwright, fleetwrightJson, ROOT } from './support/cli.js';
import { cluster, deployment, kustomization, object, outline } from './support/diff.js';
import { commitAll, editFile, git, tempCopy, tempFolder, writeTree } from './support/files.js';
import { yamlFiles } from './support/flux-repo.js';
import { lacks } from './support/programs.js';

const DEPLOYMENT = 'templates/shop/web/deployment.yaml';
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

function committedExample() {
  const cwd = tempCopy('examples/fleet');
  commitAll(cwd);
  return cwd;
}

function committedRepository(files) {
  const cwd = tempFolder(yamlFiles({ ...cluster('prod', [kustomization('app')]), ...files }));
  commitAll(cwd);
  return cwd;
}

describe('diff of a project', () => {
  it('prints what the docs show', async () => {
    const cwd = committedExample();
    editFile(cwd, 'templates/shop/template.yaml', '1.27.4', '1.27.5');
    editFile(cwd, 'templates/postgres/database/kustomization.yaml', '  - statefulset.yaml\n', '');
    const { stdout, code } = await fleetwright(['diff'], { cwd });
    expect(readFileSync(join(ROOT, 'docs/diff.md'), 'utf8')).toContain(`$ fleetwright diff\n${stdout}\`\`\``);
    expect(code).toBe(0);
  });

  it("compares with the merge base, not with the default branch's tip, and gates", async () => {
    const cwd = committedExample();
    git(cwd, 'branch', 'feature');
    editFile(cwd, DEPLOYMENT, '100m', '900m');
    commitAll(cwd);
    git(cwd, 'checkout', '-q', 'feature');
    const gate = async (level) => (await fleetwright(['diff', '--fail-on', level], { cwd })).code;
    expect(await gate('change')).toBe(0);
    editFile(cwd, DEPLOYMENT, '256Mi', '512Mi');
    expect([await gate('change'), await gate('danger')]).toEqual([1, 0]);
    editFile(cwd, DEPLOYMENT, 'matchLabels:', 'matchLabels:\n      tier: web');
    expect(await gate('danger')).toBe(1);
  });

  it('works in a subfolder, from git or from a copy of the project or the repository', async () => {
    const root = tempFolder({ 'README.md': '' });
    commitAll(root);
    const cwd = join(root, 'fleet');
    cpSync(join(ROOT, 'examples/fleet'), cwd, { recursive: true });
    const added = await fleetwrightJson(['diff'], { cwd });
    expect(added).toMatchObject({ code: 0, diagnostics: [], summary: { added: ['edge', 'production', 'staging'] } });
    expect(new Set(added.changes.map(({ action }) => action))).toEqual(new Set(['create']));

    commitAll(root);
    const copy = tempFolder();
    cpSync(cwd, join(copy, 'fleet'), { recursive: true });
    editFile(cwd, DEPLOYMENT, '256Mi', '512Mi');
    for (const base of [[], ['--base-dir', copy], ['--base-dir', join(copy, 'fleet')]]) {
      const { changes } = await fleetwrightJson(['diff', ...base], { cwd });
      expect(changes.map(({ namespace, clusters }) => `${namespace}: ${clusters}`)).toEqual([
        'shop: edge,production,staging',
        'shop-preview: staging',
      ]);
    }
  });

  it('leaves a pinned cluster alone until its pin moves', async () => {
    const cwd = committedExample();
    git(cwd, 'tag', 'v1');
    editFile(cwd, 'clusters/staging/cluster.yaml', '  git:\n', '  git:\n    tag: v1\n');
    commitAll(cwd);
    editFile(cwd, DEPLOYMENT, '256Mi', '512Mi');
    expect((await fleetwrightJson(['diff'], { cwd })).summary.reached).toEqual(['edge', 'production']);
    commitAll(cwd);
    git(cwd, 'tag', 'v2');
    editFile(cwd, 'clusters/staging/cluster.yaml', 'tag: v1', 'tag: v2');
    const report = await fleetwrightJson(['diff'], { cwd });
    expect(report.summary.reached).toEqual(['staging']);
    expect(outline(report)).toContain('update Deployment/web');
  });

  it('compares the other templates when the change mends one', async () => {
    const cwd = tempCopy('examples/fleet');
    editFile(cwd, 'templates/postgres/template.yaml', 'wait: false', 'wait: [');
    commitAll(cwd);
    editFile(cwd, 'templates/postgres/template.yaml', 'wait: [', 'wait: false');
    editFile(cwd, 'templates/shop/template.yaml', '1.27.4', '1.27.5');
    const report = await fleetwrightJson(['diff'], { cwd });
    expect([report.code, codes(report), report.summary.incomplete.length]).toEqual([0, ['base-failed'], 3]);
    expect(outline(report)).toEqual(['update Kustomization/shop-web', 'update Deployment/web']);
  });

  it('calls a new dialect a danger', async () => {
    const cwd = committedExample();
    editFile(cwd, 'kustodian.yaml', '"1.15"', '"1.0"');
    expect(outline(await fleetwrightJson(['diff'], { cwd }))).toContain(
      'update Project/example-fleet danger:dialect-changed',
    );
  });

  it('does not take a cluster that leaves a selector for one that is removed', async () => {
    const cwd = committedExample();
    editFile(cwd, 'clusters/edge/cluster.yaml', 'region: us', 'region: eu');
    expect(await fleetwrightJson(['diff', '-l', 'region=us'], { cwd })).toMatchObject({
      code: 0,
      changes: [],
      summary: { clusters: 1 },
    });
  });

  it.each(['kustodian.yaml', 'clusters/edge/cluster.yaml', 'templates/shop/template.yaml'])(
    'refuses to break %s, and lets it be mended once that is allowed',
    async (file) => {
      const cwd = committedExample();
      const good = readFileSync(join(cwd, file), 'utf8');
      writeTree(cwd, { [file]: 'a: [' });
      expect(await fleetwrightJson(['diff'], { cwd })).toMatchObject({ code: 1, changes: [] });
      commitAll(cwd);
      writeTree(cwd, { [file]: good });
      const mended = await fleetwrightJson(['diff', '--fail-on', 'danger'], { cwd });
      expect([mended.code, mended.changes, codes(mended)]).toEqual([1, [], ['base-failed']]);
      expect(mended.summary.unseen).toMatchObject([{ file }]);
      expect((await fleetwrightJson(['diff', '--fail-on', 'danger', '--allow', file], { cwd })).code).toBe(0);
    },
  );

  it('keeps what is still written by hand when a repository becomes a project', async () => {
    const cwd = tempFolder(
      yamlFiles({
        'flux/staging/flux-system/gotk-sync.yaml': kustomization('flux-system', { path: './flux/staging' }),
        'flux/staging/apps.yaml': kustomization('app'),
        'app/all.yaml': [object('PersistentVolumeClaim', 'kept'), object('PersistentVolumeClaim', 'dropped')],
      }),
    );
    commitAll(cwd);
    cpSync(join(ROOT, 'examples/fleet'), cwd, { recursive: true });
    writeTree(cwd, yamlFiles({ 'app/all.yaml': object('PersistentVolumeClaim', 'kept') }));
    const others = outline(await fleetwrightJson(['diff'], { cwd })).filter((line) => !line.startsWith('create'));
    expect(others).toEqual(['delete PersistentVolumeClaim/dropped danger:deletes-data']);
  });
});

describe('diff of a Flux repository', () => {
  it('sees untracked files, but not what git ignores or a link leads to', async () => {
    const cwd = committedRepository({
      '.gitignore': 'local.yaml\n',
      'app/a.yaml': [],
      'shared/web.yaml': deployment('web'),
    });
    symlinkSync('../shared/web.yaml', join(cwd, 'app/web.yaml'));
    commitAll(cwd);
    editFile(cwd, 'shared/web.yaml', '1.0.0', '1.0.1');
    expect(outline(await fleetwrightJson(['diff'], { cwd }))).toEqual([]);
    writeTree(
      cwd,
      yamlFiles({ 'app/new/c.yaml': object('ConfigMap', 'new'), 'app/local.yaml': object('ConfigMap', 'local') }),
    );
    expect(outline(await fleetwrightJson(['diff'], { cwd }))).toEqual(['create ConfigMap/new']);
  });

  it('takes a base folder as it is, even inside the checkout', async () => {
    const cwd = committedRepository({ 'app/web.yaml': deployment('web') });
    renameSync(committedRepository({ 'app/web.yaml': deployment('web', 'web:0.9.0') }), join(cwd, 'old'));
    writeTree(cwd, { 'old/.git': null });
    const report = await fleetwrightJson(['diff', '--base-dir', 'old', '--entry', 'clusters/prod'], { cwd });
    expect(outline(report)).toEqual(['update Deployment/web warning:major-upgrade']);
  });

  it('says how to get a base', async () => {
    const cwd = committedRepository({});
    const { code, stderr } = await fleetwright(['diff', '--base', 'origin/release'], { cwd });
    expect([code, stderr]).toEqual([1, expect.stringContaining('git fetch')]);
    expect(codes(await fleetwrightJson(['diff'], { cwd: tempFolder() }))).toEqual(['no-base']);
    expect((await fleetwright(['diff', '--base', 'main', '--base-dir', '.'], { cwd })).code).toBe(2);
  });

  it.skipIf(lacks('helm'))("follows a chart's files and values under --helm", async () => {
    const source = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };
    const spec = {
      chart: { spec: { chart: './chart', sourceRef: source } },
      valuesFrom: [{ kind: 'Secret', name: 'values' }],
    };
    const values = (password) => object('Secret', 'values', { stringData: { 'values.yaml': `password: ${password}` } });
    const cwd = committedRepository({
      ...cluster('prod', [kustomization('app'), kustomization('vault')]),
      'app/release.yaml': object('HelmRelease', 'db', { spec }),
      'vault/values.yaml': values('CANARY-old'),
      'chart/Chart.yaml': { apiVersion: 'v2', name: 'db', version: '1.0.0' },
      'chart/templates/claim.yaml': object('PersistentVolumeClaim', 'data'),
      'chart/templates/config.yaml': object('ConfigMap', 'c', { data: { login: 'me:{{ .Values.password }}' } }),
    });
    writeTree(cwd, { 'chart/templates/claim.yaml': null, ...yamlFiles({ 'vault/values.yaml': values('CANARY-new') }) });
    const report = await fleetwrightJson(['diff', '--helm'], { cwd });
    expect(outline(report)).toEqual([
      'delete PersistentVolumeClaim/data danger:deletes-data',
      'update ConfigMap/c',
      'update Secret/values',
    ]);
    expect(JSON.stringify(report)).not.toContain('CANARY');

    writeTree(cwd, { 'chart/templates/config.yaml': '{{ fail "no" }}' });
    expect(await fleetwrightJson(['diff', '--helm'], { cwd })).toMatchObject({ code: 1, summary: { deleted: 0 } });
  });
});
