import { storedField } from '../../admission/stored.js';
import { listAt, mapAt, valueAt } from '../../base/data.js';
import { dataIn } from '../../cluster/data-kinds.js';
import type { Member, Sides } from '../../cluster/index.js';
import { fluxSetting, isSet, operatorSetting } from '../../flux/protection.js';
import { groupOf, type KubeObject } from '../../kubernetes/object.js';
import { quantityAmount } from '../../kubernetes/schema/values.js';
import { sameMeaning, withDataMerged } from '../compare.js';
import type { Risk } from '../model.js';

/** A field that the API server refuses to change. Each rule is confirmed against a real one in the tests. */
export interface ImmutableRule {
  readonly kinds: readonly string[];
  readonly field: string;
  /** What the API server fills in where the field is missing. */
  readonly fallback?: unknown;
  /** For a field of which only some changes are refused. It is asked only when the field differs. */
  readonly refused?: (from: unknown, to: unknown, before: KubeObject, after: KubeObject) => boolean;
  /** It is refused only since server-side apply leaves this default in place, which the new value does not allow. */
  readonly leftover?: string;
}

const CLAIM = ['/PersistentVolumeClaim'];
const VOLUME = ['/PersistentVolume'];
const STATEFUL_SET = ['apps/StatefulSet'];
const JOB = ['batch/Job'];
const STORAGE_CLASS = ['storage.k8s.io/StorageClass'];
const CRD = ['apiextensions.k8s.io/CustomResourceDefinition'];
const BINDINGS = ['rbac.authorization.k8s.io/RoleBinding', 'rbac.authorization.k8s.io/ClusterRoleBinding'];
const DATA = ['/ConfigMap', '/Secret'];

const onceSet = (from: unknown): boolean => from !== undefined;
const isFrozen: ImmutableRule['refused'] = (_from, _to, before) => before.immutable === true;
const serviceTypes = (...services: KubeObject[]): unknown[] => services.map((one) => valueAt(one, ['spec', 'type']));
const differsAs =
  (normalise: (value: unknown) => unknown) =>
  (from: unknown, to: unknown): boolean =>
    !sameMeaning(normalise(from), normalise(to));

/** The server gave the old strategy a `rollingUpdate`, which Flux does not own, and so does not remove. */
function strategyRule(
  kinds: readonly string[],
  strategy: string,
  type: string,
  defaulted: readonly unknown[],
): ImmutableRule {
  return {
    kinds,
    field: `spec.${strategy}.type`,
    leftover: 'rollingUpdate',
    refused: (from, to, before) =>
      to === type && defaulted.includes(from) && !valueAt(before, ['spec', strategy, 'rollingUpdate']),
  };
}

function claimTemplates(templates: unknown): unknown[] {
  return listAt(templates, []).map((template) => ({
    metadata: valueAt(template, ['metadata']),
    volumeMode: 'Filesystem',
    ...mapAt(template, ['spec']),
    resources: quantityAmount(valueAt(template, ['spec', 'resources', 'requests', 'storage'])),
  }));
}

function fixedPartOfPod(spec: unknown): unknown {
  const { tolerations, activeDeadlineSeconds, schedulingGates, ...fixed } = mapAt(spec, []);
  const withoutImages = (list: string): unknown[] =>
    listAt(spec, [list]).map((one) => ({ ...mapAt(one, []), image: '' }));
  return { ...fixed, containers: withoutImages('containers'), initContainers: withoutImages('initContainers') };
}

export const IMMUTABLE_RULES: readonly ImmutableRule[] = [
  { kinds: ['apps/Deployment', 'apps/DaemonSet', 'apps/ReplicaSet', ...STATEFUL_SET, ...JOB], field: 'spec.selector' },
  strategyRule(['apps/Deployment'], 'strategy', 'Recreate', [undefined, 'RollingUpdate']),
  strategyRule(STATEFUL_SET, 'updateStrategy', 'OnDelete', [undefined]),
  { kinds: STATEFUL_SET, field: 'spec.serviceName', fallback: '' },
  { kinds: STATEFUL_SET, field: 'spec.podManagementPolicy', fallback: 'OrderedReady' },
  { kinds: STATEFUL_SET, field: 'spec.volumeClaimTemplates', refused: differsAs(claimTemplates) },
  { kinds: JOB, field: 'spec.template' },
  { kinds: JOB, field: 'spec.completionMode', fallback: 'NonIndexed' },
  ...['podFailurePolicy', 'successPolicy', 'backoffLimitPerIndex', 'managedBy'].map((name) => ({
    kinds: JOB,
    field: `spec.${name}`,
  })),
  {
    kinds: JOB,
    field: 'spec.completions',
    fallback: 1,
    refused: (_from, to, _before, after) =>
      valueAt(after, ['spec', 'completionMode']) !== 'Indexed' || valueAt(after, ['spec', 'parallelism']) !== to,
  },
  { kinds: ['/Pod'], field: 'spec', refused: differsAs(fixedPartOfPod) },
  {
    kinds: ['/Service'],
    field: 'spec.clusterIP',
    fallback: '',
    // An address that is left out is kept, and one that is newly written down may be the one already allocated.
    refused: (from, to, before, after) =>
      to !== '' && (from !== '' || to === 'None') && !serviceTypes(before, after).includes('ExternalName'),
  },
  {
    kinds: ['/Service'],
    field: 'spec.loadBalancerClass',
    refused: (_from, _to, before, after) => serviceTypes(before, after).every((type) => type === 'LoadBalancer'),
  },
  { kinds: CLAIM, field: 'spec.accessModes' },
  { kinds: CLAIM, field: 'spec.storageClassName', refused: onceSet },
  { kinds: CLAIM, field: 'spec.volumeName', refused: onceSet },
  { kinds: CLAIM, field: 'spec.selector' },
  { kinds: CLAIM, field: 'spec.dataSource' },
  { kinds: CLAIM, field: 'spec.dataSourceRef' },
  {
    kinds: CLAIM,
    field: 'spec.resources.requests.storage',
    refused: (from, to) => quantityAmount(to) < quantityAmount(from),
  },
  { kinds: [...CLAIM, ...VOLUME], field: 'spec.volumeMode', fallback: 'Filesystem' },
  ...['csi', 'nfs', 'hostPath', 'local', 'iscsi', 'cephfs', 'azureFile'].map((source) => ({
    kinds: VOLUME,
    field: `spec.${source}`,
  })),
  { kinds: VOLUME, field: 'spec.nodeAffinity', refused: onceSet },
  { kinds: STORAGE_CLASS, field: 'provisioner' },
  { kinds: STORAGE_CLASS, field: 'parameters', fallback: {} },
  { kinds: STORAGE_CLASS, field: 'reclaimPolicy', fallback: 'Delete' },
  { kinds: STORAGE_CLASS, field: 'volumeBindingMode', fallback: 'Immediate' },
  { kinds: ['storage.k8s.io/CSIDriver'], field: 'spec.attachRequired', fallback: true },
  { kinds: BINDINGS, field: 'roleRef', refused: differsAs((role) => ({ ...mapAt(role, []), apiGroup: '' })) },
  { kinds: ['/Secret'], field: 'type', fallback: 'Opaque' },
  { kinds: DATA, field: 'immutable', refused: isFrozen },
  { kinds: DATA, field: 'data', fallback: {}, refused: isFrozen },
  { kinds: ['/ConfigMap'], field: 'binaryData', fallback: {}, refused: isFrozen },
  { kinds: ['/ResourceQuota'], field: 'spec.scopes', fallback: [] },
  { kinds: ['resource.k8s.io/ResourceClaim', 'resource.k8s.io/ResourceClaimTemplate'], field: 'spec' },
  { kinds: CRD, field: 'spec.scope' },
  { kinds: CRD, field: 'spec.names.kind' },
  { kinds: ['scheduling.k8s.io/PriorityClass'], field: 'value' },
  { kinds: ['scheduling.k8s.io/PriorityClass'], field: 'preemptionPolicy', fallback: 'PreemptLowerPriority' },
  { kinds: ['networking.k8s.io/IngressClass'], field: 'spec.controller' },
  { kinds: ['node.k8s.io/RuntimeClass'], field: 'handler' },
  { kinds: ['discovery.k8s.io/EndpointSlice'], field: 'addressType' },
];

/** The rules for which the API server refuses an update. */
export function brokenRules(before: KubeObject, after: KubeObject): ImmutableRule[] {
  const kind = `${groupOf(after.apiVersion)}/${after.kind}`;
  return IMMUTABLE_RULES.filter(({ kinds, field, fallback, refused }) => {
    if (!kinds.includes(kind)) return false;
    const path = field.split('.');
    const [from, to] = [before, after].map((object) => valueAt(object, path) ?? fallback);
    if (sameMeaning(from, to) || refused?.(from, to, before, after) === false) return false;
    // To write a default down, or to leave one out, changes nothing.
    return !sameMeaning(storedField(before, path), storedField(after, path));
  });
}

export function immutableRisks(before: Member, after: Member, { dataKinds }: Sides): Risk[] {
  const rules = brokenRules(withDataMerged(before.object), withDataMerged(after.object)).filter(
    ({ leftover }) => !leftover || !after.release || after.rendered.appliedOnServer,
  );
  if (rules.length === 0 || after.rendered.renamedOnUpgrade) return [];
  // Helm deletes a hook before it makes it again.
  if (after.release && after.object.metadata.annotations?.['helm.sh/hook']) return [];
  const code = 'immutable-field';
  const fields = rules.map(({ field, leftover }) =>
    leftover ? `${field} (the default ${leftover} would stay)` : field,
  );
  const cause = `${fields.join(' and ')} cannot be changed in this way once the object exists`;
  const lost = dataIn(after.object, dataKinds);
  if (after.release) {
    const hint = 'Keep the old value, or delete the object by hand before the upgrade.';
    // A release keeps the way of applying that it was installed with, which git does not tell.
    if (rules.every(({ leftover }) => leftover))
      return [
        { code, severity: 'warning', message: `${cause}, so a Helm upgrade by server-side apply will fail`, hint },
      ];
    return [{ code, severity: 'danger', message: `${cause}, so the Helm upgrade will fail`, hint }];
  }
  if (!isForced(before, after)) {
    const applier = after.maker?.object.kind ?? 'Kustomization';
    const message = `${cause}, so the API server will refuse it and the ${applier} will stop applying`;
    const force = `${after.maker ? 'fluxcd.controlplane.io' : 'kustomize.toolkit.fluxcd.io'}/force: enabled`;
    const hint = lost
      ? 'Keep the old value, or make a second object under a new name and move the data to it.'
      : `Keep the old value, rename the object, or annotate it ${force}.`;
    return [{ code, severity: 'danger', message, hint }];
  }
  const message = `${cause}, and force is on: Flux will delete and recreate it${lost ? `, losing ${lost}` : ''}`;
  const hint = lost
    ? 'Keep the old value, or back the data up and restore it afterwards.'
    : 'Check that it may be gone for a moment.';
  return [{ code, severity: lost ? 'danger' : 'warning', message, hint }];
}

function isForced(before: Member, after: Member): boolean {
  const { maker } = after;
  if (maker) return [maker, before, after].some(({ object }) => operatorSetting(object, 'force', 'enabled'));
  if (after.owner && isSet(after.owner.definition.object, 'force')) return true;
  return [before, after].some(({ object }) => fluxSetting(object, 'force', 'enabled'));
}
