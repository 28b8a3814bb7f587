import { type Diagnostic, inClusters, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { describeObject } from '../kubernetes/object.js';
import { findSecrets } from '../secrets/fleet.js';
import { refuseSharedLogin } from '../secrets/pull-secret.js';
import { secretStore } from '../secrets/store.js';
import type { Workspace } from '../workspace/workspace.js';
import { indexObjects } from './live/health.js';
import { ownerName } from './live/ownership.js';
import { changeOf, mergeInto, type ObjectChange, writeMerges } from './plan/changes.js';
import { collisions, missingNamespaces, planSecrets, prerequisites, serverOf } from './plan/secrets.js';
import { connect, eachCluster, refuseSharedContext, type WriteOptions } from './target.js';

export interface SecretSync {
  /** Those that need a Secret and could be written to. */
  readonly clusters: readonly { readonly name: string; readonly changes: readonly ObjectChange[] }[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Writes each Secret whose values can all be had, and leaves the others as they are. */
export async function syncSecrets(workspace: Workspace, options: WriteOptions = {}): Promise<SecretSync> {
  const { tree } = workspace;
  const fleet = await findSecrets(workspace, options);
  refuseSharedContext(fleet.clusters, options);
  refuseSharedLogin(fleet.clusters.map(({ compiled }) => compiled.cluster));
  const store = secretStore(options.requestTimeoutSeconds);
  const needy = fleet.clusters.filter(({ needs }) => needs.length > 0);

  const planned = await eachCluster(needy, 'Reading', options, async (cluster) => {
    const kubectl = connect(tree, cluster.compiled.cluster, options);
    const live = indexObjects(await kubectl.get(prerequisites(cluster.needs)));
    const owner = ownerName(fleet.project, cluster.name);
    const secrets = await planSecrets(cluster, live, { tree, store, owner, takeOver: options.takeOver });
    const merges = secrets.flatMap(({ merge }) => merge ?? []);
    const objects = merges.map(({ object }) => object);
    const namespaces = missingNamespaces(objects, live);
    return {
      name: cluster.name,
      claim: { cluster: cluster.name, server: serverOf(live), objects: objects.map(describeObject) },
      changes: [...namespaces.map((object) => changeOf('created', object)), ...secrets.map(({ change }) => change)],
      diagnostics: inClusters(
        [cluster.name],
        secrets.flatMap(({ diagnostics }) => diagnostics),
      ),
      write: () =>
        writeMerges(kubectl, [...namespaces.map((object) => mergeInto(undefined, object)), ...merges], options.dryRun),
    };
  });
  const plans = planned.flatMap(({ result }) => result ?? []);
  const clashes = collisions(plans.map(({ claim }) => claim));
  const safe = plans.filter(({ name }) => !clashes.some(({ clusters }) => clusters?.includes(name)));
  const written = await eachCluster(safe, 'Syncing', options, async ({ name, changes, write }) => {
    await write();
    return { name, changes };
  });
  return {
    clusters: written.flatMap(({ result }) => result ?? []),
    diagnostics: mergeDiagnostics([
      ...fleet.diagnostics,
      ...planned.flatMap(({ result, faults }) => result?.diagnostics ?? faults),
      ...clashes,
      ...written.flatMap(({ faults }) => faults),
    ]),
  };
}
