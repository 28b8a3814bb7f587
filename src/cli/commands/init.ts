import type { Command } from 'commander';
import { count, listNames } from '../../diagnostics/wording.js';
import { type InitFile, initProject } from '../../project/init.js';
import { initSettings } from '../../render/init-settings.js';
import { action } from '../action.js';
import { dryRunOption, examples, formatOption } from '../options.js';

export function define(command: Command): void {
  command
    .argument('[dir]', 'the folder, which may exist (default: the current one)')
    .option('--new-project', 'start a project, even at the root of a Flux repository')
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText('after', examples('init', 'init my-fleet'))
    .action(
      action<{ readonly dryRun?: boolean; readonly newProject?: boolean }>(async ({ args, options }) => {
        const folder = args[0] ?? options.project ?? '.';
        const settings = options.newProject ? undefined : await initSettings(folder, options.dryRun);
        const files = settings?.files ?? initProject(folder, options);
        const steps = settings ? repositorySteps(settings.clusters) : projectSteps(folder, files);
        const last =
          '  3. The pull request workflow runs the Fleetwright in your package.json. Add it with\n' +
          '     "npm install --save-dev TARBALL_OR_GIT_URL", and commit package-lock.json.';
        return {
          json: () => ({ files, clusters: settings?.clusters }),
          text: () => files.map(({ action, path }) => `${options.dryRun ? 'would be ' : ''}${action}: ${path}\n`),
          summary: options.dryRun ? undefined : [...steps, last].join('\n'),
        };
      }),
    );
}

function repositorySteps(clusters: readonly string[]): string[] {
  return [
    `This is a Flux repository with ${count(clusters.length, 'cluster')}: ${listNames(clusters)}. To start a project in it, add --new-project. Next:`,
    '  1. Look over the clusters in fleetwright.yaml, and give them labels.',
    '  2. Run "fleetwright check".',
  ];
}

function projectSteps(folder: string, files: readonly InitFile[]): string[] {
  return [
    `Started a project in ${folder}. Next, in that folder:`,
    files.some(({ path }) => path.startsWith('clusters/'))
      ? '  1. Put the address of your repository in clusters/dev/cluster.yaml.'
      : '  1. Describe a cluster in clusters/NAME/cluster.yaml. clusters/dev is in use, and was left alone.',
    '  2. Run "fleetwright check", then "fleetwright build".',
  ];
}
