import { memoryTree } from '../../src/workspace/tree/memory.js';
import { emitYaml } from '../../src/yaml/emit.js';

const resource = (apiVersion, kind, metadata, spec) => emitYaml({ apiVersion, kind, metadata, spec });

export const OCI = { registry: 'registry.example.com', repository: 'fleet' };

/** The builders below each give files by path; spread them into one object. */
export function projectFile(spec = { compatibility: '1.15', defaults: { preservation: 'none' } }) {
  return { 'kustodian.yaml': resource('kustodian.io/v1', 'Project', { name: 'test' }, spec) };
}

/** A template whose kustomizations, by name, each hold one ConfigMap. */
export function templateFiles(name, parts = { app: {} }, spec = {}) {
  const kustomizations = Object.entries(parts).map(([part, fields]) => ({ name: part, path: `./${part}`, ...fields }));
  const manifests = Object.keys(parts).map((part) => [
    `templates/${name}/${part}/config.yaml`,
    emitYaml({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: `${name}-${part}`, namespace: 'default' } }),
  ]);
  return {
    [`templates/${name}/template.yaml`]: resource('kustodian.io/v1', 'Template', { name }, { ...spec, kustomizations }),
    ...Object.fromEntries(manifests),
  };
}

export function clusterFile(name, spec = {}, metadata = {}) {
  const source = spec.git ? {} : { oci: OCI };
  return {
    [`clusters/${name}/cluster.yaml`]: resource(
      'kustodian.io/v1',
      'Cluster',
      { name, ...metadata },
      { ...source, ...spec },
    ),
  };
}

export function groupFile(name, spec) {
  return { [`groups/${name}.yaml`]: resource('fleetwright/v1', 'ClusterGroup', { name }, { selector: {}, ...spec }) };
}

export function nodeFile(cluster, name, spec = {}) {
  const node = resource('kustodian.io/v1', 'Node', { name, cluster }, { role: 'worker', address: '10.0.0.1', ...spec });
  return { [`clusters/${cluster}/nodes/${name}.yaml`]: node };
}

export function profileFile(name, spec) {
  return { [`profiles/${name}.yaml`]: resource('kustodian.io/v1', 'NodeProfile', { name }, spec) };
}

/** A project in memory. It has a project file unless the parts bring their own. */
export function projectOf(...parts) {
  return { kind: 'project', root: '/fleet', prefix: '.', tree: memoryTree(Object.assign(projectFile(), ...parts)) };
}
