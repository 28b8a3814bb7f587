import { remember } from '../base/remember.js';
import { IGNORE_FILE } from '../flux/ignore.js';
import type { FluxBuild } from '../flux/model.js';
import { differingFiles, isFile } from '../workspace/tree/compare.js';
import { type FileTree, leavesRoot } from '../workspace/tree/tree.js';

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
  // A build that walks a folder cares which files are there, but what they hold only if it reads them.
  const edited = new Set(
    changed.filter((path) => !path.endsWith(IGNORE_FILE) && isFile(base, path) && isFile(head, path)),
  );
  const reaches = (path: string, build: FluxBuild): boolean =>
    edited.has(path) && build.diagnostics.length === 0 && !build.artifact.copiedFrom
      ? build.inputs.has(path)
      : build.dependsOn(path);
  const known = new WeakMap<FluxBuild, boolean>();
  return {
    changed,
    touches: (build) =>
      remember(known, build, () => changed.some((path) => reaches(path, build)) || differsOutside(build)),
  };
}
