import { sourceHolding } from '../project/sources/lock.js';
import type { Workspace } from '../workspace/workspace.js';
import type { ImageUse } from './model.js';

/** Marks what is written in the copy of a template source. `sources fetch` refuses to renew a copy that was edited. */
export function withCopiesHeld<Use extends ImageUse>({ kind, tree }: Workspace, uses: readonly Use[]): Use[] {
  return uses.map((use) =>
    kind === 'project' && sourceHolding(tree, use.listed.file)
      ? { ...use, listed: { ...use.listed, heldBy: 'template-source' } }
      : use,
  );
}

/** A copied template's default can stay as it is while chosen clusters get a value of their own. */
export function isOverridable(use: ImageUse): boolean {
  return use.in === 'value' && use.listed.heldBy === 'template-source';
}
