import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { RULE_CODES } from '../src/check/codes.js';
import { brief } from './support/check.js';
import { fleetwright, fleetwrightJson, mustRun, ROOT } from './support/cli.js';
import { commitAll, readTree, tempFolder, writeTree } from './support/files.js';
import { configMap, yaml } from './support/flux-repo.js';

const resource = (kind, name, spec) => yaml({ apiVersion: 'kustodian.io/v1', kind, metadata: { name }, spec });
const project = (spec) => resource('Project', 'fleet', { compatibility: '1.15', ...spec });
const template = (part, spec) =>
  resource('Template', 'shop', { kustomizations: [{ name: 'app', path: './app', ...part }], ...spec });
const cluster = (name, values, spec) =>
  resource('Cluster', name, {
    git: { owner: 'example', repository: 'fleet' },
    templates: [{ name: 'shop', values }],
    ...spec,
  });

const MANIFEST = 'templates/shop/app/map.yaml';
const TEMPLATE = 'templates/shop/template.yaml';
const level = { name: 'level', default: 'info' };

const fleet = (files) =>
  tempFolder({
    'kustodian.yaml': project(),
    [TEMPLATE]: template({ substitutions: [level] }),
    [MANIFEST]: yaml(configMap('shop', { level: '${level}' })),
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`clusters/${name}/cluster.yaml`, cluster(name)])),
    ...files,
  });
const check = (files, ...args) => fleetwrightJson(['check', ...args], { cwd: fleet(files) });

const MISSPELT = { [MANIFEST]: yaml({ ...configMap('shop', { level: '${level}' }), imutable: true }) };

describe('check in a project', () => {
  it('passes a sound one under either name, and writes nothing', async () => {
    const cwd = fleet();
    const before = readTree(cwd);
    const { code, stdout, stderr } = await fleetwright(['validate'], { cwd });
    expect([code, stdout, stderr]).toEqual([
      0,
      '',
      'Checked 9 objects in 3 Kustomizations of 3 clusters: 0 errors, 0 warnings.\n',
    ]);
    expect(readTree(cwd)).toEqual(before);
  });

  it('passes the example and the benchmark fleet', async () => {
    const generated = join(tempFolder(), 'fleet');
    await mustRun(process.execPath, [join(ROOT, 'bench/gen-fleet.mjs'), generated, '6', '12']);
    for (const cwd of [join(ROOT, 'examples/fleet'), generated]) {
      const result = await fleetwrightJson(['check'], { cwd });
      expect([result.code, brief(result).filter((line) => RULE_CODES.includes(line.split(' ')[1]))]).toEqual([0, []]);
    }
  });

  it('reports a fault once, with the selected clusters that it reaches', async () => {
    const files = { ...MISSPELT, 'clusters/b/cluster.yaml': cluster('b', { level: 'debug' }) };
    expect((await check(files)).diagnostics).toMatchObject([
      { code: 'unknown-field', file: MANIFEST, clusters: ['a', 'b', 'c'] },
    ]);
    expect((await check(files, '-c', 'b')).diagnostics).toMatchObject([{ clusters: ['b'] }]);
  });

  it('names only the clusters whose value is at fault, and where it is set', async () => {
    const { diagnostics } = await check({
      'clusters/b/cluster.yaml': cluster('b', { level: '2' }),
      'clusters/c/cluster.yaml': cluster('c', { level: '3' }),
    });
    expect(diagnostics).toMatchObject([
      {
        code: 'type-change',
        file: MANIFEST,
        line: 7,
        clusters: ['b', 'c'],
        hint: expect.stringContaining('clusters/b/cluster.yaml:12'),
      },
    ]);
  });

  it('does not show a literal that stands in for a secret', async () => {
    const { diagnostics } = await check({
      [TEMPLATE]: template({ substitutions: [{ name: 'level', secret: 'levels' }] }),
      'clusters/a/cluster.yaml': cluster('a', { level: '987654' }),
    });
    expect(diagnostics.map(({ code }) => code)).toEqual(['secret-overridden', 'type-change']);
    expect(JSON.stringify(diagnostics)).not.toContain('987654');
  });

  it('makes an error of an undefined variable, and a warning of an unused declaration', async () => {
    const result = await check({ [MANIFEST]: yaml(configMap('shop', { level: 'at ${levle}' })) });
    expect(brief(result)).toEqual([`error undefined-variable ${MANIFEST}`, `warning unused-variable ${TEMPLATE}`]);
  });

  it('finds an undefined variable in a template that Flux does not substitute', async () => {
    const result = await check({
      'kustodian.yaml': project({ compatibility: '1.0' }),
      [TEMPLATE]: template(),
      [MANIFEST]: yaml(configMap('shop', { level: '${level}', script: 'cd ${HOME}\nls\n' })),
    });
    expect(result.diagnostics).toMatchObject([{ severity: 'error', code: 'undefined-variable', line: 7 }]);
  });

  it("takes a template's version as used if one of its kustomizations uses it", async () => {
    const versions = [{ ...level, registry: { image: 'nginx' } }];
    const kustomizations = ['app', 'other'].map((name) => ({ name, path: `./${name}` }));
    const other = { 'templates/shop/other/map.yaml': yaml(configMap('other')) };
    expect(brief(await check({ [TEMPLATE]: template({}, { versions, kustomizations }), ...other }))).toEqual([]);
  });

  it('only warns of a raw dependency, at its line', async () => {
    const depends_on = [{ raw: { name: 'base', namespace: 'platform' } }];
    const { diagnostics } = await check({ [TEMPLATE]: template({ depends_on, substitutions: [level] }) });
    expect(diagnostics).toMatchObject([{ severity: 'warning', code: 'missing-dependency', file: TEMPLATE, line: 10 }]);
  });

  it("reports a broken cluster beside the others' faults", async () => {
    const { code, diagnostics, summary } = await check({
      ...MISSPELT,
      'clusters/a/cluster.yaml': cluster('a', {}, { domian: 'x' }),
    });
    expect([code, summary.failedClusters]).toEqual([1, ['a']]);
    expect(diagnostics).toMatchObject([{ file: 'clusters/a/cluster.yaml' }, { file: MANIFEST, clusters: ['b', 'c'] }]);
  });

  it('fails on a stale generated folder', async () => {
    const cwd = fleet();
    expect((await fleetwright(['build'], { cwd })).code).toBe(0);
    commitAll(cwd);
    expect(brief(await fleetwrightJson(['check'], { cwd }))).toEqual([]);
    writeTree(cwd, { 'clusters/b/cluster.yaml': cluster('b', { level: 'debug' }) });
    expect(await fleetwrightJson(['check'], { cwd })).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'stale-output', clusters: ['b'] }],
    });
    expect((await fleetwrightJson(['check', '-c', 'a'], { cwd })).code).toBe(0);
  });

  it("judges the base's generated folder by the base's files", async () => {
    const cwd = fleet();
    await fleetwright(['build'], { cwd });
    commitAll(cwd);
    // Built after the first edit and not after the second, so that today's output fits neither side.
    writeTree(cwd, { 'clusters/b/cluster.yaml': cluster('b', { level: 'debug' }) });
    await fleetwright(['build'], { cwd });
    writeTree(cwd, { 'clusters/b/cluster.yaml': cluster('b', { level: 'warn' }) });
    expect(await fleetwrightJson(['check', '--base', 'HEAD'], { cwd })).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'stale-output', clusters: ['b'] }],
    });
  });

  it('finds the output of a cluster that is gone, and a file in the way of a build', async () => {
    const cwd = fleet();
    await fleetwright(['build'], { cwd });
    rmSync(join(cwd, 'clusters/c'), { recursive: true });
    expect((await fleetwrightJson(['check'], { cwd })).diagnostics).toMatchObject([
      { code: 'stale-output', clusters: ['c'], message: expect.stringContaining('no longer part of the build') },
    ]);
    expect((await fleetwrightJson(['check', '-c', 'a'], { cwd })).code).toBe(0);
    writeTree(cwd, { 'generated/a/objects.yaml': yaml(configMap('mine')) });
    expect((await fleetwrightJson(['check'], { cwd })).diagnostics).toMatchObject([{ code: 'foreign-file' }]);
  });

  it('judges a generated folder that is a link', async () => {
    const cwd = fleet();
    await fleetwright(['build'], { cwd });
    renameSync(join(cwd, 'generated'), join(cwd, 'out'));
    symlinkSync('out', join(cwd, 'generated'));
    writeTree(cwd, { 'clusters/b/cluster.yaml': cluster('b', { level: 'debug' }) });
    const { diagnostics } = await fleetwrightJson(['check'], { cwd });
    expect(diagnostics).toMatchObject([{ code: 'stale-output', clusters: ['b'] }]);
  });

  it('finds a template file that Flux would apply with the manifests', async () => {
    const result = await check({ [TEMPLATE]: template({ path: '.', substitutions: [level] }) });
    expect(brief(result)).toEqual([`error unknown-api ${TEMPLATE}`]);
  });

  it('prints GitHub annotations', async () => {
    const { code, stdout } = await fleetwright(['check', '--format', 'github'], { cwd: fleet(MISSPELT) });
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /^::error file=templates\/shop\/app\/map.yaml,line=8,col=1,title=unknown-field::.*In: a, b, c.*\n$/,
    );
  });
});

describe('check on several threads', () => {
  // With as many threads as clusters, each thread gets one.
  const both = (cwd, ...args) =>
    Promise.all(['1', '3'].map((count) => fleetwrightJson(['check', '--threads', count, ...args], { cwd })));
  const patch = (name) => ({ patch: '- {op: add, path: /data/a, value: b}', target: { kind: 'ConfigMap', name } });

  it('finds the same as on one, also where a rule needs every cluster', async () => {
    const cwd = fleet({
      ...MISSPELT,
      [TEMPLATE]: template({ substitutions: [level, { name: 'idle', default: 'x' }] }),
      'templates/shop/app/widget.yaml': yaml({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'w' } }),
      'clusters/c/cluster.yaml': cluster('c', { level: 'debug' }, { flux: { patches: [patch('shop'), patch('x')] } }),
      'schemas/example.com/widget_v1.json': '{',
    });
    await fleetwright(['build'], { cwd });
    commitAll(cwd);
    const [one, three] = await both(cwd, '--schemas', 'schemas');
    expect(one.diagnostics.map(({ code }) => code)).toEqual(
      expect.arrayContaining(['invalid-schema', 'unknown-field', 'unused-variable', 'unmatched-patch']),
    );
    expect(three).toEqual(one);

    writeTree(cwd, { 'clusters/b/cluster.yaml': cluster('b', { level: '1' }) });
    const [old, oldOnThree] = await both(cwd, '--base', 'HEAD', '--ignore', 'unused-variable');
    expect(old).toMatchObject({
      diagnostics: [{ code: 'stale-output' }, { code: 'type-change' }],
      summary: { old: 1 },
    });
    expect(oldOnThree).toEqual(old);
  });

  it.each([
    ['a cluster that does not compile', { 'clusters/c/cluster.yaml': cluster('c', { levle: 'x' }) }],
    ['two clusters of one name', { 'clusters/d/cluster.yaml': cluster('c') }],
    [
      'a fault that ends the run',
      {
        'fleetwright.yaml': yaml({
          apiVersion: 'fleetwright/v1',
          kind: 'Settings',
          spec: { clusters: [{ name: 'c', assume: ['gone.yaml'] }] },
        }),
      },
    ],
  ])('reports %s as one thread does', async (_, files) => {
    const [one, three] = await both(fleet(files));
    expect(one.code).toBe(1);
    expect(three).toEqual(one);
  });
});

describe('silencing', () => {
  it('takes a code from the command line or the project, and counts what it left out', async () => {
    const silenced = { code: 0, diagnostics: [], summary: { ignored: 1 } };
    expect(await check(MISSPELT, '--ignore', 'crd-order,unknown-field')).toMatchObject(silenced);
    expect(
      await check({ ...MISSPELT, 'kustodian.yaml': project({ check: { ignore: ['unknown-field'] } }) }),
    ).toMatchObject(silenced);
  });

  it('refuses a misspelt rule', async () => {
    const { code, stderr } = await fleetwright(['check', '--ignore', 'unknown-feild'], { cwd: fleet() });
    expect([code, stderr]).toEqual([2, expect.stringContaining('Did you mean "unknown-field"?')]);
    expect(await check({ 'kustodian.yaml': project({ check: { ignore: ['crd_order'] } }) })).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'unknown-rule', file: 'kustodian.yaml', line: 9 }],
    });
  });

  it('takes the code of any warning that an earlier stage gives', async () => {
    const result = await check({ 'clusters/new/clusters.yaml': 'a: b' }, '--ignore', 'misnamed-file,unused-value');
    expect(result).toMatchObject({ code: 0, diagnostics: [], summary: { ignored: 1 } });
  });

  it('cannot hide a failure to load or render', async () => {
    const all = [...RULE_CODES, 'yaml-syntax'].join(',');
    expect((await check({ [MANIFEST]: 'a: [' }, '--ignore', all)).code).toBe(1);
    expect((await check({ [TEMPLATE]: template({ depends_on: ['app'] }) }, '--ignore', all)).code).toBe(1);
  });

  it("reads the project's CRDs, and names a path that has none", async () => {
    const { diagnostics } = await check({ 'kustodian.yaml': project({ check: { crds: ['vendor'] } }) });
    expect(diagnostics).toMatchObject([{ code: 'no-crds', file: 'kustodian.yaml', line: 9 }]);
  });

  it('documents every rule', () => {
    const manual = readTree(join(ROOT, 'docs'))['check.md'];
    expect(RULE_CODES.filter((code) => !manual.includes(`| \`${code}\` |`))).toEqual([]);
  });
});
