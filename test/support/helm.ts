import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fleetwrightJson, mustRun } from './cli.js';
import { tempFolder } from './files.js';
import { findProgram } from './programs.js';

const hook = (name, event) =>
  `---\napiVersion: batch/v1\nkind: Job\nmetadata: {name: ${name}, annotations: {helm.sh/hook: ${event}}}\n`;

const chartFiles = (version, at = '') => ({
  [`${at}Chart.yaml`]: `apiVersion: v2\nname: shop\nversion: ${version}\n`,
  [`${at}values.yaml`]: 'image: shop:1\n',
  [`${at}values-big.yaml`]: 'size: big\n',
  [`${at}crds/carts.yaml`]: `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: carts.example.com}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: stray}
`,
  [`${at}templates/hooks.yaml`]: hook('migrate', 'pre-upgrade') + hook('probe', 'test') + hook('sweep', 'post-delete'),
  [`${at}templates/app.yaml`]: `{{ if .Values.broken }}{{ fail (print "no good: " .Values.broken) }}{{ end }}
apiVersion: example.com/v1
kind: Shop
metadata:
  name: {{ .Release.Name }}
spec:
  version: {{ .Chart.Version }}
  monitored: {{ .Capabilities.APIVersions.Has "monitoring.coreos.com/v1" }}
  token: {{ .Values.token | default "none" | upper | b64enc }}
  containers: [{name: app, image: "{{ .Values.image }}"}]
  values: {{ toJson .Values }}
`,
});

export const object = (apiVersion, kind, name, fields) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'apps' },
  ...fields,
});
export const source = (kind, name, spec) => object('source.toolkit.fluxcd.io/v1', kind, name, { spec });
export const OWN_SOURCE = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };
export const chart = (spec) => ({ chart: { spec: { chart: './charts/shop', sourceRef: OWN_SOURCE, ...spec } } });
export const fromRepository = (version) =>
  chart({ chart: 'shop', version, sourceRef: { kind: 'HelmRepository', name: 'charts' } });
export const release = (spec, name = 'web') => object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, { spec });

export function repository(objects, files = {}, settings = {}) {
  const spec = { path: './apps', sourceRef: OWN_SOURCE, ...settings };
  return tempFolder({
    'ks.yaml': object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'apps', { spec }),
    ...Object.fromEntries(objects.map((item, index) => [`apps/${index}.yaml`, item])),
    ...chartFiles('1.0.0', 'charts/shop/'),
    ...files,
  });
}

export async function render(cwd, { args = [], env = {} } = {}) {
  const options = { cwd, env: { FLEETWRIGHT_CACHE_DIR: tempFolder(), ...env } };
  const result = await fleetwrightJson(['render', '--entry', 'ks.yaml', '--helm', ...args], options);
  const objects = result.clusters.flatMap(({ kustomizations }) => kustomizations.flatMap((item) => item.objects));
  const ofKind = (wanted) => objects.filter(({ kind }) => kind === wanted);
  const named = (name) => objects.find(({ kind, metadata }) => kind !== 'HelmRelease' && metadata.name === name);
  return { ...result, ofKind, named, shop: ofKind('Shop')[0] };
}

export async function packaged(version) {
  const folder = tempFolder(chartFiles(version));
  await mustRun('helm', ['package', folder, '--destination', folder]);
  return join(folder, `shop-${version}.tgz`);
}

/** The files of `charts/NAME`, version 1.0.0. `more` is added to its Chart.yaml. */
export function chartNamed(name, files, more = '') {
  const all = { 'Chart.yaml': `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`, ...files };
  return Object.fromEntries(Object.entries(all).map(([path, text]) => [`charts/${name}/${path}`, text]));
}

/** A release of `charts/NAME`, under the same name. */
export const releaseOf = (name, spec = {}) => release({ ...chart({ chart: `charts/${name}` }), ...spec }, name);

/** A template of a ConfigMap. Each of `data` is a line of it. */
export const configMap = (name, ...data) =>
  `---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n${data.map((line) => `  ${line}\n`).join('')}`;

export const crd = (kind, description = 'old') => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ${kind.toLowerCase()}s.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: ${kind}, plural: ${kind.toLowerCase()}s}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: ${description}}}}]
`;

/** An environment with a cache of its own, in which helm notes its calls. `HELM_SAYS` adds to its version. */
export function watchedHelm() {
  const folder = tempFolder();
  const [log, program] = [join(folder, 'calls'), join(folder, 'helm')];
  const script = `[ "$1" = version ] && echo "$HELM_SAYS" || echo "$@" >> '${log}'\nexec '${findProgram('helm')}' "$@"`;
  writeFileSync(program, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return {
    env: { FLEETWRIGHT_HELM: program, FLEETWRIGHT_CACHE_DIR: join(folder, 'cache') },
    /** The arguments of each `helm template` since the last call. */
    takeCalls() {
      const calls = existsSync(log) ? readFileSync(log, 'utf8').split('\n').filter(Boolean) : [];
      writeFileSync(log, '');
      return calls;
    },
    /** The names of the releases that those calls rendered. */
    takeRendered() {
      return this.takeCalls()
        .map((call) => / -- (\S+)/.exec(call)[1])
        .sort();
    },
  };
}
