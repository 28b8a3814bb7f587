import { posix } from 'node:path';
import { listAt, stringAt } from '../../base/data.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { FLUX_NAMESPACE, pathOf } from '../../flux/kinds/kustomization.js';
import type { SourceName } from '../../flux/kinds/source.js';
import type { FluxObject } from '../../flux/model.js';
import { fluxInstanceSpec } from '../../flux/version.js';
import type { KubeObject } from '../../kubernetes/object.js';
import { createKustomizer } from '../../kustomize/kustomizer.js';
import { memoryTree } from '../../workspace/tree/memory.js';
import { joinPath } from '../../workspace/tree/tree.js';
import { toJson } from '../../yaml/json.js';
import { clusterFoldersAt, editsWhatItApplies } from './bootstrap.js';
import { foldersAbove, VARIABLE } from './layout.js';
import type { Found } from './model.js';
import type { Repository } from './repository.js';

const syncField = ({ object }: FluxObject, field: string): string | undefined =>
  stringAt(fluxInstanceSpec(object), ['sync', field]);
const syncs = (instance: FluxObject): boolean =>
  (syncField(instance, 'url') ?? syncField(instance, 'path')) !== undefined;

/** A path that is nothing but a variable, as in a template of Terraform's, could be any folder at any depth. */
function namesFolder(instance: FluxObject): boolean {
  const parts = (syncField(instance, 'path') ?? '').split(VARIABLE);
  return parts.length === 1 || /\w/.test(parts.join(''));
}

/** The clusters that FluxInstances sync, whether they are objects or the values of the operator's chart. */
export function operatedClusters(repository: Repository, diagnostics: Diagnostic[]): Found[] {
  const { layout } = repository;
  const instances = layout.files
    .filter((file) => /\bsync["']?:/.test(layout.text(file)) && /FluxInstance|\binstance["']?:/.test(layout.text(file)))
    .flatMap((file) => {
      const written = repository.objectsIn(file).filter(syncs);
      return written.length > 0 ? (patchedInstances(repository, file) ?? written) : [];
    });
  // Beside instances that have a path, one that has none is the base that they patch.
  const withPath = instances.filter((instance) => syncField(instance, 'path') !== undefined);
  return (withPath.length > 0 ? withPath : instances)
    .filter(namesFolder)
    .flatMap((instance) => clustersOf(repository, instance, diagnostics));
}

/** A file's instances as each overlay builds them, if any overlay patches an instance. */
function patchedInstances(repository: Repository, file: string): FluxObject[] | undefined {
  const { layout } = repository;
  if (!layout.files.some((other) => layout.text(other).includes('/sync/path'))) return undefined;
  const tops = layout.overlaysOf(file).filter((folder) => layout.isTop(folder));
  const built = tops.flatMap((folder) => repository.built(folder)).filter((it) => it.source.file === file && syncs(it));
  return built.length > 0 ? built : undefined;
}

function clustersOf({ layout }: Repository, instance: FluxObject, diagnostics: Diagnostic[]): Found[] {
  const { file } = instance.source;
  const namespace = stringAt(instance.object, ['metadata', 'namespace']) ?? FLUX_NAMESPACE;
  const kind = syncField(instance, 'kind') ?? 'GitRepository';
  const source = { kind, namespace, name: syncField(instance, 'name') ?? namespace };
  const path = pathOf({ spec: { path: syncField(instance, 'path') } });
  // An OCI artifact or a bucket may be filled from any folder, most likely one that holds this file.
  for (const root of kind === 'GitRepository' ? ['.'] : foldersAbove(file)) {
    const whole = joinPath(root, path);
    const folders = layout.tree.kind(whole) === 'directory' ? [whole] : clusterFoldersAt(layout, whole);
    if (folders.length === 0) continue;
    return folders.map((folder) => {
      const object = patchedSync(instance, source, posix.relative(root, folder) || '.');
      const kustomization = object && { object, source: instance.source, tree: layout.tree };
      const sync = { source, url: syncField(instance, 'url'), root, kustomization };
      return { entries: [folder], foundIn: file, folder, sync, isTemplated: folder !== whole };
    });
  }
  const hint = 'If that cluster starts somewhere in this repository, give the place with --entry PATH.';
  diagnostics.push(warning('not-rendered', `a FluxInstance syncs ${path}, which is not a folder here`, { file, hint }));
  return [];
}

/** The Kustomization that the operator makes, if the instance's patches make it change what it applies. */
function patchedSync(
  instance: FluxObject,
  { kind, namespace, name }: SourceName,
  path: string,
): KubeObject | undefined {
  const patches = listAt(fluxInstanceSpec(instance.object), ['kustomize', 'patches']).filter(
    (patch) => stringAt(patch, ['target', 'kind']) === 'Kustomization',
  );
  if (patches.length === 0) return undefined;
  const plain = {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name, namespace },
    spec: { interval: '10m', path, prune: true, sourceRef: { kind, name } },
  };
  const kustomization = { resources: ['sync.yaml'], patches };
  const [patched] = createKustomizer(memoryTree({ 'sync.yaml': toJson(plain) })).build('.', {
    kustomization,
  }).resources;
  return editsWhatItApplies(patched?.object) ? patched?.object : undefined;
}
