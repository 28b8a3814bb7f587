import type { Command } from 'commander';
import { examples } from '../options.js';
import { defineChanges } from '../terraform/changes.js';
import { defineProvider } from '../terraform/provider.js';
import { definePull } from '../terraform/pull.js';

export function define(command: Command): void {
  command.addHelpText('after', examples('terraform changes plan.json --fail-on danger', 'terraform pull'));
  defineChanges(command.command('changes').description('Summarise a plan, destructive changes first'));
  defineProvider(command.command('provider').description('Show the settings of the provider that manages a resource'));
  definePull(command.command('pull').description("Store Terraform's outputs as cluster values"));
}
