import type { Command } from 'commander';
import { defineInstall, defineRemove, defineUpdate } from '../app/edit.js';
import { defineList, defineShow } from '../app/inspect.js';
import { definePorts } from '../app/ports.js';
import { defineRender } from '../app/render.js';
import { examples } from '../options.js';

export function define(command: Command): void {
  command.addHelpText(
    'after',
    examples('app list', 'app show notes', 'app install notes --env acme --set network=Public --set subdomain=notes'),
  );
  defineList(command.command('list'));
  defineShow(command.command('show'));
  defineInstall(command.command('install'));
  defineUpdate(command.command('update'));
  defineRemove(command.command('remove'));
  definePorts(command.command('ports'));
  defineRender(command.command('render'));
}
