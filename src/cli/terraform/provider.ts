import type { Command } from 'commander';
import type { Style } from '../../diagnostics/format.js';
import { printableLine } from '../../diagnostics/wording.js';
import { formatValue } from '../../terraform/format.js';
import { SENSITIVE_TEXT } from '../../terraform/model.js';
import { readPlan } from '../../terraform/plan.js';
import { type ProviderSetting, type ProviderSettings, providerSettings } from '../../terraform/provider.js';
import { action } from '../action.js';
import { examples, formatOption } from '../options.js';
import { table } from '../terminal.js';

export function defineProvider(command: Command): void {
  command
    .argument('<plan>', 'what "show -json PLAN" prints; - reads standard input')
    .argument('<address>', "the resource's address")
    .addOption(formatOption())
    .addHelpText('after', examples(`terraform provider plan.json 'module.site["eu"].aws_instance.web'`))
    .action(
      action(async ({ args: [path = '-', address = ''], style }) => {
        const provider = providerSettings(await readPlan(path), address);
        return { json: () => ({ address, ...provider }), text: () => formatProvider(provider, style) };
      }),
    );
}

function formatProvider({ name, alias, fullName, versionConstraint, values }: ProviderSettings, style: Style): string {
  const title = style('bold', printableLine(alias ? `${name}.${alias}` : name));
  const source = printableLine([fullName, versionConstraint].filter(Boolean).join(' '));
  const rows = Object.entries(values)
    .flatMap(([argument, setting]) => Object.entries(setting.nested ?? { [argument]: setting }))
    .map(([argument, setting]) => [argument, shownValue(setting), setting.certainty, origin(setting)]);
  const body =
    rows.length > 0 ? table(['ARGUMENT', 'VALUE', 'CERTAINTY', 'FROM'], rows, style) : 'It has no settings.\n';
  return `${title}${source && `  ${style('dim', source)}`}\n\n${body}`;
}

function shownValue({ value, sensitive }: Pick<ProviderSetting, 'value' | 'sensitive'>): string {
  if (value !== undefined) return formatValue(value);
  return sensitive ? SENSITIVE_TEXT : '?';
}

function origin({ references = [], candidates = [] }: ProviderSetting): string {
  const withValue = (reference: string): string => {
    const candidate = candidates.find((each) => each.reference === reference);
    return candidate ? `${reference} = ${shownValue(candidate)}` : reference;
  };
  return references.map(withValue).join(', ');
}
