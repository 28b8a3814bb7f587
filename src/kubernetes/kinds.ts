import { kindKey } from './object.js';

export interface BuiltInKind {
  readonly kind: string;
  /** The preferred one. */
  readonly apiVersion: string;
  readonly clusterScoped: boolean;
}

// What Kubernetes and Flux store, without the cost of loading their schemas. A star marks a cluster-scoped kind.
const KINDS_BY_API_VERSION = {
  v1:
    'ConfigMap Endpoints Event LimitRange *Namespace *Node *PersistentVolume PersistentVolumeClaim Pod PodTemplate ' +
    'ReplicationController ResourceQuota Secret Service ServiceAccount',
  'admissionregistration.k8s.io/v1':
    '*MutatingWebhookConfiguration *ValidatingAdmissionPolicy *ValidatingAdmissionPolicyBinding ' +
    '*ValidatingWebhookConfiguration',
  'apiextensions.k8s.io/v1': '*CustomResourceDefinition',
  'apiregistration.k8s.io/v1': '*APIService',
  'apps/v1': 'ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet',
  'autoscaling/v2': 'HorizontalPodAutoscaler',
  'batch/v1': 'CronJob Job',
  'certificates.k8s.io/v1': '*CertificateSigningRequest',
  'coordination.k8s.io/v1': 'Lease',
  'discovery.k8s.io/v1': 'EndpointSlice',
  'events.k8s.io/v1': 'Event',
  'flowcontrol.apiserver.k8s.io/v1': '*FlowSchema *PriorityLevelConfiguration',
  'networking.k8s.io/v1': '*IPAddress Ingress *IngressClass NetworkPolicy *ServiceCIDR',
  'node.k8s.io/v1': '*RuntimeClass',
  'policy/v1': 'PodDisruptionBudget',
  'rbac.authorization.k8s.io/v1': '*ClusterRole *ClusterRoleBinding Role RoleBinding',
  'resource.k8s.io/v1': '*DeviceClass ResourceClaim ResourceClaimTemplate *ResourceSlice',
  'scheduling.k8s.io/v1': '*PriorityClass',
  'storage.k8s.io/v1': '*CSIDriver *CSINode CSIStorageCapacity *StorageClass *VolumeAttachment *VolumeAttributesClass',
  'helm.toolkit.fluxcd.io/v2': 'HelmRelease',
  'image.toolkit.fluxcd.io/v1': 'ImagePolicy ImageRepository ImageUpdateAutomation',
  'kustomize.toolkit.fluxcd.io/v1': 'Kustomization',
  'notification.toolkit.fluxcd.io/v1': 'Receiver',
  'notification.toolkit.fluxcd.io/v1beta3': 'Alert Provider',
  'source.extensions.fluxcd.io/v1beta1': 'ArtifactGenerator',
  'source.toolkit.fluxcd.io/v1': 'Bucket ExternalArtifact GitRepository HelmChart HelmRepository OCIRepository',
};

export const BUILT_IN_KINDS: readonly BuiltInKind[] = Object.entries(KINDS_BY_API_VERSION).flatMap(
  ([apiVersion, kinds]) =>
    kinds.split(' ').map((kind) => ({ kind: kind.replace('*', ''), apiVersion, clusterScoped: kind.startsWith('*') })),
);

const byGroupAndKind = new Map(BUILT_IN_KINDS.map((entry) => [kindKey(entry.apiVersion, entry.kind), entry]));

/** The kind of that name which Kubernetes or Flux defines in the group of `apiVersion`, whatever its version. */
export function builtInKind(apiVersion: string, kind: string): BuiltInKind | undefined {
  return byGroupAndKind.get(kindKey(apiVersion, kind));
}

/** The apiVersion to use for a Kubernetes or Flux kind; none for any other. */
export function preferredApiVersion(kind: string): string | undefined {
  return BUILT_IN_KINDS.find((entry) => entry.kind === kind)?.apiVersion;
}

/** Whether a Kubernetes or Flux kind has no namespace. False for any other kind, whose scope only its CRD knows. */
export function isClusterScoped(apiVersion: string, kind: string): boolean {
  return builtInKind(apiVersion, kind)?.clusterScoped ?? false;
}
