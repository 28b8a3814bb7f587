import type { Compiler, Narrowing } from '../compile/fleet.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Graph } from '../graph/graph.js';
import type { ClusterStart, Renderer, RenderOptions } from '../render/model.js';
import { openRenderer, projectStart } from '../render/renderer.js';
import type { Workspace } from '../workspace/workspace.js';

/** One of the two states of the files, with its clusters. A project's clusters have no entries, and are compiled on demand. */
export interface Side {
  readonly workspace: Workspace;
  readonly renderer: Renderer;
  readonly compiler?: Compiler;
  readonly starts: readonly ClusterStart[];
  /** Those that concern no one cluster. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Opens every cluster: one that a filter matches on one side only has not come or gone. */
export async function openSide(workspace: Workspace, given: RenderOptions, graph: Graph): Promise<Side> {
  const options = { ...given, filter: undefined, graph };
  if (workspace.kind !== 'project' || options.entries?.length) {
    const renderer = await openRenderer(workspace, options);
    return { workspace, renderer, starts: renderer.starts, diagnostics: renderer.diagnostics };
  }
  // A plain Flux repository does not pay for loading the compiler.
  const { openCompiler } = await import('../compile/fleet.js');
  const compiler = await openCompiler(workspace, { compatibility: options.compatibility }, graph);
  const renderer = await openRenderer(workspace, { ...options, fleet: { clusters: [], failed: [], diagnostics: [] } });
  const starts = compiler.clusters.map(({ name, labels }) => ({ name, labels, entries: [] }));
  return { workspace, renderer, compiler, starts, diagnostics: compiler.diagnostics };
}

export interface CompiledStarts {
  /** None if the cluster does not compile. */
  readonly starts?: readonly ClusterStart[];
  readonly diagnostics: readonly Diagnostic[];
}

export function compileStarts(
  { compiler }: Side,
  starts: readonly ClusterStart[] | undefined,
  narrowing?: Narrowing,
): CompiledStarts {
  const own = starts?.find(({ entries }) => entries.length === 0);
  if (!starts || !own || !compiler) return { starts, diagnostics: [] };
  const { compiled, diagnostics } = compiler.compile(own.name, narrowing);
  return { starts: compiled && starts.map((start) => (start === own ? projectStart(compiled) : start)), diagnostics };
}
