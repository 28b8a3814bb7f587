import { describe, expect, it } from 'vitest';
import { diagnose, healthOf, indexObjects } from './health.js';
import { judgeRollout } from './wait.js';

const SOURCE = 'OCIRepository/flux/fleet';
const name = (short) => `Kustomization/flux/${short}`;
const condition = (status, reason, observedGeneration = 2) => ({
  conditions: [{ type: 'Ready', status, reason, observedGeneration }],
});
const source = (status, spec = {}) => ({
  apiVersion: 'source.toolkit.fluxcd.io/v1',
  kind: 'OCIRepository',
  metadata: {
    name: 'fleet',
    namespace: 'flux',
    generation: 2,
    annotations: { 'reconcile.fluxcd.io/requestedAt': 'sha256:new' },
  },
  spec,
  status,
});
const fetched = (digest) => source({ ...condition('True'), artifact: { revision: `prod@sha256:${digest}` } });
const kustomization = (short, status, ...needs) => ({
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
  metadata: { name: short, namespace: 'flux', generation: 2 },
  spec: { sourceRef: { kind: 'OCIRepository', name: 'fleet' }, dependsOn: needs.map((each) => ({ name: each })) },
  status,
});
const waiting = condition('False', 'DependencyNotReady');
const chainOf = (root, ...objects) =>
  diagnose([name(root)], indexObjects(objects))[0].causes.map(({ object }) => object);

describe('healthOf', () => {
  it.each([
    ['progressing', undefined],
    ['progressing', condition('True', 'Succeeded', 1)],
    ['progressing', { ...condition('True'), observedGeneration: 1 }],
    ['progressing', condition('False', 'BuildFailed', 1)],
    ['progressing', condition('Unknown', 'Progressing')],
    ['failed', { ...condition('False', 'BuildFailed'), observedGeneration: -1 }],
    ['waiting', waiting],
    ['ready', { ...condition('True'), observedGeneration: 2 }],
  ])('is %s for %j', (state, status) => {
    expect(healthOf(name('a'), kustomization('a', status)).state).toBe(state);
  });
});

describe('diagnose', () => {
  it('prefers a failure to a dependency that is only slow', () => {
    const objects = [
      kustomization('a', waiting, 'slow', 'b'),
      kustomization('slow'),
      kustomization('b', waiting, 'gone'),
    ];
    expect(chainOf('a', fetched('new'), ...objects)).toEqual([name('b'), name('gone')]);
  });

  it('blames a source that has failed, but not for a fault of the build', () => {
    const denied = source(condition('False', 'AuthenticationFailed'));
    expect(chainOf('a', denied, kustomization('a', condition('False', 'ArtifactFailed')))).toEqual([SOURCE]);
    expect(chainOf('a', denied, kustomization('a', condition('False', 'BuildFailed')))).toEqual([]);
  });

  it('follows a failed health check to the release that it waited for', () => {
    const labels = { 'kustomize.toolkit.fluxcd.io/name': 'a', 'kustomize.toolkit.fluxcd.io/namespace': 'flux' };
    const release = {
      apiVersion: 'helm.toolkit.fluxcd.io/v2',
      kind: 'HelmRelease',
      metadata: { name: 'db', namespace: 'shop', generation: 2, labels },
      status: condition('False', 'InstallFailed'),
    };
    expect(chainOf('a', kustomization('a', condition('False', 'HealthCheckFailed')), release)).toEqual([
      'HelmRelease/shop/db',
    ]);
  });

  it('ends on a cycle', () => {
    expect(chainOf('a', kustomization('a', waiting, 'b'), kustomization('b', waiting, 'a'))).toEqual([
      name('b'),
      name('a'),
    ]);
  });
});

describe('judgeRollout', () => {
  function judge(...objects) {
    const { failures, pending } = judgeRollout([SOURCE, name('a')], SOURCE, indexObjects(objects), 'sha256:new');
    return failures.length > 0 ? 'failed' : pending.length > 0 ? 'pending' : 'ready';
  }
  const appliedAt = (digest) =>
    kustomization('a', { ...condition('True'), lastAppliedRevision: `prod@sha256:${digest}` });
  const failedAt = (digest) =>
    kustomization('a', { ...condition('False', 'BuildFailed'), lastAttemptedRevision: `prod@sha256:${digest}` });

  it('is ready only at the pushed revision', () => {
    expect(judge(fetched('old'), appliedAt('old'))).toBe('pending');
    expect(judge(fetched('new'), appliedAt('old'))).toBe('pending');
    expect(judge(fetched('new'), appliedAt('new'))).toBe('ready');
  });

  it('does not fail a fix for the fault that it mends', () => {
    expect(judge(fetched('old'), failedAt('old'))).toBe('pending');
    expect(judge(fetched('new'), failedAt('old'))).toBe('pending');
    expect(judge(fetched('new'), failedAt('new'))).toBe('failed');
    const refused = (lastHandledReconcileAt) =>
      source({ ...condition('False', 'OCIArtifactPullFailed'), lastHandledReconcileAt });
    expect(judge(refused('sha256:old'), appliedAt('old'))).toBe('pending');
    expect(judge(refused('sha256:new'), appliedAt('old'))).toBe('failed');
  });

  it('does not wait for a suspended source to fetch', () => {
    expect(judge({ ...fetched('old'), spec: { suspend: true } }, appliedAt('old'))).toBe('failed');
  });
});
