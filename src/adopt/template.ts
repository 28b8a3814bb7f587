// Turns a Kustomization's spec in each cluster into a template, which has what is common, and an entry for each.
import { isDeepStrictEqual } from 'node:util';
import { type DataMap, isCollection, listAt, mapAt, stringAt } from '../base/data.js';
import { groupBy } from '../base/group-by.js';
import { INLINE_VARIABLES } from '../flux/variables.js';
import type { KubeObject } from '../kubernetes/object.js';
import { KUSTODIAN_API } from '../project/schema/common.js';
import { toJson } from '../yaml/json.js';
import { ownAnnotations } from './protect.js';

/** The Kustomization of one cluster, with its paths as they will be. */
export interface Variant {
  readonly cluster: string;
  readonly object: KubeObject;
  /** From the template's folder. */
  readonly path: string;
  /** From `path`. */
  readonly components: readonly string[];
  /** In the project's spelling. */
  readonly dependsOn: readonly unknown[];
  /** Where the project would put the Flux object unless it is told otherwise. */
  readonly fluxNamespace: string;
}

export interface Templated {
  readonly template: DataMap;
  /** By cluster. */
  readonly entries: ReadonlyMap<string, DataMap>;
}

/** The fields that a `flux` block takes as they are. */
const COPIED = [
  ...['interval', 'retryInterval', 'timeout', 'prune', 'wait', 'force', 'suspend', 'deletionPolicy'],
  ...['targetNamespace', 'namePrefix', 'nameSuffix', 'commonMetadata', 'images', 'patches'],
  ...['serviceAccountName', 'decryption', 'healthChecks', 'healthCheckExprs'],
];
/** An entry's items come after the template's, so the template can take those that all lists begin with. */
const ADDED_TO = new Set(['patches', 'components', 'substituteFrom']);
const OWNER_LABEL = /^kustomize\.toolkit\.fluxcd\.io\/(?:name|namespace)$/;

function present(fields: DataMap): DataMap {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (isCollection(value) && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}

/** All that a Kustomization says besides its source, paths, dependencies and variables, as a `flux` block. */
export function settingsOf(object: KubeObject): DataMap {
  const spec = mapAt(object, ['spec']);
  const labels = Object.entries(object.metadata.labels ?? {}).filter(([key]) => !OWNER_LABEL.test(key));
  const substituteFrom = listAt(spec, ['postBuild', 'substituteFrom']);
  const substitutes = substituteFrom.length > 0 || Object.keys(mapAt(object, INLINE_VARIABLES)).length > 0;
  const waits = spec.wait === true || listAt(spec, ['healthChecks']).length > 0;
  return present({
    metadata: present({ labels: Object.fromEntries(labels), annotations: ownAnnotations(object) }),
    ...Object.fromEntries(COPIED.map((field) => [field, spec[field]])),
    // Flux waits for about one interval, and a project's shorter default could fail an app that starts slowly.
    timeout: spec.timeout ?? (waits ? spec.interval : undefined),
    prune: spec.prune ?? false,
    wait: spec.wait ?? false,
    // Substitution would blank each `${...}` of a script or dashboard, also in an encrypted file where it is not seen.
    substitute: substitutes ? undefined : false,
    substituteFrom,
  });
}

/** The fields of a spec that a project has no way to say. */
export function unsupportedFields({ spec }: KubeObject): string[] {
  const beyond = (known: readonly string[], value: unknown, prefix: string): string[] =>
    Object.keys(mapAt(value, [])).flatMap((field) => (known.includes(field) ? [] : prefix + field));
  return [
    ...beyond([...COPIED, 'path', 'sourceRef', 'components', 'dependsOn', 'postBuild'], spec, 'spec.'),
    ...beyond(['substitute', 'substituteFrom'], mapAt(spec, ['postBuild']), 'spec.postBuild.'),
    ...listAt(spec, ['dependsOn']).flatMap((item) => beyond(['name', 'namespace'], item, 'spec.dependsOn[].')),
  ];
}

/** `${namespace}` is built in, and is not declared. */
function variablesOf({ object }: Variant): DataMap {
  const { namespace: _, ...variables } = mapAt(object, INLINE_VARIABLES);
  return variables;
}

export function templateOf(name: string, variants: readonly Variant[], extra: DataMap): Templated {
  // An entry can change neither the dependencies nor which variables there are, so each such set is a kustomization.
  const groups = groupBy(variants, (variant) => toJson([variant.dependsOn, Object.keys(variablesOf(variant)).sort()]));
  const entries = new Map<string, DataMap>();
  const kustomizations = groups.map((group) => {
    const part = groups.length === 1 ? 'app' : group[0].cluster;
    const [flux, ownFlux] = split(group.map(fluxBlock));
    const [values, ownValues] = split(group.map(variablesOf), new Set());
    const [placed, ownPlaced] = split(
      group.map(({ path, object }) =>
        present({ path, namespace: stringAt(object, [...INLINE_VARIABLES, 'namespace']) }),
      ),
    );
    for (const [index, { cluster }] of group.entries()) {
      const { path, namespace } = ownPlaced[index] ?? {};
      const override = present({ enabled: groups.length > 1 || undefined, path, flux: ownFlux[index] });
      entries.set(
        cluster,
        present({ name, namespace, values: ownValues[index], kustomizations: present({ [part]: override }) }),
      );
    }
    return present({
      name: part,
      path: group[0].path,
      enabled: groups.length > 1 ? false : undefined,
      namespace: present({ default: placed.namespace }),
      depends_on: group[0].dependsOn,
      substitutions: Object.keys(variablesOf(group[0])).map((key) => present({ name: key, default: values[key] })),
      ...extra,
      flux,
    });
  });
  return {
    template: { apiVersion: KUSTODIAN_API, kind: 'Template', metadata: { name }, spec: { kustomizations } },
    entries,
  };
}

function fluxBlock({ object, components, fluxNamespace }: Variant): DataMap {
  const { name, namespace } = object.metadata;
  return present({
    name,
    namespace: namespace === fluxNamespace ? undefined : namespace,
    components,
    ...settingsOf(object),
  });
}

/** What all the blocks have in common, and what is left of each. */
function split(blocks: readonly DataMap[], lists: ReadonlySet<string> = ADDED_TO): [DataMap, DataMap[]] {
  const common: DataMap = {};
  const rests = blocks.map((block) => ({ ...block }));
  for (const [key, first] of Object.entries(blocks[0] ?? {})) {
    if (lists.has(key) && Array.isArray(first)) {
      const differs = (item: unknown, at: number): boolean =>
        blocks.some((block) => !isDeepStrictEqual(listAt(block, [key])[at], item));
      const shared = first.some(differs) ? first.findIndex(differs) : first.length;
      common[key] = first.slice(0, shared);
      for (const rest of rests) rest[key] = listAt(rest, [key]).slice(shared);
    } else if (blocks.every((block) => isDeepStrictEqual(block[key], first))) {
      common[key] = first;
      for (const rest of rests) delete rest[key];
    }
  }
  return [present(common), rests.map(present)];
}
