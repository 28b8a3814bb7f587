import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { DNS_SUBDOMAIN } from '../project/schema/common.js';
import type { EvaluatedInstance } from './instance.js';
import type { PortForward } from './model.js';

const RESERVED_PORTS = [22, 80, 443];
// Helm's own limit on a release's name.
const LONGEST_RELEASE_NAME = 53;

/** Something that only one instance of a cluster can have. */
interface Claim {
  readonly code: 'host-conflict' | 'port-conflict' | 'release-conflict';
  readonly key: string;
  readonly what: string;
  readonly hint: string;
}

export interface ClaimFault {
  readonly instance: EvaluatedInstance;
  readonly fault: Diagnostic;
}

export function hostsOf({ value }: EvaluatedInstance): string[] {
  return Object.values(value.ingress ?? {}).map(({ subdomain, network }) => `${subdomain}.${network.domain}`);
}

/** The network that a port is forwarded on, which an app names by its allocator. */
export function networkOf({ request }: EvaluatedInstance, { allocator }: PortForward): string {
  return request.setting.networks.find(({ allocatePortAddr }) => allocatePortAddr === allocator)?.name ?? allocator;
}

function claimsOf(instance: EvaluatedInstance): Claim[] {
  const { value, spec } = instance;
  return [
    ...hostsOf(instance).map(
      (host): Claim => ({
        code: 'host-conflict',
        key: host,
        what: `the host name ${host}`,
        hint: 'Choose another subdomain or network.',
      }),
    ),
    ...value.portForward.map(
      (port): Claim => ({
        code: 'port-conflict',
        key: `${port.allocator} ${port.protocol} ${port.sourcePort}`,
        what: `${port.protocol} port ${port.sourcePort} on network ${networkOf(instance, port)}`,
        hint: 'Choose another port or network.',
      }),
    ),
    ...Object.keys(value.output).map(
      (name): Claim => ({
        code: 'release-conflict',
        key: `${spec.namespace}/${name}`,
        what: `the HelmRelease ${spec.namespace}/${name}`,
        hint: 'Give each instance a namespace of its own.',
      }),
    ),
  ];
}

/** What no instance can have, whatever the others do. */
function impossibleClaims(instance: EvaluatedInstance): Diagnostic[] {
  const { id, value } = instance;
  const hosts = hostsOf(instance).filter(
    (host) => !DNS_SUBDOMAIN.test(host.replace(/^\*\./, '')) || /[^.]{64}/.test(host),
  );
  const ports = value.portForward.filter(({ sourcePort }) => RESERVED_PORTS.includes(sourcePort));
  const releases = Object.keys(value.output).filter(
    (name) => !DNS_SUBDOMAIN.test(name) || name.length > LONGEST_RELEASE_NAME,
  );
  return [
    ...hosts.map((host) =>
      error('invalid-host', `instance "${id}" would be served at "${host}", which is not a host name`, {
        hint: 'A subdomain has lower-case letters, digits and "-", at most 63 between dots.',
      }),
    ),
    ...ports.map(({ sourcePort }) =>
      error('reserved-port', `instance "${id}" forwards port ${sourcePort}, which is reserved`, {
        hint: `Choose a port other than ${RESERVED_PORTS.join(', ')}.`,
      }),
    ),
    ...releases.map((name) =>
      error('invalid-app', `instance "${id}" has a release "${name}", a name that Kubernetes or Helm refuses`, {
        hint: `In the app, give each key of "helm" at most ${LONGEST_RELEASE_NAME} lower-case letters, digits and "-".`,
      }),
    ),
  ];
}

/** Host names, ports and releases that a cluster's instances cannot have. Of two that clash, the later is at fault. */
export function checkClaims(instances: readonly EvaluatedInstance[]): ClaimFault[] {
  const owners = new Map<string, EvaluatedInstance>();
  return instances.flatMap((instance) => {
    const faults = impossibleClaims(instance);
    for (const { code, key, what, hint } of claimsOf(instance)) {
      const owner = owners.get(key);
      if (!owner) owners.set(key, instance);
      else if (owner === instance) faults.push(error(code, `instance "${instance.id}" claims ${what} twice`, { hint }));
      else {
        const message = `instances "${owner.id}" and "${instance.id}" both claim ${what}`;
        faults.push(error(code, message, { hint: `${hint} The first is in ${owner.source.file}.` }));
      }
    }
    return faults.map((fault) => ({ instance, fault }));
  });
}
