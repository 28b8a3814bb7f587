import { posix } from 'node:path';
import { listAt, mapAt, stringAt } from '../../base/data.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { FLUX_NAMESPACE } from '../../flux/apply.js';
import { documentsIn } from '../../flux/locate.js';
import { fluxInstanceSpec } from '../../flux/version.js';
import type { KubeObject } from '../../kubernetes/object.js';
import { createKustomizer } from '../../kustomize/kustomizer.js';
import { memoryTree } from '../../workspace/tree/memory.js';
import { type FileTree, joinPath, leavesRoot } from '../../workspace/tree/tree.js';
import { toJson } from '../../yaml/json.js';
import type { Found, SourceName } from '../model.js';

/** The clusters that a file's FluxInstances sync, whether as objects or as the values of the operator's chart. */
export function operatedClusters(tree: FileTree, file: string, text: string, diagnostics: Diagnostic[]): Found[] {
  if (!text.includes('sync') || !/FluxInstance|\binstance["']?:/.test(text)) return [];
  return documentsIn(text).flatMap((data, document): Found[] => {
    const instance = fluxInstanceSpec(data);
    const sync = (field: string): string | undefined => stringAt(instance, ['sync', field]);
    if (sync('url') === undefined && sync('path') === undefined) return [];
    const namespace = stringAt(data, ['metadata', 'namespace']) ?? FLUX_NAMESPACE;
    const source = { kind: sync('kind') ?? 'GitRepository', namespace, name: sync('name') ?? namespace };
    const path = joinPath(sync('path') ?? '.');
    // An OCI artifact or a bucket may be filled from any folder, most likely one that holds this file.
    const roots = source.kind === 'GitRepository' ? ['.'] : foldersAbove(file);
    const root = leavesRoot(path)
      ? undefined
      : roots.find((folder) => tree.kind(joinPath(folder, path)) === 'directory');
    if (root === undefined) {
      const hint = 'If that cluster starts somewhere in this repository, give the place with --entry PATH.';
      diagnostics.push(
        warning('not-rendered', `a FluxInstance syncs ${path}, which is not a folder here`, { file, hint }),
      );
      return [];
    }
    const object = patchedSync(instance, source, path);
    const kustomization = object && { object, source: { file, document, path: [] }, tree };
    const folder = joinPath(root, path);
    return [{ entries: [folder], foundIn: file, folder, sync: { source, url: sync('url'), root, kustomization } }];
  });
}

/** From the root down. */
function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? ['.'] : [...foldersAbove(folder), folder];
}

/** The Kustomization that the operator makes, if the instance's patches make it change what it applies. */
function patchedSync(instance: unknown, { kind, namespace, name }: SourceName, path: string): KubeObject | undefined {
  const patches = listAt(instance, ['kustomize', 'patches']).filter(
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
  const spec = mapAt(patched?.object, ['spec']);
  return spec.postBuild || spec.patches || spec.components || spec.targetNamespace ? patched?.object : undefined;
}
