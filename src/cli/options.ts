import { type Command, InvalidArgumentError, Option } from 'commander';
import type { LoadOptions } from '../project/load.js';
import type { Dialect } from '../project/model.js';
import type { ClusterFilter } from '../project/select.js';

/** The examples that end a command's help. */
export function examples(...calls: string[]): string {
  return `\nExample${calls.length > 1 ? 's' : ''}:\n${calls.map((call) => `  fleetwright ${call}`).join('\n')}`;
}

/** `--format`, always with text and json. */
export function formatOption(...others: string[]): Option {
  return new Option('--format <format>', 'output format').choices(['text', 'json', ...others]).default('text');
}

export function dryRunOption(description = 'show what would change, and write nothing'): Option {
  return new Option('--dry-run', description);
}

export function failOnOption(description: string): Option {
  return new Option('--fail-on <level>', description).choices(['danger', 'change']);
}

/** The parser of an option that may be given several times. */
export function repeated(value: string, previous: readonly string[] = []): string[] {
  return [...previous, value];
}

export function commaList(text: string): string[] {
  return text.split(',').map((word) => word.trim());
}

/** The parser of an option that takes a whole number within a range. */
export function wholeNumber(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number, ${most === Infinity ? `${least} or more` : `${least} to ${most}`}.`,
    );
  };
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

export function requestTimeoutOption(): Option {
  return new Option('--request-timeout <time>', 'the time limit of each request (default: 30s)').argParser(duration);
}

export interface ClusterOptions {
  readonly cluster?: readonly string[];
  readonly selector?: string;
  readonly shard?: ClusterFilter['shard'];
}

/** The heading in the help of the options that belong to no other group. */
export const OWN_OPTIONS = 'Options:';

export function addClusterOptions(command: Command): Command {
  return command
    .optionsGroup('Choosing clusters:')
    .option('-c, --cluster <name>', 'only these clusters, by name or glob (repeatable)', repeated)
    .option('-l, --selector <labels>', 'only clusters whose labels match, as in tier=prod', joinSelectors)
    .option('--shard <i/n>', 'only part i of n, to split a fleet over machines', parseShard)
    .optionsGroup(OWN_OPTIONS);
}

export function clusterFilter({ cluster, selector, shard }: ClusterOptions): ClusterFilter {
  return { clusters: cluster, selector, shard };
}

/** For every command that reads a project. */
export function compatibilityOption(): Option {
  return new Option('--compatibility <dialect>', "read the project as this version of Kustodian's format").choices([
    '1.0',
    '1.15',
  ]);
}

function joinSelectors(selector: string, previous: string | undefined): string {
  // An unset shell variable must not select the whole fleet.
  if (selector.trim() === '') throw new InvalidArgumentError('Give at least one label, as in tier=prod.');
  return previous === undefined ? selector : `${previous},${selector}`;
}

function parseShard(text: string): ClusterFilter['shard'] {
  const [index = 0, total = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (index < 1 || index > total) throw new InvalidArgumentError('Give I/N with I from 1 to N, as in 2/4.');
  return { index, total };
}

export interface ProjectOptions extends ClusterOptions {
  readonly compatibility?: Dialect;
}

/** The cluster filters and `--compatibility`. */
export function addProjectOptions(command: Command): Command {
  return addClusterOptions(command).addOption(compatibilityOption());
}

/** `named` are clusters that were given as arguments. */
export function loadOptions(options: ProjectOptions, named: readonly string[] = []): LoadOptions {
  const cluster = [...named, ...(options.cluster ?? [])];
  return { filter: clusterFilter({ ...options, cluster }), compatibility: options.compatibility };
}
