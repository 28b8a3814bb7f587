import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { loadAll } from 'js-yaml';
import { mustRun } from '../../support/cli.js';
import { readTree } from '../../support/files.js';
import { hashOf, withoutPorts } from '../recording.js';
import { openRepository } from '../repository.js';
import { AGE_SECRET, SYNC_FILE } from '../scenarios/parts.js';
import { observer } from './observe.js';
import { reconciler } from './reconcile.js';

const MAX_ROUNDS = 10;

/** Takes a scenario's steps in a cluster, and gives the run. See recording.ts for its form. */
export async function record(scenario, { client, versions }, servers) {
  const home = scenario.name;
  await client.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: home } });
  const sops = sealer(client, home);
  const repository = openRepository(scenario, servers, sops.seal);
  const observe = observer(client, home);
  const stable = stabiliser(servers);
  const root = {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { namespace: home, name: 'flux-system' },
  };

  /** Reconciles until a whole round changes nothing. */
  async function settle() {
    const reconcile = reconciler(client, home);
    let last;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      await reconcile();
      const state = stable(await observe());
      if (isDeepStrictEqual(state, last)) return state;
      last = state;
    }
    throw new Error(`The cluster keeps changing:\n${JSON.stringify(last)}`);
  }

  const steps = [];
  for (const step of scenario.steps) {
    // Holding the parent back makes its children meet the new files while they still have their old spec.
    if (step.filesFirst) await client.patch(root, { spec: { suspend: true } });
    await repository.take(step);
    if (step.filesFirst) {
      await settle();
      await client.patch(root, { spec: { suspend: null } });
    }
    if (steps.length === 0)
      for (const object of loadAll(readTree(repository.folder)[SYNC_FILE]))
        await client.apply(object, 'kustomize-controller');
    steps.push(await settle());
  }
  return { versions, ...(sops.sealed.length > 0 && { sealed: sops.sealed }), steps };
}

/** Encrypts with a new age key, which only the cluster keeps. */
function sealer(client, home) {
  const sealed = [];
  let recipient;
  async function seal(text, { path, only }) {
    if (!recipient) {
      const key = await mustRun('age-keygen', []);
      recipient = /^# public key: (\S+)/m.exec(key)[1];
      const metadata = { namespace: home, name: AGE_SECRET };
      await client.apply({ apiVersion: 'v1', kind: 'Secret', metadata, stringData: { 'test.agekey': key } });
    }
    const flags = [
      '--age',
      recipient,
      '--filename-override',
      basename(path),
      ...(only ? ['--encrypted-regex', only] : []),
    ];
    sealed.push(
      await mustRun('sops', ['encrypt', ...flags], { input: text, env: { SOPS_DISABLE_VERSION_CHECK: '1' } }),
    );
    return sealed.at(-1);
  }
  return { seal, sealed };
}

/** Gives a function that takes out of a state what differs from run to run. */
function stabiliser(servers) {
  const seen = new Map();
  const serial = (scope, value) => {
    seen.set(scope, (seen.get(scope) ?? new Set()).add(value));
    return [...seen.get(scope)].indexOf(value) + 1;
  };
  const entryOf = (id, { uid, release, held, ...entry }) => {
    const [name, installed] = release?.split('@') ?? [];
    const wasReleased = entry.manifest && held;
    return {
      uid: uid && serial(id, uid),
      ...entry,
      release: release && `${name}#${serial(name, installed)}`,
      held: wasReleased ? hashOf(held) : held,
    };
  };
  const messageOf = (message) =>
    message
      .replace(/\/[\w/-]*\/[\w-]+-\d{5,}/g, '')
      .replace(/sha1:[0-9a-f]{40}/g, 'COMMIT')
      .slice(0, 400);
  const mapValues = (map, change) =>
    Object.fromEntries(Object.entries(map).map(([id, value]) => [id, change(value, id)]));
  return (state) => {
    const { objects, refused } = withoutPorts(state, servers);
    return JSON.parse(
      JSON.stringify({
        objects: mapValues(objects, (entry, id) => entryOf(id, entry)),
        refused: mapValues(refused, messageOf),
      }),
    );
  };
}
