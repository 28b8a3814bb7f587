import { setTimeout as sleep } from 'node:timers/promises';
import { fail } from '../diagnostics/diagnostic.js';

export interface HttpRequest {
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Uint8Array | string;
  /** The `Authorization` header. It goes to the request's own origin only, wherever redirects lead. */
  readonly authorization?: string;
  /** The body holds a secret too, so a redirect to another origin is refused. */
  readonly secretBody?: boolean;
  /** Counts one host's successes. While they grow, a 429 only means a queue, and uses up no attempt. */
  readonly tally?: { successes: number };
  /** For each attempt, the body included. */
  readonly timeoutSeconds?: number;
}

export interface HttpResponse {
  readonly ok: boolean;
  readonly status: number;
  readonly headers: Headers;
  readonly body: Buffer;
  /** Where the answer came from, after redirects: the base of its `Location` and `Link` headers. */
  readonly url: URL;
}

export const DEFAULT_TIMEOUT_SECONDS = 30;
const MAX_ATTEMPTS = 5;
const FIRST_DELAY_MS = 200;
/** A server that asks for a longer wait is reported instead. */
const MAX_DELAY_MS = 60_000;
const MAX_REDIRECTS = 10;
const MAX_BODY_MIB = 128;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const DROPPED_CONNECTION = new Set(['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET', 'EAI_AGAIN']);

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
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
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

/** One attempt. A failure is given by its code alone, since fetch's messages may quote a header. */
async function exchange(url: URL, request: HttpRequest): Promise<HttpResponse | string> {
  const { method, body, authorization, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = request;
  const headers = { 'user-agent': 'fleetwright', ...request.headers, ...(authorization && { authorization }) };
  const signal = AbortSignal.timeout(timeoutSeconds * 1000);
  try {
    const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > MAX_BODY_MIB * 2 ** 20) return `its answer is over ${MAX_BODY_MIB} MiB`;
      chunks.push(chunk);
    }
    return { ok: response.ok, status: response.status, headers: response.headers, body: Buffer.concat(chunks), url };
  } catch (caught) {
    const cause = (caught as Error).cause as NodeJS.ErrnoException | undefined;
    return signal.aborted ? 'ETIMEDOUT' : (cause?.code ?? 'the request could not be sent');
  }
}

/** `Retry-After` in milliseconds. It holds seconds or a date. */
function retryAfter(headers: Headers): number {
  const value = headers.get('retry-after') ?? '';
  return (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}

function unreachable(url: URL, code: string, { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: HttpRequest): never {
  if (code === 'ETIMEDOUT') {
    fail('registry-timeout', `${url.host} did not answer within ${timeoutSeconds} s`, {
      hint: 'Check that it is up, then run the command again.',
    });
  }
  return fail('registry-unreachable', `cannot reach ${url.host} (${code})`, {
    hint: /CERT|SIGNATURE/.test(code)
      ? "Set NODE_EXTRA_CA_CERTS to the file that holds its authority's certificate."
      : 'Check the host name, the port and the network.',
  });
}
