import { type Diagnostic, error, FleetwrightError } from '../../diagnostics/diagnostic.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import { below, locate } from '../../yaml/locate.js';
import type { Cluster } from '../model.js';
import { k0sConfigSchema } from '../schema/cluster.js';
import type { Ssh } from '../schema/common.js';
import type { Node } from '../schema/node.js';
import { schemaFaults } from './issues.js';
import { isK0sPlugin } from './no-effect.js';

/** The k0sctl file that installs a cluster on its nodes. Absent settings are undefined. */
export function k0sctlConfig(tree: FileTree, { name, nodes, resource: { spec }, source }: Cluster): object {
  const index = spec.plugins?.findIndex((plugin) => isK0sPlugin(plugin.name)) ?? -1;
  const written = spec.plugins?.[index]?.config ?? {};
  const { data: config } = k0sConfigSchema.safeParse(written);
  const controller = nodes.find(({ role }) => role !== 'worker');
  const faults = (config ? [] : schemaFaults(k0sConfigSchema, written)).map(
    ({ code, message, hint, path }): Diagnostic =>
      error(code, `k0s plugin: ${message}`, {
        ...locate(tree, below(source, 'spec', 'plugins', index, 'config', ...path)),
        hint,
      }),
  );
  if (!controller) {
    const hint = 'Add a node with the role controller or controller+worker.';
    faults.push(error('no-controller', `the cluster "${name}" has no controller node`, { file: source.file, hint }));
  }
  if (!config || !controller) throw new FleetwrightError(faults);

  const api = { externalAddress: controller.address, sans: config.sans?.length ? config.sans : undefined };
  return {
    apiVersion: 'k0sctl.k0sproject.io/v1beta1',
    kind: 'Cluster',
    metadata: { name },
    spec: {
      k0s: {
        version: config.k0s_version,
        dynamicConfig: config.dynamic_config,
        config: { spec: { api, telemetry: { enabled: config.telemetry_enabled ?? false } } },
      },
      hosts: nodes.map((node) => hostOf(node, { ...spec.node_defaults?.ssh, ...config.default_ssh, ...node.ssh })),
    },
  };
}

function hostOf({ name, role, address }: Node, ssh: Ssh): object {
  return {
    role,
    hostname: name,
    noTaints: role === 'controller+worker' || undefined,
    openSSH: {
      address,
      user: ssh.user ?? 'root',
      keyPath: ssh.key_path,
      port: ssh.port,
      disableMultiplexing: ssh.disable_multiplexing,
      options: ssh.known_hosts_path === undefined ? undefined : { UserKnownHostsFile: ssh.known_hosts_path },
    },
  };
}
