import { afterEach, expect, it, vi } from 'vitest';
import { proxyFor } from './http-proxy.js';

afterEach(() => vi.unstubAllEnvs());

it('leaves out the hosts of NO_PROXY, and never quotes a bad address', () => {
  vi.stubEnv('https_proxy', 'http://proxy.invalid:3128');
  vi.stubEnv('no_proxy', 'near.invalid,.inside.invalid');
  const hosts = ['far.invalid', 'near.invalid', 'a.inside.invalid', 'localhost:5000'];
  expect(hosts.filter((host) => proxyFor(new URL(`https://${host}`)))).toEqual(['far.invalid']);
  vi.stubEnv('https_proxy', 'socks5://me:hunter2@proxy.invalid');
  expect(() => proxyFor(new URL('https://far.invalid'))).toThrow(/^(?!.*hunter2).*not an HTTP or HTTPS URL/);
});

it.each([
  ['https://example.com', 'example.com', false],
  ['https://a.charts.example.com/x', 'other.org,example.com', false],
  ['https://charts.example.com', '.example.com', false],
  ['https://charts.example.com:8443', 'example.com:8443', false],
  ['https://charts.example.com', 'example.com:8443', true],
  ['https://counterexample.com', 'example.com', true],
  ['https://example.com.', 'other.org', true],
  ['https://192.0.2.1', '2.1', true],
])('%s with NO_PROXY=%s needs the proxy: %s', (url, exempt, isProxied) => {
  vi.stubEnv('https_proxy', 'http://proxy.invalid:3128');
  vi.stubEnv('no_proxy', exempt);
  expect(proxyFor(new URL(url))?.host).toBe(isProxied ? 'proxy.invalid:3128' : undefined);
});
