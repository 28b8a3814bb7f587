import type { Command } from 'commander';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import { type ListedCluster, Listing } from '../../render/filter.js';
import { openRenderer } from '../../render/renderer.js';
import { action } from '../action.js';
import { examples, formatOption, repeated } from '../options.js';
import { clustersJson, clustersYaml, renderSummary } from '../render/format.js';
import { addRenderOptions, type RenderCliOptions, renderOptions } from '../render-options.js';

interface Options extends RenderCliOptions {
  readonly kustomization?: readonly string[];
  readonly namespace?: readonly string[];
  readonly kind?: readonly string[];
}

export function define(command: Command): void {
  command
    .option(
      '-k, --kustomization <name>',
      'only these Kustomizations, by NAME, NAMESPACE/NAME or glob (repeatable)',
      repeated,
    )
    .option('-n, --namespace <name>', 'only objects in these namespaces (repeatable)', repeated)
    .option('--kind <kind>', 'only objects of these kinds (repeatable)', repeated);
  addRenderOptions(command)
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples(
        'render -c prod --kind Deployment',
        'render --entry clusters/staging --out rendered',
        'render -k shop --helm',
      ),
    )
    .action(
      action<Options>(async ({ options, workspace, progress }) => {
        const renderer = await openRenderer(workspace(), renderOptions(options, workspace()));
        const listing = new Listing({
          kustomizations: options.kustomization,
          namespaces: options.namespace,
          kinds: options.kind,
        });
        const clusters: ListedCluster[] = [];
        const diagnostics = [...renderer.diagnostics];
        const failed = [...renderer.failed];
        for (const start of renderer.starts) {
          progress.show(`Rendering ${start.name} (${clusters.length + 1} of ${renderer.starts.length})`);
          const cluster = await renderer.render(start, listing.choice);
          clusters.push(listing.of(cluster));
          diagnostics.push(...cluster.diagnostics);
          if (!cluster.complete) failed.push(cluster.name);
        }
        // After a failure, what a filter asks for may be in the part that is missing.
        if (clusters.length > 0 && !hasErrors(diagnostics)) diagnostics.push(...listing.faults());
        return {
          json: () => ({ clusters: clustersJson(clusters), failed }),
          text: () => clustersYaml(clusters),
          diagnostics,
          summary: renderSummary(renderer.starts, clusters, failed),
        };
      }),
    );
}
