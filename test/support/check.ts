import { emitYaml } from '../../src/yaml/emit.js';
import { fleetwrightJson } from './cli.js';
import { tempFolder } from './files.js';

/** Objects as one YAML file. */
export const documents = (...objects) => objects.map((object) => emitYaml(object)).join('---\n');

/** A Flux Kustomization of the folder with its name, read from the bootstrap source. */
export const kustomization = (name, spec = {}) => ({
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
  metadata: { name, namespace: 'flux-system' },
  spec: {
    interval: '1m',
    prune: true,
    path: `./${name}`,
    sourceRef: { kind: 'GitRepository', name: 'flux-system' },
    ...spec,
  },
});

export const configMap = (name, data = {}, namespace = 'default') => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace },
  data,
});

export const helmRelease = (name, spec = {}) => ({
  apiVersion: 'helm.toolkit.fluxcd.io/v2',
  kind: 'HelmRelease',
  metadata: { name, namespace: 'flux-system' },
  spec: {
    interval: '1m',
    chart: { spec: { chart: name, sourceRef: { kind: 'GitRepository', name: 'flux-system' } } },
    ...spec,
  },
});

/** Checks a repository whose entry is ks.yaml. A list of objects stands for a YAML file. */
export function checkRepository(files, ...args) {
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    Array.isArray(content) ? documents(...content) : content,
  ]);
  return fleetwrightJson(['check', '--entry', 'ks.yaml', ...args], { cwd: tempFolder(Object.fromEntries(texts)) });
}

/** Each diagnostic as `SEVERITY CODE FILE`. */
export const brief = ({ diagnostics }) => diagnostics.map(({ severity, code, file }) => `${severity} ${code} ${file}`);
