import type { Command } from 'commander';
import { action } from '../action.js';
import { dryRunOption, examples, formatOption } from '../options.js';
import { addRegistryOptions, type RegistryCliOptions, registryRequest } from './options.js';

interface UpdateCliOptions extends RegistryCliOptions {
  readonly pin?: boolean;
  readonly refresh?: boolean;
  readonly dryRun?: boolean;
}

export function defineUpdate(command: Command): void {
  addRegistryOptions(command)
    .option('--pin', 'add a digest to each image that has none')
    .option('--refresh', 'renew the digest of a pinned tag that was pushed again')
    .addOption(dryRunOption('show the edits, and write nothing'))
    .addOption(formatOption('markdown'))
    .addHelpText(
      'after',
      examples('images update --dry-run', 'images update -c staging --patch', 'images update --pin --format markdown'),
    )
    .action(
      action<UpdateCliOptions>(async (context) => {
        const { pin, refresh } = context.options;
        const [workspace, options] = await registryRequest(context);
        const [{ planUpdate }, { carryOut }] = await Promise.all([
          import('../../images/update.js'),
          import('./plan.js'),
        ]);
        return carryOut(await planUpdate(workspace, { ...options, pin, refresh }), workspace, context);
      }),
    );
}
