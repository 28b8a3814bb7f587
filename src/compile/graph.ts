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
  /** In a plain repository: the file that defines it. None if it is not among the rendered objects. */
  readonly file?: string;
  /** In a plain repository: the Kustomization that applies it. */
  readonly appliedBy?: string;
  readonly dependsOn: readonly string[];
  /** From 1: everything that it waits for is in an earlier step. */
  readonly step: number;
}

/** A cluster's Kustomizations and apps' HelmReleases, in an order in which Flux can apply them. */
export function dependencyGraph({ objects, cluster }: CompiledCluster): GraphNode[] {
  return inSteps(
    objects.flatMap(({ object, instance, source }) => {
      const kind = KINDS.find((candidate) => candidate === object.kind);
      if (!kind) return [];
      const nameOf = (reference: unknown): string => qualified(reference, object, cluster.defaults.flux_namespace);
      return {
        name: nameOf(object.metadata),
        kind,
        instance: instance?.name ?? source.file.replace(/^.*\/|\.ya?ml$/g, ''),
        dependsOn: listAt(object, ['spec', 'dependsOn']).map(nameOf),
      };
    }),
  );
}

/** Numbers and sorts the nodes, and adds one for each that they wait for and that is not among them. */
export function inSteps(given: readonly Omit<GraphNode, 'step'>[]): GraphNode[] {
  const idOf = (kind: string, name: string): string => `${kind} ${name}`;
  const nodes = new Map(given.map((node) => [idOf(node.kind, node.name), node]));
  for (const { kind, dependsOn } of given) {
    for (const target of dependsOn) remember(nodes, idOf(kind, target), () => ({ name: target, kind, dependsOn: [] }));
  }

  const edgesOf = (id: string): { to: string }[] => {
    const { kind = '', dependsOn = [], appliedBy } = nodes.get(id) ?? {};
    const parent = appliedBy === undefined ? [] : [idOf('Kustomization', appliedBy)];
    return [...parent, ...dependsOn.map((target) => idOf(kind, target))].map((to) => ({ to }));
  };
  const steps = new Map<string, number>();
  // An edge that closes a cycle, which `check` reports, counts for nothing.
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
