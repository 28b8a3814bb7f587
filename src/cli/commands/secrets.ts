import type { Command } from 'commander';
import { count, listNames } from '../../diagnostics/wording.js';
import { checkSecrets } from '../../secrets/check.js';
import { syncSecrets } from '../../ship/secrets.js';
import { action, type Context, type Outcome } from '../action.js';
import { dryRunOption, examples } from '../options.js';
import { countChanges, formatChanges } from '../ship/changes.js';
import {
  addAccessOptions,
  addFleetOptions,
  type ShipCliOptions,
  shipOptions,
  takeOverOption,
} from '../ship/options.js';
import { table } from '../terminal.js';

export function define(command: Command): void {
  command.addHelpText('after', examples('secrets check', 'secrets sync -c prod-eu'));
  addFleetOptions(command.command('check'))
    .description('Say whether every reference resolves to a value that Flux can pass on; print none')
    .addHelpText('after', examples('secrets check', 'secrets check -l tier=prod'))
    .action(action(check));
  addAccessOptions(command.command('sync'))
    .description("Write secrets from their stores to the clusters' Secrets")
    .addOption(dryRunOption('fetch the secrets and have the API server judge them, and change nothing'))
    .addOption(takeOverOption())
    .addHelpText('after', examples('secrets sync', 'secrets sync -c prod-eu --dry-run'))
    .action(action(sync));
}

async function check(context: Context<ShipCliOptions>): Promise<Outcome> {
  const { references, diagnostics } = await checkSecrets(context.workspace(), shipOptions(context));
  const rows = references.map(({ reference, resolves, clusters }) => [
    reference,
    resolves ? 'yes' : 'no',
    listNames(clusters, 3),
  ]);
  const resolved = references.filter(({ resolves }) => resolves).length;
  return {
    json: () => ({ references }),
    text: () => (rows.length > 0 ? table(['REFERENCE', 'RESOLVES', 'CLUSTERS'], rows, context.style) : ''),
    diagnostics,
    summary: `${resolved} of ${count(references.length, 'reference')} resolved.`,
  };
}

async function sync(context: Context<ShipCliOptions>): Promise<Outcome> {
  const { style, options } = context;
  const { clusters, diagnostics } = await syncSecrets(context.workspace(), shipOptions(context));
  return {
    json: () => ({ clusters }),
    text: () =>
      clusters.flatMap(({ name, changes }) => [
        `${style('bold', name)}: ${countChanges(changes)}\n`,
        ...formatChanges(changes, style),
      ]),
    diagnostics,
    summary: options.dryRun
      ? 'Dry run: nothing was written.'
      : clusters.length + diagnostics.length === 0
        ? 'No selected cluster needs a Secret.'
        : undefined,
  };
}
