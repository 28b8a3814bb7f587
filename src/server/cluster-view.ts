import { listAt, stringAt } from '../base/data.js';
import { maskObject, Redactor } from '../cluster/redact.js';
import { FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { isHelmRelease, type KubeObject, objectKey } from '../kubernetes/object.js';
import type { Node } from '../project/schema/node.js';
import type { ClusterStart, RenderedCluster, RenderedKustomization, RenderedObject } from '../render/model.js';
import { emitYaml } from '../yaml/emit.js';
import type { ClusterView, GraphNode, NodeRow, ObjectRow, ObjectView } from './api.js';
import type { Snapshot } from './session.js';

async function startOf(snapshot: Snapshot, name: string): Promise<ClusterStart> {
  const { starts, failed, diagnostics } = await snapshot.renderer();
  const start = starts.find((each) => each.name === name);
  if (start) return start;
  if (failed.includes(name)) {
    const causes = diagnostics.filter(
      ({ severity, clusters }) => severity === 'error' && (clusters?.includes(name) ?? true),
    );
    throw new FleetwrightError(causes);
  }
  const names = starts.map((each) => each.name);
  return fail('no-match', `there is no cluster "${name}"`, { hint: suggest(name, names, 'clusters') });
}

export function renderedCluster(snapshot: Snapshot, name: string): Promise<RenderedCluster> {
  return snapshot.cached(`cluster ${name}`, async () =>
    (await snapshot.renderer()).render(await startOf(snapshot, name)),
  );
}

export async function clusterView(snapshot: Snapshot, name: string): Promise<ClusterView> {
  const cluster = await renderedCluster(snapshot, name);
  const described = cluster.compiled?.cluster;
  return {
    name,
    description: described?.resource.metadata.description,
    labels: cluster.labels,
    file: described?.source.file,
    graph: graphOf(cluster),
    nodes: described?.nodes.map(nodeRow) ?? [],
    objects: objectsOf(cluster).map(({ row }) => row),
  };
}

export async function objectView(snapshot: Snapshot, name: string, id: string): Promise<ObjectView> {
  const cluster = await renderedCluster(snapshot, name);
  const found = objectsOf(cluster).find(({ row }) => row.id === id);
  if (!found) fail('no-match', `${name} has no such object`, { hint: 'Choose one from the list.' });
  return { yaml: emitYaml(new Redactor([cluster]).object(found.object)) };
}

const idOf = ({ namespace, name }: RenderedKustomization): string => `${namespace}/${name}`;

function objectsOf({ kustomizations, entry }: RenderedCluster): { row: ObjectRow; object: RenderedObject }[] {
  const listed = (object: RenderedObject, kustomization?: string): { row: ObjectRow; object: RenderedObject } => {
    // Even a name may have had a secret substituted into it.
    const masked = maskObject(object);
    const { name, namespace } = masked.metadata;
    const id = [kustomization, objectKey(masked)].filter(Boolean).join('/');
    return { row: { id, kind: masked.kind, name, namespace, file: object.source.file, kustomization }, object };
  };
  return [
    ...kustomizations.flatMap((each) => each.objects.map((object) => listed(object, idOf(each)))),
    ...entry.map((object) => listed(object)),
  ];
}

function graphOf({ kustomizations, entry }: RenderedCluster): GraphNode[] {
  const parents = new Map(
    kustomizations.flatMap((each) => each.objects.map(({ object }) => [objectKey(object), idOf(each)])),
  );
  const nodes = kustomizations.map((kustomization): GraphNode => {
    const { name, status, objects, definition } = kustomization;
    const [id, key, masked] = [idOf(kustomization), objectKey(definition.object), maskObject(definition)];
    return {
      id,
      name,
      path: stringAt(masked, ['spec', 'path']),
      status: status === 'unselected' ? 'external' : status,
      objects: objects.length,
      dependsOn: dependenciesOf(masked),
      parent: parents.get(key) === id ? undefined : parents.get(key),
    };
  });
  // An app's releases are applied with the cluster's entry, and have an order of their own.
  for (const { object } of entry.filter((each) => each.app && isHelmRelease(each.object))) {
    const { name, namespace } = object.metadata;
    const dependsOn = dependenciesOf(object).map((id) => `HelmRelease/${id}`);
    nodes.push({
      id: `HelmRelease/${namespace}/${name}`,
      name: `${namespace}/${name}`,
      status: 'release',
      objects: 0,
      dependsOn,
    });
  }
  const known = new Set(nodes.map(({ id }) => id));
  const missing = new Set(nodes.flatMap(({ dependsOn }) => dependsOn.filter((id) => !known.has(id))));
  return [
    ...nodes,
    ...[...missing].map((id): GraphNode => ({ id, name: id, status: 'missing', objects: 0, dependsOn: [] })),
  ];
}

function dependenciesOf(object: KubeObject): string[] {
  const targets = listAt(object, ['spec', 'dependsOn']).map(
    (target) => `${stringAt(target, ['namespace']) || object.metadata.namespace}/${stringAt(target, ['name'])}`,
  );
  return [...new Set(targets)];
}

function nodeRow({ name, role, address, profile, labels = {}, taints = [] }: Node): NodeRow {
  const written = taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`);
  return { name, role, address, profile, labels, taints: written };
}
