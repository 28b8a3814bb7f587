import { mapAt } from '../base/data.js';
import { targetCluster } from '../cluster/index.js';
import { allObjects, type RenderedKustomization, type RenderedObject } from '../cluster/model.js';
import { FLUX_NAMESPACE } from '../flux/kinds/kustomization.js';
import { exclusion } from '../flux/protection.js';
import { type Derive, newDerive } from '../graph/derive.js';
import type { KubeObject } from '../kubernetes/object.js';
import { type CustomKind, customKind, isCrd, type KindInfo, type Releases } from '../kubernetes/schema/catalog.js';
import type { InstancePart } from '../project/model.js';
import type { RenderedCluster } from '../render/model.js';
import { isHidden } from './fields.js';
import type { Finding } from './findings.js';
import type { KindCatalog, ObjectType } from './kinds.js';
import { HELM_RELEASE, type Links, linksOf } from './links.js';

/** What is worked out once about an object, however many clusters hold it. */
export interface Facts {
  readonly type: ObjectType;
  /** `GROUP/KIND/NAMESPACE/NAME`, as written: a cluster-scoped object may carry a namespace. */
  readonly key: string;
  /** Its name or namespace is unknown offline, or is a Secret's value. */
  readonly isAnonymous: boolean;
  /** For Flux's own kinds. */
  readonly links: Links | undefined;
  /** Its own faults, which hold for as long as `info` is the same. */
  verdict?: { readonly info: KindInfo; readonly findings: readonly Finding[] };
}

/** An object in one cluster. */
export interface Member {
  readonly rendered: RenderedObject;
  readonly facts: Facts;
  readonly info: KindInfo;
  /** None for the entry's objects, and for assumed ones. */
  readonly owner: RenderedKustomization | undefined;
  /** Its owner applies it to another cluster. */
  readonly isRemote: boolean;
  /** The compiler made it from a project's templates and clusters. */
  readonly isCompiled: boolean;
}

/** A rendered cluster, arranged for the rules. */
export interface Inventory {
  readonly cluster: RenderedCluster;
  readonly releases: Releases;
  /** The objects to check: the entry's, then each Kustomization's. */
  readonly members: readonly Member[];
  /** Those, and the ones that the caller said it holds. */
  readonly present: readonly Member[];
  /** Flux's own objects among those, by `Facts.key`. */
  readonly fluxObjects: ReadonlyMap<string, Member>;
  /** The Kustomization that applies each CRD, by `kindKey`. */
  readonly crdOwners: ReadonlyMap<string, { readonly crd: RenderedObject; readonly owner: RenderedKustomization }>;
  /** The template's part that a project made a Kustomization from. */
  partOf(kustomization: RenderedKustomization): InstancePart | undefined;
}

const NAME = ['metadata', 'name'];
const NAMESPACE = ['metadata', 'namespace'];

/** Many objects of a large fleet belong to one cluster each, and must not be held for long. Shared ones are soon met again. */
const MAX_MET_ONCE = 2000;
const MAX_SHARED = 50_000;

export class InventoryTaker {
  #metOnce = new Map<object, Facts>();
  /** What `#metOnce` held when it was last full. One large cluster fills it, and the next must still find its objects. */
  #metBefore = new Map<object, Facts>();
  readonly #shared = new Map<object, Facts>();
  readonly #catalog: KindCatalog;
  readonly #derive = newDerive();

  constructor(catalog: KindCatalog) {
    this.#catalog = catalog;
  }

  /** The kinds of a cluster whose schemas only a catalogue can give. */
  undefinedKinds(cluster: RenderedCluster): ObjectType[] {
    const { crds } = crdsOf(cluster, this.#derive);
    return [...new Set(allObjects(cluster).map(({ object }) => this.#catalog.typeOf(object)))].filter((type) => {
      const { schema, refusal } = this.#catalog.defined(type, undefined, releasesOf(cluster));
      return !schema && !refusal && !crds.has(type.key);
    });
  }

  take(cluster: RenderedCluster): Inventory {
    if (this.#metOnce.size > MAX_MET_ONCE) [this.#metBefore, this.#metOnce] = [this.#metOnce, new Map()];
    if (this.#shared.size > MAX_SHARED) this.#shared.clear();
    const { crds, crdOwners } = crdsOf(cluster, this.#derive);
    const { releases, describe } = this.#catalog.describer(releasesOf(cluster));
    const present: Member[] = [];
    const fluxObjects = new Map<string, Member>();
    const add = (objects: readonly RenderedObject[], owner?: RenderedKustomization): void => {
      const isRemote = targetCluster(owner) !== '';
      const isProjectEntry = cluster.compiled !== undefined && objects === cluster.entry;
      for (const rendered of objects) {
        const isCompiled = isProjectEntry && !rendered.app;
        const facts = this.#factsOf(rendered, isCompiled);
        const info = describe(facts.type, crds.size > 0 ? crds.get(facts.type.key) : undefined);
        const member = { rendered, facts, info, owner, isRemote, isCompiled };
        present.push(member);
        if (facts.type.isFlux && !isRemote) fluxObjects.set(facts.key, member);
      }
    };
    add(cluster.entry);
    for (const owner of cluster.kustomizations) add(owner.objects, owner);
    const members = [...present];
    add(cluster.assumed);
    let parts: Map<KubeObject, InstancePart | undefined> | undefined;
    const partOf: Inventory['partOf'] = ({ definition }) => {
      parts ??= new Map(cluster.compiled?.objects.map(({ object, part }) => [object, part]));
      return parts.get(definition.object);
    };
    return { cluster, releases, members, present, fluxObjects, crdOwners, partOf };
  }

  #factsOf(rendered: RenderedObject, isCompiled: boolean): Facts {
    // Compiled Kustomizations that share their metadata differ only in the text of their values.
    const identity = isCompiled ? rendered.object.metadata : rendered;
    let facts = this.#shared.get(identity);
    if (facts) return facts;
    facts = this.#metOnce.get(identity) ?? this.#metBefore.get(identity);
    if (facts) this.#shared.set(identity, facts);
    else {
      const type = this.#catalog.typeOf(rendered.object);
      const { namespace = type.isFlux ? FLUX_NAMESPACE : '', name } = rendered.object.metadata;
      facts = {
        type,
        key: `${type.key}/${namespace}/${name}`,
        isAnonymous: isHidden(rendered, NAME) || isHidden(rendered, NAMESPACE),
        links: type.isFlux ? linksOf(rendered, type.key) : undefined,
        verdict: undefined,
      };
      this.#metOnce.set(identity, facts);
    }
    return facts;
  }
}

/** The kinds that a cluster's CRDs define, by `kindKey`, and who applies them. */
function crdsOf(
  { assumed, entry, kustomizations }: RenderedCluster,
  derive: Derive,
): Pick<Inventory, 'crdOwners'> & { crds: Map<string, CustomKind> } {
  const crds = new Map<string, CustomKind>();
  const crdOwners = new Map<string, { crd: RenderedObject; owner: RenderedKustomization }>();
  const add = (objects: readonly RenderedObject[], owner?: RenderedKustomization): void => {
    for (const crd of objects) {
      if (!isCrd(crd.object) || targetCluster(owner)) continue;
      const kind = derive(customKind, mapAt(crd.object, ['spec']));
      crds.set(kind.key, kind);
      if (owner && !crdOwners.has(kind.key)) crdOwners.set(kind.key, { crd, owner });
    }
  };
  add(assumed);
  add(entry);
  for (const owner of kustomizations) add(owner.objects, owner);
  return { crds, crdOwners };
}

function releasesOf({ kubeVersion, flux }: RenderedCluster): Releases {
  return { kubernetes: kubeVersion, flux: flux.isAssumed ? undefined : flux.version };
}

/** Whether Flux sends the object to the server at all. Helm pays no heed to Flux's marks. */
export function isApplied({ rendered }: Member): boolean {
  return rendered.release !== undefined || !exclusion(rendered.object);
}

/** Whether the render holds every object that Flux and Helm make. */
export function isFullySeen({ cluster, members }: Inventory): boolean {
  if (!cluster.complete || cluster.tenant || cluster.gaps.length > 0) return false;
  const expanded = new Set<RenderedObject | undefined>();
  for (const { rendered } of members) if (rendered.release) expanded.add(rendered.release);
  return members.every(({ rendered, facts }) => facts.type.key !== HELM_RELEASE || expanded.has(rendered));
}
