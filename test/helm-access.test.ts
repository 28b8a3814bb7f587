import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { mustRun } from './support/cli.js';
import { tempFolder } from './support/files.js';
import {
  chartNamed,
  fromRepository,
  object,
  packaged,
  release,
  releaseOf,
  render,
  repository,
  source,
} from './support/helm.js';
import { lacks } from './support/programs.js';
import { sha256 } from './support/registry.js';

const CHART = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';
const LOGIN = { username: 'reader', password: 'letmein' };
const BASIC = btoa('reader:letmein');
const NO_PROXIES = Object.fromEntries(['http', 'https', 'all', 'no'].map((name) => [`${name}_proxy`, '']));

const secret = (name, stringData) => object('v1', 'Secret', name, { stringData });
const withLogin = { secretRef: { name: 'login' } };
const outcome = ({ diagnostics, shop }) =>
  diagnostics.map(({ severity, code }) => `${severity} ${code}`).join() || shop.spec.version.slice(0, 5);

describe.skipIf(lacks('helm'))('reaching charts', () => {
  const servers = [];
  const seen = [];
  let archive: Buffer;
  let pem: Record<string, string>;
  let hosts: Record<string, string>;

  /** A repository and a registry. Paths with /private/ need the login, and those with /signed/ the query. */
  function serve(request, response) {
    const { pathname, searchParams } = new URL(request.url, 'http://any');
    seen.push(`${request.headers.host}${pathname} ${request.headers.authorization ?? 'anonymous'}`);
    const json = (body) => response.end(JSON.stringify(body));
    if (pathname.includes('/silent/')) return;
    if (pathname.includes('/private/') && request.headers.authorization !== `Basic ${BASIC}`) {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="charts"' }).end();
    }
    if (pathname.includes('/signed/') && searchParams.get('sig') !== 'abc') return response.writeHead(403).end();
    const link = pathname.includes('/elsewhere/') ? `http://${hosts.second}/private/shop.tgz` : 'shop.tgz';
    if (pathname.endsWith('index.yaml')) return json({ entries: { shop: [{ version: '1.0.0', urls: [link] }] } });
    if (pathname.endsWith('tags/list')) return json({ tags: ['1.0.0', '1.5', '7301942'] });
    const first = pathname.includes('/proven/') ? [{ mediaType: 'provenance', digest: sha256('') }] : [];
    if (pathname.endsWith('manifests/1.0.0'))
      return json({ layers: [...first, { mediaType: CHART, digest: sha256(archive) }] });
    return pathname.includes('manifests/') ? response.writeHead(404).end() : response.end(archive);
  }

  async function listen(server) {
    servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return `127.0.0.1:${server.address().port}`;
  }

  beforeAll(async () => {
    archive = readFileSync(await packaged('1.0.0'));
    const template = `{{ $ca := genCA "ca" 2 }}{{ $own := genSignedCert "own" (list "127.0.0.1") (list "charts.invalid") 2 $ca }}
{{ dict "ca" $ca.Cert "cert" $own.Cert "key" $own.Key | toYaml }}`;
    const cwd = tempFolder(chartNamed('pem', { 'templates/a.yaml': template }));
    pem = parse(await mustRun('helm', ['template', 'charts/pem'], { cwd }));
    // Whatever host it is asked for, this proxy leads to the servers of this test.
    const proxy = createServer(serve).on('connect', (request, client) => {
      seen.push(`CONNECT ${request.url}`);
      const far = connect(Number(hosts.tls.split(':')[1]), '127.0.0.1');
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      for (const socket of [client, far]) socket.on('error', () => {});
      client.pipe(far).pipe(client);
    });
    hosts = {
      first: await listen(createServer(serve)),
      second: await listen(createServer(serve)),
      tls: await listen(createTlsServer({ ...pem, requestCert: true }, serve)),
      proxy: await listen(proxy),
    };
  });
  afterAll(() => {
    for (const server of servers) server.close().closeAllConnections();
  });

  const certificates = () => secret('tls', { 'ca.crt': pem.ca, 'tls.crt': pem.cert, 'tls.key': pem.key });
  const viaRepository = async (spec, { objects = [secret('login', LOGIN), certificates()], env } = {}) =>
    outcome(
      await render(repository([source('HelmRepository', 'charts', spec), release(fromRepository('1.x')), ...objects]), {
        env,
      }),
    );
  const viaRegistry = async (path, spec, { objects = [], env, host = hosts.first } = {}) => {
    const oci = source('OCIRepository', 'shop', { url: `oci://${host}/${path}`, ref: { tag: '1.0.0' }, ...spec });
    return outcome(
      await render(repository([oci, release({ chartRef: { kind: 'OCIRepository', name: 'shop' } }), ...objects]), {
        env,
      }),
    );
  };

  it('sends the login to another host only with passCredentials', async () => {
    const spec = { url: `http://${hosts.first}/private/elsewhere`, ...withLogin };
    expect(await viaRepository(spec)).toBe('error chart-download-failed');
    expect(seen.at(-1)).toBe(`${hosts.second}/private/shop.tgz anonymous`);
    expect(await viaRepository({ ...spec, passCredentials: true })).toBe('1.0.0');
  });

  it("keeps the address's query for relative links", async () => {
    expect(await viaRepository({ url: `http://${hosts.first}/signed?sig=abc` })).toBe('1.0.0');
  });

  it('gives a dependency the login of the HelmRepository with its address', async () => {
    const url = `http://${hosts.first}/private`;
    const inFluxSystem = (item) => ({ ...item, metadata: { ...item.metadata, namespace: 'flux-system' } });
    const objects = [source('HelmRepository', 'charts', { url: `${url}/`, ...withLogin }), secret('login', LOGIN)];
    const top = chartNamed('top', {}, `dependencies: [{name: shop, version: 1.0.0, repository: "${url}"}]`);
    expect(outcome(await render(repository([releaseOf('top'), ...objects.map(inFluxSystem)], top)))).toBe('1.0.0');
  });

  it("reads pull Secrets in Docker's format, the ServiceAccount's too", async () => {
    const auths = {
      [`${hosts.first}/other`]: { auth: btoa('no:no') },
      [`https://${hosts.first}/v1/`]: { auth: BASIC },
    };
    const account = object('v1', 'ServiceAccount', 'puller', { imagePullSecrets: [{ name: 'login' }] });
    const objects = [secret('login', { '.dockerconfigjson': JSON.stringify({ auths }) }), account];
    expect(await viaRegistry('private/shop', withLogin, { objects })).toBe('1.0.0');
    expect(await viaRegistry('private/shop', { serviceAccountName: 'puller' }, { objects })).toBe('1.0.0');
  });

  it("takes a refusal for a gap if the cluster's login is unknown, and then uses Helm's own", async () => {
    const url = `http://${hosts.first}/private`;
    expect(await viaRepository({ url, ...withLogin }, { objects: [] })).toBe('warning helm-not-rendered');
    const env = { HELM_CONFIG_HOME: tempFolder(), HELM_CACHE_HOME: tempFolder() };
    const login = ['--username', LOGIN.username, '--password', LOGIN.password];
    await mustRun('helm', ['registry', 'login', '--plain-http', hosts.first, ...login], { env });
    expect(await viaRegistry('private/shop', withLogin, { env })).toBe('1.0.0');
    const home = tempFolder({ 'repositories.yaml': { repositories: [{ name: 'shop', url, ...LOGIN }] } });
    expect(await viaRepository({ url, ...withLogin }, { objects: [], env: { HELM_CONFIG_HOME: home } })).toBe('1.0.0');
  });

  it('trusts and presents the certificates of certSecretRef', async () => {
    const spec = { certSecretRef: { name: 'tls' } };
    expect(await viaRepository({ url: `https://${hosts.tls}` })).toBe('error registry-unreachable');
    expect(await viaRepository({ url: `https://${hosts.tls}`, ...spec })).toBe('1.0.0');
    expect(await viaRegistry('shop', spec, { objects: [certificates()], host: hosts.tls })).toBe('1.0.0');
  });

  it("gives up after the source's timeout", async () => {
    const objects = [
      source('HelmRepository', 'charts', { url: `http://${hosts.first}/silent`, timeout: '0.2s100ms' }),
      release(fromRepository('1.x')),
    ];
    expect((await render(repository(objects))).diagnostics[0].message).toMatch(/did not answer within 0\.3 s$/);
  });

  it('goes through HTTPS_PROXY and HTTP_PROXY, except to this machine', async () => {
    const env = {
      ...NO_PROXIES,
      HTTPS_PROXY: `http://${hosts.proxy}`,
      HTTP_PROXY: hosts.proxy,
      NO_PROXY: 'other.invalid',
    };
    expect(await viaRepository({ url: 'https://charts.invalid', certSecretRef: { name: 'tls' } }, { env })).toBe(
      '1.0.0',
    );
    expect(seen).toContain('CONNECT charts.invalid:443');
    expect(await viaRegistry('shop', { insecure: true }, { env, host: 'charts.invalid' })).toBe('1.0.0');
    expect(await viaRegistry('shop', {}, { env: { ...env, HTTP_PROXY: 'socks5://127.0.0.1' } })).toBe('1.0.0');
  });

  it('takes the layer that source-controller takes', async () => {
    expect(await viaRegistry('proven/shop', {})).toBe('error invalid-chart');
    expect(await viaRegistry('proven/shop', { layerSelector: { mediaType: CHART } })).toBe('1.0.0');
    expect(await viaRegistry('shop', { layerSelector: { mediaType: 'misspelt' } })).toBe('error invalid-chart');
  });

  it('skips tags with fewer than three numbers, and leaves out the digest if Flux is told to', async () => {
    const args = ['--feature-gates=DisableChartDigestTracking=true'];
    const cwd = repository([
      source('OCIRepository', 'shop', { url: `oci://${hosts.first}/shop`, ref: { semver: '>=1.0.0' } }),
      release({ chartRef: { kind: 'OCIRepository', name: 'shop' } }),
      object('apps/v1', 'Deployment', 'helm-controller', { spec: { template: { spec: { containers: [{ args }] } } } }),
    ]);
    expect((await render(cwd)).shop.spec.version).toBe('1.0.0');
  });
});
