import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseYaml } from '../src/yaml/parse.js';
import { CLI, fleetwright, fleetwrightJson, mustRun, ROOT } from './support/cli.js';
import { commitAll, editFile, readTree, tempCopy, tempFolder, writeTree } from './support/files.js';
import { clusterFile, projectFile, templateFiles } from './support/project.js';

const web = { templates: [{ name: 'web' }] };
const small = () =>
  tempFolder({
    ...projectFile(),
    ...templateFiles('web'),
    ...clusterFile('one', web),
    ...clusterFile('two', { ...web, git: { url: 'https://example.com/r' } }),
  });
const build = (cwd, ...args) => fleetwrightJson(['build', ...args], { cwd });
const generated = (folder) => readTree(join(folder, 'generated'));

describe('build', () => {
  it('writes each cluster, and a root Kustomization for a git cluster', async () => {
    const folder = small();
    expect(await build(join(folder, 'templates'))).toMatchObject({
      code: 0,
      clusters: [{ name: 'one' }, { name: 'two' }],
      diagnostics: [],
    });
    const files = generated(folder);
    expect(Object.keys(files)).toEqual([
      'one/kustomization.yaml',
      'one/objects.yaml',
      'two.root.yaml',
      'two/kustomization.yaml',
      'two/objects.yaml',
    ]);
    expect(parseYaml(files['two.root.yaml'], undefined)[0].spec).toEqual({
      interval: '10m',
      path: './generated/two',
      prune: true,
      deletionPolicy: 'Orphan',
      sourceRef: { kind: 'GitRepository', name: 'flux-system' },
    });
  });

  it('writes nothing with --print, --dry-run or an error', async () => {
    const folder = small();
    expect((await build(folder, '--print')).clusters[0].objects.map(({ kind }) => kind)).toEqual([
      'OCIRepository',
      'Kustomization',
    ]);
    expect((await build(folder, '--dry-run')).files).toHaveLength(5);
    editFile(folder, 'clusters/two/cluster.yaml', 'name: web', 'name: wbe');
    const { code, stderr } = await fleetwright(['build'], { cwd: folder });
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /clusters\/two\/cluster.yaml:7:11\n {2}7 \| {3}- name: wbe\n.*\^\n[\s\S]*Did you mean "web"\?/,
    );
    expect(existsSync(join(folder, 'generated'))).toBe(false);
  });

  it('finds stale output with --check, whatever its line ends', async () => {
    const folder = small();
    expect((await build(folder, '--check')).code).toBe(1);
    await build(folder);
    writeTree(join(folder, 'generated'), {
      'one/objects.yaml': generated(folder)['one/objects.yaml'].replaceAll('\n', '\r\n'),
    });
    expect((await build(folder, '--check')).code).toBe(0);
    editFile(folder, 'generated/two/objects.yaml', '10m', '11m');
    expect(await build(folder, '--check')).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'stale-output', clusters: ['two'] }],
    });
    commitAll(folder);
    expect((await fleetwrightJson(['check'], { cwd: folder })).diagnostics).toMatchObject([{ code: 'stale-output' }]);
  });

  it('removes only its own files, and none under a filter', async () => {
    const folder = small();
    await build(folder);
    cpSync(join(folder, 'generated/two/objects.yaml'), join(folder, 'generated/two/copy.yaml'));
    writeTree(folder, { 'generated/notes.md': 'mine', 'clusters/two': null });
    await build(folder, '-c', 'one');
    expect(generated(folder)).toHaveProperty(['two/objects.yaml']);
    await build(folder);
    expect(Object.keys(generated(folder))).toEqual([
      'notes.md',
      'one/kustomization.yaml',
      'one/objects.yaml',
      'two/copy.yaml',
    ]);
  });

  it("warns where a gone cluster's folder stays, since Flux would prune all that it has", async () => {
    const folder = small();
    await build(folder);
    writeTree(folder, { 'clusters/two': null, 'generated/two/README.md': 'notes' });
    expect(await build(folder)).toMatchObject({ code: 0, diagnostics: [{ code: 'folder-left' }] });
  });

  it('overwrites no file that it did not write, and follows no link', async () => {
    const [folder, elsewhere] = [small(), tempFolder()];
    const out = tempFolder({ 'two/kustomization.yaml': 'mine' });
    symlinkSync(elsewhere, join(out, 'one'));
    const { code, diagnostics } = await build(folder, '--out', out);
    expect([code, diagnostics.map(({ code }) => code)]).toEqual([1, ['foreign-file', 'foreign-file']]);
    expect([readTree(out), readTree(elsewhere)]).toEqual([{ 'two/kustomization.yaml': 'mine' }, {}]);
  });

  it('needs --allow-empty to empty a cluster', async () => {
    const folder = small();
    await build(folder);
    const before = generated(folder);
    writeTree(folder, clusterFile('one'));
    expect(await build(folder)).toMatchObject({ code: 1, diagnostics: [{ code: 'would-empty-cluster' }] });
    expect(generated(folder)).toEqual(before);
    expect((await build(folder, '--allow-empty')).code).toBe(0);
    expect(generated(folder)['one/objects.yaml']).not.toContain('Kustomization');
  });

  it('leaves each cluster old or new when killed, and cleans up on the next run', async () => {
    const folder = join(tempFolder(), 'fleet');
    await mustRun(process.execPath, [join(ROOT, 'bench/gen-fleet.mjs'), folder, '120', '10']);
    await build(folder, '--compatibility', '1.0');
    const before = generated(folder);
    const child = spawn(process.execPath, [CLI, 'build', '--compatibility', '1.15'], { cwd: folder, stdio: 'ignore' });
    const watcher = watch(join(folder, 'generated/dev-ap-south-002'), () => child.kill('SIGKILL'));
    await once(child, 'exit');
    watcher.close();
    const killed = generated(folder);
    await build(folder, '--compatibility', '1.15');
    const after = generated(folder);
    expect(Object.keys(after)).toEqual(Object.keys(before));
    for (const path of Object.keys(before)) expect([before[path], after[path]]).toContain(killed[path]);
  });

  it('gives the same files in shards as in one run', async () => {
    const [whole, sharded] = [tempCopy('examples/fleet'), tempCopy('examples/fleet')];
    await Promise.all([build(whole), build(sharded, '--shard', '1/2'), build(sharded, '--shard', '2/2')]);
    expect(generated(sharded)).toEqual(generated(whole));
  });

  it("never quotes a secret's line", async () => {
    const folder = tempFolder({
      ...projectFile(),
      ...templateFiles('web', { app: { substitutions: [{ name: 'key', secret: 'keys' }] } }),
      ...clusterFile('one', { templates: [{ name: 'web', values: { key: 'CANARY' } }] }),
    });
    for (const args of [
      ['build', '--dry-run'],
      ['explain', 'one'],
      ['explain', 'one', '--format', 'json'],
    ]) {
      const { stdout, stderr } = await fleetwright(args, { cwd: folder });
      expect(stdout + stderr).toContain('secret-overridden');
      expect(stdout + stderr).not.toContain('CANARY');
    }
  });
});

describe('init', () => {
  it('starts a project that checks and builds, with its editor schemas', async () => {
    const folder = join(tempFolder(), 'My: Fleet');
    expect((await fleetwright(['init', folder])).code).toBe(0);
    expect(await build(folder)).toMatchObject({ code: 0, diagnostics: [] });
    expect(await fleetwrightJson(['check'], { cwd: folder })).toMatchObject({ code: 0, diagnostics: [] });
    const wired = Object.entries(readTree(folder)).flatMap(([path, text]) => {
      const schema = /^# yaml-language-server: \$schema=(.*)/.exec(text)?.[1];
      return schema ? [existsSync(join(folder, path, '..', schema))] : [];
    });
    expect(wired).toEqual([true, true, true]);
  });

  it('puts nothing into a cluster folder that Flux may be applying', async () => {
    const folder = tempFolder({ 'clusters/dev/apps.yaml': 'mine' });
    expect((await fleetwright(['init', folder])).code).toBe(0);
    expect(readTree(join(folder, 'clusters'))).toEqual({ 'dev/apps.yaml': 'mine' });
  });

  it('never overwrites', async () => {
    const folder = tempFolder({ '.gitignore': 'mine' });
    mkdirSync(join(folder, 'clusters'));
    expect((await fleetwrightJson(['init', folder, '--dry-run'])).files).toContainEqual({
      path: '.gitignore',
      action: 'kept',
    });
    expect(readdirSync(folder)).toEqual(['.gitignore', 'clusters']);
    await fleetwright(['init', folder]);
    const before = readTree(folder);
    expect(before['.gitignore']).toBe('mine');
    expect(await fleetwrightJson(['init', folder])).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'project-exists' }],
    });
    expect(readTree(folder)).toEqual(before);
  });
});

describe('the example', () => {
  const cwd = join(ROOT, 'examples/fleet');

  it('explains a value and what it overrode', async () => {
    const { values } = await fleetwrightJson(['explain', 'edge', 'replicas'], { cwd });
    expect(values.find(({ instance }) => instance === 'shop')).toMatchObject({
      value: '1',
      layer: 'cluster',
      file: 'clusters/edge/cluster.yaml',
      line: 19,
      overrides: [
        { value: '3', layer: 'group-entry', via: 'production' },
        { value: '1', layer: 'default' },
      ],
    });
    expect(await fleetwrightJson(['explain', 'edge', 'replica'], { cwd })).toMatchObject({
      code: 1,
      diagnostics: [{ hint: 'Did you mean "replicas"?' }],
    });
  });

  it('gives the dependency order', async () => {
    const { clusters } = await fleetwrightJson(['graph', '-c', 'edge'], { cwd });
    expect(clusters[0].nodes.map(({ step, name }) => `${step} ${name}`)).toEqual([
      '1 cert-manager-controller',
      '1 ingress-controller',
      '1 postgres-database',
      '2 cert-manager-issuer',
      '3 shop-web',
    ]);
    expect((await fleetwright(['graph', 'edge', '--format', 'mermaid'], { cwd })).stdout).toContain('g0n0 --> g0n3');
  });

  it('lists nodes, and prints a k0sctl file', async () => {
    expect((await fleetwrightJson(['nodes', 'list', '-l', 'region=us'], { cwd })).nodes).toMatchObject([
      { cluster: 'edge', name: 'edge-1' },
    ]);
    const [{ spec }] = parseYaml(
      (await fleetwright(['nodes', 'k0sctl', '-c', 'production'], { cwd })).stdout,
      undefined,
    );
    expect(spec.k0s.config.spec.api).toEqual({ externalAddress: '10.0.0.10', sans: ['api.example.com'] });
    expect(spec.hosts[0]).toEqual({
      role: 'controller',
      hostname: 'control-1',
      openSSH: { address: '10.0.0.10', user: 'ops', keyPath: '~/.ssh/fleet' },
    });
    expect((await fleetwrightJson(['nodes', 'k0sctl', 'edge'], { cwd })).config.spec.hosts[0].noTaints).toBe(true);
  });
});
