import type { Command } from 'commander';
import { action } from '../action.js';
import { entryOption } from '../entry-option.js';
import { compatibilityOption, dryRunOption, examples, formatOption } from '../options.js';
import { renderOptions } from '../render-options.js';
import { nameOption, type ScopeOptions } from './options.js';

interface PromoteCliOptions extends ScopeOptions {
  readonly allowDowngrade?: boolean;
  readonly dryRun?: boolean;
}

export function definePromote(command: Command): void {
  command
    .argument('<from>', 'the cluster whose versions are taken')
    .argument('<to...>', 'the clusters that get them, by name or glob')
    .addOption(nameOption())
    .option('--allow-downgrade', 'also where FROM runs the older version')
    .addOption(entryOption())
    .addOption(compatibilityOption())
    .addOption(dryRunOption('show the edits, and write nothing'))
    .addOption(formatOption('markdown'))
    .addHelpText(
      'after',
      examples('images promote staging production', "images promote staging 'prod-*' --name web --dry-run"),
    )
    .action(
      action<PromoteCliOptions>(async (context) => {
        const [from = '', ...to] = context.args;
        const { name: names, allowDowngrade } = context.options;
        const workspace = context.workspace();
        const [{ planPromotion }, { carryOut }] = await Promise.all([
          import('../../images/promote.js'),
          import('./plan.js'),
        ]);
        const request = { ...(await renderOptions(context.options, workspace)), from, to, names, allowDowngrade };
        return carryOut(await planPromotion(workspace, request), workspace, context);
      }),
    );
}
