import { posix } from 'node:path';
import { type FileTree, isWithin, walkFiles } from '../../workspace/tree/tree.js';
import { isYamlFile } from '../../yaml/file-name.js';
import { templatedClusters } from './bootstrap.js';
import { areRivals, type Group, groupRoots } from './group.js';
import { isInHiddenFolder, manifestText, VARIABLE } from './layout.js';
import type { Found } from './model.js';
import { ownSources } from './own-sources.js';
import type { Repository } from './repository.js';
import { CLUSTER_FOLDER, findRoots, type Root } from './roots.js';

const FLUX_OBJECT = /^[^#\n]*apiVersion["']?: *["']?\w+\.toolkit\.fluxcd\.io\//m;
const SUPPORTING = /^(?:apiVersion: *["']?source\.\w+\.fluxcd\.io\/|kind: *["']?(?:ConfigMap|Secret|Namespace)\b)/m;

/** The clusters that have no bootstrap file or FluxInstance here. `known` are those that have. */
export function unbootstrappedClusters(repository: Repository, known: readonly Found[]): Found[] {
  const neighbourhoods = new Set(known.map(({ folder }) => posix.dirname(folder)));
  const flux = repository.fluxFiles;
  const isNeighbour = (file: string): boolean =>
    !isInHiddenFolder(file) &&
    !known.some(({ folder }) => isWithin(folder, file)) &&
    [...neighbourhoods].some((folder) => isWithin(folder, posix.dirname(file)));
  // Most repositories have nothing beside their bootstrapped clusters, and need not pay for the search.
  const mayStart = (file: string): boolean => isNeighbour(file) && (CLUSTER_FOLDER.test(file) || flux.has(file));
  if (known.length > 0 && !repository.layout.files.some(mayStart)) return [];

  const { roots, applied } = findRoots(repository);
  const templates = new Map(roots.map((root) => [root, fromTemplate(repository, root)]));
  const plain = roots.filter(
    (root) => templates.get(root)?.length === 0 && (known.length === 0 || isNeighbour(root.file)),
  );
  const groups = groupRoots(repository, plain).filter(
    (group) => known.length === 0 || isPeer(repository, group, known),
  );
  const found = groups.map((group): Found => {
    const definitions = group.roots.flatMap(({ path }) => repository.definitions(path));
    const entries = entriesOf(repository, group, applied);
    return {
      entries,
      foundIn: definitions[0]?.file ?? group.roots[0]?.file,
      folder: group.folder,
      own: ownSources(repository, entries),
    };
  });
  return known.length > 0 ? found : [...[...templates.values()].flat(), ...found];
}

/** The clusters of a lone Kustomization whose path has variables, and names folders of further Kustomizations. */
function fromTemplate(repository: Repository, root: Root): Found[] {
  const [definition, other] = repository.definitions(root.path);
  if (!definition || other || !VARIABLE.test(definition.path)) return [];
  const found = templatedClusters(repository, definition);
  // A root inside the folder of one cluster takes that cluster's value, whatever other folders there are.
  const ownFolder = CLUSTER_FOLDER.exec(root.file)?.[0];
  if (ownFolder && found.some(({ folder }) => !isWithin(posix.dirname(ownFolder), folder))) return [];
  return found.filter(({ folder }) =>
    [...repository.layout.filesOf(folder)].some((file) => repository.fluxFiles.has(file)),
  );
}

/** Whether roots lie beside the folder of a known cluster and are shaped like it, rather than being left over. */
function isPeer(repository: Repository, { folder, roots }: Group, known: readonly Found[]): boolean {
  const { layout } = repository;
  const peers = known.filter((other) => posix.dirname(other.folder) === posix.dirname(folder));
  const isUsed = (file: string): boolean => known.some((other) => layout.filesOf(other.folder).has(file));
  const appliesSomething = ({ path }: Root): boolean =>
    repository.definitions(path).some((it) => !VARIABLE.test(it.path) && repository.targetsOf(it).length > 0);
  if (known.some((other) => isWithin(folder, other.folder))) return false;
  if (peers.length === 0 || roots.some(({ file }) => isUsed(file)) || !roots.some(appliesSomething)) return false;
  const asRoot = (peer: Found): Root => ({ path: peer.folder, file: `${peer.folder}/kustomization.yaml` });
  return CLUSTER_FOLDER.test(`${folder}/`) || peers.some((peer) => areRivals(repository, [...roots, asRoot(peer)]));
}

/** The roots, with what lies beside them to be applied with them. */
function entriesOf(
  { layout, fluxFiles }: Repository,
  { folder, roots }: Group,
  applied: ReadonlySet<string>,
): string[] {
  const loose = roots.filter(({ path, file }) => path === file);
  const isFree = (file: string): boolean => !applied.has(file) && !fluxFiles.has(file);
  const beside = [...new Set(loose.map(({ file }) => posix.dirname(file)))].flatMap((parent) => {
    // Flux is pointed at the folder of a cluster, and so applies all of it.
    const isWhole = parent !== '.' && parent === folder && layout.kustomizationIn(parent) === undefined;
    return layout.list(parent).flatMap((path) => {
      if (!layout.isFolder(path)) {
        const text = layout.text(path);
        return isFree(path) && (SUPPORTING.test(text) || (isWhole && isManifest(text))) ? path : [];
      }
      const inside = layout.files.filter((file) => isWithin(path, file));
      const isPart =
        isWhole && !isInHiddenFolder(`${path}/`) && inside.every(isFree) && layout.includersOf(path).length === 0;
      if (!isPart || !inside.some((file) => FLUX_OBJECT.test(layout.text(file)))) return [];
      return layout.kustomizationIn(path)
        ? path
        : layout.list(path).filter((file) => !layout.isFolder(file) && isManifest(layout.text(file)));
    });
  });
  return [...roots.map(({ path }) => path), ...beside];
}

/** Other tools' settings have an apiVersion and a kind too, but seldom a namespace. */
function isManifest(text: string): boolean {
  return (
    /^apiVersion:/m.test(text) &&
    /^ +namespace:|^apiVersion:.*(?:fluxcd|rbac|storage)\./m.test(text) &&
    !text.includes('{{')
  );
}

/** Whether a file, or one in a folder, holds the kind of object that a cluster without bootstrap files starts from. */
export function looksLikeEntry(tree: FileTree, path: string): boolean {
  if (tree.kind(path) === 'directory') return [...walkFiles(tree, path)].some((file) => looksLikeEntry(tree, file));
  const text = isYamlFile(path) ? manifestText(tree, path) : '';
  return FLUX_OBJECT.test(text) || SUPPORTING.test(text) || isManifest(text);
}
