import { describe, expect, it, vi } from 'vitest';
import { lacks } from '../../test/support/programs.js';
import { parseYaml } from '../yaml/parse.js';
import { renderApp } from './render.js';

const CHART = 'charts: c: {chart: "c", sourceRef: {kind: "GitRepository", name: "r", namespace: "n"}}';
const ECHO = `${CHART}\nhelm: echo: {chart: charts.c, values: input}`;
const global = { id: 'acme', pcloudEnvName: 'infra', domain: 'example.com', privateDomain: 'p.example.com' };

function render(text, values = {}, request = {}) {
  const app = { name: 'demo', path: 'demo.cue', files: [{ path: 'demo.cue', text }] };
  return renderApp(app, { global, release: { namespace: 'ns' }, values, ...request });
}

const faultsOf = (...args) =>
  render(...args).then(
    () => [],
    (caught) => caught.diagnostics,
  );

describe.skipIf(lacks('cue'))('renderApp', () => {
  it('gives each release as YAML, the record and the whole value', async () => {
    const { files, output, record, value } = await render(
      `input: {net: #Network, n: int | *3}\nextra: "kept"\n${ECHO}`,
      { net: 'Private' },
    );
    expect(parseYaml(files['echo.yaml'], 'echo.yaml')).toEqual([output.echo]);
    expect(record).toMatchObject({
      app: 'demo',
      environment: global,
      release: { namespace: 'ns' },
      values: { net: 'Private' },
      input: { n: 3, net: { name: 'Private', domain: 'p.example.com', ingressClass: 'acme-ingress-private' } },
    });
    expect(value.extra).toBe('kept');
  });

  it('passes values as data', async () => {
    const values = JSON.parse(
      String.raw`{"text": "\"} \\(global.id) ${'${x}'} \u2028", "map": {"__proto__": "a", "_b": "c", "#d": "e"}}`,
    );
    const { output } = await render(`input: {text: string, map: [string]: string, big: int, ratio: float}\n${ECHO}`, {
      ...values,
      big: 2n ** 60n + 1n,
      ratio: 2,
    });
    expect(output.echo.spec.values).toEqual({ ...values, big: 2n ** 60n + 1n, ratio: 2 });
    expect(Object.keys(output.echo.spec.values.map)).toContain('__proto__');
  });

  it('evaluates an app that has no meaning until it has a request', async () => {
    const text = `import "strconv"\ninput: {n: int | *0, t: string | *""}\n${CHART}
      helm: x: {chart: charts.c, values: {ip: global.publicIP[0], share: div(10, input.n), t: strconv.Atoi(input.t)}}`;
    const { output } = await render(text, { n: 2, t: '7' }, { global: { publicIP: ['192.0.2.1'] } });
    expect(output.x.spec.values).toEqual({ ip: '192.0.2.1', share: 5, t: 7 });
  });

  it('generates a missing SSH key', async () => {
    const { output } = await render(`input: key: #SSHKey\n${ECHO}`);
    expect(output.echo.spec.values.key).toEqual({
      public: expect.stringMatching(/^ssh-ed25519 AAAA/),
      private: expect.stringMatching(/^-----BEGIN OPENSSH PRIVATE KEY-----\n/),
    });
  });

  it('names the releases of several ingresses after their keys', async () => {
    const { output } = await render(`ingress: {
      web: {auth: enabled: true, network: networks.public, subdomain: "www", service: {name: "web", port: name: "http"}}
      api: {network: networks.private, subdomain: "api", service: {name: "api", port: number: 81}}
    }`);
    expect(Object.keys(output).sort()).toEqual(['api-ingress', 'web-auth-proxy', 'web-ingress']);
    expect(output['web-ingress'].spec.values.service).toEqual({ name: 'web-auth-proxy', port: { name: 'http' } });
    expect(output['api-ingress'].spec.values).toMatchObject({
      domain: 'api.p.example.com',
      service: { port: { number: 81 } },
    });
  });

  it('does not show mistyped text for a list that holds secrets', async () => {
    const schema = 'input: users: [...{name: string, pw: string @secret()}]';
    expect(await faultsOf(`${schema}\n${ECHO}`, { users: '[{name: a, pw: hunter2}' })).toMatchObject([
      { message: 'input users is a secret that is not shown, but must be a list', sensitive: true },
    ]);
  });

  it('reports every wrong value in one run, with what was given and what is allowed', async () => {
    const schema = `input: {net: #Network, replicas: int & >=1 & <=5 | *2, size: "s" | "m", title: string, on: bool,
      peers: [...{host: =~"^[a-z]+$"}], password: =~"^x"}`;
    const values = {
      net: 'Publik',
      replicas: 9,
      size: 'l',
      on: 'yes',
      peers: [{ host: 'a' }, { host: 'B' }],
      titel: 'x',
      password: 'hunter2',
    };
    expect((await faultsOf(`${schema}\n${ECHO}`, values)).map(({ message }) => message).sort()).toEqual([
      'input net is "Publik", but must be the name of a network (Public or Private)',
      'input on is "yes", but must be true or false',
      'input password is a secret that is not shown, but must be a string (=~"^x")',
      'input peers[1].host is "B", but must be a string (=~"^[a-z]+$")',
      'input replicas is 9, but must be an int (>=1 & <=5)',
      'input size is "l", but must be one of "s", "m"',
      'input titel is not an input of this app',
      'input title is required',
    ]);
  });

  it('asks for a field that another value makes necessary', async () => {
    const text = `input: {tls: bool, cert: days: *90 | int, if tls {cert: issuer: string}}\n${ECHO}`;
    expect(await faultsOf(text, { tls: true })).toMatchObject([{ code: 'missing-input', field: ['cert', 'issuer'] }]);
    expect(await faultsOf(text, { tls: false })).toEqual([]);
  });

  it('tells a rule that holds only under a condition', async () => {
    const text = `input: {ha: bool, replicas: int & <=9 | *3, if ha {replicas: >=3}, if !ha {zone: "one"}, if ha {zone: "all"}}\n${ECHO}`;
    expect((await render(text, { ha: false, replicas: 1 })).value.input).toEqual({
      ha: false,
      replicas: 1,
      zone: 'one',
    });
    expect(await faultsOf(text, { ha: true, replicas: 1 })).toMatchObject([
      { message: 'input replicas is 1, which the app refuses: invalid value 1 (out of bound >=3)' },
    ]);
  });

  it.each([
    ['an image with no tag', 'input: {}\nimages: web: {\n  repository: "a"\n  name: "b"\n}', 2, /images.web.tag/],
    ['a field that a chart lacks', `input: {}\n${CHART}\ncharts: c: verson: "1"`, 3, /verson: field not allowed/],
    ['a module import', 'import "example.com/lib"\nname: lib.x', 1, /example.com\/lib/],
    [
      'a port with no name or number',
      'input: {}\ningress: a: {network: networks.public, subdomain: "a", service: name: "s"}',
      2,
      /either a name or a number/,
    ],
    ['an ingress on an infra app', 'appType: "infra"\ningress: a: {network: networks.public}', 2, /infra app cannot/],
  ])("reports %s against the app's file", async (_, text, line, message) => {
    expect(await faultsOf(text)).toMatchObject([
      { code: 'invalid-app', file: 'demo.cue', line, message: expect.stringMatching(message) },
    ]);
  });

  it('names a wrong field of global', async () => {
    const faults = await faultsOf('readme: global.domain', {}, { global: { domian: 'example.com' } });
    expect(faults).toMatchObject([{ code: 'invalid-global', message: expect.stringContaining('global.domian') }]);
  });

  it('keeps a private key out of errors', async () => {
    const faults = await faultsOf('input: key: #SSHKey\nname: input.key.private & "other"', {
      key: { public: 'a', private: 'hunter2' },
    });
    expect(faults).toMatchObject([{ code: 'invalid-app' }]);
    expect(JSON.stringify(faults)).not.toContain('hunter2');
  });

  it('stops an evaluation at the time limit', async () => {
    const text = `import "list"\ninput: n: int\nlet r = list.Range(0, input.n, 1)\nx: len([for a in r for b in r for c in r if a < 0 {1}])`;
    await render(text, { n: 1 });
    vi.stubEnv('FLEETWRIGHT_CUE_TIMEOUT', '1');
    const faults = await faultsOf(text, { n: 3000 });
    vi.unstubAllEnvs();
    expect(faults).toMatchObject([{ code: 'app-timeout', file: 'demo.cue' }]);
  });
});
