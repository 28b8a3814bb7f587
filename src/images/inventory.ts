import { compareText } from '../base/compare-text.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { isFiltered } from '../project/select.js';
import type { RenderOptions } from '../render/model.js';
import { isWithin } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { withCopiesHeld } from './copies.js';
import { readManifests } from './files.js';
import { withChartOrigins } from './find/charts.js';
import { isLoneTag } from './find/image-fields.js';
import { withPatchedNames } from './find/lone-tags.js';
import type { Manifest } from './find/manifest.js';
import { valueUses } from './find/values.js';
import type { ImageUse, ListedImage, ManifestUse } from './model.js';
import { selectByName } from './names.js';
import type { Reach } from './reach.js';
import type { ImageList } from './text.js';

/** Which images to work on. A cluster filter renders the fleet, with these options, to learn who reads each file. */
export interface ImageScope extends RenderOptions {
  /** Files and folders of the workspace. By default all of it. */
  readonly paths?: readonly string[];
  /** Globs for an image's name, the last part of that name, its container or its object. */
  readonly names?: readonly string[];
}

export interface Inventory {
  /** By file, then as each file orders them. */
  readonly uses: readonly ImageUse[];
  /** The versions whose image is named by a chart, or by nothing that could be found. */
  readonly loneTags: readonly ManifestUse[];
  /** The files within the paths. */
  readonly manifests: readonly Manifest[];
  /** Each `FILE:LINE` that holds a named image, selected or not. */
  readonly listedLines: ReadonlySet<string>;
  /** The documents of the whole repository that have to do with images, which are read on the first call. */
  objects(): unknown[];
  /** Known only where clusters or entries are given. */
  readonly reach?: Reach;
  readonly diagnostics: readonly Diagnostic[];
}

/** Every image, chart version and OCI artifact that is written in a project or a Flux repository. */
export async function listImages(
  workspace: Workspace,
  scope: ImageScope = {},
): Promise<ImageList & { readonly loneTags: readonly ListedImage[] }> {
  const { uses, loneTags, diagnostics } = await takeInventory(workspace, scope);
  return { images: uses.map(({ listed }) => listed), loneTags: loneTags.map(({ listed }) => listed), diagnostics };
}

/** `withOrigins` also reads files outside the scope, for the HelmRepositories of the charts within it. */
export async function takeInventory(workspace: Workspace, scope: ImageScope, withOrigins = false): Promise<Inventory> {
  const paths = scope.paths?.length ? scope.paths : ['.'];
  const diagnostics: Diagnostic[] = [];
  const manifests = readManifests(workspace, paths, diagnostics);
  diagnostics.push(...manifests.flatMap((manifest) => manifest.diagnostics));
  let others: Manifest[] | undefined = paths.includes('.') ? [] : undefined;
  const everywhere = (): Manifest[] => {
    const inScope = new Set(manifests.map(({ yaml }) => yaml.file));
    others ??= readManifests(workspace, ['.'], []).filter(({ yaml }) => !inScope.has(yaml.file));
    return [...manifests, ...others];
  };
  const objects = (): unknown[] => everywhere().flatMap((manifest) => manifest.objects.map(({ data }) => data));

  let written: readonly ManifestUse[] = manifests.flatMap(({ uses }) => uses);
  if (withOrigins && written.some(({ listed }) => listed.kind === 'chart'))
    written = withChartOrigins(written, objects());
  const lone = manifests.flatMap(({ loneTags }) => loneTags);
  if (lone.length > 0) {
    const named = everywhere().flatMap(({ uses }) => uses);
    written = [...written, ...withPatchedNames(lone, named)].sort((a, b) => a.owner.document - b.owner.document);
  }

  const filtered = isFiltered(scope.filter);
  const loaded =
    workspace.kind === 'project' ? (await import('../project/load.js')).loadProject(workspace, scope) : undefined;
  const project = loaded?.project;
  diagnostics.push(...(loaded?.diagnostics ?? []));
  const values = project ? valueUses(workspace.tree, project, !filtered) : [];

  const needsReach = (filtered || Boolean(scope.entries?.length)) && (written.length > 0 || !loaded);
  const reach = needsReach ? await (await import('./reach.js')).reachOf(workspace, scope) : undefined;
  if (reach) {
    diagnostics.push(...reach.diagnostics);
    written = written.flatMap((use) => {
      const clusters = reach.selectedReaders(use.listed.file);
      return clusters.length > 0 ? [{ ...use, listed: { ...use.listed, clusters } }] : [];
    });
  }
  const inScope = values.filter(({ listed }) => paths.some((path) => isWithin(path, listed.file)));
  const all = [...written, ...inScope.sort((a, b) => a.listed.line - b.listed.line)];
  const uses = withCopiesHeld(workspace, all).sort((a, b) => compareText(a.listed.file, b.listed.file));
  const selected = selectByName(uses, scope.names);
  const listedLines = new Set(uses.flatMap((use) => (isLoneTag(use) ? [] : `${use.listed.file}:${use.listed.line}`)));
  const loneTags = selected.filter((use): use is ManifestUse => isLoneTag(use));
  return {
    uses: selected.filter((use) => !isLoneTag(use)),
    loneTags,
    manifests,
    listedLines,
    objects,
    reach,
    diagnostics,
  };
}
