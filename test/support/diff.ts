import { diffFleet } from '../../src/diff/fleet.js';
import { memoryTree } from '../../src/workspace/tree/memory.js';
import { withTree } from '../../src/workspace/workspace.js';
import { kustomization as kustomizationAt, yamlFiles } from './flux-repo.js';

const API_VERSIONS = {
  Deployment: 'apps/v1',
  StatefulSet: 'apps/v1',
  Job: 'batch/v1',
  HelmRelease: 'helm.toolkit.fluxcd.io/v2',
  OCIRepository: 'source.toolkit.fluxcd.io/v1',
  CustomResourceDefinition: 'apiextensions.k8s.io/v1',
  Role: 'rbac.authorization.k8s.io/v1',
  RoleBinding: 'rbac.authorization.k8s.io/v1',
  Widget: 'example.com/v1',
};

/** An object in the namespace `shop`, unless its kind has none. */
export function object(kind, name, { metadata, ...rest } = {}) {
  const namespace = /^(?:Namespace|CustomResourceDefinition)$/.test(kind) ? undefined : 'shop';
  return { apiVersion: API_VERSIONS[kind] ?? 'v1', kind, metadata: { name, namespace, ...metadata }, ...rest };
}

export function deployment(name, image = 'web:1.0.0', spec = {}) {
  return object('Deployment', name, {
    spec: { template: { spec: { containers: [{ name: 'main', image }] } }, ...spec },
  });
}

/** A pruning Flux Kustomization of the folder of its name. */
export function kustomization(name, spec = {}, metadata = {}) {
  const plain = kustomizationAt(name, `./${name}`, spec);
  return { ...plain, metadata: { ...plain.metadata, ...metadata } };
}

/** The files of a bootstrapped cluster that has these Kustomizations. */
export function cluster(name, kustomizations) {
  return {
    [`clusters/${name}/flux-system/gotk-sync.yaml`]: kustomization('flux-system', { path: `./clusters/${name}` }),
    [`clusters/${name}/apps.yaml`]: kustomizations,
  };
}

export function workspaceOf(files) {
  return withTree({ root: '/nowhere', prefix: '.' }, memoryTree(yamlFiles(files)));
}

/** The report for some files, and the same with `edits` laid over them. */
export function diffOf(files, edits, options) {
  return diffFleet(workspaceOf(files), workspaceOf({ ...files, ...edits }), options);
}

/** A line for each change, as in `delete Namespace/shop danger:deletes-data`. */
export function outline({ changes }) {
  return changes.map(({ action, kind, name, risks }) =>
    [action, `${kind}/${name}`, ...risks.map(({ severity, code }) => `${severity}:${code}`)].join(' '),
  );
}
