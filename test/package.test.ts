import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { jsonSchemas } from '../scripts/json-schemas.mjs';
import { mustRun, ROOT } from './support/cli.js';
import { commitAll, readTree, tempFolder } from './support/files.js';
import { findProgram } from './support/programs.js';

const PACKAGE = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** The executable is a copy of a Node, so that must be one file. conda-forge's and Debian's are not. */
const WHOLE_NODE = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, 'node'))
  .find((node) => String(spawnSync(node, ['-p', 'process.config.variables.node_shared_openssl']).stdout) === 'false\n');

const CONSUMER = `
import { build, check, type Diagnostic, isVersionSubstitution, nodeFromResource, openWorkspace, validateNode } from 'fleetwright';

const fleet = await build(openWorkspace('fleet'));
const diagnostics: readonly Diagnostic[] = fleet.diagnostics;
const { summary } = await check(openWorkspace('fleet'));
const node = validateNode({ apiVersion: 'kustodian.io/v1', kind: 'Node', metadata: { name: 'n', cluster: 'c' }, spec: { role: 'worker', address: 'a' } });
// @ts-expect-error The types are real: a role is no number.
const role: number | false = node.success && nodeFromResource(node.data).role;
console.log(fleet.clusters[0]?.name, diagnostics.length, role, isVersionSubstitution({ name: 'a' }), summary.errors);
`;

it('ships JSON Schemas that match the loader (run "npm run schemas" if not)', () => {
  for (const [path, text] of jsonSchemas()) expect(readFileSync(join(ROOT, path), 'utf8')).toBe(text);
});

describe('the package, installed outside the checkout', { timeout: 600_000 }, () => {
  const npm = (cwd, ...args) => mustRun('npm', [...args, '--prefer-offline', '--no-audit', '--no-fund'], { cwd });
  let clone;

  // A copy, so that its build does not replace the bundle that other tests are running.
  beforeAll(async () => {
    clone = tempFolder();
    const files = await mustRun('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
    for (const file of files.split('\0'))
      if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
    commitAll(clone);
  });

  /** Starts a project with an installed command, and runs on it whatever reads a file of the package. */
  async function exercise(command, cwd, env) {
    const fleetwright = (...args) => mustRun(command, args, { cwd, env });
    expect(await fleetwright('--version')).toBe(`${PACKAGE.version}\n`);
    await fleetwright('init', 'fleet');
    const folder = join(cwd, 'fleet');
    expect(readTree(join(folder, 'schemas'))).toEqual(readTree(join(ROOT, 'schemas')));
    await fleetwright('build', '-p', 'fleet');
    expect(existsSync(join(folder, 'generated/dev/objects.yaml'))).toBe(true);
    await fleetwright('check', '-p', 'fleet', '--policy', join(ROOT, 'examples/policies/no-latest.yaml'));
    await fleetwright('check', '-p', join(ROOT, 'examples/fleet'), '--threads', '2');
    expect(await fleetwright('explain', 'dev', '-p', 'fleet')).toMatch(/replicas +2 +cluster entry/);
    expect(await fleetwright('diff', '-p', 'fleet', '--base-dir', folder, '--format', 'html')).toMatch(/<style/);

    const ui = spawn(command, ['ui', '-p', 'fleet'], { cwd, env: { ...process.env, ...env } });
    onTestFinished(() => void ui.kill());
    const url = new URL(String(await once(ui.stdout, 'data')).trim());
    const headers = { Authorization: `Bearer ${url.hash.replace('#token=', '')}` };
    const get = async (path) => (await fetch(url.origin + path, { headers })).text();
    expect(await get('/')).toBe(readFileSync(join(ROOT, 'src/web/index.html'), 'utf8'));
    expect(await get('/assets/app.js')).toContain('/api');
    expect(JSON.parse(await get('/api/fleet')).rows).toMatchObject([{ name: 'dev' }]);
  }

  async function use(source) {
    const cwd = tempFolder({ 'package.json': { private: true, type: 'module' }, 'use.ts': CONSUMER });
    await npm(cwd, 'install', source);
    const installed = Object.keys(JSON.parse(readFileSync(join(cwd, 'package-lock.json'), 'utf8')).packages);
    expect(installed.map((path) => path.replace('node_modules/', ''))).toEqual([
      '',
      '@types/node',
      'fleetwright',
      'undici-types',
      'zod',
    ]);
    expect(readFileSync(join(cwd, 'node_modules/fleetwright/dist/licenses.txt'), 'utf8')).toMatch(/^js-yaml /m);
    await exercise(join(cwd, 'node_modules/.bin/fleetwright'), cwd);
    const options = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--types', 'node'];
    await mustRun(join(ROOT, 'node_modules/.bin/tsc'), [...options, 'use.ts'], { cwd });
    expect(await mustRun(process.execPath, ['use.js'], { cwd })).toBe('dev 0 worker false 0\n');
  }

  it('works from a git URL', () => use(`git+file://${clone}`));

  describe('from a checkout', () => {
    let tarball;
    let firstRun;
    beforeAll(async () => {
      // As the GitHub Action and the pre-commit hook do. It leaves the packages that the rest needs.
      firstRun = await mustRun(join(clone, 'scripts/run-from-source.sh'), ['--version'], { cwd: tempFolder() });
      tarball = (await npm(clone, 'pack', '--silent')).trim().split('\n').at(-1);
    }, 600_000);

    it('builds itself on the first run, and prints only its answer', () =>
      expect(firstRun).toBe(`${PACKAGE.version}\n`));

    it('works from npm pack', () => use(join(clone, tarball)));

    it.skipIf(!WHOLE_NODE && !process.env.CI)('works as one executable, with no Node and no checkout', async () => {
      expect(WHOLE_NODE, 'a Node from nodejs.org on PATH').toBeDefined();
      const PATH = `${dirname(WHOLE_NODE)}${delimiter}${process.env.PATH}`;
      await mustRun('npm', ['run', 'executable'], { cwd: clone, env: { PATH } });
      const bin = tempFolder();
      cpSync(join(clone, 'release/fleetwright'), join(bin, 'fleetwright'));
      symlinkSync(findProgram('git'), join(bin, 'git'));
      for (const folder of ['dist', 'release']) rmSync(join(clone, folder), { recursive: true });
      await exercise(join(bin, 'fleetwright'), tempFolder(), { PATH: bin });
    });
  });
});
