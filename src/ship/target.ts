import pLimit from 'p-limit';
import { redactSecretData } from '../cluster/redact.js';
import { type Diagnostic, diagnosticsOf, fail, inClusters } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import { type Kubectl, kubectlFor } from '../kubernetes/kubectl.js';
import type { LoadOptions } from '../project/load.js';
import type { Cluster } from '../project/model.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { below, locate } from '../yaml/locate.js';

export const DEFAULT_CONCURRENCY = 8;

/** What every call that reaches registries, stores or clusters takes. */
export interface FleetOptions extends LoadOptions {
  /** The time limit of each request. */
  readonly requestTimeoutSeconds?: number;
  readonly onProgress?: (text: string) => void;
}

export interface AccessOptions extends FleetOptions {
  /** In place of `metadata.context`, for a single cluster. */
  readonly context?: string;
  /** How many clusters are worked on at once. */
  readonly concurrency?: number;
}

export interface WriteOptions extends AccessOptions {
  readonly dryRun?: boolean;
  /** Claim objects that belong to another project or cluster, or to Flux. */
  readonly takeOver?: boolean;
}

export function refuseSharedContext(clusters: readonly { readonly name: string }[], { context }: AccessOptions): void {
  if (context === undefined || clusters.length <= 1) return;
  const names = clusters.map(({ name }) => name);
  fail('ambiguous-context', `--context is for a single cluster, but these are selected: ${listNames(names)}`, {
    hint: 'Choose one with --cluster, or give each its own metadata.context.',
  });
}

export function contextOf(cluster: Cluster, options: AccessOptions): string | undefined {
  // kubectl reads an empty name as the current context.
  return (options.context ?? cluster.resource.metadata.context) || undefined;
}

export function connect(tree: FileTree, cluster: Cluster, options: WriteOptions): Kubectl {
  const context =
    contextOf(cluster, options) ??
    fail('no-context', `cluster "${cluster.name}" names no kubeconfig context`, {
      ...locate(tree, below(cluster.source, 'metadata')),
      hint: 'Set metadata.context, or give --context for a single cluster. The current context is never used.',
    });
  return kubectlFor(context, {
    timeoutSeconds: options.requestTimeoutSeconds,
    dryRun: options.dryRun,
    redact: redactSecretData,
  });
}

/** The result of some work, or the faults that ended it. */
interface Attempt<Result> {
  readonly result?: Result;
  readonly faults: readonly Diagnostic[];
}

export interface ClusterAttempt<Item, Result> extends Attempt<Result> {
  readonly cluster: Item;
}

export async function attempt<Result>(
  clusters: readonly string[],
  work: () => Promise<Result>,
): Promise<Attempt<Result>> {
  try {
    return { result: await work(), faults: [] };
  } catch (caught) {
    return { faults: inClusters(clusters, diagnosticsOf(caught)) };
  }
}

/** Works on several clusters at a time, and keeps their order. One's failure does not stop the others. */
export function eachCluster<Item extends { readonly name: string }, Result>(
  clusters: readonly Item[],
  doing: string,
  { concurrency = DEFAULT_CONCURRENCY, onProgress }: AccessOptions,
  work: (cluster: Item) => Promise<Result>,
): Promise<ClusterAttempt<Item, Result>[]> {
  let done = 0;
  return pLimit(concurrency).map(clusters, async (cluster) => {
    onProgress?.(`${doing} ${cluster.name} (${done} of ${clusters.length} done)`);
    const outcome = await attempt([cluster.name], () => work(cluster));
    done++;
    return { ...outcome, cluster };
  });
}
