import { posix } from 'node:path';
import { remember } from '../../base/remember.js';
import { isWithin } from '../../workspace/tree/tree.js';
import { isInHiddenFolder } from './layout.js';
import type { Repository, WrittenKustomization } from './repository.js';

/** By convention, each file or folder directly in a `clusters` folder belongs to another cluster. */
export const CLUSTER_FOLDER = /^(?:.*\/)?clusters\/[^/]+?(?=\/|\.ya?ml$)/;

const TEST_DATA = /(?:^|\/)(?:test-?data|fixtures?)\//;

/** Flux Kustomizations that come together: a kustomize folder that no other includes, or a file that none lists. */
export interface Root {
  readonly path: string;
  /** The file itself, or the folder's kustomization file. */
  readonly file: string;
}

export interface Roots {
  /** Those that no Flux Kustomization here applies, less those that are more likely unused than a cluster's start. */
  readonly roots: readonly Root[];
  /** The files that some Flux Kustomization may apply. */
  readonly applied: ReadonlySet<string>;
}

/** The candidates whose Kustomizations may apply each file. */
type Appliers = Map<string, Set<Root>>;

/** Finds what something outside the repository must apply: a person, Terraform or a cloud's Flux extension. */
export function findRoots(repository: Repository): Roots {
  // Tests and archives are left out, or a real cluster's start that they apply would not count as a root.
  const written = candidates(repository);
  const current = written.filter(({ file }) => !isInHiddenFolder(file) && !TEST_DATA.test(file));
  const all = current.length > 0 ? current : written;
  const holdsFlux = new Set(all.map(({ file }) => file));
  const appliers: Appliers = new Map();
  const parents: WrittenKustomization[] = [];
  const installers = new Set<Root>();
  for (const root of all) {
    for (const definition of definitionsIn(repository, root)) {
      for (const folder of repository.targetsOf(definition)) {
        const files = repository.layout.filesOf(folder);
        // Where a folder holds the Kustomization that applies it, another folder with that one only installs it.
        if (files.has(definition.file) && repository.layout.isTop(folder)) {
          if (folder !== root.path) installers.add(root);
          continue;
        }
        for (const file of files) remember(appliers, file, () => new Set()).add(root);
        if ([...files].some((file) => file !== root.file && holdsFlux.has(file))) parents.push(definition);
      }
    }
  }
  const startsItself = (root: Root): boolean =>
    repository.definitions(root.path).some((it) => repository.targetsOf(it).includes(root.path));
  const inClusters = (file: string): boolean => CLUSTER_FOLDER.test(file) && holdsFlux.has(file);
  // Each test drops the less likely roots, unless that would leave none.
  const roots = [
    (root: Root) => !installers.has(root) || startsItself(root),
    ({ file, path }: Root) =>
      inClusters(file) || repository.definitions(path).some((it) => repository.filesOf(it).some(inClusters)),
    (root: Root) => !parents.some((parent) => leavesOut(repository, parent, root)),
  ].reduce(
    (left, isLikely) => (left.some(isLikely) ? left.filter(isLikely) : left),
    outermost(all, appliers).filter((root) => isWhole(repository, root)),
  );
  return { roots, applied: new Set(appliers.keys()) };
}

function candidates(repository: Repository): Root[] {
  const { layout, fluxFiles } = repository;
  const paths = [...fluxFiles].flatMap((file) => {
    const overlays = layout.overlaysOf(file);
    if (overlays.length > 0)
      return overlays.filter((folder) => layout.isTop(folder) || isPatchedByNeighbour(repository, folder));
    return layout.isPatch(file) || layout.kustomizationIn(posix.dirname(file)) === file ? [] : file;
  });
  // A file that the kustomization beside it, or above it, does not list is switched off.
  const listing = [...new Set(paths)].filter((path) => layout.isFolder(path));
  const isOff = (path: string): boolean =>
    !layout.isFolder(path) && listing.some((folder) => (folder === '.' ? !path.includes('/') : isWithin(folder, path)));
  return [...new Set(paths)]
    .filter((path) => !isOff(path))
    .map((path) => ({ path, file: layout.kustomizationIn(path) ?? path }));
}

/**
 * Whether a folder is a cluster although its neighbour is an overlay of it, as when `staging` patches `production`.
 * The sign is that the neighbour replaces paths which are named after the folder.
 */
function isPatchedByNeighbour(repository: Repository, folder: string): boolean {
  const name = posix.basename(folder);
  const isCopied = repository.layout
    .includersOf(folder)
    .some((overlay) => posix.dirname(overlay) === posix.dirname(folder) && repository.layout.isTop(overlay));
  if (!isCopied || /base|common|shared|default|template/i.test(name)) return false;
  const pathsOf = (path: string): string[] => repository.definitions(path).map((definition) => definition.path);
  const replaced = pathsOf(folder).filter((path) =>
    repository.layout.includersOf(folder).every((overlay) => !pathsOf(overlay).includes(path)),
  );
  return replaced.some((path) => path.split('/').includes(name));
}

/** A patch may point a Kustomization elsewhere. Other folders are not built, since most of them are not roots. */
function definitionsIn(repository: Repository, { path, file }: Root): readonly WrittenKustomization[] {
  const { layout, fluxFiles } = repository;
  if (/^(?:patches|replacements)/m.test(layout.text(file))) return repository.definitions(path);
  return [...layout.filesOf(path)].flatMap((inner) => (fluxFiles.has(inner) ? repository.definitions(inner) : []));
}

/** Those that no other applies; and of those that only apply each other, enough to reach the rest. */
function outermost(all: readonly Root[], appliers: Appliers): Root[] {
  const parentsOf = (root: Root): Root[] => [...(appliers.get(root.file) ?? [])].filter((other) => other !== root);
  const children = new Map<Root, Root[]>();
  for (const root of all) for (const parent of parentsOf(root)) remember(children, parent, () => []).push(root);
  const reached = new Set<Root>();
  const reach = (root: Root): boolean => {
    if (reached.has(root)) return false;
    reached.add(root);
    children.get(root)?.forEach(reach);
    return true;
  };
  const unapplied = all.filter((root) => parentsOf(root).length === 0);
  unapplied.forEach(reach);
  return [...unapplied, ...all.filter(reach)];
}

/** Whether a root has a real Kustomization. Patches and other tools' templates look like one, but name no source. */
function isWhole(repository: Repository, { path }: Root): boolean {
  const { layout, fluxFiles } = repository;
  // A file that is not YAML may be the start of a cluster, and building it says what is wrong.
  const isBroken = (file: string): boolean =>
    fluxFiles.has(file) && layout.documents(file).length === 0 && !/\{[{%]/.test(layout.text(file));
  return repository.definitions(path).some(({ source }) => source) || [...layout.filesOf(path)].some(isBroken);
}

/** A Kustomization among another's children, which that one does not list, is switched off. */
function leavesOut(repository: Repository, parent: WrittenKustomization, root: Root): boolean {
  if (parent.path === '.' || posix.dirname(parent.file) === posix.dirname(root.file)) return false;
  return repository
    .targetsOf(parent)
    .some((folder) => isWithin(folder, root.file) && !repository.layout.filesOf(folder).has(root.file));
}
