import pLimit from 'p-limit';
import { type DataMap, isMap, listAt, stringAt } from '../base/data.js';
import { httpRequest, jsonBody } from '../base/http.js';
import { remember } from '../base/remember.js';
import { redactText } from '../cluster/redact.js';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import type { DopplerOrigin, Lookup, LookupFailure } from './model.js';

const DEFAULT_HOST = 'https://api.doppler.com';
const PARALLEL_DOWNLOADS = 4;

type Download = { readonly secrets: DataMap } | LookupFailure;

/** Reads from Doppler with one request for each config. */
export function dopplerStore(timeoutSeconds: number): (origin: DopplerOrigin) => Promise<Lookup> {
  const limit = pLimit(PARALLEL_DOWNLOADS);
  const downloads = new Map<string, Promise<Download>>();
  let outage: LookupFailure | undefined;

  async function downloadUnlessDown(query: string): Promise<Download> {
    try {
      return outage ?? (await download(query, timeoutSeconds));
    } catch (caught) {
      const [{ message = '', hint = '' } = {}] = diagnosticsOf(caught);
      outage = { reason: message, hint };
      return outage;
    }
  }

  return async ({ project, config, secret }) => {
    const query = String(new URLSearchParams({ project, config, format: 'json' }));
    const result = await remember(downloads, query, () => limit(downloadUnlessDown, query));
    if (!('secrets' in result)) return result;
    const value = stringAt(result.secrets, [secret]);
    if (value !== undefined) return { value };
    return { reason: 'the config has no such secret', hint: 'Add it in Doppler, or correct its name.' };
  };
}

async function download(query: string, timeoutSeconds: number): Promise<Download> {
  const token = process.env.DOPPLER_TOKEN?.trim();
  if (!token) return { reason: 'DOPPLER_TOKEN is not set', hint: 'Set it to a token that may read this config.' };
  const host = (process.env.DOPPLER_API_HOST || DEFAULT_HOST).replace(/\/+$/, '');
  const address = `${host}/v3/configs/config/secrets/download?${query}`;
  if (!/^https?:\/\//.test(host) || !URL.canParse(address)) {
    return { reason: 'DOPPLER_API_HOST is not a URL', hint: `Write it in full, as in ${DEFAULT_HOST}.` };
  }
  const response = await httpRequest(new URL(address), {
    headers: { accept: 'application/json' },
    authorization: `Bearer ${token}`,
    timeoutSeconds,
  });
  const body = jsonBody(response);
  if (response.ok && isMap(body)) return { secrets: body };
  const messages = redactText(listAt(body, ['messages']).join('; '), [token]);
  const isTheirs = response.ok || response.status === 429 || response.status >= 500;
  return {
    reason: `Doppler answered ${response.status}${messages ? `: ${messages}` : ' with no secrets'}`,
    hint: isTheirs ? 'Try again later.' : 'Check the project and config, and that DOPPLER_TOKEN may read them.',
  };
}
