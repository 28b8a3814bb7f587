import type { RenderedObject } from '../cluster/model.js';
import { maskObject } from '../cluster/redact.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import { describeObject, objectKey } from '../kubernetes/object.js';
import type { Node } from '../project/schema/node.js';
import { startNamed } from '../questions/cluster-view.js';
import type { ClusterStart, RenderedCluster } from '../render/model.js';
import type { ClusterView, NodeRow, ObjectRow } from './api.js';
import { appColumn, columnsOf } from './columns.js';
import { graphOf } from './graph-view.js';
import type { Snapshot } from './session.js';
import { chartsOf, gapsOf } from './unseen.js';

export async function startOf(snapshot: Snapshot, name: string): Promise<ClusterStart> {
  return startNamed(await snapshot.renderer(), name);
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
    unseen: [...gapsOf(cluster), ...(snapshot.options.helm ? [] : chartsOf([cluster]))],
  };
}

export interface ListedObject {
  readonly row: ObjectRow;
  readonly object: RenderedObject;
}

export function objectsOf(cluster: RenderedCluster): ListedObject[] {
  const columns = columnsOf(cluster);
  const listed = (object: RenderedObject, column?: string, kustomization?: string): ListedObject => {
    // Even a name may have had a secret substituted into it.
    const masked = maskObject(object);
    const { name, namespace } = masked.metadata;
    const id = [kustomization, objectKey(masked)].filter(Boolean).join('/');
    const maker = object.release ?? object.madeBy;
    const madeBy = maker && describeObject(maskObject(maker));
    const { file } = object.source;
    return { row: { id, kind: masked.kind, name, namespace, file, kustomization, column, madeBy }, object };
  };
  const instanceOf = (object: RenderedObject): string | undefined => {
    const { app, source } = object.release ?? object;
    return app && appColumn(source.file);
  };
  return [
    ...cluster.kustomizations.flatMap((each) =>
      each.objects.map((object) => listed(object, columns.get(each), nameOf(each))),
    ),
    ...cluster.entry.map((object) => listed(object, instanceOf(object))),
  ];
}

function nodeRow({ name, role, address, profile, labels = {}, taints = [] }: Node): NodeRow {
  const written = taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`);
  return { name, role, address, profile, labels, taints: written };
}
