import type { Command } from 'commander';
import { count, printableLine } from '../../diagnostics/wording.js';
import type { NodeSync } from '../../ship/nodes.js';
import { action } from '../action.js';
import { dryRunOption, examples } from '../options.js';
import { addAccessOptions, type ShipCliOptions, shipOptions, takeOverOption } from '../ship/options.js';

export function defineSync(nodes: Command): void {
  addAccessOptions(nodes.command('sync'))
    .description("Set the nodes' labels, taints and annotations, and remove those that an earlier sync set")
    .addOption(dryRunOption('show the changes and have the API server judge them, and change nothing'))
    .addOption(takeOverOption())
    .addHelpText('after', examples('nodes sync --dry-run', 'nodes sync -c prod-eu'))
    .action(
      action<ShipCliOptions>(async (context) => {
        const { syncNodes } = await import('../../ship/nodes.js');
        const { clusters, diagnostics } = await syncNodes(context.workspace(), shipOptions(context));
        const changed = clusters.flatMap((cluster) => cluster.nodes).filter(({ changes }) => changes.length > 0);
        return {
          json: () => ({ clusters }),
          text: () => clusters.flatMap(formatCluster),
          diagnostics,
          summary: `${count(changed.length, 'node')} ${context.options.dryRun ? 'would change' : 'changed'}.`,
        };
      }),
    );
}

function formatCluster({ name: cluster, nodes }: NodeSync['clusters'][number]): string[] {
  return nodes.flatMap(({ name, changes }) =>
    changes.map(({ action: done, type, key, value }) => {
      const mark = type === 'taint' ? key.replace(':', () => (value ? `=${value}:` : ':')) : `${key}=${value}`;
      return `${printableLine(`${cluster}/${name}: ${done} ${type} ${mark}`)}\n`;
    }),
  );
}
