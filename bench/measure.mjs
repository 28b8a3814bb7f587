import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** A contender is `{command, args, cwd?, env?, before?, exitCodes?}`; `before` runs untimed ahead of every run. */
export const fleetwright = (...args) => ({ command: process.execPath, args: [here('../dist/cli/main.js'), ...args] });

/** The floor: a Node process that parses each YAML file once and does nothing else. */
export const floor = (folder) => ({ command: process.execPath, args: [here('floor.mjs'), folder] });

const scratchFolders = [];
process.on('exit', () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-bench-'));
  scratchFolders.push(folder);
  return folder;
}

function runOnce({ command, args, cwd, env, before, exitCodes = [0] }) {
  before?.();
  // A new cache folder for every run, so that nothing is warm.
  const scratch = mkdtempSync(join(tmpdir(), 'fleetwright-run-'));
  const memoryFile = join(scratch, 'memory');
  const isNode = command === process.execPath;
  const started = performance.now();
  const result = spawnSync(command, isNode ? ['--require', here('peak-memory.cjs'), ...args] : args, {
    cwd,
    env: { ...process.env, FLEETWRIGHT_CACHE_DIR: join(scratch, 'cache'), PEAK_MEMORY_FILE: memoryFile, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - started) / 1000;
  if (!exitCodes.includes(result.status)) {
    throw new Error(`${command} ${args.join(' ')} failed: ${result.error ?? result.stderr.toString().slice(-2000)}`);
  }
  const mebibytes = isNode ? Number(readFileSync(memoryFile, 'utf8')) / 1024 : undefined;
  rmSync(scratch, { recursive: true });
  return { seconds, mebibytes };
}

/** Times whole processes in turns, so that all see the same machine. Gives each one's median and peak memory. */
export function race(contenders, runs = 5) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, contender] of Object.entries(contenders)) samples[name].push(runOnce(contender));
  }
  return Object.fromEntries(
    Object.entries(samples).map(([name, results]) => [
      name,
      {
        seconds: results.map(({ seconds }) => seconds).sort((a, b) => a - b)[Math.floor(runs / 2)],
        mebibytes: Math.max(...results.map(({ mebibytes }) => mebibytes ?? 0)) || undefined,
      },
    ]),
  );
}

/** One line of the report: `ours` may take at most `limit` times as long as `peer`. */
export function ratio(work, ours, peerName, peer, limit) {
  return { work, ...ours, peerName, peerSeconds: peer.seconds, ratio: ours.seconds / peer.seconds, limit };
}
