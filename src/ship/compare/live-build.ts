// A cluster's live Flux objects in the shape of a build, so that they render as a build does.
import { type DataMap, isMap, mapAt, stringAt, valueAt } from '../../base/data.js';
import type { CompiledCluster, CompiledObject } from '../../compile/model.js';
import { describeSource, sourceName as readSourceName } from '../../flux/kinds/source.js';
import { INLINE_VARIABLES } from '../../flux/variables.js';
import { describeObject, isFluxKustomization, type KubeObject } from '../../kubernetes/object.js';
import { isSecretSubstitution } from '../../project/schema/substitution.js';
import type { FluxObjects } from '../live/health.js';
import { sourceName } from '../live/objects.js';
import { annotated } from '../live/ownership.js';

/** Names the inline variables that are secrets, so that a later plan hides them although the build has dropped them. */
const SECRET_VARIABLES = 'fleetwright/secret-variables';
const EARLIER_SECRET = 'an-earlier-secret';
const BOOKKEEPING = /^(?:fleetwright|reconcile\.fluxcd\.io|kubectl\.kubernetes\.io)\//;

/** What an apply does to the objects of a build that the cluster has. */
export interface LiveChanges {
  readonly live: FluxObjects;
  /** By `describeObject`. */
  readonly unchanged: ReadonlySet<string>;
  readonly prune: readonly KubeObject[];
}

/** None if the cluster has no object of the build yet, and none to prune. */
export function liveBuild(
  built: CompiledCluster,
  { live, unchanged, prune }: LiveChanges,
): CompiledCluster | undefined {
  const kept = built.objects.flatMap((compiled): CompiledObject[] => {
    const name = describeObject(compiled.object);
    const current = live.get(name);
    if (!current) return [];
    // An apply removes nothing from a Namespace, and what a source changes shows in the files behind it.
    const isAsBuilt = unchanged.has(name) || compiled.role === 'namespace' || name === sourceName(built);
    return [isAsBuilt ? compiled : { ...compiled, object: asWritten(current, compiled) }];
  });
  const leaving = prune.map((object): CompiledObject => {
    const role = isFluxKustomization(object) ? 'kustomization' : object.kind === 'HelmRelease' ? 'app' : 'source';
    return { object: asWritten(object), role, source: built.cluster.source };
  });
  const objects = [...kept, ...leaving];
  if (objects.every(({ role }) => role === 'namespace')) return undefined;
  return { ...built, objects };
}

/** The sources that a build's Kustomizations read, by `describeObject`. A pinned cluster may have two. */
export function sourcesOf({ objects }: CompiledCluster): string[] {
  const readers = objects.filter(({ role }) => role === 'kustomization').map(({ object }) => object);
  const sources = readers.map(({ spec, metadata }) =>
    readSourceName(valueAt(spec, ['sourceRef']), metadata.namespace ?? ''),
  );
  return [...new Set(sources.map(describeSource))];
}

export function withSecretVariablesNamed(compiled: CompiledObject): KubeObject {
  const inline = mapAt(compiled.object, INLINE_VARIABLES);
  const names = declaredSecrets(compiled).filter((name) => Object.hasOwn(inline, name));
  return names.length > 0 ? annotated(compiled.object, { [SECRET_VARIABLES]: names.join(',') }) : compiled.object;
}

function declaredSecrets({ part }: Partial<CompiledObject> = {}): string[] {
  const declarations = [...(part?.part.declarations.values() ?? [])];
  return declarations.filter(({ substitution }) => isSecretSubstitution(substitution)).map(({ name }) => name);
}

/** A live object without what the server and Flux have added, and without secrets that the build no longer knows. */
function asWritten({ apiVersion, kind, metadata, spec }: KubeObject, built?: CompiledObject): KubeObject {
  const annotations = Object.entries(metadata.annotations ?? {}).filter(([key]) => !BOOKKEEPING.test(key));
  const written = withoutDefaults(spec, built?.object.spec) as DataMap;
  const secrets = [...(metadata.annotations?.[SECRET_VARIABLES]?.split(',') ?? []), ...declaredSecrets(built)];
  const variables = Object.entries(mapAt({ spec }, INLINE_VARIABLES)).map(([name, value]) => {
    const isKnown =
      declaredSecrets(built).includes(name) && value === stringAt(built?.object, [...INLINE_VARIABLES, name]);
    return [name, secrets.includes(name) && !isKnown ? EARLIER_SECRET : value];
  });
  const postBuild = { ...mapAt(written, ['postBuild']), substitute: Object.fromEntries(variables) };
  return {
    apiVersion,
    kind,
    metadata: {
      name: metadata.name,
      namespace: metadata.namespace,
      ...(metadata.labels && { labels: metadata.labels }),
      ...(annotations.length > 0 && { annotations: Object.fromEntries(annotations) }),
    },
    spec: variables.length > 0 ? { ...written, postBuild } : written,
  };
}

/** Outside Helm's values, Flux's schemas fill in only `false` and `reconcileStrategy`. */
function withoutDefaults(live: unknown, built: unknown): unknown {
  if (Array.isArray(live)) return live.map((item, index) => withoutDefaults(item, valueAt(built, [index])));
  if (!isMap(live)) return live;
  const isDefault = (key: string, value: unknown): boolean =>
    valueAt(built, [key]) === undefined &&
    ((value === false && key !== 'prune') || (key === 'reconcileStrategy' && value === 'ChartVersion'));
  return Object.fromEntries(
    Object.entries(live)
      .filter(([key, value]) => !isDefault(key, value))
      .map(([key, value]) => [key, key === 'values' ? value : withoutDefaults(value, valueAt(built, [key]))]),
  );
}
