import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { readTree, tempCopy, tempFolder, writeTree } from '../../test/support/files.js';
import { findProgram, lacks } from '../../test/support/programs.js';
import { loadProject } from '../project/load.js';
import { openWorkspace } from '../workspace/workspace.js';
import { parseYaml } from '../yaml/parse.js';
import { compileApps } from './compile.js';
import { appSecrets } from './secrets/needs.js';

const CHART = 'chart: {chart: "c", sourceRef: {kind: "GitRepository", name: "catalog", namespace: global.id}}';

const instance = (name, app, values, spec = {}) => ({
  [`clusters/home/apps/${name}.yaml`]: {
    apiVersion: 'fleetwright/v1',
    kind: 'AppInstance',
    metadata: { name },
    spec: { app, environment: 'acme', namespace: name, values, ...spec },
  },
});
const notes = (name, values = {}, spec = {}) =>
  instance(name, 'notes', { network: 'Public', subdomain: name, ...values }, spec);

function open(files) {
  const workspace = openWorkspace(writeTree(tempCopy('examples/apps'), files));
  return { workspace, cluster: loadProject(workspace).project.clusters[0] };
}

async function compile(files = {}) {
  const { workspace, cluster } = open(files);
  const { objects, ...rest } = await compileApps(workspace, [cluster]);
  const all = objects.get('home')?.map(({ object }) => object);
  const find = (kind, name, namespace) =>
    all.find((it) => it.kind === kind && it.metadata.name === name && it.metadata.namespace === namespace);
  return { ...rest, all, find };
}

afterEach(() => vi.unstubAllEnvs());

describe.skipIf(lacks('cue'))('compileApps', () => {
  it("gives namespaces that stay, sources, and releases shaped by the environment's overrides", async () => {
    const { find, diagnostics } = await compile();
    expect(diagnostics).toEqual([]);
    expect(find('Namespace', 'acme-notes').metadata.annotations).toEqual({
      'kustomize.toolkit.fluxcd.io/prune': 'disabled',
    });
    expect(find('GitRepository', 'catalog', 'acme').spec).toMatchObject({
      url: 'https://git.example.com/platform/apps-example',
      ref: { branch: 'main' },
    });
    expect(find('HelmRelease', 'ingress', 'acme-notes')).toMatchObject({
      metadata: { annotations: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' } },
      spec: {
        chart: { spec: { sourceRef: { name: 'catalog', namespace: 'acme' } } },
        values: { ingressClassName: 'public', certificateIssuer: 'letsencrypt', service: { name: 'auth-proxy' } },
      },
    });
    expect(find('HelmRelease', 'node-metrics', 'node-metrics').spec.chart.spec.sourceRef.namespace).toBe('home');
  });

  it('evaluates many instances in few processes, names each bad one, and then has the rest cached', async () => {
    const folder = tempFolder({ log: '' });
    writeTree(folder, { cue: `#!/bin/sh\necho "$1" >> '${folder}/log'\nexec '${findProgram('cue')}' "$@"\n` });
    chmodSync(join(folder, 'cue'), 0o755);
    vi.stubEnv('FLEETWRIGHT_CUE', join(folder, 'cue'));
    vi.stubEnv('FLEETWRIGHT_CACHE_DIR', tempFolder());
    const calls = () => readFileSync(join(folder, 'log'), 'utf8').split('\n').length - 1;
    const good = Object.assign({}, ...Array.from({ length: 60 }, (_, index) => notes(`n${index}`)));

    const broken = await compile({
      ...good,
      ...notes('n1-bad', { replicas: 9 }),
      ...notes('n5-bad', { subdomain: 'No' }),
    });
    expect(broken).toMatchObject({ failed: ['home'], all: undefined });
    expect(broken.diagnostics).toMatchObject([
      { file: 'clusters/home/apps/n1-bad.yaml', line: 14, field: ['replicas'], clusters: ['home'] },
      { file: 'clusters/home/apps/n5-bad.yaml', line: 13, field: ['subdomain'] },
    ]);
    const firstCalls = calls();
    expect(firstCalls).toBeLessThan(16);

    const { find } = await compile(good);
    for (let index = 0; index < 60; index++)
      expect(find('HelmRelease', 'ingress', `n${index}`).spec.values.domain).toBe(`n${index}.example.com`);
    expect(calls()).toBe(firstCalls);
  });

  it("lets an app keep its own charts.ingress beside the environment's", async () => {
    const app = `ingress: a: {network: networks.public, subdomain: "own", service: {name: "s", port: number: 80}}
      charts: ingress: {chart: "mine", sourceRef: {kind: "GitRepository", name: "other", namespace: "n"}}
      helm: extra: chart: charts.ingress`;
    const { find } = await compile({ 'apps/own.cue': app, ...instance('own', 'own', {}) });
    const chartOf = (name) => find('HelmRelease', name, 'own').spec.chart.spec.chart;
    expect([chartOf('extra'), chartOf('ingress')]).toEqual(['mine', 'charts/ingress']);
  });

  it('reports a broken app once, with its instances', async () => {
    const { diagnostics } = await compile({
      'apps/bad.cue': 'input: {}\nname: oops',
      ...instance('a', 'bad', {}),
      ...instance('b', 'bad', {}),
    });
    expect(diagnostics).toMatchObject([
      { file: 'apps/bad.cue', line: 2, message: expect.stringContaining('(instances a, b)') },
    ]);
  });

  it('reports what instances cannot have', async () => {
    const hostKey = { public: 'ssh-ed25519 AAAA' };
    const { diagnostics } = await compile({
      'apps/port.cue': 'input: {}\nportForward: [{allocator: "a", sourcePort: 443, targetService: "s", targetPort: 1}]',
      ...notes('v', { subdomain: 'notes' }),
      ...instance('w', 'dropbox', { network: 'Public', hostKey }),
      ...instance('w-private', 'dropbox', { network: 'Private', hostKey }),
      ...instance('x', 'port', {}),
      ...instance('y', 'node-metrics', {}, { environment: undefined, namespace: 'node-metrics' }),
    });
    expect(diagnostics.map(({ message }) => message)).toEqual([
      'instances "team-notes" and "v" both claim the host name notes.example.com',
      'instances "uploads" and "w" both claim TCP port 2222 on network Public',
      'instance "x" forwards port 443, which is reserved',
      'instances "metrics" and "y" both claim the HelmRelease node-metrics/node-metrics',
    ]);
  });

  it('reports all the faults of instance files in one run', async () => {
    const { diagnostics } = await compile({
      ...instance('a', 'note', {}),
      ...notes('b', {}, { environment: 'acm' }),
      ...notes('c', { smtpPassword: 'hunter2' }),
      ...notes('d', { title: 'op://vault/item' }),
      ...instance('e', 'dropbox', { network: 'Private' }),
      ...notes('f', { subdomain: 'op://vault/item/field' }),
      'clusters/home/apps/g.yaml': '',
    });
    expect(diagnostics.map(({ code, file }) => `${file.slice(-6, -5)} ${code}`).sort()).toEqual([
      'a unknown-app',
      'b unknown-environment',
      'c secret-in-values',
      'd invalid-reference',
      'e missing-input',
      'f secret-outside-values',
      'g empty-file',
    ]);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  it("leaves a project's other manifests in those folders alone", async () => {
    const { diagnostics } = await compile({ 'clusters/home/apps/old.yaml': 'apiVersion: v1\nkind: ConfigMap\n' });
    expect(diagnostics).toEqual([]);
  });
});

describe.skipIf(lacks('cue'))('secret inputs', () => {
  const APP = `import ("encoding/base64", "strings")
    input: {token: =~"^sk-[a-z0-9]{20}$", db: =~"^pg://" @standIns("pg://a", "pg://bb")}
    if strings.Contains(input.db, "!") {_check: error("cannot use \\(input.db)")}
    readme: "Sign in with \\(input.token)."
    helm: plain: {${CHART}}
    helm: api: {${CHART}, values: {
      open: "x"
      auth: {user: "me", header: base64.Encode(null, "me:\\(input.token)")}
      env: [{name: "A", value: "b"}, {name: "DB", value: input.db}]
      if strings.Contains(input.db, "?") {tuned: true}
    }}`;
  const files = { 'apps/api.cue': APP, ...instance('api', 'api', { token: 'op://v/i/token', db: 'doppler://p/c/DB' }) };
  const token = `sk-${'z'.repeat(20)}`;

  async function secret() {
    const { workspace, cluster } = open(files);
    return (await appSecrets(workspace, cluster)).secrets.find(({ namespace }) => namespace === 'api');
  }

  it('leaves out the values that depend on them', async () => {
    const { find } = await compile(files);
    const { values, valuesFrom } = find('HelmRelease', 'api', 'api').spec;
    expect(values).toEqual({ open: 'x', auth: { user: 'me' } });
    expect(valuesFrom).toEqual([{ kind: 'Secret', name: 'api-secret-values', valuesKey: 'api.yaml' }]);
    expect(find('HelmRelease', 'plain', 'api').spec).not.toHaveProperty('valuesFrom');
  });

  it('derives those values from the real secrets, and caches none', async () => {
    const cache = tempFolder();
    vi.stubEnv('FLEETWRIGHT_CACHE_DIR', cache);
    const { name, inputs, derive } = await secret();
    expect(name).toBe('api-secret-values');
    expect(inputs).toMatchObject([
      { name: 'token', origin: { type: '1password', ref: 'op://v/i/token' } },
      { name: 'db', origin: { type: 'doppler', project: 'p', config: 'c', secret: 'DB' } },
    ]);
    const data = await derive(new Map(Object.entries({ token, db: 'pg://real #1' })));
    expect(parseYaml(data['api.yaml'], undefined)).toEqual([
      {
        auth: { header: btoa(`me:${token}`) },
        env: [
          { name: 'A', value: 'b' },
          { name: 'DB', value: 'pg://real #1' },
        ],
      },
    ]);
    expect(Object.values(readTree(cache)).join()).not.toContain(token);
  });

  it.each([
    ['breaks a constraint', { token: 'hunter2', db: 'pg://a' }, 'invalid-input'],
    ['makes the app fail', { token, db: 'pg://hunter2!' }, 'invalid-app'],
    ['takes a branch that the stand-ins did not', { token, db: 'pg://hunter2?x' }, 'secret-outside-values'],
  ])('refuses a real secret that %s, without showing it', async (_, values, code) => {
    const { diagnostics } = await (await secret()).derive(new Map(Object.entries(values))).catch((caught) => caught);
    expect(diagnostics).toMatchObject([{ code }]);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });
});
