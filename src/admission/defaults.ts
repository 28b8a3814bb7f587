import { type DataMap, isMap, listAt, mapAt, stringAt, valueAt, withValueAt } from '../base/data.js';
import { Unknown } from '../kubernetes/cel/run.js';
import type { KubeObject } from '../kubernetes/object.js';

export const UNKNOWN_DEFAULT = new Unknown('a value that the server fills in');

/** A value, or a function of the map that lacks it. */
type Default = string | number | boolean | object | ((map: Readonly<DataMap>) => unknown);

/** The definitions whose defaults are all below. In any other, a field that is left out may get one. */
export const FULLY_KNOWN =
  /^(?:(?:meta|core|apps|batch|rbac|networking|policy|scheduling)\.v1\.|autoscaling\.v2\.|storage\.v1\.StorageClass$)/;

const when =
  (field: string, values: readonly string[], value: unknown) =>
  (map: Readonly<DataMap>): unknown =>
    values.includes(stringAt(map, [field]) ?? '') ? value : undefined;
const ifRolling = (value: object): Default => when('type', ['', 'RollingUpdate'], value);
const pullPolicy = (image: unknown): unknown =>
  image instanceof Unknown
    ? image
    : /:latest(?:@|$)|^(?:.*\/)?[^:@/]+$/.test(String(image))
      ? 'Always'
      : 'IfNotPresent';
const EXPOSED = ['NodePort', 'LoadBalancer'];
const FILES = { defaultMode: 0o644 };
const PERCENT_80 = { type: 'Utilization', averageUtilization: 80 };

/** What kube-apiserver gives a field that is left out, by definition. A struct that Go never omits is `{}`. */
export const DEFAULTS: ReadonlyMap<string, Readonly<Record<string, Default>>> = new Map(
  Object.entries<Record<string, Default>>({
    'apps.v1.DaemonSetSpec': { revisionHistoryLimit: 10, updateStrategy: {} },
    'apps.v1.DaemonSetUpdateStrategy': { type: 'RollingUpdate', rollingUpdate: ifRolling({}) },
    'apps.v1.DeploymentSpec': { replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600, strategy: {} },
    'apps.v1.DeploymentStrategy': { type: 'RollingUpdate', rollingUpdate: ifRolling({}) },
    'apps.v1.ReplicaSetSpec': { replicas: 1 },
    'apps.v1.RollingUpdateDaemonSet': { maxUnavailable: 1, maxSurge: 0 },
    'apps.v1.RollingUpdateDeployment': { maxUnavailable: '25%', maxSurge: '25%' },
    'apps.v1.RollingUpdateStatefulSetStrategy': { partition: 0, maxUnavailable: UNKNOWN_DEFAULT },
    'apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy': { whenDeleted: 'Retain', whenScaled: 'Retain' },
    'apps.v1.StatefulSetSpec': {
      replicas: 1,
      revisionHistoryLimit: 10,
      podManagementPolicy: 'OrderedReady',
      serviceName: '',
      updateStrategy: {},
      persistentVolumeClaimRetentionPolicy: {},
    },
    'apps.v1.StatefulSetUpdateStrategy': { type: 'RollingUpdate', rollingUpdate: when('type', [''], {}) },
    'autoscaling.v2.HPAScalingRules': {
      policies: UNKNOWN_DEFAULT,
      selectPolicy: 'Max',
      stabilizationWindowSeconds: UNKNOWN_DEFAULT,
    },
    'autoscaling.v2.HorizontalPodAutoscalerBehavior': { scaleUp: {}, scaleDown: {} },
    'autoscaling.v2.HorizontalPodAutoscalerSpec': {
      minReplicas: 1,
      metrics: [{ type: 'Resource', resource: { name: 'cpu', target: PERCENT_80 } }],
    },
    'batch.v1.CronJobSpec': {
      concurrencyPolicy: 'Allow',
      suspend: false,
      successfulJobsHistoryLimit: 3,
      failedJobsHistoryLimit: 1,
    },
    'batch.v1.JobTemplateSpec': { metadata: {} },
    'batch.v1.PodFailurePolicyOnPodConditionsPattern': { status: 'True' },
    'core.v1.AzureDiskVolumeSource': { readOnly: false },
    'core.v1.ClientIPConfig': { timeoutSeconds: 10800 },
    'core.v1.ConfigMapVolumeSource': FILES,
    'core.v1.Container': {
      imagePullPolicy: ({ image }) => pullPolicy(image),
      terminationMessagePath: '/dev/termination-log',
      terminationMessagePolicy: 'File',
      resources: {},
    },
    'core.v1.DownwardAPIVolumeSource': FILES,
    'core.v1.EndpointPort': { protocol: 'TCP' },
    'core.v1.GRPCAction': { service: '' },
    'core.v1.HTTPGetAction': { path: '/', scheme: 'HTTP' },
    'core.v1.HTTPHeader': { value: '' },
    'core.v1.HostPathVolumeSource': { type: '' },
    'core.v1.ImageVolumeSource': { pullPolicy: ({ reference }) => pullPolicy(reference) },
    'core.v1.LimitRangeItem': { default: UNKNOWN_DEFAULT, defaultRequest: UNKNOWN_DEFAULT },
    'core.v1.Namespace': { spec: {} },
    'core.v1.NamespaceSpec': { finalizers: ['kubernetes'] },
    'core.v1.ObjectFieldSelector': { apiVersion: 'v1' },
    'core.v1.PersistentVolumeClaim': {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: {},
      status: UNKNOWN_DEFAULT,
    },
    'core.v1.PersistentVolumeClaimSpec': { volumeMode: 'Filesystem' },
    'core.v1.PersistentVolumeClaimTemplate': { metadata: {} },
    'core.v1.PersistentVolumeSpec': { volumeMode: 'Filesystem', persistentVolumeReclaimPolicy: 'Retain' },
    'core.v1.PodSpec': {
      dnsPolicy: 'ClusterFirst',
      restartPolicy: 'Always',
      schedulerName: 'default-scheduler',
      securityContext: {},
      terminationGracePeriodSeconds: 30,
      serviceAccount: ({ serviceAccountName }) => serviceAccountName || undefined,
      serviceAccountName: ({ serviceAccount }) => serviceAccount || undefined,
    },
    'core.v1.PodTemplateSpec': { metadata: {} },
    'core.v1.Probe': { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
    'core.v1.ProjectedVolumeSource': FILES,
    'core.v1.ReplicationControllerSpec': { selector: UNKNOWN_DEFAULT },
    'core.v1.ResourceFieldSelector': { divisor: '0' },
    'core.v1.Secret': { type: 'Opaque' },
    'core.v1.SecretVolumeSource': FILES,
    'core.v1.ServiceAccountTokenProjection': { expirationSeconds: 3600 },
    'core.v1.ServicePort': { targetPort: ({ port }) => port },
    'core.v1.ServiceSpec': {
      type: 'ClusterIP',
      sessionAffinity: 'None',
      sessionAffinityConfig: when('sessionAffinity', ['ClientIP'], {}),
      externalTrafficPolicy: (spec) => (spec.externalIPs ? 'Cluster' : when('type', EXPOSED, 'Cluster')(spec)),
      internalTrafficPolicy: when('type', ['', 'ClusterIP', ...EXPOSED], 'Cluster'),
      allocateLoadBalancerNodePorts: when('type', ['LoadBalancer'], true),
      healthCheckNodePort: when('externalTrafficPolicy', ['Local'], UNKNOWN_DEFAULT),
      clusterIP: UNKNOWN_DEFAULT,
      clusterIPs: UNKNOWN_DEFAULT,
      ipFamilies: UNKNOWN_DEFAULT,
      ipFamilyPolicy: UNKNOWN_DEFAULT,
    },
    'core.v1.SessionAffinityConfig': { clientIP: {} },
    'core.v1.Volume': { emptyDir: (volume) => (Object.keys(volume).length === 1 ? {} : undefined) },
    'networking.v1.IngressClassParametersReference': { scope: 'Cluster' },
    'networking.v1.IngressSpec': { ingressClassName: UNKNOWN_DEFAULT },
    'networking.v1.NetworkPolicyPort': { protocol: 'TCP' },
    'networking.v1.NetworkPolicySpec': {
      podSelector: {},
      policyTypes: (spec) => (listAt(spec, ['egress']).length > 0 ? ['Ingress', 'Egress'] : ['Ingress']),
    },
    'rbac.v1.ClusterRole': { rules: () => null },
    'rbac.v1.Role': { rules: () => null },
    'rbac.v1.RoleRef': { apiGroup: 'rbac.authorization.k8s.io' },
    'rbac.v1.Subject': { apiGroup: when('kind', ['User', 'Group'], 'rbac.authorization.k8s.io') },
    'resource.v1.ExactDeviceRequest': {
      allocationMode: 'ExactCount',
      count: when('allocationMode', ['', 'ExactCount'], 1),
    },
    'scheduling.v1.PriorityClass': { value: 0, preemptionPolicy: 'PreemptLowerPriority' },
    'storage.v1.StorageClass': { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
  }),
);

const unknown = (...fields: string[]): DataMap => Object.fromEntries(fields.map((field) => [field, UNKNOWN_DEFAULT]));
const SERVER_METADATA = unknown('uid', 'creationTimestamp', 'generation', 'resourceVersion', 'managedFields');

function below(object: KubeObject, path: readonly string[], defaults: DataMap): KubeObject {
  return withValueAt(object, path, { ...defaults, ...mapAt(object, path) });
}

function eachAt(object: KubeObject, field: string, change: (item: DataMap) => DataMap): KubeObject {
  const items = listAt(object, ['spec', field]).map((item) => (isMap(item) ? change(item) : item));
  return items.length > 0 ? withValueAt(object, ['spec', field], items) : object;
}

/** What the server does to a whole object of a kind, and not to a template of one. By `apiVersion/Kind`. */
const WHOLE_OBJECTS: Readonly<Record<string, (object: KubeObject) => KubeObject>> = {
  'v1/Namespace': (namespace) =>
    withValueAt(namespace, ['metadata', 'labels', 'kubernetes.io/metadata.name'], namespace.metadata.name),
  'v1/Secret': ({ stringData, ...secret }) => {
    const encode = (value: unknown): unknown =>
      value instanceof Unknown ? value : Buffer.from(String(value ?? '')).toString('base64');
    if (stringData instanceof Unknown) return { ...secret, data: stringData };
    if (!isMap(stringData) || secret.data instanceof Unknown) return secret;
    const encoded = Object.entries(stringData).map(([key, value]) => [key, encode(value)]);
    return { ...secret, data: { ...mapAt(secret, ['data']), ...Object.fromEntries(encoded) } };
  },
  'v1/Service': (service) =>
    EXPOSED.includes(stringAt(service, ['spec', 'type']) ?? '')
      ? eachAt(service, 'ports', (port) => ({ nodePort: UNKNOWN_DEFAULT, ...port }))
      : service,
  'v1/PersistentVolume': (volume) => below(volume, ['metadata'], unknown('finalizers')),
  'v1/PersistentVolumeClaim': (claim) =>
    below(below(claim, ['metadata'], unknown('finalizers')), ['spec'], unknown('storageClassName', 'dataSourceRef')),
  'v1/Pod': (pod) => {
    const requestLimits = (container: DataMap): DataMap => {
      const requests = { ...mapAt(container, ['resources', 'limits']), ...mapAt(container, ['resources', 'requests']) };
      return withValueAt(container, ['resources', 'requests'], requests);
    };
    return below(eachAt(eachAt(pod, 'containers', requestLimits), 'initContainers', requestLimits), ['spec'], {
      enableServiceLinks: true,
      serviceAccountName: valueAt(pod, ['spec', 'serviceAccount']) ?? 'default',
      ...unknown('tolerations', 'priority', 'preemptionPolicy', 'imagePullSecrets'),
    });
  },
  'apps/v1/DaemonSet': (set) =>
    below(set, ['metadata', 'annotations'], unknown('deprecated.daemonset.template.generation')),
  'batch/v1/Job': (job) => {
    const spec = mapAt(job, ['spec']);
    const names = ['job-name', 'controller-uid'].flatMap((name) => [name, `batch.kubernetes.io/${name}`]);
    return below(
      spec.manualSelector ? job : below(job, ['spec', 'template', 'metadata', 'labels'], unknown(...names)),
      ['spec'],
      {
        parallelism: 1,
        completions: spec.parallelism === undefined ? 1 : undefined,
        backoffLimit: spec.backoffLimitPerIndex === undefined ? 6 : 2 ** 31 - 1,
        completionMode: 'NonIndexed',
        suspend: false,
        manualSelector: false,
        podReplacementPolicy: spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed',
        selector: UNKNOWN_DEFAULT,
      },
    );
  },
};

/** An object with what the server adds to it as a whole. The defaults of its parts are filled in as they are read. */
export function withWholeDefaults(object: KubeObject): KubeObject {
  const filled = WHOLE_OBJECTS[`${object.apiVersion}/${object.kind}`]?.(object) ?? object;
  // Spreading objects of so many shapes is several times slower.
  const metadata = Object.assign({}, SERVER_METADATA, filled.metadata);
  return Object.assign({}, filled, { metadata, status: UNKNOWN_DEFAULT });
}
