import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request as httpsRequest } from 'node:https';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { mustRun, run } from './cli.js';

/** For `describe.skipIf(lacks(...API_SERVER_PROGRAMS))`. */
export const API_SERVER_PROGRAMS = ['etcd', 'kube-apiserver', 'kubectl', 'flux'];

const FLUX_EXTRAS = 'image-reflector-controller,image-automation-controller,source-watcher';
const START_TIMEOUT_MS = 150_000;
const START_ATTEMPTS = 3;

/**
 * Starts etcd and kube-apiserver on loopback, with Flux's CRDs established and the namespace `flux-system`.
 * No controller runs, so tests set `status` themselves. Gives:
 * - `kubeconfig`, a file with the one `context` and no current context, and `env`, which points a program at it;
 * - `kubectl(args, {input})`, which gives `{code, stdout, stderr}`, and `mustKubectl`, which gives stdout or throws;
 * - `request(method, path, body, contentType)`, which gives `{status, body, warning}` and is far quicker than kubectl;
 * - `stop()`.
 */
export async function startApiServer({ context = 'test' } = {}) {
  for (let attempt = 1; ; attempt++) {
    const folder = mkdtempSync(join(tmpdir(), 'api-server-'));
    const processes = processGroup();
    const stop = async () => {
      await processes.stop();
      rmSync(folder, { recursive: true, force: true });
    };
    try {
      return { ...(await start(folder, processes, context)), stop };
    } catch (caught) {
      await stop();
      // Another process can take a port between our finding it free and the server binding it.
      if (attempt === START_ATTEMPTS || !caught.message.includes('address already in use')) throw caught;
    }
  }
}

async function start(folder, processes, context) {
  const [clientPort, peerPort, port] = await freePorts(3);
  const token = randomUUID();
  const certificate = join(folder, 'certs/apiserver.crt');
  const url = `https://127.0.0.1:${port}`;
  const request = requester(url, token, certificate);

  startEtcd(processes, folder, clientPort, peerPort);
  await processes.waitFor('etcd', async () => (await fetch(`http://127.0.0.1:${clientPort}/health`)).ok);
  startKubeApiServer(processes, folder, clientPort, port, token);
  const [flux] = await Promise.all([
    mustRun('flux', ['install', '--export', '--components-extra', FLUX_EXTRAS]),
    processes.waitFor('kube-apiserver', async () => (await request('GET', '/readyz')).status === 200),
  ]);
  await installFlux(flux, request, processes);

  const kubeconfig = join(folder, 'kubeconfig');
  writeFileSync(kubeconfig, JSON.stringify(kubeconfigFor(context, url, token, certificate)));
  const env = { KUBECONFIG: kubeconfig, KUBECACHEDIR: join(folder, 'kubectl-cache') };
  const kubectlWith = (runner) => (args, options) =>
    runner('kubectl', ['--context', context, ...args], { ...options, env: { ...env, ...options?.env } });
  const kubectl = { kubectl: kubectlWith(run), mustKubectl: kubectlWith(mustRun) };
  return { url, token, certificate, kubeconfig, context, env, request, ...kubectl };
}

function startEtcd(processes, folder, clientPort, peerPort) {
  const [client, peer] = [clientPort, peerPort].map((port) => `http://127.0.0.1:${port}`);
  processes.start('etcd', [
    `--data-dir=${join(folder, 'etcd')}`,
    `--listen-client-urls=${client}`,
    `--advertise-client-urls=${client}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
    '--unsafe-no-fsync',
    '--log-level=error',
  ]);
}

function startKubeApiServer(processes, folder, etcdPort, port, token) {
  const [tokens, key] = ['tokens.csv', 'sa.key'].map((name) => join(folder, name));
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(key, privateKey.export({ type: 'sec1', format: 'pem' }));
  writeFileSync(tokens, `${token},admin,1,system:masters\n`);
  processes.start('kube-apiserver', [
    `--etcd-servers=http://127.0.0.1:${etcdPort}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    `--secure-port=${port}`,
    '--endpoint-reconciler-type=none',
    `--cert-dir=${join(folder, 'certs')}`,
    `--token-auth-file=${tokens}`,
    `--service-account-key-file=${key}`,
    `--service-account-signing-key-file=${key}`,
    '--service-account-issuer=https://127.0.0.1',
    '--authorization-mode=RBAC',
    '--service-cluster-ip-range=10.0.0.0/24',
    '--disable-admission-plugins=ServiceAccount',
    '--enable-priority-and-fairness=false',
  ]);
}

/** Creates the CRDs and the namespace of Flux's manifests, and waits until discovery lists every kind. */
async function installFlux(manifests, request, processes) {
  const collections = {
    Namespace: '/api/v1/namespaces',
    CustomResourceDefinition: '/apis/apiextensions.k8s.io/v1/customresourcedefinitions',
  };
  const crds = [];
  for (const document of manifests.split(/^---$/m)) {
    const kind = /^kind: (\w+)$/m.exec(document)?.[1];
    if (!collections[kind]) continue;
    const { status, body } = await request('POST', collections[kind], document, 'application/yaml');
    if (status !== 201) throw new Error(`the API server refused Flux's ${kind}: ${body.message}`);
    if (kind === 'CustomResourceDefinition') crds.push(body.spec);
  }
  for (const { group, versions, names } of crds) {
    await processes.waitFor(`the ${names.kind} CRD`, async () => {
      const { body } = await request('GET', `/apis/${group}/${versions.find(({ storage }) => storage).name}`);
      return body.resources?.some(({ kind }) => kind === names.kind);
    });
  }
}

function kubeconfigFor(context, server, token, certificate) {
  return {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: context, cluster: { server, 'certificate-authority': certificate } }],
    users: [{ name: context, user: { token } }],
    contexts: [{ name: context, context: { cluster: context, user: context } }],
  };
}

function requester(url, token, certificate) {
  return async (method, path, body, contentType = 'application/json') => {
    const headers = { authorization: `Bearer ${token}`, accept: 'application/json', 'content-type': contentType };
    const sent = httpsRequest(url + path, { method, headers, ca: readFileSync(certificate) });
    sent.end(typeof body === 'object' ? JSON.stringify(body) : body);
    const [response] = await once(sent, 'response');
    const text = Buffer.concat(await response.toArray()).toString();
    const isJson = response.headers['content-type']?.includes('json');
    return { status: response.statusCode, body: isJson ? JSON.parse(text) : text, warning: response.headers.warning };
  };
}

export async function freePorts(amount) {
  const servers = Array.from({ length: amount }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Servers that end together, at the latest with this process. */
export function processGroup() {
  const children = [];
  const deadline = Date.now() + START_TIMEOUT_MS;
  let log = '';
  let hasEnded = false;
  const kill = () => {
    for (const { child } of children) child.kill('SIGKILL');
  };
  process.once('exit', kill);
  return {
    start(command, args, env) {
      const child = spawn(command, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
      const note = (text) => {
        log = `${log}${text}`.slice(-4000);
      };
      child.stderr.on('data', note);
      child.on('error', note);
      const closed = new Promise((resolve) => child.on('close', resolve)).then(() => {
        hasEnded = true;
      });
      children.push({ child, closed });
      return child;
    },
    async waitFor(what, isReady) {
      while (!(await isReady().catch(() => false))) {
        if (hasEnded || Date.now() > deadline) throw new Error(`${what} did not become ready:\n${log}`);
        await sleep(100);
      }
    },
    async stop() {
      process.off('exit', kill);
      kill();
      await Promise.all(children.map(({ closed }) => closed));
    },
  };
}
