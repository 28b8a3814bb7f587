import { type DataMap, listAt, mapAt, stringAt, valueAt } from '../../base/data.js';
import { listNames, nearest } from '../../diagnostics/wording.js';
import { BUILT_IN_KINDS, builtInKind, preferredApiVersion } from '../kinds.js';
import { groupOf, kindKey } from '../object.js';
import { DEFAULT_KUBE_VERSION, kubeMinor } from '../version.js';
import { builtInDefinition, FLUX_SCHEMAS, kubernetesSchemas } from './load.js';
import { findAddition, findRemoval, type Removal } from './removed.js';
import { Schema } from './schema.js';

/** What a CustomResourceDefinition adds to a cluster. */
export interface CustomKind {
  /** As `kindKey` gives it. */
  readonly key: string;
  readonly clusterScoped: boolean;
  /** Its plural name, as admission policies know it. */
  readonly resource: string | undefined;
  /** By apiVersion; only those that it serves. */
  readonly versions: ReadonlyMap<string, Schema | undefined>;
}

/** What is known offline about one version of a kind. */
export interface KindInfo {
  readonly schema?: Schema;
  /** Undefined if nothing here tells. */
  readonly clusterScoped?: boolean;
  readonly resource?: string;
  /** The schema is that of a Flux release built in, which may be another than the cluster's. */
  readonly isFluxBuiltIn?: boolean;
  /** The schema comes from a catalogue, so it may be older or newer than the cluster's CRD. */
  readonly isPublished?: boolean;
  /** Set if the server would not know it. */
  readonly refusal?: Refusal;
}

export interface Refusal {
  readonly code: 'removed-api' | 'unknown-api';
  readonly field: 'apiVersion' | 'kind';
  readonly problem: string;
  readonly hint: string;
  readonly removal?: Removal;
}

/** What a cluster runs. */
export interface Releases {
  /** Left out, it is `DEFAULT_KUBE_VERSION`, and no API is too new for it. */
  readonly kubernetes?: string;
  /** Left out, it is the oldest whose schemas are built in. */
  readonly flux?: string;
}

export function isCrd({ apiVersion, kind }: Readonly<DataMap>): boolean {
  return kind === 'CustomResourceDefinition' && apiVersion === 'apiextensions.k8s.io/v1';
}

/** Reads the spec of a CustomResourceDefinition. */
export function customKind(spec: Readonly<DataMap>): CustomKind {
  const versions = listAt(spec, ['versions'])
    .filter((version) => valueAt(version, ['served']) === true)
    .map((version): [string, Schema | undefined] => {
      const source = mapAt(version, ['schema', 'openAPIV3Schema']);
      return [`${spec.group}/${valueAt(version, ['name'])}`, 'type' in source ? new Schema(source) : undefined];
    });
  const key = `${spec.group}/${stringAt(spec, ['names', 'kind'])}`;
  return {
    key,
    resource: stringAt(spec, ['names', 'plural']),
    clusterScoped: spec.scope === 'Cluster',
    versions: new Map(versions),
  };
}

/** Looks a kind up in `crd`, if the cluster has one for it, else among those of Kubernetes and Flux. */
export function describeKind(apiVersion: string, kind: string, crd?: CustomKind, releases: Releases = {}): KindInfo {
  const { kubernetes = DEFAULT_KUBE_VERSION, flux = '2.8' } = releases;
  const definition =
    crd ?? (apiVersion.includes('.fluxcd.io/') ? fluxKind(kindKey(apiVersion, kind), flux) : undefined);
  if (definition?.versions.has(apiVersion)) {
    const { versions, clusterScoped, resource } = definition;
    return { schema: versions.get(apiVersion), clusterScoped, resource, isFluxBuiltIn: !crd };
  }
  const clusterScoped = definition?.clusterScoped ?? builtInKind(apiVersion, kind)?.clusterScoped;
  if (crd) return { clusterScoped, refusal: notServed(apiVersion, crd) };
  const added = releases.kubernetes && findAddition(apiVersion, kind);
  if (added && isOlder(kubernetes, added)) return { clusterScoped, refusal: tooNew(apiVersion, added) };
  const builtIn = kubernetesSchemas().kinds[`${apiVersion}/${kind}`];
  if (builtIn) return { schema: builtInDefinition(builtIn.definition), clusterScoped: !builtIn.namespaced };
  const removal = findRemoval(apiVersion, kind);
  if (!removal) return { clusterScoped, refusal: misnamed(apiVersion, kind) };
  const isServed = isOlder(removal.product === 'Flux' ? flux : kubernetes, removal.release);
  return { clusterScoped, refusal: isServed ? undefined : removed(apiVersion, removal) };
}

/** Compares the major and minor numbers of two versions of Kubernetes, or of Flux. */
export function isOlder(version: string, than: string): boolean {
  return (Number.parseInt(version, 10) - Number.parseInt(than, 10) || kubeMinor(version) - kubeMinor(than)) < 0;
}

function fluxKind(key: string, version: string): CustomKind | undefined {
  const specs = Object.values(FLUX_SCHEMAS[isOlder(version, '2.9') ? '2.8' : '2.9']().crds);
  const spec = specs.find((each) => `${each.group}/${stringAt(each, ['names', 'kind'])}` === key);
  return spec && customKind(spec);
}

function tooNew(apiVersion: string, release: string): Refusal {
  return {
    code: 'unknown-api',
    field: 'apiVersion',
    problem: `${apiVersion} has this kind only from Kubernetes ${release} on`,
    hint: "Use the version that the cluster serves, or correct the cluster's Kubernetes version.",
  };
}

function notServed(apiVersion: string, { key, versions }: CustomKind): Refusal {
  return {
    code: findRemoval(apiVersion, key.slice(key.indexOf('/') + 1)) ? 'removed-api' : 'unknown-api',
    field: 'apiVersion',
    problem: `its CRD does not serve ${apiVersion}`,
    hint: versions.size > 0 ? `Use ${listNames(versions.keys())}.` : 'Mark a version of the CRD as served.',
  };
}

function removed(apiVersion: string, removal: Removal): Refusal {
  const { product, release, replacement } = removal;
  const problem = `${apiVersion} was removed in ${product} ${release}${replacement ? `; use ${replacement}` : ''}`;
  const hint = replacement
    ? `Change apiVersion to ${replacement}, then check again: some fields may have changed too.`
    : `No newer version has this kind. Remove the object.`;
  return { code: 'removed-api', field: 'apiVersion', problem, hint, removal };
}

/** Only what cannot be a custom kind, or a newer or feature-gated API than those known here. */
function misnamed(apiVersion: string, kind: string): Refusal | undefined {
  const group = groupOf(apiVersion);
  const siblings = BUILT_IN_KINDS.filter((entry) => groupOf(entry.apiVersion) === group);
  // A CRD's group must hold a dot.
  const isClosed = !group.includes('.');
  if (!isClosed && siblings.length === 0) return undefined;
  const refuse = (field: Refusal['field'], hint: string): Refusal => {
    return { code: 'unknown-api', field, problem: `${apiVersion} has no kind ${kind}`, hint };
  };
  const preferred = builtInKind(apiVersion, kind)?.apiVersion;
  const mayBeGated =
    !isClosed && preferred && /alpha|beta/.test(preferred + (group.endsWith('.k8s.io') ? apiVersion : ''));
  if (mayBeGated) return undefined;
  const home = preferred ?? preferredApiVersion(kind);
  if (home) return refuse('apiVersion', `Use apiVersion ${home}.`);
  const meant = nearest(
    kind,
    siblings.map((entry) => entry.kind),
  );
  // Newer releases add kinds whose names are close to old ones, as MutatingAdmissionPolicy is.
  if (meant && Math.abs(meant.length - kind.length) <= 1) return refuse('kind', `Did you mean "${meant}"?`);
  return isClosed ? refuse('kind', 'Correct the kind, or give the full apiVersion of its CRD.') : undefined;
}
