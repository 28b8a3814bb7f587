import type { CompiledFleet } from '../compile/model.js';
import { FleetwrightError, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { selectClusters } from '../project/select.js';
import type { Workspace } from '../workspace/workspace.js';
import { ClusterRenderer } from './cluster.js';
import { discoverClusters, givenClusters } from './discover.js';
import type { RenderedCluster, RenderedFleet, Renderer, RenderOptions } from './model.js';

const clusterRenderers = new WeakMap<Renderer, ClusterRenderer>();

/** Finds a workspace's clusters, ready to render them one at a time. Throws only if the filter or an option is at fault. */
export async function openRenderer(workspace: Workspace, options: RenderOptions = {}): Promise<Renderer> {
  const expandCharts = options.helm ? (await import('./charts.js')).chartExpansion(workspace.tree, options) : undefined;
  const other = options.reuse && clusterRenderers.get(options.reuse.renderer);
  const clusters = new ClusterRenderer(workspace, options, expandCharts, other);
  const renderer: Renderer = {
    ...(await findStarts(workspace, options, clusters)),
    render: (start, choose) => clusters.render(start, choose),
  };
  clusterRenderers.set(renderer, clusters);
  return renderer;
}

/** Renders every selected cluster. For a large fleet, `openRenderer` lets each be used and dropped in turn. */
export async function renderFleet(workspace: Workspace, options: RenderOptions = {}): Promise<RenderedFleet> {
  const renderer = await openRenderer(workspace, options);
  const clusters: RenderedCluster[] = [];
  for (const start of renderer.starts) clusters.push(await renderer.render(start));
  const diagnostics = mergeDiagnostics([renderer, ...clusters].flatMap((result) => result.diagnostics));
  return { clusters, failed: renderer.failed, diagnostics };
}

async function findStarts(
  workspace: Workspace,
  options: RenderOptions,
  { artifacts }: ClusterRenderer,
): Promise<Omit<Renderer, 'render'>> {
  const { entries = [], filter, engine, allowRemote } = options;
  if (options.fleet || (workspace.kind === 'project' && entries.length === 0)) {
    const fleet = options.fleet ?? (await compile(workspace, options));
    const starts = fleet.clusters.map((compiled) => ({
      name: compiled.name,
      labels: compiled.cluster.labels,
      compiled,
      entries,
    }));
    return { starts, failed: fleet.failed, diagnostics: fleet.diagnostics, fleet };
  }
  const { artifact, faults = [] } = artifacts.repository();
  if (!artifact) throw new FleetwrightError(faults);
  const { starts, diagnostics } =
    entries.length > 0 ? givenClusters(entries) : discoverClusters(artifact, { engine, allowRemote });
  return { starts: starts.length > 0 ? selectClusters(starts, filter) : starts, failed: [], diagnostics };
}

async function compile(workspace: Workspace, { filter, compatibility }: RenderOptions): Promise<CompiledFleet> {
  // A plain Flux repository does not pay for loading the project schemas.
  const { compileFleet } = await import('../compile/fleet.js');
  return compileFleet(workspace, { filter, compatibility });
}
