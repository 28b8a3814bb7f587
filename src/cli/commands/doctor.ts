import type { Command } from 'commander';
import { inspectPrograms } from '../../tools/inspect.js';
import { action } from '../action.js';
import { examples, formatOption } from '../options.js';
import { table } from '../terminal.js';

export function define(command: Command): void {
  command
    .addOption(formatOption())
    .addHelpText('after', examples('doctor'))
    .action(
      action(async ({ style }) => {
        const programs = await inspectPrograms();
        const rows = programs.map(({ name, version, enables }) => [name, version ?? 'missing', enables]);
        const missing = programs.filter(({ present }) => !present);
        return {
          json: () => ({ node: process.versions.node, programs }),
          text: () => [
            table(['PROGRAM', 'VERSION', 'ENABLES'], rows, style),
            missing.length > 0 ? '\n' : '',
            ...missing.map(
              ({ name, install, setting }) => `Get ${name} from ${install}, or set ${setting} to its path.\n`,
            ),
          ],
          summary: 'build, check, render and images need none of these on an ordinary repository.',
        };
      }),
    );
}
