import { describe, expect, it } from 'vitest';
import { takeInventory } from '../src/images/inventory.js';
import { openWorkspace } from '../src/workspace/workspace.js';
import { fleetwrightJson } from './support/cli.js';
import { startServer, untilTestEnds } from './support/fake-registry.js';
import { commitAll, readTree, tempCopy, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';
import { startRegistry } from './support/registry.js';

/** A committed copy of the example, whose images and charts are published by servers of this test. */
async function localExample() {
  const registry = await untilTestEnds(startRegistry());
  await registry.pushImage('shop/web', '1.27.4', '1.28.0', '1.29.1', '2.0.0');
  await registry.pushImage('postgres', '17.5-alpine', '17.6-alpine', '17.7', '18.0-alpine');
  const versions = (...all) => all.map((version) => ({ version }));
  const entries = { 'cert-manager': versions('v1.18.2', 'v1.19.0'), traefik: versions('37.1.2', '38.0.0') };
  const charts = await untilTestEnds(startServer(() => ({ body: { entries } })));

  const cwd = tempCopy('examples/fleet');
  const local = (text) =>
    text
      .replaceAll('registry.example.com', registry.host)
      .replaceAll('image: postgres', `image: ${registry.host}/postgres`)
      .replaceAll(/https:\/\/(?:charts\.jetstack\.io|traefik\.github\.io\/charts)/g, charts.url);
  writeTree(cwd, Object.fromEntries(Object.entries(readTree(cwd)).map(([file, text]) => [file, local(text)])));
  // If the example gains another registry, stop before anything is asked of it.
  const { uses } = await takeInventory(openWorkspace(cwd), {}, true);
  expect(new Set(uses.map(({ origin }) => origin.url ?? origin.repository.host))).toEqual(
    new Set([charts.url, registry.host]),
  );
  commitAll(cwd);
  return { cwd, host: registry.host };
}

/** Each field that `diff` finds changed. Flux Kustomizations count only where more than their versions changed. */
async function changedFields({ cwd, host }) {
  const { code, changes } = await fleetwrightJson(['diff', '--base', 'HEAD'], { cwd });
  expect([code, ...new Set(changes.map(({ action }) => action))]).toEqual([0, 'update']);
  return changes
    .flatMap(({ namespace, name, clusters, fields }) =>
      fields
        .filter(({ path }) => !/^spec\.postBuild\.substitute\.\w+_version$/.test(path))
        .map(({ before, after }) =>
          `${namespace}/${name} in ${clusters}: ${before} to ${after}`.replaceAll(`${host}/`, ''),
        ),
    )
    .sort();
}

describe.skipIf(lacks('docker-registry'))('on the example, diff after images update', () => {
  it('shows exactly the new images and charts', async () => {
    const example = await localExample();
    expect(await fleetwrightJson(['images', 'update'], example)).toMatchObject({ code: 0, diagnostics: [] });
    expect(await changedFields(example)).toEqual([
      'cert-manager/cert-manager in edge,production,staging: v1.18.2 to v1.19.0',
      'postgres/postgres in edge,production,staging: postgres:17.5-alpine to postgres:17.6-alpine',
      'shop/web in edge,production: shop/web:1.27.4 to shop/web:1.29.1',
      'shop/web in staging: shop/web:1.28.0 to shop/web:1.29.1',
    ]);
  });

  it('shows one cluster, with --cluster', async () => {
    const example = await localExample();
    await fleetwrightJson(['images', 'update', '--cluster', 'edge'], example);
    expect(await changedFields(example)).toEqual([
      'cert-manager/cert-manager in edge: v1.18.2 to v1.19.0',
      'postgres/postgres in edge: postgres:17.5-alpine to postgres:17.6-alpine',
      'shop/web in edge: shop/web:1.27.4 to shop/web:1.29.1',
    ]);
  });
});
