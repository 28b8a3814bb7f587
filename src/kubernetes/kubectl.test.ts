import { afterEach, expect, it, vi } from 'vitest';
import { executable } from '../../test/support/ship.js';
import { redactSecretData } from '../cluster/redact.js';
import { kubectlFor } from './kubectl.js';

afterEach(() => vi.unstubAllEnvs());

it('keeps a Secret out of a refusal that quotes it', async () => {
  const encoded = btoa('hunter2');
  const refusal = `Error from server: error when creating "STDIN": webhook denied ${encoded}, that is hunter2`;
  vi.stubEnv('FLEETWRIGHT_KUBECTL', executable('kubectl', `#!/bin/sh\necho '${refusal}' >&2\nexit 1\n`));
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, data: { key: encoded } };
  await expect(kubectlFor('test', { redact: redactSecretData }).create([secret])).rejects.toThrow(
    /webhook denied \*\*MASKED\*\*, that is \*\*MASKED\*\*$/,
  );
});
