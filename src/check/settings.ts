import type { RenderedObject } from '../cluster/model.js';
import { type Diagnostic, error, type Location } from '../diagnostics/diagnostic.js';
import type { CustomKind } from '../kubernetes/schema/catalog.js';
import type { SharedProject } from '../project/model.js';
import type { Settings } from '../settings/load.js';
import { joinPath } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { below, locate } from '../yaml/locate.js';
import { Catalogues, isUrl } from './catalogues.js';
import { misspeltRule } from './codes.js';
import { readCrds } from './crds.js';
import { readPolicies } from './given-policies.js';
import { type InputPath, inputAt } from './inputs.js';
import type { CheckSettings } from './model.js';

export interface ResolvedSettings {
  /** The codes that are left out everywhere. */
  readonly ignored: readonly string[];
  /** By `kindKey`. */
  readonly kinds: ReadonlyMap<string, CustomKind>;
  readonly policies: readonly RenderedObject[];
  readonly catalogues: Catalogues;
  readonly diagnostics: readonly Diagnostic[];
}

/** Joins the caller's settings to the workspace's, and reads the CRDs and policies that they name. */
export function resolveSettings(
  workspace: Workspace,
  project: SharedProject | undefined,
  settings: Settings,
  given: CheckSettings,
): ResolvedSettings {
  const { tree } = workspace;
  const own = project?.resource.spec?.check;
  const placeOf = (field: string, index: number): Location =>
    project ? locate(tree, below(project.source, 'spec', 'check', field, index)) : {};
  const ownCodes = own?.ignore ?? [];
  const ignored = [...ownCodes, ...(given.ignore ?? [])];
  const unknownCodes = ignored.flatMap((code, index) => {
    const meant = misspeltRule(code);
    if (!meant) return [];
    const place = index < ownCodes.length ? placeOf('ignore', index) : {};
    return [error('unknown-rule', `there is no rule "${code}"`, { ...place, hint: `Did you mean "${meant}"?` })];
  });

  // A path in the settings stays within the repository, as a change to them may come from anyone.
  const inSettings =
    (field: 'crds' | 'policies' | 'schemas') =>
    (path: string, index: number): InputPath => ({
      tree,
      path: joinPath(path),
      namedAt: () => settings.placeOf(field, index),
    });
  const onDisk = (path: string): InputPath => inputAt(workspace, path);
  const crds = readCrds([
    ...(own?.crds ?? []).map((path, index) => ({ tree, path: joinPath(path), namedAt: () => placeOf('crds', index) })),
    ...(settings.crds ?? []).map(inSettings('crds')),
    ...(given.crds ?? []).map(onDisk),
  ]);
  const policies = readPolicies([
    ...(settings.policies ?? []).map(inSettings('policies')),
    ...(given.policies ?? []).map(onDisk),
  ]);
  const catalogues = new Catalogues([
    ...(given.schemas ?? []).map((source) => (isUrl(source) ? source : onDisk(source))),
    ...(settings.schemas ?? []).map((source, index) => (isUrl(source) ? source : inSettings('schemas')(source, index))),
  ]);
  const diagnostics = [...unknownCodes, ...crds.diagnostics, ...policies.diagnostics];
  return { ignored, kinds: crds.kinds, policies: policies.objects, catalogues, diagnostics };
}
