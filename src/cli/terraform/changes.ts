import { type Command, InvalidArgumentError } from 'commander';
import { formatPlanMarkdown, formatPlanText } from '../../terraform/format.js';
import { CHANGE_KINDS, type ChangeKind } from '../../terraform/model.js';
import { readPlan } from '../../terraform/plan.js';
import { gateDiagnostics, summarisePlan } from '../../terraform/summary.js';
import { action } from '../action.js';
import { commaList, examples, failOnOption, formatOption, repeated } from '../options.js';

interface Options {
  readonly actions?: readonly string[];
  readonly kind?: readonly ChangeKind[];
  readonly address?: readonly string[];
  readonly allow?: readonly string[];
  readonly failOn?: 'danger' | 'change';
  readonly values?: boolean;
}

const ACTIONS = ['no-op', 'create', 'read', 'update', 'delete', 'forget'];

function kindList(text: string, previous: readonly ChangeKind[] = []): ChangeKind[] {
  const kinds = commaList(text).map((word) => {
    const kind = CHANGE_KINDS.find((known) => known === word);
    if (!kind) throw new InvalidArgumentError(`Give any of ${CHANGE_KINDS.join(', ')}.`);
    return kind;
  });
  return [...previous, ...kinds];
}

export function defineChanges(command: Command): void {
  command
    .argument('<plan>', 'what "show -json PLAN" prints; - reads standard input')
    .option('--actions <a,b>', 'only changes with exactly these actions, in this order', commaList)
    .option('--kind <kinds>', `only changes of these kinds: ${CHANGE_KINDS.join(', ')}`, kindList)
    .option('--address <address>', 'only this resource, instance or module; * is any text (repeatable)', repeated)
    .addOption(failOnOption('exit 1 if a listed change is this serious'))
    .option('--allow <address>', 'let this deletion or replacement pass --fail-on (repeatable)', repeated)
    .option('--values', 'show attribute values, without secrets')
    .addOption(formatOption('markdown'))
    .addHelpText(
      'after',
      examples(
        'terraform changes plan.json',
        'terraform changes plan.json --actions delete,create --format json',
        'terraform changes plan.json --fail-on danger --allow module.old_cache',
      ),
    )
    .action(
      action<Options>(async ({ args: [path = '-'], options, style, usageError }) => {
        const { actions, kind: kinds, address: addresses, allow, values, failOn } = options;
        const plan = await readPlan(path);
        // A misspelt action would match nothing, and so pass any gate. One that the plan uses is real.
        const unheardOf = actions?.find(
          (word) => !ACTIONS.includes(word) && !plan.changes.some((change) => change.actions.includes(word)),
        );
        if (unheardOf !== undefined) {
          usageError(`--actions takes ${ACTIONS.join(', ')}. For replacements in either order, use --kind replace.`);
        }
        const summary = summarisePlan(plan, { actions, kinds, addresses, allow, values });
        return {
          json: () => summary,
          text: () => (options.format === 'markdown' ? formatPlanMarkdown(summary) : formatPlanText(summary, style)),
          diagnostics: [...summary.diagnostics, ...(failOn ? gateDiagnostics(summary, failOn) : [])],
        };
      }),
    );
}
