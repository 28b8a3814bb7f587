import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { parseYaml } from '../src/yaml/parse.js';
import { API_SERVER_PROGRAMS, startApiServer } from './support/api-server.js';
import { fleetwrightJson } from './support/cli.js';
import { readTree, tempCopy, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';

describe.skipIf(lacks('cue', 'helm'))('examples/apps', () => {
  const cwd = lacks('cue', 'helm') ? undefined : tempCopy('examples/apps');
  let objects = [];

  beforeAll(async () => {
    const { code, clusters } = await fleetwrightJson(['render', '--helm'], { cwd });
    expect(code).toBe(0);
    objects = clusters[0].kustomizations.flatMap((kustomization) => kustomization.objects);
  });

  it('renders to real workloads and an Ingress', () => {
    const names = (kind) =>
      objects.filter((object) => object.kind === kind).map(({ metadata }) => `${metadata.namespace}/${metadata.name}`);
    expect(names('Deployment').sort()).toEqual(['acme-dropbox/dropbox', 'acme-notes/auth-proxy', 'acme-notes/notes']);
    expect(names('DaemonSet')).toEqual(['node-metrics/node-metrics']);
    expect(objects.find(({ kind }) => kind === 'Ingress').spec.rules[0].host).toBe('notes.example.com');
  });

  it('forwards a port to a Service that exists, in the values of either ingress controller', async () => {
    const valuesFor = async (name) => (await fleetwrightJson(['app', 'ports', '--for', name], { cwd })).values;
    expect(await valuesFor('ingress-nginx')).toEqual({ tcp: { 2222: 'acme-dropbox/dropbox:22' }, udp: {} });
    const { ports, extraObjects } = await valuesFor('traefik');
    const [{ metadata, spec }] = extraObjects;
    const [{ name, port }] = spec.routes[0].services;
    expect(ports[spec.entryPoints[0]]).toMatchObject({ exposedPort: 2222, protocol: 'TCP' });
    expect(objects).toContainEqual(
      expect.objectContaining({
        kind: 'Service',
        metadata: expect.objectContaining({ name, namespace: metadata.namespace }),
        spec: expect.objectContaining({ ports: [expect.objectContaining({ port })] }),
      }),
    );
    const unknown = await fleetwrightJson(['app', 'ports', '--for', 'traefik', '--ingress-class', 'x'], { cwd });
    expect(unknown).toMatchObject({ code: 1, diagnostics: [{ code: 'ambiguous-ingress-class' }] });
  });

  it('passes check with its charts expanded, warning only of the Secret that is not in git', async () => {
    expect(await fleetwrightJson(['check', '--helm'], { cwd })).toMatchObject({
      code: 0,
      diagnostics: [{ code: 'helm-values-unknown', file: 'clusters/home/apps/uploads.yaml' }],
    });
  });

  describe.skipIf(lacks(...API_SERVER_PROGRAMS))('on a real API server', () => {
    it('is accepted, built and rendered alike', async () => {
      const server = await startApiServer();
      onTestFinished(() => server.stop());
      const built = (await fleetwrightJson(['build', '--print'], { cwd })).clusters[0].objects;
      // A rendered Secret's values are masked, and so are not base64.
      const rendered = objects.filter(({ kind }) => kind !== 'Secret');
      for (const items of [built, rendered]) {
        const input = JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
        const applied = await server.mustKubectl(['apply', '--server-side', '--validate=strict', '-f', '-'], { input });
        expect(applied.trim().split('\n')).toHaveLength(items.length);
      }
    });

    it('receives a generated key through secrets sync, and keeps it once its file is gone', async () => {
      const server = await startApiServer();
      onTestFinished(() => server.stop());
      const options = { cwd: tempCopy('examples/apps'), env: server.env };
      const run = (line) => fleetwrightJson(line.split(' '), options);
      await run('app remove uploads');
      await run('app install dropbox --id box --namespace default --set network=Public');
      const [, key] = Object.entries(readTree(options.cwd)).find(([path]) => path.startsWith('.fleetwright/keys/'));
      const syncedValues = async () => {
        expect(await run(`secrets sync --context ${server.context}`)).toMatchObject({ code: 0 });
        const { body } = await server.request('GET', '/api/v1/namespaces/default/secrets/box-secret-values');
        return parseYaml(atob(body.data['dropbox.yaml']), undefined);
      };
      expect(await syncedValues()).toEqual([{ hostKey: { privateBase64: btoa(key) } }]);
      writeTree(options.cwd, { '.fleetwright': null });
      expect(await syncedValues()).toEqual([{ hostKey: { privateBase64: btoa(key) } }]);
    });
  });
});
