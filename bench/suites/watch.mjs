import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fleetwright, race, ratio } from '../measure.mjs';

/** From saving one cluster's file until `check --watch` has printed its answer. */
export default async function suite({ runs, fleet }) {
  const folder = fleet(1000, 50);
  const { check } = race({ check: fleetwright('check', '-p', folder) }, runs);
  const { command, args } = fleetwright('check', '--watch', '-p', folder);
  const watching = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const lines = on(createInterface(watching.stderr), 'line');
  const answer = async () => {
    while (!(await lines.next()).value[0].includes('Watching for edits'));
  };
  await answer();

  const samples = [];
  for (const cluster of readdirSync(join(folder, 'clusters')).slice(0, runs)) {
    const file = join(folder, 'clusters', cluster, 'cluster.yaml');
    const edited = readFileSync(file, 'utf8').replace(/log_level: .*/, 'log_level: trace');
    const started = performance.now();
    writeFileSync(file, edited);
    await answer();
    samples.push((performance.now() - started) / 1000);
  }
  watching.kill();
  const seconds = samples.sort((a, b) => a - b)[Math.floor(runs / 2)];
  return [ratio("check --watch, an edit to one cluster's file, 1,000 × 50", { seconds }, 'check', check, 0.1)];
}
