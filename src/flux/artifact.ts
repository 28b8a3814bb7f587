import { confinedPath, type FileTree, isWithin, leavesRoot, relativePath } from '../workspace/tree/tree.js';
import type { Checkout } from './checkout.js';
import { asArchived } from './checkout.js';
import { withoutIgnored } from './ignore.js';
import type { Artifact, Omission } from './model.js';

export interface ArtifactOptions {
  /** The folder of the source at which the root of `tree` lies. */
  readonly mountedAt?: string;
  /** The rest of the source is above the root of `tree`, through `..`. Otherwise there is nothing else in it. */
  readonly surrounded?: boolean;
  /** The source's `spec.ignore`; `false` keeps every file. */
  readonly ignore?: string | false;
  readonly commit?: string;
  /** For a source that Flux packs itself. Without it, links are followed, as they are in the artifacts that we push. */
  readonly checkout?: Checkout;
}

/** The artifact of a source that holds `tree`. Its files keep the names that they have in `tree`. */
export function createArtifact(tree: FileTree, options: ArtifactOptions = {}): Artifact {
  const { mountedAt = '.', surrounded = false, ignore, commit, checkout } = options;
  const origin = (path: string): string => {
    if (mountedAt === '.') return path;
    if (path.startsWith(`${mountedAt}/`)) return path.slice(mountedAt.length + 1);
    return relativePath(mountedAt, path);
  };
  const isPresent = (path: string): boolean => surrounded || !leavesRoot(origin(path));
  const mounted: FileTree = {
    isLinked: (path) => isPresent(confinedPath(path)) && (tree.isLinked?.(origin(confinedPath(path))) ?? false),
    kind(name) {
      const path = confinedPath(name);
      if (isPresent(path)) return tree.kind(origin(path));
      return isWithin(path, mountedAt) ? 'directory' : undefined;
    },
    list(name) {
      const path = confinedPath(name);
      if (isPresent(path)) return tree.list(origin(path));
      const [next = ''] = relativePath(path, mountedAt).split('/');
      return isWithin(path, mountedAt) ? [{ name: next, kind: 'directory' }] : [];
    },
    read(name) {
      const path = confinedPath(name);
      return isPresent(path) ? tree.read(origin(path)) : undefined;
    },
  };
  // The filter confines paths too, so a tree that is not moved needs nothing else around it.
  const whole = mountedAt === '.' && ignore !== false ? tree : mounted;
  const omitted = new Map<string, Omission>();
  const files =
    ignore === false ? whole : withoutIgnored(checkout ? asArchived(whole, checkout, omitted) : whole, ignore);
  return { tree: files, origin, originTree: tree, commit, omitted };
}

/** A folder at, above or below one of `paths` that Flux fills from an include or a submodule which is not at hand. */
export function missingFolder({ included = [], omitted }: Artifact, paths: readonly string[]): string | undefined {
  const submodules = [...(omitted ?? [])].flatMap(([path, omission]) => (omission === 'missing-submodule' ? path : []));
  return [...included, ...submodules].find((folder) =>
    paths.some((path) => isWithin(folder, path) || isWithin(path, folder)),
  );
}
