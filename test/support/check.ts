import { fleetwrightJson } from './cli.js';
import { tempFolder } from './files.js';
import { kustomization, yamlFiles } from './flux-repo.js';

/** A Flux Kustomization of the folder that has its name. */
export const folder = (name, spec) => kustomization(name, `./${name}`, spec);

export const inNamespace = (namespace, object) => ({ ...object, metadata: { ...object.metadata, namespace } });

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
  return fleetwrightJson(['check', '--entry', 'ks.yaml', ...args], { cwd: tempFolder(yamlFiles(files)) });
}

/** Each diagnostic as `SEVERITY CODE FILE`. */
export const brief = ({ diagnostics }) => diagnostics.map(({ severity, code, file }) => `${severity} ${code} ${file}`);
