import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatPath } from '../../base/data.js';
import { BUILT_IN_KINDS } from '../kinds.js';
import { customKind, describeKind } from './catalog.js';
import { kubernetesSchemas } from './load.js';
import { Schema } from './schema.js';
import { validateObject } from './validate.js';

const passed = new WeakMap();
const faultsOf = (object, schema = describeKind(object.apiVersion, object.kind).schema) =>
  validateObject(object, schema, { passed }).map(({ code, path, hint }) => ({ code, at: formatPath(path), hint }));

const pod = (container) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'a' },
  spec: { containers: [{ name: 'a', image: 'a', ...container }] },
});

const customFaults = (specSchema, spec) =>
  faultsOf(
    { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec },
    new Schema({ type: 'object', properties: { spec: specSchema } }),
  );

describe('validateObject', () => {
  it('names the nearest field, and does not also call it missing', () => {
    expect(faultsOf(pod({ ports: [{ containerport: 80 }] }))).toEqual([
      { code: 'unknown-field', at: 'spec.containers[0].ports[0].containerport', hint: 'Did you mean "containerPort"?' },
    ]);
  });

  it('says where a field that is indented too little belongs', () => {
    expect(faultsOf(pod({ limits: { cpu: 1 } }))[0].hint).toContain('under "resources"');
  });

  it('treats the names of built-in members as data', () => {
    const faults = faultsOf(pod(JSON.parse('{"__proto__": {}, "constructor": 1}')));
    expect(faults.map(({ code }) => code)).toEqual(['unknown-field', 'unknown-field']);
  });

  it('reports a shared part again for each object that holds it', () => {
    const env = Array.from({ length: 20 }, (_, index) => ({ name: `A${index}`, value: index === 7 ? 7 : 'a' }));
    for (const _ of [1, 2]) expect(faultsOf(pod({ env }))).toMatchObject([{ at: 'spec.containers[0].env[7].value' }]);
  });

  it('passes over the status, which Flux removes', () => {
    expect(faultsOf({ ...pod({}), status: { anything: 1 } })).toEqual([]);
  });

  it('checks the metadata of a kind that has no schema', () => {
    const object = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'A', label: {} }, any: 1 };
    expect(faultsOf(object).map(({ at }) => at)).toEqual(['metadata.name', 'metadata.label']);
  });

  it('never quotes a value', () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, data: { a: 'hunter2!', b: 987654 } };
    const faults = validateObject(secret, describeKind('v1', 'Secret').schema);
    expect(faults).toHaveLength(2);
    expect(JSON.stringify(faults)).not.toMatch(/hunter2|987654/);
  });

  it('does not refuse a choice between formats that it cannot tell apart', () => {
    expect(customFaults({ type: 'string', oneOf: [{ format: 'ipv4' }, { format: 'ipv6' }] }, '::1')).toEqual([]);
  });

  it('survives any CRD and any object', () => {
    const keyword = fc.constantFrom(
      ...'type properties items additionalProperties required enum pattern default oneOf not allOf maximum a'.split(
        ' ',
      ),
      ...['list-type', 'list-map-keys', 'validations', 'embedded-resource'].map((name) => `x-kubernetes-${name}`),
    );
    const anything = fc.anything({
      key: keyword,
      values: [fc.constantFrom('object', 'array', 'map', '(', 'a', 1, true, null)],
    });
    const holds = (schema, spec) =>
      Array.isArray(customFaults(schema, spec)) && customKind({ versions: schema }).versions.size === 0;
    fc.assert(fc.property(anything, anything, holds), { seed: 1, numRuns: 1000 });
  });
});

describe('CEL rules', () => {
  const properties = { a: { type: 'string' }, b: { type: 'integer' }, mode: { type: 'string', default: 'x' } };
  it.each([
    ['has(self.a) != has(self.b)', { a: '', b: 1 }, false],
    ['has(self.a) != has(self.b)', { b: 1 }, true],
    ['!has(self.a) || self.b == 2 && self.a == "z"', { a: 'z', b: 1 }, false],
    ["self.mode == 'x'", {}, true],
    ["self.mode != 'x'", {}, false],
    ["self.a == 'z'", {}, false],
    ['self.a.size() > 3', { a: 'z' }, false],
    ['self == oldSelf', { a: 'z' }, true],
    ['has(self.a) ? false : true', { a: 'z' }, false],
    ['has(self.__namespace__)', {}, false],
  ])('%s on %j is let through: %s', (rule, spec, passes) => {
    const schema = { type: 'object', properties, 'x-kubernetes-validations': [{ rule }] };
    expect(customFaults(schema, spec)).toHaveLength(passes ? 0 : 1);
  });

  it('reads a duration without forgetting what the rule has met before it', () => {
    const reasons = [];
    const judge = (rule) => {
      const wait = { type: 'string', format: 'duration' };
      const spec = { type: 'object', properties: { wait }, 'x-kubernetes-validations': [{ rule }] };
      const object = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: { wait: '1h30m' } };
      const onNotEvaluated = ({ reason }) => reasons.push(reason);
      return validateObject(object, new Schema({ type: 'object', properties: { spec } }), { onNotEvaluated });
    };
    expect(judge("self.wait > duration('1h')")).toEqual([]);
    expect(judge("self.wait > duration('2h')")).toHaveLength(1);
    expect(judge("has(oldSelf.wait) || self.wait > duration('2h')")).toEqual([]);
    expect(reasons).toEqual(['needs the live object']);
  });
});

describe('describeKind', () => {
  it('has a schema for every listed kind, and lists every kind that has one', () => {
    for (const { apiVersion, kind, clusterScoped } of BUILT_IN_KINDS) {
      expect(describeKind(apiVersion, kind), kind).toMatchObject({ schema: expect.any(Schema), clusterScoped });
    }
    const listed = BUILT_IN_KINDS.map(({ kind }) => kind);
    expect(Object.keys(kubernetesSchemas().kinds).filter((key) => !listed.includes(key.split('/').at(-1)))).toEqual([]);
  });

  it.each([
    ['extensions/v1beta1', 'Ingress', 'Kubernetes 1.22; use networking.k8s.io/v1'],
    ['extensions/v1beta1', 'Deployment', 'Kubernetes 1.16; use apps/v1'],
    ['helm.toolkit.fluxcd.io/v2beta1', 'HelmRelease', 'Flux 2.7; use helm.toolkit.fluxcd.io/v2'],
  ])('names the replacement of %s %s', (apiVersion, kind, text) => {
    expect(describeKind(apiVersion, kind).refusal).toMatchObject({
      code: 'removed-api',
      problem: expect.stringContaining(text),
    });
  });

  it.each([
    ['helm.toolkit.fluxcd.io/v2', 'HelmRepository', 'source.toolkit.fluxcd.io/v1'],
    ['notification.toolkit.fluxcd.io/v1', 'Reciever', 'Receiver'],
    ['v1', 'Configmap', 'ConfigMap'],
  ])('corrects %s %s', (apiVersion, kind, text) => {
    expect(describeKind(apiVersion, kind).refusal).toMatchObject({
      code: 'unknown-api',
      hint: expect.stringContaining(text),
    });
  });

  it.each([
    ['admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicy'],
    ['admissionregistration.k8s.io/v1beta1', 'MutatingAdmissionPolicyBinding'],
    ['resource.k8s.io/v1beta1', 'ResourceClaim'],
    ['serving.knative.dev/v1', 'Service'],
    ['source.extensions.fluxcd.io/v1', 'ArtifactGenerator'],
  ])('leaves %s %s, which may be newer or custom, without a verdict', (apiVersion, kind) => {
    const { schema, refusal } = describeKind(apiVersion, kind);
    expect({ schema, refusal }).toEqual({});
  });
});
