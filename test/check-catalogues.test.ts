import { describe, expect, it } from 'vitest';
import { brief, checkRepository, folder } from './support/check.js';
import { fleetwrightJson } from './support/cli.js';
import { cluster } from './support/diff.js';
import { startServer, untilTestEnds } from './support/fake-registry.js';
import { tempFolder } from './support/files.js';
import { gitRepository, yamlFiles } from './support/flux-repo.js';

const PATH = 'example.com/gadget_v1.json';
const schemaOf = (spec) => ({ type: 'object', properties: { spec: { type: 'object', ...spec } } });
const SCHEMA = JSON.stringify(
  schemaOf({
    properties: { size: { type: 'integer' } },
    additionalProperties: false,
    'x-kubernetes-validations': [{ rule: 'self.size < 9', message: 'too big' }],
  }),
);
const gadget = (spec) => ({ apiVersion: 'example.com/v1', kind: 'Gadget', metadata: { name: 'a' }, spec });
const app = (spec) => ({ 'ks.yaml': [folder('app')], 'app/a.yaml': gadget(spec) });

describe('a catalogue in a folder', () => {
  const check = (spec, files = { [`schemas/${PATH}`]: SCHEMA }) =>
    checkRepository({ ...app(spec), ...files }, '--schemas', 'schemas');

  it.each([
    [{ size: 1 }, []],
    [{ size: 'big' }, ['error wrong-type app/a.yaml']],
    [{ size: 10 }, ['error invalid-value app/a.yaml']],
    [{ size: 1, colour: 'red' }, ['warning unknown-field app/a.yaml']],
  ])('judges %j', async (spec, findings) => {
    const result = await check(spec);
    expect([brief(result), result.summary.kindsWithoutSchema]).toEqual([findings, []]);
  });

  it('is found below catalog/latest, and may start with a byte order mark', async () => {
    const files = { [`schemas/catalog/latest/${PATH}`]: `\uFEFF${SCHEMA}` };
    expect(brief(await check({ size: 'big' }, files))).toEqual(['error wrong-type app/a.yaml']);
  });

  it("gives way to the cluster's own CRD", async () => {
    const openAPIV3Schema = schemaOf({ properties: { size: { type: 'string' } } });
    const crd = {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'gadgets.example.com' },
      spec: {
        group: 'example.com',
        scope: 'Cluster',
        names: { kind: 'Gadget', plural: 'gadgets' },
        versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
      },
    };
    const result = await check({ size: 'big', colour: 'red' }, { [`schemas/${PATH}`]: SCHEMA, 'app/crd.yaml': crd });
    expect(brief(result)).toEqual(['error unknown-field app/a.yaml']);
  });

  it.each([
    ['no-schemas', {}],
    ['invalid-schema', { [`schemas/${PATH}`]: '<html>' }],
  ])('fails with %s', async (code, files) => {
    expect(await check({}, files)).toMatchObject({ code: 1, diagnostics: [{ code }] });
  });
});

describe('a catalogue at a URL', () => {
  async function serve(answer) {
    const requests = [];
    const server = await untilTestEnds(
      startServer(({ url: { pathname } }) => {
        requests.push(pathname);
        const [status, body] = answer(pathname);
        return { status, body };
      }),
    );
    const options = { cwd: tempFolder(yamlFiles(app({ size: 'big' }))), env: { FLEETWRIGHT_CACHE_DIR: tempFolder() } };
    const url = `${server.url}/main`;
    const check = (...args) => fleetwrightJson(['check', '--entry', 'ks.yaml', '--schemas', url, ...args], options);
    return { requests, codes: async (...args) => (await check(...args)).diagnostics.map(({ code }) => code) };
  }

  it('is read only under --fetch, and then from the cache', async () => {
    const { requests, codes } = await serve((url) => (url === `/main/${PATH}` ? [200, SCHEMA] : [404]));
    expect([await codes(), requests]).toEqual([['schemas-not-fetched'], []]);
    for (const args of [['--fetch'], [], ['--fetch']]) expect(await codes(...args)).toEqual(['wrong-type']);
    expect(requests).toEqual([`/main/${PATH}`]);
  });

  it('may lack a kind, but must answer', async () => {
    expect(await (await serve(() => [404])).codes('--fetch')).toEqual([]);
    expect(await (await serve(() => [403])).codes('--fetch')).toEqual(['fetch-failed']);
  });
});

describe('removed APIs', () => {
  const check = (object, clusters, ...args) => {
    const files = {
      ...cluster('old', [folder('app')]),
      ...cluster('new', [folder('app')]),
      'app/a.yaml': object,
      'fleetwright.yaml': { apiVersion: 'fleetwright/v1', kind: 'Settings', spec: { clusters } },
    };
    return fleetwrightJson(['check', ...args], { cwd: tempFolder(yamlFiles(files)) });
  };
  const versions = (key, older, newer) => [
    { entry: 'clusters/old', [key]: older },
    { entry: 'clusters/new', [key]: newer },
  ];
  const removedIn = (...clusters) => [{ severity: 'error', code: 'removed-api', clusters }];

  it("follow each cluster's Kubernetes, or the one that is asked about", async () => {
    const flow = { apiVersion: 'flowcontrol.apiserver.k8s.io/v1beta3', kind: 'FlowSchema', metadata: { name: 'a' } };
    const clusters = versions('kubeVersion', '1.31', '1.32');
    expect((await check(flow, clusters)).diagnostics).toMatchObject(removedIn('new'));
    expect((await check(flow, clusters, '--kube-version', '1.36')).diagnostics).toMatchObject(removedIn('new', 'old'));
  });

  it('are an error in each file, since each needs its own edit', async () => {
    const job = (name) => ({ apiVersion: 'batch/v1beta1', kind: 'CronJob', metadata: { name, namespace: 'default' } });
    const files = { 'ks.yaml': [folder('app')], 'app/a.yaml': job('a'), 'app/b.yaml': job('b') };
    expect((await checkRepository(files)).diagnostics).toMatchObject([
      { severity: 'error', code: 'removed-api', file: 'app/a.yaml' },
      { severity: 'error', code: 'removed-api', file: 'app/b.yaml' },
    ]);
  });

  it("follow each cluster's Flux, and are warnings where that is unknown", async () => {
    const source = {
      ...gitRepository('a', { url: 'https://example.com/a' }),
      apiVersion: 'source.toolkit.fluxcd.io/v1beta2',
    };
    expect((await check(source, versions('fluxVersion', '2.6', '2.8'))).diagnostics).toMatchObject(removedIn('new'));
    expect(brief(await check(source, versions('fluxVersion')))).toEqual(['warning removed-api app/a.yaml']);
  });
});
