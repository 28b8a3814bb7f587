import type { Command } from 'commander';
import { error, placeText } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { type ExplainedValue, explainCluster, type ValueOrigin } from '../../project/explain.js';
import { type ExplainedSetting, explainSettings, type SettingOrigin } from '../../project/explain-settings.js';
import { loadProject } from '../../project/load.js';
import { action } from '../action.js';
import { onlyCluster } from '../only-cluster.js';
import { compatibilityOption, examples, formatOption, loadOptions, type ProjectOptions } from '../options.js';
import { table } from '../terminal.js';

export function define(command: Command): void {
  command
    .argument('<cluster>', "the cluster's name")
    .argument('[name]', 'only this value, or the settings at or below this name')
    .addOption(compatibilityOption())
    .addOption(formatOption())
    .addHelpText('after', examples('explain production', 'explain edge replicas', 'explain edge flux.patches'))
    .action(
      action<ProjectOptions>(({ args: [name = '', wanted], options, style, workspace }) => {
        const { project, diagnostics } = loadProject(workspace(), loadOptions(options, [name]));
        const cluster = onlyCluster(project);
        if (!project || !cluster) return { diagnostics };
        const { tree } = workspace();
        const all = {
          values: explainCluster(tree, cluster, project.dialect),
          settings: explainSettings(tree, cluster),
        };
        const isWanted = ({ name }: Explained): boolean =>
          wanted === undefined || name === wanted || name.startsWith(`${wanted}.`) || name.startsWith(`${wanted}[`);
        const [values, settings] = [all.values.filter(isWanted), all.settings.filter(isWanted)];
        if (wanted !== undefined && values.length + settings.length === 0) {
          const hint = suggest(wanted, new Set([...all.values, ...all.settings].map(({ name }) => name)), 'names');
          const fault = error('no-match', `"${cluster.name}" has no value or setting "${wanted}"`, { hint });
          return { diagnostics: [...diagnostics, fault] };
        }
        const tableOf = (heading: string, items: readonly Explained[], layers: Layers): string =>
          table(
            ['KUSTOMIZATION', heading, 'VALUE', 'FROM', 'WRITTEN AT'],
            items.flatMap((item) => rowsOf(item, layers)),
            style,
          );
        return {
          json: () => ({ cluster: cluster.name, groups: cluster.groups, values, settings }),
          text: () =>
            [
              ...(values.length > 0 || settings.length === 0 ? [tableOf('NAME', values, VALUE_LAYERS)] : []),
              ...(settings.length > 0 ? [tableOf('SETTING', settings, SETTING_LAYERS)] : []),
            ].join('\n'),
          diagnostics,
        };
      }),
    );
}

type Explained = ExplainedValue | ExplainedSetting;
type Layers = Readonly<Record<string, string>>;

const VALUE_LAYERS: Record<ValueOrigin['layer'], string> = {
  entry: 'cluster entry',
  cluster: 'cluster values',
  terraform: 'Terraform output',
  'group-entry': 'entry of group',
  group: 'values of group',
  default: 'template default',
  versions: 'template versions',
  secret: 'secret store',
  namespace: 'namespace field',
};

const SETTING_LAYERS: Record<SettingOrigin['layer'], string> = {
  entry: VALUE_LAYERS.entry,
  'group-entry': VALUE_LAYERS['group-entry'],
  template: 'kustomization',
  cluster: 'cluster',
  group: 'group',
  project: 'project',
};

function rowsOf({ kustomization, instance, name, overrides, ...winner }: Explained, layers: Layers): string[][] {
  const cells = ({ value, layer, via, priority, file, line, revision }: ValueOrigin | SettingOrigin): string[] => [
    value === undefined ? '(secret)' : value || '""',
    [layers[layer], via, priority && `(priority ${priority})`].filter(Boolean).join(' '),
    placeText({ file, line, revision }),
  ];
  return [
    [kustomization ?? `(all${instance ? ` of ${instance}` : ''})`, name, ...cells(winner)],
    ...overrides.map((hidden) => ['', '  overrides', ...cells(hidden)]),
  ];
}
