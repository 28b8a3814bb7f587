import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { jsonSchemas } from '../scripts/json-schemas.mjs';
import { mustRun, ROOT, run } from './support/cli.js';
import { commitAll, tempFolder } from './support/files.js';

const CONSUMER = `
import { build, type Diagnostic, isVersionSubstitution, nodeFromResource, openWorkspace, validateNode } from 'fleetwright';

const fleet = await build(openWorkspace('fleet'));
const diagnostics: readonly Diagnostic[] = fleet.diagnostics;
const node = validateNode({ apiVersion: 'kustodian.io/v1', kind: 'Node', metadata: { name: 'n', cluster: 'c' }, spec: { role: 'worker', address: 'a' } });
// @ts-expect-error The types are real: a role is no number.
const role: number | false = node.success && nodeFromResource(node.data).role;
console.log(fleet.clusters[0]?.name, diagnostics.length, role, isVersionSubstitution({ name: 'a' }));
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

  async function use(source) {
    const cwd = tempFolder({ 'package.json': { private: true, type: 'module' }, 'use.ts': CONSUMER });
    await npm(cwd, 'install', source);
    const fleetwright = (...args) => run(join(cwd, 'node_modules/.bin/fleetwright'), args, { cwd });
    for (const args of [
      ['init', 'fleet'],
      ['build', '-p', 'fleet'],
      ['check', '-p', 'fleet'],
    ]) {
      expect(await fleetwright(...args)).toMatchObject({ code: 0 });
    }
    expect(existsSync(join(cwd, 'fleet/generated/dev/objects.yaml'))).toBe(true);
    expect((await fleetwright('explain', 'dev', '-p', 'fleet')).stdout).toMatch(/replicas +2 +cluster entry/);
    const options = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--types', 'node'];
    await mustRun(join(ROOT, 'node_modules/.bin/tsc'), [...options, 'use.ts'], { cwd });
    expect(await mustRun(process.execPath, ['use.js'], { cwd })).toBe('dev 0 worker false\n');
  }

  it('works from a git URL', () => use(`git+file://${clone}`));

  it('works from npm pack', async () => {
    await npm(clone, 'ci', '--ignore-scripts');
    const tarball = (await npm(clone, 'pack', '--silent')).trim().split('\n').at(-1);
    await use(join(clone, tarball));
  });
});
