import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

const TIMEOUT_MS = 600_000;

/** Each group reads what the earlier ones make. */
const ORDER = [
  ['GitRepository', 'OCIRepository', 'HelmRepository', 'ResourceSetInputProvider'],
  ['ArtifactGenerator', 'HelmChart', 'ResourceSet'],
  ['Kustomization'],
  ['HelmRelease'],
];

export const readyOf = (object) => object.status?.conditions?.find(({ type }) => type === 'Ready');

/** Waits until `pending` gives an empty list. */
export async function waitFor(pending, intervalMs = 100) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (let left = await pending(); left.length > 0; left = await pending()) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${left.join('; ')}`);
    await sleep(intervalMs);
  }
}

/** Changes whenever a source gets new content. */
const artifactsOf = (objects) =>
  JSON.stringify(
    objects
      .map(({ kind, status }) => (kind === 'ArtifactGenerator' ? status?.inventory : status?.artifact))
      .filter(Boolean),
  );

/** Its outcome can change while its spec and its source stay the same. */
const readsCluster = ({ kind, spec }) =>
  kind === 'HelmRelease' || kind === 'ResourceSet' || Boolean(spec.postBuild?.substituteFrom);

const sourceOf = ({ metadata, spec: { sourceRef } }, all) =>
  all.find(
    ({ kind, metadata: { name, namespace } }) =>
      kind === sourceRef.kind && name === sourceRef.name && namespace === (sourceRef.namespace ?? metadata.namespace),
  );

/**
 * Gives a function that asks the Flux objects of one scenario to reconcile, sources first, and waits until each has an
 * outcome. Make one for each commit. Builds are slow, so it skips those that would meet the same input again.
 */
export function reconciler(client, home) {
  const objects = () => client.fluxObjects(home);
  const applied = new Map(objects().map(({ metadata, status }) => [metadata.uid, status?.lastAppliedRevision]));
  const answered = new Map();

  /** A ready Kustomization reconciles by itself when its source has a new revision, and so does a new one. */
  function isUnderWay(object, all) {
    if (object.kind !== 'Kustomization' || answered.has(object.metadata.uid) || readsCluster(object)) return false;
    const revision = sourceOf(object, all)?.status?.artifact?.revision;
    return revision && revision !== applied.get(object.metadata.uid) && readyOf(object)?.status !== 'False';
  }
  const hasMetRevision = (object, all) =>
    readyOf(object)?.status === 'False' ||
    object.status?.lastAppliedRevision === sourceOf(object, all)?.status?.artifact?.revision;

  async function reconcileKinds(kinds) {
    const token = randomUUID();
    const before = objects();
    const artifacts = artifactsOf(before);
    const inputOf = ({ metadata }) => `${metadata.generation} ${artifacts}`;
    const isDue = (object) =>
      answered.get(object.metadata.uid) !== inputOf(object) ||
      readyOf(object)?.status !== 'True' ||
      readsCluster(object);
    const due = before.filter((object) => kinds.includes(object.kind) && isActive(object) && isDue(object));
    const asked = due.filter((object) => !isUnderWay(object, before));
    for (const object of due) answered.set(object.metadata.uid, inputOf(object));
    const annotations = { 'reconcile.fluxcd.io/requestedAt': token };
    await Promise.all(asked.map((object) => client.patch(object, { metadata: { annotations } })));

    const isAmong = (list, { metadata }) => list.some((object) => object.metadata.uid === metadata.uid);
    const isUnanswered = (object, all) =>
      isAmong(asked, object)
        ? object.status?.lastHandledReconcileAt !== token
        : isAmong(due, object) && !hasMetRevision(object, all);
    await waitFor(() => {
      const all = objects();
      return all
        .filter((object) => kinds.includes(object.kind))
        .filter(
          (object) =>
            object.metadata.deletionTimestamp ||
            (isActive(object) && (isUnanswered(object, all) || isBusy(object, all))),
        )
        .map((object) => `${object.kind}/${object.metadata.name}: ${JSON.stringify(object.status?.conditions)}`);
    });
  }

  return async () => {
    for (const kinds of ORDER) await reconcileKinds(kinds);
  };
}

/** A HelmRepository of type `oci` is only an address, and has no status. */
export const isActive = ({ kind, spec }) => !spec.suspend && !(kind === 'HelmRepository' && spec.type === 'oci');

function isBusy(object, all) {
  const ready = readyOf(object);
  if (!ready || ready.status === 'Unknown' || ready.observedGeneration !== object.metadata.generation) return true;
  // A reconciliation that a new spec overtakes stamps its conditions with the new generation, but not its status.
  if (ready.status === 'True')
    return (object.status.observedGeneration ?? ready.observedGeneration) !== ready.observedGeneration;
  if (ready.reason !== 'DependencyNotReady') return false;
  // It will go on by itself, unless something that it waits for has failed.
  return object.spec.dependsOn.every(({ name }) => {
    const other = all.find(({ kind, metadata }) => kind === object.kind && metadata.name === name);
    return other && (readyOf(other)?.status === 'True' || isBusy(other, all));
  });
}
