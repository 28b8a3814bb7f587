import { mapAt, stringAt } from '../base/data.js';
import { jsonOrNothing } from '../base/json.js';
import { fail } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { Cluster } from '../project/model.js';
import { below } from '../yaml/locate.js';
import type { SecretNeed } from './model.js';

const KEY = '.dockerconfigjson';
const VARIABLES = ['REGISTRY_USERNAME', 'REGISTRY_TOKEN'] as const;

/** The login that clusters pull with. It is never the user's own, which could write and would expire. */
export function pullLogin(): { readonly username: string; readonly password: string } | undefined {
  const [username, password] = VARIABLES.map((variable) => process.env[variable]);
  return username && password ? { username, password } : undefined;
}

/** The registry that the pull login is for, unless the cluster has its cloud's identity for that. */
function pullRegistry({ resource }: Cluster): string | undefined {
  const { oci } = resource.spec;
  return oci && (oci.provider === 'generic' || oci.secret_ref !== undefined) ? oci.registry.split('/')[0] : undefined;
}

/** One registry's token must not be handed to another. */
export function refuseSharedLogin(clusters: readonly Cluster[]): void {
  const registries = new Set(clusters.flatMap((cluster) => pullRegistry(cluster) ?? []));
  if (!pullLogin() || registries.size <= 1) return;
  fail('ambiguous-registry', `REGISTRY_TOKEN is for one registry, but the clusters use ${listNames(registries)}`, {
    hint: 'Select the clusters of one registry, or unset REGISTRY_USERNAME and REGISTRY_TOKEN to keep their Secrets.',
  });
}

/** None unless the environment gives a login, or half of one: then the missing half is reported. */
export function pullSecretNeed(cluster: Cluster): SecretNeed | undefined {
  const registry = pullRegistry(cluster);
  if (registry === undefined || !VARIABLES.some((variable) => process.env[variable])) return undefined;
  const source = below(cluster.source, 'spec', 'oci', 'registry');
  return {
    name: cluster.resource.spec.oci?.secret_ref ?? cluster.defaults.oci_registry_secret_name,
    namespace: cluster.defaults.flux_namespace,
    type: 'kubernetes.io/dockerconfigjson',
    inputs: VARIABLES.map((variable) => ({ name: variable, origin: { type: 'env', variable }, source })),
    async derive(values, held) {
      const [username, password] = VARIABLES.map((variable) => values.get(variable));
      const auth = Buffer.from(`${username}:${password}`).toString('base64');
      return { [KEY]: JSON.stringify({ auths: { ...loginsIn(held), [registry]: { username, password, auth } } }) };
    },
  };
}

/** The Secret may serve other registries too. */
function loginsIn(held: KubeObject | undefined): object {
  return mapAt(jsonOrNothing(Buffer.from(stringAt(held, ['data', KEY]) ?? '', 'base64').toString()), ['auths']);
}
