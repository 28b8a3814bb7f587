import type { FluxBuild } from '../flux/model.js';
import { remember } from '../tools/remember.js';
import { differingFiles } from '../tree/compare.js';
import { type FileTree, leavesRoot } from '../tree/tree.js';

/** What the changed files can reach. */
export interface Reach {
  /** The files that differ. Undefined if that is not known, so that nothing can be shared or skipped. */
  readonly changed?: readonly string[];
  touches(build: FluxBuild): boolean;
}

export const EVERYTHING: Reach = { touches: () => true };

export function reachOf(base: FileTree, head: FileTree, suspects?: readonly string[]): Reach {
  const changed = differingFiles(base, head, suspects ?? ['.']);
  if (!changed) return EVERYTHING;
  // A project's manifests may use files from the repository around it, which is too much to walk.
  const differsOutside = ({ inputs }: FluxBuild): boolean =>
    !suspects && differingFiles(base, head, [...inputs].filter(leavesRoot))?.length !== 0;
  const known = new WeakMap<FluxBuild, boolean>();
  return {
    changed,
    touches: (build) => remember(known, build, () => changed.some(build.dependsOn) || differsOutside(build)),
  };
}
