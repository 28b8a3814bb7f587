import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { API_SERVER_PROGRAMS, startApiServer } from '../../../test/support/api-server.js';
import { lacks } from '../../../test/support/programs.js';
import { groupOf } from '../../kubernetes/object.js';
import { brokenRules, IMMUTABLE_RULES } from './immutable.js';

const containers = [{ name: 'main', image: 'app:1' }];
const workload = {
  selector: { matchLabels: { a: '1' } },
  template: { metadata: { labels: { a: '1', b: '2' } }, spec: { containers } },
};
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '2Gi' } } };
const binding = { roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' }, subjects: [] };
const zone = (name) => ({
  required: { nodeSelectorTerms: [{ matchExpressions: [{ key: 'zone', operator: 'In', values: [name] }] }] },
});
const devices = { devices: { requests: [{ name: 'gpu', exactly: { deviceClassName: 'a' } }] } };
const version = { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } };

const SAMPLES = {
  Deployment: ['apps/v1', { spec: workload }],
  DaemonSet: ['apps/v1', { spec: workload }],
  ReplicaSet: ['apps/v1', { spec: workload }],
  StatefulSet: [
    'apps/v1',
    { spec: { ...workload, serviceName: 'a', volumeClaimTemplates: [{ metadata: { name: 'd' }, spec: claim }] } },
  ],
  Job: [
    'batch/v1',
    { spec: { template: { metadata: workload.template.metadata, spec: { containers, restartPolicy: 'Never' } } } },
  ],
  Pod: ['v1', { spec: { containers, automountServiceAccountToken: false } }],
  Service: ['v1', { spec: { ports: [{ port: 80 }] } }],
  PersistentVolumeClaim: ['v1', { spec: { ...claim, storageClassName: 'growing', volumeName: 'v' } }],
  PersistentVolume: [
    'v1',
    { spec: { accessModes: claim.accessModes, capacity: { storage: '1Gi' }, nodeAffinity: zone('a') } },
  ],
  StorageClass: ['storage.k8s.io/v1', { provisioner: 'example.com/a' }],
  CSIDriver: ['storage.k8s.io/v1', { spec: { podInfoOnMount: true } }],
  RoleBinding: ['rbac.authorization.k8s.io/v1', binding],
  ClusterRoleBinding: ['rbac.authorization.k8s.io/v1', binding],
  Secret: ['v1', { data: { a: 'YQ==' } }],
  ConfigMap: ['v1', { data: { a: '1' } }],
  ResourceQuota: ['v1', { spec: { hard: { pods: '100' } } }],
  ResourceClaim: ['resource.k8s.io/v1', { spec: devices }],
  ResourceClaimTemplate: ['resource.k8s.io/v1', { spec: { spec: devices } }],
  CustomResourceDefinition: [
    'apiextensions.k8s.io/v1',
    {
      spec: {
        scope: 'Cluster',
        names: { kind: 'A', listKind: 'As', singular: 'a', plural: 'all' },
        versions: [version],
      },
    },
  ],
  PriorityClass: ['scheduling.k8s.io/v1', { value: 1 }],
  IngressClass: ['networking.k8s.io/v1', { spec: { controller: 'example.com/a' } }],
  RuntimeClass: ['node.k8s.io/v1', { handler: 'a' }],
  EndpointSlice: ['discovery.k8s.io/v1', { addressType: 'IPv4', endpoints: [] }],
};

const nfs = { 'spec.nfs': { server: 'a', path: '/a' } };
const source = { kind: 'PersistentVolumeClaim', name: 'other' };
const balancer = { 'spec.type': 'LoadBalancer', 'spec.loadBalancerClass': 'example.com/a' };
const indexed = { 'spec.completionMode': 'Indexed', 'spec.completions': 2, 'spec.parallelism': 2 };
const storage = 'spec.volumeClaimTemplates.0.spec.resources.requests.storage';

// [kind, the rule that must fire (none if the edit is allowed), the edit, how the object starts]
const CASES = [
  ...['Deployment', 'DaemonSet', 'ReplicaSet', 'StatefulSet'].map((kind) => [
    kind,
    'spec.selector',
    { 'spec.selector.matchLabels.b': '2' },
  ]),
  ['Deployment', undefined, { 'spec.replicas': 3, 'spec.template.spec.containers.0.image': 'app:2' }],
  ...[undefined, { type: 'RollingUpdate' }].map((old) => [
    'Deployment',
    'spec.strategy.type',
    { 'spec.strategy': { type: 'Recreate' } },
    { 'spec.strategy': old },
  ]),
  [
    'Deployment',
    undefined,
    { 'spec.strategy': { type: 'Recreate' } },
    { 'spec.strategy': { rollingUpdate: { maxSurge: 1 } } },
  ],
  ['Deployment', undefined, { 'spec.strategy': undefined }, { 'spec.strategy': { type: 'Recreate' } }],
  ['DaemonSet', undefined, { 'spec.updateStrategy': { type: 'OnDelete' } }],
  ['StatefulSet', 'spec.updateStrategy.type', { 'spec.updateStrategy': { type: 'OnDelete' } }],
  [
    'StatefulSet',
    undefined,
    { 'spec.updateStrategy.type': 'OnDelete' },
    { 'spec.updateStrategy': { type: 'RollingUpdate' } },
  ],
  ['StatefulSet', 'spec.serviceName', { 'spec.serviceName': 'b' }],
  ['StatefulSet', 'spec.podManagementPolicy', { 'spec.podManagementPolicy': 'Parallel' }],
  [
    'StatefulSet',
    undefined,
    { 'spec.podManagementPolicy': 'OrderedReady', 'spec.minReadySeconds': 3, 'spec.revisionHistoryLimit': 2 },
  ],
  ['StatefulSet', 'spec.volumeClaimTemplates', { [storage]: '3Gi' }],
  ['StatefulSet', undefined, { [storage]: '2048Mi', 'spec.volumeClaimTemplates.0.spec.volumeMode': 'Filesystem' }],
  [
    'Job',
    'spec.selector',
    { 'spec.selector.matchLabels.b': '2' },
    { 'spec.manualSelector': true, 'spec.selector': workload.selector },
  ],
  ['Job', 'spec.template', { 'spec.template.spec.containers.0.image': 'app:2' }],
  ['Job', 'spec.template', { 'spec.template.spec.containers.0.imagePullPolicy': 'Always' }],
  ['Job', 'spec.template', { 'spec.template.spec.automountServiceAccountToken': false }],
  ['Job', 'spec.template', { 'spec.template.spec.terminationGracePeriodSeconds': 0 }],
  [
    'Job',
    undefined,
    {
      'spec.template.spec.containers.0.imagePullPolicy': 'IfNotPresent',
      'spec.template.spec.containers.0.resources': {},
      'spec.template.spec.hostNetwork': false,
      'spec.template.spec.nodeSelector': {},
    },
  ],
  [
    'Job',
    'spec.template',
    { 'spec.template.spec.volumes.0.csi.readOnly': false },
    { 'spec.template.spec.volumes': [{ name: 'a', csi: { driver: 'a' } }] },
  ],
  ['Job', 'spec.successPolicy', { 'spec.successPolicy': { rules: [{ succeededCount: 1 }] } }, indexed],
  [
    'Job',
    'spec.backoffLimitPerIndex',
    { 'spec.backoffLimitPerIndex': 2 },
    { ...indexed, 'spec.backoffLimitPerIndex': 1 },
  ],
  ['Job', 'spec.managedBy', { 'spec.managedBy': 'example.com/a' }],
  ['Job', 'spec.completionMode', { 'spec.completionMode': 'Indexed' }, { 'spec.completions': 1 }],
  [
    'Job',
    'spec.podFailurePolicy',
    { 'spec.podFailurePolicy': { rules: [{ action: 'FailJob', onExitCodes: { operator: 'In', values: [1] } }] } },
  ],
  ['Job', 'spec.completions', { 'spec.completions': 2 }],
  ['Job', undefined, { 'spec.completions': 3, 'spec.parallelism': 3 }, indexed],
  ['Job', undefined, { 'spec.backoffLimit': 1, 'spec.completions': 1 }],
  ['Pod', 'spec', { 'spec.containers.0.args': ['x'] }],
  ['Pod', undefined, { 'spec.containers.0.image': 'app:2', 'spec.activeDeadlineSeconds': 9 }],
  ['Service', 'spec.clusterIP', { 'spec.clusterIP': 'None' }],
  ['Service', undefined, { 'spec.clusterIP': undefined }, { 'spec.clusterIP': 'None' }],
  ['Service', undefined, { 'spec.type': 'NodePort', 'spec.selector': { a: 'b' } }],
  ['Service', 'spec.loadBalancerClass', { 'spec.loadBalancerClass': 'example.com/b' }, balancer],
  ['Service', undefined, balancer],
  ['PersistentVolumeClaim', 'spec.accessModes', { 'spec.accessModes': ['ReadWriteMany'] }],
  ['PersistentVolumeClaim', 'spec.storageClassName', { 'spec.storageClassName': 'other' }],
  ['PersistentVolumeClaim', 'spec.storageClassName', { 'spec.storageClassName': undefined }],
  ['PersistentVolumeClaim', undefined, { 'spec.storageClassName': 'growing' }, { 'spec.storageClassName': undefined }],
  ['PersistentVolumeClaim', 'spec.volumeName', { 'spec.volumeName': 'w' }],
  ['PersistentVolumeClaim', 'spec.selector', { 'spec.selector': workload.selector }],
  ['PersistentVolumeClaim', 'spec.dataSource', { 'spec.dataSource': source }],
  ['PersistentVolumeClaim', 'spec.dataSourceRef', { 'spec.dataSourceRef': source }],
  ['PersistentVolumeClaim', 'spec.resources.requests.storage', { 'spec.resources.requests.storage': '2G' }],
  ['PersistentVolumeClaim', undefined, { 'spec.resources.requests.storage': '10Gi', 'spec.volumeMode': 'Filesystem' }],
  ['PersistentVolumeClaim', 'spec.volumeMode', { 'spec.volumeMode': 'Block' }],
  ['PersistentVolume', 'spec.volumeMode', { 'spec.volumeMode': 'Block' }, nfs],
  ['PersistentVolume', 'spec.nfs', { 'spec.nfs.path': '/b' }, nfs],
  [
    'PersistentVolume',
    'spec.csi',
    { 'spec.csi.volumeHandle': 'b' },
    { 'spec.csi': { driver: 'a.example.com', volumeHandle: 'a' } },
  ],
  ['PersistentVolume', 'spec.hostPath', { 'spec.hostPath.path': '/b' }, { 'spec.hostPath': { path: '/a' } }],
  ['PersistentVolume', undefined, { 'spec.hostPath.type': '' }, { 'spec.hostPath': { path: '/a' } }],
  ['PersistentVolume', 'spec.cephfs', { 'spec.cephfs.path': '/b' }, { 'spec.cephfs': { monitors: ['a'] } }],
  [
    'PersistentVolume',
    'spec.azureFile',
    { 'spec.azureFile.shareName': 'b' },
    { 'spec.azureFile': { secretName: 'a', shareName: 'a' } },
  ],
  ['PersistentVolume', 'spec.local', { 'spec.local.path': '/b' }, { 'spec.local': { path: '/a' } }],
  [
    'PersistentVolume',
    'spec.iscsi',
    { 'spec.iscsi.lun': 2 },
    { 'spec.iscsi': { targetPortal: 'a', iqn: 'iqn.2020-01.com.example:a', lun: 1 } },
  ],
  ['PersistentVolume', 'spec.nodeAffinity', { 'spec.nodeAffinity': zone('b') }, nfs],
  [
    'PersistentVolume',
    undefined,
    { 'spec.nodeAffinity': zone('b'), 'spec.capacity.storage': '2Gi' },
    { ...nfs, 'spec.nodeAffinity': undefined },
  ],
  ['StorageClass', 'provisioner', { provisioner: 'example.com/b' }],
  ['StorageClass', 'parameters', { parameters: { a: 'b' } }],
  ['StorageClass', 'reclaimPolicy', { reclaimPolicy: 'Retain' }],
  ['StorageClass', 'volumeBindingMode', { volumeBindingMode: 'WaitForFirstConsumer' }],
  ['StorageClass', undefined, { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate', allowVolumeExpansion: true }],
  ['CSIDriver', 'spec.attachRequired', { 'spec.attachRequired': false }],
  ...['RoleBinding', 'ClusterRoleBinding'].map((kind) => [kind, 'roleRef', { 'roleRef.name': 'edit' }]),
  ['RoleBinding', undefined, { 'roleRef.apiGroup': undefined, subjects: [{ kind: 'User', name: 'a' }] }],
  ['Secret', 'type', { type: 'example.com/a' }],
  ['Secret', undefined, { type: 'Opaque', 'data.a': 'Yg==', immutable: true }],
  ...['Secret', 'ConfigMap'].flatMap((kind) => [
    [kind, 'data', { 'data.a': 'Yg==' }, { immutable: true }],
    [kind, 'immutable', { immutable: false }, { immutable: true }],
    [kind, undefined, { 'metadata.labels': { a: 'b' } }, { immutable: true }],
  ]),
  ['ConfigMap', 'binaryData', { binaryData: { b: 'Yg==' } }, { immutable: true }],
  ['ResourceQuota', 'spec.scopes', { 'spec.scopes': ['BestEffort'] }],
  ['ResourceClaim', 'spec', { 'spec.devices.requests.0.name': 'other' }],
  ['ResourceClaimTemplate', 'spec', { 'spec.spec.devices.requests.0.exactly.deviceClassName': 'b' }],
  ['ResourceClaimTemplate', undefined, { 'spec.spec.devices.requests.0.exactly.count': 1 }],
  ['CustomResourceDefinition', 'spec.scope', { 'spec.scope': 'Namespaced' }],
  ['CustomResourceDefinition', 'spec.names.kind', { 'spec.names.kind': 'B' }],
  ['PriorityClass', 'value', { value: 2 }],
  ['PriorityClass', 'preemptionPolicy', { preemptionPolicy: 'Never' }],
  ['IngressClass', 'spec.controller', { 'spec.controller': 'example.com/b' }],
  ['RuntimeClass', 'handler', { handler: 'b' }],
  ['EndpointSlice', 'addressType', { addressType: 'IPv6' }],
].map(([kind, field, edit, start = {}], index) => {
  const [apiVersion, body] = SAMPLES[kind];
  const name = kind === 'CustomResourceDefinition' ? `all.g${index}.example.com` : `case-${index}`;
  const group = kind === 'CustomResourceDefinition' ? { 'spec.group': `g${index}.example.com` } : {};
  const before = edited({ apiVersion, kind, metadata: { name }, ...body }, { ...start, ...group });
  return { kind, field, edit: Object.keys(edit).join(), before, after: edited(before, edit) };
});

function edited(object, edits) {
  const copy = JSON.parse(JSON.stringify(object));
  for (const [path, value] of Object.entries(edits)) {
    const keys = path.split('.');
    keys.slice(0, -1).reduce((parent, key) => parent[key], copy)[keys.at(-1)] = value;
  }
  return JSON.parse(JSON.stringify(copy));
}

it('has a case for every kind of every rule', () => {
  const rules = IMMUTABLE_RULES.flatMap(({ kinds, field }) => kinds.map((kind) => `${kind} ${field}`));
  const covered = CASES.map(({ before, kind, field }) => `${groupOf(before.apiVersion)}/${kind} ${field}`);
  expect(rules.filter((rule) => !covered.includes(rule))).toEqual([]);
});

describe.skipIf(lacks(...API_SERVER_PROGRAMS))('immutable fields, judged by kube-apiserver', () => {
  let server: Awaited<ReturnType<typeof startApiServer>>;

  async function urlOf({ apiVersion, kind, metadata }) {
    const root = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
    const { name, namespaced } = (await server.request('GET', root)).body.resources.find((one) => one.kind === kind);
    return `${root}${namespaced ? '/namespaces/flux-system' : ''}/${name}/${metadata.name}`;
  }

  /** Server-side apply, as Flux does it. */
  async function apply(object, subresource = '') {
    const url = `${await urlOf(object)}${subresource}?fieldManager=flux&force=true`;
    return server.request('PATCH', url, JSON.stringify(object), 'application/apply-patch+yaml');
  }

  beforeAll(async () => {
    server = await startApiServer();
    await apply({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default' } });
    const growing = { metadata: { name: 'growing' }, provisioner: 'example.com/a', allowVolumeExpansion: true };
    await apply({ apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass', ...growing });
  }, 180_000);
  afterAll(() => server?.stop());

  it.each(CASES)('$kind: editing $edit is refused for $field', async ({ kind, field, before, after }) => {
    expect(await apply(before)).toMatchObject({ status: 201 });
    if (kind === 'PersistentVolumeClaim') {
      await apply({ ...before, status: { phase: 'Bound', capacity: { storage: '2Gi' } } }, '/status');
    } else if (kind === 'CustomResourceDefinition') {
      const conditions = async () => (await server.request('GET', await urlOf(before))).body.status.conditions;
      const established = expect.objectContaining({ type: 'Established', status: 'True' });
      await vi.waitFor(async () => expect(await conditions()).toContainEqual(established), 30_000);
    }
    const { status, body } = await apply(after);
    expect(status, body.message).toBe(field ? 422 : 200);
    if (field) {
      expect(body.message).toMatch(/immutable|forbidden|may not (?:be )?change|cannot change|only allowed for/i);
      // The new object is valid in itself: only the update is refused.
      const fresh = kind === 'CustomResourceDefinition' ? { 'spec.group': `new.${after.spec.group}` } : {};
      const name = after.metadata.name.replace(/^all\.|^/, (prefix) => (prefix ? 'all.new.' : 'new-'));
      expect(await apply(edited(after, { ...fresh, 'metadata.name': name }))).toMatchObject({ status: 201 });
    }
    expect(brokenRules(before, after).map((rule) => rule.field)).toEqual(field ? [field] : []);
  });
});
