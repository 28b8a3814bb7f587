import type { Command } from 'commander';
import { fleetStatus } from '../../ship/status.js';
import { action } from '../action.js';
import { examples } from '../options.js';
import { addAccessOptions, type ShipCliOptions, shipOptions } from '../ship/options.js';
import { formatStatus } from '../ship/status.js';

export function define(command: Command): void {
  addAccessOptions(command)
    .addHelpText('after', examples('status', 'status -l tier=prod --format json'))
    .action(
      action<ShipCliOptions>(async (context) => {
        const { clusters, diagnostics } = await fleetStatus(context.workspace(), shipOptions(context));
        return {
          json: () => ({ clusters }),
          text: () => formatStatus(clusters, context.style),
          diagnostics,
          failed: clusters.some(({ state }) => state === 'failed'),
        };
      }),
    );
}
