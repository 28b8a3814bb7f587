import type { Command } from 'commander';
import { whyIn } from '../../questions/why.js';
import { openRenderer } from '../../render/renderer.js';
import { action } from '../action.js';
import { examples, formatOption } from '../options.js';
import { whyText } from '../questions/why-text.js';
import { addRenderOptions, type RenderCliOptions, renderOptions } from '../render-options.js';

export function define(command: Command): void {
  addRenderOptions(command)
    .argument('<object>', 'KIND/NAMESPACE/NAME, or as little as tells it apart, as in deploy/web')
    .argument('[field]', 'as diff prints it, or its last keys (default: every field)')
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples('why deploy/web spec.replicas -c prod', 'why hr/traefik values.image.tag', 'why ns/shop'),
    )
    .action(
      action<RenderCliOptions>(async ({ args: [object = '', field], options, style, workspace }) => {
        const renderer = await openRenderer(workspace(), await renderOptions(options, workspace()));
        const report = await whyIn(renderer, object, field);
        return {
          json: () => report,
          text: () => whyText(report, field !== undefined, style),
          diagnostics: report.diagnostics,
        };
      }),
    );
}
