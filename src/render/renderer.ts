import type { CompiledCluster } from '../compile/model.js';
import { FleetwrightError, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { fluxBehaviour } from '../flux/version.js';
import { Graph } from '../graph/graph.js';
import { selectClusters } from '../project/select.js';
import type { Workspace } from '../workspace/workspace.js';
import type { FleetContext } from './cluster.js';
import { renderCluster } from './cluster.js';
import { discoverClusters, givenClusters } from './discover/clusters.js';
import type { Entry } from './discover/entry.js';
import { repositoryEntry } from './discover/entry.js';
import { openExpanders } from './expanders/index.js';
import type { ClusterStart, RenderedCluster, RenderedFleet, Renderer, RenderOptions } from './model.js';
import { Artifacts } from './sources/artifacts.js';
import { withSettings } from './with-settings.js';

/** Finds a workspace's clusters, ready to render them one at a time. Throws only if the filter or an option is at fault. */
export async function openRenderer(workspace: Workspace, given: RenderOptions = {}): Promise<Renderer> {
  const options = await withSettings(workspace, given);
  const { engine, allowRemote, strictSubstitution, graph = new Graph(workspace.tree) } = options;
  const artifacts = new Artifacts(workspace, graph);
  const context: FleetContext = {
    options,
    artifacts,
    expand: openExpanders(workspace, options, graph),
    fluxOf(installer, version) {
      const installed = fluxBehaviour(installer?.object, version);
      const strict = strictSubstitution ?? installed.strict;
      // A node, so that results which were reached under these settings stay valid in the graphs that follow.
      return graph.node(JSON.stringify(['flux', installed, strict, engine, allowRemote]), [], () => ({
        installed,
        flux: { version: installed.version, strict },
        buildOptions: { engine, allowRemote, fluxVersion: installed.version },
      }));
    },
  };

  let projectEntry: ((cluster: CompiledCluster) => Entry) | undefined;
  async function entryOf(start: ClusterStart): Promise<Entry> {
    if (!start.compiled)
      return repositoryEntry(start, artifacts, context.fluxOf(undefined, options.fluxVersion).buildOptions);
    // A plain Flux repository does not pay for loading the project schemas.
    projectEntry ??= (await import('./discover/project-entry.js')).projectEntries(workspace.tree);
    return projectEntry(start.compiled);
  }

  return {
    ...(await findStarts(options, artifacts)),
    workspace,
    graph,
    render: async (start, choose, expands) => renderCluster(start, await entryOf(start), context, choose, expands),
  };
}

/** Renders every selected cluster. For a large fleet, `openRenderer` lets each be used and dropped in turn. */
export async function renderFleet(workspace: Workspace, options: RenderOptions = {}): Promise<RenderedFleet> {
  const renderer = await openRenderer(workspace, options);
  const clusters: RenderedCluster[] = [];
  for (const start of renderer.starts) clusters.push(await renderer.render(start));
  const diagnostics = mergeDiagnostics([renderer, ...clusters].flatMap((result) => result.diagnostics));
  return { clusters, failed: renderer.failed, diagnostics };
}

export function projectStart(compiled: CompiledCluster): ClusterStart {
  return { name: compiled.name, labels: compiled.cluster.labels, compiled, entries: [] };
}

async function findStarts(
  options: RenderOptions,
  artifacts: Artifacts,
): Promise<Pick<Renderer, 'starts' | 'failed' | 'diagnostics' | 'fleet'>> {
  const { entries = [], filter, compatibility, engine, allowRemote } = options;
  const { workspace, graph } = artifacts;
  if (options.fleet || (workspace.kind === 'project' && entries.length === 0)) {
    // A plain Flux repository does not pay for loading the project schemas.
    const fleet =
      options.fleet ??
      (await (await import('../compile/fleet.js')).compileFleet(workspace, { filter, compatibility }, graph));
    return { starts: fleet.clusters.map(projectStart), failed: fleet.failed, diagnostics: fleet.diagnostics, fleet };
  }
  const { artifact, faults = [] } = artifacts.repository();
  if (!artifact) throw new FleetwrightError(faults);
  const { starts, diagnostics } =
    entries.length > 0 ? givenClusters(entries) : discoverClusters(artifact, { engine, allowRemote });
  return { starts: starts.length > 0 ? selectClusters(starts, filter) : starts, failed: [], diagnostics };
}
