import { expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../test/support/fake-registry.js';
import { registryClient } from './client.js';
import { digestOf } from './manifest.js';
import { pushBlob } from './push.js';

it.each([
  ['/up', '?'],
  ['/up?state=a%20b+c', '?state=a%20b+c&'],
])('adds the digest to the upload location %s', async (location, query) => {
  const answers = { HEAD: { status: 404 }, POST: { status: 202, headers: { location } }, PUT: { status: 201 } };
  const server = await startServer(({ method }) => answers[method]);
  onTestFinished(server.stop);
  await pushBlob(registryClient(), { host: server.host, path: 'fleet' }, Buffer.from('blob'));
  const { url, body } = server.requests.at(-1);
  expect([url.pathname + url.search, body]).toEqual([
    `/up${query}digest=${encodeURIComponent(digestOf('blob'))}`,
    'blob',
  ]);
});
