import { once } from 'node:events';
import { type IncomingMessage, request as plainRequest } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { proxyAgent, proxyFor } from './http-proxy.js';

/** In PEM. */
export interface Certificates {
  /** An authority to trust beside the usual ones. */
  readonly ca?: string;
  /** The client's own certificate, and its key. */
  readonly cert?: string;
  readonly key?: string;
}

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
  /** Let the server compress its answer. Not for archives, which some servers label as if it had. */
  readonly compressed?: boolean;
  /** For each attempt, the body included. */
  readonly timeoutSeconds?: number;
  readonly tls?: Certificates;
}

export interface HttpResponse {
  readonly ok: boolean;
  readonly status: number;
  readonly headers: { get(name: string): string | null };
  readonly body: Buffer;
  /** Where the answer came from, after redirects: the base of its `Location` and `Link` headers. */
  readonly url: URL;
}

export const DEFAULT_TIMEOUT_SECONDS = 30;
const MAX_BODY_MIB = 128;

/**
 * One request and its whole answer. A failure is given by its code alone, since a message may quote a header.
 * It uses node:http because `fetch` costs more processor time than the rest of a run over hundreds of repositories.
 */
export async function exchange(url: URL, request: HttpRequest): Promise<HttpResponse | string> {
  const { method, body, authorization, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = request;
  const headers = {
    'user-agent': 'fleetwright',
    ...(request.compressed && { 'accept-encoding': 'gzip' }),
    ...request.headers,
    ...(authorization && { authorization }),
  };
  const send = url.protocol === 'https:' ? (await import('node:https')).request : plainRequest;
  const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const proxy = proxyFor(url);
  const agent = proxy && (await proxyAgent(url, proxy, signal));
  const ca = request.tls?.ca ? [...(await import('node:tls')).rootCertificates, request.tls.ca] : undefined;
  try {
    const outgoing = send(url, { method, headers, signal, agent, ...request.tls, ca }).end(body);
    // Once the answer has begun, a failure shows in reading it.
    outgoing.on('error', () => {});
    const [incoming] = (await once(outgoing, 'response')) as [IncomingMessage];
    const { statusCode: status = 0, headersDistinct } = incoming;
    const content = await readBody(incoming, request);
    if (!content) return `its answer is over ${MAX_BODY_MIB} MiB`;
    const get = (name: string): string | null => headersDistinct[name.toLowerCase()]?.join(', ') ?? null;
    return { ok: status >= 200 && status < 300, status, headers: { get }, body: content, url };
  } catch (caught) {
    return signal.aborted ? 'ETIMEDOUT' : ((caught as NodeJS.ErrnoException).code ?? 'the request failed');
  }
}

/** Undefined if it is too large. */
async function readBody(incoming: IncomingMessage, { compressed }: HttpRequest): Promise<Buffer | undefined> {
  const limit = MAX_BODY_MIB * 2 ** 20;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit) return undefined;
    chunks.push(chunk);
  }
  const isPacked = compressed && size > 0 && incoming.headers['content-encoding'] === 'gzip';
  return isPacked ? gunzipSync(Buffer.concat(chunks), { maxOutputLength: limit }) : Buffer.concat(chunks);
}
