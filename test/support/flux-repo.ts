import { emitYaml } from '../../src/yaml/emit.js';

/** Objects as one YAML file. */
export const yaml = (...objects) => objects.map((object) => emitYaml(object)).join('---\n');

/** Files as text: an object becomes a YAML document, a list becomes several, and `undefined` is no file. */
export function yamlFiles(files) {
  const text = (content) => (typeof content === 'string' ? content : yaml(...[content].flat()));
  return Object.fromEntries(
    Object.entries(files).flatMap(([path, content]) => (content === undefined ? [] : [[path, text(content)]])),
  );
}

/** A Flux Kustomization that reads `path` from the bootstrap source. */
export const kustomization = (name, path, spec = {}) => ({
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
  metadata: { name, namespace: 'flux-system' },
  spec: { interval: '10m', prune: true, path, sourceRef: { kind: 'GitRepository', name: 'flux-system' }, ...spec },
});

export const configMap = (name, data = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'flux-system' },
  data,
});

export const secret = (name, fields) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, namespace: 'flux-system' },
  ...fields,
});

export const gitRepository = (name, spec) => ({
  apiVersion: 'source.toolkit.fluxcd.io/v1',
  kind: 'GitRepository',
  metadata: { name, namespace: 'flux-system' },
  spec: { interval: '1m', ...spec },
});

/** A `postBuild` that reads objects named as `ConfigMap/a`, or `Secret/b?` for an optional one. */
export const from = (...references) => ({
  postBuild: {
    substituteFrom: references.map((reference) => {
      const [kind, name] = reference.replace('?', '').split('/');
      return { kind, name, optional: reference.endsWith('?') };
    }),
  },
});
