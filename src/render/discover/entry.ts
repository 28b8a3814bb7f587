import { posix } from 'node:path';
import { stringAt } from '../../base/data.js';
import { type Diagnostic, error, warning } from '../../diagnostics/diagnostic.js';
import { FLUX_NAMESPACE } from '../../flux/apply.js';
import { buildKustomization, buildResources, type FluxBuildOptions } from '../../flux/build.js';
import type { Artifact, FluxBuild } from '../../flux/model.js';
import { isFluxKustomization } from '../../kubernetes/object.js';
import { isWithin, joinPath } from '../../workspace/tree/tree.js';
import type { ClusterStart, RenderedObject, SourceName } from '../model.js';
import type { Definition } from '../reconcile.js';
import { definitionOf } from '../reconcile.js';
import type { Artifacts } from '../sources/artifacts.js';

/** The objects that a cluster starts from. */
export interface Entry {
  readonly objects: readonly RenderedObject[];
  /** The Flux Kustomizations among them. */
  readonly roots: readonly Definition[];
  readonly bootstrap: readonly SourceName[];
  readonly diagnostics: readonly Diagnostic[];
  readonly build?: FluxBuild;
}

/** Builds a cluster's entry as Flux would if it were pointed at it. */
export function repositoryEntry(start: ClusterStart, artifacts: Artifacts, options: FluxBuildOptions): Entry {
  const { sync } = start;
  if (sync?.kustomization) {
    return {
      objects: [sync.kustomization],
      roots: [definitionOf(sync.kustomization)],
      bootstrap: [sync.source],
      diagnostics: [],
    };
  }
  const { prefix } = artifacts.workspace;
  const paths = start.entries.map((entry) => joinPath(prefix, entry));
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
  const { objects } = build;
  const diagnostics = [...build.diagnostics, ...build.warnings];
  const roots = objects.filter(({ object }) => isFluxKustomization(object)).map((manifest) => definitionOf(manifest));
  const syncing = roots.filter((root) => syncsItself(root, prefix));
  const named = [...(sync ? [sync.source] : []), ...syncing.map(({ sourceRef }) => sourceRef)];
  const namespaces = new Set([FLUX_NAMESPACE, ...roots.map(({ namespace }) => namespace)]);
  const usual = [...namespaces].map((namespace) => ({ kind: 'GitRepository', namespace, name: FLUX_NAMESPACE }));
  return {
    objects,
    build,
    roots: [...new Set([...syncing, ...roots])],
    bootstrap: named.length > 0 ? named : usual,
    diagnostics: roots.length + diagnostics.length > 0 ? diagnostics : [noKustomizations(start)],
  };
}

function buildEntry(artifact: Artifact, paths: readonly string[], options: FluxBuildOptions): FluxBuild {
  const [path = '.'] = paths;
  if (paths.length > 1 || artifact.tree.kind(path) === 'file') return buildResources(artifact, paths, options);
  const object = { apiVersion: '', kind: 'Kustomization', metadata: { name: 'entry' }, spec: { path } };
  return buildKustomization(artifact, { object, source: { file: path, document: 0, path: [] } }, options);
}

/** A Kustomization that applies the very file that defines it must be reading this repository. */
function syncsItself({ manifest: { object, source } }: Definition, prefix: string): boolean {
  const path = joinPath(stringAt(object, ['spec', 'path']) ?? '.');
  return (
    posix.basename(source.file) === 'gotk-sync.yaml' || (path !== '.' && isWithin(path, joinPath(prefix, source.file)))
  );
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
