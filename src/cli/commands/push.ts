import type { Command } from 'commander';
import type { Gate } from '../../diff/gate.js';
import { pushFleet } from '../../ship/push.js';
import { action } from '../action.js';
import { dryRunOption, examples, failOnOption, repeated } from '../options.js';
import { formatShipment, formatWorkloads } from '../ship/changes.js';
import { addFleetOptions, fullOption, shipOptions } from '../ship/options.js';
import { addSourceOptions, type SourceCliOptions, sourceOptions } from '../ship/source-options.js';

interface Options extends SourceCliOptions {
  readonly allowEmpty?: boolean;
  readonly allow?: readonly string[];
  readonly failOn?: Gate;
  readonly full?: boolean;
}

export function define(command: Command): void {
  addSourceOptions(addFleetOptions(command))
    .addOption(dryRunOption('pack the artifacts and compare them with the registry, and upload nothing'))
    .addOption(failOnOption('push nothing if moving a tag is a danger, or any change, to its clusters'))
    .option('--allow <object>', 'let the dangers to this object or file pass --fail-on (repeatable)', repeated)
    .addOption(fullOption())
    .option('--allow-empty', 'move a tag to an artifact that holds no file')
    .addHelpText('after', examples('push', 'push -l tier=prod --dry-run', 'push --fail-on danger'))
    .action(
      action<Options>(async (context) => {
        const { allowEmpty, dryRun, allow, failOn, full } = context.options;
        const options = { ...shipOptions(context), ...sourceOptions(context), allowEmpty, allow, failOn };
        const { artifacts, workloads, diagnostics } = await pushFleet(context.workspace(), options);
        return {
          json: () => ({ artifacts, workloads }),
          text: () => [...artifacts.map(formatShipment), ...formatWorkloads(workloads, context.style, full)],
          diagnostics,
          summary: dryRun ? 'Dry run: nothing was pushed.' : undefined,
        };
      }),
    );
}
