import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fleetwright, floor, race, ratio, scratchFolder } from '../measure.mjs';
import { startRegistry } from '../start-registry.mjs';

const REPOSITORIES = 200;
const DELAY_MS = 100;

function list(repo, runs) {
  const times = race({ ours: fleetwright('images', 'list', '-p', repo), floor: floor(repo) }, runs);
  return ratio('`images list` on the given repository', times.ours, 'floor', times.floor, 2);
}

async function outdated(runs) {
  const host = await startRegistry(DELAY_MS);
  const folder = scratchFolder();
  for (let index = 0; index < REPOSITORIES; index++) {
    const values = `{image: {repository: "${host}/app-${index}", tag: 1.0.0}}`;
    writeFileSync(join(folder, `${index}.yaml`), `kind: HelmRelease\nspec:\n  values: ${values}\n`);
  }
  const call = ['images', 'outdated', '-p', folder];
  const { ours } = race({ ours: fleetwright(...call) }, runs);
  // The serial run is nearly all waiting, so once is enough.
  const { serial } = race({ serial: fleetwright(...call, '--concurrency', '1') }, 1);
  return ratio(
    `\`images outdated\`, ${REPOSITORIES} repositories at ${DELAY_MS} ms`,
    ours,
    'one at a time',
    serial,
    0.1,
  );
}

export default async function suite({ repo, runs }) {
  return [...(repo ? [list(repo, runs)] : []), await outdated(runs)];
}
