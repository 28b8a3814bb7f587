import { resolve } from 'node:path';
import type { RenderedObject } from '../cluster/model.js';
import { type Diagnostic, diagnosticsOf, FleetwrightError } from '../diagnostics/diagnostic.js';
import { type ClusterFacts, clusterFacts, type NamedCluster } from '../settings/clusters.js';
import { loadSettings, type Settings } from '../settings/load.js';
import { pathFrom } from '../workspace/tree/folder.js';
import { leavesRoot } from '../workspace/tree/tree.js';
import type { Workspace } from '../workspace/workspace.js';
import { readAssumed } from './assume.js';
import type { RenderedCluster, Renderer, RenderOptions } from './model.js';
import { Outside } from './sources/outside.js';

/**
 * The caller's options, over those of `fleetwright.yaml`. The result has the `settings` too, for the keys that other
 * stages read. Options that have them already are given back as they are.
 */
export async function withSettings<Options extends RenderOptions>(
  workspace: Workspace,
  given: Options,
): Promise<Options & { readonly settings: Settings; readonly outside: Outside }> {
  const settings = given.settings ?? (await loadSettings(workspace));
  const outside = given.outside ?? new Outside({ online: given.fetch, onProgress: given.onFetch });
  if (given.settings || !settings.file) return { ...given, settings, outside };
  return {
    ...given,
    settings,
    outside,
    sources: { ...settings.sources, ...given.sources },
    assume: [...(given.assume ?? []), ...assumedIn(workspace, settings, settings.assume)],
    strictSubstitution: given.strictSubstitution ?? settings.strictSubstitute,
    engine: given.engine ?? settings.engine,
  };
}

/** The versions of one cluster: the caller's, else the cluster's own in the settings, else those for all clusters. */
export function versionsOf(
  options: RenderOptions,
  cluster: NamedCluster,
): Pick<ClusterFacts, 'kubeVersion' | 'fluxVersion'> & Pick<RenderOptions, 'apiVersions'> {
  const { settings } = options;
  const own = settings ? clusterFacts(settings, cluster) : {};
  return {
    kubeVersion: options.kubeVersion ?? own.kubeVersion ?? settings?.kubeVersion,
    fluxVersion: options.fluxVersion ?? own.fluxVersion ?? settings?.fluxVersion,
    apiVersions: options.apiVersions ?? own.apiVersions ?? settings?.apiVersions,
  };
}

/** The objects that one cluster is taken to hold. The first of a name counts, so the caller's come first, then the cluster's own. */
export function assumedBy(
  { workspace, graph }: Pick<Renderer, 'workspace' | 'graph'>,
  options: RenderOptions,
  cluster: NamedCluster,
): readonly RenderedObject[] {
  const { settings, assume = NOTHING } = options;
  const files = (settings && clusterFacts(settings, cluster).assume) ?? [];
  if (!settings || files.length === 0) return assume;
  const ofSettings = new Set(settings.assume?.map((file) => pathFrom(workspace.root, resolve(workspace.root, file))));
  const isGiven = ({ source }: RenderedObject): boolean => !ofSettings.has(source.file);
  const own = graph.own(`assumed ${files}`, () => assumedIn(workspace, settings, files));
  return [...assume.filter(isGiven), ...own, ...assume.filter((object) => !isGiven(object))];
}

/** The cluster, with the remedy for a Kustomization that fails because it takes the settings for a manifest. */
export function withSettingsFault(cluster: RenderedCluster, file: string | undefined): RenderedCluster {
  const isAboutFile = (fault: Diagnostic): boolean => fault.file === file && fault.code === 'not-a-resource';
  if (file === undefined || !cluster.diagnostics.some(isAboutFile)) return cluster;
  const remedy = {
    code: 'settings-applied',
    message: `Flux would try to apply ${file}, and fail: it is in the path of a Kustomization`,
    hint: `Add the line /${file} to .sourceignore, or list that folder's manifests in a kustomization.yaml.`,
  };
  return {
    ...cluster,
    diagnostics: cluster.diagnostics.map((fault) => (isAboutFile(fault) ? { ...fault, ...remedy } : fault)),
  };
}

const NOTHING: readonly never[] = [];

function assumedIn(workspace: Workspace, settings: Settings, files: readonly string[] = []): RenderedObject[] {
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

/** The files and folders, as absolute paths, that the flags and the settings name, and that are read from the disk. */
export async function outsideInputs(workspace: Workspace, { sources, assume = [] }: RenderOptions): Promise<string[]> {
  const { root } = workspace;
  const settings = await loadSettings(workspace);
  const folders = Object.values({ ...settings.sources, ...sources }).filter((folder) =>
    leavesRoot(pathFrom(root, resolve(root, folder))),
  );
  const named = [settings, ...(settings.clusters ?? [])].flatMap((item) => item.assume ?? []);
  const checkedBy = [...(settings.crds ?? []), ...(settings.policies ?? [])].filter((path) =>
    leavesRoot(pathFrom(root, resolve(root, path))),
  );
  const paths = [...folders, ...named, ...assume.map(({ source }) => source.file), ...checkedBy];
  return paths.map((path) => resolve(root, path));
}
