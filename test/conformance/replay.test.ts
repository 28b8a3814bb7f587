import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { lacks } from '../support/programs.js';
import { DIFFERENCES } from './differences.js';
import { RECORDINGS, readRuns } from './recording.js';
import { replay } from './replay.js';
import { SCENARIOS } from './scenarios/all.js';
import { startServers } from './servers.js';

describe.skipIf(lacks('helm', 'docker-registry'))('as the controllers did', () => {
  let servers;
  beforeAll(async () => {
    servers = await startServers();
  });
  afterAll(() => servers?.stop());

  for (const scenario of SCENARIOS.filter((each) => readRuns(each).length > 0))
    it(scenario.name, async () => {
      const { found, known } = await replay(scenario, readRuns(scenario), servers);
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
