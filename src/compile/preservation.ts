import { NEVER_PRUNE } from '../kubernetes/namespace.js';
import type { Dialect } from '../project/model.js';
import type { FluxPatch } from '../project/schema/flux.js';
import type { Preservation } from '../project/schema/template.js';
import { emitYaml } from '../yaml/emit.js';

const PRESERVE_LABEL = { 'kustodian.io/preserve': 'true' };
const STATEFUL_KINDS = ['PersistentVolumeClaim', 'Secret', 'ConfigMap'];

/**
 * The label alone protects nothing: Flux heeds only its own annotation. That is added where the user asked for
 * preservation, but not for the 1.15 default, which would start leaving every ConfigMap behind.
 */
export function preservationPatches(written: Preservation | undefined, dialect: Dialect): FluxPatch[] {
  if (!written) return dialect === '1.15' ? STATEFUL_KINDS.map((kind) => mark(kind, { labels: PRESERVE_LABEL })) : [];
  const kinds: readonly string[] = { none: [], stateful: STATEFUL_KINDS, custom: written.keep_resources ?? [] }[
    written.mode
  ];
  const patches = kinds.map((kind) => mark(kind, { labels: PRESERVE_LABEL, annotations: NEVER_PRUNE }));
  // Deleting a Namespace deletes all inside it, protected or not.
  if (kinds.length > 0 && !kinds.includes('Namespace')) patches.push(mark('Namespace', { annotations: NEVER_PRUNE }));
  return patches;
}

function mark(kind: string, metadata: object): FluxPatch {
  // With a target, kustomize ignores the patch's own apiVersion and name.
  const patch = { apiVersion: 'v1', kind, metadata: { name: 'preserved-resource', ...metadata } };
  return { patch: emitYaml(patch).trimEnd(), target: { kind } };
}
