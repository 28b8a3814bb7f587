import type { Command } from 'commander';
import { catalogNames, readCatalogApp } from '../../apps/definition/catalog.js';
import { describeApp } from '../../apps/definition/describe.js';
import type { AppSource } from '../../apps/model.js';
import { error, FleetwrightError } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { action, type Context, type Outcome } from '../action.js';
import { addProjectOptions, examples, formatOption, loadOptions, type ProjectOptions } from '../options.js';
import { readAppAt } from './files.js';
import { appText, instanceText, listText } from './text.js';

export function defineList(command: Command): void {
  addProjectOptions(command.description("List the catalog's apps, and the clusters' instances"))
    .addOption(formatOption())
    .addHelpText('after', examples('app list', 'app list -c prod --format json'))
    .action(
      action<ProjectOptions>(async ({ options, style, workspace }) => {
        const { listApps, listInstances } = await import('../../apps/manage/list.js');
        const { instances, diagnostics } = await listInstances(workspace(), loadOptions(options));
        const catalog = await listApps(workspace());
        const isEmpty = catalogNames(workspace().tree).length === 0;
        return {
          json: () => ({ apps: catalog.apps, instances }),
          text: () => listText(catalog.apps, instances, style),
          diagnostics: [...catalog.diagnostics, ...diagnostics],
          summary: isEmpty ? 'The catalog is empty. Write an app as apps/NAME.cue.' : undefined,
        };
      }),
    );
}

export function defineShow(command: Command): void {
  addProjectOptions(command.description("Show an app's inputs, readme and help, or an instance's values and results"))
    .argument('<name>', 'an app of the catalog, a path to one, or an instance; with -c, an instance comes first')
    .addOption(formatOption())
    .addHelpText('after', examples('app show notes', 'app show team-notes -c prod', 'app show ./draft.cue'))
    .action(action<ProjectOptions>(show));
}

async function show({ args: [name = ''], options, style, workspace }: Context<ProjectOptions>): Promise<Outcome> {
  const showApp = async (source: AppSource): Promise<Outcome> => {
    const app = await describeApp(source);
    return { json: () => ({ app }), text: () => appText(app, style) };
  };
  if (/\/|\.cue$/.test(name)) return showApp(readAppAt(name));
  const { tree } = workspace();
  const apps = catalogNames(tree);
  if (apps.includes(name) && !options.cluster) return showApp(readCatalogApp(tree, name));

  const { listInstances } = await import('../../apps/manage/list.js');
  const listed = await listInstances(workspace(), loadOptions(options));
  const instances = listed.instances.filter(({ id }) => id === name);
  if (instances.length === 0) {
    if (apps.includes(name)) return showApp(readCatalogApp(tree, name));
    const hint = suggest(name, [...apps, ...listed.instances.map(({ id }) => id)], 'apps or instances');
    throw new FleetwrightError([
      ...listed.diagnostics,
      error('unknown-app', `there is no app or instance "${name}"`, { hint }),
    ]);
  }
  return {
    json: () => ({ instances }),
    text: () => instances.map((instance) => instanceText(instance, style)).join('\n'),
    diagnostics: instances.every(({ result }) => result) ? [] : listed.diagnostics,
  };
}
