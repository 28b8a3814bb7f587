import type { Command } from 'commander';
import type { Style } from '../../diagnostics/format.js';
import { count } from '../../diagnostics/wording.js';
import { listImages } from '../../images/inventory.js';
import type { ListedImage } from '../../images/model.js';
import type { VersionSpread } from '../../images/rendered.js';
import { action, type Context, type Outcome } from '../action.js';
import { examples, formatOption } from '../options.js';
import { addRenderOptions, renderOptions } from '../render-options.js';
import { CLUSTERS, type Column, columns, countKinds, shortDigest, WHERE } from './format.js';
import { addScopeOptions, openPaths, type ScopeOptions } from './options.js';

const COLUMNS: readonly Column<ListedImage>[] = [
  ['CONTAINER', ({ container }) => container],
  ['IMAGE', ({ image }) => image],
  CLUSTERS,
  ['HELD BY', ({ heldBy }) => heldBy],
];

export function defineList(command: Command): void {
  addRenderOptions(
    addScopeOptions(command).option('--rendered', 'list what each cluster will run, and where versions differ'),
  )
    .addOption(formatOption())
    .addHelpText('after', examples('images list', 'images list apps/web', "images list --rendered -c 'prod-*'"))
    .action(
      action<ScopeOptions & { rendered?: boolean }>((context) =>
        context.options.rendered ? listRendered(context) : listWritten(context),
      ),
    );
}

async function listWritten(context: Context<ScopeOptions>): Promise<Outcome> {
  const { options, style } = context;
  if (options.helm) context.usageError('--helm needs --rendered');
  const { workspace, paths } = openPaths(context, context.args);
  const scope = { ...(await renderOptions(options, workspace)), paths, names: options.name };
  const { images, diagnostics } = await listImages(workspace, scope);
  return {
    json: () => ({ images }),
    text: () => columns(images, [WHERE, ...COLUMNS], style),
    diagnostics,
    summary: `${countKinds(images)}.`,
  };
}

async function listRendered({ args, options, style, workspace, usageError }: Context<ScopeOptions>): Promise<Outcome> {
  if (args.length > 0) usageError('--rendered takes no paths; choose with --cluster, --entry or --name');
  const { listRenderedImages } = await import('../../images/rendered.js');
  const scope = { ...(await renderOptions(options, workspace())), names: options.name };
  const { images, differences, diagnostics } = await listRenderedImages(workspace(), scope);
  return {
    json: () => ({ images, differences }),
    text: () => [
      columns(images, [['OBJECT', ({ object }) => object], ...COLUMNS], style),
      formatSpreads(differences, style),
    ],
    diagnostics,
    summary: `${countKinds(images)}; ${count(differences.length, 'differs', 'differ')} between clusters.`,
  };
}

function formatSpreads(spreads: readonly VersionSpread[], style: Style): string {
  const rows = spreads.flatMap(({ name, versions }) =>
    versions.map((version, index) => ({ name: index === 0 ? name : '', ...version })),
  );
  const shown = columns(
    rows,
    [['DIFFERS', ({ name }) => name], ['VERSION', ({ version }) => shortDigest(version)], CLUSTERS],
    style,
  );
  return shown && `\n${shown}`;
}
