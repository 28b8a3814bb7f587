import { describe, expect, it, onTestFinished } from 'vitest';
import { fleetwrightJson } from './support/cli.js';
import { startServer } from './support/fake-registry.js';
import { tempFolder } from './support/files.js';
import { lacks } from './support/programs.js';

const repository = (kustomization) =>
  tempFolder({
    'ks.yaml': {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata: { name: 'apps', namespace: 'flux-system' },
      spec: { path: './apps', targetNamespace: 'shop', sourceRef: { kind: 'GitRepository', name: 'flux-system' } },
    },
    'apps/kustomization.yaml': kustomization,
  });

describe('a folder that needs the real kustomize', () => {
  it.skipIf(lacks('kustomize'))('fetches a remote file only with --allow-remote', async () => {
    const server = await startServer(() => ({
      body: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'c' } },
    }));
    onTestFinished(() => server.stop());
    const cwd = repository(`resources:\n  - ${server.url}/c.yaml\n`);

    const offline = await fleetwrightJson(['render', '--entry', 'ks.yaml'], { cwd });
    expect(offline).toMatchObject({ code: 0, clusters: [{ kustomizations: [{ objects: [] }] }] });
    expect(server.requests).toEqual([]);

    const { clusters } = await fleetwrightJson(['render', '--entry', 'ks.yaml', '--allow-remote'], { cwd });
    expect(clusters[0].kustomizations[0].objects).toMatchObject([{ metadata: { name: 'c', namespace: 'shop' } }]);
  });

  it('says what needs the program when it is missing', async () => {
    const cwd = repository('resources: []\nvars: [{name: A}]\n');
    const result = await fleetwrightJson(['render', '--entry', 'ks.yaml'], {
      cwd,
      env: { FLEETWRIGHT_KUSTOMIZE: `${cwd}/none` },
    });
    expect(result).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'program-missing', message: expect.stringContaining('vars in apps/kustomization.yaml') }],
    });
  });
});
