import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { sha256 } from './registry.js';

/** An HTTP server on a free loopback port. `handle` gives `{status, headers, body}`, or nothing to never answer. */
export async function startServer(handle) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, `http://${incoming.headers.host}`);
    const body = Buffer.concat(await incoming.toArray()).toString();
    const request = { method: incoming.method, url, headers: incoming.headers, body };
    requests.push(request);
    const answer = await handle(request);
    if (!answer) return;
    response.writeHead(answer.status ?? 200, answer.headers);
    response.end(
      typeof answer.body === 'object' && !Buffer.isBuffer(answer.body) ? JSON.stringify(answer.body) : answer.body,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    url: `http://${host}`,
    requests,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Waits for a server to start, and stops it when the current test ends. */
export async function untilTestEnds(starting) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}

export const fakeManifest = (repository, tag) => JSON.stringify({ schemaVersion: 2, annotations: { repository, tag } });

/**
 * What hosted registries do and docker-registry does not, after the distribution spec: Bearer tokens and paging.
 * `repositories` holds tags by path. With `login` ("user:password") the token service wants it. `intercept` may
 * answer a request first.
 */
export function startFakeRegistry(repositories, { bearer = false, login, pageSize = Infinity, intercept } = {}) {
  function issueToken({ url, headers }) {
    if (login && headers.authorization !== `Basic ${btoa(login)}`) return { status: 401 };
    return { body: { token: `token-${btoa(url.searchParams.get('scope'))}` } };
  }

  function pageOf(path, { searchParams, pathname }) {
    const start = repositories[path].indexOf(searchParams.get('last')) + 1;
    const tags = repositories[path].slice(start, start + pageSize);
    const isLast = start + pageSize >= repositories[path].length;
    return {
      headers: isLast ? {} : { link: `<${pathname}?last=${tags.at(-1)}>; rel="next"` },
      body: { name: path, tags },
    };
  }

  return startServer(async (request) => {
    const { url, headers } = request;
    const intercepted = await intercept?.(request);
    if (intercepted) return intercepted;
    if (url.pathname === '/token') return issueToken(request);
    const [, path, tag] = /^\/v2\/(.+)\/(?:tags\/list|manifests\/(.+))$/.exec(url.pathname) ?? [];
    const scope = `repository:${path}:pull`;
    if (bearer && headers.authorization !== `Bearer token-${btoa(scope)}`) {
      const challenge = `Bearer realm="${url.origin}/token",service="fake, with a comma",scope="${scope}"`;
      return { status: 401, headers: { 'www-authenticate': challenge } };
    }
    if (!Object.hasOwn(repositories, path)) return { status: 404, body: { errors: [{ code: 'NAME_UNKNOWN' }] } };
    if (tag === undefined) return pageOf(path, url);
    if (!repositories[path].includes(tag)) return { status: 404, body: { errors: [{ code: 'MANIFEST_UNKNOWN' }] } };
    const manifest = fakeManifest(path, tag);
    return { headers: { 'docker-content-digest': sha256(manifest) }, body: manifest };
  });
}
