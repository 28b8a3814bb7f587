import type { Command } from 'commander';
import { compileFleet } from '../../compile/fleet.js';
import { dependencyGraph } from '../../compile/graph.js';
import { action } from '../action.js';
import { graphMermaid, graphText } from '../graph/format.js';
import { addProjectOptions, examples, formatOption, loadOptions, type ProjectOptions } from '../options.js';

export function define(command: Command): void {
  addProjectOptions(command)
    .argument('[cluster...]', 'the same as --cluster')
    .addOption(formatOption('mermaid'))
    .addHelpText('after', examples('graph', 'graph staging --format mermaid'))
    .action(
      action<ProjectOptions>(async ({ args, options, style, workspace }) => {
        const { clusters, diagnostics } = await compileFleet(workspace(), loadOptions(options, args));
        const graphs = clusters.map((cluster) => ({ name: cluster.name, nodes: dependencyGraph(cluster) }));
        return {
          json: () => ({ clusters: graphs }),
          text: () => (options.format === 'mermaid' ? graphMermaid(graphs) : graphText(graphs, style)),
          diagnostics,
        };
      }),
    );
}
