import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type Diagnostic, error, type Location } from '../diagnostics/diagnostic.js';
import type { CustomKind } from '../kubernetes/schema/catalog.js';
import type { Project } from '../project/model.js';
import { folderTree, pathFrom } from '../workspace/tree/folder.js';
import { joinPath, leavesRoot } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { below, locate } from '../yaml/locate.js';
import { misspeltRule } from './codes.js';
import { type CrdSource, readCrds } from './crds.js';

export interface CheckSettings {
  /** Codes to leave out, beside those of the project's `spec.check.ignore`. */
  readonly ignore?: readonly string[];
  /** Files or folders of CRDs, beside the project's `spec.check.crds`. A relative one is in the workspace. */
  readonly crds?: readonly string[];
}

export interface ResolvedSettings {
  readonly ignored: ReadonlySet<string>;
  /** By `kindKey`. */
  readonly kinds: ReadonlyMap<string, CustomKind>;
  readonly diagnostics: readonly Diagnostic[];
}

/** Joins the caller's settings to the project's, and reads the CRDs that they name. */
export function resolveSettings(
  workspace: Workspace,
  project: Project | undefined,
  given: CheckSettings,
): ResolvedSettings {
  const { tree } = workspace;
  const own = project?.resource.spec?.check;
  const placeOf = (field: string, index: number): Location =>
    project ? locate(tree, below(project.source, 'spec', 'check', field, index)) : {};
  const ownCodes = own?.ignore ?? [];
  const codes = [...ownCodes, ...(given.ignore ?? [])];
  const unknownCodes = codes.flatMap((code, index) => {
    const meant = misspeltRule(code);
    if (!meant) return [];
    const place = index < ownCodes.length ? placeOf('ignore', index) : {};
    return [error('unknown-rule', `there is no rule "${code}"`, { ...place, hint: `Did you mean "${meant}"?` })];
  });
  const { kinds, diagnostics } = readCrds([
    ...(own?.crds ?? []).map((path, index) => ({ tree, path: joinPath(path), namedAt: () => placeOf('crds', index) })),
    ...(given.crds ?? []).map((path) => crdSourceAt(workspace, path)),
  ]);
  return { ignored: new Set(codes), kinds, diagnostics: [...unknownCodes, ...diagnostics] };
}

/** The caller may name a path outside the workspace. */
function crdSourceAt({ root, tree }: Workspace, path: string): CrdSource {
  const absolute = resolve(root, path);
  const inside = pathFrom(root, absolute);
  if (!leavesRoot(inside) || !existsSync(absolute)) return { tree, path: inside };
  return { tree: folderTree(dirname(absolute)), path: basename(absolute) };
}
