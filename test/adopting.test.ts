import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI, fleetwrightJson, mustRun, ROOT } from './support/cli.js';
import { deployment, kustomization, object, outline } from './support/diff.js';
import { commitAll, tempFolder, writeTree } from './support/files.js';
import { yamlFiles } from './support/flux-repo.js';

const sections = readFileSync(join(ROOT, 'docs/adopting.md'), 'utf8').split(/^#{2,3} /m);
const start = sections.find((section) => section.startsWith('By hand'));
const steps = sections.filter((section) => /^\d\./.test(section));

/** Does what a section of the page says: writes its files, and runs its commands that `wanted` lets through. */
async function follow(section, cwd, wanted = /./) {
  for (const [, language, body] of section.matchAll(/^```(\w+)\n([^`]*)^```/gm)) {
    if (language === 'yaml') writeTree(cwd, { [/^# (.*)/.exec(body)[1]]: body });
    for (const [, command] of body.matchAll(/^\$ (.*)/gm)) {
      const line = command.replace(/^fleetwright/, '"$0" "$1"');
      if (wanted.test(command)) await mustRun('sh', ['-c', line, process.execPath, CLI], { cwd });
    }
  }
}

async function runningRepository() {
  const cwd = tempFolder(
    yamlFiles({
      'clusters/prod/flux-system/gotk-sync.yaml': kustomization('flux-system', { path: './clusters/prod' }),
      'apps/shop/storage.yaml': [object('Namespace', 'shop'), object('PersistentVolumeClaim', 'data')],
      'apps/shop/deployment.yaml': deployment('shop', 'ghcr.io/example/shop:1.4.0'),
    }),
  );
  await follow(start, cwd);
  commitAll(cwd);
  return cwd;
}

it('deletes nothing at any step of docs/adopting.md', async () => {
  const cwd = await runningRepository();
  const reports = [];
  for (const step of steps) {
    await follow(step, cwd);
    const report = await fleetwrightJson(['diff'], { cwd });
    expect(report.diagnostics).toEqual([]);
    reports.push(outline(report));
    commitAll(cwd);
  }
  expect(reports).toEqual([
    ['update Kustomization/shop'],
    ['update Kustomization/shop', 'create Kustomization/fleetwright'],
    ['update Kustomization/shop'],
  ]);
});

it('calls the hand-over a danger if the first step is skipped', async () => {
  const cwd = await runningRepository();
  await follow(steps[1], cwd, /^(?!fleetwright diff)/);
  expect(outline(await fleetwrightJson(['diff'], { cwd }))).toContain('update Kustomization/shop danger:moved');
});
