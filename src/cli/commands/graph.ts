import type { Command } from 'commander';
import { dependencyGraph } from '../../compile/graph.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { RenderOptions } from '../../render/model.js';
import type { Workspace } from '../../workspace/workspace.js';
import { action } from '../action.js';
import { type ClusterGraph, graphMermaid, graphText } from '../graph/format.js';
import { examples, formatOption, loadOptions } from '../options.js';
import { addRenderOptions, type RenderCliOptions, renderOptions } from '../render-options.js';

interface Graphs {
  readonly clusters: readonly ClusterGraph[];
  readonly diagnostics: readonly Diagnostic[];
}

export function define(command: Command): void {
  addRenderOptions(command)
    .argument('[cluster...]', 'the same as --cluster')
    .addOption(formatOption('mermaid'))
    .addHelpText('after', examples('graph', 'graph staging --format mermaid'))
    .action(
      action<RenderCliOptions>(async ({ args, options, style, workspace }) => {
        const { clusters, diagnostics } =
          workspace().kind === 'project' && !options.entry
            ? await compiledGraphs(workspace(), loadOptions(options, args))
            : await renderedGraphs(workspace(), {
                ...(await renderOptions(options, workspace())),
                ...loadOptions(options, args),
              });
        return {
          json: () => ({ clusters }),
          text: () => (options.format === 'mermaid' ? graphMermaid(clusters) : graphText(clusters, style)),
          diagnostics,
        };
      }),
    );
}

async function compiledGraphs(workspace: Workspace, options: RenderOptions): Promise<Graphs> {
  const { compileFleet } = await import('../../compile/fleet.js');
  const { clusters, diagnostics } = await compileFleet(workspace, options);
  return {
    clusters: clusters.map((cluster) => ({ name: cluster.name, nodes: dependencyGraph(cluster) })),
    diagnostics,
  };
}

async function renderedGraphs(workspace: Workspace, options: RenderOptions): Promise<Graphs> {
  const [{ renderFleet }, { renderedGraph }] = await Promise.all([
    import('../../render/renderer.js'),
    import('../../questions/graph.js'),
  ]);
  const { clusters, diagnostics } = await renderFleet(workspace, options);
  return { clusters: clusters.map((cluster) => ({ name: cluster.name, nodes: renderedGraph(cluster) })), diagnostics };
}
