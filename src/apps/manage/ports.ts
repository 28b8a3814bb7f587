import { compareText } from '../../base/compare-text.js';
import { type Diagnostic, inClusters } from '../../diagnostics/diagnostic.js';
import type { Cluster } from '../../project/model.js';
import type { Workspace } from '../../workspace/workspace.js';
import { placedClaimFaults } from '../install/claims.js';
import { isSound, readClusterApps } from '../install/cluster-apps.js';
import { evaluateInstances, openCatalog } from '../install/instance.js';
import { settingOf } from '../install/placement.js';
import type { PortForward } from '../model.js';

export interface ForwardedPort extends PortForward {
  readonly instance: string;
  /** That of the network whose allocator the app names; the allocator itself if no network has it. */
  readonly ingressClass: string;
}

export interface ClusterPorts {
  /** By protocol and number. */
  readonly ports: readonly ForwardedPort[];
  /** The ingress classes of all its networks, whether or not they forward a port. */
  readonly classes: ReadonlySet<string>;
  readonly diagnostics: readonly Diagnostic[];
}

export async function listPorts({ tree }: Workspace, cluster: Cluster): Promise<ClusterPorts> {
  const apps = readClusterApps(tree, cluster);
  const { instances, diagnostics } = await evaluateInstances(tree, openCatalog(tree), apps);
  const networks = [
    settingOf(apps, 'infra', undefined),
    ...apps.environments.filter(isSound).map(({ id }) => settingOf(apps, 'env', id)),
  ].flatMap((setting) => setting.networks);
  const ports = instances.flatMap(({ id, value }) =>
    value.portForward.map((port): ForwardedPort => {
      const network = networks.find(({ allocatePortAddr }) => allocatePortAddr === port.allocator);
      return { ...port, instance: id, ingressClass: network?.ingressClass ?? port.allocator };
    }),
  );
  ports.sort((left, right) => compareText(left.protocol, right.protocol) || left.sourcePort - right.sourcePort);
  const conflicts = placedClaimFaults(tree, instances);
  return {
    ports,
    classes: new Set([...networks, ...ports].map(({ ingressClass }) => ingressClass)),
    diagnostics: inClusters([cluster.name], [...apps.diagnostics, ...diagnostics, ...conflicts]),
  };
}
