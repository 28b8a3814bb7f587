import { parseArgs } from 'node:util';
import type { RootCommand } from '@bomb.sh/tab';
import tab from '@bomb.sh/tab/commander';
import { Command } from 'commander';
import { orNothing } from '../diagnostics/diagnostic.js';
import { readClusterFiles } from '../project/read/clusters.js';
import { openWorkspace } from '../workspace/workspace.js';
import { loadCommand } from './load-command.js';

/** Completion for every command of the program that `current` belongs to, cluster names included. */
export async function completer(current: Command, typed: readonly string[] = []): Promise<RootCommand> {
  const program = current.parent ?? current;
  // The library adds commands of its own, so it gets a copy.
  const copy = new Command(program.name());
  for (const option of program.options) copy.addOption(option);
  for (const listed of program.createHelp().visibleCommands(program)) {
    await loadCommand(copy.command(listed.name()).description(listed.description()));
  }
  const root = tab(copy);
  root.commands.delete('complete');
  for (const command of root.commands.values()) {
    for (const cluster of [command.options.get('cluster'), command.arguments.get('cluster')]) {
      if (cluster) cluster.handler = (offer) => completeClusters(offer, projectIn(typed));
    }
  }
  await completeQuestions(root, typed);
  return root;
}

/** These work on any Flux repository, whose names are known only once it has been read. */
async function completeQuestions(root: RootCommand, typed: readonly string[]): Promise<void> {
  const options = { project: { type: 'string', short: 'p' }, cluster: { type: 'string', short: 'c' } } as const;
  const { values, positionals } = parseArgs({ args: typed.slice(0, -1), options, strict: false });
  const [name = '', given] = positionals;
  const command = ['why', 'compare', 'impact', 'graph'].includes(name) ? root.commands.get(name) : undefined;
  if (!command || typed.at(-1)?.startsWith('-')) return;
  const isOption = /^(?:-c|--cluster)$/.test(typed.at(-2) ?? '');
  const isObject = name === 'why' && given === undefined && !isOption;
  if (!isObject && !isOption && (name === 'why' || name === 'impact')) return;
  const { namesToOffer } = await import('./questions/complete.js');
  const cluster = isObject && typeof values.cluster === 'string' ? values.cluster : undefined;
  const { clusters, objects } = await namesToOffer(projectIn(typed), cluster, isObject ? typed.at(-1) : undefined);
  for (const target of [command.options.get('cluster'), ...command.arguments.values()]) {
    const names = target === command.arguments.get('object') ? objects : clusters;
    if (target)
      target.handler = (offer: (value: string, description: string) => void) => {
        for (const value of names) offer(value, '');
      };
  }
}

function projectIn(words: readonly string[]): string | undefined {
  const options = { project: { type: 'string', short: 'p' } } as const;
  const { project } = parseArgs({ args: [...words], options, strict: false }).values;
  return typeof project === 'string' ? project : undefined;
}

function completeClusters(offer: (value: string, description: string) => void, folder: string | undefined): void {
  // A broken project is no reason to disturb the shell.
  const files = orNothing(() => readClusterFiles(openWorkspace(folder).tree).files) ?? [];
  for (const { name, resource } of files) if (resource) offer(name, '');
}
