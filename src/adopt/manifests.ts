// Which folders go into the template. A folder goes whole or not at all: Flux may build the new commit with the old
// path, and if a part of the folder were left, that build would work and prune the rest.
import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { listAt, stringAt } from '../base/data.js';
import { allObjects } from '../cluster/model.js';
import { pathOf } from '../flux/kinds/kustomization.js';
import { describeObject } from '../kubernetes/object.js';
import { isKustomizationFile } from '../kustomize/kustomization-file.js';
import { type FileTree, isWithin, joinPath, readText, relativePath, walkFiles } from '../workspace/tree/tree.js';
import { parseYaml } from '../yaml/parse.js';
import type { Draft } from './draft.js';
import { withMovedPaths } from './references.js';
import { cannotImport, type Importable, type SurveyedCluster } from './survey.js';

export interface Manifests {
  /** The Kustomization's own folders, and the bases that nothing else reads. None lies within another. */
  readonly folders: readonly string[];
  /** What still needs the old folders, so that they can only be copied. */
  readonly neededBy?: string;
}

/** A path that something reads or, if it is a folder, may read anything below. */
interface Use {
  readonly path: string;
  readonly by: string;
}

export function findManifests(
  tree: FileTree,
  occurrences: readonly Importable[],
  clusters: readonly SurveyedCluster[],
): Manifests {
  const uses = otherUses(tree, occurrences, clusters);
  const userOf = (folder: string): string | undefined => uses.find(({ path }) => isWithin(folder, path))?.by;
  const own = occurrences.map(({ folder }) => folder);
  // Components are made to be shared, so they stay even while only one app has them.
  const bases = [...new Set(occurrences.flatMap(({ build }) => [...build.inputs]))]
    .filter((file) => isKustomizationFile(file) && tree.kind(file) === 'file' && !isComponent(tree, file))
    .map((file) => posix.dirname(file))
    .filter((folder) => folder !== '.' && userOf(folder) === undefined);
  const all = [...new Set([...own, ...bases])];
  const folders = all.filter((folder) => !all.some((other) => other !== folder && isWithin(other, folder)));
  return { folders, neededBy: own.map(userOf).find(Boolean) ?? generatorLeftEmpty(tree, folders, clusters) };
}

function isComponent(tree: FileTree, file: string): boolean {
  return parseYaml(readText(tree, file) ?? '', file).some((data) => stringAt(data, ['kind']) === 'Component');
}

function otherUses(tree: FileTree, occurrences: readonly Importable[], clusters: readonly SurveyedCluster[]): Use[] {
  const imported = new Set(occurrences.map(({ kustomization }) => kustomization));
  const others = new Set(
    clusters.flatMap(({ kustomizations }) => kustomizations.filter((each) => !imported.has(each))),
  );
  const built = [...others].flatMap(({ definition: { object }, build, status }) => {
    const files = [...(build?.inputs ?? [])].filter((path) => !path.startsWith('../') && tree.kind(path) === 'file');
    // One that is not rendered may still read its path in this repository.
    const paths = status === 'rendered' ? files : [...files, pathOf(object)];
    return paths.map((path) => ({ path, by: describeObject(object) }));
  });
  const charts = clusters.flatMap(allObjects).flatMap(({ object }) => {
    const spec = object.kind === 'HelmChart' ? ['spec'] : ['spec', 'chart', 'spec'];
    if (stringAt(object, [...spec, 'sourceRef', 'kind']) !== 'GitRepository') return [];
    const paths = [stringAt(object, [...spec, 'chart']), ...listAt(object, [...spec, 'valuesFiles'])];
    return paths.map((path) => ({ path: joinPath(String(path)), by: describeObject(object) }));
  });
  const entries = clusters.flatMap(({ name, start, entry }) =>
    [...start.entries, ...entry.map(({ source }) => source.file)]
      .filter((path) => tree.kind(path) !== undefined)
      .map((path) => ({ path, by: `the cluster ${name}` })),
  );
  return [...built, ...charts, ...entries];
}

/** An ArtifactGenerator fails as a whole once one of its rules matches nothing. */
function generatorLeftEmpty(
  tree: FileTree,
  folders: readonly string[],
  clusters: readonly SurveyedCluster[],
): string | undefined {
  const generators = clusters.flatMap(allObjects).filter(({ object }) => object.kind === 'ArtifactGenerator');
  const losesAll = (rule: unknown): boolean => {
    const pattern = joinPath((stringAt(rule, ['from']) ?? '').replace(/^@[^/]*\//, ''));
    const { base } = picomatch.scan(pattern);
    const isMatch = picomatch([pattern, `${pattern}/**`], { dot: true });
    const files = (tree.kind(base) === 'file' ? [base] : [...walkFiles(tree, base || '.')]).filter((file) =>
      isMatch(file),
    );
    return files.length > 0 && files.every((file) => folders.some((folder) => isWithin(folder, file)));
  };
  const found = generators.find(({ object }) =>
    listAt(object, ['spec', 'artifacts']).some((output) => listAt(output, ['copy']).some(losesAll)),
  );
  return found && describeObject(found.object);
}

/** Gives each path's place once the folders are in the template. Several keep their layout, and one becomes `app`. */
export function placement({ folders }: Manifests, templateFolder: string): (path: string) => string {
  let common = folders[0] ?? '.';
  while (!folders.every((folder) => isWithin(common, folder))) common = posix.dirname(common);
  const target = folders.length === 1 ? `${templateFolder}/app` : templateFolder;
  return (path) =>
    folders.some((folder) => isWithin(folder, path)) ? joinPath(target, relativePath(common, path)) : path;
}

export function moveManifests(
  draft: Draft,
  { folders, neededBy }: Manifests,
  moved: (path: string) => string,
  { root, occurrence }: { readonly root: string; readonly occurrence: Importable },
): void {
  const { tree } = draft;
  for (const file of folders.flatMap((folder) => [...walkFiles(tree, folder)])) {
    if (realpathSync.native(join(root, file)) !== join(root, file)) {
      cannotImport(occurrence, `${file} is reached through a symbolic link`, 'Put the files themselves there first.');
    }
    draft.write(moved(file), tree.read(file) ?? '', file);
    if (isKustomizationFile(file)) draft.edit(moved(file), (yaml) => withMovedPaths(yaml, file, moved));
    if (neededBy === undefined) draft.write(file, null);
  }
}
