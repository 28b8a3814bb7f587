import { posix } from 'node:path';
import { sha256 } from '../../base/sha256.js';
import { localChartOf } from '../../cluster/local-chart.js';
import { allObjects } from '../../cluster/model.js';
import { readHelmRelease } from '../../flux/kinds/helm-release.js';
import type { FluxObject } from '../../flux/model.js';
import { describeObject, isHelmRelease } from '../../kubernetes/object.js';
import type { RenderedCluster } from '../../render/model.js';

export function mayHaveLocalChart({ object }: FluxObject): boolean {
  if (!isHelmRelease(object) && object.kind !== 'HelmChart') return false;
  return !/^(?:Helm|OCI)Repository$/.test(readHelmRelease(object).source.kind);
}

/** Shipping expands no chart, so an edit to one in the cluster's own files would look like no change. */
export function editedCharts(base: RenderedCluster, head: RenderedCluster): string[] {
  const after = chartDigests(head);
  const before = after.size > 0 ? chartDigests(base) : after;
  return [...after]
    .filter(([release, digest]) => (before.get(release) ?? digest) !== digest)
    .map(([release]) => `what the chart of ${release} makes`);
}

function chartDigests(cluster: RenderedCluster): Map<string, string> {
  const digests = new Map<string, string>();
  for (const { object } of allObjects(cluster).filter(mayHaveLocalChart)) {
    const chart = localChartOf(object, cluster);
    const artifact = chart && cluster.artifact(readHelmRelease(object).source);
    if (!chart || !artifact) continue;
    const files = [...chart.files(), ...readHelmRelease(object).valuesFiles.map(artifact.origin)];
    // The two sides may have the project in different folders.
    const lines = files.map((file) => `${posix.basename(file)} ${sha256(artifact.originTree.read(file) ?? '')}`);
    digests.set(describeObject(object), sha256(lines.join('\n')));
  }
  return digests;
}
