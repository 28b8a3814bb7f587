import { type Command, InvalidArgumentError, Option } from 'commander';
import type { WriteOptions } from '../../ship/target.js';
import type { Context } from '../action.js';
import {
  addProjectOptions,
  formatOption,
  loadOptions,
  type ProjectOptions,
  requestTimeoutOption,
  wholeNumber,
} from '../options.js';

export interface ShipCliOptions extends ProjectOptions {
  readonly requestTimeout?: number;
  readonly context?: string;
  readonly concurrency?: number;
  readonly dryRun?: boolean;
  readonly takeOver?: boolean;
}

/** An unset shell variable must not pass for a choice. */
export function nonEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It may not be empty.');
  return text;
}

/** For every command that reaches a registry, a secret store or a cluster. */
export function addFleetOptions(command: Command): Command {
  return addProjectOptions(command).addOption(requestTimeoutOption()).addOption(formatOption());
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

export function fullOption(): Option {
  return new Option('--full', 'show new objects whole, and long values');
}

export function shipOptions({ options, progress }: Context<ShipCliOptions>): WriteOptions {
  const { requestTimeout: requestTimeoutSeconds, context, concurrency, dryRun, takeOver } = options;
  const onProgress = progress.show;
  return { ...loadOptions(options), requestTimeoutSeconds, context, concurrency, dryRun, takeOver, onProgress };
}
