import { FLUX_NAMESPACE } from '../flux/apply.js';
import { type CustomKind, customKind, isCrd, type KindInfo } from '../kubernetes/schema/catalog.js';
import type { RenderedCluster, RenderedKustomization, RenderedObject } from '../render/model.js';
import { mapAt, valueAt } from '../yaml/data.js';
import { isHidden } from './fields.js';
import type { Finding } from './findings.js';
import type { FluxRelease } from './flux-release.js';
import type { KindCatalog, ObjectType } from './kinds.js';
import { type Links, linksOf } from './links.js';

/** What is worked out once about an object, however many clusters hold it. */
export interface Facts {
  readonly type: ObjectType;
  /** `GROUP/KIND/NAMESPACE/NAME`, as written: a cluster-scoped object may carry a namespace. */
  readonly key: string;
  /** Its name or namespace is unknown offline, or is a Secret's value. */
  readonly isAnonymous: boolean;
  /** For Flux's own kinds. */
  readonly links: Links | undefined;
  /** Its own faults, which hold for as long as the schema and Flux are the same. */
  verdict?: { readonly info: KindInfo; readonly flux: FluxRelease; readonly findings: readonly Finding[] };
}

/** An object in one cluster. */
export interface Member {
  readonly rendered: RenderedObject;
  readonly facts: Facts;
  readonly info: KindInfo;
  /** None for the entry's objects, and for assumed ones. */
  readonly owner: RenderedKustomization | undefined;
}

/** A rendered cluster, arranged for the rules. */
export interface Inventory {
  readonly cluster: RenderedCluster;
  /** The objects to check: the entry's, then each Kustomization's. */
  readonly members: readonly Member[];
  /** Those, and the ones that the caller said it holds. */
  readonly present: readonly Member[];
  /** The Kustomization that applies each CRD, by `kindKey`. */
  readonly crdOwners: ReadonlyMap<string, { readonly crd: RenderedObject; readonly owner: RenderedKustomization }>;
}

const NAME = ['metadata', 'name'];
const NAMESPACE = ['metadata', 'namespace'];

export class InventoryTaker {
  readonly #facts = new WeakMap<RenderedObject, Facts>();
  readonly #catalog: KindCatalog;

  constructor(catalog: KindCatalog) {
    this.#catalog = catalog;
  }

  take(cluster: RenderedCluster): Inventory {
    const crds = new Map<string, CustomKind>();
    const crdOwners = new Map<string, { crd: RenderedObject; owner: RenderedKustomization }>();
    const noteCrds = (objects: readonly RenderedObject[], owner?: RenderedKustomization): void => {
      for (const crd of objects) {
        if (!isCrd(crd.object)) continue;
        const kind = customKind(mapAt(crd.object, ['spec']));
        crds.set(kind.key, kind);
        if (owner && !crdOwners.has(kind.key)) crdOwners.set(kind.key, { crd, owner });
      }
    };
    noteCrds(cluster.assumed);
    noteCrds(cluster.entry);
    for (const owner of cluster.kustomizations) if (!isRemote(owner)) noteCrds(owner.objects, owner);

    const member = (rendered: RenderedObject, owner?: RenderedKustomization): Member => {
      const facts = this.#factsOf(rendered);
      return { rendered, facts, owner, info: this.#catalog.describe(facts.type, crds.get(facts.type.key)) };
    };
    const members = cluster.entry.map((rendered) => member(rendered));
    for (const owner of cluster.kustomizations)
      for (const rendered of owner.objects) members.push(member(rendered, owner));
    return {
      cluster,
      members,
      present: members.concat(cluster.assumed.map((rendered) => member(rendered))),
      crdOwners,
    };
  }

  #factsOf(rendered: RenderedObject): Facts {
    let facts = this.#facts.get(rendered);
    if (!facts) {
      const type = this.#catalog.typeOf(rendered.object);
      const { namespace = type.isFlux ? FLUX_NAMESPACE : '', name } = rendered.object.metadata;
      facts = {
        type,
        key: `${type.key}/${namespace}/${name}`,
        isAnonymous: isHidden(rendered, NAME) || isHidden(rendered, NAMESPACE),
        links: linksOf(rendered, type.key),
        verdict: undefined,
      };
      this.#facts.set(rendered, facts);
    }
    return facts;
  }
}

/** Whether it applies its objects to another cluster. */
export function isRemote({ definition }: RenderedKustomization): boolean {
  return Boolean(valueAt(definition.object.spec, ['kubeConfig']));
}

/** `flux-system/apps`. */
export function kustomizationName({ namespace, name }: RenderedKustomization): string {
  return `${namespace}/${name}`;
}
