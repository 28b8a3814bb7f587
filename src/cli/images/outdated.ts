import type { Command } from 'commander';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import { type ListedImage, missingTag } from '../../images/model.js';
import type { OutdatedReport } from '../../images/outdated.js';
import type { Verdict } from '../../images/versions/verdict.js';
import { action } from '../action.js';
import { examples, formatOption } from '../options.js';
import { tally } from '../tally.js';
import { CLUSTERS, type Column, columns, markdownReport, nameOf, WHERE } from './format.js';
import { addRegistryOptions, type RegistryCliOptions, registryRequest } from './options.js';

const COLUMNS: readonly Column<ListedImage & Verdict>[] = [
  ['NAME', nameOf],
  ['CURRENT', ({ current, tagSetBy }) => current ?? (tagSetBy ? missingTag(tagSetBy) : '-')],
  ['ALLOWED', ({ allowed }) => allowed ?? '?'],
  ['LATEST', ({ latest }) => latest ?? '?'],
  [
    'STATUS',
    ({ status, heldBy, policy }) => (heldBy ? `${status} (${policy ? `ImagePolicy ${policy}` : heldBy})` : status),
  ],
  WHERE,
  CLUSTERS,
];

const STATUS_WORDS = {
  outdated: 'outdated',
  limited: 'newer only beyond the limits',
  current: 'current',
  unchecked: 'not checked',
  failed: 'failed',
};

export function defineOutdated(command: Command): void {
  addRegistryOptions(command)
    .option('--all', 'also show what is current or cannot be checked')
    .addOption(formatOption('markdown'))
    .addHelpText('after', examples('images outdated', 'images outdated --major --name postgres'))
    .action(
      action<RegistryCliOptions & { all?: boolean }>(async (context) => {
        const { findOutdated } = await import('../../images/outdated.js');
        const report = await findOutdated(...(await registryRequest(context)));
        const { images, diagnostics } = report;
        const { all, format } = context.options;
        const shown = images.filter(({ status }) => all || (status !== 'current' && status !== 'unchecked'));
        const summary = summaryOf(report);
        const text = (): string =>
          format === 'markdown'
            ? markdownReport('Outdated images', summary, columns(shown, COLUMNS, 'markdown'), diagnostics)
            : columns(shown, COLUMNS, context.style);
        return { json: () => ({ images }), text, diagnostics, summary };
      }),
    );
}

function summaryOf({ images, diagnostics }: OutdatedReport): string {
  const statuses = images.map(({ status }) => STATUS_WORDS[status]);
  const counts = tally(statuses, Object.values(STATUS_WORDS));
  return `${counts || 'No images'}.${hasErrors(diagnostics) ? ' The check is incomplete.' : ''}`;
}
