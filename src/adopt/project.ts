// The project that an import goes into: where it lies, its clusters' files, its build, and what makes Flux read that.
import { posix } from 'node:path';
import { type DataMap, mapAt, stringAt } from '../base/data.js';
import { compileFleet } from '../compile/fleet.js';
import type { CompiledCluster, CompiledFleet } from '../compile/model.js';
import { committedTexts } from '../compile/output.js';
import { rootKustomization } from '../compile/source.js';
import { FleetwrightError, fail, hasErrors } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { IGNORE_FILE, withoutIgnored } from '../flux/ignore.js';
import { FLUX_NAMESPACE, pathOf } from '../flux/kinds/kustomization.js';
import { describeObject } from '../kubernetes/object.js';
import { KUSTODIAN_API } from '../project/schema/common.js';
import { GENERATED_FOLDER } from '../project/source.js';
import { type FileTree, isWithin, joinPath, leavesRoot, subtree, walkFiles } from '../workspace/tree/tree.js';
import { isProject, PROJECT_FILES, type Workspace } from '../workspace/workspace.js';
import { emitYaml } from '../yaml/emit.js';
import type { Draft } from './draft.js';
import { kustomizationFileIn, withItem } from './references.js';
import { cannotImport, type Importable, rootOf, type SurveyedCluster } from './survey.js';

const USUAL_FOLDERS = ['fleet', 'fleetwright'];
const ROOT_FILE = 'fleetwright-root.yaml';

/** `wanted`, else the repository's only project, else a new one. */
export function projectFolder(tree: FileTree, clusters: readonly SurveyedCluster[], wanted?: string): string {
  const hint = 'Name the folder of the project with --into.';
  if (wanted !== undefined) {
    const obstacle = leavesRoot(wanted) ? 'it is outside the repository' : obstacleAt(tree, clusters, wanted);
    return obstacle ? fail('cannot-import', `the project cannot go in ${wanted}: ${obstacle}`, { hint }) : wanted;
  }
  const [only, ...others] = new Set(
    [...walkFiles(tree, '.', (folder) => !/(?:^|\/)(?:\.|node_modules$)/.test(folder))]
      .filter((file) => (PROJECT_FILES as readonly string[]).includes(posix.basename(file)))
      .map((file) => posix.dirname(file)),
  );
  if (only !== undefined && others.length > 0) {
    fail('cannot-import', `this repository has several projects: ${listNames([only, ...others])}`, { hint });
  }
  return (
    only ??
    USUAL_FOLDERS.find((folder) => !obstacleAt(tree, clusters, folder)) ??
    projectFolder(tree, clusters, 'fleet')
  );
}

function obstacleAt(tree: FileTree, clusters: readonly SurveyedCluster[], folder: string): string | undefined {
  if (isProject(tree, folder)) return undefined;
  if (tree.kind(folder) === 'file' || tree.list(folder).length > 0) return 'it holds other files';
  // Flux applies every file below a path that has no kustomization.yaml, and the root can hardly be avoided if it has one.
  const covers = (path: string): boolean =>
    isWithin(path, folder) && !(path === '.' && kustomizationFileIn(tree, path));
  for (const { name, start, kustomizations } of clusters) {
    if (start.entries.some(covers)) return `the cluster ${name} starts from a folder that holds it`;
    const reader = kustomizations.find(
      ({ definition, build }) => build && !build.artifact.copiedFrom && covers(pathOf(definition.object)),
    );
    if (reader) return `${describeObject(reader.definition.object)} applies a folder that holds it`;
  }
  return undefined;
}

export function startProject(draft: Draft, folder: string, name: string): void {
  if (isProject(draft.tree, folder)) return;
  const spec = { compatibility: '1.15', defaults: { preservation: 'none' } };
  draft.write(
    joinPath(folder, PROJECT_FILES[0]),
    emitYaml({ apiVersion: KUSTODIAN_API, kind: 'Project', metadata: { name }, spec }),
  );
}

/** Compiles the project as the draft has it. Its errors are thrown, with their files named from the repository's root. */
export async function compileDraft(repository: Workspace, draft: Draft, folder: string): Promise<CompiledFleet> {
  const root = posix.join(repository.root, folder);
  const fleet = await compileFleet({
    ...repository,
    kind: 'project',
    root,
    prefix: folder,
    tree: subtree(draft.tree, folder),
  });
  const faults = fleet.diagnostics.filter(({ severity, code }) => severity === 'error' && code !== 'no-clusters');
  if (!hasErrors(faults)) return fleet;
  throw new FleetwrightError(faults.map((fault) => ({ ...fault, file: fault.file && joinPath(folder, fault.file) })));
}

export function asLabel(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 63)
    .replace(/^-|-$/g, '');
}

/** The project's name for a cluster: the one whose build its root Kustomization reads, else its own. */
export function clusterName({ cluster }: Importable): string {
  const path = stringAt(rootOf(cluster)?.definition.object, ['spec', 'path']);
  return path === undefined ? asLabel(cluster.name) : posix.basename(path);
}

export function addEntry(
  draft: Draft,
  folder: string,
  occurrence: Importable,
  entry: DataMap,
  known?: CompiledCluster,
): void {
  if (known) {
    draft.edit(joinPath(folder, known.cluster.source.file), (yaml) => withItem(yaml, ['spec', 'templates'], entry));
    return;
  }
  const { cluster, sync } = occurrence;
  const name = clusterName(occurrence);
  const file = joinPath(folder, 'clusters', name, 'cluster.yaml');
  if (draft.text(file) !== undefined) {
    cannotImport(
      occurrence,
      `${file} describes another cluster`,
      'Give the clusters distinct names in fleetwright.yaml.',
    );
  }
  const { namespace } = sync.source;
  const spec = {
    git: { source: sync.source.name, ...(folder !== '.' && { path: folder }) },
    ...(namespace !== FLUX_NAMESPACE && { defaults: { flux_namespace: namespace } }),
    templates: [entry],
  };
  const metadata = { name, ...(Object.keys(cluster.labels).length > 0 && { labels: cluster.labels }) };
  draft.write(file, emitYaml({ apiVersion: KUSTODIAN_API, kind: 'Cluster', metadata, spec }));
}

/** Writes a cluster's build and, unless the cluster has it, puts the root Kustomization where its Flux starts. */
export function connectCluster(draft: Draft, folder: string, occurrence: Importable, compiled: CompiledCluster): void {
  for (const [file, text] of committedTexts(compiled)) {
    const path = joinPath(folder, GENERATED_FOLDER, file);
    if (draft.text(path) !== text) draft.write(path, text);
  }
  if (rootOf(occurrence.cluster)) return;
  const { folder: start, serviceAccountName } = occurrence.sync;
  if (start === undefined) {
    cannotImport(
      occurrence,
      'the folder that Flux syncs is not known',
      'Name the folder of each cluster with --entry.',
    );
  }
  const root = rootKustomization(compiled.cluster, GENERATED_FOLDER);
  // Where Flux is locked down, a Kustomization that names no account may do nothing.
  const spec = { ...mapAt(root, ['spec']), ...(serviceAccountName && { serviceAccountName }) };
  const file = joinPath(start, ROOT_FILE);
  if (draft.text(file) !== undefined) cannotImport(occurrence, `${file} is in the way`, 'Give that file another name.');
  const list = kustomizationFileIn(draft.tree, start);
  draft.write(file, emitYaml({ ...root, spec }));
  if (list) draft.edit(list, (yaml) => withItem(yaml, ['resources'], ROOT_FILE));
}

/** Many repositories ignore all but a few folders. */
export function showToFlux(draft: Draft, folder: string): void {
  if (folder === '.' || withoutIgnored(draft.tree).kind(joinPath(folder, GENERATED_FOLDER))) return;
  const rules = draft.text(IGNORE_FILE) ?? '';
  const lineEnd = rules.includes('\r\n') ? '\r\n' : '\n';
  draft.write(IGNORE_FILE, `${rules.trimEnd()}${lineEnd}!/${folder}/${lineEnd}`);
}
