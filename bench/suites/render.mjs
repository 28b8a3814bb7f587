import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fleetwright, race, ratio, scratchFolder } from '../measure.mjs';
import { clustersIn, offlineCopy } from '../real-repository.mjs';
import { onBothFleets } from '../scaling.mjs';

export default async function suite(context) {
  const rows = onBothFleets('render', (folder) => fleetwright('render', '-p', folder), {}, context);
  return context.repo ? [...rows, besideFlux(await offlineCopy(context.repo), context.runs)] : rows;
}

/** The repository's first cluster, which flux is told where to find and we are not. */
function besideFlux(copy, runs) {
  const [{ name, entries }] = clustersIn(copy);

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
