import { preferredApiVersion } from '../kinds.js';

export interface Removal {
  readonly product: 'Kubernetes' | 'Flux';
  /** The first release without it. */
  readonly release: string;
  /** The apiVersion to move to; none if the kind is gone. */
  readonly replacement?: string;
}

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
  '1.32': ['flowcontrol.apiserver.k8s.io/v1beta3'],
};

const flux = (...versions: string[]): string[] =>
  versions.map((version) => version.replace('/', '.toolkit.fluxcd.io/'));
const FLUX: Record<string, readonly string[]> = {
  '2.7': flux('source/v1beta1', 'kustomize/v1beta1', 'helm/v2beta1', 'image/v1beta1', 'notification/v1beta1'),
  '2.8': flux('source/v1beta2', 'kustomize/v1beta2', 'helm/v2beta2'),
};

/** Whether a kind's API version is gone from Kubernetes or Flux, and what took its place. */
export function findRemoval(apiVersion: string, kind: string): Removal | undefined {
  for (const name of [`${apiVersion}/${kind}`, apiVersion]) {
    for (const [product, table] of [
      ['Kubernetes', KUBERNETES],
      ['Flux', FLUX],
    ] as const) {
      const release = Object.keys(table).find((candidate) => table[candidate]?.includes(name));
      if (release) return { product, release, replacement: preferredApiVersion(kind) };
    }
  }
  return undefined;
}
