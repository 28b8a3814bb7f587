import type { Command } from 'commander';
import type { EnvironmentRequest } from '../../apps/manage/environment.js';
import { printable } from '../../diagnostics/wording.js';
import { action } from '../action.js';
import {
  addProjectOptions,
  compatibilityOption,
  dryRunOption,
  examples,
  formatOption,
  loadOptions,
  type ProjectOptions,
  repeated,
} from '../options.js';
import { table } from '../terminal.js';

interface CreateOptions extends Omit<EnvironmentRequest, 'id' | 'publicIP' | 'nameserverIP'> {
  readonly publicIp?: string[];
  readonly nameserverIp?: string[];
  readonly dryRun?: boolean;
}

export function define(command: Command): void {
  command.addHelpText('after', examples('env create acme --domain example.com --subnet 10.1.0.0', 'env list'));
  defineCreate(command.command('create'));
  defineList(command.command('list'));
}

function defineCreate(command: Command): void {
  command
    .description('Add an environment to a cluster')
    .argument('<name>', 'its name, which apps read as global.id')
    .requiredOption('--domain <domain>', 'the domain of its public network')
    .option('-c, --cluster <name>', 'the cluster, if the project has several')
    .option('--subnet <a.b.c.0>', 'the subnet that its addresses (global.network) are derived from')
    .option('--like <environment>', "copy another environment's chart sources, ingress classes and proxy")
    .option('--private-domain <domain>', 'the domain of its private network (default: p.DOMAIN)')
    .option('--namespace-prefix <text>', "the start of its instances' namespaces (default: NAME-)")
    .option('--contact-email <address>', 'for apps that need one')
    .option('--admin-public-key <key>', "the administrator's public SSH key")
    .option('--public-ip <address>', "a public address (repeatable; default: the cluster's)", repeated)
    .option('--nameserver-ip <address>', 'the address of a name server (repeatable)', repeated)
    .addOption(dryRunOption())
    .addOption(compatibilityOption())
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples(
        'env create acme --domain example.com --subnet 10.1.0.0',
        'env create staging -c prod --domain staging.example.com --like acme',
      ),
    )
    .action(
      action<CreateOptions>(async ({ args: [id = ''], options, workspace }) => {
        const { planEnvironment } = await import('../../apps/manage/environment.js');
        const { dryRun = false, publicIp: publicIP, nameserverIp: nameserverIP } = options;
        const { cluster, environment, files, write } = planEnvironment(workspace(), {
          ...options,
          id,
          publicIP,
          nameserverIP,
        });
        if (!dryRun) write();
        return {
          json: () => ({ cluster, environment, files, dryRun }),
          text: () => (dryRun ? printable(Object.values(files).join('')) : ''),
          summary: `${dryRun ? 'Would create' : 'Created'} ${Object.keys(files).join()}.`,
        };
      }),
    );
}

function defineList(command: Command): void {
  addProjectOptions(command.description("List the clusters' environments"))
    .addOption(formatOption())
    .addHelpText('after', examples('env list', 'env list -c prod --format json'))
    .action(
      action<ProjectOptions>(async ({ options, style, workspace }) => {
        const { listEnvironments } = await import('../../apps/manage/list.js');
        const { environments, diagnostics } = listEnvironments(workspace(), loadOptions(options));
        const rows = environments.map(({ id, cluster, networks, subnet = '', instances }) => [
          id,
          cluster,
          networks.map(({ name, domain }) => `${name} (${domain})`).join(', '),
          subnet,
          String(instances.length),
        ]);
        return {
          json: () => ({ environments }),
          text: () =>
            rows.length > 0 ? table(['ENVIRONMENT', 'CLUSTER', 'NETWORKS', 'SUBNET', 'INSTANCES'], rows, style) : '',
          diagnostics,
          summary: rows.length > 0 ? undefined : 'There are no environments. Add one with "fleetwright env create".',
        };
      }),
    );
}
