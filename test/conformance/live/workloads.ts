import { setTimeout as sleep } from 'node:timers/promises';

const DEPLOYMENTS = { apiVersion: 'apps/v1', kind: 'Deployment' };

/** No pod runs here, so this writes each Deployment's status. One whose image has the tag `broken` never rolls out. */
export function runWorkloads(client) {
  let isRunning = true;
  const loop = (async () => {
    while (isRunning) {
      for (const { metadata, spec, status } of (await client.get(DEPLOYMENTS)).items)
        if (status.observedGeneration !== metadata.generation)
          await client.patch({ ...DEPLOYMENTS, metadata }, { status: statusOf(metadata, spec) }, '/status');
      await sleep(500);
    }
  })();
  return {
    async stop() {
      isRunning = false;
      await loop;
    },
  };
}

function statusOf({ generation }, { replicas, template }) {
  const isBroken = template.spec.containers.some(({ image }) => image.endsWith(':broken'));
  const ready = isBroken ? 0 : replicas;
  const status = isBroken ? 'False' : 'True';
  return {
    observedGeneration: generation,
    replicas,
    updatedReplicas: replicas,
    readyReplicas: ready,
    availableReplicas: ready,
    conditions: [
      { type: 'Available', status },
      { type: 'Progressing', status, reason: isBroken ? 'ProgressDeadlineExceeded' : 'NewReplicaSetAvailable' },
    ],
  };
}
