import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLI, fleetwright, fleetwrightJson, ROOT, run } from './support/cli.js';
import { tempFolder, writeTree } from './support/files.js';

const cwd = join(ROOT, 'examples/fleet');

it('has an example in the help of every command', async () => {
  const visit = async (path) => {
    const { code, stdout } = await fleetwright([...path, '--help']);
    expect([path, code, /\nExamples?:\n {2}.*fleetwright /.test(stdout)]).toEqual([path, 0, true]);
    const listed = stdout
      .slice(0, stdout.search(/\nExamples?:/))
      .split(/\n\n(?=\S)/)
      .filter((part) => !/^(?:Usage|Arguments|(?:Global )?Options):/.test(part));
    const names = listed.flatMap((part) => [...part.matchAll(/^ {2}([a-z0-9]+)\b/gm)].map(([, name]) => name));
    let visited = 1;
    for (const name of names) visited += await visit([...path, name]);
    return visited;
  };
  expect(await visit([])).toBeGreaterThan(35);
});

describe('wrong usage', () => {
  it.each([
    ['bulid'],
    ['build --frmat'],
    ['build --shard 3/2'],
    ['build extra'],
    ['explain'],
    ['nodes'],
    ['build --selector='],
  ])('%s exits 2', async (call) => {
    const { code, stdout, stderr } = await fleetwright(call.split(' '), { cwd });
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/usage/i);
  });

  it('is a JSON document too', async () => {
    expect(await fleetwrightJson(['build', '--nope'], { cwd })).toMatchObject({
      code: 2,
      diagnostics: [{ code: 'usage' }],
    });
  });
});

it('exits 1 for a filter that matches nothing, and outside a project', async () => {
  expect(await fleetwrightJson(['build', '--print', '-c', 'stagin'], { cwd })).toMatchObject({
    code: 1,
    diagnostics: [{ hint: 'Did you mean "staging"?' }],
  });
  expect(await fleetwrightJson(['build'], { cwd: tempFolder() })).toMatchObject({
    code: 1,
    diagnostics: [{ code: 'no-project' }],
  });
  expect(
    await fleetwrightJson(['build'], { cwd: tempFolder({ 'a.txt': '', 'fleet/kustodian.yaml': '' }) }),
  ).toMatchObject({
    diagnostics: [{ code: 'no-project', hint: expect.stringContaining('in its folder fleet') }],
  });
});

it('ends quietly when its reader has gone', async () => {
  const { code, stderr } = await run(
    'bash',
    ['-o', 'pipefail', '-c', '"$0" "$1" build --print | true', process.execPath, CLI],
    { cwd },
  );
  expect([code, stderr]).toEqual([0, '']);
});

it('colours only where NO_COLOR allows', async () => {
  const graph = async (env) => (await fleetwright(['graph'], { cwd, env: { FORCE_COLOR: '1', ...env } })).stdout;
  expect(await graph({ NO_COLOR: '' })).toContain('\x1b[');
  expect(await graph({ NO_COLOR: '1' })).not.toContain('\x1b[');
});

it('completes commands, flags and cluster names', async () => {
  const offers = async (...words) =>
    (await fleetwright(['complete', '--', ...words], { cwd })).stdout.split('\n').map((line) => line.split('\t')[0]);
  expect(await offers('bu')).toContain('build');
  expect(await offers('images', 'update', '--dr')).toContain('--dry-run');
  expect(await offers('build', '--cluster', 'st')).toContain('staging');
  const script = await fleetwright(['completion', 'bash']);
  expect(script.stdout).toContain('fleetwright complete --');
  expect((await run('bash', ['-n'], { input: script.stdout })).code).toBe(0);
});

it('completes the cluster names of the project that -p gives', async () => {
  for (const words of [
    ['-p', cwd, 'build', '--cluster', 'st'],
    ['build', '--project', cwd, '-c', 'st'],
    ['build', `--project=${cwd}`, '-c', 'st'],
    ['explain', '-p', cwd, 'st'],
  ]) {
    const { stdout } = await fleetwright(['complete', '--', ...words], { cwd: tempFolder() });
    expect(stdout, words.join(' ')).toMatch(/^staging\b/m);
  }
});

it('says which programs are present, and how to get the others', async () => {
  const { code, programs } = await fleetwrightJson(['doctor'], { env: { FLEETWRIGHT_HELM: '/no/such/helm' } });
  expect(code).toBe(0);
  expect(programs).toContainEqual(expect.objectContaining({ name: 'git', present: true }));
  expect(programs).toContainEqual(
    expect.objectContaining({ name: 'helm', present: false, install: expect.stringContaining('helm.sh') }),
  );
});

describe('the bytecode', () => {
  it('is sealed for this bundle, and this Node accepts it', async () => {
    const probe = `const source = fs.readFileSync('bundle.js');
      const { tuneV8, usableBytecode } = require('./bytecode.js');
      tuneV8();
      const cachedData = usableBytecode(fs.readFileSync('bundle.bytecode'), source);
      new vm.Script(String(source), { cachedData }).cachedDataRejected`;
    expect((await run(process.execPath, ['-p', probe], { cwd: join(ROOT, 'dist/cli') })).stdout).toBe('false\n');
  });

  const bytecode = () => readFileSync(join(ROOT, 'dist/cli/bundle.bytecode'));
  function help(edits) {
    const copy = tempFolder({ 'package.json': { version: '1.0.0' } });
    cpSync(join(ROOT, 'dist/cli'), join(copy, 'dist/cli'), { recursive: true });
    writeTree(join(copy, 'dist/cli'), edits);
    return run(process.execPath, [join(copy, 'dist/cli/main.js'), '--help']);
  }

  it.each([
    ['missing', () => null],
    ['empty', () => ''],
    ['damaged', () => bytecode().fill(0xff, 1000, 900_000)],
  ])('does not stop the start when it is %s', async (_, content) => {
    const started = { code: 0, stdout: expect.stringContaining('Usage:'), stderr: '' };
    expect(await help({ 'bundle.bytecode': content() })).toEqual(started);
  });

  it('is not used for an edited bundle, even one of the same length', async () => {
    const edited = readFileSync(join(ROOT, 'dist/cli/bundle.js'), 'utf8').replaceAll('--project <', '--pruject <');
    expect((await help({ 'bundle.js': edited })).stdout).toContain('--pruject');
  });
});

it.skipIf(!existsSync('/dev/full')).each(['--help', 'render', 'build --print --format json'])(
  'says once that the disk behind standard output is full, in "%s"',
  async (args) => {
    const { code, stderr } = await run('sh', ['-c', `"$0" "$1" ${args} > /dev/full`, process.execPath, CLI], { cwd });
    expect([code, stderr.match(/^error.*|^ +at .*/gm)]).toEqual([1, [expect.stringContaining('ENOSPC')]]);
  },
);
