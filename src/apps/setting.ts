import type { DataMap } from '../base/data.js';
import type { AppType, Network } from './model.js';
import type { EnvironmentResource } from './schema.js';

/** Where an app runs: all that it can read, beside its input and release. */
export interface Setting {
  readonly type: AppType;
  readonly global: Readonly<DataMap>;
  /** The prelude's `#platform`. */
  readonly platform: object;
  readonly networks: readonly Network[];
}

type Overrides = Pick<EnvironmentResource['spec'], 'networks' | 'ingress' | 'authProxy'>;

const textIn = (global: Readonly<DataMap>, key: string): string => String(global[key] ?? '');
const publicClassOf = (global: Readonly<DataMap>): string => `${textIn(global, 'pcloudEnvName')}-ingress-public`;

export function infraSetting(global: Readonly<DataMap>, ingressPublic = publicClassOf(global)): Setting {
  return { type: 'infra', global, platform: { ingressPublic }, networks: [] };
}

/** The defaults are those of a pcloud cluster, so that its apps need no override. */
export function envSetting(global: Readonly<DataMap>, overrides: Overrides = {}): Setting {
  const id = textIn(global, 'id');
  const domain = textIn(global, 'domain');
  const networks = {
    public: withAllocator({
      name: 'Public',
      ingressClass: publicClassOf(global),
      certificateIssuer: `${id}-public`,
      domain,
      ...overrides.networks?.public,
    }),
    private: withAllocator({
      name: 'Private',
      ingressClass: `${id}-ingress-private`,
      certificateIssuer: '',
      domain: textIn(global, 'privateDomain'),
      ...overrides.networks?.private,
    }),
  };
  const chartOf = (name: string, override: NonNullable<Overrides['ingress']>['chart']): object => {
    const chart = override ?? { chart: `charts/${name}`, sourceRef: { kind: 'GitRepository', name: 'pcloud' } };
    return { ...chart, sourceRef: { ...chart.sourceRef, namespace: override?.sourceRef.namespace ?? id } };
  };
  const authProxy = {
    image: { repository: 'giolekva', name: 'auth-proxy', tag: 'latest', pullPolicy: 'Always' },
    whoAmIAddr: `https://accounts.${domain}/sessions/whoami`,
    loginAddr: `https://accounts-ui.${domain}/login`,
    membershipAddr: `http://memberships-api.${id}-core-auth-memberships.svc.cluster.local/api/user`,
    ...overrides.authProxy,
    chart: chartOf('auth-proxy', overrides.authProxy?.chart),
  };
  const ingress = { chart: chartOf('ingress', overrides.ingress?.chart) };
  return { type: 'env', global, platform: { networks, ingress, authProxy }, networks: Object.values(networks) };
}

function withAllocator(network: Omit<Network, 'allocatePortAddr'> & Partial<Network>): Network {
  const allocator = `http://port-allocator.${network.ingressClass}.svc.cluster.local/api/allocate`;
  return { ...network, allocatePortAddr: network.allocatePortAddr ?? allocator };
}
