import type { Command } from 'commander';
import { count, printableLine } from '../../diagnostics/wording.js';
import { Report } from '../../project/report.js';
import { copyFaults, readSourceCopies } from '../../project/sources/status.js';
import type { UpdatedSource } from '../../project/sources/update.js';
import { action } from '../action.js';
import { dryRunLines } from '../dry-run.js';
import { dryRunOption, examples, formatOption } from '../options.js';
import { table } from '../terminal.js';

const NONE = 'The project has no template sources. Declare them under spec.template_sources in kustodian.yaml.';

export function define(command: Command): void {
  command.addHelpText('after', examples('sources fetch', 'sources check'));
  defineFetch(
    command.command('fetch').description('Copy the template sources into the project, and record their revisions'),
  );
  defineCheck(
    command.command('check').description('List the copies, and fail if one is stale or edited. Needs no network'),
  );
}

function defineFetch(command: Command): void {
  command
    .argument('[names...]', 'only these sources')
    .option('--force', 'discard local edits to the copies')
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText('after', examples('sources fetch', 'sources fetch platform --dry-run'))
    .action(
      action<{ force?: boolean; dryRun?: boolean }>(async ({ args, options: { force, dryRun }, workspace }) => {
        const { updateSources } = await import('../../project/sources/update.js');
        const { sources, diagnostics } = await updateSources(workspace(), { names: args, force, dryRun });
        const files = sources.flatMap((source) => source.files);
        const changed = `${count(files.length, 'file')} ${dryRun ? 'would change' : 'changed. Run "fleetwright build", and review with "fleetwright diff"'}.`;
        return {
          json: () => ({ sources }),
          text: () => [...sources.map(describeUpdate), ...(dryRun ? dryRunLines(files, '.') : [])],
          diagnostics,
          summary: sources.length === 0 ? NONE : files.length === 0 ? 'Up to date.' : changed,
        };
      }),
    );
}

function describeUpdate({ name, from, to }: UpdatedSource): string {
  const change = to === undefined ? 'removed' : from === undefined || from === to ? to : `${from} -> ${to}`;
  return `${printableLine(`${name}: ${change}`)}\n`;
}

function defineCheck(command: Command): void {
  command
    .addOption(formatOption())
    .addHelpText('after', examples('sources check'))
    .action(
      action(({ style, workspace }) => {
        const copies = readSourceCopies(workspace());
        const report = new Report(workspace().tree);
        for (const copy of copies) copyFaults(copy, report);
        const sources = copies.map(({ name, lock }) => ({ name, origin: lock?.origin, revision: lock?.revision }));
        const rows = sources.map(({ name, origin = '', revision = '(not fetched)' }) => [name, revision, origin]);
        return {
          json: () => ({ sources }),
          text: () => (rows.length > 0 ? table(['SOURCE', 'REVISION', 'FETCHED FROM'], rows, style) : ''),
          diagnostics: report.diagnostics,
          summary: sources.length === 0 ? NONE : undefined,
        };
      }),
    );
}
