import { listAt, stringAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { describeObject, isFluxKustomization, type KubeObject } from '../../kubernetes/object.js';

/** `waiting` is for another object; `progressing` is Flux at work, or not yet there. */
export type ObjectState = 'ready' | 'progressing' | 'waiting' | 'failed' | 'suspended' | 'missing';

export interface ObjectHealth {
  /** As in `Kustomization/flux-system/shop-web`. */
  readonly object: string;
  readonly state: ObjectState;
  readonly reason?: string;
  readonly message?: string;
  readonly revision?: string;
}

export interface ObjectStatus extends ObjectHealth {
  /** The objects that hold this one up, each held up by the next. The last is the root cause. */
  readonly causes: readonly ObjectHealth[];
}

/** A cluster's Flux objects, by `describeObject`. */
export type FluxObjects = ReadonlyMap<string, KubeObject>;

const WAITING_REASONS = new Set(['DependencyNotReady', 'SourceNotReady']);

export function healthOf(object: string, live: KubeObject | undefined): ObjectHealth {
  if (!live) return { object, state: 'missing', message: 'it is not in the cluster' };
  const ready = listAt(live, ['status', 'conditions']).find((condition) => stringAt(condition, ['type']) === 'Ready');
  const known = {
    object,
    reason: stringAt(ready, ['reason']),
    message: stringAt(ready, ['message']),
    revision:
      stringAt(live, ['status', 'artifact', 'revision']) ??
      stringAt(live, ['status', 'lastAppliedRevision']) ??
      stringAt(live, ['status', 'history', 0, 'chartVersion']),
  };
  if (valueAt(live, ['spec', 'suspend']) === true) return { ...known, state: 'suspended', message: 'it is suspended' };
  // Flux never reconciles these, so they have no status.
  if (live.kind === 'HelmRepository' && stringAt(live, ['spec', 'type']) === 'oci') return { object, state: 'ready' };

  // Flux moves status.observedGeneration only on success; a failure is dated by its condition alone.
  const finished = valueAt(live, ['status', 'observedGeneration']);
  const seen = valueAt(ready, ['observedGeneration']) ?? finished;
  const status = stringAt(ready, ['status']);
  const generations = status === 'True' ? [seen, finished ?? seen] : [seen];
  if (
    !ready ||
    generations.some((generation) => (generation ?? live.metadata.generation) !== live.metadata.generation)
  ) {
    return { object, revision: known.revision, state: 'progressing', message: 'Flux has not seen this version yet' };
  }
  if (status === 'True') return { ...known, state: 'ready' };
  if (status !== 'False' || known.reason === 'Progressing') return { ...known, state: 'progressing' };
  return { ...known, state: WAITING_REASONS.has(known.reason ?? '') ? 'waiting' : 'failed' };
}

/** The Kustomization that applied an object, if Flux did. */
export function fluxOwner({ metadata: { labels } }: KubeObject): string | undefined {
  const name = labels?.['kustomize.toolkit.fluxcd.io/name'];
  return name && `Kustomization/${labels?.['kustomize.toolkit.fluxcd.io/namespace']}/${name}`;
}

export function isReaderOf(source: string, object: KubeObject | undefined): boolean {
  return object !== undefined && isFluxKustomization(object) && sourceOf(object) === source;
}

function sourceOf(object: KubeObject): string | undefined {
  const reference =
    valueAt(object, ['spec', 'sourceRef']) ??
    valueAt(object, ['spec', 'chartRef']) ??
    valueAt(object, ['spec', 'chart', 'spec', 'sourceRef']);
  return reference === undefined ? undefined : nameOf(reference, object);
}

function nameOf(reference: unknown, from: KubeObject): string {
  const namespace = stringAt(reference, ['namespace']) || from.metadata.namespace;
  return `${stringAt(reference, ['kind']) ?? from.kind}/${namespace}/${stringAt(reference, ['name'])}`;
}

/** The status of `roots`, and of the Flux objects that they applied in turn, each with its root cause. */
export function diagnose(roots: readonly string[], live: FluxObjects): ObjectStatus[] {
  const children = new Map<string, string[]>();
  for (const [name, object] of live) {
    const owner = fluxOwner(object);
    if (owner && owner !== name) remember(children, owner, () => []).push(name);
  }

  function suspects({ object: name, state, reason }: ObjectHealth): string[] {
    const object = live.get(name);
    if (!object || state === 'ready' || state === 'suspended') return [];
    const source = sourceOf(object) ?? [];
    // Only some kinds of source are read, so one of another kind is not known to be missing.
    const sources = [source].flat().filter((each) => live.has(each) || /^(?:Git|OCI|Helm)Repository\//.test(each));
    if (state === 'failed') {
      if (reason === 'ArtifactFailed') return sources;
      return isFluxKustomization(object) && reason === 'HealthCheckFailed' ? (children.get(name) ?? []) : [];
    }
    const dependencies = listAt(object, ['spec', 'dependsOn']).map((reference) => nameOf(reference, object));
    if (reason === 'DependencyNotReady') return dependencies;
    return state === 'waiting' ? sources : [...sources, ...(children.get(name) ?? [])];
  }

  const chains = new Map<string, ObjectHealth[]>();
  function causesOf(health: ObjectHealth): ObjectHealth[] {
    const known = chains.get(health.object);
    if (known) return known;
    chains.set(health.object, []); // Ends a cycle.
    const candidates = suspects(health)
      .map((name) => healthOf(name, live.get(name)))
      .filter(({ state }) => state !== 'ready')
      .map((suspect) => [suspect, ...causesOf(suspect)]);
    const chain = candidates.find((each) => isBroken(each.at(-1))) ?? (health.state === 'failed' ? [] : candidates[0]);
    chains.set(health.object, chain ?? []);
    return chain ?? [];
  }

  const names = new Set(roots);
  for (const name of names) for (const child of children.get(name) ?? []) names.add(child);
  return [...names].map((name) => {
    const health = healthOf(name, live.get(name));
    return { ...health, causes: causesOf(health) };
  });
}

export function isBroken(health: ObjectHealth | undefined): boolean {
  return health?.state === 'failed' || health?.state === 'missing';
}

export function rootCause(status: ObjectStatus): ObjectHealth {
  return status.causes.at(-1) ?? status;
}

export function indexObjects(objects: readonly KubeObject[]): FluxObjects {
  return new Map(objects.map((object) => [describeObject(object), object]));
}
