import { resolve } from 'node:path';
import type { Command } from 'commander';
import { type ImportPlan, planImport, repositoryOf } from '../../adopt/import.js';
import { listNames, printableLine } from '../../diagnostics/wording.js';
import { pathFrom } from '../../workspace/tree/folder.js';
import { action } from '../action.js';
import { dryRunOption, examples, formatOption } from '../options.js';
import { addInputOptions, type RenderCliOptions, renderOptions } from '../render-options.js';

interface Options extends Pick<RenderCliOptions, 'entry' | 'source' | 'assume' | 'fetch'> {
  readonly into?: string;
  readonly base?: string;
  readonly dryRun?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<kustomization>', 'a hand-written Flux Kustomization, as [NAMESPACE/]NAME')
    .option('--into <dir>', "the project, from the repository's root (default: its only one, else a new one in fleet)")
    .option('--base <revision>', 'what the clusters run (default: the merge base with the default branch)');
  addInputOptions(command)
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText('after', examples('import shop --dry-run', 'import media/plex --into platform'))
    .action(
      action<Options>(async ({ args: [name = ''], options, workspace }) => {
        const { into, base, dryRun = false } = options;
        const opened = workspace();
        const repository = repositoryOf(opened);
        const around = opened.kind === 'project' ? opened.prefix : undefined;
        const { write, diagnostics, ...plan } = await planImport(repository, name, {
          ...(await renderOptions(options, repository)),
          into: into === undefined ? around : pathFrom(repository.root, resolve(repository.root, into)),
          base,
        });
        if (!dryRun) write();
        return {
          json: () => ({ ...plan, dryRun }),
          text: () =>
            plan.files.map(({ action, path }) => `${dryRun ? 'would be ' : ''}${action}: ${printableLine(path)}\n`),
          diagnostics,
          summary: summaryOf(plan, dryRun),
        };
      }),
    );
}

function summaryOf(plan: Omit<ImportPlan, 'write' | 'diagnostics'>, dryRun: boolean): string {
  const { step, kustomization, clusters, template, project } = plan;
  const where = `${kustomization} in ${listNames(clusters)}`;
  const [effect, ...next] =
    step === 'hand-over'
      ? [
          `This moves ${where} to ${template}. The workloads are identical, and nothing is pruned.`,
          'Commit all of it together. If an earlier merge protected the Kustomization, Flux must have applied that before this merges.',
          `From now on, run "fleetwright build -p ${project}" after you edit template.yaml or a cluster's file. Until you do, "fleetwright check" fails.`,
        ]
      : [
          `This is the first of two merges: it protects ${where} from being pruned while it changes hands.\nFlux must apply it before the second merges.`,
          `Once it is on the default branch, run "fleetwright import ${kustomization}" again for the second.`,
        ];
  return dryRun ? `Dry run: nothing was written. ${effect}` : [effect, ...next].join('\n');
}
