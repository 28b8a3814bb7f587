import { valueAt } from '../base/data.js';
import { type Diagnostic, error, hasErrors, warning } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { FileTree } from '../workspace/tree/tree.js';
import { locate } from '../yaml/locate.js';
import { describeOrigin, type LookupFailure, type SecretInput, type SecretNeed } from './model.js';
import type { SecretStore } from './store.js';

export interface ResolvedSecret {
  readonly need: SecretNeed;
  /** In clear. A key that the cluster is to keep is absent; all of it is, if the Secret must be left as it is. */
  readonly data?: ReadonlyMap<string, string>;
  readonly diagnostics: readonly Diagnostic[];
}

/** Fetches what one Secret needs. `held` is that Secret as the cluster has it, which no failure may overwrite. */
export async function resolveSecret(
  tree: FileTree,
  need: SecretNeed,
  store: SecretStore,
  held: KubeObject | undefined,
): Promise<ResolvedSecret> {
  const values = new Map<string, string>();
  const diagnostics: Diagnostic[] = [];
  const lookups = await Promise.all(need.inputs.map(async (input) => ({ input, lookup: await store(input.origin) })));
  for (const { input, lookup } of lookups) {
    const { name, origin, fallback } = input;
    if ('value' in lookup) {
      values.set(name, lookup.value);
      continue;
    }
    const fault = unavailable(tree, input, lookup);
    const isHeld = (need.derive ? held : valueAt(held, ['data', name])) !== undefined;
    if (isHeld) {
      // A variable or a key file is on one machine only, so its absence is no outage.
      const isLocal = origin.type === 'env' || origin.type === 'generated';
      const kept = `${fault.message}; Secret ${need.namespace}/${need.name} keeps what it holds`;
      diagnostics.push(isLocal ? warning('secret-kept', kept, placeOf(fault)) : { ...fault, message: kept });
    } else if (fallback !== undefined) {
      values.set(name, fallback);
      diagnostics.push(warning('secret-default', `${fault.message}; its default is used`, placeOf(fault)));
    } else {
      diagnostics.push(fault);
    }
  }
  if (hasErrors(diagnostics) || values.size < (need.derive ? need.inputs.length : 1)) return { need, diagnostics };
  return { need, data: need.derive ? new Map(Object.entries(await need.derive(values, held))) : values, diagnostics };
}

export function unavailable(tree: FileTree, input: SecretInput, { reason, hint }: LookupFailure): Diagnostic {
  return error('secret-unavailable', `cannot read "${input.name}" from ${describeOrigin(input.origin)}: ${reason}`, {
    ...locate(tree, input.source),
    hint,
    sensitive: true,
  });
}

function placeOf({ file, line, column, hint, sensitive }: Diagnostic): object {
  return { file, line, column, hint, sensitive };
}
