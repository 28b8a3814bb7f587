import { type Diagnostic, error, FleetwrightError, warning } from '../diagnostics/diagnostic.js';
import { isSystemNamespace, neverPrunedNamespace } from '../kubernetes/namespace.js';
import type { Cluster, Dialect, InstancePart } from '../project/model.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { below, locate } from '../yaml/locate.js';
import type { Manifests } from './manifests.js';
import type { CompiledObject } from './model.js';

function asksForNamespace({ part, namespace }: InstancePart, cluster: Cluster, dialect: Dialect): boolean {
  const isSystem = isSystemNamespace(namespace, cluster.defaults.flux_namespace);
  return (part.spec.namespace?.create ?? dialect === '1.0') && !isSystem;
}

/**
 * The Namespaces that `namespace.create` asks for, less those that the cluster's manifests hold: two owners would
 * undo each other's labels. Throws if broken manifests leave that open.
 */
export function namespaceObjects(
  cluster: Cluster,
  kustomizations: readonly CompiledObject[],
  dialect: Dialect,
  manifests: Manifests,
): CompiledObject[] {
  const askers = kustomizations.filter(({ part }) => part && asksForNamespace(part, cluster, dialect));
  const wanted = new Map<string, CompiledObject>();
  for (const asker of askers)
    if (asker.part && !wanted.has(asker.part.namespace)) wanted.set(asker.part.namespace, asker);
  const unread: CompiledObject[] = [];
  const look = (kustomization: CompiledObject): void => {
    const { names, faults } = manifests.namespaces(cluster, kustomization);
    for (const name of names) wanted.delete(name);
    if (faults.length > 0) unread.push(kustomization);
  };
  // A namespace is most often held by a part that asks for it, and then the rest need not be built.
  for (const asker of askers) if (wanted.has(asker.part?.namespace ?? '')) look(asker);
  for (const kustomization of kustomizations) if (wanted.size > 0) look(kustomization);

  const undecided = [...wanted.keys()].find((name) =>
    unread.some((kustomization) => manifests.namespaces(cluster, kustomization).mayHold(name)),
  );
  if (undecided !== undefined && unread[0]) {
    const message = `cannot tell whether to create the namespace "${undecided}", since some manifests do not build`;
    const hint = 'Mend them, or set namespace.create to false.';
    const faults = unread.flatMap((kustomization) => manifests.namespaces(cluster, kustomization).faults);
    throw new FleetwrightError([
      ...faults,
      error('namespace-undecided', message, { file: unread[0].source.file, hint }),
    ]);
  }
  return [...wanted].map(([name, { source }]) => ({
    object: neverPrunedNamespace(name),
    role: 'namespace',
    source: below(source, 'namespace'),
  }));
}

/**
 * A Kustomization cannot be applied before its own namespace exists, and Flux applies all of a cluster's built objects
 * or none. So that namespace cannot come from the manifests that those objects lead to.
 */
export function namespaceDeadlocks(
  cluster: Cluster,
  objects: readonly CompiledObject[],
  manifests: Manifests,
  tree: FileTree,
): Diagnostic[] {
  const { flux_namespace } = cluster.defaults;
  const moved = objects.filter(
    ({ part }) =>
      part && part.fluxNamespace !== flux_namespace && !isSystemNamespace(part.fluxNamespace, flux_namespace),
  );
  if (moved.length === 0) return [];
  const held = new Set(
    objects.flatMap((compiled) => (compiled.part ? manifests.namespaces(cluster, compiled).names : [])),
  );
  return moved.flatMap(({ object: { metadata }, source }) => {
    if (!held.has(metadata.namespace ?? '')) return [];
    const message = `the Kustomization "${metadata.name}" is in the namespace "${metadata.namespace}", which only the project's manifests make`;
    return warning('namespace-deadlock', message, {
      ...locate(tree, below(source, 'flux', 'namespace')),
      hint: 'A new cluster could never start. Take the Namespace out of the manifests, and set namespace.create.',
    });
  });
}
