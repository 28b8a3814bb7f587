import type { Compiler, Narrowing } from '../compile/fleet.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Graph } from '../graph/graph.js';
import { isFiltered } from '../project/select.js';
import { NO_SETTINGS } from '../settings/load.js';
import type { Workspace } from '../workspace/workspace.js';
import { unusedItems } from './discover/clusters.js';
import type { ClusterStart, Renderer, RenderOptions } from './model.js';
import { openRenderer, projectStart } from './renderer.js';

/**
 * A renderer for fleets too large to hold at once. A project's clusters have no entries, and each is compiled only when
 * `compileStarts` is asked for it.
 */
export interface OnDemand {
  readonly workspace: Workspace;
  readonly renderer: Renderer;
  readonly compiler?: Compiler;
  readonly starts: readonly ClusterStart[];
  /** Those that concern no one cluster. */
  readonly diagnostics: readonly Diagnostic[];
}

export async function openOnDemand(workspace: Workspace, given: RenderOptions, graph: Graph): Promise<OnDemand> {
  const options = { ...given, graph };
  const { filter, compatibility, settings = NO_SETTINGS } = options;
  if (workspace.kind !== 'project' || options.entries?.length || options.fleet) {
    const renderer = await openRenderer(workspace, options);
    return { workspace, renderer, starts: renderer.starts, diagnostics: renderer.diagnostics };
  }
  // A plain Flux repository does not pay for loading the compiler.
  const { openCompiler } = await import('../compile/fleet.js');
  const compiler = await openCompiler(workspace, { filter, compatibility }, graph);
  const renderer = await openRenderer(workspace, { ...options, fleet: { clusters: [], failed: [], diagnostics: [] } });
  const starts = compiler.clusters.map(({ name, labels }) => ({ name, labels, entries: [] }));
  const names = starts.map(({ name }) => name);
  const unused = isFiltered(filter) ? [] : unusedItems(settings, names, true);
  return { workspace, renderer, compiler, starts, diagnostics: [...compiler.diagnostics, ...unused] };
}

export interface CompiledStarts {
  /** None if the cluster does not compile. */
  readonly starts?: readonly ClusterStart[];
  readonly diagnostics: readonly Diagnostic[];
}

export function compileStarts(
  { compiler }: OnDemand,
  starts: readonly ClusterStart[] | undefined,
  narrowing?: Narrowing,
): CompiledStarts {
  const own = starts?.find(({ entries }) => entries.length === 0);
  if (!starts || !own || !compiler) return { starts, diagnostics: [] };
  const { compiled, diagnostics } = compiler.compile(own.name, narrowing);
  return { starts: compiled && starts.map((start) => (start === own ? projectStart(compiled) : start)), diagnostics };
}
