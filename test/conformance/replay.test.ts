import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { lacks } from '../support/programs.js';
import { DIFFERENCES } from './differences.js';
import { minorOf, RECORDINGS, readRuns } from './recording.js';
import { replay } from './replay.js';
import { releasesOf, SCENARIOS } from './scenarios/all.js';
import { startServers } from './servers.js';

describe.skipIf(lacks('helm', 'docker-registry'))('as the controllers did', () => {
  let servers;
  beforeAll(async () => {
    servers = await startServers();
  });
  afterAll(() => servers?.stop());

  for (const scenario of SCENARIOS)
    it(scenario.name, async () => {
      const runs = readRuns(scenario);
      const recorded = runs.map(({ versions }) => minorOf(versions));
      expect(recorded, 'the releases with a recording of the scenario as it is now').toEqual(releasesOf(scenario));
      const { found, known } = await replay(scenario, runs, servers);
      expect(found).toEqual(known);
    });
});

it('keeps no recording or known difference of a scenario that is gone', () => {
  expect(SCENARIOS.map(({ name }) => `${name}.yaml`)).toEqual(expect.arrayContaining(readdirSync(RECORDINGS)));
  const steps = SCENARIOS.flatMap(({ name, steps }) => steps.map(({ title }) => `${name}: ${title}`));
  expect(new Set(steps).size).toBe(steps.length);
  expect(
    DIFFERENCES.map(({ scenario, step }) => `${scenario}: ${step}`).filter((step) => !steps.includes(step)),
  ).toEqual([]);
});
