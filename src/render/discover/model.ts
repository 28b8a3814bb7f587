import type { SourceName } from '../../flux/kinds/source.js';
import type { FluxObject } from '../../flux/model.js';
import type { ClusterSetting } from '../../settings/load.js';

/** Where a cluster of a plain repository starts. That of a project has no entries. */
export interface RepositoryStart {
  /** The files and folders that it starts from. */
  readonly entries: readonly string[];
  /** The file that gave it away, if it was looked for. */
  readonly foundIn?: string;
  /** What applies the entry, where that is known and is not part of the entry. */
  readonly sync?: Sync;
  /** Where no bootstrap file says so, the sources that are this repository, going by the paths asked of them. */
  readonly own?: OwnSources;
  /** It is only a tenant's folder. The Kustomization that applies it, and the rest of its cluster, are unknown. */
  readonly tenant?: true;
  /** The items of the settings that declare it. */
  readonly declarations?: readonly ClusterSetting[];
}

/** A cluster that has no name yet. `folder` is what it is named after. */
export interface Found extends RepositoryStart {
  readonly folder: string;
  /** A path with variables led to the folder, so its last step says nothing of the cluster. */
  readonly isTemplated?: boolean;
}

export interface Sync {
  readonly source: SourceName;
  readonly url?: string;
  /** The folder of the workspace that the source holds. */
  readonly root: string;
  /** The Kustomization itself, where it does more than apply the entry as it stands. */
  readonly kustomization?: FluxObject;
}

export interface OwnSources {
  readonly url?: string;
  /** One that the entry does not hold: it is made outside git, or written in a file that is applied by hand. */
  readonly source?: SourceName;
  /** The folder that this source is filled from, if it is an artifact or a bucket. */
  readonly root?: string;
}
