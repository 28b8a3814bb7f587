import { type Command, Option } from 'commander';
import type { Style } from '../../diagnostics/format.js';
import { count, printableLine } from '../../diagnostics/wording.js';
import type { PulledCluster, PulledValue } from '../../project/terraform/pull.js';
import { inputFile, readInput } from '../../terraform/input.js';
import type { TerraformProgram } from '../../terraform/outputs.js';
import { action } from '../action.js';
import {
  addClusterOptions,
  type ClusterOptions,
  clusterFilter,
  dryRunOption,
  examples,
  formatOption,
} from '../options.js';

interface Options extends ClusterOptions {
  readonly from?: string;
  readonly program?: TerraformProgram;
  readonly check?: boolean;
  readonly dryRun?: boolean;
}

export function definePull(command: Command): void {
  addClusterOptions(command)
    .option('--from <file>', 'read "output -json" or state JSON from a file; - reads standard input')
    .addOption(new Option('--program <name>', 'the program to ask').choices(['tofu', 'terraform']).conflicts('from'))
    .option('--check', 'exit 1 if a stored file is stale, and write nothing')
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples('terraform pull', 'terraform pull --check', 'terraform pull -c production --from outputs.json'),
    )
    .action(
      action<Options>(async ({ options, workspace, style }) => {
        const [{ pullOutputs }, { parseOutputs }] = await Promise.all([
          import('../../project/terraform/pull.js'),
          import('../../terraform/outputs.js'),
        ]);
        const { from, program, check, dryRun } = options;
        const { clusters, diagnostics } = await pullOutputs(workspace(), {
          filter: clusterFilter(options),
          outputs: from === undefined ? undefined : parseOutputs(await readInput(from), inputFile(from)),
          program,
          mode: check ? 'check' : dryRun ? 'dry-run' : 'write',
        });
        const stale = clusters.filter(({ status }) => status !== 'unchanged').length;
        return {
          json: () => ({ clusters }),
          text: () => clusters.map((cluster) => formatCluster(cluster, check || dryRun ? 'would be ' : '', style)),
          diagnostics,
          summary: stale > 0 && !check && !dryRun ? `Wrote ${count(stale, 'file')}, to review and commit.` : undefined,
        };
      }),
    );
}

function formatCluster({ file, status, changes }: PulledCluster, mood: string, style: Style): string {
  const heading = `${printableLine(file)} ${status === 'unchanged' ? style('dim', status) : `${mood}${status}`}\n`;
  return heading + changes.map((change) => formatChange(change, style)).join('');
}

function formatChange({ name, output, before, after }: PulledValue, style: Style): string {
  const sign =
    before === undefined ? style('green', '+') : after === undefined ? style('red', '-') : style('yellow', '~');
  const values = [before, after].filter((text) => text !== undefined).join(' -> ');
  const source = output === undefined ? '' : `  ${style('dim', `(${printableLine(output)})`)}`;
  return `  ${sign} ${printableLine(`${name}: ${values}`)}${source}\n`;
}
