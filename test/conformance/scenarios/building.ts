// The steps by which kustomize-controller builds a path, and files that it refuses.
import {
  applies,
  clusterWide,
  configMap,
  deployment,
  kustomization,
  object,
  SPEC_FIRST,
  sample,
  scenario,
  start,
  step,
} from './parts.js';

const FILE = 'apps/it.yaml';
const LIST = 'apps/kustomization.yaml';
const spec = (fields) => applies('apps', { ...SPEC_FIRST, ...fields });
const setting = (name, key, value) => ({
  target: { kind: 'ConfigMap', name },
  patch: `- {op: add, path: /data/${key}, value: ${value}}\n`,
});
const component = (value) => ({
  apiVersion: 'kustomize.config.k8s.io/v1alpha1',
  kind: 'Component',
  patches: [setting('keep', 'component', value)],
});
const written = (metadata, rest = 'data: {a: one}') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  namespace: SCENARIO\n  ${metadata}\n${rest}\n`;
const generating = (value) => ({
  namespace: 'SCENARIO',
  resources: ['it.yaml'],
  configMapGenerator: [{ name: 'settings', literals: [`a=${value}`] }],
});
const mounting = deployment('web');
mounting.spec.template.spec.containers[0].envFrom = [{ configMapRef: { name: 'settings' } }];

export const BUILDING = [
  scenario('generated-list', [
    start({
      'apps/deep/er/a.yml': [configMap('a'), configMap('b')],
      'apps/json.json': JSON.stringify(configMap('json')),
      'apps/upper.YAML': configMap('upper'),
      'apps/own/kustomization.yml': { resources: ['listed.yaml'], namePrefix: 'own-' },
      'apps/own/listed.yaml': configMap('listed'),
      'apps/own/unlisted.yaml': configMap('unlisted'),
      'apps/list.yaml': { apiVersion: 'v1', kind: 'List', items: [configMap('item')] },
    }),
    step('add files with no document', { 'apps/empty.yaml': '', 'apps/comment.yaml': '# later\n---\n' }),
    step('add YAML that is no object', { 'apps/values.yaml': 'replicas: 2\n' }),
  ]),
  scenario('edited-list', [
    start({
      ...spec({}),
      [LIST]: {
        resources: ['keep.yaml'],
        namespace: 'SCENARIO',
        namePrefix: 'a-',
        nameSuffix: '-a',
        components: ['../first'],
        patches: [setting('keep', 'patch', 'file')],
      },
      'first/kustomization.yaml': component('first'),
      'second/kustomization.yaml': component('second'),
    }),
    step(
      'add patches and components',
      spec({ patches: [setting('keep', 'patch', 'spec')], components: ['../second'] }),
    ),
    step('set a prefix and a suffix', spec({ namePrefix: 'b-', nameSuffix: '-b' })),
    step(
      'name a missing component that may be ignored',
      spec({ components: ['../missing', '../second'], ignoreMissingComponents: true }),
    ),
    step('name a missing component', spec({ components: ['../missing'] })),
  ]),
  scenario('images-in-spec', [
    start({
      [FILE]: deployment('web'),
      [LIST]: {
        resources: ['it.yaml'],
        images: [{ name: 'registry.example.com/web', newName: 'mirror.example.com/web' }],
      },
      ...spec({ images: [{ name: 'registry.example.com/web', newTag: '1.4.0' }] }),
    }),
  ]),
  scenario('order-of-steps', [
    start({
      [FILE]: configMap({ name: '${NAME}', labels: { tier: 'own', 'kustomize.toolkit.fluxcd.io/name': 'mine' } }),
      ...spec({
        patches: [setting('web', 'late', 'matched'), setting('.*NAME.*', 'early', '"${NAME}"')],
        commonMetadata: { labels: { tier: 'common' }, annotations: { note: '${NAME}' } },
        postBuild: { substitute: { NAME: 'web' } },
      }),
    }),
  ]),
  scenario('generated-names', [
    start({ [FILE]: mounting, [LIST]: generating('one') }),
    step('change the content', { [LIST]: generating('two') }),
  ]),
  scenario('nested-kustomizations', [
    start({
      ...spec({
        postBuild: { substitute: { TIER: 'gold' } },
        patches: [{ target: { kind: 'Kustomization' }, patch: '- {op: add, path: /spec/namePrefix, value: x-}\n' }],
      }),
      'apps/child.yaml': kustomization('child', { postBuild: { substitute: { LEVEL: '${TIER}' } } }),
      'child/it.yaml': configMap('it', { a: '${LEVEL}' }),
    }),
  ]),
  scenario('namespace-on-cluster-wide-kind', [
    start({ [FILE]: clusterWide('scheduling.k8s.io/v1', 'PriorityClass', 'SCENARIO', { value: 7 }) }),
    step('give it a namespace', { [FILE]: object('scheduling.k8s.io/v1', 'PriorityClass', 'SCENARIO', { value: 7 }) }),
  ]),
  scenario('yaml-as-go-reads-it', [
    start({
      [FILE]: sample('it', [
        'octal: 0755',
        'word: yes',
        'letter: n',
        'grouped: 1_000',
        'hex: 0x1F',
        'date: 2024-01-02',
        'clock: 1:30',
        'base: &base {a: 1}',
        'merged: {<<: *base, b: 2}',
      ]),
    }),
    step('use an alias as a key', { [FILE]: written('name: &who it', 'data:\n  *who: amber') }),
    step('save with a byte order mark and CRLF', { [FILE]: `\ufeff${written('name: it').replaceAll('\n', '\r\n')}` }),
  ]),
  scenario('labels-that-are-not-text', [
    start({}),
    step(
      'a boolean label',
      { [FILE]: written('name: label\n  labels: {lit: true, team: blue}') },
      { warning: 'labels-dropped' },
    ),
    step('a label with no value', { [FILE]: written('name: label\n  labels: {lit: null, team: blue}') }),
    step(
      'a number from a variable',
      {
        ...spec({ postBuild: { substitute: { LEVEL: '3' } } }),
        [FILE]: configMap({ name: 'label', labels: { level: '${LEVEL}', team: 'blue' } }),
      },
      { warning: 'labels-dropped' },
    ),
    step('a number as an annotation', { [FILE]: written('name: annotation\n  annotations: {port: 80, team: blue}') }),
  ]),
  scenario('refused-files', [
    start({}),
    step('broken YAML', { [FILE]: 'a: [\n' }),
    step('a repeated key', { [FILE]: written('name: it', 'data: {a: one, a: two}') }),
    step('the same object twice', { [FILE]: configMap('keep') }),
    step('an unknown field', { [FILE]: deployment('web', { replica: 2 }) }, { error: 'unknown-field', harmful: true }),
    step('a number for text', { [FILE]: configMap('it', { a: 1 }) }),
    step('a name that is not valid', { [FILE]: configMap('Not_Valid') }),
    step(
      'no namespace',
      { [FILE]: clusterWide('v1', 'ConfigMap', 'SCENARIO', { data: { a: 'one' } }) },
      { error: 'no-namespace' },
    ),
    step('a removed API', {
      [FILE]: object('policy/v1beta1', 'PodDisruptionBudget', 'web', { spec: { minAvailable: 1 } }),
    }),
    step('a dependency that is not there', { [FILE]: null, ...applies('apps', { dependsOn: [{ name: 'missing' }] }) }),
  ]),
];
