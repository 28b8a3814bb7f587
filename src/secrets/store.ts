import { stringAt } from '../base/data.js';
import { dopplerStore } from './doppler.js';
import type { Lookup, SecretOrigin } from './model.js';
import { onePasswordStore } from './onepassword.js';

const DEFAULT_TIMEOUT_SECONDS = 30;

export type SecretStore = (origin: SecretOrigin) => Promise<Lookup>;

/** All the providers as one. It fetches each secret once, and keeps values in memory only. */
export function secretStore(timeoutSeconds = DEFAULT_TIMEOUT_SECONDS): SecretStore {
  const fromOnePassword = onePasswordStore(timeoutSeconds);
  const fromDoppler = dopplerStore(timeoutSeconds);
  return async (origin) => {
    switch (origin.type) {
      case '1password':
        return fromOnePassword(origin);
      case 'doppler':
        return fromDoppler(origin);
      case 'env': {
        // CI systems give an empty string for a secret that they do not have.
        const value = stringAt(process.env, [origin.variable]);
        return value ? { value } : { reason: 'it is not set', hint: 'Export it, then run the command again.' };
      }
      case 'generated':
        return origin.value === undefined
          ? { reason: 'its file is not on this machine', hint: 'Run this where the app was installed.' }
          : { value: origin.value };
    }
  };
}
