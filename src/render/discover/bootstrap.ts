import { posix } from 'node:path';
import { mapAt, withValueAt } from '../../base/data.js';
import { goPattern } from '../../base/go-pattern.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { pathOf, readKustomization } from '../../flux/kinds/kustomization.js';
import { describeSource, repositoryId } from '../../flux/kinds/source.js';
import type { FluxObject } from '../../flux/model.js';
import { isWithin } from '../../workspace/tree/tree.js';
import { locate } from '../../yaml/locate.js';
import { isInHiddenFolder, type Layout, VARIABLE } from './layout.js';
import type { Found } from './model.js';
import type { Repository, WrittenKustomization, WrittenSource } from './repository.js';

export function isBootstrapFile(file: string): boolean {
  return `/${file}`.endsWith('/flux-system/gotk-sync.yaml');
}

/** The clusters that a `gotk-sync.yaml` starts: its own, or one for each overlay that points it at itself. */
export function bootstrappedClusters(repository: Repository, file: string, diagnostics: Diagnostic[]): Found[] {
  const { layout } = repository;
  const fluxFolder = posix.dirname(file);
  const folder = posix.dirname(fluxFolder);
  // Until `flux bootstrap` has run, the file is a placeholder, and the folder above is what it will sync.
  if (!/^[^#\n]*\bKustomization\b/m.test(layout.text(file))) return [{ entries: [folder], foundIn: file, folder }];

  // A file that its kustomization does not list was applied once, and its objects stay in the cluster.
  const own = { entries: [isUnlisted(layout, file) ? file : fluxFolder], foundIn: file, folder };
  const syncOf = (path: string): WrittenKustomization | undefined =>
    repository.definitions(path).find((it) => it.file === file);
  const written = syncOf(file);
  if (!written) return [own];
  if (VARIABLE.test(written.path)) {
    const matches = templatedClusters(repository, written);
    return matches.length > 0 ? matches : [own];
  }
  const root = innerRoot(repository, folder, written);
  if (root !== undefined && written.source) {
    const message = `${describeSource(written.source)} is read from ${root}/, which has its name and the path asked of it`;
    const hint = 'If it is this whole repository, correct spec.path: Flux will not find it.';
    diagnostics.push(warning('source-matched', message, { ...locate(layout.tree, written.manifest.source), hint }));
    return [{ ...own, sync: { source: written.source, root } }];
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

export function isUnlisted(layout: Layout, file: string): boolean {
  return !layout.filesOf(posix.dirname(file)).has(file);
}

/** The folder that is pushed as a repository of its own, if the bootstrap file is written for that. */
function innerRoot(repository: Repository, folder: string, sync: WrittenKustomization): string | undefined {
  if (!folder.endsWith(`/${sync.path}`) || repository.targetsOf(sync).length > 0) return undefined;
  const root = folder.slice(0, -sync.path.length - 1);
  // Without the name, it is as likely that the folders were moved and the path forgotten.
  const isNamed = ({ file, url }: WrittenSource): boolean =>
    file === sync.file && posix.basename(repositoryId(url)) === posix.basename(root).toLowerCase();
  return repository.gitRepositories(sync.source?.name).some(isNamed) ? root : undefined;
}

/** The folders that a path with variables stands for, less those that are only a base of another. */
export function clusterFoldersAt(layout: Layout, path: string): string[] {
  const matches = layout
    .foldersMatching(path)
    .filter((folder) => !layout.isComponent(folder) && isInHiddenFolder(`${folder}/`) === isInHiddenFolder(`${path}/`));
  const included = new Set(
    matches.flatMap((folder) => [...layout.filesOf(folder)].filter((file) => !isWithin(folder, file))),
  );
  return matches.filter((folder) => {
    const own = layout.kustomizationIn(folder);
    return own ? !included.has(own) : ![...layout.filesOf(folder)].some((file) => included.has(file));
  });
}

/** A root Kustomization whose path has variables is the start of one cluster for each folder that the path can name. */
export function templatedClusters(repository: Repository, root: WrittenKustomization): Found[] {
  const { manifest, source, file } = root;
  return clusterFoldersAt(repository.layout, root.path).map((folder) => {
    const found = { entries: [folder], foundIn: file, folder };
    if (!source || repository.layout.filesOf(folder).has(file)) return found;
    const kustomization = editsWhatItApplies(manifest.object) ? manifest : undefined;
    return {
      ...found,
      sync: { source, url: repository.gitRepositories(source.name)[0]?.url, root: '.', kustomization },
    };
  });
}

/** What a cluster's folder shows of variables that are written down only in the cluster. */
export interface PathVariables {
  /** The objects that may hold them, as `KIND/NAMESPACE/NAME`. */
  readonly holders: readonly string[];
  readonly values: ReadonlyMap<string, string>;
}

/** A Kustomization whose path has variables, pointed at `folder`, if some values make it name that. */
export function boundTo<Manifest extends FluxObject>(
  folder: string,
  manifest: Manifest,
): { manifest: Manifest; variables: PathVariables } | undefined {
  const parts = pathOf(manifest.object).split(/\$\{(\w+)[^}]*\}/);
  const pattern = parts.map((part, at) => (at % 2 ? '([^/]+)' : part.replace(/\W/g, '\\$&'))).join('');
  const match = parts.length > 1 ? goPattern(pattern)?.matcher(folder) : undefined;
  if (!match?.matches()) return undefined;
  const { namespace, substituteFrom } = readKustomization(manifest);
  return {
    manifest: { ...manifest, object: withValueAt(manifest.object, ['spec', 'path'], `./${folder}`) },
    variables: {
      holders: substituteFrom.map((source) => describeSource({ ...source, namespace })),
      values: new Map(parts.filter((_, at) => at % 2).map((name, at) => [name, match.group(at + 1) ?? ''])),
    },
  };
}

export function editsWhatItApplies(kustomization: unknown): boolean {
  const spec = mapAt(kustomization, ['spec']);
  return Boolean(spec.postBuild || spec.patches || spec.components || spec.targetNamespace);
}
