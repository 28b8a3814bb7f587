import type { Command } from 'commander';
import { defineList } from '../images/list.js';
import { defineOutdated } from '../images/outdated.js';
import { definePromote } from '../images/promote.js';
import { defineSet } from '../images/set.js';
import { defineUpdate } from '../images/update.js';
import { examples } from '../options.js';

export function define(command: Command): void {
  command.helpCommand(false).addHelpText('after', examples('images list', 'images update --dry-run'));
  defineList(command.command('list').description('List every image and chart version, with its file and line'));
  defineSet(command.command('set').description("Change one container's image, and no other character"));
  defineOutdated(command.command('outdated').description('Compare each version with what its registry offers'));
  defineUpdate(command.command('update').description('Move each image and chart to its newest allowed version'));
  definePromote(command.command('promote').description("Give one cluster's versions to other clusters"));
}
