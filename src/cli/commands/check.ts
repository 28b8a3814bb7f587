import { type Command, InvalidArgumentError } from 'commander';
import { misspeltRule } from '../../check/codes.js';
import { checkFleet } from '../../check/fleet.js';
import type { CheckSummary } from '../../check/model.js';
import { count, formatNumber, listNames } from '../../diagnostics/wording.js';
import type { Graph } from '../../graph/graph.js';
import type { WorkspaceWatcher } from '../../graph/watch.js';
import { outsideInputs } from '../../render/with-settings.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Outcome } from '../action.js';
import { action } from '../action.js';
import { type CheckFlags, checkOptions } from '../check/options.js';
import { checkThreads } from '../check/threads.js';
import { commaList, examples, formatOption, repeated } from '../options.js';
import { addRenderOptions } from '../render-options.js';

interface Options extends CheckFlags {
  readonly threads?: number;
  readonly base?: string;
  readonly watch?: boolean;
}

const MAX_THREADS = 64;

export function define(command: Command): void {
  addRenderOptions(command)
    .option('--base <revision>', 'report only the findings that this git revision lacks')
    .option(
      '--policy <path>',
      'a file or folder of ValidatingAdmissionPolicies to hold objects to (repeatable)',
      repeated,
    )
    .option('--schemas <folder-or-url>', 'a catalogue of schemas for kinds with no CRD (repeatable)', repeated)
    .option('--crds <path>', 'a file or folder of CRDs to check objects against (repeatable)', repeated)
    .option('--ignore <code>', "leave out a rule's findings, or any warning (repeatable)", parseCodes)
    .addOption(formatOption('github', 'sarif', 'gitlab'))
    .option('--threads <count>', "how many check a project's clusters (default: as many as pay)", parseThreads)
    .option('--watch', 'check again after each edit, until stopped')
    .addHelpText(
      'after',
      examples(
        'check',
        'check --base origin/main --policy policies',
        "check -c 'prod-*' --format github",
        'check --entry clusters/prod --crds crds --ignore crd-order',
      ),
    )
    .action(
      action<Options>(async ({ options, workspace, progress }) => {
        async function check(files: Workspace, graph?: Graph, watcher?: WorkspaceWatcher): Promise<Outcome> {
          const given = checkOptions(options, files);
          const outside = watcher ? [...(await outsideInputs(files, given)), ...given.crds, ...given.policies] : [];
          for (const path of outside) watcher?.watchPath(path);
          const base =
            options.base === undefined
              ? undefined
              : await (await import('../../diff/base.js')).sidesFromGit(files, options.base);
          const head = { ...files, mergesInto: base?.head.mergesInto };
          const pool = checkThreads(head, options);
          const { diagnostics, summary } = await checkFleet(head, {
            ...given,
            graph,
            base,
            // What another thread works out is not kept for the next edit.
            threads: watcher ? undefined : { pool, size: options.threads },
            onProgress: (cluster, index, total) => progress.show(`Checking ${cluster} (${index + 1} of ${total})`),
          }).finally(() => {
            pool.close();
            progress.clear();
          });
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

function parseThreads(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_THREADS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_THREADS}.`);
}

function describe(summary: CheckSummary): string {
  const { failedClusters, notRendered, kindsWithoutSchema, notEvaluated, ignored, old } = summary;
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
      `No schema for ${amount}: ${listNames(kindsWithoutSchema.map(({ kind }) => kind))}. Give a catalogue with --schemas, or their CRDs with --crds.`,
    );
  }
  if (notEvaluated.length > 0) {
    const rules = notEvaluated.map(({ rule, reason, objects }) => `${rule} ${reason} (${count(objects, 'object')})`);
    lines.push(`Not evaluated: ${listNames(rules, 3)}.`);
  }
  const scope = `${count(summary.kustomizations, 'Kustomization')} of ${count(summary.clusters, 'cluster')}`;
  const found = `${count(summary.errors, 'error')}, ${count(summary.warnings, 'warning')}`;
  const leftOut = [
    ignored > 0 ? `, ${formatNumber(ignored)} ignored` : '',
    old > 0 ? `, ${formatNumber(old)} already in the base` : '',
  ];
  lines.push(`Checked ${count(summary.objects, 'object')} in ${scope}: ${found}${leftOut.join('')}.`);
  return lines.join('\n');
}
