/** The fields that kustomize 5.8's transformers know without any `configurations`. */
import type { KindSelector } from './resource.js';

/** A field that a transformer edits, in the kinds that it selects. Lists on the way are entered item by item. */
export interface FieldSpec extends KindSelector {
  readonly path?: string;
  readonly create?: boolean;
}

/** The fields that may hold the name of an object of some kind. */
export interface NameReference extends KindSelector {
  readonly fieldSpecs?: readonly FieldSpec[];
}

/** Reads `Kind`, `group/Kind` and `group/version/Kind`; `*` is every kind. */
function kinds(names: string): KindSelector[] {
  return names.split(' ').map((name) => {
    const parts = name.split('/');
    const kind = parts.pop();
    return { group: parts[0], version: parts[1], kind: kind === '*' ? '' : kind };
  });
}

function fields(kindNames: string, ...paths: string[]): FieldSpec[] {
  return kinds(kindNames).flatMap((selector) => paths.map((path) => ({ ...selector, path })));
}

function created(kindNames: string, ...paths: string[]): FieldSpec[] {
  return fields(kindNames, ...paths).map((spec) => ({ ...spec, create: true }));
}

function templateMetadata(key: string, statefulSet: string): FieldSpec[] {
  return [
    ...created('*', `metadata/${key}`),
    ...created(
      `/v1/ReplicationController Deployment ReplicaSet DaemonSet ${statefulSet} batch/Job`,
      `spec/template/metadata/${key}`,
    ),
    ...created('batch/CronJob', `spec/jobTemplate/metadata/${key}`, `spec/jobTemplate/spec/template/metadata/${key}`),
  ];
}

const templateLabels = [
  ...templateMetadata('labels', 'apps/StatefulSet'),
  ...created('apps/StatefulSet', 'spec/volumeClaimTemplates[]/metadata/labels'),
];

const podSelectors = ['podAffinity', 'podAntiAffinity']
  .flatMap((affinity) => [
    `affinity/${affinity}/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm`,
    `affinity/${affinity}/requiredDuringSchedulingIgnoredDuringExecution`,
  ])
  .concat('topologySpreadConstraints')
  .map((path) => `spec/template/spec/${path}/labelSelector/matchLabels`);

const selectors = [
  ...created('/v1/Service /v1/ReplicationController', 'spec/selector'),
  ...created('Deployment ReplicaSet DaemonSet apps/StatefulSet', 'spec/selector/matchLabels'),
  ...fields('apps/Deployment apps/StatefulSet', ...podSelectors),
  ...fields('batch/Job policy/PodDisruptionBudget', 'spec/selector/matchLabels'),
  ...fields('batch/CronJob', 'spec/jobTemplate/spec/selector/matchLabels'),
  ...fields(
    'networking.k8s.io/NetworkPolicy',
    ...['spec', 'spec/ingress/from', 'spec/egress/to'].map((path) => `${path}/podSelector/matchLabels`),
  ),
];

const imagePaths = ['containers[]/image', 'initContainers[]/image', 'volumes[]/image/reference'];

const POD_SPEC_PATHS: Readonly<Record<string, string>> = {
  Pod: 'spec',
  PodTemplate: 'template/spec',
  CronJob: 'spec/jobTemplate/spec/template/spec',
};

function inPods(kindNames: string, ...paths: string[]): FieldSpec[] {
  return fields(kindNames, ...paths).map((spec) => ({
    ...spec,
    path: `${POD_SPEC_PATHS[spec.kind ?? ''] ?? 'spec/template/spec'}/${spec.path}`,
  }));
}

function dataUses(source: 'configMap' | 'secret'): string[] {
  return ['containers', 'initContainers']
    .flatMap((list) => [`${list}/env/valueFrom/${source}KeyRef/name`, `${list}/envFrom/${source}Ref/name`])
    .concat(`volumes/projected/sources/${source}/name`);
}

function namedBy(kindNames: string, ...uses: FieldSpec[][]): NameReference[] {
  return kinds(kindNames).map((selector) => ({ ...selector, fieldSpecs: uses.flat() }));
}

const DATA_READERS = '/v1/Pod PodTemplate Deployment ReplicaSet DaemonSet StatefulSet Job CronJob';
const WORKLOADS = 'Pod Deployment ReplicationController DaemonSet StatefulSet Job CronJob';
const RBAC = 'rbac.authorization.k8s.io';
const ADMISSION = 'admissionregistration.k8s.io';
const NGINX = 'metadata/annotations/nginx.ingress.kubernetes.io\\/';

export const DEFAULT_NAME_REFERENCES: readonly NameReference[] = [
  namedBy(
    'Deployment ReplicationController ReplicaSet StatefulSet',
    fields('HorizontalPodAutoscaler', 'spec/scaleTargetRef/name'),
  ),
  namedBy(
    '/v1/ConfigMap',
    inPods(DATA_READERS, 'volumes/configMap/name', ...dataUses('configMap')),
    fields('Node', 'spec/configSource/configMap'),
    fields('Role ClusterRole', 'rules/resourceNames'),
    fields('Ingress', `${NGINX}fastcgi-params-configmap`),
  ),
  namedBy(
    '/v1/Secret',
    inPods(DATA_READERS, 'volumes/secret/secretName', 'imagePullSecrets/name', ...dataUses('secret')),
    fields('Ingress', 'spec/tls/secretName', 'metadata/annotations/ingress.kubernetes.io\\/auth-secret'),
    fields('Ingress', `${NGINX}auth-secret`, `${NGINX}auth-tls-secret`),
    fields('ServiceAccount', 'imagePullSecrets/name'),
    fields('StorageClass', 'parameters/secretName', 'parameters/secretRef'),
    fields('StorageClass', 'parameters/adminSecretName', 'parameters/userSecretName'),
    fields('Role ClusterRole', 'rules/resourceNames'),
    inPods('serving.knative.dev/v1/Service', 'containers/env/valueFrom/secretKeyRef/name'),
    fields('PersistentVolume', 'spec/azureFile/secretName'),
  ),
  namedBy(
    '/v1/Service',
    fields('apps/StatefulSet', 'spec/serviceName'),
    fields('Ingress', 'spec/rules/http/paths/backend/serviceName', 'spec/backend/serviceName'),
    fields('Ingress', 'spec/rules/http/paths/backend/service/name', 'spec/defaultBackend/service/name'),
    fields('apiregistration.k8s.io/APIService', 'spec/service/name'),
    fields(`${ADMISSION}/ValidatingWebhookConfiguration`, 'webhooks/clientConfig/service'),
    fields(`${ADMISSION}/MutatingWebhookConfiguration`, 'webhooks/clientConfig/service'),
  ),
  namedBy(`${RBAC}/Role`, fields(`${RBAC}/RoleBinding`, 'roleRef/name')),
  namedBy(`${RBAC}/ClusterRole`, fields(`${RBAC}/RoleBinding ${RBAC}/ClusterRoleBinding`, 'roleRef/name')),
  namedBy(
    '/v1/ServiceAccount',
    fields(`${RBAC}/RoleBinding ${RBAC}/ClusterRoleBinding`, 'subjects'),
    inPods(WORKLOADS, 'serviceAccountName'),
  ),
  namedBy('/v1/PersistentVolumeClaim', inPods(WORKLOADS, 'volumes/persistentVolumeClaim/claimName')),
  namedBy(
    '/v1/PersistentVolume',
    fields('PersistentVolumeClaim', 'spec/volumeName'),
    fields('ClusterRole', 'rules/resourceNames'),
  ),
  namedBy(
    'storage.k8s.io/v1/StorageClass',
    fields('PersistentVolume PersistentVolumeClaim', 'spec/storageClassName'),
    fields('StatefulSet', 'spec/volumeClaimTemplates/spec/storageClassName'),
  ),
  namedBy('scheduling.k8s.io/v1/PriorityClass', inPods(WORKLOADS, 'priorityClassName')),
  namedBy(
    `${ADMISSION}/ValidatingAdmissionPolicy`,
    fields(`${ADMISSION}/ValidatingAdmissionPolicyBinding`, 'spec/policyName'),
  ),
].flat();

export const DEFAULT_FIELDS = {
  namePrefix: fields('*', 'metadata/name'),
  nameSuffix: fields('*', 'metadata/name'),
  namespace: [
    ...created('Namespace', 'metadata/name'),
    ...created('apiregistration.k8s.io/APIService', 'spec/service/namespace'),
    ...fields(
      'apiextensions.k8s.io/CustomResourceDefinition',
      'spec/conversion/webhook/clientConfig/service/namespace',
    ),
  ],
  labels: [] as FieldSpec[],
  templateLabels,
  commonLabels: [...selectors, ...templateLabels],
  commonAnnotations: templateMetadata('annotations', 'StatefulSet'),
  images: created('*', ...imagePaths.flatMap((path) => [`spec/${path}`, `spec/template/spec/${path}`])),
  replicas: created('Deployment ReplicationController ReplicaSet StatefulSet', 'spec/replicas'),
};

export const BUILT_IN_PATHS: readonly string[] = [
  ...Object.values(DEFAULT_FIELDS).flat(),
  ...DEFAULT_NAME_REFERENCES.flatMap(({ fieldSpecs = [] }) => fieldSpecs),
].map(({ path = '' }) => path);
