import type { Compiler, Narrowing } from '../compile/fleet.js';
import type { CompiledCluster, CompiledFleet } from '../compile/model.js';
import { type Diagnostic, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import type { FluxBuildOptions } from '../flux/build.js';
import { isFiltered, selectClusters } from '../project/select.js';
import { NO_SETTINGS } from '../settings/load.js';
import { unusedItems } from './discover/clusters.js';
import { repositoryClusters } from './discover/index.js';
import type { ClusterStart, OnDemand, Renderer, RenderOptions } from './model.js';
import type { Artifacts } from './sources/artifacts.js';

type Starts = Pick<OnDemand, 'starts' | 'failed' | 'diagnostics' | 'fleet' | 'compiler'>;

/** The selected clusters. A project's have no entries, and are not compiled yet. */
export async function findStarts(
  options: RenderOptions,
  artifacts: Artifacts,
  buildOptions: FluxBuildOptions,
): Promise<Starts> {
  const { entries = [], filter, compatibility, settings = NO_SETTINGS } = options;
  const { workspace, graph } = artifacts;
  if (options.fleet) return startsOf(options.fleet);
  if (workspace.kind !== 'project' || entries.length > 0) {
    const { starts, diagnostics } = await repositoryClusters(artifacts, options, buildOptions);
    return { starts: starts.length > 0 ? selectClusters(starts, filter) : starts, failed: [], diagnostics };
  }
  // A plain Flux repository does not pay for loading the compiler.
  const { openCompiler } = await import('../compile/fleet.js');
  const compiler = await openCompiler(workspace, { filter, compatibility }, graph);
  const names = compiler.clusters.map(({ name }) => name);
  const unused = isFiltered(filter) ? [] : unusedItems(settings, names, true);
  return {
    compiler,
    starts: uncompiledStarts(compiler),
    failed: [],
    diagnostics: [...compiler.diagnostics, ...unused],
  };
}

export function uncompiledStarts({ clusters }: Compiler): ClusterStart[] {
  return clusters.map(({ name, labels }) => ({ name, labels, entries: [] }));
}

export function withAllCompiled({ compiler, ...renderer }: OnDemand): Renderer {
  if (!compiler) return renderer;
  const fleet = compiler.compileAll();
  const diagnostics = mergeDiagnostics([...fleet.diagnostics, ...renderer.diagnostics]);
  return { ...renderer, ...startsOf(fleet), diagnostics };
}

export interface CompiledStarts {
  /** None if the cluster does not compile. */
  readonly starts?: readonly ClusterStart[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The starts of one cluster, with the project's compiled. */
export function compileStarts(
  { compiler }: Pick<OnDemand, 'compiler'>,
  starts: readonly ClusterStart[] | undefined,
  narrowing?: Narrowing,
): CompiledStarts {
  const own = starts?.find(({ entries }) => entries.length === 0);
  if (!starts || !own || !compiler) return { starts, diagnostics: [] };
  const { compiled, diagnostics } = compiler.compile(own.name, narrowing);
  return { starts: compiled && starts.map((start) => (start === own ? projectStart(compiled) : start)), diagnostics };
}

function startsOf(fleet: CompiledFleet): Starts {
  return { starts: fleet.clusters.map(projectStart), failed: fleet.failed, diagnostics: fleet.diagnostics, fleet };
}

function projectStart(compiled: CompiledCluster): ClusterStart {
  return { name: compiled.name, labels: compiled.cluster.labels, compiled, entries: [] };
}
