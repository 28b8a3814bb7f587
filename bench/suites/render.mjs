import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fleetwright, race, ratio, scratchFolder } from '../measure.mjs';
import { onBothFleets } from '../scaling.mjs';

export default function suite(context) {
  const rows = onBothFleets('render', (folder) => fleetwright('render', '-p', folder), {}, context);
  return context.repo ? [...rows, besideFlux(context.repo, context.runs)] : rows;
}

/** The repository's first cluster, which flux is told where to find and we are not. */
function besideFlux(repo, runs) {
  // flux rewrites kustomization files in place while it builds.
  const copy = join(scratchFolder(), 'repo');
  cpSync(repo, copy, { recursive: true, filter: (path) => basename(path) !== '.git' });
  const { command, args } = fleetwright('render', '-p', copy, '--format', 'json');
  const [{ name, entries }] = JSON.parse(execFileSync(command, args, { maxBuffer: Infinity })).clusters;

  const path = `./${entries[0]}`;
  const definition = join(scratchFolder(), 'sync.yaml');
  writeFileSync(
    definition,
    JSON.stringify({
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata: { name: 'sync', namespace: 'flux-system' },
      spec: { path, sourceRef: { kind: 'GitRepository', name: 'flux-system' } },
    }),
  );
  const flags = ['--dry-run', '--recursive', '--local-sources', 'GitRepository/flux-system/flux-system=.'];
  const flux = {
    command: 'flux',
    args: ['build', 'kustomization', 'sync', '--path', path, '--kustomization-file', definition, ...flags],
    cwd: copy,
  };
  const times = race({ ours: fleetwright('render', '-p', copy, '-c', name), flux }, runs);
  return ratio('render the given repository', times.ours, 'flux build --recursive', times.flux, 0.4);
}
