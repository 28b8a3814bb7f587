import type { Command } from 'commander';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import { isFiltered } from '../../project/select.js';
import { impactIn } from '../../questions/impact.js';
import { unusedIn } from '../../questions/unused.js';
import { openRenderer } from '../../render/renderer.js';
import { action } from '../action.js';
import { entryPaths } from '../entry-option.js';
import { clusterFilter, examples, formatOption } from '../options.js';
import { impactText, unusedSummary, unusedText } from '../questions/impact-text.js';
import { addRenderOptions, type RenderCliOptions, renderOptions } from '../render-options.js';

interface Options extends RenderCliOptions {
  readonly unused?: boolean;
  readonly full?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[file...]', 'files or folders')
    .option('--unused', 'list the manifests, patches and charts that nothing reads')
    .option('--full', 'shorten no list');
  addRenderOptions(command)
    .addOption(formatOption())
    .addHelpText('after', examples('impact apps/base/web/deployment.yaml', 'impact infrastructure', 'impact --unused'))
    .action(
      action<Options>(async ({ args, options, style, workspace, usageError }) => {
        const { unused = false, full = false } = options;
        if (unused === args.length > 0) usageError('give either files or --unused');
        if (unused && isFiltered(clusterFilter(options))) usageError('--unused must look at every cluster');
        const settings = await renderOptions(options, workspace());
        const renderer = await openRenderer(workspace(), settings);
        if (unused) {
          const report = await unusedIn(renderer, settings);
          const { diagnostics } = report;
          const summary = hasErrors(diagnostics) ? undefined : unusedSummary(report, full);
          return { json: () => report, text: () => unusedText(report), diagnostics, summary };
        }
        const report = await impactIn(renderer, entryPaths(args, workspace()) ?? [], settings);
        return { json: () => report, text: () => impactText(report, full, style), diagnostics: report.diagnostics };
      }),
    );
}
