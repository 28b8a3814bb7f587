import { count, listNames, printableLine } from '../../diagnostics/wording.js';
import type { ListedCluster, Listing } from '../../render/listing.js';
import { kustomizationEmitter } from '../../render/output.js';

/** One YAML stream, with a comment where each Kustomization begins. */
export function* clustersYaml(clusters: readonly ListedCluster[]): Generator<string> {
  const emit = kustomizationEmitter();
  for (const cluster of clusters) {
    for (const listed of cluster.kustomizations) {
      if (listed.objects.length === 0) continue;
      const heading = `Cluster ${cluster.name}, Kustomization ${listed.namespace}/${listed.name}`;
      yield `---\n# ${printableLine(heading).replace(/[\u2028\u2029]/g, ' ')}\n${emit(listed)}`;
    }
  }
}

/** What was found, what was rendered and what was not. */
export function renderSummary({ clusters, failed }: Listing): string {
  const lines = clusters.flatMap(({ name, entries, foundIn }) =>
    foundIn ? printableLine(`Found cluster ${name} in ${foundIn}; it starts from ${listNames(entries, 3)}.`) : [],
  );
  let [kustomizations, objects] = [0, 0];
  const missing = new Set(failed.map((name) => `cluster ${name} (failed)`));
  for (const cluster of clusters) {
    for (const listed of cluster.kustomizations) {
      if (listed.status === 'rendered') kustomizations++;
      else missing.add(`${listed.namespace}/${listed.name} (${listed.status})`);
      objects += listed.objects.length;
    }
  }
  lines.push(
    `Rendered ${count(objects, 'object')} of ${count(kustomizations, 'Kustomization')} in ${count(clusters.length, 'cluster')}.`,
  );
  if (missing.size > 0) lines.push(printableLine(`Not rendered: ${listNames(missing, 50)}.`));
  const partial = new Set(clusters.flatMap(({ unseen }) => unseen));
  if (missing.size === 0 && partial.size > 0) lines.push(printableLine(`Not seen: ${listNames(partial, 5)}.`));
  return lines.join('\n');
}
