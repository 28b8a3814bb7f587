import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { formatPath, isMap, valueAt } from '../src/base/data.js';
import { BUILT_IN_KINDS } from '../src/kubernetes/kinds.js';
import { parseYaml } from '../src/yaml/parse.js';
import { API_SERVER_PROGRAMS, startApiServer } from './support/api-server.js';
import { fleetwrightJson } from './support/cli.js';
import { tempFolder } from './support/files.js';
import { kustomization, yaml } from './support/flux-repo.js';
import { lacks } from './support/programs.js';

const fixture = (name) => parseYaml(readFileSync(new URL(`fixtures/check/${name}`, import.meta.url), 'utf8'), name);
const [CRD] = fixture('widget-crd.yaml');
const GOOD = fixture('good-objects.yaml');

/** The rules that judge one object, as the server does. */
const SCHEMA_CODES =
  /^(?:unknown-field|wrong-type|missing-field|invalid-value|duplicate-item|removed-api|unknown-api)$/;

function changed(object, path, value) {
  const copy = structuredClone(object);
  const parent = valueAt(copy, path.slice(0, -1));
  if (value === undefined && Array.isArray(parent)) parent.splice(path.at(-1), 1);
  else parent[path.at(-1)] = value;
  return { title: `${object.kind} ${formatPath(path)} = ${JSON.stringify(value)?.slice(0, 70)}`, object: copy };
}

/** The good object of a kind, with the field at a dotted path set. */
function edit([kind, path, value]) {
  const steps = path.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  return changed(
    GOOD.find((object) => object.kind === kind),
    steps,
    value,
  );
}

/** One case for every field of every good object, and every value that `replacements` gives for it. */
function everyField(replacements) {
  const below = (value, path) =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([key, child]) => {
          const childPath = [...path, Array.isArray(value) ? Number(key) : key];
          return [[childPath, child], ...below(child, childPath)];
        })
      : [];
  // Without these, Flux would not get as far as the server.
  const isIdentity = (path) => /^(?:apiVersion|kind|metadata(?:\.name|\.namespace)?)$/.test(path.join('.'));
  return GOOD.flatMap((object) =>
    below(object, [])
      .filter(([path]) => !isIdentity(path))
      .flatMap(([path, value]) => replacements(value).map((replacement) => changed(object, path, replacement))),
  );
}

const POD = 'spec.template.spec';
const MAIN = `${POD}.containers.0`;

const BROKEN = [
  ['Deployment', 'apiVersion', 'extensions/v1beta1'],
  ['Deployment', 'apiVersion', 'apps/v2'],
  ['Deployment', 'apiVersion', 'v1'],
  ['Deployment', 'kind', 'Deploymnet'],
  ['CronJob', 'apiVersion', 'batch/v1beta1'],
  ['Ingress', 'apiVersion', 'networking.k8s.io/v1beta1'],
  ['HorizontalPodAutoscaler', 'apiVersion', 'autoscaling/v2beta2'],
  ['PodDisruptionBudget', 'apiVersion', 'policy/v1beta1'],
  ['HelmRelease', 'apiVersion', 'helm.toolkit.fluxcd.io/v2beta2'],
  ['OCIRepository', 'apiVersion', 'source.toolkit.fluxcd.io/v1beta2'],
  ['Widget', 'apiVersion', 'example.com/v1alpha1'],
  ['Widget', 'apiVersion', 'example.com/v2'],
  ['Deployment', 'metadata.name', 'Web_1'],
  ['Deployment', 'metadata.name', 'a..b'],
  ['Deployment', 'metadata.label', { a: 'b' }],
  ['Deployment', 'metadata.labels', { 'a b': 'c' }],
  ['Deployment', 'metadata.labels', { a: 'x'.repeat(64) }],
  ['Deployment', 'metadata.labels', { a: 'https://example.com' }],
  ['Deployment', 'metadata.annotations', { 'a/b/c': 'd' }],
  ['Deployment', 'metadata.annotations', { a: 'x'.repeat(270_000) }],
  ['Deployment', 'spec', undefined],
  ['Deployment', 'spec.replicas', -1],
  ['Deployment', 'spec.replicas', 1.5],
  ['Deployment', 'spec.selector', undefined],
  ['Deployment', 'spec.selector.matchLabels.app', 'other'],
  ['Deployment', 'spec.strategy.type', 'Rolling'],
  ['Deployment', `${POD}.containers`, undefined],
  ['Deployment', `${POD}.containers.1`, { name: 'main', image: 'again' }],
  ['Deployment', `${MAIN}.name`, 'Main'],
  ['Deployment', `${MAIN}.image`, undefined],
  ['Deployment', `${MAIN}.imagePullPolicy`, 'always'],
  ['Deployment', `${MAIN}.env.1.name`, 'MODE'],
  ['Deployment', `${MAIN}.env.1.value`, 'both'],
  ['Deployment', `${MAIN}.ports.0.containerPort`, 70000],
  ['Deployment', `${MAIN}.ports.0.name`, 'a-very-long-port-name'],
  ['Deployment', `${MAIN}.ports.1`, { containerPort: 8080 }],
  ['Deployment', `${MAIN}.readinessProbe.httpGet.port`, '8080'],
  ['Deployment', `${MAIN}.resources.limits.memory`, '1GB'],
  ['Deployment', `${MAIN}.resources.requests.memory`, '1Gi'],
  ['Deployment', `${MAIN}.resources`, { limits: { cpu: null }, requests: { cpu: 1 } }],
  ['Deployment', `${MAIN}.volumeMounts.0.name`, 'confg'],
  ['Deployment', `${MAIN}.env.1.valueFrom`, {}],
  ['Deployment', `${MAIN}.envFrom`, [{ configMapRef: { name: 'a' }, secretRef: { name: 'a' } }]],
  ['Deployment', `${POD}.volumes.0.emptyDir`, {}],
  ['Deployment', `${POD}.tolerations`, [{ key: 'a', operator: 'Exists', value: 'b' }]],
  ['Deployment', `${POD}.tolerations`, [{ effect: 'NoSchedule' }]],
  ['Deployment', 'spec.strategy', { type: 'Recreate', rollingUpdate: { maxSurge: 1 } }],
  ['PodDisruptionBudget', 'spec.maxUnavailable', 0],
  ['PodDisruptionBudget', 'spec.selector.matchExpressions', [{ key: 'a', operator: 'in', values: ['b'] }]],
  ['PodDisruptionBudget', 'spec.selector.matchExpressions', [{ key: 'a', operator: 'In' }]],
  ['PodDisruptionBudget', 'spec.selector.matchExpressions', [{ key: 'a', operator: 'Exists', values: ['b'] }]],
  ['HorizontalPodAutoscaler', 'spec.minReplicas', 6],
  ['Ingress', 'spec.rules.0.http.paths.0.path', 'api'],
  ['ClusterRoleBinding', 'subjects.0.namespace', undefined],
  ['ClusterRoleBinding', 'subjects.0.kind', 'serviceAccount'],
  ['ClusterRoleBinding', 'roleRef.kind', 'Role'],
  ['ClusterRoleBinding', 'roleRef.kind', 'clusterrole'],
  ['ClusterRole', 'rules.0.apiGroups', undefined],
  ['ClusterRole', 'rules.0.resources', []],
  ['StatefulSet', 'metadata.name', 'db.main'],
  ['CronJob', 'metadata.name', 'x'.repeat(53)],
  ['CronJob', 'spec.schedule', '0 3 * *'],
  ['Deployment', `${MAIN}.readinessProbe.tcpSocket`, { port: 80 }],
  ['Ingress', 'spec.rules.0.host', 'shop.'],
  ['PersistentVolumeClaim', 'spec.resources', {}],
  ['CronJob', `spec.jobTemplate.${POD}.restartPolicy`, undefined],
  ['Service', 'metadata.name', '1web'],
  ['Service', 'spec.ports', []],
  ['Service', 'spec.ports.1.name', undefined],
  ['Service', 'spec.ports.1', { name: 'again', port: 80 }],
  ['ConfigMap', 'data', { 'a/b': 'c' }],
  ['ConfigMap', 'data', { a: 'x'.repeat(1_100_000) }],
  ['Secret', 'data', { a: 'not base64' }],
  ['Secret', 'data', { a: 'aGVsbG8' }],
  ['Namespace', 'metadata.name', 'a.b'],
  ['Ingress', 'spec.rules.0.http.paths.0.pathType', undefined],
  ['OCIRepository', 'spec.url', 'https://registry.example.com'],
  ['HelmRelease', 'spec.interval', '1d'],
  ['HelmRelease', 'spec.releaseName', 'x'.repeat(54)],
  ['HelmRelease', 'spec.chartRef', undefined],
  ['HelmRelease', 'spec.chart', { spec: { chart: 'a', sourceRef: { kind: 'HelmRepository', name: 'a' } } }],
  ['Widget', 'spec.size', 0],
  ['Widget', 'spec.size', 11],
  ['Widget', 'spec.ratio', 0],
  ['Widget', 'spec.code', 'abc-1'],
  ['Widget', 'spec.note', 'x'],
  ['Widget', 'spec.tags', ['a', 'a']],
  ['Widget', 'spec.tags', ['a', 'b', 'c', 'd']],
  ['Widget', 'spec.limits', { x: 1, y: 2, z: 3 }],
  ['Widget', 'spec.routes.1.scheme', 'https'],
  ['Widget', 'spec.store.bucket', 'both'],
].map(edit);

const ODD_BUT_GOOD = [
  ['Deployment', 'metadata.name', '1.web'],
  ['Deployment', 'metadata.creationTimestamp', null],
  ['Deployment', 'metadata.labels', { a: '' }],
  ['Deployment', 'metadata.annotations', { 'Example.com/A': 'any text' }],
  ['Deployment', `${MAIN}.imagePullPolicy`, ''],
  ['Deployment', `${MAIN}.ports.1`, { containerPort: 8080, protocol: 'UDP' }],
  ['Deployment', `${MAIN}.resources`, { limits: { cpu: '.5', memory: '1e9' }, requests: { cpu: '500m' } }],
  ['Deployment', `${MAIN}.resources`, { limits: { memory: '1Gi' }, requests: { memory: '1024Mi' } }],
  ['Deployment', `${MAIN}.resources`, { limits: { cpu: null } }],
  ['Deployment', `${POD}.volumes.0.emptyDir`, null],
  ['Deployment', `${POD}.tolerations`, [{ operator: 'Exists', value: '' }, { key: 'a' }]],
  ['Deployment', 'spec.strategy', { type: 'Recreate', rollingUpdate: null }],
  ['PodDisruptionBudget', 'spec.maxUnavailable', null],
  ['PodDisruptionBudget', 'spec.selector.matchExpressions', [{ key: 'a', operator: 'Exists', values: [] }]],
  ['ClusterRoleBinding', 'subjects', [{ kind: 'Group', name: 'a:B' }]],
  ['StatefulSet', 'spec.volumeClaimTemplates.0.status', { phase: 'Pending' }],
  ['Service', 'spec', { clusterIP: 'None' }],
  ['Service', 'spec', { type: 'ExternalName', externalName: 'example.com' }],
  ['Secret', 'data', { a: 'aGVs\nbG8=\n' }],
  ['ConfigMap', 'data', { constructor: 'a', ['__proto__']: 'b' }],
  ['PodDisruptionBudget', 'metadata.name', 'Web:1'],
  ['CronJob', 'spec.schedule', '@daily'],
  ['Ingress', 'spec.rules.0.host', '*.example.com'],
  ['Widget', 'spec', { size: 1 }],
  ['Widget', 'spec.port', 'http'],
].map(edit);

describe.skipIf(lacks(...API_SERVER_PROGRAMS))('check against a real API server', () => {
  let server: Awaited<ReturnType<typeof startApiServer>>;
  const resourceLists = new Map();

  const pathOf = (apiVersion) => (apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`);
  async function resourceOf({ apiVersion, kind }) {
    if (!resourceLists.has(apiVersion)) resourceLists.set(apiVersion, server.request('GET', pathOf(apiVersion)));
    const { body } = await resourceLists.get(apiVersion);
    return body.resources?.find((resource) => resource.kind === kind && !resource.name.includes('/'));
  }

  /** Sends an object as Flux does. Gives the server's objection, if it has one. */
  async function objectionTo(object) {
    const resource = await resourceOf(object);
    if (!resource) return 'no such kind';
    const { name, namespace } = object.metadata;
    const scope = resource.namespaced ? `/namespaces/${namespace}` : '';
    const path = `${pathOf(object.apiVersion)}${scope}/${resource.name}/${encodeURIComponent(name)}`;
    const { status, body } = await server.request(
      'PATCH',
      `${path}?fieldManager=test&dryRun=All`,
      object,
      'application/apply-patch+yaml',
    );
    return status < 300 ? undefined : body.message.slice(0, 300);
  }

  /** Puts each object in a Kustomization of its own, and gives both verdicts on it. */
  async function verdicts(cases) {
    const cwd = tempFolder({
      'ks.yaml': yaml(...cases.map((_, index) => kustomization(`case-${index}`, `./${index}`))),
      'crd.yaml': CRD,
      ...Object.fromEntries(cases.map(({ object }, index) => [`${index}/object.yaml`, object])),
    });
    const [{ diagnostics, summary }, objections] = await Promise.all([
      fleetwrightJson(['check', '--entry', 'ks.yaml', '--crds', 'crd.yaml', '--flux-version', '2.8'], { cwd }),
      pLimit(4).map(cases, ({ object }) => objectionTo(object)),
    ]);
    expect(summary).toMatchObject({ clusters: 1 });
    // Flux drops the labels that the server would refuse, so those get a warning.
    const isRefusal = ({ code, severity }, index) =>
      code === 'labels-dropped' ||
      (severity === 'error' && (SCHEMA_CODES.test(code) || summary.notRendered.includes(`flux-system/case-${index}`)));
    return cases.map(({ title }, index) => ({
      title,
      server: objections[index],
      check: diagnostics.find((each) => each.file === `${index}/object.yaml` && isRefusal(each, index))?.message,
    }));
  }

  beforeAll(async () => {
    server = await startApiServer();
    await server.request('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', CRD);
    while ((await server.request('GET', '/apis/example.com/v1/widgets')).status !== 200) await sleep(100);
    while (!(await server.request('GET', '/apis/example.com/v1')).body.resources) await sleep(100);
  });
  afterAll(() => server?.stop());

  it('takes what the server takes', async () => {
    const results = await verdicts([...GOOD.map((object) => ({ title: object.kind, object })), ...ODD_BUT_GOOD]);
    expect(results.filter(({ server, check }) => server || check)).toEqual([]);
  });

  it('refuses what the server refuses', async () => {
    const results = await verdicts(BROKEN);
    expect(results.filter(({ server, check }) => !server || !check)).toEqual([]);
  });

  it('agrees on every field given another type, and on every map given another field', async () => {
    const results = await verdicts(
      everyField((value) => {
        if (Array.isArray(value)) return ['text'];
        return isMap(value) ? [{ ...value, surplus: true }] : [typeof value === 'boolean' ? 'true' : true];
      }),
    );
    expect(results.filter(({ server }) => server).length).toBeGreaterThan(250);
    // Kustomize turns an object's annotations into text, so the server never sees another type there.
    const compared = results.filter(({ title }) => !title.includes(' metadata.annotations'));
    expect(compared.filter(({ server, check }) => !server !== !check)).toEqual([]);
  });

  it('never refuses a missing, null or empty field that the server takes', async () => {
    const results = await verdicts(
      everyField((value) => (typeof value === 'string' ? [undefined, null, ''] : [undefined, null])),
    );
    expect(results.filter(({ server, check }) => check && !server)).toEqual([]);
    // The rest are faults that the server finds with code of its own.
    const refused = results.filter(({ server }) => server);
    expect(refused.filter(({ check }) => check).length / refused.length).toBeGreaterThan(0.75);
  });

  it("knows each built-in kind's version and scope", async () => {
    for (const entry of BUILT_IN_KINDS)
      expect(await resourceOf(entry), entry.kind).toMatchObject({ namespaced: !entry.clusterScoped });
  });
});
