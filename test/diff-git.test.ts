import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fleetwright, fleetwrightJson } from './support/cli.js';
import { cluster, deployment, kustomization, object, outline } from './support/diff.js';
import { commitAll, editFile, git, tempFolder, writeTree } from './support/files.js';
import { gitRepository, yamlFiles } from './support/flux-repo.js';

const claim = object('PersistentVolumeClaim', 'data');
const LOST = 'delete PersistentVolumeClaim/data danger:deletes-data';
const source = (spec) =>
  yamlFiles({
    'clusters/prod/flux-system/source.yaml': gitRepository('flux-system', {
      url: 'https://example.com/a',
      ref: { branch: 'main' },
      ...spec,
    }),
  });
const gate = (cwd, ...args) => fleetwrightJson(['diff', '--fail-on', 'danger', ...args], { cwd });
const deletions = (report) => outline(report).filter((line) => line.startsWith('delete'));

function repository(spec) {
  const files = {
    ...cluster('prod', [kustomization('app')]),
    'app/web/all.yaml': deployment('web'),
    'app/db/all.yaml': claim,
  };
  const cwd = tempFolder({ ...yamlFiles(files), ...source(spec) });
  commitAll(cwd);
  return cwd;
}

function moveIntoSubmodule(cwd) {
  const library = tempFolder(yamlFiles({ 'all.yaml': claim, 'other.yaml': object('ConfigMap', 'c') }));
  commitAll(library);
  git(cwd, 'rm', '-q', '-r', 'app/db');
  git(cwd, '-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', library, 'app/lib');
}

it.each(['app/db/all.yaml', 'app/db'])('takes %s as gone once it is a link', async (path) => {
  const cwd = repository();
  writeTree(cwd, yamlFiles({ 'shared/all.yaml': claim }));
  rmSync(join(cwd, path), { recursive: true });
  symlinkSync(path.endsWith('.yaml') ? '../../shared/all.yaml' : '../shared', join(cwd, path));
  expect(await gate(cwd)).toMatchObject({
    code: 1,
    changes: [{ action: 'delete' }],
    diagnostics: [{ code: 'link-ignored', file: path }],
  });
});

it('counts a submodule only if the source asks for submodules', async () => {
  for (const recurseSubmodules of [false, true]) {
    const cwd = repository({ recurseSubmodules });
    moveIntoSubmodule(cwd);
    expect(deletions(await gate(cwd))).toEqual(recurseSubmodules ? [] : [LOST]);
  }
});

it('takes a submodule that is not checked out as unseen when it moves, and only then', async () => {
  const origin = repository({ recurseSubmodules: true });
  moveIntoSubmodule(origin);
  commitAll(origin);
  git(join(origin, 'app/lib'), 'rm', '-q', 'all.yaml');
  commitAll(join(origin, 'app/lib'));
  commitAll(origin);
  const cwd = tempFolder();
  git(cwd, 'clone', '-q', origin, '.');
  expect(await gate(cwd, '--base', 'HEAD^')).toMatchObject({
    code: 1,
    summary: { unseen: [{ file: 'app/lib', clusters: ['prod'] }] },
  });
  editFile(cwd, 'app/web/all.yaml', '1.0.0', '1.0.1');
  expect(await gate(cwd)).toMatchObject({ code: 0, summary: { updated: 1 }, diagnostics: [] });
});

it("follows the source's sparseCheckout", async () => {
  const cwd = repository();
  writeTree(cwd, source({ sparseCheckout: ['clusters', './app/web'] }));
  expect(deletions(await gate(cwd))).toEqual([LOST]);
});

it('follows the source to another branch, and doubts one that the clone lacks', async () => {
  const cwd = repository();
  git(cwd, 'checkout', '-q', '-b', 'other');
  writeTree(cwd, { 'app/db': null });
  commitAll(cwd);
  git(cwd, 'checkout', '-q', 'main');
  writeTree(cwd, source({ ref: { branch: 'other' } }));
  expect(deletions(await gate(cwd))).toEqual([LOST]);
  writeTree(cwd, source({ ref: { branch: 'absent' } }));
  expect(await gate(cwd)).toMatchObject({ code: 1, summary: { deleted: 0, dangers: 1 } });
  writeTree(cwd, source({ url: 'https://example.com/b' }));
  expect(outline(await gate(cwd))).toEqual(['update GitRepository/flux-system danger:content-replaced']);
});

it('takes a file that git was told to forget as gone', async () => {
  const cwd = repository();
  git(cwd, 'rm', '-q', '--cached', 'app/db/all.yaml');
  expect(deletions(await gate(cwd))).toEqual([LOST]);
});

it('misses nothing in a sparse clone', async () => {
  const cwd = repository();
  git(cwd, 'sparse-checkout', 'set', 'clusters', 'app/web');
  editFile(cwd, 'app/web/all.yaml', '1.0.0', '1.0.1');
  expect(outline(await gate(cwd))).toEqual(['update Deployment/web']);
  const { clusters } = await fleetwrightJson(['render', '--kind', 'PersistentVolumeClaim'], { cwd });
  expect(clusters[0].kustomizations).toMatchObject([{ objects: [claim] }]);
});

it('opens a sparse clone that leaves out a link to a place outside it', async () => {
  const cwd = repository();
  symlinkSync('/nowhere', join(cwd, 'app/db/link'));
  commitAll(cwd, 'Add a link');
  git(cwd, 'sparse-checkout', 'set', 'clusters', 'app/web');
  const { clusters } = await fleetwrightJson(['render', '--kind', 'PersistentVolumeClaim'], { cwd });
  expect(clusters[0].kustomizations).toMatchObject([{ objects: [claim] }]);
});

it("takes allowances from the change's trailers only when told to", async () => {
  const cwd = repository();
  git(cwd, 'checkout', '-q', '-b', 'change');
  writeTree(cwd, { 'app/db': null });
  commitAll(cwd, 'Drop the data\n\nFleetwright-Allow: PersistentVolumeClaim/shop/data');
  expect((await gate(cwd)).code).toBe(1);
  expect(await gate(cwd, '--allow-trailers')).toMatchObject({
    code: 0,
    changes: [{ risks: [{ severity: 'danger', accepted: true }] }],
  });
});

it('keeps guarding a kind that the change takes off the list', async () => {
  const cwd = repository();
  const settings = (spec) => ({ apiVersion: 'fleetwright/v1', kind: 'Settings', spec });
  writeTree(
    cwd,
    yamlFiles({
      'fleetwright.yaml': settings({ dataKinds: ['Widget.example.com'] }),
      'app/w.yaml': object('Widget', 'w'),
    }),
  );
  commitAll(cwd);
  writeTree(cwd, { ...yamlFiles({ 'fleetwright.yaml': settings({}) }), 'app/w.yaml': null });
  expect(deletions(await gate(cwd))).toEqual(['delete Widget/w danger:deletes-data']);
});

it('says in the HTML report what was unseen', async () => {
  const cwd = repository();
  writeTree(cwd, { 'app/bad.yaml': 'a: [' });
  commitAll(cwd);
  writeTree(cwd, { 'app/bad.yaml': null });
  const { stdout } = await fleetwright(['diff', '--format', 'html'], { cwd });
  expect(stdout).toMatch(/Not seen, because it may feed Kustomization\/flux-system\/app.*app\/bad\.yaml/s);
  expect(stdout).not.toContain('No changes');
});

it('compares a change that goes into the branch which another source follows', async () => {
  const cwd = repository();
  const staging = gitRepository('staging', { url: 'https://example.com/a', ref: { branch: 'staging' } });
  const app = kustomization('app', { sourceRef: { kind: 'GitRepository', name: 'staging' } });
  git(cwd, 'checkout', '-q', '-b', 'staging');
  writeTree(cwd, yamlFiles(cluster('prod', [app, staging])));
  const tip = commitAll(cwd);
  git(cwd, 'checkout', '-q', '--detach');
  git(cwd, 'rm', '-q', '-r', 'app/db');
  for (const base of ['staging', tip]) expect(deletions(await gate(cwd, '--base', base))).toEqual([LOST]);
});

it.each([
  ['app/lib', (cwd) => git(cwd, 'rm', '-q', 'app/lib')],
  ['.sourceignore', (cwd) => writeTree(cwd, { '.sourceignore': 'app/lib\n' })],
  ['app/kustomization.yaml', (cwd) => writeTree(cwd, { 'app/kustomization.yaml': 'resources: [web/all.yaml]\n' })],
  ['clusters/prod/flux-system/source.yaml', (cwd) => writeTree(cwd, source())],
])('lists %s as unseen when it drops a submodule that is not checked out', async (file, drop) => {
  const cwd = repository({ recurseSubmodules: true });
  moveIntoSubmodule(cwd);
  commitAll(cwd);
  git(cwd, 'submodule', '-q', 'deinit', '-f', 'app/lib');
  drop(cwd);
  expect(await gate(cwd)).toMatchObject({ code: 1, summary: { unseen: [{ file }] } });
});

it('refuses a submodule that is checked out at another commit than the change gives it', async () => {
  const cwd = repository({ recurseSubmodules: true });
  moveIntoSubmodule(cwd);
  const base = commitAll(cwd);
  git(join(cwd, 'app/lib'), 'rm', '-q', 'all.yaml');
  commitAll(join(cwd, 'app/lib'));
  commitAll(cwd);
  git(join(cwd, 'app/lib'), 'checkout', '-q', 'HEAD^');
  expect(await gate(cwd, '--base', base)).toMatchObject({ code: 1, diagnostics: [{ code: 'submodule-outdated' }] });
});
