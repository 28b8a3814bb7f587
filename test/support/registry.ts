import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { tempFolder, writeTree } from './files.js';

export const REGISTRY_USER = 'tester';
export const REGISTRY_PASSWORD = 'correct:horse battery';
export const REGISTRY_AUTH = btoa(`${REGISTRY_USER}:${REGISTRY_PASSWORD}`);
// The cheapest bcrypt hash of that password, so that no test needs the htpasswd program.
const HTPASSWD = 'tester:$2y$04$s7MtQfz1gfImlnj2Hqu3..edSNgcXL0akaSLg3nDOkRntDbYbB3LS\n';
const MANIFEST_TYPE = 'application/vnd.oci.image.manifest.v1+json';
const INDEX_TYPE = 'application/vnd.oci.image.index.v1+json';
const CONFIG_TYPE = 'application/vnd.oci.image.config.v1+json';

export const sha256 = (content) => `sha256:${createHash('sha256').update(content).digest('hex')}`;

const described = (mediaType, content) => ({ mediaType, digest: sha256(content), size: content.length });

/** An environment in which Docker's config.json is `config`. */
export function dockerEnv(config) {
  return { DOCKER_CONFIG: tempFolder({ 'config.json': config }) };
}

/**
 * Starts a real registry on a free loopback port; use under `describe.skipIf(lacks('docker-registry'))`.
 * Gives `host` (with the port), `url`, `env` (signed in to it), the `push` functions, `log` and `stop`.
 */
export async function startRegistry({ password = false } = {}) {
  const folder = tempFolder({ htpasswd: HTPASSWD });
  writeTree(folder, {
    'config.yml': {
      version: '0.1',
      storage: { filesystem: { rootdirectory: join(folder, 'data') } },
      http: { addr: '127.0.0.1:0' },
      ...(password && { auth: { htpasswd: { realm: 'test', path: join(folder, 'htpasswd') } } }),
    },
  });
  const server = spawn('docker-registry', ['serve', join(folder, 'config.yml')], { stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(server, 'exit');
  let log = '';
  const host = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      log += chunk;
      const listening = /listening on (127\.0\.0\.1:\d+)/.exec(log);
      if (listening) resolve(listening[1]);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    exited.then(() => reject(new Error(`docker-registry stopped:\n${log}`)), reject);
  });
  const url = `http://${host}`;

  async function send(method, address, body, type = 'application/octet-stream') {
    const headers = { authorization: `Basic ${REGISTRY_AUTH}`, 'content-type': type };
    const response = await fetch(new URL(address, url), { method, body, headers });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${address} gave ${response.status}: ${text}`);
    return response;
  }

  /** Gives the blob's descriptor. */
  async function pushBlob(repository, mediaType, content) {
    const upload = await send('POST', `/v2/${repository}/blobs/uploads/`);
    await send('PUT', `${upload.headers.get('location')}&digest=${sha256(content)}`, content);
    return described(mediaType, content);
  }

  /** `fields` are those of an image's manifest, unless they give another `mediaType`. Gives its descriptor. */
  async function pushManifest(repository, tag, fields) {
    const manifest = { schemaVersion: 2, mediaType: MANIFEST_TYPE, ...fields };
    await send('PUT', `/v2/${repository}/manifests/${tag}`, JSON.stringify(manifest), manifest.mediaType);
    return described(manifest.mediaType, JSON.stringify(manifest));
  }

  return {
    host,
    url,
    env: dockerEnv({ auths: password ? { [host]: { auth: REGISTRY_AUTH } } : {} }),
    pushBlob,
    pushManifest,
    /** Pushes a tiny image under each tag, all different. Gives their digests by tag. */
    async pushImage(repository, ...tags) {
      const config = await pushBlob(repository, CONFIG_TYPE, '{}');
      const digests = {};
      for (const tag of tags) {
        const annotations = { name: `${repository}:${tag}` };
        digests[tag] = (await pushManifest(repository, tag, { config, layers: [], annotations })).digest;
      }
      return digests;
    },
    /** Pushes an image for platforms such as `linux/arm64/v8`: an index, unless there is just one. */
    async pushPlatforms(repository, tag, platforms) {
      const manifests = [];
      for (const [os, architecture, variant] of platforms.map((platform) => platform.split('/'))) {
        const platform = { os, architecture, variant };
        const config = await pushBlob(repository, CONFIG_TYPE, JSON.stringify(platform));
        manifests.push({ ...(await pushManifest(repository, tag, { config, layers: [] })), platform });
      }
      if (manifests.length > 1) await pushManifest(repository, tag, { mediaType: INDEX_TYPE, manifests });
    },
    /** All that it has logged, with a line for each request. */
    log: () => log,
    async stop() {
      server.kill('SIGKILL');
      await exited;
    },
  };
}
