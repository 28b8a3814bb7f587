import { remember } from '../../base/remember.js';
import { FleetwrightError, fail } from '../../diagnostics/diagnostic.js';
import { suggest } from '../../diagnostics/wording.js';
import type { Cluster } from '../../project/model.js';
import type { ChartSource } from '../../project/schema/global.js';
import type { AppType } from '../model.js';
import { envSetting, infraSetting, type Setting } from '../setting.js';
import { type ClusterApps, type EnvironmentEntry, isSound, type Sound } from './cluster-apps.js';

function infraName(cluster: Cluster): string {
  return cluster.resource.spec.global?.pcloudEnvName ?? cluster.name;
}

/** The repositories that are declared for the cluster's infra apps or for one environment, each with its namespace. */
export function chartSources(
  cluster: Cluster,
  environment?: Sound<EnvironmentEntry>,
): (ChartSource & { namespace: string })[] {
  const sources = environment ? environment.spec.sources : cluster.resource.spec.global?.sources;
  return (sources ?? []).map((source) => ({
    ...source,
    namespace: source.namespace ?? environment?.id ?? infraName(cluster),
  }));
}

export function environmentSetting(cluster: Cluster, { id, spec }: Sound<EnvironmentEntry>): Setting {
  const { networks, ingress, authProxy, sources: _sources, ...own } = spec;
  const global = {
    id,
    pcloudEnvName: infraName(cluster),
    publicIP: cluster.resource.spec.global?.publicIP,
    privateDomain: `p.${spec.domain}`,
    namespacePrefix: `${id}-`,
    ...own,
  };
  return envSetting(global, { networks, ingress, authProxy });
}

function clusterSetting(cluster: Cluster): Setting {
  const { ingressPublic, sources: _sources, ...own } = cluster.resource.spec.global ?? {};
  return infraSetting({ pcloudEnvName: infraName(cluster), ...own }, ingressPublic);
}

/** Where an app of this type runs. If the environment's own file is broken, this throws with no further diagnostic. */
export function settingOf(
  { cluster, environments, settings }: ClusterApps,
  type: AppType,
  environment: string | undefined,
): Setting {
  const refuse = (code: string, message: string, hint: string): never => fail(code, message, { hint });
  if (type === 'infra') {
    if (environment === undefined) return clusterSetting(cluster);
    return refuse(
      'wrong-app-type',
      `an infra app runs on the cluster itself, not in environment "${environment}"`,
      'Leave the environment out, or set the type to env.',
    );
  }
  const ids = environments.map(({ id }) => id);
  const create = 'Create one with "fleetwright env create".';
  if (environment === undefined) {
    const choose = ids.length > 0 ? `Name one of: ${ids.join(', ')}.` : create;
    return refuse(
      'unknown-environment',
      'an env app needs an environment',
      `${choose} For an infra app, set the type to infra.`,
    );
  }
  const entry = environments.find(({ id }) => id === environment);
  if (!entry) {
    const hint = ids.length > 0 ? suggest(environment, ids, 'environments') : create;
    return refuse('unknown-environment', `cluster "${cluster.name}" has no environment "${environment}"`, hint);
  }
  if (!isSound(entry)) throw new FleetwrightError([]);
  return remember(settings, environment, () => environmentSetting(cluster, entry));
}
