import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { fleetwright, race, ratio, scratchFolder } from '../measure.mjs';

/** The tests' own servers. They are written in TypeScript, so they are bundled first. */
function loadServers() {
  const outfile = join(scratchFolder(), 'servers.mjs');
  const resolveDir = fileURLToPath(new URL('../../test/support', import.meta.url));
  const contents = "export * from './api-server.ts'; export * from './registry.ts';";
  buildSync({ stdin: { contents, resolveDir }, outfile, bundle: true, platform: 'node', format: 'esm' });
  return import(pathToFileURL(outfile));
}

export default async function suite({ fleet, runs }) {
  const { startApiServer, startRegistry } = await loadServers();
  const [server, registry] = await Promise.all([startApiServer(), startRegistry()]);
  try {
    return measure(fleet(100, 50), server, registry, runs);
  } finally {
    await Promise.all([server.stop(), registry.stop()]);
  }
}

function measure(folder, server, registry, runs) {
  const env = { ...process.env, ...server.env, ...registry.env };
  const run = ({ command, args }) => execFileSync(command, args, { env, maxBuffer: Infinity, stdio: 'pipe' });
  const kubectl = (...args) => ({ command: 'kubectl', args: ['--context', server.context, ...args], env });
  const clusters = readdirSync(join(folder, 'clusters'));
  for (const name of clusters) {
    const file = join(folder, 'clusters', name, 'cluster.yaml');
    writeFileSync(file, readFileSync(file, 'utf8').replace('registry.example.com', registry.host));
  }
  // A third of the fleet shares this cluster's tag, so one of them can be applied only once that tag is pushed.
  run(fleetwright('push', '-p', folder));

  const selection = ['-p', folder, '-c', clusters[0]];
  const [{ objects }] = JSON.parse(run(fleetwright('build', '--print', '--format', 'json', ...selection))).clusters;
  const file = join(scratchFolder(), 'objects.json');
  writeFileSync(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects }));

  const ours = { ...fleetwright('apply', '--yes', '--context', server.context, ...selection), env };
  const bare = kubectl('apply', '--server-side', '-f', file);
  const collections = [
    '/apis/kustomize.toolkit.fluxcd.io/v1/namespaces/flux-system/kustomizations',
    '/apis/source.toolkit.fluxcd.io/v1/namespaces/flux-system/ocirepositories',
    '/api/v1/namespaces/flux-system/configmaps',
  ];
  const empty = () => collections.map((path) => run(kubectl('delete', '--raw', path)));
  const first = race({ bare: { ...bare, before: empty }, ours: { ...ours, before: empty } }, runs);
  run(bare);
  const again = race({ bare, ours }, runs);
  const peer = 'kubectl apply --server-side';
  return [
    ratio(`First apply of one cluster of 100 × 50 (${objects.length} objects)`, first.ours, peer, first.bare, 2),
    ratio('The same apply again', again.ours, peer, again.bare, 2),
  ];
}
