import type { Command } from 'commander';
import { loadProject } from '../../project/load.js';
import { k0sctlConfig } from '../../project/read/k0sctl.js';
import type { Node } from '../../project/schema/node.js';
import { emitYaml } from '../../yaml/emit.js';
import { action } from '../action.js';
import { defineSync } from '../nodes/sync.js';
import { onlyCluster } from '../only-cluster.js';
import { addProjectOptions, examples, formatOption, loadOptions, type ProjectOptions } from '../options.js';
import { table } from '../terminal.js';

export function define(command: Command): void {
  command.addHelpText('after', examples('nodes list', 'nodes k0sctl -c production'));

  addProjectOptions(command.command('list'))
    .description('List nodes, with their profiles merged in')
    .argument('[cluster...]', 'the same as --cluster')
    .addOption(formatOption())
    .addHelpText('after', examples('nodes list', 'nodes list -l tier=production --format json'))
    .action(
      action<ProjectOptions>(({ args, options, style, workspace }) => {
        const { project, diagnostics } = loadProject(workspace(), loadOptions(options, args));
        const nodes = (project?.clusters ?? []).flatMap(({ name, nodes }) =>
          nodes.map((node) => ({ cluster: name, ...node })),
        );
        const headings = ['CLUSTER', 'NODE', 'ROLE', 'ADDRESS', 'PROFILE', 'LABELS', 'TAINTS'];
        return {
          json: () => ({ nodes }),
          text: () => (project ? table(headings, nodes.map(rowOf), style) : ''),
          diagnostics,
        };
      }),
    );

  addProjectOptions(command.command('k0sctl'))
    .description("Print the k0sctl file that installs k0s on one cluster's nodes")
    .argument('[cluster]', 'the same as --cluster')
    .addOption(formatOption())
    .addHelpText('after', examples('nodes k0sctl -c production > k0sctl.yaml'))
    .action(
      action<ProjectOptions>(({ args, options, workspace }) => {
        const { project, diagnostics } = loadProject(workspace(), loadOptions(options, args));
        const cluster = onlyCluster(project);
        const config = cluster && k0sctlConfig(workspace().tree, cluster);
        return { json: () => ({ config }), text: () => (config ? emitYaml(config) : ''), diagnostics };
      }),
    );

  defineSync(command);
}

function rowOf({
  cluster,
  name,
  role,
  address,
  profile = '',
  labels = {},
  taints = [],
}: Node & { cluster: string }): string[] {
  const labelTexts = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
  const taintTexts = taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`);
  return [cluster, name, role, address, profile, labelTexts.join(','), taintTexts.join(',')];
}
