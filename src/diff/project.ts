import { compileApart } from '../compile/fleet.js';
import type { CompiledFleet } from '../compile/model.js';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { isFiltered } from '../project/select.js';
import type { Workspace } from '../project/workspace.js';
import type { RenderOptions } from '../render/model.js';
import { watchedTree } from '../tree/compare.js';
import { ProjectParts } from './parts.js';
import type { Reach } from './reach.js';

export interface Compilation {
  /** The head's, where it is of any further use. */
  readonly fleet?: CompiledFleet;
  /** It is the base's too, and holds just the selected clusters. Otherwise it holds them all. */
  readonly isShared?: boolean;
  readonly parts?: ProjectParts;
}

/** Most changes touch only manifests, and then one compilation serves both sides. */
export async function compileOnce(
  base: Workspace,
  head: Workspace,
  options: RenderOptions,
  reach: Reach,
): Promise<Compilation> {
  if (!reach.changed) return {};
  const { filter, compatibility } = options;
  const parts = new ProjectParts(head, reach, options);
  const tree = watchedTree(head.tree);
  let fleet: CompiledFleet;
  try {
    fleet = await compileApart({ ...head, tree }, head, { filter, compatibility });
  } catch (caught) {
    // The filter matches nothing in the head, but it may in the base.
    diagnosticsOf(caught);
    return { parts };
  }
  const isShared =
    fleet.failed.length === 0 && tree.answersAlike(base.tree, reach.changed) && parts.compilesAlike(fleet, base);
  return { fleet: isShared || !isFiltered(filter) ? fleet : undefined, isShared, parts };
}
