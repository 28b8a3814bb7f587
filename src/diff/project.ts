import { compileApart } from '../compile/fleet.js';
import type { CompiledFleet } from '../compile/model.js';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { isFiltered } from '../project/select.js';
import type { RenderOptions } from '../render/model.js';
import { watchedTree } from '../workspace/tree/compare.js';
import { isWithin } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { Omissions } from './omissions.js';
import { ProjectParts } from './parts.js';
import type { Reach } from './reach.js';

export interface Compilation {
  /** The head's, where it is of any further use. */
  readonly fleet?: CompiledFleet;
  /** It is the base's too, and holds just the selected clusters. Otherwise it holds them all. */
  readonly isShared?: boolean;
  readonly parts?: ProjectParts;
  /** Present if the fleet holds only the parts that the change seemed to reach. */
  readonly omissions?: Omissions;
}

/** Most changes touch only manifests, and then one compilation serves both sides. With `narrow`, a partial one. */
export async function compileOnce(
  base: Workspace,
  head: Workspace,
  options: RenderOptions,
  reach: Reach,
  narrow: boolean,
): Promise<Compilation> {
  const { changed } = reach;
  if (!changed) return {};
  const { filter, compatibility } = options;
  const parts = new ProjectParts(head, reach, options);
  const tree = watchedTree(head.tree);
  // A filter that matches nothing in the head may match in the base, so that fault is left for later.
  const compile = (omissions?: Omissions): Promise<CompiledFleet | undefined> =>
    compileApart({ ...head, tree }, head, { filter, compatibility }, omissions?.narrowing).catch(
      (caught) => void diagnosticsOf(caught),
    );
  const servesBase = (fleet: CompiledFleet | undefined): boolean =>
    fleet?.failed.length === 0 && tree.answersAlike(base.tree, changed) && parts.compilesAlike(fleet, base);

  if (narrow && !changed.some((path) => isWithin('clusters', path))) {
    const omissions = new Omissions(head, reach, options);
    const fleet = await compile(omissions);
    if (servesBase(fleet)) return { fleet, isShared: true, parts, omissions };
  }
  const fleet = await compile();
  const isShared = servesBase(fleet);
  return { fleet: isShared || !isFiltered(filter) ? fleet : undefined, isShared, parts };
}
