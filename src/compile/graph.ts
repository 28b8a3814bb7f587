import { listAt, stringAt } from '../base/data.js';
import { depthFirst } from '../base/depth-first.js';
import { remember } from '../base/remember.js';
import type { KubeObject } from '../kubernetes/object.js';
import { byName } from '../workspace/tree/tree.js';
import type { CompiledCluster } from './model.js';

const KINDS = ['Kustomization', 'HelmRelease'] as const;

export interface GraphNode {
  /** A Kustomization's name in the Flux namespace; `NAMESPACE/NAME` for anything else. */
  readonly name: string;
  readonly kind: (typeof KINDS)[number];
  /** The template instance or app instance that it belongs to. None if it is something outside the project. */
  readonly instance?: string;
  readonly dependsOn: readonly string[];
  /** From 1: everything that it waits for is in an earlier step. */
  readonly step: number;
}

/** A cluster's Kustomizations and apps' HelmReleases, in an order in which Flux can apply them. */
export function dependencyGraph({ objects, cluster }: CompiledCluster): GraphNode[] {
  const nodes = new Map<string, Omit<GraphNode, 'step'>>();
  const idOf = (kind: string, name: string): string => `${kind} ${name}`;
  for (const { object, instance, source } of objects) {
    const kind = KINDS.find((candidate) => candidate === object.kind);
    if (!kind) continue;
    const nameOf = (reference: unknown): string => qualified(reference, object, cluster.defaults.flux_namespace);
    const name = nameOf(object.metadata);
    const dependsOn = listAt(object, ['spec', 'dependsOn']).map(nameOf);
    nodes.set(idOf(kind, name), {
      name,
      kind,
      instance: instance?.name ?? source.file.replace(/^.*\/|\.ya?ml$/g, ''),
      dependsOn,
    });
    for (const target of dependsOn) remember(nodes, idOf(kind, target), () => ({ name: target, kind, dependsOn: [] }));
  }

  const edgesOf = (id: string): { to: string }[] => {
    const { kind = '', dependsOn = [] } = nodes.get(id) ?? {};
    return dependsOn.map((target) => ({ to: idOf(kind, target) }));
  };
  const steps = new Map<string, number>();
  // An edge that closes a cycle among releases, which `check` reports, counts for nothing.
  for (const id of depthFirst(nodes.keys(), edgesOf).order) {
    steps.set(id, 1 + Math.max(0, ...edgesOf(id).map(({ to }) => steps.get(to) ?? 0)));
  }
  const placed = [...nodes].map(([id, node]) => ({ ...node, step: steps.get(id) ?? 1 }));
  return placed.sort((left, right) => left.step - right.step || byName(left, right));
}

function qualified(reference: unknown, from: KubeObject, fluxNamespace: string): string {
  const name = stringAt(reference, ['name']) ?? '';
  const namespace = stringAt(reference, ['namespace']) || from.metadata.namespace;
  return from.kind === 'Kustomization' && namespace === fluxNamespace ? name : `${namespace}/${name}`;
}
