// Both merges of an import, applied by the real controllers to a cluster that is running the app.
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { fleetwrightJson } from '../../support/cli.js';
import { commitAll, editFile, writeTree } from '../../support/files.js';
import { gitRepository, kustomization, yamlFiles } from '../../support/flux-repo.js';
import { claim, clusterWide, configMap, deployment } from '../scenarios/parts.js';
import { startServers } from '../servers.js';
import { startFlux } from './flux.js';
import { readyOf, reconciler, waitFor } from './reconcile.js';

const HOME = 'flux-system';
const inShop = (name) => ({ name, namespace: 'shop' });

let flux;
let servers;
beforeAll(async () => {
  servers = await startServers();
  flux = await startFlux();
});
afterAll(async () => {
  for (const each of [flux, servers]) await each?.stop();
});

it('hands a running app to a project, and no object is made again', async () => {
  const folder = join(servers.repositories, 'import');
  const bootstrap = [
    gitRepository(HOME, { url: `http://${servers.host}/git/import`, ref: { branch: 'main' } }),
    kustomization(HOME, './clusters/prod'),
  ];
  const shop = kustomization('shop', './apps/shop/prod', { postBuild: { substitute: { size: 'large' } } });
  const settings = configMap(inShop('settings'), { size: '${size}' });
  const workloads = [clusterWide('v1', 'Namespace', 'shop'), claim(inShop('data')), deployment(inShop('web'))];
  const reports = kustomization('reports', './apps/reports', { dependsOn: [{ name: 'shop' }] });
  writeTree(
    folder,
    yamlFiles({
      'clusters/prod/flux-system/gotk-sync.yaml': bootstrap,
      'clusters/prod/apps.yaml': [shop, reports],
      'apps/shop/base/kustomization.yaml': { resources: ['workloads.yaml'] },
      'apps/shop/base/workloads.yaml': workloads,
      'apps/shop/prod/kustomization.yaml': { resources: ['../base', 'settings.yaml'] },
      'apps/shop/prod/settings.yaml': settings,
      'apps/reports/a.yaml': configMap(inShop('reports')),
    }),
  );
  const cli = (...args) => fleetwrightJson(args, { cwd: folder });
  const settle = async (commit, count) => {
    const reconcile = reconciler(flux.client, HOME);
    await waitFor(async () => {
      await reconcile();
      const applied = flux.client
        .fluxObjects(HOME)
        .filter((object) => readyOf(object)?.status === 'True' && object.status.lastAppliedRevision?.endsWith(commit));
      return applied.length === count ? [] : [`${count} Kustomizations at ${commit}`];
    }, 1000);
  };
  const identities = () =>
    Promise.all(
      [shop, reports, settings, ...workloads].map(async (object) => {
        const { uid, deletionTimestamp } = (await flux.client.get(object)).metadata;
        return { uid, deletionTimestamp };
      }),
    );

  const first = commitAll(folder);
  await flux.client.apply(clusterWide('v1', 'Namespace', HOME));
  for (const object of bootstrap) await flux.client.apply(object);
  await settle(first, 3);
  const before = await identities();

  expect(await cli('import', 'shop')).toMatchObject({ code: 0, step: 'protect' });
  await settle(commitAll(folder), 3);
  expect(await cli('import', 'shop')).toMatchObject({ code: 0, step: 'hand-over' });
  await settle(commitAll(folder), 4);

  expect(await identities()).toEqual(before);
  expect((await flux.client.get(workloads[2])).metadata.generation).toBe(1);
  const { metadata, spec } = await flux.client.get(shop);
  expect([metadata.labels['kustomize.toolkit.fluxcd.io/name'], spec.path]).toEqual([
    'fleetwright',
    './fleet/templates/shop/prod',
  ]);
  expect(metadata.annotations ?? {}).not.toHaveProperty(['kustomize.toolkit.fluxcd.io/prune']);

  // The project now decides what the app runs.
  editFile(folder, 'fleet/templates/shop/template.yaml', 'large', 'small');
  expect(await cli('build', '-p', 'fleet')).toMatchObject({ code: 0 });
  await settle(commitAll(folder), 4);
  await waitFor(async () => ((await flux.client.get(settings)).data.size === 'small' ? [] : ['the new value']), 1000);
  expect(await identities()).toEqual(before);
});
