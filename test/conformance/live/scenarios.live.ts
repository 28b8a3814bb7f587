import { afterAll, beforeAll, it } from 'vitest';
import { minorOf, writeRun } from '../recording.js';
import { replay } from '../replay.js';
import { releasesOf, SCENARIOS } from '../scenarios/all.js';
import { SAMPLE_CRD } from '../scenarios/parts.js';
import { startServers } from '../servers.js';
import { findRelease, startFlux } from './flux.js';
import { record } from './record.js';

const { versions } = findRelease();
const started = [];

beforeAll(async () => {
  for (const start of [startFlux, startServers, startServers]) started.push(await start());
  await started[0].client.apply(SAMPLE_CRD);
});
afterAll(() => Promise.all(started.map((each) => each.stop())));

for (const scenario of SCENARIOS.filter((each) => releasesOf(each).includes(minorOf(versions))))
  it.skipIf(scenario.needs && !versions[scenario.needs]).concurrent(scenario.name, async ({ expect }) => {
    const [flux, liveServers, replayServers] = started;
    const run = await record(scenario, flux, liveServers);
    if (import.meta.env.MODE === 'record') return writeRun(scenario, run);
    const { found, known } = await replay(scenario, [run], replayServers);
    expect(found).toEqual(known);
  });
