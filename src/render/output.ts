import { remember } from '../base/remember.js';
import type { KubeObject } from '../kubernetes/object.js';
import { type OutputChange, syncOutput } from '../workspace/tree/output.js';
import { emitYaml } from '../yaml/emit.js';
import type { ListedKustomization } from './filter.js';
import type { ListedCluster } from './listing.js';

/** Gives a Kustomization's objects as YAML documents. Most objects are the same in many clusters, and are written once. */
export function kustomizationEmitter(): (listed: ListedKustomization<KubeObject>) => string {
  const documents = new WeakMap<KubeObject, string>();
  return ({ objects }) => objects.map((object) => remember(documents, object, () => emitYaml(object))).join('---\n');
}

export interface RenderOutput {
  /** An absolute path. */
  readonly folder: string;
  /** How much the run covered. Only within that may a file of an earlier run be known to be stale. */
  readonly covers: 'everything' | 'these clusters' | 'these files';
  readonly dryRun?: boolean;
}

/** Writes `CLUSTER/NAMESPACE/KUSTOMIZATION.yaml`. The file of a Kustomization that was not rendered is left alone. */
export function writeRender(
  clusters: readonly ListedCluster[],
  { folder, covers, dryRun }: RenderOutput,
): OutputChange[] {
  const all = clusters.flatMap((cluster) =>
    cluster.kustomizations.map((listed) => ({
      listed,
      path: `${[cluster.name, listed.namespace, listed.name].map(fileName).join('/')}.yaml`,
    })),
  );
  const emit = kustomizationEmitter();
  const files = all
    .filter(({ listed }) => listed.status === 'rendered')
    .map(({ listed, path }) => ({ path, content: () => emit(listed) }));
  const known = new Set(all.map(({ path }) => path));
  const folders = new Set(clusters.map(({ name }) => fileName(name)));
  const isCovered = (path: string): boolean =>
    covers === 'everything' || (covers === 'these clusters' && folders.has(path.slice(0, path.indexOf('/'))));
  return syncOutput({
    folder,
    owner: 'render',
    files,
    mayRemove: (path) => isCovered(path) && !known.has(path),
    depth: 2,
    dryRun,
  });
}

/** Names are users' text: this keeps each to one visible folder or file, on every system. */
function fileName(name: string): string {
  return name.replace(/^\.|[^\w.-]/gu, (character) => Buffer.from(character).toString('hex').replace(/../g, '%$&'));
}
