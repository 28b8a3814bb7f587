import { FleetwrightError } from '../../diagnostics/diagnostic.js';
import type { FluxBuildOptions } from '../../flux/build.js';
import { loadSettings, NO_SETTINGS } from '../../settings/load.js';
import type { RenderOptions } from '../model.js';
import type { Artifacts } from '../sources/artifacts.js';
import { type Discovery, discoverClusters } from './clusters.js';

/** The clusters of a workspace that is not a project, or that is given entries. */
export async function repositoryClusters(
  artifacts: Artifacts,
  options: RenderOptions,
  buildOptions: FluxBuildOptions,
): Promise<Discovery> {
  const { workspace } = artifacts;
  // The base of a diff is given the head's settings, but its clusters are where its own say.
  const settings = await loadSettings(workspace).catch((caught: unknown) => {
    if (!(caught instanceof FleetwrightError)) throw caught;
    return options.settings ?? NO_SETTINGS;
  });
  const repository = artifacts.written(buildOptions);
  return discoverClusters(repository, settings, options.entries ?? [], workspace.kind === 'project');
}
