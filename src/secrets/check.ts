import { type Diagnostic, inClusters, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import type { LoadOptions } from '../project/load.js';
import type { Workspace } from '../workspace/workspace.js';
import { findSecrets } from './fleet.js';
import { describeOrigin } from './model.js';
import { unavailable } from './resolve.js';
import { secretStore } from './store.js';
import { trySecret } from './trial.js';

export interface SecretReference {
  /** As in `op://vault/item/field`. */
  readonly reference: string;
  readonly resolves: boolean;
  readonly clusters: readonly string[];
}

export interface SecretCheck {
  readonly references: readonly SecretReference[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Whether every reference resolves, to a value that Flux would pass on whole. It needs no cluster. */
export async function checkSecrets(
  workspace: Workspace,
  options: LoadOptions & { readonly requestTimeoutSeconds?: number } = {},
): Promise<SecretCheck> {
  const fleet = await findSecrets(workspace, options);
  const store = secretStore(options.requestTimeoutSeconds);
  const uses = fleet.clusters.flatMap((cluster) => cluster.needs.map((need) => ({ cluster, need })));
  // Generated keys are no references, and are in the cluster alone once they have been synced.
  const fetched = await Promise.all(
    uses.map(async (use) => {
      const inputs = use.need.inputs.filter(({ origin }) => origin.type !== 'generated');
      return {
        ...use,
        lookups: await Promise.all(inputs.map(async (input) => ({ input, lookup: await store(input.origin) }))),
      };
    }),
  );

  const references = new Map<string, SecretReference>();
  const diagnostics = [...fleet.diagnostics];
  for (const { cluster, need, lookups } of fetched) {
    const values = new Map<string, string>();
    const faults: Diagnostic[] = [];
    for (const { input, lookup } of lookups) {
      if ('value' in lookup) values.set(input.name, lookup.value);
      else faults.push(unavailable(workspace.tree, input, lookup));
      const reference = describeOrigin(input.origin);
      const clusters = [...new Set(references.get(reference)?.clusters).add(cluster.name)];
      references.set(reference, { reference, resolves: 'value' in lookup, clusters });
    }
    if (!need.derive) faults.push(...trySecret(workspace.tree, cluster.rendered, need, values));
    diagnostics.push(...inClusters([cluster.name], faults));
  }
  return { references: [...references.values()], diagnostics: mergeDiagnostics(diagnostics) };
}
