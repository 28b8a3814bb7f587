import { join } from 'node:path';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { podSecurityBreaches, podSecurityLevel } from '../src/admission/pod-security.js';
import { Policy } from '../src/admission/policy.js';
import { AdmissionRequest } from '../src/admission/request.js';
import { formatPath, isMap, withValueAt } from '../src/base/data.js';
import { customKind, describeKind } from '../src/kubernetes/schema/catalog.js';
import { validateObject } from '../src/kubernetes/schema/validate.js';
import { parseYaml } from '../src/yaml/parse.js';
import { applier, binding, checkFixture, deployment, namespace, policy } from './support/admission.js';
import { API_SERVER_PROGRAMS, startApiServer } from './support/api-server.js';
import { checkRepository, folder } from './support/check.js';
import { readTree } from './support/files.js';
import { lacks } from './support/programs.js';

const [CRD] = checkFixture('widget-crd.yaml');
const GOOD = checkFixture('good-objects.yaml');

function requestOf(object) {
  const crd = object.kind === 'Widget' ? customKind(CRD.spec) : undefined;
  return new AdmissionRequest(object, describeKind(object.apiVersion, object.kind, crd));
}

/** Where a view differs from what the server stores. A field that the view calls unknown may hold anything. */
function differences(view, stored, path = []) {
  if (Array.isArray(stored) && view?.length === stored.length)
    return stored.flatMap((item, index) => differences(view[index], item, [...path, index]));
  if (!isMap(stored) || !(view instanceof Map)) {
    const value = typeof view === 'bigint' ? Number(view) : view;
    return value === stored ? [] : [`${formatPath(path)} is ${String(value)}, not ${JSON.stringify(stored)}`];
  }
  const known = (read) => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  const keys = new Set([...Object.keys(stored), ...known(() => [...view.keys()])]);
  return [...keys].flatMap((key) => known(() => differences(view.get(key), stored[key], [...path, key])));
}

/** An object, and a copy of it for each field left out, each list with its first item twice, and each other choice. */
function variants(object, root) {
  const edits = (value, schema, path) => {
    if (typeof value !== 'object') return (schema?.choices ?? []).slice(0, 9).map((choice) => [path, choice]);
    if (Array.isArray(value))
      return [
        [path, [value[0], ...value]],
        ...value.flatMap((item, index) => edits(item, schema?.items, [...path, index])),
      ];
    return Object.entries(value ?? {}).flatMap(([key, child]) => [
      [[...path, key], undefined],
      ...edits(child, schema?.field(key), [...path, key]),
    ]);
  };
  const all = edits(object.spec, root.field('spec'), ['spec']);
  return [object, ...all.map(([path, value]) => withValueAt(object, path, value))];
}

/** Set GATEWAY_API to a checkout of kubernetes-sigs/gateway-api, and its CRDs and examples are compared too. */
function gatewayApi(...folders) {
  if (!process.env.GATEWAY_API) return [];
  return folders
    .flatMap((folder) => Object.entries(readTree(join(process.env.GATEWAY_API, folder))))
    .flatMap(([file, text]) => (file.endsWith('.yaml') ? parseYaml(text, file) : []))
    .filter((object) => /^(?:gateway\.networking|apiextensions)\.k8s\.io/.test(object?.apiVersion));
}

const CONTAINER = ['spec', 'containers', 0];
const inBoth = (field, ...values) =>
  [['spec'], CONTAINER].flatMap((at) => values.map((value) => [[...at, 'securityContext', field], value]));
const inContainer = (field, ...values) => values.map((value) => [[...CONTAINER, ...field.split('.')], value]);
const POD_EDITS = [
  ...['hostNetwork', 'hostPID', 'hostIPC'].flatMap((field) => [true, false].map((value) => [['spec', field], value])),
  ...[{ hostPath: { path: '/' } }, { nfs: { server: 'a', path: '/' } }, { emptyDir: {} }, {}].map((source) => [
    ['spec', 'volumes'],
    [{ name: 'a', ...source }],
  ]),
  ...['net.ipv4.tcp_rmem', 'net.ipv4.tcp_syncookies', 'net.ipv4.ip_forward'].map((name) => [
    ['spec', 'securityContext', 'sysctls'],
    [{ name, value: '1' }],
  ]),
  ...['unconfined', 'runtime/default'].map((value) => [
    ['metadata', 'annotations', 'container.apparmor.security.beta.kubernetes.io/main'],
    value,
  ]),
  [['spec', 'initContainers'], [{ name: 'first', image: 'a' }]],
  [['spec', 'hostUsers'], false],
  ...inBoth('runAsNonRoot', true, false, undefined),
  ...inBoth('runAsUser', 0, 1),
  ...inBoth('seccompProfile', { type: 'Unconfined' }, { type: 'RuntimeDefault' }, undefined),
  ...inBoth('appArmorProfile', { type: 'Unconfined' }, { type: 'RuntimeDefault' }),
  ...inBoth('seLinuxOptions', { type: 'spc_t' }, { type: 'container_engine_t' }, { user: 'a' }, { level: 's0' }),
  ...inContainer('securityContext', undefined, { privileged: true }),
  ...inContainer('securityContext.procMount', 'Unmasked', 'Default'),
  ...inContainer('securityContext.allowPrivilegeEscalation', true, undefined),
  ...inContainer('securityContext.capabilities.add', ['NET_BIND_SERVICE'], ['CHOWN'], ['NET_RAW']),
  ...inContainer('securityContext.capabilities.drop', ['NET_RAW'], undefined),
  ...inContainer('ports', [{ containerPort: 80, hostPort: 80 }], [{ containerPort: 80 }]),
  ...inContainer('livenessProbe', { tcpSocket: { port: 80, host: 'other' } }, { httpGet: { port: 80 } }),
];
const RESTRICTED_POD = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'a' },
  spec: {
    securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
    containers: [
      {
        name: 'main',
        image: 'a',
        securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
      },
    ],
  },
};

describe.skipIf(lacks(...API_SERVER_PROGRAMS))('admission against a real API server', () => {
  let server: Awaited<ReturnType<typeof startApiServer>>;
  let api: ReturnType<typeof applier>;

  beforeAll(async () => {
    server = await startApiServer();
    api = applier(server);
    await api.create(CRD);
  });
  afterAll(() => server?.stop());

  it('sees an object as the server stores it', async () => {
    for (const object of [...GOOD, ...checkFixture('defaulted-objects.yaml')]) {
      const { body, objection } = await api.dryRun(object);
      expect(objection).toBeUndefined();
      expect.soft(differences(requestOf(object).view, body), object.kind).toEqual([]);
    }
  });

  it('gives each expression the result that the server gives it', async () => {
    const [expressions] = checkFixture('expressions.yaml');
    const policies = expressions.map((expression, index) => policy(`expression-${index}`, expression));
    const only = (name) => binding(name, { matchResources: { objectSelector: { matchLabels: { case: name } } } });
    await api.enforce(...policies.flatMap((each) => [each, only(each.metadata.name)]));
    const surroundings = { operation: 'CREATE', namespace: requestOf(namespace('default')) };
    const seen = new Set();
    for (const each of policies) {
      const object = withValueAt(GOOD[0], ['metadata', 'labels', 'case'], each.metadata.name);
      const { objection } = await api.dryRun(object);
      const expected = !objection ? 'true' : objection.includes('failed expression') ? 'false' : 'error';
      const [verdict] = new Policy(each).judge(requestOf(object), surroundings);
      const result = !verdict ? 'true' : (verdict.reason ?? (verdict.isError ? 'error' : 'false'));
      expect.soft(result, `${each.spec.validations[0].expression}\n${objection}`).toBe(expected);
      seen.add(expected);
    }
    expect(seen.size).toBe(3);
  });

  it('refuses and warns as the server does, through bindings, selectors, conditions and parameters', async () => {
    const given = checkFixture('bound-policies.yaml');
    await api.enforce(...given);
    const cases = ['strict', 'lax', 'bare'].flatMap((space) =>
      given
        .filter(({ kind }) => kind === 'ValidatingAdmissionPolicyBinding')
        .flatMap(({ metadata: { name } }) =>
          [undefined, 2, 5].map((replicas) => {
            const object = deployment(`${name}-${replicas}`, {}, { namespace: space, labels: { case: name } });
            return withValueAt(object, ['spec', 'replicas'], replicas);
          }),
        ),
    );
    const fileOf = ({ metadata }) => `app/${metadata.namespace}-${metadata.name}.yaml`;
    const { diagnostics, summary } = await checkRepository({
      'ks.yaml': [folder('app')],
      'app/policies.yaml': given,
      ...Object.fromEntries(cases.map((object) => [fileOf(object), object])),
    });
    const seen = new Set();
    for (const object of cases) {
      const { objection, warning } = await api.dryRun(object);
      const expected = objection ? 'error' : warning ? 'warning' : undefined;
      const found = diagnostics.find(({ code, file }) => code === 'policy' && file === fileOf(object));
      // Missing parameters are one fault, of the binding.
      if (objection?.includes('no params found')) expect.soft(found).toBeUndefined();
      else expect.soft(found?.severity, `${fileOf(object)}: ${objection}`).toBe(expected);
      seen.add(objection?.includes('no params found') ? 'no params' : expected);
    }
    expect(seen.size).toBe(4);
    expect(diagnostics.filter(({ file }) => file === 'app/policies.yaml')).toMatchObject([
      { severity: 'error', message: expect.stringMatching(/params-own-deny: its parameters do not exist/) },
    ]);
    expect(summary.notEvaluated).toEqual([]);
  });

  it("judges the CEL rules of Flux's CRDs, and of routes, as the server does", async () => {
    const objects = [
      ...checkFixture('cel-rules.yaml'),
      ...gatewayApi('config/crd/standard', 'examples/standard', 'hack/invalid-examples/standard'),
    ];
    const crds = objects.filter(({ kind }) => kind === 'CustomResourceDefinition');
    await api.create(...crds);
    const cases = objects
      .filter((object) => !crds.includes(object))
      .flatMap((object) => {
        const crd = crds.find(({ spec }) => spec.names.kind === object.kind);
        const { schema } = describeKind(object.apiVersion, object.kind, crd && customKind(crd.spec));
        const named = { ...object, metadata: { name: object.metadata.name, namespace: 'default' } };
        return variants(named, schema).map((variant) => ({ object: variant, schema }));
      });
    const skipped = new Set();
    const results = await pLimit(4).map(cases, async ({ object, schema }) => ({
      title: JSON.stringify(object),
      objection: (await api.dryRun(object)).objection,
      fault: validateObject(object, schema, { onNotEvaluated: ({ reason }) => skipped.add(reason) })[0]?.problem,
    }));
    expect(results.filter(({ objection, fault }) => !objection !== !fault)).toEqual([]);
    expect([...skipped]).toEqual(['needs the live object']);
    expect(results.filter(({ fault }) => fault?.includes('rule of its CRD')).length).toBeGreaterThan(25);
    expect(results.filter(({ fault }) => !fault).length).toBeGreaterThan(25);
  }, 600_000);

  it('refuses the pods that Pod Security refuses, at each level and version', async () => {
    const namespaces = ['baseline', 'restricted'].flatMap((level) =>
      ['latest', 'v1.21', 'v1.30'].map((version) =>
        namespace(`${level}-${version.replace('.', '-')}`, {
          'pod-security.kubernetes.io/enforce': level,
          'pod-security.kubernetes.io/enforce-version': version,
        }),
      ),
    );
    await api.create(...namespaces);
    const mixed = fc.sample(fc.shuffledSubarray(POD_EDITS, { minLength: 2, maxLength: 3 }), { seed: 1, numRuns: 40 });
    const cases = [...POD_EDITS.map((edit) => [edit]), ...mixed].flatMap((edits) =>
      namespaces.map(({ metadata }) => ({ edits, metadata })),
    );
    const results = await pLimit(4).map(cases, async ({ edits, metadata }) => {
      const all = [...edits, [['metadata', 'namespace'], metadata.name]];
      const pod = all.reduce((edited, [path, value]) => withValueAt(edited, path, value), RESTRICTED_POD);
      const { objection } = await api.dryRun(pod);
      const breaches = podSecurityBreaches(pod, podSecurityLevel(metadata.labels, 'enforce', 34));
      return { title: JSON.stringify(all), objection, breaches };
    });
    // The server refuses an invalid pod before Pod Security sees it.
    const valid = results.filter(({ objection }) => !objection || objection.includes('PodSecurity'));
    expect(valid.filter(({ objection, breaches }) => !objection !== (breaches.length === 0))).toEqual([]);
    expect(valid.filter(({ objection }) => objection).length).toBeGreaterThan(200);
    expect(valid.filter(({ objection }) => !objection).length).toBeGreaterThan(200);
  });
});
