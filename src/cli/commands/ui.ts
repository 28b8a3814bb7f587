import type { Command } from 'commander';
import { startUi } from '../../server/server.js';
import { action } from '../action.js';
import { examples, formatOption, wholeNumber } from '../options.js';
import { addRenderOptions, flagOptions, type RenderCliOptions } from '../render-options.js';

interface Options extends RenderCliOptions {
  readonly port?: number;
}

export function define(command: Command): void {
  command.option('--port <n>', 'listen on this loopback port (default: a free one)', wholeNumber(0, 65535));
  addRenderOptions(command)
    .addOption(formatOption())
    .addHelpText('after', examples('ui', 'ui --port 8080 -l tier=prod'))
    .action(
      action<Options>(async ({ options, workspace }) => {
        const { url } = await startUi(workspace(), {
          ...flagOptions(options, workspace()),
          port: options.port,
        });
        return {
          json: () => ({ url }),
          text: () => `${url}\n`,
          summary:
            'Open this address in a browser. Whoever has it can read and edit the project. Ctrl-C stops the server.',
        };
      }),
    );
}
