import { posix } from 'node:path';
import { type Diagnostic, error } from '../../diagnostics/diagnostic.js';
import type { FluxBuildOptions } from '../../flux/build.js';
import { repositoryFiles } from '../../flux/ignore.js';
import type { Artifact } from '../../flux/model.js';
import { KUSTOMIZATION_FILE_NAMES } from '../../kustomize/kustomization-file.js';
import { joinPath } from '../../workspace/tree/tree.js';
import { isYamlFile } from '../../yaml/file-name.js';
import type { ClusterStart, Found } from '../model.js';
import { operatedClusters } from './operator.js';
import { findRoots, manifestText } from './roots.js';

export interface Discovery {
  readonly starts: readonly ClusterStart[];
  readonly diagnostics: readonly Diagnostic[];
}

/** One cluster for each entry that the user gave. */
export function givenClusters(entries: readonly string[]): Discovery {
  const paths = entries.map((entry) => {
    const path = joinPath(entry);
    return (KUSTOMIZATION_FILE_NAMES as readonly string[]).includes(posix.basename(path)) ? posix.dirname(path) : path;
  });
  const found = [...new Set(paths)].map((path) => ({
    entries: [path],
    folder: path.replace(/(?:^|\/)flux-system(?:\/gotk-sync\.yaml)?$|\.(?:ya?ml|json)$/, ''),
  }));
  return { starts: named(found), diagnostics: [] };
}

/** Finds a repository's clusters: by Flux's bootstrap files and FluxInstances, else by the outermost Kustomizations. */
export function discoverClusters(repository: Artifact, options: FluxBuildOptions): Discovery {
  const tree = repository.originTree;
  const texts = new Map<string, string>();
  for (const file of repositoryFiles(tree)) if (isYamlFile(file)) texts.set(file, manifestText(tree, file));

  const diagnostics: Diagnostic[] = [];
  const synced = [...texts].flatMap(([file, text]) =>
    `/${file}`.endsWith('/flux-system/gotk-sync.yaml')
      ? bootstrapped(file, text)
      : operatedClusters(tree, file, text, diagnostics),
  );
  const found = synced.length > 0 ? onePerFolder(synced) : findRoots(repository, texts, options, diagnostics);
  if (found.length === 0) {
    diagnostics.push(
      error('no-clusters', 'found no Fleetwright project and no Flux Kustomization here', {
        hint: 'Run in a project or a Flux repository, or name it with --project DIR. --entry PATH gives the place where Flux starts.',
      }),
    );
  }
  return { starts: named(found), diagnostics };
}

function bootstrapped(file: string, text: string): Found {
  const fluxFolder = posix.dirname(file);
  const folder = posix.dirname(fluxFolder);
  // Until `flux bootstrap` has run, the file is a placeholder, and the folder above is what it will sync.
  return { entries: [/^[^#\n]*\bKustomization\b/m.test(text) ? fluxFolder : folder], foundIn: file, folder };
}

function onePerFolder(found: readonly Found[]): Found[] {
  return found.filter(({ folder }, index) => found.findIndex((other) => other.folder === folder) === index);
}

/** Names each cluster by as much of the end of its path as tells it from the others. */
function named(found: readonly Found[]): ClusterStart[] {
  const paths = found.map(({ folder, entries }) =>
    found.filter((other) => other.folder === folder).length > 1 ? entries.join('+') : folder,
  );
  const ending = (path: string, depth: number): string => path.split('/').slice(-depth).join('/');
  return found.map(({ folder: _folder, ...start }, index) => {
    const path = paths[index] ?? '';
    let depth = 1;
    while (paths.some((other) => other !== path && ending(other, depth) === ending(path, depth))) depth++;
    return { name: path === '.' || path === '' ? 'default' : ending(path, depth), labels: {}, ...start };
  });
}
