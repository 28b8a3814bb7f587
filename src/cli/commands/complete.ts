import type { Command } from 'commander';
import { completer } from '../completer.js';

/** Hidden: the script that `completion` prints calls it with the words typed so far. */
export function define(command: Command): void {
  command.argument('[words...]').action(async (words: string[]) => (await completer(command, words)).parse(words));
}
