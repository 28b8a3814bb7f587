import { type Command, Option } from 'commander';
import { type IngressController, PORT_VALUES } from '../../apps/port-values.js';
import { fail, hasErrors } from '../../diagnostics/diagnostic.js';
import { count, listNames } from '../../diagnostics/wording.js';
import { loadProject } from '../../project/load.js';
import { emitYaml } from '../../yaml/emit.js';
import { action } from '../action.js';
import { onlyCluster } from '../only-cluster.js';
import { addProjectOptions, examples, formatOption, loadOptions, type ProjectOptions } from '../options.js';

interface PortsOptions extends ProjectOptions {
  readonly for: IngressController;
  readonly ingressClass?: string;
}

export function definePorts(command: Command): void {
  const controller = new Option('--for <controller>', 'the ingress controller').choices(Object.keys(PORT_VALUES));
  addProjectOptions(command.description("Print the Helm values that open the instances' forwarded ports"))
    .addOption(controller.makeOptionMandatory())
    .option('--ingress-class <name>', "only the ports of this class's networks")
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples('app ports --for ingress-nginx', 'app ports -c prod --for traefik --ingress-class public'),
    )
    .action(
      action<PortsOptions>(async ({ options, workspace }) => {
        const loaded = loadProject(workspace(), loadOptions(options));
        const cluster = onlyCluster(loaded.project);
        if (!cluster) return { diagnostics: loaded.diagnostics };
        const { listPorts } = await import('../../apps/manage/ports.js');
        const { ports: all, classes, diagnostics } = await listPorts(workspace(), cluster);
        // Values that lack an instance's ports would close them.
        if (hasErrors(diagnostics)) return { diagnostics };
        const { ingressClass } = options;
        const used = new Set(all.map((port) => port.ingressClass));
        if (ingressClass === undefined ? used.size > 1 : !classes.has(ingressClass)) {
          const cause =
            ingressClass === undefined
              ? 'forwards ports on several ingress classes'
              : `has no ingress class "${ingressClass}"`;
          fail('ambiguous-ingress-class', `"${cluster.name}" ${cause}`, {
            hint: `Give --ingress-class one of: ${listNames(classes)}.`,
          });
        }
        const ports = all.filter((port) => ingressClass === undefined || port.ingressClass === ingressClass);
        const values = PORT_VALUES[options.for](ports);
        return {
          json: () => ({ cluster: cluster.name, ports, values }),
          text: () => emitYaml(values),
          diagnostics,
          summary: `${count(ports.length, 'forwarded port')} in ${cluster.name}.`,
        };
      }),
    );
}
