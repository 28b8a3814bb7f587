// The entries of `.Capabilities.APIVersions`. In a cluster Helm lists each GROUP/VERSION and each GROUP/VERSION/KIND.
import { listAt, stringAt, valueAt } from '../base/data.js';
import { BUILT_IN_KINDS, builtInKind } from '../kubernetes/kinds.js';
import type { KubeObject } from '../kubernetes/object.js';
import { findAddition, findRemoval } from '../kubernetes/schema/removed.js';
import { isApiName, kubeMinor } from '../kubernetes/version.js';

const FLOW_CONTROL = 'FlowSchema PriorityLevelConfiguration';
const RBAC = 'ClusterRole ClusterRoleBinding Role RoleBinding';
const WEBHOOKS = 'MutatingWebhookConfiguration ValidatingWebhookConfiguration';
const STORAGE = 'CSIDriver CSINode StorageClass VolumeAttachment';

// What Kubernetes serves by default, or once did. Kinds that are never stored, and those of subresources, count too.
const KUBERNETES: readonly (readonly [apiVersion: string, kinds: string])[] = [
  ['v1', 'Binding ComponentStatus ConfigMap Endpoints Event Eviction LimitRange Namespace Node NodeProxyOptions'],
  ['v1', 'PersistentVolume PersistentVolumeClaim Pod PodAttachOptions PodExecOptions PodPortForwardOptions'],
  ['v1', 'PodProxyOptions PodTemplate ReplicationController ResourceQuota Scale Secret Service ServiceAccount'],
  ['v1', 'ServiceProxyOptions TokenRequest'],
  ['admissionregistration.k8s.io/v1', WEBHOOKS],
  ['admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding'],
  ['admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicy MutatingAdmissionPolicyBinding'],
  ['admissionregistration.k8s.io/v1beta1', WEBHOOKS],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition'],
  ['apiextensions.k8s.io/v1beta1', 'CustomResourceDefinition'],
  ['apiregistration.k8s.io/v1', 'APIService'],
  ['apps/v1', 'ControllerRevision DaemonSet Deployment ReplicaSet Scale StatefulSet'],
  ['authentication.k8s.io/v1', 'TokenReview SelfSubjectReview'],
  ['authorization.k8s.io/v1', 'LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview'],
  ['authorization.k8s.io/v1', 'SubjectAccessReview'],
  ['autoscaling/v1', 'HorizontalPodAutoscaler'],
  ['autoscaling/v2', 'HorizontalPodAutoscaler'],
  ['autoscaling/v2beta1', 'HorizontalPodAutoscaler'],
  ['autoscaling/v2beta2', 'HorizontalPodAutoscaler'],
  ['batch/v1', 'Job CronJob'],
  ['batch/v1beta1', 'CronJob'],
  ['certificates.k8s.io/v1', 'CertificateSigningRequest'],
  ['coordination.k8s.io/v1', 'Lease'],
  ['discovery.k8s.io/v1', 'EndpointSlice'],
  ['discovery.k8s.io/v1beta1', 'EndpointSlice'],
  ['events.k8s.io/v1', 'Event'],
  ['extensions/v1beta1', 'Ingress'],
  ['flowcontrol.apiserver.k8s.io/v1', FLOW_CONTROL],
  ['flowcontrol.apiserver.k8s.io/v1beta1', FLOW_CONTROL],
  ['flowcontrol.apiserver.k8s.io/v1beta2', FLOW_CONTROL],
  ['flowcontrol.apiserver.k8s.io/v1beta3', FLOW_CONTROL],
  ['networking.k8s.io/v1', 'Ingress IngressClass NetworkPolicy IPAddress ServiceCIDR'],
  ['networking.k8s.io/v1beta1', 'Ingress IngressClass'],
  ['node.k8s.io/v1', 'RuntimeClass'],
  ['policy/v1', 'PodDisruptionBudget'],
  ['policy/v1beta1', 'PodDisruptionBudget PodSecurityPolicy'],
  ['rbac.authorization.k8s.io/v1', RBAC],
  ['rbac.authorization.k8s.io/v1beta1', RBAC],
  ['resource.k8s.io/v1', 'DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice'],
  ['scheduling.k8s.io/v1', 'PriorityClass'],
  ['storage.k8s.io/v1', STORAGE],
  ['storage.k8s.io/v1', 'CSIStorageCapacity VolumeAttributesClass'],
  ['storage.k8s.io/v1beta1', STORAGE],
  ['storage.k8s.io/v1beta1', 'CSIStorageCapacity'],
];

/** Flux's other controllers are optional, and count where their CRDs or objects are seen. */
const IN_EVERY_FLUX = /^(?:helm|kustomize|notification|source)\.toolkit\.fluxcd\.io\//;

function entries(apiVersion: string, kind: string): string[] {
  return [apiVersion, `${apiVersion}/${kind}`];
}

/** What a version of Kubernetes serves by default. */
export function kubernetesApis(kubeVersion: string): string[] {
  const minor = kubeMinor(kubeVersion);
  const isPast = (release: string | undefined): boolean => release !== undefined && kubeMinor(release) <= minor;
  const isServed = (version: string, kind: string): boolean =>
    isPast(findAddition(version, kind) ?? '1.0') && !isPast(findRemoval(version, kind)?.release);
  return distinct(
    KUBERNETES.flatMap(([version, kinds]) =>
      kinds.split(' ').flatMap((kind) => (isServed(version, kind) ? entries(version, kind) : [])),
    ),
  );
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
