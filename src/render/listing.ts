import { describeGaps } from '../cluster/coverage.js';
import { Redactor } from '../cluster/redact.js';
import { type Diagnostic, hasErrors, type Location } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import { locate } from '../yaml/locate.js';
import type { ListedKustomization } from './filter.js';
import { type ObjectFilter, ObjectPicker } from './filter.js';
import type { ClusterStart, Renderer } from './model.js';

export interface ListedCluster extends Pick<ClusterStart, 'name' | 'labels' | 'entries' | 'foundIn'> {
  /** With every secret value masked. */
  readonly kustomizations: readonly (ListedKustomization<KubeObject> & { readonly locations?: readonly Location[] })[];
  /** What the cluster holds beyond that, and why it was not seen. */
  readonly unseen: readonly string[];
}

/** What the `render` command shows. */
export interface Listing {
  readonly clusters: readonly ListedCluster[];
  /** The clusters that did not compile, or whose entry could not be followed to its end. */
  readonly failed: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Renders each cluster, and keeps what the filter asks for. A filter that matches nothing is an error. */
export async function listClusters(
  renderer: Renderer,
  filter: ObjectFilter,
  onStart?: (cluster: string, done: number) => void,
  withLocations = false,
): Promise<Listing> {
  const picker = new ObjectPicker(filter);
  const clusters: ListedCluster[] = [];
  const failed = [...renderer.failed];
  const diagnostics = [...renderer.diagnostics];
  for (const start of renderer.starts) {
    onStart?.(start.name, clusters.length);
    const cluster = await renderer.render(start, picker.choice);
    const { name, labels, entries, foundIn } = start;
    const redactor = new Redactor([cluster], undefined, renderer.graph.derive);
    const kustomizations = picker.of(cluster).kustomizations.map(({ name, namespace, status, objects }) => ({
      name,
      namespace,
      status,
      objects: objects.map((rendered) => redactor.object(rendered)),
      ...(withLocations && {
        locations: objects.map(({ source, tree }) => locate(tree ?? renderer.workspace.tree, source)),
      }),
    }));
    clusters.push({ name, labels, entries, foundIn, kustomizations, unseen: describeGaps(cluster) });
    for (const diagnostic of cluster.diagnostics) diagnostics.push(diagnostic);
    if (!cluster.complete) failed.push(cluster.name);
  }
  diagnostics.push(...renderer.unapplied());
  // After a failure, what a filter asks for may be in the part that is missing.
  if (clusters.length > 0 && !hasErrors(diagnostics)) diagnostics.push(...picker.faults());
  return { clusters, failed, diagnostics };
}
