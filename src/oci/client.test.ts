import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { fakeManifest, startFakeRegistry, startServer, untilTestEnds } from '../../test/support/fake-registry.js';
import { tempFolder } from '../../test/support/files.js';
import { lacks } from '../../test/support/programs.js';
import { dockerEnv, REGISTRY_PASSWORD, REGISTRY_USER, sha256, startRegistry } from '../../test/support/registry.js';
import { registryClient } from './client.js';
import { dockerLogin } from './credentials.js';
import { readHelmIndex } from './helm-index.js';
import { listTags, resolveDigest } from './tags.js';

const TAGS = ['1.0.0', '1.1.0', '1.2.0', '2.0.0', 'latest'];
const web = ({ host }) => ({ host, path: 'acme/web' });
const faultOf = (promise) =>
  promise.then(
    () => undefined,
    (caught) => caught.diagnostics[0],
  );
const useDockerConfig = (config) => vi.stubEnv('DOCKER_CONFIG', dockerEnv(config).DOCKER_CONFIG);
const signedIn = ({ host }) => registryClient({ credentials: { [host]: { username: 'me', password: 'hunter2' } } });

afterEach(() => vi.unstubAllEnvs());

describe.skipIf(lacks('docker-registry'))('against docker-registry', () => {
  it('lists tags and resolves digests', async () => {
    const registry = await untilTestEnds(startRegistry());
    const digests = await registry.pushImage('acme/web', ...TAGS);
    const client = registryClient();
    expect((await listTags(client, web(registry))).sort()).toEqual(TAGS);
    expect(await resolveDigest(client, web(registry), '1.1.0')).toBe(digests['1.1.0']);
    expect(await faultOf(resolveDigest(client, web(registry), '9'))).toMatchObject({ code: 'registry-not-found' });
  });

  it("signs in with Docker's credentials or given ones, and tells none from wrong ones", async () => {
    const registry = await untilTestEnds(startRegistry({ password: true }));
    await registry.pushImage('acme/web', '1.0.0');
    const list = (client = registryClient()) => listTags(client, web(registry));
    expect((await faultOf(list())).message).toContain('no credentials were found');
    expect((await faultOf(list(signedIn(registry)))).message).toContain('the credentials were refused');
    const credentials = { [registry.host]: { username: REGISTRY_USER, password: REGISTRY_PASSWORD } };
    expect(await list(registryClient({ credentials }))).toEqual(['1.0.0']);
    vi.stubEnv('DOCKER_CONFIG', registry.env.DOCKER_CONFIG);
    expect(await list()).toEqual(['1.0.0']);
  });
});

describe('tokens', () => {
  it('asks for one token per repository and keeps it for every page', async () => {
    const fake = await untilTestEnds(
      startFakeRegistry({ 'acme/web': TAGS }, { bearer: true, login: 'me:hunter2', pageSize: 2 }),
    );
    expect(await listTags(signedIn(fake), web(fake))).toEqual(TAGS);
    const asked = fake.requests.filter(({ url }) => url.pathname === '/token');
    expect(asked.map(({ url }) => Object.fromEntries(url.searchParams))).toEqual([
      { service: 'fake, with a comma', scope: 'repository:acme/web:pull' },
    ]);
  });

  it('takes access_token, and renews a token that has run out', async () => {
    const body = { access_token: `token-${btoa('repository:acme/web:pull')}`, expires_in: 0.000001 };
    const intercept = ({ url }) => url.pathname === '/token' && { body };
    const fake = await untilTestEnds(startFakeRegistry({ 'acme/web': TAGS }, { bearer: true, pageSize: 2, intercept }));
    expect(await listTags(registryClient(), web(fake))).toEqual(TAGS);
    expect(fake.requests.filter(({ url }) => url.pathname === '/token')).toHaveLength(3);
  });

  it('trades an identity token by POST', async () => {
    const token = `token-${btoa('repository:acme/web:pull')}`;
    const intercept = ({ body }) =>
      new URLSearchParams(body).get('refresh_token') === 'refresh me' && { body: { token } };
    const fake = await untilTestEnds(
      startFakeRegistry({ 'acme/web': TAGS }, { bearer: true, login: 'no:way', intercept }),
    );
    useDockerConfig({ auths: { [fake.host]: { identitytoken: 'refresh me' } } });
    expect(await listTags(registryClient(), web(fake))).toEqual(TAGS);
  });

  it('keeps credentials out of the report, even if the registry echoes them', async () => {
    const intercept = ({ url, headers }) =>
      url.pathname === '/token' && {
        status: 403,
        body: { errors: [{ code: 'DENIED', message: headers.authorization }] },
      };
    const fake = await untilTestEnds(startFakeRegistry({}, { bearer: true, intercept }));
    const fault = await faultOf(listTags(signedIn(fake), web(fake)));
    expect(fault.message).toBe(`no access to ${fake.host}/acme/web: the credentials were refused (403 DENIED)`);
  });
});

describe('other origins', () => {
  it.each([
    ['link', (url) => ({ headers: { link: `<${url}/more>; rel=next` }, body: { tags: [] } })],
    ['redirect', (url) => ({ status: 307, headers: { location: `${url}/more` } })],
  ])('sends no credentials along a %s, even when challenged there', async (_, pointTo) => {
    const other = await untilTestEnds(
      startServer(({ url }) => ({ status: 401, headers: { 'www-authenticate': `Bearer realm="${url.origin}/t"` } })),
    );
    const intercept = ({ headers }) => headers.authorization?.startsWith('Bearer') && pointTo(other.url);
    const fake = await untilTestEnds(startFakeRegistry({}, { bearer: true, intercept }));
    expect(await faultOf(listTags(signedIn(fake), web(fake)))).toMatchObject({ severity: 'error' });
    expect(other.requests.map(({ url, headers }) => [url.pathname, headers.authorization])).toEqual([
      ['/more', undefined],
    ]);
  });
});

describe('failures', () => {
  it('backs off on 429 and 5xx, for as long as Retry-After says', async () => {
    const times = [];
    const answers = [{ status: 429, headers: { 'retry-after': '1' } }, { status: 503 }];
    const intercept = () => answers[times.push(performance.now()) - 1];
    const fake = await untilTestEnds(startFakeRegistry({ 'acme/web': TAGS }, { intercept }));
    expect(await listTags(registryClient(), web(fake))).toEqual(TAGS);
    expect(times[1] - times[0]).toBeGreaterThan(990);
  });

  it.each([
    ['a wait of an hour', { status: 429, headers: { 'retry-after': '3600' } }, 'registry-rate-limit'],
    ['a web page', { body: '<html>Sign in</html>' }, 'registry-bad-answer'],
    ['JSON with no tags', { body: { errors: [] } }, 'registry-bad-answer'],
    ['pages in a ring', { headers: { link: '<?last=a>; rel="next"' }, body: { tags: ['a'] } }, 'registry-bad-answer'],
    ['endless redirects', { status: 302, headers: { location: '/again' } }, 'registry-bad-answer'],
  ])('reports %s', async (_, answer, code) => {
    const server = await untilTestEnds(startServer(() => answer));
    expect(await faultOf(listTags(registryClient(), web(server)))).toMatchObject({ code });
  });

  it('keeps its place in a queue for as long as others are served', async () => {
    const client = registryClient();
    let refusals = 7;
    const intercept = async ({ url }) => {
      if (!url.pathname.includes('acme/web') || refusals-- <= 0) return undefined;
      await listTags(client, { host: fake.host, path: 'other' });
      return { status: 429 };
    };
    const fake = await untilTestEnds(startFakeRegistry({ 'acme/web': TAGS, other: [] }, { intercept }));
    expect(await listTags(client, web(fake))).toEqual(TAGS);
  });

  it('gives up after five attempts', async () => {
    const server = await untilTestEnds(startServer(() => ({ status: 429 })));
    expect(await faultOf(listTags(registryClient(), web(server)))).toMatchObject({ code: 'registry-rate-limit' });
    expect(server.requests).toHaveLength(5);
  });

  it.each([
    ['never answers', undefined],
    ['stops halfway', { headers: { 'content-length': '100' }, body: '{"tags": []}' }],
  ])('gives up on a registry that %s', async (_, answer) => {
    const server = await untilTestEnds(startServer(() => answer));
    const fault = await faultOf(listTags(registryClient({ timeoutSeconds: 0.2 }), web(server)));
    expect(fault).toMatchObject({ code: 'registry-timeout' });
  });

  it('hashes the manifest where the registry states no digest', async () => {
    const manifest = fakeManifest('acme/web', '1');
    const server = await untilTestEnds(startServer(() => ({ body: manifest })));
    expect(await resolveDigest(registryClient(), web(server), '1')).toBe(sha256(manifest));
    expect(server.requests.map(({ method }) => method)).toEqual(['HEAD', 'GET']);
  });
});

describe("Docker's credentials", () => {
  const stored = { auth: btoa('stored:pass:word') };

  function installHelpers(scripts) {
    const files = Object.entries(scripts).map(([name, script]) => [
      `docker-credential-${name}`,
      `#!/bin/sh\n${script}\n`,
    ]);
    const folder = tempFolder(Object.fromEntries(files));
    for (const [file] of files) chmodSync(join(folder, file), 0o755);
    vi.stubEnv('PATH', `${folder}${delimiter}${process.env.PATH}`);
  }

  it('prefers credHelpers, then credsStore, then auths', async () => {
    installHelpers({
      one: `printf '{"Username":"one","Secret":"%s"}' "$(cat)"`,
      all: `[ "$(cat)" = b.test ] && echo '{"Username":"<token>","Secret":"t"}' && exit; echo credentials not found; exit 1`,
    });
    const auths = { 'docker.io': stored, 'b.test': stored, 'https://c.test/v1/': stored };
    useDockerConfig({ credHelpers: { 'index.docker.io': 'one' }, credsStore: 'all', auths });
    expect(await Promise.all(['docker.io', 'b.test', 'c.test', 'd.test'].map(dockerLogin))).toEqual([
      { credentials: { username: 'one', password: 'https://index.docker.io/v1/' } },
      { credentials: { identityToken: 't' } },
      { credentials: { username: 'stored', password: 'pass:word' } },
      {},
    ]);
  });

  it('names what stood in the way, without quoting it', async () => {
    installHelpers({ broken: 'echo hunter2; exit 3' });
    useDockerConfig({ credHelpers: { 'a.test': 'broken' }, credsStore: 'absent' });
    expect((await dockerLogin('a.test')).obstacle).toBe('docker-credential-broken failed');
    expect((await dockerLogin('b.test')).obstacle).toBe('docker-credential-absent is not on PATH');
    useDockerConfig('{"auths": hunter2');
    expect((await dockerLogin('a.test')).obstacle).toMatch(/config\.json is not valid JSON$/);
  });
});

describe('Helm repositories', () => {
  const index = 'entries:\n  web:\n  - {version: 1.10, urls: [web-1.10.tgz], digest: abc}\n  - {version: 1.2.0}\n';

  it('reads versions as written, and resolves relative archives', async () => {
    const server = await untilTestEnds(
      startServer(({ url }) => (url.pathname === '/charts/index.yaml' ? { body: index } : { status: 404 })),
    );
    const charts = await readHelmIndex(`${server.url}/charts/`);
    expect(charts.releasesOf('web')).toEqual([
      { version: '1.10', url: `${server.url}/charts/web-1.10.tgz`, digest: 'abc' },
      { version: '1.2.0' },
    ]);
    expect(() => charts.releasesOf('constructor')).toThrow('has no chart "constructor"');
  });

  it('takes a compressed index', async () => {
    const server = await untilTestEnds(
      startServer(() => ({ headers: { 'content-encoding': 'gzip' }, body: gzipSync(index) })),
    );
    expect((await readHelmIndex(server.url)).releasesOf('web')).toHaveLength(2);
  });

  it('sends a login that the URL holds, and never shows it', async () => {
    const server = await untilTestEnds(startServer(() => ({ status: 403 })));
    const fault = await faultOf(readHelmIndex(`http://me:hunter%402@${server.host}`));
    expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa('me:hunter@2')}`);
    expect(fault.message).toBe(`cannot read ${server.url}/index.yaml: the server answered 403`);
  });
});
