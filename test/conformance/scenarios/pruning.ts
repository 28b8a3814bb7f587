// What Flux deletes, and what protects an object: the risk and protection tables of docs/diff.md.
import {
  applies,
  claim,
  claimSpec,
  clusterWide,
  configMap,
  crd,
  kustomization,
  marked,
  namespace,
  object,
  podTemplate,
  SPEC_FIRST,
  scenario,
  start,
  step,
} from './parts.js';

const DATA = 'apps/data.yaml';
const APPS = 'clusters/lab/apps.yaml';
const LOSS = { risks: ['deletes-data'] };
const LEFT = { risks: ['left-behind'] };
const GROUP = 'SCENARIO.example.com';
const inside = (metadata) => ({ namespace: 'SCENARIO--team', ...metadata });

const statefulSet = object('apps/v1', 'StatefulSet', 'db', {
  spec: { serviceName: 'db', selector: { matchLabels: { app: 'web' } }, template: podTemplate() },
});
const volume = clusterWide('v1', 'PersistentVolume', 'SCENARIO', {
  spec: { accessModes: claimSpec().accessModes, capacity: { storage: '1Gi' }, hostPath: { path: '/data' } },
});

/** A claim is marked in one commit and removed in the next. */
const markThenRemove = (name, settings, expected, as) =>
  scenario(name, [
    start({ [DATA]: claim('data') }),
    step('mark the claim', { [DATA]: claim(marked('data', settings, as)) }),
    step('remove the claim', { [DATA]: null }, expected),
  ]);

const deleteKustomization = (name, spec, expected) =>
  scenario(name, [
    start({ ...applies('apps', spec), [DATA]: claim('data') }),
    step('delete the Kustomization', { [APPS]: null }, expected),
  ]);

/** A claim passes from `apps` to `other`. `first` is the one that Flux reconciles first. */
const move = (name, first, metadata, expected) =>
  scenario(name, [
    start({
      ...applies('apps', first === 'other' && { dependsOn: [{ name: 'other' }] }),
      ...applies('other', first === 'apps' && { dependsOn: [{ name: 'apps' }] }),
      'other/keep.yaml': configMap('other'),
      [DATA]: claim(metadata),
    }),
    step('move the claim', { [DATA]: null, 'other/data.yaml': claim(metadata) }, expected),
  ]);

export const PRUNING = [
  scenario('prune-objects', [
    start({
      'apps/a.yaml': configMap('a'),
      [DATA]: claim('data'),
      'apps/db.yaml': statefulSet,
      'apps/volume.yaml': volume,
    }),
    step('create, update and remove', {
      'apps/a.yaml': null,
      'apps/b.yaml': configMap('b'),
      'apps/keep.yaml': configMap('keep', { a: 'two' }),
    }),
    step('rename a file', { 'apps/b.yaml': null, 'apps/c.yml': configMap('b') }),
    step('rename a claim', { [DATA]: claim('data-2') }, LOSS),
    step('remove a StatefulSet', { 'apps/db.yaml': null }, LOSS),
    step('remove a volume', { 'apps/volume.yaml': null }, LOSS),
  ]),
  scenario('prune-everything', [
    start({ [DATA]: claim('data') }),
    step('remove the folder', { apps: null }, { error: 'path-not-found' }),
    step('leave a folder with no manifest', { 'apps/README.md': 'Nothing here.\n' }, LOSS),
  ]),
  markThenRemove('prune-disabled-annotation', { prune: 'disabled' }, LEFT),
  markThenRemove('prune-disabled-label', { prune: 'disabled' }, LEFT, 'labels'),
  markThenRemove('prune-disabled-capital', { prune: 'Disabled' }, LEFT),
  markThenRemove('prune-other-word', { prune: 'false' }, LOSS),
  // Flux skips an object with either of these marks, so the mark itself never reaches the live object.
  markThenRemove('prune-reconcile-disabled', { reconcile: 'disabled' }, LOSS),
  markThenRemove('prune-ssa-ignore', { ssa: 'Ignore' }, LOSS),
  markThenRemove('prune-if-not-present', { ssa: 'IfNotPresent' }, LOSS),
  scenario('prune-disabled-by-common-metadata', [
    start({
      ...applies('apps', { commonMetadata: { annotations: marked('', { prune: 'disabled' }).annotations } }),
      [DATA]: claim('data'),
    }),
    step('remove the claim', { [DATA]: null }, LEFT),
  ]),
  scenario('prune-off', [
    start({ ...applies('apps', { prune: false }), [DATA]: claim('data') }),
    step('remove the claim', { [DATA]: null }, LEFT),
    step('turn pruning on', applies('apps')),
  ]),
  scenario('prune-turned-off-too-late', [
    start({ [DATA]: claim('data') }),
    step(
      'remove the claim and turn pruning off',
      { ...applies('apps', { prune: false }), [DATA]: null },
      { ...LOSS, filesFirst: true },
    ),
  ]),
  scenario('prune-turned-on-at-once', [
    start({ ...applies('apps', { ...SPEC_FIRST, prune: false }), [DATA]: claim('data') }),
    step('remove the claim and turn pruning on', { ...applies('apps', SPEC_FIRST), [DATA]: null }, LOSS),
  ]),
  deleteKustomization('deletion-mirrors-prune', {}, LOSS),
  deleteKustomization('deletion-mirrors-no-prune', { prune: false }, LEFT),
  deleteKustomization('deletion-policy-orphan', { deletionPolicy: 'Orphan' }, LEFT),
  deleteKustomization('deletion-policy-delete', { prune: false, deletionPolicy: 'Delete' }, LOSS),
  deleteKustomization('deletion-policy-wait', { prune: false, deletionPolicy: 'WaitForTermination' }, LOSS),
  scenario('deletion-of-nested', [
    start({
      'apps/children.yaml': [kustomization('lost'), kustomization(marked('kept', { prune: 'disabled' }))],
      'lost/data.yaml': [claim('lost'), claim(marked('protected', { prune: 'disabled' }))],
      'kept/data.yaml': claim('kept'),
    }),
    step('delete the parent', { [APPS]: null }, { risks: ['deletes-data', 'left-behind'] }),
  ]),
  scenario('suspended', [
    start({ [DATA]: claim('data'), 'apps/b.yaml': claim('second') }),
    step('suspend', applies('apps', { suspend: true })),
    step('create, update and remove', {
      [DATA]: null,
      'apps/new.yaml': configMap('new'),
      'apps/keep.yaml': configMap('keep', { a: 'two' }),
    }),
    step('resume', applies('apps'), { risks: ['deletes-data', 'resumed'] }),
  ]),
  scenario('suspended-and-deleted', [
    start({ [DATA]: claim('data') }),
    step('suspend', applies('apps', { suspend: true })),
    step('delete the Kustomization', { [APPS]: null }, LEFT),
  ]),
  scenario('deleted-with-namespace', [
    start({ 'apps/team.yaml': namespace('team'), [DATA]: claim(inside(marked('data', { prune: 'disabled' }))) }),
    step('remove both', { 'apps/team.yaml': null, [DATA]: null }, { risks: ['deletes-data', 'deleted-with-parent'] }),
  ]),
  scenario('deleted-with-crd', [
    start({
      'apps/crd.yaml': crd('Ledger', GROUP),
      [DATA]: object(`${GROUP}/v1`, 'Ledger', marked('books', { prune: 'disabled' }), { spec: { pages: 3 } }),
    }),
    step('remove both', { 'apps/crd.yaml': null, [DATA]: null }, { risks: ['deletes-data', 'deleted-with-parent'] }),
  ]),
  scenario('deleted-with-kustomization', [
    start({
      'apps/team.yaml': namespace('team'),
      'apps/child.yaml': kustomization(inside(marked('child', { prune: 'disabled' })), {
        sourceRef: { kind: 'GitRepository', name: 'flux-system', namespace: 'SCENARIO' },
      }),
      'child/data.yaml': claim('data'),
    }),
    step(
      'remove the namespace of a protected Kustomization',
      { 'apps/team.yaml': null, 'apps/child.yaml': null },
      { risks: ['deletes-data', 'deleted-with-parent'] },
    ),
  ]),
  move('moved-old-owner-first', 'apps', 'data', { risks: ['moved'] }),
  move('moved-new-owner-first', 'other', 'data', { risks: ['moved'] }),
  move('moved-while-protected', 'apps', marked('data', { prune: 'disabled' })),
  scenario('moved-to-another-path', [
    start({ [DATA]: claim('data') }),
    step(
      'move the claim, and leave a folder that builds',
      { ...applies('apps', { path: './next' }), [DATA]: null, 'next/all.yaml': [claim('data'), configMap('keep')] },
      { risks: ['moved'], filesFirst: true },
    ),
    step(
      'move the whole folder',
      { ...applies('apps', { path: './last' }), next: null, 'last/all.yaml': [claim('data'), configMap('keep')] },
      { filesFirst: true },
    ),
  ]),
  scenario('moved-into-component', [
    start({ [DATA]: claim('data') }),
    step(
      'move the claim into a component that the spec adds',
      {
        ...applies('apps', { components: ['../storage'] }),
        [DATA]: null,
        'storage/data.yaml': claim('data'),
        'storage/kustomization.yaml': {
          apiVersion: 'kustomize.config.k8s.io/v1alpha1',
          kind: 'Component',
          resources: ['data.yaml'],
        },
      },
      { risks: ['moved'], filesFirst: true },
    ),
  ]),
  scenario('kustomization-renamed', [
    start({ [DATA]: claim('data') }),
    step(
      'rename it',
      { [APPS]: kustomization('renamed', { ...SPEC_FIRST, path: './apps' }) },
      { risks: ['kustomization-renamed', 'moved'] },
    ),
  ]),
  scenario('kustomization-renamed-safely', [
    start({ ...applies('apps', { deletionPolicy: 'Orphan' }), [DATA]: claim('data') }),
    step('rename it', { [APPS]: kustomization('renamed', { ...SPEC_FIRST, path: './apps' }) }),
  ]),
  scenario('target-namespace-changed', [
    start({ 'clusters/lab/team.yaml': namespace('team'), [DATA]: claim('data') }),
    step('change it', applies('apps', { targetNamespace: 'SCENARIO--team' }), LOSS),
  ]),
];
