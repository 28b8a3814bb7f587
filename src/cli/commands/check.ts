import { type Command, InvalidArgumentError } from 'commander';
import { misspeltRule } from '../../check/codes.js';
import { checkFleet } from '../../check/fleet.js';
import type { CheckSummary } from '../../check/summary.js';
import { count, listNames } from '../../diagnostics/wording.js';
import type { Graph } from '../../graph/graph.js';
import type { WorkspaceWatcher } from '../../graph/watch.js';
import { outsideInputs } from '../../render/with-settings.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Outcome } from '../action.js';
import { action } from '../action.js';
import { pathOnDisk } from '../entry-option.js';
import { commaList, examples, formatOption, repeated } from '../options.js';
import { addRenderOptions, type RenderCliOptions, renderOptions } from '../render-options.js';

interface Options extends RenderCliOptions {
  readonly ignore?: readonly string[];
  readonly crds?: readonly string[];
  readonly watch?: boolean;
}

export function define(command: Command): void {
  addRenderOptions(command)
    .option('--crds <path>', 'a file or folder of CRDs to check objects against (repeatable)', repeated)
    .option('--ignore <code>', "leave out a rule's findings, or any warning (repeatable)", parseCodes)
    .addOption(formatOption('github', 'sarif', 'gitlab'))
    .option('--watch', 'check again after each edit, until stopped')
    .addHelpText(
      'after',
      examples(
        'check',
        "check -c 'prod-*' --format github",
        'check --entry clusters/prod --crds crds --ignore crd-order',
      ),
    )
    .action(
      action<Options>(async ({ options, workspace, progress }) => {
        async function check(files: Workspace, graph?: Graph, watcher?: WorkspaceWatcher): Promise<Outcome> {
          const given = await renderOptions(options, files);
          const crds = options.crds?.map((path) => pathOnDisk(path, files));
          for (const path of watcher ? [...outsideInputs(files, given), ...(crds ?? [])] : []) watcher?.watchPath(path);
          const { diagnostics, summary } = await checkFleet(files, {
            ...given,
            graph,
            ignore: options.ignore,
            crds,
            onProgress: (cluster, done, total) => progress.show(`Checking ${cluster} (${done + 1} of ${total})`),
          }).finally(progress.clear);
          return { diagnostics, json: () => ({ summary }), summary: describe(summary) };
        }
        if (!options.watch) return check(workspace());
        const { watchCommand } = await import('../watch.js');
        return watchCommand(workspace().root, options.format, (state, watcher) =>
          check(state.workspace, state.graph, watcher),
        );
      }),
    );
}

function parseCodes(text: string, previous: readonly string[] = []): string[] {
  const codes = commaList(text);
  const meant = codes.map(misspeltRule).find(Boolean);
  if (meant) throw new InvalidArgumentError(`Did you mean "${meant}"?`);
  return [...previous, ...codes];
}

function describe(summary: CheckSummary): string {
  const { failedClusters, notRendered, kindsWithoutSchema, ignored } = summary;
  const lines: string[] = [];
  if (failedClusters.length > 0)
    lines.push(`Clusters that did not compile, so not checked: ${listNames(failedClusters)}.`);
  if (notRendered.length > 0) lines.push(`Not rendered, so not checked: ${listNames(notRendered)}.`);
  const parts = summary.unseen.filter((gap) => !notRendered.some((name) => gap.startsWith(`Kustomization/${name}:`)));
  if (parts.length > 0) lines.push(`Not seen, so not checked: ${listNames(parts, 3)}.`);
  if (kindsWithoutSchema.length > 0) {
    const objects = kindsWithoutSchema.reduce((total, kind) => total + kind.objects, 0);
    const amount = `${count(kindsWithoutSchema.length, 'kind')} (${count(objects, 'object')})`;
    lines.push(
      `No schema for ${amount}: ${listNames(kindsWithoutSchema.map(({ kind }) => kind))}. Give their CRDs with --crds.`,
    );
  }
  const scope = `${count(summary.kustomizations, 'Kustomization')} of ${count(summary.clusters, 'cluster')}`;
  const found = `${count(summary.errors, 'error')}, ${count(summary.warnings, 'warning')}`;
  lines.push(
    `Checked ${count(summary.objects, 'object')} in ${scope}: ${found}${ignored > 0 ? `, ${ignored} ignored` : ''}.`,
  );
  return lines.join('\n');
}
