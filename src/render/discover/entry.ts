import { posix } from 'node:path';
import type { RenderedObject } from '../../cluster/model.js';
import { type Diagnostic, error, warning } from '../../diagnostics/diagnostic.js';
import { buildResources, type FluxBuildOptions } from '../../flux/build.js';
import { FLUX_NAMESPACE, pathOf } from '../../flux/kinds/kustomization.js';
import type { SourceName } from '../../flux/kinds/source.js';
import { sourceSpec } from '../../flux/kinds/source.js';
import type { Artifact, FluxBuild } from '../../flux/model.js';
import { planOf } from '../../flux/plan.js';
import { isFluxKustomization } from '../../kubernetes/object.js';
import { findKustomizationFile } from '../../kustomize/kustomization-file.js';
import { isWithin, joinPath } from '../../workspace/tree/tree.js';
import type { ClusterStart } from '../model.js';
import type { Definition } from '../reconcile.js';
import { definitionOf } from '../reconcile.js';
import type { Artifacts } from '../sources/artifacts.js';
import { boundTo, type PathVariables } from './bootstrap.js';
import { buildFolder, type Repository } from './repository.js';

/** The objects that a cluster starts from. */
export interface Entry {
  readonly objects: readonly RenderedObject[];
  /** The Flux Kustomizations among them. */
  readonly roots: readonly Definition[];
  readonly bootstrap: readonly SourceName[];
  readonly diagnostics: readonly Diagnostic[];
  readonly build?: FluxBuild;
  readonly pathVariables?: PathVariables;
}

/** Builds a cluster's entry as Flux would if it were pointed at it. */
export function repositoryEntry(start: ClusterStart, artifacts: Artifacts, options: FluxBuildOptions): Entry {
  const { sync } = start;
  const { prefix } = artifacts.workspace;
  const paths = start.entries.map((entry) => joinPath(prefix, entry));
  let pathVariables: PathVariables | undefined;
  function bind(manifest: RenderedObject): RenderedObject {
    const bound = isFluxKustomization(manifest.object) ? boundTo(paths[0] ?? '.', manifest) : undefined;
    pathVariables ??= bound?.variables;
    return bound?.manifest ?? manifest;
  }
  if (sync?.kustomization) {
    const root = bind(sync.kustomization);
    return { objects: [root], roots: [definitionOf(root)], bootstrap: [sync.source], diagnostics: [], pathVariables };
  }
  // The user may name a file that Flux's source leaves out, such as the one that was applied by hand.
  const artifact = [artifacts.repository(), artifacts.repository({ ignore: false })]
    .map((resolution) => resolution.artifact)
    .find((candidate) => paths.every((path) => candidate?.tree.kind(path)));
  if (!artifact) {
    const hint = "Give a file or folder that holds Flux Kustomizations, as a path from the repository's root.";
    const fault = error('entry-not-found', `the entry ${start.entries.join(', ')} does not exist`, { hint });
    return { objects: [], roots: [], bootstrap: [], diagnostics: [fault] };
  }

  const build = buildEntry(artifact, paths, options);
  if (start.tenant && build.diagnostics.length === 0) return tenantEntry(start, build);
  const bound = build.objects.map(bind);
  const diagnostics = [...build.diagnostics, ...build.warnings];
  const roots = bound.filter(({ object }) => isFluxKustomization(object)).map((manifest) => definitionOf(manifest));
  const syncing = ofOneRepository(
    roots.filter((root) => syncsItself(root, paths, prefix)),
    build,
    () => artifacts.written(),
  );
  const named = [...(sync ? [sync.source] : []), ...syncing.map(({ sourceRef }) => sourceRef)];
  const namespaces = new Set([FLUX_NAMESPACE, ...roots.map(({ namespace }) => namespace)]);
  const usual = [...namespaces].map((namespace) => ({ kind: 'GitRepository', namespace, name: FLUX_NAMESPACE }));
  return {
    objects: bound,
    pathVariables,
    build,
    roots: [...new Set([...syncing, ...roots])],
    bootstrap: named.length > 0 ? named : usual,
    diagnostics: diagnostics.length > 0 || bound.some(mayMakeKustomizations) ? diagnostics : [noKustomizations(start)],
  };
}

function buildEntry(artifact: Artifact, paths: readonly string[], options: FluxBuildOptions): FluxBuild {
  const [path = '.'] = paths;
  if (paths.length > 1 || artifact.tree.kind(path) === 'file') return buildResources(artifact, paths, options);
  return buildFolder(artifact, path, options);
}

/** Stands in for the Kustomization of another repository that applies a tenant's folder, with any variables. */
function tenantEntry({ entries: [folder = '.'] }: ClusterStart, build: FluxBuild): Entry {
  const sourceRef = { kind: 'GitRepository', name: FLUX_NAMESPACE };
  // Text that Flux could not substitute shows that it is not asked to.
  const isSubstituted = !build.objects.some((built) => planOf(built).slots.some(({ fault }) => fault));
  const postBuild = isSubstituted && { postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: '' }] } };
  const object = {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name: folder === '.' ? 'tenant' : posix.basename(folder), namespace: FLUX_NAMESPACE },
    spec: { path: `./${folder}`, prune: true, sourceRef, decryption: { provider: 'sops' }, ...postBuild },
  };
  const tree = build.artifact.originTree;
  const source = { file: findKustomizationFile(tree, folder) ?? folder, document: 0, path: [] };
  const root = definitionOf({ object, source, tree }, undefined, () => ({ values: new Map(), open: true }));
  return {
    objects: [],
    build,
    roots: [root],
    bootstrap: [{ ...sourceRef, namespace: FLUX_NAMESPACE }],
    diagnostics: [],
  };
}

/** A Kustomization that applies the very file that defines it must be reading this repository. */
function syncsItself(
  { manifest: { object, source } }: Definition,
  entries: readonly string[],
  prefix: string,
): boolean {
  const path = pathOf(object);
  if (path !== '.' && entries.includes(path)) return true;
  return (
    posix.basename(source.file) === 'gotk-sync.yaml' || (path !== '.' && isWithin(path, joinPath(prefix, source.file)))
  );
}

/** A private twin of this repository may have the same folders. Ours is the one that the most Kustomizations read. */
function ofOneRepository(syncing: Definition[], { objects }: FluxBuild, written: () => Repository): Definition[] {
  const repositoryOf = ({ sourceRef: { kind, name } }: Definition): string | undefined => {
    const source = objects.find(({ object }) => object.kind === kind && object.metadata.name === name);
    return source && sourceSpec(source.object).repository;
  };
  const placed = syncing.filter(repositoryOf);
  if (new Set(placed.map(repositoryOf)).size < 2) return syncing;
  const weightOf = ({ manifest, sourceRef }: Definition): number =>
    posix.basename(manifest.source.file) === 'gotk-sync.yaml' ? Number.MAX_VALUE : written().readersOf(sourceRef);
  const [own] = placed.toSorted((left, right) => weightOf(right) - weightOf(left)).map(repositoryOf);
  return syncing.filter((root) => (repositoryOf(root) ?? own) === own);
}

function mayMakeKustomizations({ object }: RenderedObject): boolean {
  return isFluxKustomization(object) || object.kind === 'ResourceSet';
}

function noKustomizations({ entries }: ClusterStart): Diagnostic {
  return warning(
    'no-kustomizations',
    `${entries.join(', ')} holds no Flux Kustomization, so there is nothing to render`,
    {
      hint: 'Start from the file or folder that holds the objects of kustomize.toolkit.fluxcd.io.',
    },
  );
}
