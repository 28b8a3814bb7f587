import { Argument, type Command } from 'commander';
import { completer } from '../completer.js';
import { examples } from '../options.js';

export function define(command: Command): void {
  command
    .addArgument(new Argument('<shell>', 'the shell').choices(['bash', 'zsh', 'fish', 'powershell']))
    .addHelpText('after', examples('completion bash >> ~/.bashrc', 'completion zsh > ~/.zfunc/_fleetwright'))
    .action(async (shell: string) => (await completer(command)).setup('fleetwright', 'fleetwright', shell));
}
