import { listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import type { SourceName } from '../flux/kinds/source.js';
import type { Artifact } from '../flux/model.js';
import { type Derive, newDerive } from '../graph/derive.js';
import { isClusterScoped, preferredApiVersion } from '../kubernetes/kinds.js';
import type { KubeObject } from '../kubernetes/object.js';
import { objectKey } from '../kubernetes/object.js';
import { toJson } from '../yaml/json.js';
import type { ClusterContent, Gap, RenderedKustomization, RenderedObject } from './model.js';
import { Redactor } from './redact.js';

// They only repeat which Kustomization or HelmRelease applies an object, which a report says in its own words.
const OWNER_LABEL = /^(?:(?:kustomize|helm)\.toolkit\.fluxcd|resourceset\.fluxcd\.controlplane)\.io\/name(?:space)?$/;

/** The API server ignores a namespace on a kind that has none. */
function asStored(object: KubeObject): KubeObject {
  if (object.metadata.namespace === undefined || !isClusterScoped(object.apiVersion, object.kind)) return object;
  const { namespace: _, ...metadata } = object.metadata;
  return { ...object, metadata };
}

const asCompared = (object: KubeObject): KubeObject => withoutNoise(asStored(object));

/** The kinds of the `extensions` group have each moved to another, and both groups name one stored object. */
export function identityOf(object: KubeObject): string {
  const successor = object.apiVersion === 'extensions/v1beta1' && preferredApiVersion(object.kind);
  return objectKey(asStored(successor ? { ...object, apiVersion: successor } : object));
}

/** Gives `identityOf`, as the very same string each time. To build and hash it anew is most of the cost of an index. */
function identities(): (object: KubeObject) => string {
  const byName = new Map<string, Map<string | undefined, [apiVersion: string, kind: string, key: string][]>>();
  return (object) => {
    const { apiVersion, kind, metadata } = object;
    const namesakes = remember(remember(byName, metadata.name, newMap), metadata.namespace, newList);
    for (const known of namesakes) if (known[1] === kind && known[0] === apiVersion) return known[2];
    const key = identityOf(object);
    namesakes.push([apiVersion, kind, key]);
    return key;
  };
}

const newMap = <Key, Value>(): Map<Key, Value> => new Map();
const newList = (): never[] => [];

/** An object of a cluster, and what applies it. */
export class Member {
  private shown: KubeObject | undefined;

  constructor(
    readonly key: string,
    readonly rendered: RenderedObject,
    /** None for an object that the cluster starts from. */
    readonly owner: RenderedKustomization | undefined,
    private readonly redactor: Redactor,
    private readonly derive: Derive,
  ) {}

  /** In the form that is compared and reported: redacted, and without what the API server or Flux would add. */
  get object(): KubeObject {
    this.shown ??= this.derive(asCompared, this.redactor.object(this.rendered));
    return this.shown;
  }

  /** The HelmRelease whose chart made it. */
  get release(): RenderedObject | undefined {
    return this.rendered.release;
  }

  /** The HelmRelease, ResourceSet or other object whose controller applies it, if that is not kustomize-controller. */
  get maker(): RenderedObject | undefined {
    return this.rendered.release ?? this.rendered.madeBy;
  }

  /** In words: a Kustomization, what made it, or the cluster's entry. */
  get applier(): string {
    if (this.maker) return `${this.maker.object.kind} ${nameOf(this.maker.object.metadata)}`;
    return this.owner ? `Kustomization ${nameOf(this.owner)}` : "the cluster's entry";
  }

  /** Whether both have one `applier`. A large diff asks this too often to put them into words. */
  hasApplierOf(other: Member): boolean {
    if (this.maker || other.maker) return this.applier === other.applier;
    return this.owner?.name === other.owner?.name && this.owner?.namespace === other.owner?.namespace;
  }

  /** Whether two objects of one name are one object: a Kustomization with `kubeConfig` applies to another cluster. */
  isInClusterOf(other: Member): boolean {
    return this.hasApplierOf(other) || targetCluster(this.owner) === targetCluster(other.owner);
  }
}

/** Equal for Kustomizations that apply to the same cluster; empty for the one that Flux runs in. */
export function targetCluster(owner: RenderedKustomization | undefined): string {
  const kubeConfig = valueAt(owner?.definition.object.spec, ['kubeConfig']);
  return kubeConfig ? `${owner?.namespace}/${toJson(kubeConfig)}` : '';
}

/** Without its owner's labels, empty maps of labels or annotations, and any `creationTimestamp`. */
export function withoutNoise(object: KubeObject): KubeObject {
  const { labels, annotations, creationTimestamp: _, ...metadata } = object.metadata;
  const unlessEmpty = (field: string, map: unknown): object => {
    const entries = Object.entries(mapAt(map, [])).filter(([key]) => !OWNER_LABEL.test(key));
    return entries.length > 0 ? { [field]: Object.fromEntries(entries) } : {};
  };
  const cleaned = { ...metadata, ...unlessEmpty('labels', labels), ...unlessEmpty('annotations', annotations) };
  return { ...object, metadata: cleaned };
}

/** What the index was asked for. A missing field matches all. */
export interface Query {
  readonly kind?: string;
  readonly namespace?: string;
  readonly name?: string;
}

/** The `kind` of a query for the releases that take values from the ConfigMap or Secret of its `name`. */
export const VALUES_FROM = 'valuesFrom';

const kindOf = ({ rendered }: Member): string => rendered.object.kind;

/** The objects of one cluster, by identity, owner, namespace and kind. */
export class ClusterIndex {
  /** By `identityOf`. An object is there several times if several Kustomizations apply it. */
  readonly objects = new Map<string, Member[]>();
  /** By `NAMESPACE/NAME`. */
  readonly kustomizations = new Map<string, RenderedKustomization>();
  readonly gaps: readonly Gap[];
  readonly complete: boolean;
  /** Every look-up so far. A caller that rendered only a part of the cluster checks that none was for the rest. */
  readonly asked: Query[] = [];
  private readonly groups = new Map<string, Map<string | undefined, Member[]>>();

  /** A cluster on its way into a project has two renders, and one that does not exist has none. */
  constructor(
    readonly renders: readonly ClusterContent[],
    redactor = new Redactor(renders),
    /** Indexes that share this give the same `Member.object` for the same rendered one, unless it is redacted. */
    readonly derive = newDerive(),
  ) {
    const keyOf = derive(identities, derive);
    for (const owner of renders.flatMap((render) => render.kustomizations)) {
      const name = nameOf(owner);
      if (this.kustomizations.has(name)) continue;
      this.kustomizations.set(name, owner);
      for (const rendered of owner.objects) {
        const member = new Member(keyOf(rendered.object), rendered, owner, redactor, derive);
        const places = this.objects.get(member.key);
        if (places) places.push(member);
        else this.objects.set(member.key, [member]);
      }
    }
    // A bootstrap Kustomization applies the entry again, and what it applies is what the cluster holds.
    for (const rendered of renders.flatMap((render) => render.entry)) {
      const member = new Member(keyOf(rendered.object), rendered, undefined, redactor, derive);
      if (!this.objects.has(member.key)) this.objects.set(member.key, [member]);
    }
    this.gaps = renders.flatMap(({ gaps }) => gaps);
    this.complete = renders.every(({ complete }) => complete);
  }

  /** Each time that an object of this identity is applied. */
  placesOf(object: KubeObject): readonly Member[] {
    this.asked.push({ kind: object.kind, name: object.metadata.name });
    return this.objects.get(identityOf(object)) ?? [];
  }

  named({ kind, namespace, name }: SourceName): Member | undefined {
    this.asked.push({ kind, name });
    const nameIn = ({ rendered: { object } }: Member): string => `${object.kind}/${nameOf(object.metadata)}`;
    return this.grouped('name', nameIn, `${kind}/${namespace}/${name}`)[0];
  }

  inNamespace(namespace: string): readonly Member[] {
    this.asked.push({ namespace });
    return this.grouped('namespace', ({ rendered }) => asStored(rendered.object).metadata.namespace, namespace);
  }

  ofKind(kind: string): readonly Member[] {
    this.asked.push({ kind });
    return this.grouped('kind', kindOf, kind);
  }

  /** The HelmReleases that take values from a ConfigMap or Secret. Unlike `ofKind`, this needs no others rendered. */
  releasesWithValuesFrom({ kind, namespace, name }: SourceName): readonly Member[] {
    this.asked.push({ kind: VALUES_FROM, name });
    const isHolder = (entry: unknown): boolean =>
      stringAt(entry, ['kind']) === kind && stringAt(entry, ['name']) === name;
    return this.grouped('kind', kindOf, 'HelmRelease').filter(
      ({ rendered: { object } }) =>
        (object.metadata.namespace ?? '') === namespace && listAt(object.spec, ['valuesFrom']).some(isHolder),
    );
  }

  /** What a Kustomization or HelmRelease applies. */
  appliedBy({ kind, metadata }: KubeObject): readonly Member[] {
    this.asked.push({});
    return this.grouped('applier', ({ applier }) => applier, `${kind} ${nameOf(metadata)}`);
  }

  /** The gaps in what this object makes. */
  gapsOf(object: KubeObject): Gap[] {
    const key = identityOf(object);
    return this.gaps.filter((gap) => gap.object && identityOf(gap.object.object) === key);
  }

  artifact(source: SourceName, definedBy?: RenderedObject): Artifact | undefined {
    return this.renders.map((render) => render.artifact(source, definedBy)).find(Boolean);
  }

  private grouped(by: string, keyOf: (member: Member) => string | undefined, key: string): readonly Member[] {
    const groups = remember(this.groups, by, () => {
      const all = new Map<string | undefined, Member[]>();
      for (const members of this.objects.values()) {
        for (const member of members) remember(all, keyOf(member), () => []).push(member);
      }
      return all;
    });
    return groups.get(key) ?? [];
  }
}

/** One cluster, before and after a change. */
export interface Sides {
  readonly base: ClusterIndex;
  readonly head: ClusterIndex;
  /** The user's own kinds that hold data, each as `Kind.group`. */
  readonly dataKinds?: readonly string[];
}
