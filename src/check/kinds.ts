import { remember } from '../base/remember.js';
import type { KubeObject } from '../kubernetes/object.js';
import { type CustomKind, describeKind, type KindInfo, kindKey, type Refusal } from '../kubernetes/schema/catalog.js';

/** One version of a kind. There is one of these for all objects that have it. */
export interface ObjectType {
  readonly apiVersion: string;
  readonly kind: string;
  /** As `kindKey` gives it. */
  readonly key: string;
  readonly isFlux: boolean;
}

const PROJECT_APIS = ['kustodian.io/v1', 'fleetwright/v1'];
const NOT_A_MANIFEST: Refusal = {
  code: 'unknown-api',
  field: 'apiVersion',
  problem: "Flux would apply this file of the project's, and no cluster knows its kind",
  hint: 'Move the manifests to a folder of their own, or list them in a kustomization.yaml.',
};

/** Finds a kind's schema: in the cluster's own CRDs, those given, those built in, then any in the repository. */
export class KindCatalog {
  readonly #types = new Map<string, ObjectType[]>();
  readonly #described = new Map<CustomKind | undefined, Map<ObjectType, KindInfo>>();
  readonly #findStrays: () => ReadonlyMap<string, CustomKind>;
  readonly #given: ReadonlyMap<string, CustomKind>;
  #found: ReadonlyMap<string, CustomKind> | undefined;

  constructor(findStrays: () => ReadonlyMap<string, CustomKind>, given: ReadonlyMap<string, CustomKind>) {
    this.#findStrays = findStrays;
    this.#given = given;
  }

  typeOf({ apiVersion, kind }: KubeObject): ObjectType {
    const versions = this.#types.get(kind) ?? [];
    let type = versions.find((candidate) => candidate.apiVersion === apiVersion);
    if (!type) {
      type = { apiVersion, kind, key: kindKey(apiVersion, kind), isFlux: apiVersion.includes('.fluxcd.io/') };
      this.#types.set(kind, [...versions, type]);
    }
    return type;
  }

  /** The same object for the same arguments. */
  describe(type: ObjectType, clusterCrd: CustomKind | undefined): KindInfo {
    const described = remember(this.#described, clusterCrd, () => new Map());
    return remember(described, type, () => this.#lookUp(type, clusterCrd));
  }

  #lookUp({ apiVersion, kind, key }: ObjectType, clusterCrd: CustomKind | undefined): KindInfo {
    if (PROJECT_APIS.includes(apiVersion)) return { refusal: NOT_A_MANIFEST };
    const info = describeKind(apiVersion, kind, clusterCrd ?? this.#given.get(key));
    if (info.clusterScoped !== undefined || info.refusal) return info;
    this.#found ??= this.#findStrays();
    const stray = this.#found.get(key);
    // A file that no cluster applies may be older than the cluster's CRD, so a version that it lacks is no fault.
    return stray?.versions.has(apiVersion) ? describeKind(apiVersion, kind, stray) : info;
  }
}
