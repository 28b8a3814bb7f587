// A cluster with no nodes: an API server and Flux's real controllers, all on loopback.
import { createWriteStream, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { load } from 'js-yaml';
import { API_SERVER_PROGRAMS, freePorts, processGroup, startApiServer } from '../../support/api-server.js';
import { tempFolder } from '../../support/files.js';
import { findProgram } from '../../support/programs.js';
import { openClient } from './client.js';

const CONTROLLERS = ['source-controller', 'kustomize-controller', 'helm-controller'];
const OPTIONAL_CONTROLLERS = ['source-watcher', 'flux-operator'];
const KUBERNETES_CONTROLLERS = [
  'garbage-collector-controller',
  'namespace-controller',
  'persistentvolumeclaim-protection-controller',
  'persistentvolume-protection-controller',
];

/** The controllers on PATH: their `versions` beside Flux's own, and the folder of their `crds`. */
export function findRelease() {
  const missing = [...CONTROLLERS, ...API_SERVER_PROGRAMS, 'kube-controller-manager'].filter(
    (name) => !findProgram(name),
  );
  if (missing.length > 0) throw new Error(`Not on PATH: ${missing.join(', ')}. See docs/conformance.md.`);
  // A controller cannot print its own version.
  const folder = dirname(findProgram('kustomize-controller'));
  const file = join(folder, 'versions.json');
  if (!existsSync(file)) throw new Error(`${file} must give the controllers' versions. See docs/conformance.md.`);
  const stated = JSON.parse(readFileSync(file, 'utf8'));
  const controllers = [...CONTROLLERS, ...OPTIONAL_CONTROLLERS.filter(findProgram)];
  const unstated = ['flux', ...controllers].filter((name) => !stated[name]);
  if (unstated.length > 0) throw new Error(`${file} gives no version for ${unstated.join(', ')}.`);
  const versions = Object.fromEntries(['flux', ...controllers].map((name) => [name, stated[name]]));
  return { versions, controllers, crds: join(folder, 'crds') };
}

/**
 * Gives all that `startApiServer` does, with `versions`, `client` and the folder of the controllers' `logs`.
 * `flags` adds arguments to a controller, by its name.
 */
export async function startFlux({ flags = {}, ...options } = {}) {
  const release = findRelease();
  const server = await startApiServer(options);
  const processes = processGroup();
  const client = openClient(server);
  const stop = async () => {
    client.close();
    await processes.stop();
    await server.stop();
  };
  try {
    for (const file of existsSync(release.crds) ? readdirSync(release.crds) : [])
      await client.apply(load(readFileSync(join(release.crds, file), 'utf8')));
    const config = { ...JSON.parse(readFileSync(server.kubeconfig, 'utf8')), 'current-context': server.context };
    const folder = tempFolder({ kubeconfig: config });
    await startControllers(processes, folder, release.controllers, flags);
    await client.watchFlux(release.controllers);
    return { ...server, versions: release.versions, client, logs: folder, stop };
  } catch (caught) {
    await stop();
    throw caught;
  }
}

async function startControllers(processes, folder, controllers, flags) {
  const kubeconfig = join(folder, 'kubeconfig');
  // The environment is not inherited, so that no controller finds a proxy or a cloud login.
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    TMPDIR: folder,
    KUBECONFIG: kubeconfig,
    RUNTIME_NAMESPACE: 'flux-system',
    GOGC: '400',
  };
  const start = (name, args, more) =>
    processes.start(name, args, { ...env, ...more }).stderr.pipe(createWriteStream(join(folder, `${name}.log`)));

  start('kube-controller-manager', [
    `--kubeconfig=${kubeconfig}`,
    `--controllers=${KUBERNETES_CONTROLLERS}`,
    '--leader-elect=false',
    '--secure-port=0',
  ]);
  const ports = await freePorts(controllers.length * 2);
  const probes = controllers.map((name) => {
    const [health, storage] = ports.splice(0, 2).map((port) => `127.0.0.1:${port}`);
    const path = join(folder, name);
    mkdirSync(path);
    const serving = [`--storage-path=${path}`, `--storage-addr=${storage}`, `--storage-adv-addr=${storage}`];
    const consuming = ['--feature-gates=ExternalArtifact=true', '--http-retry=1'];
    const own = {
      'source-controller': serving,
      'source-watcher': serving,
      'kustomize-controller': [...consuming, '--no-remote-bases'],
      'helm-controller': consuming,
      // The operator's web server cannot be bound to loopback.
      'flux-operator': [`--storage-path=${path}`, '--web-server-port=0'],
    };
    const common = ['--metrics-addr=0', `--health-addr=${health}`, '--enable-leader-election=false'];
    const pace = ['--concurrent=8', '--requeue-dependency=1s'];
    start(
      name,
      [...common, ...pace, ...own[name], ...(flags[name] ?? [])],
      name === 'flux-operator' && { GODEBUG: 'fips140=on' },
    );
    return [name, health];
  });
  for (const [name, health] of probes)
    await processes.waitFor(name, async () => (await fetch(`http://${health}/readyz`)).ok);
}
