import type { Command } from 'commander';
import { type Diagnostic, error } from '../../diagnostics/diagnostic.js';
import { plainStyle } from '../../diagnostics/format.js';
import { count } from '../../diagnostics/wording.js';
import { type ApplyResult, planApply } from '../../ship/apply.js';
import { action, type Context, type Outcome, printDiagnostics } from '../action.js';
import { dryRunOption, duration, examples, repeated } from '../options.js';
import { formatOutcome, formatPlan } from '../ship/changes.js';
import { confirm } from '../ship/confirm.js';
import { addAccessOptions, fullOption, nonEmpty, shipOptions, takeOverOption } from '../ship/options.js';
import { addSourceOptions, type SourceCliOptions, sourceOptions } from '../ship/source-options.js';
import { canAsk, writeOutput } from '../terminal.js';

interface Options extends SourceCliOptions {
  readonly yes?: boolean;
  readonly wait?: boolean;
  readonly wave?: readonly string[];
  readonly timeout?: number;
  readonly full?: boolean;
  readonly allow?: readonly string[];
  readonly allowUnread?: readonly string[];
  readonly skipSecrets?: boolean;
  readonly allowDataLoss?: boolean;
  readonly allowEmpty?: boolean;
}

export function define(command: Command): void {
  addSourceOptions(addAccessOptions(command))
    .option('-y, --yes', 'do not ask')
    .addOption(dryRunOption('show the plan and have the API server judge it, and change nothing'))
    .option('--wait', 'take the clusters in the order given, wait for each to be ready, and stop at a failure')
    .option('--wave <labels>', 'with --wait, take the clusters that match together; * is the rest (repeatable)', waves)
    .option('--timeout <time>', 'how long --wait waits for each cluster (default: 10m)', duration)
    .option('--skip-secrets', "leave the clusters' Secrets as they are")
    .addOption(fullOption())
    .option('--allow <object>', 'accept the dangers to this object, or to those of this file (repeatable)', repeated)
    .option('--allow-data-loss', 'accept every danger')
    .option('--allow-unread <cluster>', 'move a shared tag although this cluster cannot be read (repeatable)', repeated)
    .option('--allow-empty', 'go on although the build leaves a cluster nothing to run')
    .addOption(takeOverOption())
    .addHelpText(
      'after',
      examples(
        'apply --dry-run',
        "apply -c staging -c 'prod-*' --wait --yes",
        "apply --wait --wave tier=staging --wave '*'",
        'apply --allow PersistentVolumeClaim/shop/cache',
        'apply -c prod-eu --revision HEAD~1',
      ),
    )
    .action(action(apply));
}

async function apply(context: Context<Options>): Promise<Outcome> {
  const { options, style, progress } = context;
  const { wait, wave: waves, timeout, skipSecrets, allow, allowDataLoss, allowUnread, allowEmpty, full } = options;
  if (timeout !== undefined && !wait) context.usageError('--timeout needs --wait');
  if (waves && !wait) context.usageError('--wave needs --wait');
  const plan = await planApply(context.workspace(), {
    ...shipOptions(context),
    ...sourceOptions(context),
    ...{ wait, waves, waitSeconds: timeout, skipSecrets, allow, allowDataLoss, allowUnread, allowEmpty },
  });
  progress.clear();
  const isJson = options.format === 'json';
  if (!isJson) await writeOutput(formatPlan(plan, style, full));

  const planned = plan.clusters.filter(({ state }) => state === 'planned').length;
  if (planned === 0) return outcome(plan);
  if (!options.yes && !options.dryRun) {
    if (!canAsk()) return outcome(plan, notConfirmed('there is no terminal to ask on'));
    // The question comes with all that it is about, wherever standard output goes.
    if (isJson || !process.stdout.isTTY) process.stderr.write(formatPlan(plan, plainStyle, full).join(''));
    printDiagnostics(plan.diagnostics, context.workspace());
    if (!(await confirm(`Apply to ${count(planned, 'cluster')}?`))) return outcome(plan, notConfirmed('you declined'));
  }
  const result = await plan.run();
  return { ...outcome(result), text: () => ['\n', ...formatOutcome(result, style)] };
}

function waves(selector: string, previous?: readonly string[]): string[] {
  return repeated(nonEmpty(selector), previous);
}

function outcome({ artifacts, clusters, workloads, diagnostics }: ApplyResult, ...more: Diagnostic[]): Outcome {
  return { json: () => ({ artifacts, clusters, workloads }), diagnostics: [...diagnostics, ...more] };
}

function notConfirmed(cause: string): Diagnostic {
  return error('not-confirmed', `nothing was applied: ${cause}`, {
    hint: 'Add --yes to apply without being asked, or --dry-run to see the plan only.',
  });
}
