// Updates that Flux skips, that the API server refuses, and that replace an object.
import {
  applies,
  claim,
  clusterWide,
  configMap,
  deployment,
  marked,
  object,
  podTemplate,
  SPEC_FIRST,
  scenario,
  secret,
  start,
  step,
} from './parts.js';

const FILE = 'apps/it.yaml';
const IMMUTABLE = { risks: ['immutable-field'] };
const RBAC = 'rbac.authorization.k8s.io';

const job = (image) =>
  object('batch/v1', 'Job', 'migrate', { spec: { template: podTemplate(image, 'job', { restartPolicy: 'Never' }) } });
const role = (verbs) =>
  object(`${RBAC}/v1`, 'Role', 'reader', { rules: [{ apiGroups: [''], resources: ['pods'], verbs }] });
const binding = (name) =>
  object(`${RBAC}/v1`, 'RoleBinding', 'reader', {
    roleRef: { apiGroup: RBAC, kind: 'Role', name },
    subjects: [{ apiGroup: RBAC, kind: 'Group', name: 'staff' }],
  });
const frozen = (a) => ({ ...configMap('frozen', { a }), immutable: true });
const storageClass = (provisioner) => clusterWide('storage.k8s.io/v1', 'StorageClass', 'SCENARIO', { provisioner });
const ignoring = (paths, kind) => applies('apps', { ignore: [{ paths, target: { kind } }] });

const skipped = (name, settings) =>
  scenario(name, [
    start({ [FILE]: configMap('it') }),
    step('mark and change an object', { [FILE]: configMap(marked('it', settings), { a: 'two' }) }),
    step('create a marked object', { 'apps/new.yaml': configMap(marked('new', settings)) }),
    step('unmark and change the first', { [FILE]: configMap('it', { a: 'three' }) }),
  ]);

/** Each object changes in a way that the API server refuses, while the others keep their first form. */
function refusedChanges(pairs) {
  const filesWith = (changed) =>
    Object.fromEntries(
      Object.values(pairs).map((pair, index) => [`apps/${index}.yaml`, pair[pair === changed ? 1 : 0]]),
    );
  return [start(filesWith()), ...Object.entries(pairs).map(([title, pair]) => step(title, filesWith(pair), IMMUTABLE))];
}

export const UPDATING = [
  skipped('skip-reconcile-disabled', { reconcile: 'disabled' }),
  skipped('skip-ssa-ignore', { ssa: 'Ignore' }),
  skipped('skip-if-not-present', { ssa: 'IfNotPresent' }),
  scenario(
    'immutable-fields',
    refusedChanges({
      "a Deployment's selector": [deployment('web'), deployment('web', { app: 'other' })],
      "a claim's class": [claim('data', { storageClassName: 'slow' }), claim('data', { storageClassName: 'fast' })],
      "a Job's image": [job('job:1.0.0'), job('job:1.0.1')],
      "a binding's role": [binding('reader'), binding('writer')],
      'an immutable ConfigMap': [frozen('one'), frozen('two')],
      "a Secret's type": [
        secret('login', { a: 'value-one' }, { type: 'Opaque' }),
        secret('login', { a: 'value-one' }, { type: 'example.com/other' }),
      ],
      "a StorageClass's provisioner": [storageClass('example.com/a'), storageClass('example.com/b')],
    }),
  ),
  scenario('force-on-kustomization', [
    start({
      ...applies('apps', { force: true }),
      [FILE]: deployment('web'),
      'apps/data.yaml': claim('data', { storageClassName: 'slow' }),
    }),
    step('change a selector', { [FILE]: deployment('web', { app: 'other' }) }, IMMUTABLE),
    step("change a claim's class", { 'apps/data.yaml': claim('data', { storageClassName: 'fast' }) }, IMMUTABLE),
  ]),
  scenario('force-on-object', [
    start({ ...applies('apps', SPEC_FIRST), [FILE]: deployment('web') }),
    step(
      'mark it with the change',
      { [FILE]: deployment(marked('web', { force: 'enabled' }), { app: 'second' }) },
      IMMUTABLE,
    ),
    step('unmark it with the change', { [FILE]: deployment('web', { app: 'third' }) }, IMMUTABLE),
  ]),
  scenario('routine-warnings', [
    start({ [FILE]: deployment('web', { replicas: 2 }), 'apps/role.yaml': role(['get']) }),
    step(
      'cross a major version',
      { [FILE]: deployment('web', { replicas: 2, image: 'web:2.0.0' }) },
      { risks: ['major-upgrade'] },
    ),
    step('go back', { [FILE]: deployment('web', { replicas: 2 }) }, { risks: ['downgrade'] }),
    step('scale to zero', { [FILE]: deployment('web', { replicas: 0 }) }, { risks: ['scaled-to-zero'] }),
    step('widen a role', { 'apps/role.yaml': role(['get', 'delete']) }, { risks: ['rbac-widened'] }),
  ]),
  scenario('api-version-changed', [
    start({
      [FILE]: object('autoscaling/v1', 'HorizontalPodAutoscaler', 'web', {
        spec: { maxReplicas: 3, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
      }),
    }),
    step('move to v2', {
      [FILE]: object('autoscaling/v2', 'HorizontalPodAutoscaler', 'web', {
        spec: { maxReplicas: 4, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
      }),
    }),
  ]),
  scenario(
    'ignored-fields',
    [
      start({ ...ignoring(['/spec/replicas'], 'Deployment'), [FILE]: deployment('web', { replicas: 3 }) }),
      step('change only the ignored field', { [FILE]: deployment('web', { replicas: 0 }) }),
      step('change it beside another', { [FILE]: deployment('web', { replicas: 5, image: 'web:1.3.0' }) }),
    ],
    { since: '2.9' },
  ),
  scenario(
    'ignored-immutable-field',
    [
      start({
        ...ignoring(['/spec/storageClassName'], 'PersistentVolumeClaim'),
        [FILE]: claim('data', { storageClassName: 'slow' }),
      }),
      step('change it', { [FILE]: claim('data', { storageClassName: 'fast' }) }, IMMUTABLE),
    ],
    { since: '2.9' },
  ),
];
