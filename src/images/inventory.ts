import { compareText } from '../base/compare-text.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { isFiltered } from '../project/select.js';
import type { RenderOptions } from '../render/model.js';
import { isWithin } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { readManifestFiles } from './files.js';
import { withChartOrigins } from './find/charts.js';
import { readManifest } from './find/manifest.js';
import { valueUses } from './find/values.js';
import type { ImageUse, ManifestUse } from './model.js';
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
  /** Known only where clusters or entries are given. */
  readonly reach?: Reach;
  readonly diagnostics: readonly Diagnostic[];
}

/** Every image, chart version and OCI artifact that is written in a project or a Flux repository. */
export async function listImages(workspace: Workspace, scope: ImageScope = {}): Promise<ImageList> {
  const { uses, diagnostics } = await takeInventory(workspace, scope);
  return { images: uses.map(({ listed }) => listed), diagnostics };
}

/** `withOrigins` also reads files outside the scope, for the HelmRepositories of the charts within it. */
export async function takeInventory(workspace: Workspace, scope: ImageScope, withOrigins = false): Promise<Inventory> {
  const paths = scope.paths?.length ? scope.paths : ['.'];
  const diagnostics: Diagnostic[] = [];
  const manifests = readManifestFiles(workspace, paths, diagnostics).map(readManifest);
  diagnostics.push(...manifests.flatMap((manifest) => manifest.diagnostics));
  let written: readonly ManifestUse[] = manifests.flatMap(({ uses }) => uses);
  if (withOrigins && written.some(({ listed }) => listed.kind === 'chart')) {
    const others = paths.includes('.') ? [] : readManifestFiles(workspace, ['.'], []).map(readManifest);
    written = withChartOrigins(
      written,
      [...manifests, ...others].flatMap(({ objects }) => objects.map(({ data }) => data)),
    );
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
  const uses = [...written, ...inScope.sort((a, b) => a.listed.line - b.listed.line)].sort((a, b) =>
    compareText(a.listed.file, b.listed.file),
  );
  return { uses: selectByName(uses, scope.names), reach, diagnostics };
}
