// What the controllers did in a scenario, as a file in recordings/.
//
// A run is `{versions, sealed, steps}`. `sealed` lists the ciphertexts that the run made, whose key is gone. Each step
// is `{objects, refused}`: the objects by id, and the Flux objects that are not ready, with Flux's message. An object has
//   uid       a number that changes when its UID does
//   owners    the Flux objects that list it; none once it is left behind
//   held      the fields that Flux set on the live object, or their hash where `manifest` says the same
//   release   its Helm release, with a number that changes when that is installed anew
//   manifest  the object as Helm stored it, with `hook` if it is one
// The file gives only the objects that differ from the step before, and null for one that is gone.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { dump, load } from 'js-yaml';
import { ROOT } from '../support/cli.js';

export const RECORDINGS = join(ROOT, 'test/conformance/recordings');
const HEADER = '# Written by `npm run conformance:record`. Do not edit.\n';

export const hashOf = (value) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);
export const minorOf = ({ flux }) => flux.split('.', 2).join('.');

/** Covers all that reaches the cluster, so that a recording cannot outlive an edit of its scenario. */
const inputsOf = ({ steps }) =>
  hashOf(
    steps.map(({ files, others, branches, charts, tag, filesFirst }) => [
      files,
      others,
      branches,
      charts,
      tag,
      filesFirst,
    ]),
  );

/** The runs of the scenario as it is now. */
export function readRuns(scenario) {
  const file = join(RECORDINGS, `${scenario.name}.yaml`);
  const stored = existsSync(file) && load(readFileSync(file, 'utf8'));
  if (stored?.inputs !== inputsOf(scenario)) return [];
  return stored.runs.flatMap(({ versions, sealed, steps }) => {
    let objects = {};
    const whole = steps.map(({ refused = {}, objects: changed }) => {
      objects = Object.fromEntries(Object.entries({ ...objects, ...changed }).filter(([, entry]) => entry));
      return { objects, refused };
    });
    return versions.map((each) => ({ versions: each, sealed, steps: whole }));
  });
}

/** Replaces the run of the same Flux release. Runs with the same outcome are stored once. */
export function writeRun(scenario, run) {
  const all = [...readRuns(scenario).filter(({ versions }) => minorOf(versions) !== minorOf(run.versions)), run];
  const runs = [];
  for (const { versions, sealed, steps: whole } of all.sort((a, b) =>
    a.versions.flux.localeCompare(b.versions.flux, 'en', { numeric: true }),
  )) {
    const steps = whole.map(({ objects, refused }, index) => ({
      step: scenario.steps[index].title,
      ...(Object.keys(refused).length > 0 && { refused }),
      objects: changesBetween(whole[index - 1]?.objects ?? {}, objects),
    }));
    const same = runs.find((other) => !sealed && isDeepStrictEqual(other.steps, steps));
    if (same) same.versions.push(versions);
    else runs.push({ versions: [versions], ...(sealed && { sealed }), steps });
  }
  const text = dump({ inputs: inputsOf(scenario), runs }, { flowLevel: 6, lineWidth: -1, noRefs: true });
  writeFileSync(join(RECORDINGS, `${scenario.name}.yaml`), HEADER + text);
}

function changesBetween(before, after) {
  const ids = Object.keys({ ...before, ...after }).sort();
  return Object.fromEntries(
    ids.filter((id) => !isDeepStrictEqual(before[id], after[id])).map((id) => [id, after[id] ?? null]),
  );
}

/** Takes the ports of one run out of data. */
export const withoutPorts = (data, { hosts }) =>
  JSON.parse(Object.entries(hosts).reduce((text, [word, host]) => text.replaceAll(host, word), JSON.stringify(data)));
