import { type Command, InvalidArgumentError, Option } from 'commander';
import type { WriteOptions } from '../../ship/target.js';
import type { Context } from '../action.js';
import { addProjectOptions, formatOption, loadOptions, type ProjectOptions, wholeNumber } from '../options.js';

export interface ShipCliOptions extends ProjectOptions {
  readonly requestTimeout?: number;
  readonly context?: string;
  readonly concurrency?: number;
  readonly dryRun?: boolean;
  readonly takeOver?: boolean;
}

const UNIT_SECONDS = { '': 1, s: 1, m: 60, h: 3600 };
const LONGEST_SECONDS = 24 * 3600;

/** The parser of a time limit, which gives seconds. */
export function duration(text: string): number {
  const [, amount, unit = ''] = /^(\d+)([smh]?)$/.exec(text) ?? [];
  const seconds = Number(amount) * UNIT_SECONDS[unit as keyof typeof UNIT_SECONDS];
  if (seconds >= 1 && seconds <= LONGEST_SECONDS) return seconds;
  throw new InvalidArgumentError('Give a time from 1s to 24h, as in 90s or 5m.');
}

/** An unset shell variable must not pass for a choice. */
export function nonEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It may not be empty.');
  return text;
}

/** For every command that reaches a registry, a secret store or a cluster. */
export function addFleetOptions(command: Command): Command {
  return addProjectOptions(command)
    .option('--request-timeout <time>', 'the time limit of each request (default: 30s)', duration)
    .addOption(formatOption());
}

/** For every command that reaches a cluster. */
export function addAccessOptions(command: Command): Command {
  return addFleetOptions(command)
    .option(
      '--context <name>',
      'the kubeconfig context of a single cluster, in place of its metadata.context',
      nonEmpty,
    )
    .option('--concurrency <n>', 'how many clusters to work on at once (default: 8)', wholeNumber(1, 256));
}

export function takeOverOption(): Option {
  return new Option('--take-over', 'claim objects that belong to another project or cluster, or to Flux');
}

export function shipOptions({ options, progress }: Context<ShipCliOptions>): WriteOptions {
  const { requestTimeout: requestTimeoutSeconds, context, concurrency, dryRun, takeOver } = options;
  const onProgress = progress.show;
  return { ...loadOptions(options), requestTimeoutSeconds, context, concurrency, dryRun, takeOver, onProgress };
}
