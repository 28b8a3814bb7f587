// What a scenario's sources point at: a git server, a Helm repository and a registry, all on loopback.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { packTar } from 'modern-tar';
import { startGitServer } from '../support/git-server.js';
import { sha256, startRegistry } from '../support/registry.js';

export const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';
const GZIP_SYSTEM_OFFSET = 9;

/**
 * Each repository in the folder `repositories` is served at `http://SERVER/git/NAME`, where SERVER is `host`.
 * Helm repositories are at `http://SERVER/files/NAME`. A name that holds `private` asks for `GIT_LOGIN`.
 * `hosts` has the host of each word that scenarios use: the registry LOCKED asks for `REGISTRY_AUTH`.
 */
export async function startServers() {
  const server = await startGitServer();
  const [registry, locked] = await Promise.all([startRegistry(), startRegistry({ password: true })]);
  const { host } = new URL(server.url);
  const repositories = join(server.root, 'git');
  const indexes = {};
  mkdirSync(repositories);

  function addToIndex(repository, name, version, archive) {
    const url = server.publish(`${repository}/${name}-${version}.tgz`, archive);
    const entry = { apiVersion: 'v2', name, version, urls: [url], digest: sha256(archive).slice('sha256:'.length) };
    indexes[repository] = { ...indexes[repository], [name]: [...(indexes[repository]?.[name] ?? []), entry] };
    server.publish(`${repository}/index.yaml`, JSON.stringify({ apiVersion: 'v1', entries: indexes[repository] }));
  }

  async function push({ pushBlob, pushManifest }, repository, tag, config, layers) {
    const upload = ([mediaType, blob]) => pushBlob(repository, mediaType, blob);
    await pushManifest(repository, tag, {
      config: await upload(config),
      layers: await Promise.all(layers.map(upload)),
    });
  }

  return {
    repositories,
    host,
    hosts: { SERVER: host, REGISTRY: registry.host, LOCKED: locked.host },
    registry,
    /** Publishes a chart's files in the Helm repository `index`, or in the registry's repository `oci`. */
    async publish({ name, version, files: chartFiles, index, oci, isLocked, tag = version, firstLayer }) {
      const archive = await pack(name, chartFiles);
      if (index) return addToIndex(index, name, version, archive);
      const config = ['application/vnd.cncf.helm.config.v1+json', Buffer.from(JSON.stringify({ name, version }))];
      const extra = firstLayer ? [[firstLayer, Buffer.from('not a chart')]] : [];
      await push(isLocked ? locked : registry, oci, tag, config, [...extra, [CHART_LAYER, archive]]);
    },
    async stop() {
      server.stop();
      await Promise.all([registry.stop(), locked.stop()]);
    },
  };
}

/** A chart's digest ends up in its version, so the bytes must be the same everywhere. Hence no compression. */
async function pack(folder, files) {
  const entries = Object.entries(files).map(([path, text]) => {
    const body = Buffer.from(text);
    return { header: { name: `${folder}/${path}`, size: body.length, mode: 0o644, mtime: new Date(0) }, body };
  });
  const archive = gzipSync(await packTar(entries), { level: 0 });
  archive[GZIP_SYSTEM_OFFSET] = 0xff;
  return archive;
}
