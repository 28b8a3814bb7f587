// What the scenarios of HelmReleases are written with.
import { yamlFiles } from '../../support/flux-repo.js';
import { fluxObject, OWN_SOURCE, scenario } from './parts.js';

export const RELEASE = 'apps/release.yaml';

export const helmScenario = (name, steps, traits) => scenario(name, steps, { helm: true, ...traits });

/** A template of a ConfigMap whose data are these template expressions. */
export const showing = (name, expressions) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n${Object.entries(expressions)
    .map(([key, expression]) => `  ${key}: {{ ${expression} | quote }}\n`)
    .join('')}`;

/** A template of an object, which leaves the namespace to Helm. */
export const templateOf = ({ metadata: { namespace: _namespace, ...metadata }, ...rest }) => ({ ...rest, metadata });

/** The files of a chart with one ConfigMap, which shows what the chart was given. */
export const chartFiles = (name, version, files, metadata) =>
  yamlFiles({
    'Chart.yaml': { apiVersion: 'v2', name, version, ...metadata },
    'templates/shown.yaml': showing('{{ .Chart.Name }}-shown', {
      values: 'toJson .Values',
      release: 'print .Release.Namespace "/" .Release.Name',
      version: '.Chart.Version',
    }),
    ...files,
  });

export const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** A chart in the repository, under `charts/NAME`. */
export const chart = (name, ...rest) => below(`charts/${name}`, chartFiles(name, ...rest));

export const inGit = (path, spec) => ({ chart: { spec: { chart: path, sourceRef: OWN_SOURCE, ...spec } } });

/** No pod runs here, so Helm must not wait for one. */
export const release = ({ install, upgrade, ...spec } = {}, name = 'web') =>
  fluxObject('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, {
    ...(!spec.chartRef && inGit('./charts/web')),
    install: { disableWait: true, ...install },
    upgrade: { disableWait: true, ...upgrade },
    uninstall: { disableWait: true },
    ...spec,
  });

export const releasing = (...args) => ({ [RELEASE]: release(...args) });
