import type { DataMap } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import type { PortForward } from './model.js';

/** For each ingress controller, the values of its Helm chart that open some ports. */
export const PORT_VALUES = { 'ingress-nginx': nginxValues, traefik: traefikValues };
export type IngressController = keyof typeof PORT_VALUES;

function nginxValues(ports: readonly PortForward[]): DataMap {
  const entries = (protocol: PortForward['protocol']): DataMap =>
    Object.fromEntries(
      ports
        .filter((port) => port.protocol === protocol)
        .map((port) => [port.sourcePort, `${serviceOf(port).join('/')}:${port.targetPort}`]),
    );
  return { tcp: entries('TCP'), udp: entries('UDP') };
}

/** The routes are among the values too, since only that chart's release is sure to have their CRDs. */
function traefikValues(ports: readonly PortForward[]): DataMap {
  const nameOf = ({ protocol, sourcePort }: PortForward): string => `${protocol.toLowerCase()}-${sourcePort}`;
  const taken = new Set(ports.map(({ sourcePort }) => sourcePort));
  const entryPoints = ports.map((port) => [
    nameOf(port),
    {
      port: traefikPort(port.sourcePort, taken),
      exposedPort: port.sourcePort,
      protocol: port.protocol,
      expose: { default: true },
    },
  ]);
  const routes = ports.map((port) => {
    const [namespace, name] = serviceOf(port);
    const services = [{ name, port: port.targetPort }];
    return {
      apiVersion: 'traefik.io/v1alpha1',
      kind: `IngressRoute${port.protocol}`,
      // Traefik follows no reference to another namespace unless it is told to.
      metadata: { name: nameOf(port), namespace },
      spec: {
        entryPoints: [nameOf(port)],
        routes: [port.protocol === 'TCP' ? { match: 'HostSNI(`*`)', services } : { services }],
      },
    };
  });
  return { ports: Object.fromEntries(entryPoints), extraObjects: routes };
}

/** The chart's own entry points listen on these. */
const TRAEFIK_PORTS = [8000, 8080, 8443, 9100];
const FIRST_UNPRIVILEGED_PORT = 1024;
const SPARE_PORTS_FROM = 20_000;

/** The port within Traefik's container, which does not run as root. */
function traefikPort(wanted: number, taken: Set<number>): number {
  if (wanted >= FIRST_UNPRIVILEGED_PORT && !TRAEFIK_PORTS.includes(wanted)) return wanted;
  let spare = SPARE_PORTS_FROM + wanted;
  while (taken.has(spare)) spare++;
  taken.add(spare);
  return spare;
}

function serviceOf({ targetService, sourcePort }: PortForward): [namespace: string, name: string] {
  const [namespace, name, ...rest] = targetService.split('/');
  if (namespace && name && rest.length === 0) return [namespace, name];
  return fail('invalid-app', `port ${sourcePort} is forwarded to "${targetService}", which is not NAMESPACE/SERVICE`, {
    hint: 'In the app, write targetService as "\\(release.namespace)/NAME".',
  });
}
