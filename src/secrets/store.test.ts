import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { startServer } from '../../test/support/fake-registry.js';
import { fakeOnePassword, startFakeDoppler } from '../../test/support/secret-stores.js';
import { secretStore } from './store.js';

const KEY = { type: 'doppler', project: 'a&b', config: 'prd', secret: 'KEY' };
const ref = (field) => ({ type: '1password', ref: `op://vault/item/${field}` });

function use({ env, stop }) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  if (stop) onTestFinished(stop);
}
afterEach(() => vi.unstubAllEnvs());

it('tries Doppler again after 429 and 5xx', async () => {
  const answers = [{ status: 429 }, { status: 503 }];
  use(await startFakeDoppler({ 'a&b/prd': { KEY: 'value' } }, () => answers.shift()));
  expect(await secretStore()(KEY)).toEqual({ value: 'value' });
});

it("passes on Doppler's message, but not the token or a page that is no answer", async () => {
  const answers = [{ status: 403, body: { messages: ['dp.st.test may not'] } }, { body: '<p>KEY=value</p>' }];
  use(await startFakeDoppler({}, () => answers.shift()));
  expect((await secretStore()(KEY)).reason).toBe('Doppler answered 403: **MASKED** may not');
  expect((await secretStore()(KEY)).reason).toBe('Doppler answered 200 with no secrets');
});

it('gives up on a Doppler that does not answer', async () => {
  const silent = await startServer(() => undefined);
  use({ ...silent, env: { DOPPLER_API_HOST: silent.url, DOPPLER_TOKEN: 'token' } });
  expect((await secretStore(1)(KEY)).reason).toContain('did not answer within 1 s');
});

it('stops asking 1Password once it is down, but not for one bad reference', async () => {
  const down = fakeOnePassword({}, 'Too many requests. Your client has been rate-limited.');
  use(down);
  const failures = await Promise.all(['a', 'b', 'c'].map(ref).map(secretStore()));
  expect(new Set(failures.map(({ reason }) => reason))).toEqual(
    new Set(['Too many requests. Your client has been rate-limited.']),
  );
  expect(down.calls()).toHaveLength(1);

  use(fakeOnePassword({ [ref('b').ref]: ' two\nlines\n' }));
  const [missing, found] = await Promise.all(['session', 'b'].map(ref).map(secretStore()));
  expect([missing.reason, found.value]).toEqual([expect.stringContaining('no such item'), ' two\nlines\n']);
});
