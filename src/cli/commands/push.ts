import type { Command } from 'commander';
import { pushFleet } from '../../ship/push.js';
import { action } from '../action.js';
import { dryRunOption, examples } from '../options.js';
import { formatShipment } from '../ship/changes.js';
import { addFleetOptions, shipOptions } from '../ship/options.js';
import { addSourceOptions, type SourceCliOptions, sourceOptions } from '../ship/source-options.js';

interface Options extends SourceCliOptions {
  readonly allowEmpty?: boolean;
}

export function define(command: Command): void {
  addSourceOptions(addFleetOptions(command))
    .addOption(dryRunOption('pack the artifacts and compare them with the registry, and upload nothing'))
    .option('--allow-empty', 'move a tag to an artifact that holds no file')
    .addHelpText('after', examples('push', 'push -l tier=prod --dry-run'))
    .action(
      action<Options>(async (context) => {
        const { allowEmpty, dryRun } = context.options;
        const options = { ...shipOptions(context), ...sourceOptions(context), allowEmpty };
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
