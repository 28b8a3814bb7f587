// The entries of `.Capabilities.APIVersions`. In a cluster Helm lists each GROUP/VERSION and each GROUP/VERSION/KIND.
import { listAt, stringAt, valueAt } from '../base/data.js';
import { BUILT_IN_KINDS, builtInKind } from '../kubernetes/kinds.js';
import type { KubeObject } from '../kubernetes/object.js';
import { isApiName, kubeMinor } from '../kubernetes/version.js';

/** An apiVersion, its kinds, the first minor version of Kubernetes that serves them by default, and the first without. */
type Served = readonly [apiVersion: string, kinds: string, since?: number, until?: number];

const FLOW_CONTROL = 'FlowSchema PriorityLevelConfiguration';
const RBAC = 'ClusterRole ClusterRoleBinding Role RoleBinding';
const WEBHOOKS = 'MutatingWebhookConfiguration ValidatingWebhookConfiguration';
const STORAGE = 'CSIDriver CSINode StorageClass VolumeAttachment';

// Kinds that are never stored, and those of subresources, count too.
const KUBERNETES: readonly Served[] = [
  ['v1', 'Binding ComponentStatus ConfigMap Endpoints Event Eviction LimitRange Namespace Node NodeProxyOptions'],
  ['v1', 'PersistentVolume PersistentVolumeClaim Pod PodAttachOptions PodExecOptions PodPortForwardOptions'],
  ['v1', 'PodProxyOptions PodTemplate ReplicationController ResourceQuota Scale Secret Service ServiceAccount'],
  ['v1', 'ServiceProxyOptions TokenRequest'],
  ['admissionregistration.k8s.io/v1', WEBHOOKS],
  ['admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding', 30],
  ['admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicy MutatingAdmissionPolicyBinding', 36],
  ['admissionregistration.k8s.io/v1beta1', WEBHOOKS, 0, 22],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition'],
  ['apiextensions.k8s.io/v1beta1', 'CustomResourceDefinition', 0, 22],
  ['apiregistration.k8s.io/v1', 'APIService'],
  ['apps/v1', 'ControllerRevision DaemonSet Deployment ReplicaSet Scale StatefulSet'],
  ['authentication.k8s.io/v1', 'TokenReview'],
  ['authentication.k8s.io/v1', 'SelfSubjectReview', 28],
  ['authorization.k8s.io/v1', 'LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview'],
  ['authorization.k8s.io/v1', 'SubjectAccessReview'],
  ['autoscaling/v1', 'HorizontalPodAutoscaler'],
  ['autoscaling/v2', 'HorizontalPodAutoscaler', 23],
  ['autoscaling/v2beta1', 'HorizontalPodAutoscaler', 0, 25],
  ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', 0, 26],
  ['batch/v1', 'Job'],
  ['batch/v1', 'CronJob', 21],
  ['batch/v1beta1', 'CronJob', 0, 25],
  ['certificates.k8s.io/v1', 'CertificateSigningRequest'],
  ['coordination.k8s.io/v1', 'Lease'],
  ['discovery.k8s.io/v1', 'EndpointSlice', 21],
  ['discovery.k8s.io/v1beta1', 'EndpointSlice', 0, 25],
  ['events.k8s.io/v1', 'Event'],
  ['extensions/v1beta1', 'Ingress', 0, 22],
  ['flowcontrol.apiserver.k8s.io/v1', FLOW_CONTROL, 29],
  ['flowcontrol.apiserver.k8s.io/v1beta1', FLOW_CONTROL, 20, 26],
  ['flowcontrol.apiserver.k8s.io/v1beta2', FLOW_CONTROL, 23, 29],
  ['flowcontrol.apiserver.k8s.io/v1beta3', FLOW_CONTROL, 26, 32],
  ['networking.k8s.io/v1', 'Ingress IngressClass NetworkPolicy'],
  ['networking.k8s.io/v1', 'IPAddress ServiceCIDR', 33],
  ['networking.k8s.io/v1beta1', 'Ingress IngressClass', 0, 22],
  ['node.k8s.io/v1', 'RuntimeClass', 20],
  ['policy/v1', 'PodDisruptionBudget', 21],
  ['policy/v1beta1', 'PodDisruptionBudget PodSecurityPolicy', 0, 25],
  ['rbac.authorization.k8s.io/v1', RBAC],
  ['rbac.authorization.k8s.io/v1beta1', RBAC, 0, 22],
  ['resource.k8s.io/v1', 'DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice', 34],
  ['scheduling.k8s.io/v1', 'PriorityClass'],
  ['storage.k8s.io/v1', STORAGE],
  ['storage.k8s.io/v1', 'CSIStorageCapacity', 24],
  ['storage.k8s.io/v1', 'VolumeAttributesClass', 34],
  ['storage.k8s.io/v1beta1', STORAGE, 0, 22],
  ['storage.k8s.io/v1beta1', 'CSIStorageCapacity', 21, 27],
];

/** Flux's other controllers are optional, and count where their CRDs or objects are seen. */
const IN_EVERY_FLUX = /^(?:helm|kustomize|notification|source)\.toolkit\.fluxcd\.io\//;

function entries(apiVersion: string, kind: string): string[] {
  return [apiVersion, `${apiVersion}/${kind}`];
}

/** What a version of Kubernetes serves by default. */
export function kubernetesApis(kubeVersion: string): string[] {
  const minor = kubeMinor(kubeVersion);
  const served = KUBERNETES.filter(([, , since = 0, until = Infinity]) => since <= minor && minor < until);
  return distinct(served.flatMap(([version, kinds]) => kinds.split(' ').flatMap((kind) => entries(version, kind))));
}

/** What the CRDs among some documents serve. */
export function apisDefinedBy(documents: readonly unknown[]): string[] {
  const crds = documents.filter((document) => stringAt(document, ['kind']) === 'CustomResourceDefinition');
  return distinct(
    crds.flatMap((crd) => {
      const [group, kind = ''] = [stringAt(crd, ['spec', 'group']), stringAt(crd, ['spec', 'names', 'kind'])];
      const served = listAt(crd, ['spec', 'versions']).filter((version) => valueAt(version, ['served']) === true);
      return served.flatMap((version) => entries(`${group}/${stringAt(version, ['name'])}`, kind));
    }),
  );
}

/** What a cluster with Flux must serve, going by the CRDs and the custom resources that it holds. */
export function heldApis(objects: readonly KubeObject[]): string[] {
  const custom = objects.filter(
    ({ apiVersion, kind }) => apiVersion.includes('.fluxcd.') || !builtInKind(apiVersion, kind),
  );
  const flux = BUILT_IN_KINDS.filter(({ apiVersion }) => IN_EVERY_FLUX.test(apiVersion));
  const used = [...custom, ...flux].flatMap(({ apiVersion, kind }) => entries(apiVersion, kind));
  return distinct([...used, ...apisDefinedBy(objects)]);
}

/** A cluster that serves a kind also lists its version. */
export function withTheirVersions(apis: readonly string[]): string[] {
  return apis.flatMap((api) => [api, api.replace(/\/[A-Z]\w*$/, '')]);
}

/** Sorted, so that equal sets give equal keys in the cache. */
export function distinct(apis: readonly string[]): string[] {
  return [...new Set(apis)].filter(isApiName).sort();
}
