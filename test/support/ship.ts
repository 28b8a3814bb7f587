import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { startServer } from './fake-registry.js';
import { tempFolder } from './files.js';
import { findProgram } from './programs.js';

export const resource = (kind, metadata, spec) => ({ apiVersion: 'kustodian.io/v1', kind, metadata, spec });

export const configMap = (name, data = { greeting: 'hello' }) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'default' },
  data,
});

export const volumeClaim = (name) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name, namespace: 'default' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
});

/** The files of a template whose one kustomization, `app`, deploys `objects`. */
export function template(name, objects = [configMap(name)], settings = {}) {
  const files = objects.map((object, index) => [`${index}.yaml`, object]);
  return {
    [`templates/${name}/template.yaml`]: resource(
      'Template',
      { name },
      { kustomizations: [{ name: 'app', path: './app', ...settings }] },
    ),
    [`templates/${name}/app/kustomization.yaml`]: { resources: files.map(([file]) => file) },
    ...Object.fromEntries(files.map(([file, object]) => [`templates/${name}/app/${file}`, object])),
  };
}

let projects = 0;

/**
 * A project with a name, Flux namespace and repository of its own, so that tests can share servers.
 * `cluster(name, templates, {context, oci, ...spec})` gives a cluster's file.
 */
export function newProject(registry, defaultContext) {
  const name = `fleet-${++projects}`;
  const spec = { compatibility: '1.15', defaults: { flux_namespace: name, preservation: 'none' } };
  return {
    name,
    folder: tempFolder({ 'kustodian.yaml': resource('Project', { name }, spec) }),
    cluster: (cluster, templates, { context = defaultContext, oci, ...rest } = {}) => ({
      [`clusters/${cluster}/cluster.yaml`]: resource(
        'Cluster',
        { name: cluster, context: context ?? undefined },
        {
          oci: rest.git ? undefined : { registry, repository: name, tag_strategy: 'cluster', insecure: true, ...oci },
          templates: templates.map((entry) => (typeof entry === 'string' ? { name: entry } : entry)),
          ...rest,
        },
      ),
    }),
  };
}

export function executable(name, text) {
  const path = join(tempFolder({ [name]: text }), name);
  chmodSync(path, 0o755);
  return path;
}

export const linesOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []);

/** The real kubectl, behind a script that notes its arguments and may run `before` first. */
export function spyOnKubectl(before = '') {
  const log = join(tempFolder(), 'calls');
  const script = `#!/bin/sh\nreal='${findProgram('kubectl')}'\necho "$*" >> '${log}'\n${before}\nexec "$real" "$@"\n`;
  return { env: { FLEETWRIGHT_KUBECTL: executable('kubectl', script) }, calls: () => linesOf(log) };
}

/** A loopback address that nothing listens on. */
export async function closedHost() {
  const server = await startServer(() => ({}));
  server.stop();
  return server.host;
}

/** A kubeconfig with one more context, for a server that is not what it should be. */
export function kubeconfigWith(context, cluster, user = { token: 'none' }) {
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: context, cluster }],
    users: [{ name: context, user }],
    contexts: [{ name: context, context: { cluster: context, user: context } }],
  };
  return join(tempFolder({ config }), 'config');
}

const COLLECTIONS = {
  Kustomization: ['/apis/kustomize.toolkit.fluxcd.io/v1', 'kustomizations'],
  OCIRepository: ['/apis/source.toolkit.fluxcd.io/v1', 'ocirepositories'],
  GitRepository: ['/apis/source.toolkit.fluxcd.io/v1', 'gitrepositories'],
  HelmRelease: ['/apis/helm.toolkit.fluxcd.io/v2', 'helmreleases'],
  Secret: ['/api/v1', 'secrets'],
  ConfigMap: ['/api/v1', 'configmaps'],
};

/** Direct access to one namespace of a test server. `setStatus` stands in for Flux's controllers. */
export function namespaceOn(server, namespace) {
  const path = (kind, name = '') => `${COLLECTIONS[kind][0]}/namespaces/${namespace}/${COLLECTIONS[kind][1]}/${name}`;
  const send = async (...request) => {
    const { status, body } = await server.request(...request);
    if (status >= 300 && status !== 404) throw new Error(body.message);
    return status === 404 ? undefined : body;
  };
  const get = (kind, name) => send('GET', path(kind, name));
  const patch = (kind, name, body) => send('PATCH', path(kind, name), body, 'application/merge-patch+json');
  const list = async (kind) => (await get(kind)).items;
  return {
    get,
    list,
    patch,
    names: async (kind) => (await list(kind)).map(({ metadata }) => metadata.name),
    ensure: () => server.request('POST', '/api/v1/namespaces', { metadata: { name: namespace } }),
    create: (object) =>
      send('POST', path(object.kind), { apiVersion: COLLECTIONS[object.kind][0].replace(/^\/apis?\//, ''), ...object }),
    remove: (kind, name) => send('DELETE', path(kind, name)),
    async setStatus(kind, name, { ready = 'True', reason = 'Succeeded', message = 'done', ...status }) {
      const { generation } = (await get(kind, name)).metadata;
      const condition = { type: 'Ready', status: ready, reason, message, observedGeneration: generation };
      const conditions = [{ ...condition, lastTransitionTime: '2020-01-01T00:00:00Z' }];
      const observedGeneration = ready === 'True' ? generation : undefined;
      await patch(kind, `${name}/status`, { status: { observedGeneration, conditions, ...status } });
    },
  };
}

export const artifactStatus = (revision) => ({
  artifact: { revision, digest: 'sha256:0', path: 'a', url: 'a', lastUpdateTime: '2020-01-01T00:00:00Z' },
});

export const errorCodes = ({ diagnostics }) =>
  diagnostics.filter(({ severity }) => severity === 'error').map(({ code }) => code);
export const messageOf = ({ diagnostics }, code) => diagnostics.find((diagnostic) => diagnostic.code === code)?.message;

/** Waits for an `apply` of the template `web` that is still running. It makes the source and the Kustomization in turn. */
export const whenApplied = (live) =>
  vi.waitUntil(async () => (await live.get('OCIRepository', 'kustodian-oci')) && live.get('Kustomization', 'web-app'), {
    timeout: 100_000,
    interval: 200,
  });

/** Says for every object what Flux would, once it has tried the artifact that its source asks for. */
export async function reconcile(live, failure) {
  const { spec, metadata } = await live.get('OCIRepository', 'kustodian-oci');
  const revision = `${spec.ref.tag}@${metadata.annotations['reconcile.fluxcd.io/requestedAt']}`;
  await live.setStatus('OCIRepository', 'kustodian-oci', artifactStatus(revision));
  for (const name of await live.names('Kustomization'))
    await live.setStatus('Kustomization', name, failure ?? { lastAppliedRevision: revision });
}
