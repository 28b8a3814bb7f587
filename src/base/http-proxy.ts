import type { Agent } from 'node:http';
import { isIP } from 'node:net';
import { getProxyForUrl } from 'proxy-from-env';
import { fail } from '../diagnostics/diagnostic.js';

/** Whether a host, with or without a port, is this machine. */
export function isLoopback(host: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?$/.test(host);
}

/** The proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY choose. As in Flux and Helm, this machine needs none. */
export function proxyFor(url: URL): URL | undefined {
  const proxy = isLoopback(url.host) || isBelowExemptDomain(url) ? '' : getProxyForUrl(url.href);
  if (proxy === '') return undefined;
  if (/^https?:/i.test(proxy) && URL.canParse(proxy)) return new URL(proxy);
  // The address is not quoted, since it may hold a password.
  return fail('registry-unreachable', `cannot reach ${url.host}: its proxy's address is not an HTTP or HTTPS URL`, {
    hint: 'Correct HTTPS_PROXY, HTTP_PROXY or ALL_PROXY, or add the host to NO_PROXY.',
  });
}

/** To Go and curl, `example.com` in NO_PROXY also means the hosts below it. To proxy-from-env it does not. */
function isBelowExemptDomain({ protocol, hostname, port }: URL): boolean {
  const labels = isIP(hostname) ? [] : hostname.split('.');
  const domains = labels.slice(1).map((_, at) => labels.slice(at + 1).join('.'));
  return domains.some((domain) => domain && getProxyForUrl(`${protocol}//${domain}:${port}`) === '');
}

/** `signal` also ends the wait for a proxy that does not answer. */
export async function proxyAgent(url: URL, proxy: URL, signal: AbortSignal): Promise<Agent> {
  return url.protocol === 'https:'
    ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, { signal })
    : new (await import('http-proxy-agent')).HttpProxyAgent(proxy, { signal });
}
