import type { RenderedObject } from '../../cluster/model.js';
import { templateSourceRef } from '../../compile/source.js';
import { FLUX_NAMESPACE } from '../../flux/kinds/kustomization.js';
import type { SourceName } from '../../flux/kinds/source.js';
import { describeSource, sourceSpec } from '../../flux/kinds/source.js';
import { specFaults } from '../../flux/kinds/spec-faults.js';
import { matchedSource } from '../discover/own-sources.js';
import { artifactGenerator } from './artifact-generator.js';
import type { Packing, Resolution } from './artifacts.js';
import { gitRepository } from './git-repository.js';
import { withIncludes } from './includes.js';
import type { SourceContext, SourceResolver } from './model.js';
import { ociRepository } from './oci-repository.js';
import { copyOfRepository } from './remotes.js';

/** By the kind of the object that is found under the source's name. Any other kind is not available offline. */
const RESOLVERS = new Map<string, SourceResolver>([
  ['ArtifactGenerator', artifactGenerator],
  ['ExternalArtifact', artifactGenerator],
  ['GitRepository', gitRepository],
  ['OCIRepository', ociRepository],
]);

const SYNCED_KINDS = new Set(['GitRepository', 'OCIRepository', 'Bucket']);

export interface ClusterSources extends Pick<SourceContext, 'artifacts' | 'outside' | 'start' | 'fluxVersion'> {
  /** Folders that stand in for sources, by `KIND/NAMESPACE/NAME` or by URL. */
  readonly mapped: ReadonlyMap<string, string>;
  /** The sources that Flux was bootstrapped with. None in a project. */
  readonly bootstrap: readonly SourceName[];
  find(kind: string, namespace: string, name: string): RenderedObject | undefined;
}

/** Gives the files of a cluster's sources, where they are this repository's or the user has supplied them. */
export function sourceResolver({
  artifacts,
  outside,
  fluxVersion,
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
    outside,
    fluxVersion,
    start,
    bootstrapSources: () =>
      (built ? [built] : bootstrap).flatMap(({ kind, namespace, name }) => find(kind, namespace, name)?.object ?? []),
    projectSource: compiled && (start.revision ? ownFiles({}) : artifacts.project(compiled, true)),
    resolve(source, definedBy) {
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
      const holder = definedBy ?? find(kind, namespace, name);
      const faults = holder ? specFaults(holder) : [];
      if (faults.length > 0) return { faults };
      const spec = holder?.object.kind === kind ? artifacts.graph.derive(sourceSpec, holder.object) : undefined;
      if (holder && resolving.has(holder)) return { unavailable: 'is made from itself' };
      if (holder) resolving.add(holder);
      const copy = folder ?? (spec && mapped.size > 0 ? copyOfRepository(mapped, spec.repository) : undefined);
      const files = filesOf(source, holder, copy, { ...spec, isGit: kind === 'GitRepository' });
      const resolution =
        holder && spec?.includes.length ? withIncludes(files, spec, holder, namespace, context) : files;
      if (holder) resolving.delete(holder);
      return resolution;
    },
  };

  function filesOf(
    source: SourceName,
    holder: RenderedObject | undefined,
    folder: string | undefined,
    packing: Packing,
  ): Resolution {
    if (folder !== undefined) return artifacts.folder(folder, packing);
    const { own } = start;
    const isOwn = own?.source && describeSource(own.source) === describeSource(source);
    if (isOwn && own.root) return { ...artifacts.folder(own.root, packing), notice: matchedSource(source, own.root) };
    if (isBootstrap(source) || (isOwn && !holder)) return ownFiles(packing);
    if (!holder) return { unavailable: 'is not among the rendered objects' };
    return RESOLVERS.get(holder.object.kind)?.(holder, source, context) ?? { unavailable: 'is not this repository' };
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
