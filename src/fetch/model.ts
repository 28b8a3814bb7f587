import type { FileTree } from '../workspace/tree/tree.js';

/** A GitRepository's `spec.ref`. The first field that is set wins; with none, it is the remote's HEAD. */
export interface GitRef {
  readonly commit?: string;
  /** A full name such as `refs/pull/1/head`, or a short one, which is tried as a tag and then as a branch. */
  readonly name?: string;
  readonly semver?: string;
  readonly tag?: string;
  readonly branch?: string;
}

export interface Fetched {
  readonly tree: FileTree;
  /** The commit, or the manifest's digest. */
  readonly revision: string;
}

/** The most that one fetch may take. */
export interface FetchLimits {
  /** For a git repository, and for an archive once it is unpacked. */
  readonly mebibytes: number;
  readonly seconds: number;
}

export const DEFAULT_LIMITS: FetchLimits = { mebibytes: 512, seconds: 120 };
