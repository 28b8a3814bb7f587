import type { RenderedObject } from '../../cluster/model.js';
import { templateSourceRef } from '../../compile/source.js';
import { FLUX_NAMESPACE } from '../../flux/apply.js';
import type { SourceName } from '../../flux/kinds/source.js';
import { describeSource, sourceSpec } from '../../flux/kinds/source.js';
import type { ClusterStart } from '../model.js';
import { artifactGenerator } from './artifact-generator.js';
import type { Artifacts, Packing, Resolution } from './artifacts.js';
import { gitRepository } from './git-repository.js';
import type { SourceContext, SourceResolver } from './model.js';

/** By the kind of the object that is found under the source's name. Any other kind is not available offline. */
const RESOLVERS = new Map<string, SourceResolver>([
  ['ArtifactGenerator', artifactGenerator],
  ['GitRepository', gitRepository],
]);

const SYNCED_KINDS = new Set(['GitRepository', 'OCIRepository', 'Bucket']);

export interface ClusterSources {
  readonly artifacts: Artifacts;
  /** Folders that stand in for sources, by `KIND/NAMESPACE/NAME`. */
  readonly mapped: ReadonlyMap<string, string>;
  readonly start: ClusterStart;
  /** The sources that Flux was bootstrapped with. None in a project. */
  readonly bootstrap: readonly SourceName[];
  find(kind: string, namespace: string, name: string): RenderedObject | undefined;
}

/** Gives the files of a cluster's sources, where they are this repository's or the user has supplied them. */
export function sourceResolver({
  artifacts,
  mapped,
  start,
  bootstrap,
  find,
}: ClusterSources): SourceContext['resolve'] {
  const { compiled } = start;
  const built = compiled && { namespace: compiled.cluster.defaults.flux_namespace, ...compiled.sourceRef };
  const resolving = new Set<RenderedObject>();
  const context: SourceContext = {
    artifacts,
    start,
    bootstrapSources: () =>
      (built ? [built] : bootstrap).flatMap(({ kind, namespace, name }) => find(kind, namespace, name)?.object ?? []),
    projectSource: compiled && (start.revision ? ownFiles({}) : artifacts.project(compiled, true)),
    resolve(source) {
      const { kind, namespace, name } = source;
      const folder = mapped.size > 0 ? mapped.get(describeSource(source)) : undefined;
      const isBuilt = name === built?.name && kind === built.kind && namespace === built.namespace;
      if (isBuilt && folder === undefined && context.projectSource) return context.projectSource;
      if (
        compiled?.cluster.pin &&
        folder === undefined &&
        name === templateSourceRef(compiled.cluster, { isOwn: true }).name
      ) {
        return artifacts.project(compiled, false);
      }
      const holder = find(kind, namespace, name);
      const spec = holder?.object.kind === kind ? artifacts.graph.derive(sourceSpec, holder.object) : undefined;
      const resolution = filesOf(source, holder, folder, { ...spec, isGit: kind === 'GitRepository' });
      return spec?.included.length ? { ...resolution, included: spec.included } : resolution;
    },
  };

  function filesOf(
    source: SourceName,
    holder: RenderedObject | undefined,
    folder: string | undefined,
    packing: Packing,
  ): Resolution {
    if (folder !== undefined) return artifacts.folder(folder, packing);
    if (isBootstrap(source)) return ownFiles(packing);
    if (!holder) return { unavailable: 'is not among the rendered objects' };
    if (resolving.has(holder)) return { unavailable: 'is generated from itself' };
    resolving.add(holder);
    const resolution = RESOLVERS.get(holder.object.kind)?.(holder, source, context);
    resolving.delete(holder);
    return resolution ?? { unavailable: 'is not this repository' };
  }

  function ownFiles(packing: Packing): Resolution {
    const { revision, sync } = start;
    if (revision?.unavailable) return revision;
    if (compiled && start.revision && !revision?.commit) return artifacts.project(compiled, true);
    return sync && sync.root !== '.'
      ? artifacts.folder(sync.root, packing)
      : artifacts.repository(packing, revision?.commit);
  }

  function isBootstrap({ kind, namespace, name }: SourceName): boolean {
    if (!SYNCED_KINDS.has(kind)) return false;
    if (bootstrap.length === 0) return name === FLUX_NAMESPACE && namespace === FLUX_NAMESPACE;
    return bootstrap.some((source) => source.name === name && source.namespace === namespace);
  }

  return context.resolve;
}
