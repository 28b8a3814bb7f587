import type { Command } from 'commander';

interface CommandModule {
  /** Adds the command's arguments, options, subcommands and action. */
  define(command: Command): void;
}

/** Loads a command's code from `commands/`. Only the command that runs pays for its imports. */
export async function loadCommand(command: Command): Promise<void> {
  const { define }: CommandModule = await import(`./commands/${command.name()}.ts`);
  define(command.helpCommand(false));
}
