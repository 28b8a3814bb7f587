import type { Command } from 'commander';
import { pushFleet } from '../../ship/push.js';
import { action } from '../action.js';
import { dryRunOption, examples } from '../options.js';
import { formatShipment } from '../ship/changes.js';
import { addFleetOptions, nonEmpty, type ShipCliOptions, shipOptions } from '../ship/options.js';

interface Options extends ShipCliOptions {
  readonly revision?: string;
  readonly allowEmpty?: boolean;
}

export function define(command: Command): void {
  addFleetOptions(command)
    .addOption(dryRunOption('pack the artifacts and compare them with the registry, and upload nothing'))
    .option('--revision <rev>', 'push the project as it is at this git revision', nonEmpty)
    .option('--allow-empty', 'move a tag to an artifact that holds no file')
    .addHelpText('after', examples('push', 'push -l tier=prod --dry-run'))
    .action(
      action<Options>(async (context) => {
        const { revision, allowEmpty, dryRun } = context.options;
        const options = { ...shipOptions(context), revision, allowEmpty };
        const { artifacts, diagnostics } = await pushFleet(context.workspace(), options);
        return {
          json: () => ({ artifacts }),
          text: () => artifacts.map(formatShipment),
          diagnostics,
          summary: dryRun ? 'Dry run: nothing was pushed.' : undefined,
        };
      }),
    );
}
