import type { Command } from 'commander';
import { readAssumed } from '../../render/assume.js';
import type { ShipOptions } from '../../ship/prepare.js';
import type { Context } from '../action.js';
import { pathOnDisk } from '../entry-option.js';
import { repeated } from '../options.js';
import { nonEmpty, type ShipCliOptions } from './options.js';

export interface SourceCliOptions extends ShipCliOptions {
  readonly revision?: string;
  readonly assume?: readonly string[];
}

/** For the commands that check the project and then ship it. */
export function addSourceOptions(command: Command): Command {
  return command
    .option('--revision <rev>', 'ship the project as it is at this git revision, to roll back', nonEmpty)
    .option('--assume <file>', 'objects that the clusters hold, for the check that comes first (repeatable)', repeated);
}

export function sourceOptions({ options, workspace }: Context<SourceCliOptions>): ShipOptions {
  const files = options.assume?.map((path) => pathOnDisk(path, workspace())) ?? [];
  return { revision: options.revision, assume: readAssumed(workspace(), files) };
}
