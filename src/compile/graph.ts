import type { KubeObject } from '../kubernetes/object.js';
import { remember } from '../tools/remember.js';
import { listAt, stringAt } from '../yaml/data.js';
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

  const steps = new Map<string, number>();
  const stepOf = (kind: string, name: string): number =>
    remember(steps, idOf(kind, name), () => {
      // Set first, so that a cycle among releases, which `check` reports, ends here.
      steps.set(idOf(kind, name), 0);
      return 1 + Math.max(0, ...(nodes.get(idOf(kind, name))?.dependsOn ?? []).map((target) => stepOf(kind, target)));
    });
  const placed = [...nodes.values()].map((node) => ({ ...node, step: stepOf(node.kind, node.name) }));
  return placed.sort((left, right) => left.step - right.step || (left.name < right.name ? -1 : 1));
}

function qualified(reference: unknown, from: KubeObject, fluxNamespace: string): string {
  const name = stringAt(reference, ['name']) ?? '';
  const namespace = stringAt(reference, ['namespace']) || from.metadata.namespace;
  return from.kind === 'Kustomization' && namespace === fluxNamespace ? name : `${namespace}/${name}`;
}
