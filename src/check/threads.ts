// Checks a large project's clusters on several threads. This one reads the whole project, and says all that concerns
// it as a whole. Each of the others reads only the shared files, and the clusters of the batches that it takes.

import { availableParallelism } from 'node:os';
import { inBatches } from '../base/group-by.js';
import type { Threads } from '../base/threads.js';
import { hasErrors } from '../diagnostics/diagnostic.js';
import { Graph } from '../graph/graph.js';
import type { OpenOptions } from '../project/open.js';
import { isFiltered } from '../project/select.js';
import type { ClusterStart, RenderOptions } from '../render/model.js';
import { uncompiledStarts } from '../render/starts.js';
import type { Workspace } from '../workspace/workspace.js';
import { BatchChecker, type BatchOptions, type Outcome } from './batch.js';

export type Job = Pick<OpenOptions, 'clusterFolders' | 'compatibility'>;

export interface CheckThreads {
  /** Threads that give their jobs to `jobChecker`, with the same workspace and options. */
  readonly pool: Threads<Job, Outcome[]>;
  /** How many to use, this one included. By default as many as pay. */
  readonly size?: number;
}

const BATCH = 32;
/**
 * Each thread builds the templates again, and V8 compiles its code again on a further core. So one pays for fewer
 * clusters where it has two cores to itself.
 */
const CLUSTERS_PER_THREAD = { withTwoCores: 250, withOneCore: 1500 };
const BYTES_PER_THREAD = 512 * 1024 * 1024;
const MAX_THREADS = 8;

function threadsFor(clusters: number, { size }: CheckThreads): number {
  if (size !== undefined) return Math.min(size, clusters);
  const cores = availableParallelism();
  const paying = Math.max(
    Math.min(clusters / CLUSTERS_PER_THREAD.withTwoCores, cores / 2),
    Math.min(clusters / CLUSTERS_PER_THREAD.withOneCore, cores),
  );
  return Math.floor(Math.min(paying, process.availableMemory() / BYTES_PER_THREAD, MAX_THREADS));
}

/** Threads would each fetch the same things, and might see different states of them. */
function isOffline({ helm, fetch, allowRemote }: RenderOptions): boolean {
  return !helm && !fetch && !allowRemote;
}

/** Has the threads start up while this one reads the project, if it is clear by now that they will be needed. */
export function startEarly({ kind, tree }: Workspace, options: RenderOptions, threads: CheckThreads): void {
  if (kind === 'project' && isOffline(options) && !isFiltered(options.filter) && !options.entries?.length)
    threads.pool.grow(threadsFor(tree.list('clusters').length, threads));
}

/** The outcome of each of the checker's clusters. */
export async function checkAll(own: BatchChecker, options: RenderOptions, threads?: CheckThreads): Promise<Outcome[]> {
  const { starts, compiler, fleet } = own.renderer;
  // Some errors, such as two clusters of one name, show only to a thread that has read every cluster.
  const isSound = compiler && ![compiler, ...compiler.clusters].some(({ diagnostics }) => hasErrors(diagnostics));
  const size = threads && isSound && isOffline(options) ? threadsFor(starts.length, threads) : 1;
  if (!threads || !compiler || size <= 1) {
    const outcomes: Outcome[] = [];
    // A plain repository's clusters are few, and may be large.
    for (const batch of inBatches(starts, compiler || fleet ? BATCH : 1)) outcomes.push(...(await own.check(batch)));
    return outcomes;
  }
  const length = Math.min(BATCH, Math.floor(starts.length / size));
  const batches = inBatches(starts, length);
  const jobs = inBatches(compiler.clusters, length).map((files) => ({
    clusterFolders: files.map(({ folder }) => folder),
    compatibility: compiler.project?.dialect,
  }));
  threads.pool.grow(size);
  return (await threads.pool.run(jobs, (index) => own.check(batches[index] as ClusterStart[]))).flat();
}

/** Does the jobs of another thread. */
export async function jobChecker(
  workspace: Workspace,
  options: BatchOptions,
): Promise<(job: Job) => Promise<Outcome[]>> {
  const { compileFleet, openCompiler } = await import('../compile/fleet.js');
  const graph = new Graph(workspace.tree);
  const fleet = await compileFleet(workspace, { clusterFolders: [] }, graph);
  const batches = await BatchChecker.open(workspace, { ...options, fleet, graph });
  return async (job) => {
    const compiler = await openCompiler(workspace, job, graph);
    return batches.check(uncompiledStarts(compiler), compiler);
  };
}
