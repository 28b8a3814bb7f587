// Where charts come from.
import { GIT_LOGIN } from '../../support/git-server.js';
import { REGISTRY_AUTH } from '../../support/registry.js';
import { CHART_LAYER } from '../servers.js';
import { chart, chartFiles, helmScenario, inGit, releasing, showing } from './helm-parts.js';
import { fluxObject, OWN_SOURCE, SOURCE_API, secret, start, step } from './parts.js';

const SOURCE = 'clusters/lab/source.yaml';
const published = (where, version, more) => ({
  name: 'web',
  version,
  files: chartFiles('web', version),
  ...where,
  ...more,
});
const [username, password] = GIT_LOGIN.split(':');
const INDEX = { index: 'SCENARIO' };
const OCI = { oci: 'SCENARIO/web' };

const helmRepository = (spec) => ({
  [SOURCE]: fluxObject(SOURCE_API, 'HelmRepository', 'charts', { url: 'http://SERVER/files/SCENARIO', ...spec }),
});
const fromRepository = (version) =>
  releasing({ chart: { spec: { chart: 'web', version, sourceRef: { kind: 'HelmRepository', name: 'charts' } } } });
const ociRepository = (ref, spec) => ({
  [SOURCE]: fluxObject(SOURCE_API, 'OCIRepository', 'web', {
    url: 'oci://REGISTRY/SCENARIO/web',
    insecure: true,
    ref,
    ...spec,
  }),
  ...releasing({ chartRef: { kind: 'OCIRepository', name: 'web' } }),
});
const selecting = (mediaType) => ({ layerSelector: { mediaType, operation: 'copy' } });
const local = (name, version) => ({ dependencies: [{ name, version, repository: `file://../${name}` }] });
const saying = (text) => ({ 'templates/shown.yaml': showing('shown', { text: `"${text}"` }) });

export const HELM_CHARTS = [
  helmScenario('chart-version-unchanged', [
    start({ ...chart('web', '1.0.0', saying('one')), ...releasing() }),
    step('edit a template', chart('web', '1.0.0', saying('two'))),
    step('raise the version', chart('web', '1.0.1', saying('three'))),
  ]),
  helmScenario('chart-by-revision', [
    start({
      ...chart('web', '1.0.0', saying('one')),
      ...releasing(inGit('./charts/web', { reconcileStrategy: 'Revision' })),
    }),
    step('edit a template', chart('web', '1.0.0', saying('two'))),
  ]),
  helmScenario('chart-local-dependencies', [
    start({
      ...chart('leaf', '3.0.0'),
      ...chart('mid', '2.0.0', {}, local('leaf', '3.0.0')),
      ...chart('web', '1.0.0', {}, local('mid', '2.0.0')),
      ...releasing(),
    }),
    step('ask for another version', chart('web', '1.1.0', {}, local('mid', '2.1.0'))),
  ]),
  helmScenario('chart-requirements-file', [
    start({
      ...chart('leaf', '3.0.0'),
      ...chart('web', '1.0.0', { 'requirements.yaml': local('leaf', '3.0.0') }, { apiVersion: 'v1' }),
      ...releasing(),
    }),
  ]),
  helmScenario('chart-remote-dependency', [
    start(
      {
        ...chart(
          'shop',
          '1.0.0',
          {},
          { dependencies: [{ name: 'web', version: '1.x', repository: 'http://SERVER/files/SCENARIO' }] },
        ),
        ...releasing(inGit('./charts/shop')),
      },
      { charts: ['1.0.0', '1.2.0', '2.0.0'].map((version) => published(INDEX, version)) },
    ),
  ]),
  helmScenario('chart-from-index', [
    start(
      { ...helmRepository(), ...fromRepository('1.0.0') },
      { charts: ['1.0.0', '1.2.0', '1.3.0-rc.1', '2.0.0'].map((version) => published(INDEX, version)) },
    ),
    step('give a range', fromRepository('1.x')),
    step('take the newest', fromRepository('*')),
    step('ask for a version that is not there', fromRepository('3.0.0'), { error: 'unknown-chart' }),
  ]),
  helmScenario('chart-from-index-with-login', [
    start(
      {
        ...helmRepository({ url: 'http://SERVER/files/SCENARIO-private', secretRef: { name: 'login' } }),
        'clusters/lab/login.yaml': secret('login', { username, password }),
        ...fromRepository('1.0.0'),
      },
      { charts: [published({ index: 'SCENARIO-private' }, '1.0.0')] },
    ),
  ]),
  helmScenario('chart-from-oci-helm-repository', [
    start(
      {
        ...helmRepository({ type: 'oci', url: 'oci://REGISTRY/SCENARIO', insecure: true }),
        ...fromRepository('1.0.0'),
      },
      { charts: ['1.0.0', '1.2.0'].map((version) => published(OCI, version)) },
    ),
    step('give a range', fromRepository('1.x')),
  ]),
  helmScenario('chart-from-oci-repository', [
    start(ociRepository({ tag: '1.0.0' }), { charts: [published(OCI, '1.0.0'), published(OCI, '1.4.0')] }),
    step('give a range', ociRepository({ semver: '1.x' })),
    step('write a digest into the tag', ociRepository({ tag: `1.0.0@sha256:${'7'.repeat(64)}` })),
  ]),
  helmScenario('chart-from-oci-repository-with-login', [
    start(
      {
        ...ociRepository({ tag: '1.0.0' }, { url: 'oci://LOCKED/SCENARIO/web', secretRef: { name: 'login' } }),
        'clusters/lab/login.yaml': secret(
          'login',
          { '.dockerconfigjson': JSON.stringify({ auths: { LOCKED: { auth: REGISTRY_AUTH } } }) },
          { type: 'kubernetes.io/dockerconfigjson' },
        ),
      },
      { charts: [published(OCI, '1.0.0', { isLocked: true })] },
    ),
  ]),
  helmScenario('chart-short-tags', [
    start(ociRepository({ semver: '>=1.0.0' }), {
      charts: [
        published(OCI, '1.4.0'),
        published(OCI, '0.0.1', { tag: '7301942' }),
        published(OCI, '1.5.0-rc.1', { tag: '1.5' }),
      ],
    }),
  ]),
  helmScenario('chart-layer-selector', [
    start(ociRepository({ tag: '1.0.0' }, selecting(CHART_LAYER)), {
      charts: [
        published(OCI, '1.0.0', { firstLayer: 'application/vnd.cncf.helm.chart.provenance.v1.prov' }),
        published(OCI, '1.1.0'),
        published(OCI, '1.2.0', { firstLayer: 'application/vnd.cncf.helm.chart.provenance.v1.prov' }),
      ],
    }),
    step(
      'misspell the media type',
      ociRepository({ tag: '1.1.0' }, selecting('application/vnd.cncf.helm.chart.content.v1.tar')),
    ),
    step('select nothing, while another layer comes first', ociRepository({ tag: '1.2.0' })),
  ]),
  helmScenario('chart-from-helm-chart', [
    start({
      ...chart('web', '1.0.0'),
      [SOURCE]: fluxObject(SOURCE_API, 'HelmChart', 'shared', { chart: './charts/web', sourceRef: OWN_SOURCE }),
      ...releasing({ chartRef: { kind: 'HelmChart', name: 'shared' } }),
    }),
  ]),
];
