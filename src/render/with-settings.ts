import { resolve } from 'node:path';
import { diagnosticsOf, FleetwrightError } from '../diagnostics/diagnostic.js';
import { type ClusterFacts, clusterFacts } from '../settings/clusters.js';
import { type ClusterSetting, loadSettings, type Settings } from '../settings/load.js';
import { pathFrom } from '../workspace/tree/folder.js';
import { leavesRoot } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { readAssumed } from './assume.js';
import type { RenderedObject, RenderOptions } from './model.js';

/**
 * The caller's options, over those of `fleetwright.yaml`. The result has the `settings` too, for the keys that other
 * stages read. Options that have them already are given back as they are.
 */
export async function withSettings<Options extends RenderOptions>(
  workspace: Workspace,
  given: Options,
): Promise<Options & { readonly settings: Settings }> {
  const settings = given.settings ?? (await loadSettings(workspace));
  if (given.settings || !settings.file) return { ...given, settings };
  return {
    ...given,
    settings,
    sources: { ...settings.sources, ...given.sources },
    assume: [...assumedIn(workspace, settings, settings.assume), ...(given.assume ?? [])],
    strictSubstitution: given.strictSubstitution ?? settings.strictSubstitute,
    engine: given.engine ?? settings.engine,
  };
}

/** The versions of one cluster: the caller's, else the cluster's own in the settings, else those for all clusters. */
export function versionsOf(
  options: RenderOptions,
  cluster: { readonly name: string; readonly declaration?: ClusterSetting },
): Pick<ClusterFacts, 'kubeVersion' | 'fluxVersion'> & Pick<RenderOptions, 'apiVersions'> {
  const { settings } = options;
  const own = settings ? clusterFacts(settings, cluster.name, cluster.declaration) : {};
  return {
    kubeVersion: options.kubeVersion ?? own.kubeVersion ?? settings?.kubeVersion,
    fluxVersion: options.fluxVersion ?? own.fluxVersion ?? settings?.fluxVersion,
    apiVersions: options.apiVersions ?? own.apiVersions ?? settings?.apiVersions,
  };
}

export function assumedIn(workspace: Workspace, settings: Settings, files: readonly string[] = []): RenderedObject[] {
  try {
    return readAssumed(
      workspace,
      files.map((file) => resolve(workspace.root, file)),
    );
  } catch (caught) {
    const place = settings.placeOf('assume');
    throw new FleetwrightError(
      diagnosticsOf(caught).map((fault) => (fault.code.startsWith('no-such-') ? { ...fault, ...place } : fault)),
    );
  }
}

/** The files and folders, as absolute paths, that the options have a render read apart from the workspace's tree. */
export function outsideInputs({ root }: Workspace, { sources = {}, assume = [] }: RenderOptions): string[] {
  const folders = Object.values(sources).filter((folder) => leavesRoot(pathFrom(root, resolve(root, folder))));
  return [...folders, ...assume.map(({ source }) => source.file)].map((path) => resolve(root, path));
}
