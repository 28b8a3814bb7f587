import { remember } from '../base/remember.js';
import { type KubeObject, kindKey } from '../kubernetes/object.js';
import {
  type CustomKind,
  describeKind,
  type KindInfo,
  type Refusal,
  type Releases,
} from '../kubernetes/schema/catalog.js';
import type { Catalogues } from './catalogues.js';

/** One version of a kind. There is one of these for all objects that have it. */
export interface ObjectType {
  readonly apiVersion: string;
  readonly kind: string;
  /** As `kindKey` gives it. */
  readonly key: string;
  readonly isFlux: boolean;
}

/** Describes kinds for the clusters that run the same releases. */
export interface Describer {
  readonly releases: Releases;
  /** The same object for the same arguments. */
  describe(type: ObjectType, clusterCrd: CustomKind | undefined): KindInfo;
}

const PROJECT_APIS = ['kustodian.io/v1', 'fleetwright/v1'];
const NOT_A_MANIFEST: Refusal = {
  code: 'unknown-api',
  field: 'apiVersion',
  problem: "Flux would apply this file of the project's, and no cluster knows its kind",
  hint: 'Move the manifests to a folder of their own, or list them in a kustomization.yaml.',
};

/** Finds a kind's schema: in the cluster's CRDs, those given, those built in, any in the repository, then catalogues. */
export class KindCatalog {
  readonly #types = new Map<string, ObjectType[]>();
  readonly #describers = new Map<string, Describer>();
  readonly #published = new Map<ObjectType, KindInfo | null>();
  /** Gives the kinds of the CRDs that lie anywhere in the repository, applied or not. */
  readonly #findInRepository: () => ReadonlyMap<string, CustomKind>;
  readonly #given: ReadonlyMap<string, CustomKind>;
  readonly #catalogues: Catalogues;
  #found: ReadonlyMap<string, CustomKind> | undefined;

  constructor(
    findInRepository: () => ReadonlyMap<string, CustomKind>,
    given: ReadonlyMap<string, CustomKind>,
    catalogues: Catalogues,
  ) {
    this.#findInRepository = findInRepository;
    this.#given = given;
    this.#catalogues = catalogues;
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

  /** The same for equal releases. */
  describer(releases: Releases): Describer {
    return remember(this.#describers, `${releases.kubernetes} ${releases.flux}`, () => {
      const described = new Map<CustomKind | undefined, Map<ObjectType, KindInfo>>();
      const describeAnew: Describer['describe'] = (type, clusterCrd) =>
        remember(
          remember(described, clusterCrd, () => new Map()),
          type,
          () => {
            const info = this.defined(type, clusterCrd, releases);
            return info.schema || info.refusal || clusterCrd ? info : this.#fromCatalogues(type, info);
          },
        );
      // This is asked for every object of every cluster, so a known answer makes no closure.
      return { releases, describe: (type, crd) => described.get(crd)?.get(type) ?? describeAnew(type, crd) };
    });
  }

  /** What is known without catalogues. */
  defined({ apiVersion, kind, key }: ObjectType, clusterCrd: CustomKind | undefined, releases: Releases): KindInfo {
    if (PROJECT_APIS.includes(apiVersion)) return { refusal: NOT_A_MANIFEST };
    const info = describeKind(apiVersion, kind, clusterCrd ?? this.#given.get(key), releases);
    if (info.clusterScoped !== undefined || info.refusal) return info;
    this.#found ??= this.#findInRepository();
    const written = this.#found.get(key);
    // A file that no cluster applies may be older than the cluster's CRD, so a version that it lacks is no fault.
    return written?.versions.has(apiVersion) ? describeKind(apiVersion, kind, written) : info;
  }

  #fromCatalogues(type: ObjectType, info: KindInfo): KindInfo {
    const read = (): KindInfo | null => {
      const schema = this.#catalogues.find(type.apiVersion, type.kind);
      return schema ? { ...info, schema, isPublished: true } : null;
    };
    return remember(this.#published, type, read) ?? info;
  }
}
