import { valueAt } from '../../base/data.js';
import type { FluxObject } from '../model.js';
import type { VariableSource } from '../variables.js';
import { variableSources } from '../variables.js';
import type { SourceName } from './source.js';
import { pathInArtifact, sourceName } from './source.js';

/** Where Flux is installed unless told otherwise, and so where a Kustomization that names no namespace lands. */
export const FLUX_NAMESPACE = 'flux-system';

/** A Flux Kustomization. A field that is missing or malformed has its default; `check` reports the fault. */
export interface Kustomization {
  /** `NAMESPACE/NAME`. */
  readonly key: string;
  readonly namespace: string;
  readonly sourceRef: SourceName;
  readonly substituteFrom: readonly VariableSource[];
}

/** The fields that decide what a Kustomization applies, beside its source and its path. */
export const CONTENT_FIELDS = ['patches', 'components', 'postBuild', 'commonMetadata', 'buildMetadata', 'decryption'];

/** The fields that decide which objects a Kustomization applies, and where. */
export const TARGET_FIELDS = ['targetNamespace', 'namePrefix', 'nameSuffix', 'kubeConfig'];

export function readKustomization(definition: FluxObject): Kustomization {
  const namespace = definition.object.metadata.namespace || FLUX_NAMESPACE;
  const sourceRef = sourceName(valueAt(definition.object.spec, ['sourceRef']), namespace);
  return { key: nameOf(definition.object.metadata), namespace, sourceRef, substituteFrom: variableSources(definition) };
}

/** `spec.path`, normalised. */
export function pathOf(kustomization: unknown): string {
  return pathInArtifact(String(valueAt(kustomization, ['spec', 'path']) ?? '.'));
}

/** `NAMESPACE/NAME`, as Flux names a Kustomization or HelmRelease. */
export function nameOf({ namespace, name }: { readonly namespace?: string; readonly name: string }): string {
  return `${namespace || FLUX_NAMESPACE}/${name}`;
}
