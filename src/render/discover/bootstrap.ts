import { posix } from 'node:path';
import { mapAt, valueAt, withValueAt } from '../../base/data.js';
import { goPattern } from '../../base/go-pattern.js';
import { pathOf } from '../../flux/kinds/kustomization.js';
import { INLINE_VARIABLES, VARIABLE_SOURCES } from '../../flux/variables.js';
import type { KubeObject } from '../../kubernetes/object.js';
import { isWithin } from '../../workspace/tree/tree.js';
import { type Layout, VARIABLE } from './layout.js';
import type { Found } from './model.js';
import type { Definition, Repository } from './repository.js';

export function isBootstrapFile(file: string): boolean {
  return `/${file}`.endsWith('/flux-system/gotk-sync.yaml');
}

/** The clusters that a `gotk-sync.yaml` starts: its own, or one for each overlay that points it at itself. */
export function bootstrappedClusters(repository: Repository, file: string): Found[] {
  const { layout } = repository;
  const fluxFolder = posix.dirname(file);
  const folder = posix.dirname(fluxFolder);
  // Until `flux bootstrap` has run, the file is a placeholder, and the folder above is what it will sync.
  if (!/^[^#\n]*\bKustomization\b/m.test(layout.text(file))) return [{ entries: [folder], foundIn: file, folder }];

  const own = { entries: [fluxFolder], foundIn: file, folder };
  const syncOf = (path: string): Definition | undefined => repository.definitions(path).find((it) => it.file === file);
  const written = syncOf(file);
  if (!written) return [own];
  if (VARIABLE.test(written.path)) {
    const matches = templatedClusters(repository, written);
    return matches.length > 0 ? matches : [own];
  }
  const overlays = layout
    .overlaysOf(file)
    .filter((overlay) => overlay !== fluxFolder && overlay !== folder)
    .flatMap((overlay): Found[] => {
      const { path } = syncOf(overlay) ?? written;
      const isSynced = path !== folder && path !== '.' && isWithin(path, overlay);
      return isSynced ? [{ entries: [overlay], foundIn: file, folder: path }] : [];
    });
  return overlays.length === 0 || written.path === folder ? [own, ...overlays] : overlays;
}

/** The folders that a path with variables stands for, less those that are only a base of another. */
export function clusterFoldersAt(layout: Layout, path: string): string[] {
  const matches = layout.foldersMatching(path).filter((folder) => !layout.isComponent(folder));
  const included = new Set(
    matches.flatMap((folder) => [...layout.filesOf(folder)].filter((file) => !isWithin(folder, file))),
  );
  return matches.filter((folder) => {
    const own = layout.kustomizationIn(folder);
    return own ? !included.has(own) : ![...layout.filesOf(folder)].some((file) => included.has(file));
  });
}

/** A root Kustomization whose path has variables is the start of one cluster for each folder that the path can name. */
export function templatedClusters(repository: Repository, root: Definition): Found[] {
  const { manifest, source, file } = root;
  return clusterFoldersAt(repository.layout, root.path).map((folder) => {
    const found = { entries: [folder], foundIn: file, folder };
    if (!source || repository.layout.filesOf(folder).has(file)) return found;
    const object = boundTo(folder, manifest.object) ?? manifest.object;
    const kustomization = editsWhatItApplies(object) ? { ...manifest, object } : undefined;
    return {
      ...found,
      sync: { source, url: repository.gitRepositories(source.name)[0]?.url, root: '.', kustomization },
    };
  });
}

/** A Kustomization whose path has variables, with the values that make it name `folder`, if there are such. */
export function boundTo(folder: string, kustomization: KubeObject): KubeObject | undefined {
  const parts = pathOf(kustomization).split(/\$\{(\w+)[^}]*\}/);
  const pattern = parts.map((part, at) => (at % 2 ? '([^/]+)' : part.replace(/\W/g, '\\$&'))).join('');
  const values = parts.length > 1 ? goPattern(pattern)?.matcher(folder) : undefined;
  if (!values?.matches()) return undefined;
  let bound = withValueAt(kustomization, ['spec', 'path'], `./${folder}`);
  // They are not written down if they come from an object that only the cluster has.
  for (let at = 1; at < parts.length && valueAt(bound, VARIABLE_SOURCES); at += 2) {
    bound = withValueAt(bound, [...INLINE_VARIABLES, parts[at] ?? ''], values.group((at + 1) / 2));
  }
  return bound;
}

export function editsWhatItApplies(kustomization: unknown): boolean {
  const spec = mapAt(kustomization, ['spec']);
  return Boolean(spec.postBuild || spec.patches || spec.components || spec.targetNamespace);
}
