// npm run bench -- [SUITE]... [--repo PATH] [--schemas DIR] [--runs N]
// Each file in suites/ exports a function that gives rows made by `ratio`.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { scratchFolder } from './measure.mjs';

const MEMORY_LIMIT_MIB = 1024;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { repo: { type: 'string' }, schemas: { type: 'string' }, runs: { type: 'string', default: '5' } },
});
const known = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace('.mjs', ''));
const unknown = positionals.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`No suite named ${unknown.join(', ')}. Suites: ${known.join(', ')}.`);
  process.exit(2);
}

// Peers such as flux and cue come from where the tests install them, else from PATH.
process.env.PATH = `${fileURLToPath(new URL('../.tools/bin', import.meta.url))}:${process.env.PATH}`;

const context = {
  runs: Number(values.runs),
  /** A checkout of a real Flux repository, if one was given. */
  repo: values.repo && resolve(process.env.INIT_CWD ?? '.', values.repo),
  /** A catalogue of schemas in flux-schema's layout, for the peers that validate. */
  schemas: values.schemas && resolve(process.env.INIT_CWD ?? '.', values.schemas),
  /** Writes a new benchmark fleet, and gives its folder. */
  fleet(clusters, templates) {
    const folder = join(scratchFolder(), 'fleet');
    const generator = fileURLToPath(new URL('gen-fleet.mjs', import.meta.url));
    execFileSync(process.execPath, [generator, folder, String(clusters), String(templates)]);
    return folder;
  },
};

console.log(
  `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}, median of ${context.runs} runs\n`,
);
console.log('| Work | Time | Peak memory | Peer | Ratio | Target |\n|---|---|---|---|---|---|');
for (const name of positionals.length > 0 ? positionals : known) {
  const { default: suite } = await import(`./suites/${name}.mjs`);
  for (const row of await suite(context)) {
    const { work, seconds, mebibytes, peerName, peerSeconds, ratio, limit, maxMebibytes } = row;
    const missed = ratio > limit || mebibytes > (maxMebibytes ?? MEMORY_LIMIT_MIB);
    if (missed) process.exitCode = 1;
    const memory = mebibytes ? `${Math.round(mebibytes)} MiB` : '';
    const target = `${limit === undefined ? '' : `≤ ${limit}`}${maxMebibytes ? `, ${maxMebibytes} MiB` : ''}${missed ? ' **missed**' : ''}`;
    console.log(
      `| ${work} | ${seconds.toFixed(2)} s | ${memory} | ${peerName}: ${peerSeconds.toFixed(2)} s | ${ratio.toFixed(2)} | ${target} |`,
    );
  }
}
