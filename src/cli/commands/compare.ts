import { type Command, Option } from 'commander';
import { count } from '../../diagnostics/wording.js';
import { isFiltered } from '../../project/select.js';
import { compareClusters } from '../../questions/compare.js';
import { action } from '../action.js';
import { clusterFilter, examples, formatOption, repeated } from '../options.js';
import { compareText } from '../questions/compare-text.js';
import {
  addObjectOptions,
  addRenderOptions,
  type ObjectOptions,
  objectFilter,
  type RenderCliOptions,
  renderOptions,
} from '../render-options.js';

interface Options extends RenderCliOptions, ObjectOptions {
  readonly failOn?: 'change';
  readonly allow?: readonly string[];
  readonly full?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<from>', 'a cluster')
    .argument('<to>', 'the cluster to compare it with')
    .addOption(new Option('--fail-on <level>', 'exit 1 if the clusters differ').choices(['change']))
    .option('--allow <name>', 'a variable or object that --fail-on lets differ (repeatable)', repeated)
    .option('--full', 'list every difference and its objects');
  addRenderOptions(addObjectOptions(command))
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples('compare staging prod', 'compare prod-a prod-b --fail-on change --allow CLUSTER_NAME'),
    )
    .action(
      action<Options>(async ({ args: [from = '', to = ''], options, style, workspace, usageError }) => {
        if (isFiltered(clusterFilter(options))) usageError('compare takes its two clusters as arguments');
        const settings = {
          ...(await renderOptions(options, workspace())),
          objects: objectFilter(options),
          allow: options.allow,
        };
        const report = await compareClusters(workspace(), from, to, settings);
        const { differences } = report.summary;
        const failed = options.failOn !== undefined && differences > 0;
        return {
          json: () => report,
          text: () => compareText(report, options.full ?? false, style),
          diagnostics: report.diagnostics,
          failed,
          summary: failed ? `--fail-on change found ${count(differences, 'difference')}.` : undefined,
        };
      }),
    );
  for (const option of command.options) if (/^--(?:cluster|selector|shard)$/.test(option.long ?? '')) option.hideHelp();
}
