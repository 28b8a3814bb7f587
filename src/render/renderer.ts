import type { CompiledCluster } from '../compile/model.js';
import { mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { fluxBehaviour } from '../flux/version.js';
import { Graph } from '../graph/graph.js';
import { isFiltered } from '../project/select.js';
import type { Workspace } from '../workspace/workspace.js';
import type { FleetContext } from './cluster.js';
import { renderCluster } from './cluster.js';
import type { Entry } from './discover/entry.js';
import { repositoryEntry } from './discover/entry.js';
import { AppliedFiles, unappliedReads, unappliedWarnings } from './discover/unapplied.js';
import { openExpanders } from './expanders/index.js';
import type { ClusterStart, OnDemand, RenderedCluster, RenderedFleet, Renderer, RenderOptions } from './model.js';
import { Artifacts } from './sources/artifacts.js';
import type { Outside } from './sources/outside.js';
import { remoteProvider, unfetchedRemotes, withFetchFaults } from './sources/remotes.js';
import { findStarts, withAllCompiled } from './starts.js';
import { withSettings, withSettingsFault } from './with-settings.js';

/** Finds a workspace's clusters, ready to render them one at a time. Throws only if the filter or an option is at fault. */
export async function openRenderer(workspace: Workspace, options: RenderOptions = {}): Promise<Renderer> {
  return withAllCompiled(await openOnDemand(workspace, options));
}

/** The same for a fleet too large to hold at once: a project's clusters are compiled by `compileStarts`, each in its turn. */
export async function openOnDemand(workspace: Workspace, given: RenderOptions): Promise<OnDemand> {
  const options = await withSettings(workspace, given);
  const { engine, allowRemote, strictSubstitution, outside, graph = new Graph(workspace.tree) } = options;
  const artifacts = new Artifacts(workspace, graph);
  const remotes = remoteProvider(artifacts, options.sources ?? {}, outside);
  const context: FleetContext = {
    options,
    outside,
    artifacts,
    expand: openExpanders(workspace, options, graph),
    fluxOf(installer, version) {
      const installed = fluxBehaviour(installer?.object, version);
      const strict = strictSubstitution ?? installed.strict;
      const remoteContent = remotes();
      // A node, so that results which were reached under these settings stay valid in the graphs that follow.
      return graph.node(JSON.stringify(['flux', installed, strict, engine, allowRemote]), [remoteContent], () => ({
        installed,
        flux: { ...installed, strict },
        buildOptions: { engine, allowRemote, remoteContent, fluxVersion: installed.version },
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

  const found = await findStarts(options, artifacts, context.fluxOf(undefined, options.fluxVersion).buildOptions);
  const isWhole = !found.fleet && !found.compiler && !options.entries?.length && !isFiltered(options.filter);
  const applied = isWhole ? new AppliedFiles(options) : undefined;
  return {
    ...found,
    workspace,
    graph,
    async render(start, choose, expands) {
      const cluster = await renderWithOutside(
        async () => renderCluster(start, await entryOf(start), context, choose, expands),
        outside,
      );
      applied?.note(start, cluster);
      return withSettingsFault(cluster, options.settings.file);
    },
    unappliedFiles: (isApplied) => unappliedReads(artifacts.written(), isApplied, found.starts),
    unapplied() {
      const files = applied?.of(found.starts);
      return files ? unappliedWarnings(artifacts.written(), files) : [];
    },
  };
}

/** What is fetched may name more to fetch, but not without end. */
const MAX_FETCH_ROUNDS = 32;

/** Renders a cluster again for as long as more of what it lacks can be had. */
async function renderWithOutside(render: () => Promise<RenderedCluster>, outside: Outside): Promise<RenderedCluster> {
  for (let round = 0; ; round++) {
    outside.begin();
    const cluster = await render();
    for (const { url } of unfetchedRemotes(cluster)) outside.remote(url);
    if (round === MAX_FETCH_ROUNDS || !(await outside.settle())) return withFetchFaults(cluster, outside);
  }
}

/** Renders every selected cluster. For a large fleet, `openRenderer` lets each be used and dropped in turn. */
export async function renderFleet(workspace: Workspace, options: RenderOptions = {}): Promise<RenderedFleet> {
  const renderer = await openRenderer(workspace, options);
  const clusters: RenderedCluster[] = [];
  for (const start of renderer.starts) clusters.push(await renderer.render(start));
  const diagnostics = mergeDiagnostics([
    ...[renderer, ...clusters].flatMap((result) => result.diagnostics),
    ...renderer.unapplied(),
  ]);
  return { clusters, failed: renderer.failed, diagnostics };
}
