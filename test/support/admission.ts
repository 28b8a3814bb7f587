import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseYaml } from '../../src/yaml/parse.js';

export const checkFixture = (name) =>
  parseYaml(readFileSync(new URL(`../fixtures/check/${name}`, import.meta.url), 'utf8'), name);

const apiVersion = 'admissionregistration.k8s.io/v1';

/** `on('apps', 'deployments')` is a policy's `matchConstraints`. */
export const on = (group, resource, more = {}) => ({
  resourceRules: [{ apiGroups: [group], apiVersions: ['*'], operations: ['CREATE', 'UPDATE'], resources: [resource] }],
  ...more,
});

/** A ValidatingAdmissionPolicy on Deployments, unless `spec` says otherwise. */
export const policy = (name, expression, spec = {}) => ({
  apiVersion,
  kind: 'ValidatingAdmissionPolicy',
  metadata: { name },
  spec: { matchConstraints: on('apps', 'deployments'), validations: [{ expression }], ...spec },
});

export const binding = (name, spec = {}) => ({
  apiVersion,
  kind: 'ValidatingAdmissionPolicyBinding',
  metadata: { name },
  spec: { policyName: name, validationActions: ['Deny'], ...spec },
});

export const namespace = (name, labels) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } });

export const deployment = (name, pod = {}, metadata = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name, namespace: 'default', ...metadata },
  spec: {
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name: 'main', image: 'registry.example.com/web:1.0' }], ...pod },
    },
  },
});

/** Sends objects to a server of `startApiServer` as Flux does, with server-side apply. */
export function applier(server) {
  const resources = new Map();
  const pathOf = (version) => (version === 'v1' ? '/api/v1' : `/apis/${version}`);
  async function resourceOf({ apiVersion, kind }) {
    // Discovery lists a kind a moment after its CRD is made.
    for (let attempt = 0; !resources.get(apiVersion + kind); attempt++) {
      if (attempt > 0) await sleep(100);
      const { body } = await server.request('GET', pathOf(apiVersion));
      resources.set(
        apiVersion + kind,
        body.resources?.find((each) => each.kind === kind && !each.name.includes('/')),
      );
    }
    return resources.get(apiVersion + kind);
  }
  async function send(object, query) {
    const resource = await resourceOf(object);
    const scope = resource.namespaced ? `/namespaces/${object.metadata.namespace}` : '';
    const path = `${pathOf(object.apiVersion)}${scope}/${resource.name}/${encodeURIComponent(object.metadata.name)}`;
    const answer = await server.request(
      'PATCH',
      `${path}?fieldManager=test${query}`,
      object,
      'application/apply-patch+yaml',
    );
    return { ...answer, objection: answer.status < 300 ? undefined : answer.body.message };
  }
  const dryRun = (object) => send(object, '&dryRun=All');
  let rounds = 0;
  async function create(...objects) {
    for (const object of objects) {
      const { objection } = await send(object, '');
      if (objection) throw new Error(objection);
    }
  }
  /** The server takes up policies a moment after they are made, so this waits for one that is made last. */
  async function enforce(...objects) {
    const name = `ready-${rounds++}`;
    await create(...objects);
    await create(
      policy(name, `object.metadata.name != '${name}'`, { matchConstraints: on('', 'serviceaccounts') }),
      binding(name),
    );
    const probe = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace: 'default' } };
    while (!(await dryRun(probe)).objection?.includes(`'${name}'`)) await sleep(200);
  }
  return { dryRun, create, enforce };
}
