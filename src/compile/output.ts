import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Diagnostic, error, FleetwrightError, hasErrors, warning } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import type { SharedProject } from '../project/model.js';
import { type ClusterFilter, isFiltered } from '../project/select.js';
import { GENERATED_FOLDER, gitSource } from '../project/source.js';
import { pathFrom } from '../workspace/tree/folder.js';
import { markedText, type OutputChange, type OutputFile, syncOutput } from '../workspace/tree/output.js';
import { joinPath, leavesRoot } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { emitYaml } from '../yaml/emit.js';
import { clusterEmitter } from './emit.js';
import type { CompiledCluster, CompiledFleet } from './model.js';
import { rootKustomization } from './source.js';

// All of a cluster's objects are in one file, so that one rename takes it from old to new.
const OBJECTS_FILE = 'objects.yaml';
const ROOT_SUFFIX = '.root.yaml';
const KUSTOMIZE_FILE = emitYaml({
  apiVersion: 'kustomize.config.k8s.io/v1beta1',
  kind: 'Kustomization',
  resources: [OBJECTS_FILE],
});

export interface WriteOptions {
  /** An absolute path; `generated` in the project by default. */
  readonly out?: string;
  /** The filter that the fleet was compiled with. Without one, the output of clusters that are gone is removed. */
  readonly filter?: ClusterFilter;
  readonly allowEmpty?: boolean;
  readonly dryRun?: boolean;
  /** It is only asked whether the output is stale. The first shard then also answers for clusters that are gone. */
  readonly check?: boolean;
}

/** Writes a compiled fleet's files. Throws, having written nothing, if the fleet has errors or a guard refuses. */
export function writeBuild(workspace: Workspace, fleet: CompiledFleet, options: WriteOptions = {}): OutputChange[] {
  if (hasErrors(fleet.diagnostics)) throw new FleetwrightError(fleet.diagnostics);
  const folder = options.out ?? join(workspace.root, GENERATED_FOLDER);
  const emptied = options.allowEmpty ? [] : fleet.clusters.filter((cluster) => wouldEmpty(cluster, folder));
  if (emptied.length > 0) {
    throw new FleetwrightError(
      emptied.map(({ name, cluster }) =>
        error(
          'would-empty-cluster',
          `this build leaves "${name}" with nothing to run, and Flux would delete all that it has`,
          {
            file: cluster.source.file,
            line: 1,
            clusters: [name],
            hint: 'Check its templates and its groups. If it is meant, add --allow-empty.',
          },
        ),
      ),
    );
  }

  const { filter, dryRun } = options;
  const fromRoot = pathFrom(workspace.root, folder);
  const committedAt = leavesRoot(fromRoot) ? GENERATED_FOLDER : fromRoot;
  const built = new Set(fleet.clusters.map(({ name }) => name));
  const isGone = filter?.shard && !options.check ? undefined : goneClusters(fleet, filter);
  const emit = clusterEmitter();
  return syncOutput({
    folder,
    owner: 'build',
    files: fleet.clusters.flatMap((cluster) => outputFilesOf(cluster, committedAt, emit)),
    mayRemove: (path) => built.has(clusterOf(path)) || Boolean(isGone?.(clusterOf(path))),
    depth: 1,
    dryRun,
  });
}

/**
 * A test for the names that no cluster has any more, if this run answers for their output. They are in no shard, so
 * the first takes them. A cluster that failed may be one of them, under a name that could not be read.
 */
export function goneClusters(
  { project, failed }: { readonly project?: SharedProject; readonly failed: readonly string[] },
  { clusters, selector, shard }: ClusterFilter = {},
): ((name: string) => boolean) | undefined {
  const isPartial = isFiltered({ clusters, selector }) || (shard?.index ?? 1) > 1;
  return project && !isPartial && failed.length === 0 ? (name) => !project.clusterNames.has(name) : undefined;
}

/** The text of a cluster's files, by their paths in `generated`, as `build` writes them. */
export function committedTexts(compiled: CompiledCluster, emit = clusterEmitter()): [path: string, text: string][] {
  return outputFilesOf(compiled, GENERATED_FOLDER, emit).map((file) => [file.path, markedText('build', file)]);
}

/** A cluster's files, by their paths in the output folder. */
function outputFilesOf(
  compiled: CompiledCluster,
  outputFolder: string,
  emit: (cluster: CompiledCluster) => string,
): OutputFile[] {
  const { name, cluster } = compiled;
  const root = { path: name + ROOT_SUFFIX, content: () => emitYaml(rootKustomization(cluster, outputFolder)) };
  return [
    { path: `${name}/${OBJECTS_FILE}`, content: () => emit(compiled) },
    { path: `${name}/kustomization.yaml`, content: () => KUSTOMIZE_FILE },
    ...(gitSource(cluster) ? [root] : []),
  ];
}

/** Cluster names hold neither a slash nor a dot. */
export function clusterOf(path: string): string {
  return path.replace(/[/.].*/s, '');
}

function wouldEmpty({ name, objects }: CompiledCluster, folder: string): boolean {
  if (objects.some(({ object }) => object.kind === 'Kustomization' || object.kind === 'HelmRelease')) return false;
  const before = join(folder, name, OBJECTS_FILE);
  return existsSync(before) && /^kind: (?:Kustomization|HelmRelease)\s*$/m.test(readFileSync(before, 'utf8'));
}

/** Where a cluster's folder is gone, Flux stops. Where it is there without its objects, Flux deletes them all. */
export function leftoverWarnings(changes: readonly OutputChange[], folder: string): Diagnostic[] {
  const gone = changes.filter(({ path, action }) => action === 'deleted' && path.endsWith(`/${OBJECTS_FILE}`));
  return gone
    .map(({ path }) => clusterOf(path))
    .filter((name) => existsSync(join(folder, name)))
    .map((name) =>
      warning('folder-left', `the cluster "${name}" is gone, but files that are not ours keep its output folder`, {
        hint: `Remove ${join(folder, name)} before you commit: Flux would delete all that the cluster runs.`,
      }),
    );
}

/** One error for all the output files that `build` would change. */
export function staleErrors(changes: readonly OutputChange[], folder: string): Diagnostic[] {
  const reasons = { created: 'is missing', updated: 'is out of date', deleted: 'is no longer part of the build' };
  const stale = changes.flatMap(({ path, action }) =>
    action === 'unchanged' ? [] : [{ path, reason: reasons[action] }],
  );
  const [first] = stale;
  if (!first) return [];
  const others = stale.length > 1 ? `, and ${count(stale.length - 1, 'more file is', 'more files are')} stale` : '';
  const file = joinPath(folder, first.path);
  return [
    error('stale-output', `${file} ${first.reason}${others}`, {
      file,
      clusters: [...new Set(stale.map(({ path }) => clusterOf(path)))],
      hint: 'Run "fleetwright build" and commit the result.',
    }),
  ];
}
