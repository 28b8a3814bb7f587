import { spawn } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { CLI } from './support/cli.js';
import { cluster, kustomization, object } from './support/diff.js';
import { commitAll, editFile, git, tempCopy, tempFolder, writeTree } from './support/files.js';
import { yamlFiles } from './support/flux-repo.js';
import { serveUi } from './support/ui.js';

const PATIENCE = { timeout: 60_000, interval: 100 };

it('check --watch answers each edit, also in a folder that is new or replaced', async () => {
  const good = object('ConfigMap', 'c');
  const bad = (name) => object('ConfigMap', name, { dta: {} });
  const cwd = tempFolder(
    yamlFiles({ ...cluster('prod', [kustomization('app')]), 'app/c.yaml': good, 'next/c.yaml': good }),
  );
  const watching = spawn(process.execPath, [CLI, 'check', '--watch'], { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  onTestFinished(() => watching.kill());
  let output = '';
  watching.stderr.on('data', (chunk) => (output += chunk));
  const errorsBecome = (amount) =>
    expect.poll(() => [...output.matchAll(/: (\d+) errors?,/g)].at(-1)?.[1], PATIENCE).toBe(String(amount));

  await errorsBecome(0);
  writeTree(cwd, yamlFiles({ 'app/c.yaml': bad('c') }));
  await errorsBecome(1);
  writeTree(cwd, yamlFiles({ 'app/new/deep/d.yaml': bad('d') }));
  await errorsBecome(2);
  renameSync(join(cwd, 'app'), join(cwd, 'old'));
  renameSync(join(cwd, 'next'), join(cwd, 'app'));
  await errorsBecome(0);
  writeTree(cwd, yamlFiles({ 'app/c.yaml': bad('c') }));
  await errorsBecome(1);

  // An assumed file is read from the disk, and may appear only after the settings name it.
  const spec = { assume: ['ci/new/objects.yaml'] };
  writeTree(
    cwd,
    yamlFiles({ 'app/c.yaml': good, 'fleetwright.yaml': { apiVersion: 'fleetwright/v1', kind: 'Settings', spec } }),
  );
  await expect.poll(() => output, PATIENCE).toContain('no-such-');
  output = '';
  writeTree(cwd, yamlFiles({ 'ci/new/objects.yaml': good }));
  await errorsBecome(0);
});

it('ui misses no save, however soon it follows another, and follows commits in a worktree', async () => {
  const origin = tempCopy('examples/fleet');
  commitAll(origin);
  const cwd = join(tempFolder(), 'linked');
  git(origin, 'worktree', 'add', '-q', '-b', 'change', cwd);
  const { api } = await serveUi(cwd);
  const dangers = async () => (await api('/changes?base=HEAD')).body.summary?.dangers;
  const listing = 'templates/postgres/database/kustomization.yaml';
  expect(await dangers()).toBe(0);

  for (const [index, pause] of [0, 60, 150, 300, 500].entries()) {
    const isDropped = index % 2 === 0;
    editFile(cwd, 'templates/shop/template.yaml', /$/, `# ${pause}\n`);
    const asking = setTimeout(pause / 2).then(dangers);
    await setTimeout(pause);
    editFile(
      cwd,
      listing,
      ...(isDropped ? ['  - statefulset.yaml', '  # dropped'] : ['  # dropped', '  - statefulset.yaml']),
    );
    await asking;
    await expect.poll(dangers, PATIENCE).toBe(isDropped ? 1 : 0);
  }

  const { revision } = (await api('/revision?after=0')).body;
  git(cwd, 'commit', '-qam', 'Drop the database');
  expect((await api(`/revision?after=${revision}`)).body.revision).toBeGreaterThan(revision);
  expect(await dangers()).toBe(0);
});
