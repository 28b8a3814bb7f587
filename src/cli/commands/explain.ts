import type { Command } from 'commander';
import { error } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import { type ExplainedValue, explainCluster, type ValueOrigin } from '../../project/explain.js';
import { loadProject } from '../../project/load.js';
import { action } from '../action.js';
import { onlyCluster } from '../only-cluster.js';
import { compatibilityOption, examples, formatOption, loadOptions, type ProjectOptions } from '../options.js';
import { table } from '../terminal.js';

export function define(command: Command): void {
  command
    .argument('<cluster>', "the cluster's name")
    .argument('[value]', 'only the value of this name')
    .addOption(compatibilityOption())
    .addOption(formatOption())
    .addHelpText('after', examples('explain production', 'explain edge replicas'))
    .action(
      action<ProjectOptions>(({ args: [name = '', wanted], options, style, workspace }) => {
        const { project, diagnostics } = loadProject(workspace(), loadOptions(options, [name]));
        const cluster = onlyCluster(project);
        if (!project || !cluster) return { diagnostics };
        const all = explainCluster(workspace().tree, cluster, project.dialect);
        const values = all.filter((value) => wanted === undefined || value.name === wanted);
        if (wanted !== undefined && values.length === 0) {
          const hint = suggest(wanted, new Set(all.map((value) => value.name)), 'values');
          return {
            diagnostics: [...diagnostics, error('no-match', `"${cluster.name}" has no value "${wanted}"`, { hint })],
          };
        }
        return {
          json: () => ({ cluster: cluster.name, groups: cluster.groups, values }),
          text: () => table(['KUSTOMIZATION', 'NAME', 'VALUE', 'FROM', 'WRITTEN AT'], values.flatMap(rowsOf), style),
          diagnostics,
        };
      }),
    );
}

const LAYERS: Record<ValueOrigin['layer'], string> = {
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

function rowsOf({ kustomization, name, overrides, ...winner }: ExplainedValue): string[][] {
  const cells = ({ value, layer, via, file, line }: ValueOrigin): string[] => [
    value === undefined ? '(secret)' : value || '""',
    [LAYERS[layer], via].filter(Boolean).join(' '),
    `${file}:${line}`,
  ];
  return [[kustomization, name, ...cells(winner)], ...overrides.map((hidden) => ['', '  overrides', ...cells(hidden)])];
}
