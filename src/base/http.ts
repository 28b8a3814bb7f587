import { setTimeout as sleep } from 'node:timers/promises';
import { fail } from '../diagnostics/diagnostic.js';
import {
  type Certificates,
  DEFAULT_TIMEOUT_SECONDS,
  exchange,
  type HttpRequest,
  type HttpResponse,
} from './http-exchange.js';
import { proxyFor } from './http-proxy.js';
import { jsonOrNothing } from './json.js';

export type { Certificates, HttpRequest, HttpResponse };

const MAX_ATTEMPTS = 5;
const FIRST_DELAY_MS = 200;
/** A server that asks for a longer wait is reported instead. */
const MAX_DELAY_MS = 60_000;
const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const DROPPED_CONNECTION = new Set(['ECONNRESET', 'EPIPE', 'EAI_AGAIN']);

/** Sends a request, following redirects and backing off on 429 and 5xx. Throws only if no answer comes. */
export async function httpRequest(start: URL, request: HttpRequest = {}): Promise<HttpResponse> {
  let url = start;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const response = await withRetries(
      url,
      url.origin === start.origin ? request : { ...request, authorization: undefined },
    );
    const location = REDIRECTS.has(response.status) ? response.headers.get('location') : null;
    if (location === null) return response;
    url = followLink(url, location);
    if (request.secretBody && url.origin !== start.origin) badAnswer(start, 'it sends the login to another host');
  }
  return badAnswer(start, `it redirects more than ${MAX_REDIRECTS} times`);
}

/** Resolves an address that a server gave. It may not lead from HTTPS to plain HTTP. */
export function followLink(from: URL, link: string): URL {
  if (!URL.canParse(link, from.href)) return badAnswer(from, 'it points to an address that is not a URL');
  const url = new URL(link, from);
  if (url.protocol !== 'https:' && url.protocol !== from.protocol) badAnswer(from, 'it points away from HTTPS');
  url.username = '';
  url.password = '';
  return url;
}

/** The body as JSON, or undefined if it is not JSON. */
export function jsonBody({ body }: HttpResponse): unknown {
  return jsonOrNothing(body.toString());
}

export function basicAuthorization(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

export function badAnswer(url: URL, cause: string): never {
  return fail('registry-bad-answer', `${url.host} gave an answer that cannot be used: ${cause}`, {
    hint: 'Check the address, and that no proxy or login page stands in the way.',
  });
}

async function withRetries(url: URL, request: HttpRequest): Promise<HttpResponse> {
  const { tally = { successes: 0 } } = request;
  let successesSeen = tally.successes;
  for (let attempt = 1; ; attempt++) {
    const outcome = await exchange(url, request);
    if (typeof outcome === 'string') {
      if (attempt === MAX_ATTEMPTS || !DROPPED_CONNECTION.has(outcome)) unreachable(url, outcome, request);
      await sleep(backOff(attempt));
      continue;
    }
    if (outcome.ok) tally.successes++;
    if (outcome.status === 429 && tally.successes > successesSeen) attempt = 1;
    successesSeen = tally.successes;
    const delay = Math.max(backOff(attempt), retryAfter(outcome.headers));
    const isBusy = outcome.status === 429 || outcome.status >= 500;
    if (!isBusy || attempt === MAX_ATTEMPTS || delay > MAX_DELAY_MS) return outcome;
    await sleep(delay);
  }
}

/** The jitter keeps requests that were refused together from coming back together. */
function backOff(attempt: number): number {
  return FIRST_DELAY_MS * 2 ** (attempt - 1) * (1 + Math.random() / 4);
}

/** `Retry-After` in milliseconds. It holds seconds or a date. */
function retryAfter(headers: HttpResponse['headers']): number {
  const value = headers.get('retry-after') ?? '';
  return (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}

function unreachable(url: URL, code: string, { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: HttpRequest): never {
  const proxy = proxyFor(url);
  const host = proxy ? `${url.host} through the proxy ${proxy.host}` : url.host;
  if (code === 'ETIMEDOUT') {
    fail('registry-timeout', `${host} did not answer within ${timeoutSeconds} s`, {
      hint: 'Check that it is up, then run the command again.',
    });
  }
  return fail('registry-unreachable', `cannot reach ${host} (${code})`, {
    hint: /CERT|SIGNATURE/.test(code)
      ? "Set NODE_EXTRA_CA_CERTS to the file that holds its authority's certificate."
      : 'Check the host name, the port and the network.',
  });
}
