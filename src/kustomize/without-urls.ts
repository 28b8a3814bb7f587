import { posix } from 'node:path';
import type { DataMap, DataPath } from '../base/data.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { joinPath, relativePath } from '../workspace/tree/tree.js';
import { emitYaml } from '../yaml/emit.js';
import { fileResources, inlineResources } from './documents.js';
import type { Files } from './files.js';
import { isInline, type Kustomization, type PatchEntry } from './kustomization.js';
import type { Layer } from './kustomization-file.js';
import { looseData } from './node.js';
import { isRemote, notFetched } from './remotes.js';

const PATH_LISTS = ['resources', 'bases', 'components', 'configurations', 'crds', 'patchesStrategicMerge'] as const;
const PLUGIN_LISTS = ['generators', 'transformers', 'validators'] as const;
const ENTRY_LISTS = ['patches', 'patchesJson6902', 'replacements'] as const;

/**
 * A kustomization as the real kustomize can build it offline: a URL becomes the path of the caller's copy, or is left
 * out. Gives nothing if there is no URL to change.
 */
export function withoutUrls(files: Files, { folder, kustomization, source }: Layer): DataMap | undefined {
  if (files.session.options.allowRemote) return undefined;
  let changed = false;
  const local = (reference: string, ...at: DataPath): string[] => {
    if (!isRemote(reference)) return [reference];
    changed = true;
    const path = files.at(source(...at), () => files.resolve(folder, reference, source(...at)));
    return path === undefined ? [] : [relativePath(folder, path)];
  };

  const result: DataMap = { resources: [], ...kustomization };
  for (const name of [...PATH_LISTS, ...PLUGIN_LISTS]) {
    if (kustomization[name]) result[name] = kustomization[name].flatMap((entry, index) => local(entry, name, index));
  }
  for (const name of ENTRY_LISTS) {
    if (!kustomization[name]) continue;
    result[name] = kustomization[name].flatMap((entry: { path?: string }, index) =>
      entry.path ? local(entry.path, name, index, 'path').map((path) => ({ ...entry, path })) : [entry],
    );
  }
  for (const name of ['configMapGenerator', 'secretGenerator'] as const) {
    if (!kustomization[name]) continue;
    result[name] = kustomization[name].map((entry, index) => {
      const literals = [...(entry.literals ?? [])];
      const listed = (entry.files ?? []).flatMap((item, at) => {
        const reference = item.slice(item.indexOf('=') + 1);
        const key = item.includes('=') ? item.slice(0, item.indexOf('=')) : posix.basename(item);
        const [path] = local(reference, name, index, 'files', at);
        if (path === undefined) literals.push(`${key}=${notFetched(reference)}`);
        return path === undefined ? [] : [`${key}=${path}`];
      });
      const envs = (entry.envs ?? []).flatMap((item, at) => local(item, name, index, 'envs', at));
      return { ...entry, literals, files: listed, envs };
    });
  }
  return changed ? result : undefined;
}

/**
 * kustomize fails on a patch or a `replicas` entry that names no object. While remote objects are missing, this
 * drops those that name none of the local ones.
 */
export function withoutStrayEntries(files: Files, layer: Layer, given: DataMap, local: ReadonlySet<string>): DataMap {
  const isLocal = (name: string): boolean => [...local].some((known) => name.includes(known));
  const kept = ({ path, patch = '' }: PatchEntry): string[] | undefined => {
    const file = path ? joinPath(layer.folder, path) : undefined;
    const documents = orNothing(() =>
      file ? fileResources(files, file) : inlineResources(files, patch, layer.source()),
    );
    if (!documents || documents.every(({ id }) => isLocal(id.name))) return undefined;
    return documents.filter(({ id }) => isLocal(id.name)).map(({ node }) => emitYaml(looseData(node)));
  };
  const { patches = [], patchesStrategicMerge = [], replicas = [] } = given as Kustomization;
  return {
    ...given,
    replicas: replicas.filter(({ name = '' }) => isLocal(name)),
    patches: patches.flatMap(
      (entry) => (entry.target ? undefined : kept(entry))?.map((patch) => ({ patch })) ?? [entry],
    ),
    patchesStrategicMerge: patchesStrategicMerge.flatMap(
      (entry) => kept(isInline(entry) ? { patch: entry } : { path: entry }) ?? [entry],
    ),
  };
}
