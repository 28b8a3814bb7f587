import type { Command } from 'commander';
import { compareText } from '../../base/compare-text.js';
import type { Style } from '../../diagnostics/format.js';
import { count, listNames } from '../../diagnostics/wording.js';
import { listImages } from '../../images/inventory.js';
import { type ListedImage, missingTag } from '../../images/model.js';
import type { RunningVersion, VersionSpread } from '../../images/rendered.js';
import { action, type Context, type Outcome } from '../action.js';
import { examples, formatOption } from '../options.js';
import { addRenderOptions, renderOptions } from '../render-options.js';
import { CLUSTERS, type Column, columns, countKinds, shortDigest, WHERE } from './format.js';
import { addScopeOptions, openPaths, type ScopeOptions } from './options.js';

const COLUMNS: readonly Column<ListedImage>[] = [
  ['CONTAINER', ({ container }) => container],
  ['IMAGE', spelled],
  CLUSTERS,
  ['HELD BY', ({ heldBy }) => heldBy],
];

const RENDERED_COLUMNS: readonly Column<RunningVersion>[] = [
  ['IMAGE', (version) => shortDigest(spelled(version))],
  CLUSTERS,
  ['USED BY', ({ objects }) => listNames(objects, 2)],
];

function spelled({ image, tagSetBy }: Pick<ListedImage, 'image' | 'tagSetBy'>): string {
  if (image.startsWith(':')) return `(named elsewhere)${image}`;
  return tagSetBy ? `${image} (tag ${missingTag(tagSetBy)})` : image;
}

function andLone(loneTags: readonly ListedImage[]): string {
  return loneTags.length > 0 ? `, and ${count(loneTags.length, 'tag')} with no name` : '';
}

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
  const { images, loneTags, diagnostics } = await listImages(workspace, scope);
  const rows = [...images, ...loneTags].sort((a, b) => compareText(a.file, b.file));
  return {
    json: () => ({ images, ...(loneTags.length > 0 && { loneTags }) }),
    text: () => columns(rows, [WHERE, ...COLUMNS], style),
    diagnostics,
    summary: `${countKinds(images)}${andLone(loneTags)}.`,
  };
}

async function listRendered({ args, options, style, workspace, usageError }: Context<ScopeOptions>): Promise<Outcome> {
  if (args.length > 0) usageError('--rendered takes no paths; choose with --cluster, --entry or --name');
  const { listRenderedImages } = await import('../../images/rendered.js');
  const scope = { ...(await renderOptions(options, workspace())), names: options.name };
  const { images, loneTags, versions, differences, diagnostics } = await listRenderedImages(workspace(), scope);
  const rows = [
    ...versions,
    ...loneTags.map((tag) => ({ ...tag, clusters: tag.clusters ?? [], objects: [`${tag.object} ${tag.container}`] })),
  ];
  return {
    json: () => ({ images, ...(loneTags.length > 0 && { loneTags }), versions, differences }),
    text: () => [columns(rows, RENDERED_COLUMNS, style), formatSpreads(differences, style)],
    diagnostics,
    summary: `${countKinds(versions)}${andLone(loneTags)}; ${count(differences.length, 'differs', 'differ')} between clusters.`,
  };
}

function formatSpreads(spreads: readonly VersionSpread[], style: Style): string {
  const rows = spreads.flatMap(({ name, versions }) =>
    versions.map((version, index) => ({ name: index === 0 ? name : '', ...version })),
  );
  const shown = columns(
    rows,
    [
      ['DIFFERS', ({ name }) => name],
      ['VERSION', ({ version, tagSetBy }) => shortDigest(version) || missingTag(tagSetBy)],
      CLUSTERS,
    ],
    style,
  );
  return shown && `\n${shown}`;
}
