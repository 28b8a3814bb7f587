import type { Command } from 'commander';
import { initProject } from '../../project/init.js';
import { action } from '../action.js';
import { dryRunOption, examples, formatOption } from '../options.js';

export function define(command: Command): void {
  command
    .argument('[dir]', 'the folder, which may exist (default: the current one)')
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText('after', examples('init my-fleet'))
    .action(
      action<{ readonly dryRun?: boolean }>(({ args, options }) => {
        const folder = args[0] ?? options.project ?? '.';
        const files = initProject(folder, options);
        const steps = [
          `Started a project in ${folder}. Next, in that folder:`,
          files.some(({ path }) => path.startsWith('clusters/'))
            ? '  1. Put the address of your repository in clusters/dev/cluster.yaml.'
            : '  1. Describe a cluster in clusters/NAME/cluster.yaml. clusters/dev is in use, and was left alone.',
          '  2. Run "fleetwright check", then "fleetwright build".',
          '  3. For the pull request workflow, add fleetwright to a package.json and commit its lockfile.',
        ];
        return {
          json: () => ({ files }),
          text: () => files.map(({ action, path }) => `${options.dryRun ? 'would be ' : ''}${action}: ${path}\n`),
          summary: options.dryRun ? undefined : steps.join('\n'),
        };
      }),
    );
}
