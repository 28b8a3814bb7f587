import { resolve } from 'node:path';
import type { Command } from 'commander';
import { diagnosticsOf, hasErrors } from '../../diagnostics/diagnostic.js';
import { count } from '../../diagnostics/wording.js';
import { isFiltered } from '../../project/select.js';
import { type Listing, listClusters } from '../../render/listing.js';
import { writeRender } from '../../render/output.js';
import { openRenderer } from '../../render/renderer.js';
import { action, type Outcome } from '../action.js';
import { dryRunLines } from '../dry-run.js';
import { clusterFilter, dryRunOption, examples, formatOption } from '../options.js';
import { clustersYaml, renderSummary } from '../render/format.js';
import {
  addObjectOptions,
  addRenderOptions,
  type ObjectOptions,
  objectFilter,
  type RenderCliOptions,
  renderOptions,
} from '../render-options.js';

interface Options extends RenderCliOptions, ObjectOptions {
  readonly out?: string;
  readonly dryRun?: boolean;
}

export function define(command: Command): void {
  command
    .option('--out <dir>', 'write CLUSTER/NAMESPACE/KUSTOMIZATION.yaml there, in place of printing')
    .addOption(dryRunOption('with --out: show what would change, and write nothing'));
  addRenderOptions(addObjectOptions(command))
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples('render -c prod --kind Deployment', 'render --entry clusters/staging --out rendered'),
    )
    .action(
      action<Options>(async ({ options, workspace, progress, usageError }) => {
        if (options.out === '') usageError('--out needs a folder');
        const renderer = await openRenderer(workspace(), await renderOptions(options, workspace()));
        const filter = objectFilter(options);
        const listing = await listClusters(renderer, filter, (name, done) =>
          progress.show(`Rendering ${name} (${done + 1} of ${renderer.starts.length})`),
        );
        const summary = renderSummary(listing);
        return options.out === undefined ? print(listing, summary) : write(listing, summary, options.out, options);
      }),
    );
}

function print({ clusters, failed, diagnostics }: Listing, summary: string): Outcome {
  return {
    json: () => ({ clusters, failed }),
    text: () => clustersYaml(clusters),
    diagnostics,
    summary,
  };
}

function write(listing: Listing, summary: string, out: string, options: Options): Outcome {
  const { dryRun } = options;
  const { json, diagnostics = [] } = print(listing, summary);
  // A Kustomization that failed may have children, and a filter hides the rest.
  const isPartial = hasErrors(diagnostics) || Boolean(options.kustomization || options.namespace || options.kind);
  const isWholeFleet = !isFiltered(clusterFilter(options)) && !options.entry;
  const covers = isPartial ? 'these files' : isWholeFleet ? 'everything' : 'these clusters';
  try {
    const files = writeRender(listing.clusters, { folder: resolve(out), covers, dryRun });
    const changed = files.filter(({ action }) => action !== 'unchanged');
    return {
      json: () => ({ ...json?.(), files }),
      text: () => (dryRun ? dryRunLines(changed, out) : ''),
      diagnostics,
      summary: `${summary}\n${count(changed.length, 'file')} ${dryRun ? 'would change' : 'changed'} in ${out}.`,
    };
  } catch (caught) {
    return { json, diagnostics: [...diagnostics, ...diagnosticsOf(caught)] };
  }
}
