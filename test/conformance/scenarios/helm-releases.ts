// What helm-controller renders for a release, and what Helm does when one changes.
import {
  below,
  chart,
  chartFiles,
  helmScenario,
  inGit,
  RELEASE,
  release,
  releasing,
  showing,
  templateOf,
} from './helm-parts.js';
import { claim, configMap, crd, deployment, kustomization, namespace, object, secret, start, step } from './parts.js';

const LOSS = { risks: ['deletes-data'] };
const REINSTALL = { risks: ['release-reinstalled'] };
const WITH_CLAIM = { 'templates/data.yaml': templateOf(claim('data')) };
const VALUES = 'clusters/lab/values.yaml';
const GROUP = 'SCENARIO.example.com';

const from = (name, more) => ({ kind: 'ConfigMap', name, ...more });
const at = (valuesKey, targetPath, more) => from('parts', { valuesKey, targetPath, ...more });
const hook = (name, on) => templateOf(configMap({ name, annotations: { 'helm.sh/hook': on } }));
const HOOKS = {
  'templates/hooks.yaml': [
    hook('before', 'pre-install,pre-upgrade'),
    hook('probe', 'test'),
    hook('farewell', 'pre-delete'),
  ],
};
const PATCHING = {
  postRenderers: [
    {
      kustomize: {
        patches: [{ target: { kind: 'ConfigMap' }, patch: '- {op: add, path: /data/patched, value: here}\n' }],
      },
    },
  ],
};
const withCrd = (version, description) =>
  chart('web', version, { 'crds/probe.yaml': crd('Probe', GROUP, { description }) });
const twin = templateOf(deployment('twin'));
twin.spec.template.spec.containers[0].env = ['a', 'b'].map((value) => ({ name: 'MODE', value }));

export const HELM_RELEASES = [
  helmScenario('helm-values', [
    start({
      ...chart('web', '1.0.0', {
        'values.yaml': {
          a: 'chart',
          map: { a: 'chart', b: 'chart', c: 'chart', d: 'chart' },
          list: [1, 2],
          gone: 'chart',
        },
      }),
      [VALUES]: [
        configMap('first', { 'values.yaml': 'map: {b: first, c: first, d: first}\nlist: [3]\n' }),
        configMap('second', { other: 'map: {c: second, d: second}\n' }),
      ],
      ...releasing({
        valuesFrom: [from('first'), from('second', { valuesKey: 'other' }), from('absent', { optional: true })],
        values: { map: { d: 'inline' } },
      }),
    }),
    step('change only a ConfigMap', {
      [VALUES]: [
        configMap('first', { 'values.yaml': 'gone: null\n' }),
        configMap('second', { other: 'a: {now: map}\n' }),
      ],
    }),
    step('name a missing key', releasing({ valuesFrom: [from('first', { valuesKey: 'absent' })] }), {
      error: 'invalid-helm-values',
    }),
  ]),
  helmScenario('helm-values-files', [
    start({
      ...chart('web', '1.0.0', {
        'values.yaml': { a: 'default', b: 'default' },
        'large.yaml': { b: 'large' },
        'templates/shown.yaml': showing('shown', { values: 'toJson .Values' }),
      }),
      ...releasing(inGit('./charts/web', { valuesFiles: ['./charts/web/values.yaml', './charts/web/large.yaml'] })),
    }),
    step("leave out the chart's own", releasing(inGit('./charts/web', { valuesFiles: ['./charts/web/large.yaml'] }))),
  ]),
  helmScenario('helm-version-suffix', [
    start({
      ...chart('web', '1.0.0', { 'values.yaml': { a: 'default' }, 'large.yaml': { b: 'large' } }),
      ...releasing(inGit('./charts/web', { valuesFiles: ['./charts/web/large.yaml'] })),
    }),
    step(
      "remove the chart's own values",
      { ...chart('web', '1.1.0'), 'charts/web/values.yaml': null },
      { error: 'invalid-chart' },
    ),
  ]),
  helmScenario('helm-target-path', [
    start({
      ...chart('web', '1.0.0', { 'templates/tag.yaml': showing('tag', { tag: 'print "web:" .Values.tag' }) }),
      [VALUES]: configMap('parts', {
        number: '7',
        big: '20260101',
        word: 'true',
        quoted: '"7"',
        list: '{a,b}',
        text: 'from-path',
      }),
      ...releasing({
        valuesFrom: [
          at('number', 'tag'),
          at('word', 'a.on'),
          at('quoted', 'a.text'),
          at('list', 'list'),
          at('text', 'x\\.y[1].z'),
        ],
      }),
    }),
    step(
      'meet inline values',
      releasing({
        valuesFrom: [at('text', 'map.a'), at('text', 'tag'), at('text', 'list[0].a'), at('text', 'other.a')],
        values: { tag: 'inline', map: { a: 'inline' }, list: [{ a: 'inline' }], other: { a: 'inline' } },
      }),
    ),
    step('a number of eight digits', releasing({ valuesFrom: [at('big', 'tag')] })),
  ]),
  helmScenario(
    'helm-target-path-literal',
    [
      start({
        ...chart('web', '1.0.0'),
        [VALUES]: configMap('parts', { text: 'a=1,b={2}' }),
        ...releasing({ valuesFrom: [at('text', 'raw', { literal: true })] }),
      }),
    ],
    { since: '2.9' },
  ),
  helmScenario('helm-secret-values', [
    start({
      ...chart('web', '1.0.0'),
      [VALUES]: secret('login', { password: 'first-password' }),
      ...releasing({ valuesFrom: [{ kind: 'Secret', name: 'login', valuesKey: 'password', targetPath: 'password' }] }),
    }),
    step('change the Secret', { [VALUES]: secret('login', { password: 'second-password' }) }),
  ]),
  helmScenario('helm-values-hashed-name', [
    start(chart('web', '1.0.0')),
    step('name a generated ConfigMap without its hash', {
      ...releasing({ valuesFrom: [from('site')] }),
      'apps/kustomization.yaml': {
        namespace: 'SCENARIO',
        resources: ['release.yaml', 'keep.yaml'],
        configMapGenerator: [{ name: 'site', literals: ['values.yaml=a: b'] }],
      },
    }),
  ]),
  helmScenario('helm-names', [
    start({
      ...chart('web', '1.0.0'),
      ...chart('other', '1.0.0'),
      'clusters/lab/team.yaml': namespace('team'),
      [RELEASE]: [
        release({ targetNamespace: 'SCENARIO--team' }),
        release(
          { targetNamespace: 'SCENARIO--team', ...inGit('./charts/other') },
          'a-name-that-is-too-long-for-helm-once-it-is-prefixed',
        ),
        release({ releaseName: 'chosen' }, 'named'),
      ],
    }),
  ]),
  helmScenario('helm-post-render', [
    start({
      ...chart('web', '1.0.0', {
        'templates/web.yaml': templateOf(deployment({ name: 'web', labels: { tier: 'chart' } })),
      }),
      ...releasing({
        commonMetadata: {
          labels: { tier: 'common', 'helm.toolkit.fluxcd.io/name': 'mine' },
          annotations: { note: 'common' },
        },
        postRenderers: [
          ...PATCHING.postRenderers,
          { kustomize: { images: [{ name: 'registry.example.com/web', newTag: '1.3.0' }] } },
        ],
      }),
    }),
  ]),
  helmScenario('helm-hooks', [start({ ...chart('web', '1.0.0', HOOKS), ...releasing(PATCHING) })]),
  helmScenario('helm-hooks-disabled', [
    start({
      ...chart('web', '1.0.0', HOOKS),
      ...releasing({ install: { disableHooks: true }, upgrade: { disableHooks: true } }),
    }),
  ]),
  helmScenario('helm-tests', [start({ ...chart('web', '1.0.0', HOOKS), ...releasing({ test: { enable: true } }) })]),
  helmScenario(
    'helm-hooks-not-post-rendered',
    [start({ ...chart('web', '1.0.0', HOOKS), ...releasing({ ...PATCHING, postRenderStrategy: 'nohooks' }) })],
    { since: '2.9' },
  ),
  helmScenario('helm-crds', [
    start({ ...withCrd('1.0.0', 'first'), ...releasing() }),
    step('change the CRD under the default policy', withCrd('1.1.0', 'second')),
    step('change it under CreateReplace', {
      ...withCrd('1.2.0', 'third'),
      ...releasing({ upgrade: { crds: 'CreateReplace' } }),
    }),
    step(
      'change it, and set Skip too late',
      { ...withCrd('1.3.0', 'fourth'), ...releasing({ upgrade: { crds: 'Skip' } }) },
      { filesFirst: true },
    ),
    step('change it under Skip', withCrd('1.4.0', 'fifth')),
    step('uninstall', { [RELEASE]: null }, LOSS),
  ]),
  helmScenario('helm-crds-skipped', [
    start({ ...withCrd('1.0.0', 'first'), ...releasing({ install: { crds: 'Skip' }, upgrade: { crds: 'Skip' } }) }),
  ]),
  helmScenario('helm-capabilities', [
    start({
      ...chart('web', '1.0.0', {
        'templates/shown.yaml': showing('shown', {
          group: '.Capabilities.APIVersions.Has "policy/v1"',
          kind: '.Capabilities.APIVersions.Has "policy/v1/PodDisruptionBudget"',
          custom: `.Capabilities.APIVersions.Has "${GROUP}/v1"`,
          flux: '.Capabilities.APIVersions.Has "helm.toolkit.fluxcd.io/v2"',
          absent: '.Capabilities.APIVersions.Has "absent.example.com/v1"',
          kubernetes: '.Capabilities.KubeVersion.Minor',
        }),
      }),
      'clusters/lab/crd.yaml': crd('Probe', GROUP),
      ...releasing(),
    }),
    step(
      'ask for a removed API',
      chart('web', '1.1.0', {
        'templates/shown.yaml': showing('shown', { removed: '.Capabilities.APIVersions.Has "policy/v1beta1"' }),
      }),
    ),
  ]),
  helmScenario('helm-capabilities-of-dependency', [
    start({
      ...chart('operator', '1.0.0', { 'crds/probe.yaml': crd('Probe', GROUP) }),
      ...chart('web', '1.0.0', {
        'templates/shown.yaml': showing('shown', { custom: `.Capabilities.APIVersions.Has "${GROUP}/v1/Probe"` }),
      }),
      [RELEASE]: [release(inGit('./charts/operator'), 'operator'), release({ dependsOn: [{ name: 'operator' }] })],
    }),
  ]),
  helmScenario('helm-live-cluster', [
    start({
      ...chart('web', '1.0.0', {
        'templates/shown.yaml': showing('shown', {
          found: 'lookup "v1" "Namespace" "" .Release.Namespace | empty | not',
        }),
      }),
      ...releasing(),
    }),
    step(
      'ask whether this is an upgrade',
      chart('web', '1.1.0', { 'templates/shown.yaml': showing('shown', { upgrade: '.Release.IsUpgrade' }) }),
    ),
  ]),
  helmScenario('helm-generated-values', [
    start({
      ...chart('web', '1.0.0', { 'templates/shown.yaml': showing('shown', { token: 'randAlphaNum 16' }) }),
      ...releasing(),
    }),
    step('change something else', { 'apps/keep.yaml': configMap('keep', { a: 'two' }) }),
  ]),
  helmScenario('helm-makes-kustomization', [
    start({
      ...chart('web', '1.0.0', { 'templates/child.yaml': templateOf(kustomization('child')) }),
      'child/data.yaml': claim('data'),
      ...releasing(),
    }),
    step('delete the release', { [RELEASE]: null }, LOSS),
  ]),
  helmScenario('helm-uninstall', [
    start({
      ...chart('web', '1.0.0', {
        ...WITH_CLAIM,
        'templates/kept.yaml': templateOf(claim({ name: 'kept', annotations: { 'helm.sh/resource-policy': 'keep' } })),
      }),
      ...releasing(),
    }),
    step('delete the release', { [RELEASE]: null }, { risks: ['deletes-data', 'left-behind'] }),
  ]),
  helmScenario('helm-suspended', [
    start({ ...chart('web', '1.0.0', WITH_CLAIM), ...releasing() }),
    step('suspend', releasing({ suspend: true })),
    step('change its values', releasing({ suspend: true, values: { a: 'two' } })),
    step('delete the release', { [RELEASE]: null }),
  ]),
  helmScenario('helm-last-object', [
    start({
      ...chart('web', '1.0.0', {
        'templates/shown.yaml': `{{ if not .Values.empty }}\n${JSON.stringify(templateOf(claim('data')))}\n{{ end }}\n`,
      }),
      ...releasing(),
    }),
    step('turn it off', releasing({ values: { empty: true } }), LOSS),
  ]),
  helmScenario('helm-reinstalled', [
    start({
      ...chart('web', '1.0.0', {
        ...WITH_CLAIM,
        'templates/placed.yaml': JSON.stringify(configMap({ name: 'placed', namespace: '{{ .Release.Namespace }}' })),
      }),
      'clusters/lab/team.yaml': namespace('team'),
      ...releasing(),
    }),
    step('write out the default name', releasing({ releaseName: 'web' })),
    step('change the name', releasing({ releaseName: 'shop' }), REINSTALL),
    step(
      'change the storage namespace',
      releasing({ releaseName: 'shop', storageNamespace: 'SCENARIO--team' }),
      REINSTALL,
    ),
    step(
      'change the target namespace',
      releasing({ releaseName: 'shop', storageNamespace: 'SCENARIO--team', targetNamespace: 'SCENARIO--team' }),
      REINSTALL,
    ),
  ]),
  helmScenario('helm-chart-renamed', [
    start({ ...chart('web', '1.0.0', WITH_CLAIM), ...releasing() }),
    step('move its folder', {
      'charts/web': null,
      ...below('charts/moved', chartFiles('web', '1.0.0', WITH_CLAIM)),
      ...releasing(inGit('./charts/moved')),
    }),
    step('change the name in Chart.yaml', below('charts/moved', chartFiles('shop', '1.1.0', WITH_CLAIM)), REINSTALL),
  ]),
  helmScenario('helm-immutable-field', [
    start({ ...chart('web', '1.0.0', { 'templates/web.yaml': templateOf(deployment('web')) }), ...releasing() }),
    step(
      'change a selector',
      chart('web', '1.1.0', { 'templates/web.yaml': templateOf(deployment('web', { app: 'other' })) }),
      { risks: ['immutable-field'] },
    ),
  ]),
  helmScenario('helm-refused', [
    start({}),
    step(
      'a template that fails',
      {
        ...chart('web', '1.0.0', { 'templates/it.yaml': '{{ required "give a" .Values.a }}' }),
        ...releasing({}, 'one'),
      },
      { error: 'helm-failed' },
    ),
    step(
      'values against the schema',
      {
        ...chart('strict', '1.0.0', { 'values.schema.json': '{"required": ["a"]}' }),
        ...releasing(inGit('./charts/strict'), 'two'),
      },
      { error: 'helm-failed' },
    ),
    step('the same object twice', {
      ...chart('twice', '1.0.0', { 'templates/again.yaml': templateOf(configMap('twice-shown')) }),
      ...releasing(inGit('./charts/twice'), 'three'),
    }),
    step('a repeated variable in a container', {
      ...chart('twin', '1.0.0', { 'templates/twin.yaml': twin }),
      ...releasing(inGit('./charts/twin'), 'four'),
    }),
    step('an unknown field', {
      ...chart('typo', '1.0.0', {
        'templates/it.yaml': templateOf(object('v1', 'ConfigMap', 'it', { dta: { a: 'b' } })),
      }),
      ...releasing(inGit('./charts/typo'), 'five'),
    }),
  ]),
];
