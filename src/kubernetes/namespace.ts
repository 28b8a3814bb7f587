import type { KubeObject } from './object.js';

/** The annotation that keeps Flux from deleting an object. */
export const NEVER_PRUNE = { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } as const;

/** Whether a namespace belongs to Kubernetes or to Flux, so that we must not create it. */
export function isSystemNamespace(name: string, fluxNamespace: string): boolean {
  return name === 'default' || name === fluxNamespace || name.startsWith('kube-');
}

/** Deleting a Namespace deletes all inside it, so Flux may not. */
export function neverPrunedNamespace(name: string): KubeObject {
  return { apiVersion: 'v1', kind: 'Namespace', metadata: { name, annotations: NEVER_PRUNE } };
}
