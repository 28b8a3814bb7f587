// The whole path from a project to running objects, through the CLI and the real controllers.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, it } from 'vitest';
import { fleetwrightJson, ROOT } from '../../support/cli.js';
import { commitAll, editFile, readTree, writeTree } from '../../support/files.js';
import { gitRepository, kustomization } from '../../support/flux-repo.js';
import { errorCodes, resource, template } from '../../support/ship.js';
import { configMap, deployment } from '../scenarios/parts.js';
import { startServers } from '../servers.js';
import { startFlux } from './flux.js';
import { readyOf, reconciler, waitFor } from './reconcile.js';
import { runWorkloads } from './workloads.js';

const APPLY = ['apply', '--yes', '--wait'];

let flux;
let servers;
let workloads;
beforeAll(async () => {
  servers = await startServers();
  flux = await startFlux();
  workloads = runWorkloads(flux.client);
});
afterAll(async () => {
  for (const each of [workloads, flux, servers]) await each?.stop();
});

const read = (apiVersion, kind, namespace, name) =>
  flux.client.get({ apiVersion, kind, metadata: { namespace, name } });
const readDatabase = (namespace) => read('apps/v1', 'Deployment', namespace, 'db');
const imageOf = (live) => live.spec.template.spec.containers[0].image.split(':')[1];
const cliIn =
  (folder) =>
  (...args) =>
    fleetwrightJson(args, { cwd: folder, env: flux.env });
const states = ({ clusters }) => clusters.map(({ name, state, build }) => `${name}: ${state}, ${build}`);

/** A project in which `web` depends on `db`. Its clusters share the API server, each in a namespace of its name. */
function newProject(name, clusters, source) {
  const folder = join(servers.repositories, name);
  const namespace = '${home}';
  const substitutions = [{ name: 'home' }];
  const database = (tag) =>
    template('db', [deployment({ name: 'db', namespace }, { image: `db:${tag}` })], { substitutions });
  writeTree(folder, {
    'kustodian.yaml': resource('Project', { name }, { compatibility: '1.15', defaults: { preservation: 'none' } }),
    ...database('1.0.0'),
    ...template('web', [configMap({ name: 'web', namespace })], { substitutions, depends_on: ['db/app'] }),
  });
  const deploy = (...templates) => {
    for (const cluster of clusters) {
      const spec = {
        ...source,
        defaults: { flux_namespace: cluster },
        values: { home: cluster },
        templates: templates.map((each) => ({ name: each })),
      };
      writeTree(folder, {
        [`clusters/${cluster}/cluster.yaml`]: resource('Cluster', { name: cluster, context: flux.context }, spec),
      });
    }
  };
  deploy('db', 'web');
  return { folder, cli: cliIn(folder), deploy, setDatabase: (tag) => writeTree(folder, database(tag)) };
}

const inRegistry = (repository, tag_strategy) => ({
  oci: { registry: servers.registry.host, repository, tag_strategy, insecure: true },
});

it.concurrent('rolls out, stops at a failure, names its root cause, and rolls back', async ({ expect }) => {
  const { folder, cli, setDatabase } = newProject('rollout', ['canary', 'prod'], inRegistry('rollout', 'git-sha'));
  const good = commitAll(folder);
  const inOrder = ['-c', 'canary', '-c', 'prod'];
  expect(await cli(...APPLY, ...inOrder)).toMatchObject({ code: 0 });
  expect(states(await cli('status'))).toEqual(['canary: ready, current', 'prod: ready, current']);
  expect((await read('v1', 'ConfigMap', 'prod', 'web')).data).toEqual({ a: 'one' });

  setDatabase('broken');
  commitAll(folder);
  const stopped = await cli(...APPLY, ...inOrder);
  expect([stopped.code, errorCodes(stopped)]).toEqual([1, ['not-ready']]);
  expect([imageOf(await readDatabase('canary')), imageOf(await readDatabase('prod'))]).toEqual(['broken', '1.0.0']);

  // The canary is outdated too, since `web` waits for `db` and has not applied the new revision.
  const status = await cli('status');
  expect([status.code, ...states(status)]).toEqual([1, 'canary: failed, outdated', 'prod: ready, outdated']);
  const named = (name) => status.clusters[0].objects.find(({ object }) => object === `Kustomization/canary/${name}`);
  expect(named('db-app')).toMatchObject({
    state: 'failed',
    reason: 'HealthCheckFailed',
    message: expect.stringContaining('Deployment/canary/db'),
  });
  expect(named('web-app')).toMatchObject({ causes: [{ object: 'Kustomization/canary/db-app' }] });

  expect(await cli(...APPLY, '-c', 'canary', '--revision', good)).toMatchObject({ code: 0 });
  expect(imageOf(await readDatabase('canary'))).toBe('1.0.0');
  expect(states(await cli('status', '-c', 'canary'))).toEqual(['canary: ready, outdated']);
});

it.concurrent('runs a git cluster through generated/', async ({ expect }) => {
  const url = `http://${servers.host}/git/by-git`;
  const { folder, cli, deploy } = newProject('by-git', ['by-git'], { git: { url } });
  // `flux bootstrap` names both after their namespace.
  const bootstrap = [
    gitRepository('by-git', { url, ref: { branch: 'main' } }),
    kustomization('by-git', './bootstrap', { sourceRef: { kind: 'GitRepository', name: 'by-git' } }),
  ].map((object) => ({ ...object, metadata: { ...object.metadata, namespace: 'by-git' } }));
  const ship = async () => {
    expect(await cli('build')).toMatchObject({ code: 0 });
    writeTree(folder, { 'bootstrap/root.yaml': readTree(folder)['generated/by-git.root.yaml'] });
    commitAll(folder);
  };
  const settle = async () => {
    const reconcile = reconciler(flux.client, 'by-git');
    await waitFor(async () => {
      await reconcile();
      return states(await cli('status')).filter((state) => state !== 'by-git: ready, current');
    }, 2000);
  };
  await ship();
  await flux.client.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'by-git' } });
  for (const object of bootstrap) await flux.client.apply(object);
  await settle();
  const { uid } = (await readDatabase('by-git')).metadata;
  expect(await read('v1', 'ConfigMap', 'by-git', 'web')).toBeDefined();

  deploy('db');
  await ship();
  expect(states(await cli('status'))[0]).toMatch(/outdated$/);
  await settle();
  expect(await read('v1', 'ConfigMap', 'by-git', 'web')).toBeUndefined();
  expect((await readDatabase('by-git')).metadata.uid).toBe(uid);
});

it.concurrent('takes over objects that kubectl applied, as Kustodian does, and recreates nothing', async ({
  expect,
}) => {
  const { folder, cli, deploy, setDatabase } = newProject('takeover', ['takeover'], inRegistry('takeover', 'cluster'));
  commitAll(folder);
  expect(await cli('push')).toMatchObject({ code: 0 });
  const { objects } = (await cli('build', '--print')).clusters[0];
  await flux.mustKubectl(['create', 'namespace', 'takeover']);
  await flux.mustKubectl(['apply', '-f', '-'], { input: objects.map((object) => JSON.stringify(object)).join('\n') });
  const live = () => flux.client.fluxObjects('takeover');
  await waitFor(() =>
    live().filter((object) => readyOf(object)?.status === 'True').length === objects.length ? [] : ['Flux'],
  );
  const uids = async () => [...live(), await readDatabase('takeover')].map(({ metadata }) => metadata.uid);
  const before = await uids();

  setDatabase('1.1.0');
  commitAll(folder);
  expect(await cli(...APPLY)).toMatchObject({ code: 0 });
  expect(await uids()).toEqual(before);
  expect(imageOf(await readDatabase('takeover'))).toBe('1.1.0');

  deploy('db');
  commitAll(folder);
  expect(await cli(...APPLY)).toMatchObject({ code: 0 });
  await waitFor(async () => ((await read('v1', 'ConfigMap', 'takeover', 'web')) ? ['the pruning of web'] : []), 1000);
});

it.concurrent('installs an app, with the objects that render shows', async ({ expect }) => {
  const folder = join(servers.repositories, 'apps');
  const cli = cliIn(folder);
  cpSync(join(ROOT, 'examples/apps'), folder, { recursive: true });
  writeTree(folder, { 'clusters/home/apps': null });
  editFile(
    folder,
    'clusters/home/cluster.yaml',
    'https://git.example.com/platform/apps-example',
    `http://${servers.host}/git/apps`,
  );
  commitAll(folder);
  expect(
    await cli('app', 'install', 'notes', '--id', 'wiki', '--set', 'network=Public', '--set', 'subdomain=wiki'),
  ).toMatchObject({ code: 0 });
  commitAll(folder);
  expect(await cli(...APPLY, '--context', flux.context)).toMatchObject({ code: 0 });
  expect(states(await cli('status', '--context', flux.context))).toEqual(['home: ready, current']);

  const { clusters } = await cli('render', '--helm');
  const installed = clusters[0].kustomizations
    .flatMap(({ objects }) => objects)
    .filter(({ kind, metadata }) => kind !== 'Secret' && metadata.labels?.['helm.toolkit.fluxcd.io/name']);
  expect(installed.map(({ kind }) => kind).sort()).toEqual(['Deployment', 'Ingress', 'Service']);
  for (const object of installed) expect(await flux.client.get(object)).toMatchObject(object);
});
