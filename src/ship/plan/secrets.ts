import { mapAt } from '../../base/data.js';
import { type Diagnostic, error, hasErrors } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { describeObject, type KubeObject } from '../../kubernetes/object.js';
import type { ClusterSecrets } from '../../secrets/fleet.js';
import type { SecretNeed } from '../../secrets/model.js';
import { resolveSecret } from '../../secrets/resolve.js';
import type { SecretStore } from '../../secrets/store.js';
import { trySecret } from '../../secrets/trial.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import { type FluxObjects, indexObjects } from '../live/health.js';
import { annotated, covers, OWNER, ownershipFaults } from '../live/ownership.js';
import { changeOf, type Merge, mergeInto, namespaceObject, type ObjectChange } from './changes.js';

/** Every API server has this one, and its UID tells the server from all others. */
const SERVER_MARK = namespaceObject('kube-system');

export interface SecretScope {
  readonly tree: FileTree;
  readonly store: SecretStore;
  readonly owner: string;
  readonly takeOver?: boolean;
}

export interface SecretPlan {
  readonly change: ObjectChange;
  /** None if the Secret must be left as it is. It holds the values. */
  readonly merge?: Merge;
  readonly diagnostics: readonly Diagnostic[];
}

function secretObject({ name, namespace, type, annotations }: SecretNeed): KubeObject {
  const labels = { 'reconcile.fluxcd.io/watch': 'Enabled', 'app.kubernetes.io/managed-by': 'fleetwright' };
  return { apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace, labels, annotations }, type };
}

/** What to read from a cluster by name: these Secrets, `others`, and the Namespaces of both and of `placed`. */
export function prerequisites(
  needs: readonly SecretNeed[],
  others: readonly KubeObject[] = [],
  placed: readonly KubeObject[] = [],
): KubeObject[] {
  const named = [...needs.map(secretObject), ...others];
  return [...indexObjects([SERVER_MARK, ...namespacesOf([...named, ...placed]), ...named]).values()];
}

function namespacesOf(objects: readonly KubeObject[]): KubeObject[] {
  return [...new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? []))].map(namespaceObject);
}

/** The Namespaces that `objects` lie in and the cluster lacks. */
export function missingNamespaces(objects: readonly KubeObject[], live: FluxObjects): KubeObject[] {
  return namespacesOf(objects).filter((namespace) => !live.has(describeObject(namespace)));
}

export function planSecrets(cluster: ClusterSecrets, live: FluxObjects, scope: SecretScope): Promise<SecretPlan[]> {
  const { tree, store, owner, takeOver } = scope;
  return Promise.all(
    cluster.needs.map(async (need): Promise<SecretPlan> => {
      const bare = secretObject(need);
      const held = live.get(describeObject(bare));
      const { data, diagnostics } = await resolveSecret(tree, need, store, held);
      const left = { change: changeOf('skipped', bare), diagnostics };
      if (!data) return left;

      const encoded = Object.fromEntries([...data].map(([key, value]) => [key, Buffer.from(value).toString('base64')]));
      const claims = held && !takeOver ? ownershipFaults([held], owner) : [];
      // Two projects may share a Secret, for as long as they agree on what it holds.
      const agrees = claims.length > 0 && covers(mapAt(held, ['data']), encoded);
      if (agrees) return { change: changeOf('unchanged', bare), diagnostics };
      const faults = [...claims, ...trySecret(tree, cluster.rendered, need, data)];
      if (hasErrors(faults)) return { ...left, diagnostics: [...diagnostics, ...faults] };
      const merge = mergeInto(held, { ...annotated(bare, { [OWNER]: owner }), data: encoded });
      return { change: changeOf(merge.action, bare), merge, diagnostics };
    }),
  );
}

export function serverOf(live: FluxObjects): unknown {
  return live.get(describeObject(SERVER_MARK))?.metadata.uid;
}

export interface Claim {
  readonly cluster: string;
  readonly server: unknown;
  readonly objects: readonly string[];
}

/** Clusters of one run whose contexts lead to one API server, where each would overwrite the other's objects. */
export function collisions(claims: readonly Claim[]): Diagnostic[] {
  return claims.flatMap((claim, index) =>
    claims.slice(0, index).flatMap((earlier) => {
      const shared =
        earlier.server === claim.server ? claim.objects.filter((name) => earlier.objects.includes(name)) : [];
      if (shared.length === 0) return [];
      const message = `"${earlier.cluster}" and "${claim.cluster}" reach the same API server, and both have ${listNames(shared, 3)}`;
      return error('same-server', message, {
        clusters: [earlier.cluster, claim.cluster],
        hint: 'Correct their metadata.context. To share a server on purpose, give each its own defaults.flux_namespace.',
      });
    }),
  );
}
