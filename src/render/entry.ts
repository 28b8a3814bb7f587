import { posix } from 'node:path';
import type { CompiledCluster, CompiledObject } from '../compile/model.js';
import { type Diagnostic, error, warning } from '../diagnostics/diagnostic.js';
import { FLUX_NAMESPACE } from '../flux/apply.js';
import { buildKustomization, buildResources, type FluxBuildOptions } from '../flux/build.js';
import type { Artifact, FluxBuild, Variable } from '../flux/model.js';
import { isFluxKustomization, type KubeObject } from '../kubernetes/object.js';
import type { InstancePart } from '../project/model.js';
import { remember } from '../tools/remember.js';
import { type FileTree, isWithin, joinPath } from '../tree/tree.js';
import { stringAt } from '../yaml/data.js';
import type { SourceRef } from '../yaml/locate.js';
import type { Artifacts } from './artifacts.js';
import type { Definition } from './kustomization.js';
import type { ClusterStart, RenderedObject, SourceName } from './model.js';
import { type Tracked, track } from './steps.js';

/** The objects that a cluster starts from. */
export interface Entry {
  readonly objects: readonly RenderedObject[];
  /** The Flux Kustomizations among them. */
  readonly roots: readonly Tracked[];
  readonly bootstrap: readonly SourceName[];
  readonly diagnostics: readonly Diagnostic[];
}

/** A template's Kustomization with more variants than this most likely differs in every cluster: keeping all would only fill memory. */
const MAX_REMEMBERED_VARIANTS = 128;

/** Reads each Kustomization once, so that the clusters that share one also share the work on it. */
export class Definitions {
  private readonly rendered = new WeakMap<RenderedObject, Tracked>();
  private readonly compiled = new Map<SourceRef, Map<KubeObject, Tracked>>();

  constructor(private readonly tree: FileTree) {}

  of(manifest: RenderedObject): Tracked {
    return remember(this.rendered, manifest, () => track(manifest));
  }

  projectEntry({ objects }: CompiledCluster): Entry {
    const roots: Tracked[] = [];
    const manifests = objects.map((compiled): RenderedObject => {
      const { object, source, role } = compiled;
      if (role !== 'kustomization') return { object, source, tree: this.tree, ...(role === 'app' && { app: true }) };
      const definition = this.ofCompiled(compiled);
      roots.push(definition);
      return definition.manifest;
    });
    return { objects: manifests, roots, bootstrap: [], diagnostics: [] };
  }

  private ofCompiled({ object, source, part }: CompiledObject): Tracked {
    const variants = remember(this.compiled, source, () => new Map());
    let definition = variants.get(object);
    if (!definition) {
      definition = track({ object, source, tree: this.tree }, part && syncedSecrets(part));
      if (variants.size < MAX_REMEMBERED_VARIANTS) variants.set(object, definition);
    }
    return definition;
  }
}

/** The Secrets that `build` adds to `substituteFrom` hold the declared names that have no inline value, and no others. */
function syncedSecrets({ part, values, flux }: InstancePart): Definition['synced'] {
  return ({ kind, name }) => {
    if (flux.substituteFrom?.some((own) => own.kind === kind && own.name === name)) return undefined;
    const secretNames = [...part.declarations.keys()].filter((declared) => !values.has(declared));
    return { values: new Map(secretNames.map((declared): [string, Variable] => [declared, {}])) };
  };
}

/** Builds a cluster's entry as Flux would if it were pointed at it. */
export function repositoryEntry(
  start: ClusterStart,
  artifacts: Artifacts,
  definitions: Definitions,
  options: FluxBuildOptions,
): Entry {
  const { sync } = start;
  if (sync?.kustomization) {
    return {
      objects: [sync.kustomization],
      roots: [definitions.of(sync.kustomization)],
      bootstrap: [sync.source],
      diagnostics: [],
    };
  }
  const { prefix } = artifacts.workspace;
  const paths = start.entries.map((entry) => joinPath(prefix, entry));
  // The user may name a file that Flux's source leaves out, such as the one that was applied by hand.
  const artifact = [artifacts.repository(), artifacts.repository(false)]
    .map((resolution) => resolution.artifact)
    .find((candidate) => paths.every((path) => candidate?.tree.kind(path)));
  if (!artifact) {
    const hint = "Give a file or folder that holds Flux Kustomizations, as a path from the repository's root.";
    const fault = error('entry-not-found', `the entry ${start.entries.join(', ')} does not exist`, { hint });
    return { objects: [], roots: [], bootstrap: [], diagnostics: [fault] };
  }

  const { objects, diagnostics } = buildEntry(artifact, paths, options);
  const roots = objects.filter(({ object }) => isFluxKustomization(object)).map((manifest) => definitions.of(manifest));
  const syncing = roots.filter((root) => syncsItself(root, prefix));
  const named = [...(sync ? [sync.source] : []), ...syncing.map(({ source }) => source)];
  const namespaces = new Set([FLUX_NAMESPACE, ...roots.map(({ namespace }) => namespace)]);
  const usual = [...namespaces].map((namespace) => ({ kind: 'GitRepository', namespace, name: FLUX_NAMESPACE }));
  return {
    objects,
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
