import { listAt, stringAt, valueAt } from '../base/data.js';
import type { Certificates } from '../base/http.js';
import type { RenderedObject } from '../cluster/model.js';
import type { RepositoryAccess } from '../oci/helm-logins.js';
import type { HelmCluster } from './model.js';
import { textIn } from './values.js';

/** An `oci://` or HTTP address, and how to reach it. */
export interface Remote extends RepositoryAccess {
  readonly url: string;
  /** The texts of pull Secrets in Docker's format. */
  readonly pullSecrets?: readonly string[];
  readonly insecure?: boolean;
  readonly timeoutSeconds: number;
  /** What the cluster gets in with, but is not known here. A refusal is then no fault of the release. */
  readonly lacking?: string;
}

export const DEFAULT_TIMEOUT_SECONDS = 60;
const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** How source-controller reaches a HelmRepository or OCIRepository. */
export function remoteOf({ object }: RenderedObject, cluster: HelmCluster): Remote {
  const { namespace = '' } = object.metadata;
  const provider = stringAt(object, ['spec', 'provider']) ?? 'generic';
  let lacking = provider === 'generic' ? undefined : `its ${provider} identity`;

  /** Reads a Secret's keys. One that is absent, encrypted or made by an operator gives nothing. */
  const secret = (name: string | undefined): ((...keys: string[]) => string | undefined) => {
    const holder = name ? cluster.find('Secret', namespace, name) : undefined;
    if (name && (holder?.object.kind !== 'Secret' || holder.unknownPaths?.length)) lacking = `Secret/${name}`;
    return (...keys) => keys.map((key) => holder && textIn(holder, key)).find((text) => typeof text === 'string');
  };
  const secretName = stringAt(object, ['spec', 'secretRef', 'name']);
  const account = stringAt(object, ['spec', 'serviceAccountName']);
  const ofAccount = account ? pullSecretsOf(cluster, namespace, account) : [];
  if (!ofAccount) lacking = `ServiceAccount/${account}`;

  const read = secret(secretName);
  const [username, password] = [read('username'), read('password')];
  // Before there was certSecretRef, certificates were in the login's Secret.
  const certificates = secret(stringAt(object, ['spec', 'certSecretRef', 'name']) ?? secretName);
  const tls: Certificates = {
    ca: certificates('ca.crt', 'caFile'),
    cert: certificates('tls.crt', 'certFile'),
    key: certificates('tls.key', 'keyFile'),
  };
  const pullSecrets = [read, ...(ofAccount ?? []).map(secret)].flatMap(
    (keys) => keys('.dockerconfigjson', '.dockercfg') ?? [],
  );
  return {
    url: stringAt(object, ['spec', 'url']) ?? '',
    insecure: valueAt(object, ['spec', 'insecure']) === true,
    passCredentials: valueAt(object, ['spec', 'passCredentials']) === true,
    timeoutSeconds: secondsIn(stringAt(object, ['spec', 'timeout']) ?? '') || DEFAULT_TIMEOUT_SECONDS,
    // An OCIRepository reads only Docker's format.
    login: username && password && object.kind === 'HelmRepository' ? { username, password } : undefined,
    pullSecrets,
    tls: tls.ca || tls.cert ? tls : undefined,
    lacking,
  };
}

function pullSecretsOf({ objects }: HelmCluster, namespace: string, name: string): string[] | undefined {
  const account = objects.find(
    ({ object: { kind, metadata } }) =>
      kind === 'ServiceAccount' && metadata.name === name && (metadata.namespace ?? namespace) === namespace,
  );
  return account && listAt(account.object, ['imagePullSecrets']).flatMap((entry) => stringAt(entry, ['name']) ?? []);
}

/** A duration such as `1m30s`, up to a day. */
function secondsIn(duration: string): number {
  let total = 0;
  for (const [, amount, unit] of duration.slice(0, 64).matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h)/g)) {
    total += Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  }
  return Math.min(total, 24 * UNIT_MS.h) / 1000;
}
