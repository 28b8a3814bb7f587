import { type Command, Option } from 'commander';
import type { ClusterChoice } from '../../apps/manage/clusters.js';
import type { InstallRequest, InstancePlan } from '../../apps/manage/plan.js';
import { printable } from '../../diagnostics/wording.js';
import { action, type Context, type Outcome } from '../action.js';
import { compatibilityOption, dryRunOption, examples, formatOption } from '../options.js';
import { resultText } from './text.js';
import { addValueOptions, parseUnset, planWithValues, type ValueOptions } from './values.js';

type EditOptions = ClusterChoice & { readonly dryRun?: boolean };
type InstallOptions = EditOptions &
  ValueOptions &
  Pick<InstallRequest, 'id' | 'namespace' | 'type'> & { readonly env?: string };

const planner = (): Promise<typeof import('../../apps/manage/plan.js')> => import('../../apps/manage/plan.js');

function addEditOptions(command: Command): Command {
  return command
    .option('-c, --cluster <name>', 'the cluster, if several could be meant')
    .addOption(dryRunOption())
    .addOption(compatibilityOption())
    .addOption(formatOption());
}

export function defineInstall(command: Command): void {
  addEditOptions(addValueOptions(command.description('Add an instance of an app to a cluster')))
    .argument('<app>', 'an app of the catalog')
    .option('-e, --env <name>', 'the environment, if the cluster has several')
    .option('--id <id>', "the instance's name (default: the app's, with a suffix)")
    .option('--namespace <name>', "its namespace (default: the environment's prefix, then the app's own)")
    .addOption(new Option('--type <type>', "overrides the app's appType").choices(['env', 'infra']))
    .addHelpText(
      'after',
      examples(
        'app install notes',
        'app install notes --env acme --set network=Public --set subdomain=notes',
        'app install dropbox --id files --values files.yaml --dry-run',
      ),
    )
    .action(
      action<InstallOptions>(async (context) => {
        const {
          args: [app = ''],
          options,
        } = context;
        const form = await (await planner()).prepareInstall(context.workspace(), {
          ...options,
          app,
          environment: options.env,
        });
        return carryOut(await planWithValues(form, options), ['Would create', 'Created'], context);
      }),
    );
}

export function defineUpdate(command: Command): void {
  addEditOptions(addValueOptions(command.description("Change an instance's values; the others and its keys stay")))
    .argument('<id>', 'the instance')
    .option('--unset <name>', "go back to an input's default, or generate an SSH key anew (repeatable)", parseUnset)
    .addHelpText('after', examples('app update team-notes --set replicas=3', 'app update team-notes --unset replicas'))
    .action(
      action<EditOptions & ValueOptions>(async (context) => {
        const {
          args: [id = ''],
          options,
        } = context;
        const form = await (await planner()).prepareUpdate(context.workspace(), { ...options, id });
        return carryOut(await planWithValues(form, options), ['Would update', 'Updated'], context);
      }),
    );
}

export function defineRemove(command: Command): void {
  addEditOptions(command.description('Remove an instance; Flux then uninstalls its releases and leaves its namespace'))
    .argument('<id>', 'the instance')
    .addHelpText('after', examples('app remove team-notes --dry-run'))
    .action(
      action<EditOptions>(async ({ args: [id = ''], options, workspace }) => {
        const { instance, files, diagnostics, write } = await (await planner()).planRemove(workspace(), {
          ...options,
          id,
        });
        const { dryRun = false } = options;
        if (!dryRun) write();
        const releases = instance?.result?.releases.join(', ') || 'its releases';
        const effect = `Once that is built and shipped, Flux uninstalls ${releases}. The namespace stays.`;
        return {
          json: () => ({ instance, files, dryRun }),
          diagnostics,
          summary: `${dryRun ? 'Would remove' : 'Removed'} ${Object.keys(files).join()}. ${effect}`,
        };
      }),
    );
}

function carryOut(
  { instance, files, diagnostics, write }: InstancePlan,
  [planned, done]: readonly [string, string],
  { options, style }: Context<EditOptions>,
): Outcome {
  const { dryRun = false } = options;
  if (!dryRun) write();
  const [file] = Object.keys(files);
  const result = instance?.result;
  const sync = result?.needsSecrets ? ' Its releases wait for "fleetwright secrets sync".' : '';
  const next = dryRun ? '' : ` Review it with "fleetwright diff", then run "fleetwright build".${sync}`;
  return {
    json: () => ({ instance, files, dryRun }),
    text: () =>
      [dryRun ? printable(Object.values(files).join('')) : '', result ? resultText(result, style) : '']
        .filter(Boolean)
        .join('\n'),
    diagnostics,
    summary: file === undefined ? `${instance?.file} is unchanged.` : `${dryRun ? planned : done} ${file}.${next}`,
  };
}
