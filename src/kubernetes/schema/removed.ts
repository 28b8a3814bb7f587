import { stringAt } from '../../base/data.js';
import { preferredApiVersion } from '../kinds.js';

export interface Removal {
  readonly product: 'Kubernetes' | 'Flux';
  /** The first release without it. */
  readonly release: string;
  /** The apiVersion to move to; none if the kind is gone. */
  readonly replacement?: string;
}

const admissionPolicies = (start: string): string[] =>
  ['', 'Binding'].map((end) => `admissionregistration.k8s.io/${start}AdmissionPolicy${end}`);

// An apiVersion, or an apiVersion and a kind that left in another release than the rest of it.
const KUBERNETES: Record<string, readonly string[]> = {
  '1.16': ['extensions/v1beta1', 'apps/v1beta1', 'apps/v1beta2'],
  '1.22': [
    'extensions/v1beta1/Ingress',
    'networking.k8s.io/v1beta1/Ingress',
    'networking.k8s.io/v1beta1/IngressClass',
    'admissionregistration.k8s.io/v1beta1/MutatingWebhookConfiguration',
    'admissionregistration.k8s.io/v1beta1/ValidatingWebhookConfiguration',
    'apiextensions.k8s.io/v1beta1',
    'apiregistration.k8s.io/v1beta1',
    'certificates.k8s.io/v1beta1/CertificateSigningRequest',
    'coordination.k8s.io/v1beta1/Lease',
    'rbac.authorization.k8s.io/v1beta1',
    'scheduling.k8s.io/v1beta1/PriorityClass',
    'storage.k8s.io/v1beta1/CSIDriver',
    'storage.k8s.io/v1beta1/CSINode',
    'storage.k8s.io/v1beta1/StorageClass',
    'storage.k8s.io/v1beta1/VolumeAttachment',
  ],
  '1.25': [
    'batch/v1beta1',
    'discovery.k8s.io/v1beta1',
    'events.k8s.io/v1beta1',
    'autoscaling/v2beta1',
    'policy/v1beta1',
    'node.k8s.io/v1beta1',
  ],
  '1.26': ['autoscaling/v2beta2', 'flowcontrol.apiserver.k8s.io/v1beta1'],
  '1.27': ['storage.k8s.io/v1beta1/CSIStorageCapacity'],
  '1.29': ['flowcontrol.apiserver.k8s.io/v1beta2'],
  '1.32': ['flowcontrol.apiserver.k8s.io/v1beta3', ...admissionPolicies('v1alpha1/Validating')],
  '1.34': admissionPolicies('v1beta1/Validating'),
  '1.35': ['storage.k8s.io/v1alpha1/VolumeAttributesClass'],
  // From here on, the releases are those that Kubernetes 1.36 announces in its API types.
  '1.37': [
    'certificates.k8s.io/v1alpha1/ClusterTrustBundle',
    'networking.k8s.io/v1beta1/IPAddress',
    'networking.k8s.io/v1beta1/ServiceCIDR',
    'storage.k8s.io/v1beta1/VolumeAttributesClass',
  ],
  '1.38': ['resource.k8s.io/v1beta1', ...admissionPolicies('v1alpha1/Mutating')],
};

const flux = (...versions: string[]): string[] =>
  versions.map((version) => version.replace('/', '.toolkit.fluxcd.io/'));
const FLUX: Record<string, readonly string[]> = {
  '2.7': flux('source/v1beta1', 'kustomize/v1beta1', 'helm/v2beta1', 'image/v1beta1', 'notification/v1beta1'),
  '2.8': flux('source/v1beta2', 'kustomize/v1beta2', 'helm/v2beta2'),
  '2.9': flux('image/v1beta2', 'notification/v1beta2'),
};

// The built-in versions that a cluster which is still in use may be too old for.
const ADDED: Record<string, readonly string[]> = {
  '1.20': ['flowcontrol.apiserver.k8s.io/v1beta1', 'node.k8s.io/v1'],
  '1.21': ['batch/v1/CronJob', 'policy/v1', 'discovery.k8s.io/v1', 'storage.k8s.io/v1beta1/CSIStorageCapacity'],
  '1.23': ['autoscaling/v2', 'flowcontrol.apiserver.k8s.io/v1beta2'],
  '1.24': ['storage.k8s.io/v1/CSIStorageCapacity'],
  '1.26': ['flowcontrol.apiserver.k8s.io/v1beta3'],
  '1.28': ['authentication.k8s.io/v1/SelfSubjectReview'],
  '1.29': ['flowcontrol.apiserver.k8s.io/v1'],
  '1.30': admissionPolicies('v1/Validating'),
  '1.33': ['networking.k8s.io/v1/IPAddress', 'networking.k8s.io/v1/ServiceCIDR'],
  '1.34': ['resource.k8s.io/v1', 'storage.k8s.io/v1/VolumeAttributesClass'],
  '1.36': admissionPolicies('v1/Mutating'),
};

// Kinds that are newer than the built-in schemas.
const NEWER: Readonly<Record<string, string>> = {
  ClusterTrustBundle: 'certificates.k8s.io/v1beta1',
  MutatingAdmissionPolicy: 'admissionregistration.k8s.io/v1',
  MutatingAdmissionPolicyBinding: 'admissionregistration.k8s.io/v1',
};

/** The first release of Kubernetes that has a kind's API version, if that is a recent one. */
export function findAddition(apiVersion: string, kind: string): string | undefined {
  return releaseWith(ADDED, `${apiVersion}/${kind}`) ?? releaseWith(ADDED, apiVersion);
}

function releaseWith(table: Record<string, readonly string[]>, name: string): string | undefined {
  return Object.keys(table).find((release) => table[release]?.includes(name));
}

/** Whether a kind's API version is gone from Kubernetes or Flux, and what took its place. */
export function findRemoval(apiVersion: string, kind: string): Removal | undefined {
  for (const name of [`${apiVersion}/${kind}`, apiVersion]) {
    for (const [product, table] of [
      ['Kubernetes', KUBERNETES],
      ['Flux', FLUX],
    ] as const) {
      const release = releaseWith(table, name);
      if (release) return { product, release, replacement: preferredApiVersion(kind) ?? stringAt(NEWER, [kind]) };
    }
  }
  return undefined;
}
