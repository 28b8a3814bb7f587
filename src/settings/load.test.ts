import { describe, expect, it } from 'vitest';
import { versionsOf, withSettings } from '../render/with-settings.js';
import { memoryTree } from '../workspace/tree/memory.js';
import { loadSettings } from './load.js';

const HEAD = 'apiVersion: fleetwright/v1\nkind: Settings\n';
const workspace = (files) => ({ kind: 'repository', root: '/ci/fleet', prefix: '.', tree: memoryTree(files) });
const withSpec = (spec) => workspace({ 'fleetwright.yaml': `${HEAD}spec:\n  ${spec.replaceAll('\n', '\n  ')}\n` });
const faultsOf = (opened) =>
  loadSettings(opened).then(
    () => [],
    ({ diagnostics }) => diagnostics.map(({ code, line }) => `${code}:${line}`),
  );

describe('loadSettings', () => {
  it('keeps the digits of an unquoted version', async () => {
    const settings = await loadSettings(withSpec('kubeVersion: 1.30\nfluxVersion: v2.9.4'));
    expect(settings).toMatchObject({ kubeVersion: '1.30', fluxVersion: '2.9.4' });
    expect(settings.placeOf('fluxVersion')).toMatchObject({ file: 'fleetwright.yaml', line: 5 });
  });

  it('reads a .yml file as Windows saves it', async () => {
    const text = `\ufeff---\n${HEAD}spec: {dataKinds: [Ledger.example.com]}\n---\n`.replaceAll('\n', '\r\n');
    expect((await loadSettings(workspace({ 'fleetwright.yml': text }))).dataKinds).toEqual(['Ledger.example.com']);
  });

  it.each(['', '# later\n', 'apiVersion: v1\nkind: Namespace\n', 'apiVersion: example.com/v1\nkind: Settings\n'])(
    'passes over a file that is not ours: %j',
    async (text) => {
      expect((await loadSettings(workspace({ 'fleetwright.yaml': text }))).file).toBeUndefined();
    },
  );

  it('reports a slip in the header, and two files', async () => {
    expect(await faultsOf(workspace({ 'fleetwright.yaml': HEAD.replace('tt', 't') }))).toEqual(['invalid-field:2']);
    expect(await faultsOf(workspace({ 'fleetwright.yaml': HEAD, 'fleetwright.yml': HEAD }))).toHaveLength(1);
  });

  it.each([
    ['fetch: true', 'unknown-key:4'],
    ['kubeVersion: latest', 'invalid-field:4'],
    ['clusters:\n- labels: {a: b}', 'invalid-field:5'],
    ['ignore:\n- code: clear-secret', 'missing-field:5'],
    ['sources:\n  apps: ../apps', 'invalid-field:5'],
    ['sources:\n  GitRepository/a/b: /etc', 'path-outside-root:5'],
    ['sources:\n  GitRepository/a/b: ..', 'path-outside-root:5'],
    ['assume:\n- ok.yaml\n- ../.kube/config', 'path-outside-root:6'],
  ])('refuses %j', async (spec, fault) => {
    expect(await faultsOf(withSpec(spec))).toEqual([fault]);
  });
});

describe('withSettings', () => {
  it('lets the caller beat the file, source by source', async () => {
    const opened = withSpec('engine: kustomize\nsources: {Bucket/a/b: ../b, Bucket/a/c: .vendor/c}');
    expect(await withSettings(opened, { engine: 'builtin', sources: { 'Bucket/a/b': '/b' } })).toMatchObject({
      engine: 'builtin',
      sources: { 'Bucket/a/b': '/b', 'Bucket/a/c': '.vendor/c' },
    });
  });

  it("takes a version from the caller, then the cluster's item, then the top", async () => {
    const opened = withSpec('kubeVersion: 1.31\nclusters: [{name: prod-*, kubeVersion: 1.32}]');
    const versionOf = async (name, given = {}) => versionsOf(await withSettings(opened, given), { name }).kubeVersion;
    expect(await versionOf('dev')).toBe('1.31');
    expect(await versionOf('prod-eu')).toBe('1.32');
    expect(await versionOf('prod-eu', { kubeVersion: '1.33' })).toBe('1.33');
  });
});
