import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The conda-forge package of each program that tests run. */
export const CONDA_PACKAGES = {
  kustomize: 'kustomize=5.8',
  flux: 'flux=2.8',
  helm: 'kubernetes-helm=4',
  cue: 'cue=0.16',
  tofu: 'opentofu=1.11',
  kubectl: 'kubernetes-client=1.34',
  'kube-apiserver': 'kubernetes-server=1.34',
  etcd: 'etcd',
  crane: 'crane',
  sops: 'go-sops',
  actionlint: 'actionlint',
  shellcheck: 'shellcheck',
  gh: 'gh',
};

export const DEBIAN_PACKAGES = {
  'docker-registry': 'docker-registry',
  chromium: 'chromium',
  'age-keygen': 'age',
  curl: 'curl',
};

export function findProgram(name) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** For `describe.skipIf(lacks('helm'))`. The global set-up lists what is missing, and in CI refuses to go on. */
export function lacks(...names) {
  return names.some((name) => !findProgram(name));
}
