import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { cluster, deployment, kustomization, object, outline } from '../../test/support/diff.js';
import { commitAll, editFile, git, tempCopy, tempFolder, writeTree } from '../../test/support/files.js';
import { yamlFiles } from '../../test/support/flux-repo.js';
import { lacks } from '../../test/support/programs.js';
import { diff, openWorkspace } from '../index.js';

const claim = (name, metadata) => object('PersistentVolumeClaim', name, { metadata });
const RESUMED = 'update Kustomization/app warning:resumed';
const LOST = 'delete PersistentVolumeClaim/data danger:deletes-data';
const app = (spec) => cluster('prod', [kustomization('app', spec), kustomization('other')]);
const [SUSPEND, RESUME] = [app({ suspend: true }), app()];
const remote = (suspend, releaseName, version = '1.0.0') => ({
  'app/db.yaml': object('HelmRelease', 'db', {
    spec: {
      suspend,
      releaseName,
      chart: { spec: { chart: 'db', version, sourceRef: { kind: 'HelmRepository', name: 'charts' } } },
    },
  }),
});
const START = {
  ...app(),
  'app/data.yaml': claim('data'),
  'app/web.yaml': deployment('web'),
  'other/logs.yaml': claim('logs'),
  'other/web.yaml': deployment('other'),
};

/** Commits each step but the last, which stays in the working tree. */
function history(...steps) {
  const folder = tempFolder();
  for (const [index, step] of steps.entries()) {
    const removed = Object.entries(step).filter(([, content]) => content === null);
    writeTree(folder, { ...yamlFiles(step), ...Object.fromEntries(removed) });
    if (index < steps.length - 1) commitAll(folder);
  }
  return folder;
}
const lastStep = (folder, options) => diff(openWorkspace(folder), { base: 'HEAD', ...options });
const outlineOf = async (...steps) => outline(await lastStep(history(START, ...steps)));

describe('the change that ends a suspension', () => {
  it('shows what that held back, and nothing that others applied meanwhile', async () => {
    const folder = history(
      START,
      SUSPEND,
      { 'app/data.yaml': null, 'other/logs.yaml': null },
      { 'app/web.yaml': deployment('web', 'web:1.1.0'), 'other/web.yaml': deployment('other', 'web:1.1.0') },
      RESUME,
    );
    const report = await lastStep(folder);
    expect(outline(report)).toEqual([LOST, RESUMED, 'update Deployment/web']);
    expect(report.changes[1].risks[0].message).toContain(git(folder, 'rev-parse', 'HEAD~2').slice(0, 7));
    expect(outline(await lastStep(folder, { objects: { kinds: ['PersistentVolumeClaim'] } }))).toEqual([LOST]);
    for (const allowed of ['PersistentVolumeClaim/shop/data', 'app/data.yaml'])
      expect((await lastStep(folder, { allow: [allowed] })).summary.dangers).toBe(0);
  });

  it.each([
    ['is restored', [{ 'app/data.yaml': null }, { ...RESUME, 'app/data.yaml': claim('data') }]],
    ['was never made', [{ 'app/new.yaml': claim('new') }, { 'app/new.yaml': null }, RESUME]],
    ['another Kustomization has taken over', [{ 'app/data.yaml': null, 'other/data.yaml': claim('data') }, RESUME]],
  ])('loses no claim that %s', async (_, steps) => {
    expect(await outlineOf(SUSPEND, ...steps)).toEqual([RESUMED]);
  });

  it('keeps a danger of its own, in case someone has resumed it by hand', async () => {
    const steps = [{ 'app/new.yaml': claim('new') }, { ...RESUME, 'app/new.yaml': null, 'app/data.yaml': null }];
    expect(await outlineOf(SUSPEND, ...steps)).toEqual([LOST, LOST.replace('/data', '/new'), RESUMED]);
  });

  it('prunes by the spec that it resumes with', async () => {
    expect(await outlineOf(SUSPEND, { 'app/data.yaml': null }, app({ prune: false }))).toContain(
      'delete PersistentVolumeClaim/data warning:left-behind',
    );
  });

  it('does not trust a mark that never reached the cluster', async () => {
    const marked = claim('data', { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } });
    const steps = [{ 'app/data.yaml': marked }, { ...RESUME, 'app/data.yaml': null }];
    expect(await outlineOf(SUSPEND, ...steps)).toEqual([LOST, RESUMED]);
  });

  it('follows a Kustomization that it prunes, but not one that ran on', async () => {
    const children = {
      'app/gone.yaml': kustomization('gone'),
      'app/kept.yaml': kustomization('kept'),
      'gone/a.yaml': claim('a'),
      'kept/b.yaml': claim('b'),
      'kept/web.yaml': deployment('kept'),
    };
    const lines = await outlineOf(children, SUSPEND, { 'app/gone.yaml': null, 'kept/b.yaml': null }, RESUME);
    expect(lines.filter((line) => line.includes('Claim'))).toEqual([
      'delete PersistentVolumeClaim/a danger:deletes-data',
    ]);
  });

  it('stops a move to a Kustomization that has not taken the object over yet', async () => {
    const MOVED = 'update PersistentVolumeClaim/data danger:moved';
    const both = (suspend) =>
      cluster('prod', [kustomization('app', { suspend }), kustomization('other', { suspend: true })]);
    const toOther = { 'app/data.yaml': null, 'other/data.yaml': claim('data') };
    expect(await outlineOf(both(true), toOther, both(false))).toEqual([MOVED, RESUMED]);
    const toChild = { 'app/data.yaml': kustomization('child'), 'child/data.yaml': claim('data') };
    expect(await outlineOf(SUSPEND, toChild, RESUME)).toContain(MOVED);
  });

  it('follows a resumption that it held back', async () => {
    const child = (suspend) => ({ 'app/child.yaml': kustomization('child', { suspend }) });
    const files = { 'child/a.yaml': claim('a'), 'child/web.yaml': deployment('child') };
    const steps = [{ ...child(), ...files }, child(true), { 'child/a.yaml': null }, SUSPEND, child(), RESUME];
    expect(await outlineOf(...steps)).toEqual([LOST.replace('/data', '/a'), RESUMED, RESUMED.replace('app', 'child')]);
  });

  it('shows what others lose with a Namespace that it prunes', async () => {
    const steps = [{ 'app/ns.yaml': object('Namespace', 'shop') }, SUSPEND, { 'app/ns.yaml': null }, RESUME];
    expect(await outlineOf(...steps)).toContain('delete PersistentVolumeClaim/logs danger:deleted-with-parent');
  });

  it.each([
    ['while it was suspended', [remote(true), remote(true, 'new'), remote(false, 'new')]],
    ['as it was suspended', [remote(true, 'new'), remote(false, 'new')]],
    ['while its Kustomization was suspended', [SUSPEND, remote(true, 'new'), { ...RESUME, ...remote(false, 'new') }]],
  ])('stops the reinstall of a release that was renamed %s', async (_, steps) => {
    expect((await outlineOf(remote(false), ...steps)).join()).toContain(
      'update HelmRelease/db danger:release-reinstalled',
    );
  });

  it('reinstalls no release whose name was put back', async () => {
    expect(await outlineOf(remote(false), remote(true, 'new'), remote(true), remote(false))).toEqual([
      'update HelmRelease/db warning:resumed',
    ]);
  });

  it('names a chart that it held back and did not compare', async () => {
    const folder = history({ ...START, ...remote(false) }, SUSPEND, remote(false, undefined, '1.1.0'), RESUME);
    expect((await lastStep(folder)).summary.notCompared).toMatchObject([{ what: 'the content of the chart db' }]);
  });

  it('goes back to the last suspension of this object, through merges and past those of others', async () => {
    const folder = history(START, { 'app/old.yaml': claim('old') }, SUSPEND, { 'app/old.yaml': null }, RESUME, {});
    git(folder, 'checkout', '-q', '-b', 'pause');
    commitAll(writeTree(folder, yamlFiles(SUSPEND)));
    git(folder, 'checkout', '-q', '-');
    git(folder, 'merge', '-q', '--no-ff', '-m', 'Merge', 'pause');
    commitAll(writeTree(folder, { 'app/data.yaml': null }));
    commitAll(writeTree(folder, yamlFiles({ 'other/job.yaml': object('Job', 'j', { spec: { suspend: true } }) })));
    expect(outline(await lastStep(writeTree(folder, yamlFiles(RESUME))))).toEqual([LOST, RESUMED]);
  });

  it('says what it could not see where history does not tell', async () => {
    const full = history(START, SUSPEND, { 'app/data.yaml': null }, { 'README.md': 'Text' }, {});
    const shallow = tempFolder();
    git(shallow, 'clone', '-q', '--depth', '2', pathToFileURL(full).href, '.');
    const unbuildable = { 'app/kustomization.yaml': { resources: ['missing.yaml'] } };
    const broken = history(START, { ...SUSPEND, ...unbuildable }, { 'app/kustomization.yaml': null }, RESUME);
    const partial = tempFolder();
    git(full, 'config', 'uploadpack.allowFilter', 'true');
    git(partial, 'clone', '-q', '--filter=blob:none', pathToFileURL(full).href, '.');
    git(partial, 'remote', 'set-url', 'origin', pathToFileURL(tempFolder()).href);
    for (const folder of [...[shallow, partial].map((clone) => writeTree(clone, yamlFiles(RESUME))), broken]) {
      const report = await lastStep(folder);
      expect(outline(report)).toEqual([RESUMED]);
      expect(report.changes[0].risks[0].hint).toContain('--base');
    }
  });

  it('follows what a ResourceSet makes', async () => {
    const set = (reconcile, ...resources) => ({
      'app/set.yaml': {
        ...object('ResourceSet', 'set', {
          metadata: { annotations: { 'fluxcd.controlplane.io/reconcile': reconcile } },
        }),
        apiVersion: 'fluxcd.controlplane.io/v1',
        spec: { resources: [object('ConfigMap', 'c'), ...resources] },
      },
    });
    const steps = [set('enabled', claim('made')), set('disabled', claim('made')), set('disabled'), set('enabled')];
    expect(await outlineOf(...steps)).toEqual([
      LOST.replace('/data', '/made'),
      'update ResourceSet/set warning:resumed',
    ]);
    expect(await outlineOf(steps[0], SUSPEND, set('enabled'), RESUME)).toContain(LOST.replace('/data', '/made'));
  });

  it.skipIf(lacks('helm'))('follows a chart, and without --helm does not claim to', async () => {
    const sourceRef = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };
    const release = (suspend, keep) => ({
      'app/db.yaml': object('HelmRelease', 'db', {
        spec: { suspend, values: { keep }, chart: { spec: { chart: './chart', sourceRef } } },
      }),
    });
    const chart = {
      'chart/Chart.yaml': { apiVersion: 'v2', name: 'db', version: '1.0.0' },
      'chart/templates/claim.yaml': `{{ if .Values.keep }}\n${JSON.stringify(claim('made'))}\n{{ end }}`,
    };
    const steps = [release(true, true), release(true, false), release(false, false)];
    const folder = history({ ...START, ...chart, ...release(false, true) }, ...steps);
    expect(outline(await lastStep(folder, { helm: true }))).toContain(LOST.replace('/data', '/made'));
    expect((await lastStep(folder)).changes[0].risks[0].hint).toContain('--base');
    const above = history({ ...START, ...chart, ...release(false, true) }, SUSPEND, release(false, false), RESUME);
    expect(outline(await lastStep(above, { helm: true }))).toContain(LOST.replace('/data', '/made'));
  });

  it('does the same in a project', async () => {
    const folder = tempCopy('examples/fleet');
    const file = 'clusters/production/cluster.yaml';
    commitAll(folder);
    editFile(folder, file, /- name: postgres\n/, '- name: postgres\n      flux: {suspend: true}\n');
    commitAll(folder);
    editFile(folder, 'templates/postgres/database/kustomization.yaml', '  - statefulset.yaml\n', '');
    commitAll(folder);
    editFile(folder, file, '      flux: {suspend: true}\n', '');
    const { changes } = await lastStep(folder);
    expect(changes.filter(({ kind }) => kind === 'StatefulSet')).toMatchObject([
      { action: 'delete', clusters: ['production'], risks: [{ code: 'deletes-data', severity: 'danger' }] },
    ]);
  });
});
