import { type DataPath, isMap } from '../../base/data.js';
import { type Diagnostic, error } from '../../diagnostics/diagnostic.js';
import { DNS_SUBDOMAIN } from '../../project/schema/common.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import { below, locate } from '../../yaml/locate.js';
import type { AppDiagnostic, Ingress, PortForward } from '../model.js';
import type { EvaluatedInstance } from './instance.js';

const RESERVED_PORTS = [22, 80, 443];
// Helm's own limit on a release's name.
const LONGEST_RELEASE_NAME = 53;

/** Something that only one instance of a cluster can have. */
interface Claim {
  readonly code: 'host-conflict' | 'port-conflict' | 'release-conflict';
  readonly key: string;
  readonly what: string;
  readonly hint: string;
  /** The subdomain or port number. */
  readonly chosen?: string | number;
}

export interface ClaimFault {
  readonly instance: EvaluatedInstance;
  readonly fault: AppDiagnostic;
}

const hostOf = ({ subdomain, network }: Ingress): string => `${subdomain}.${network.domain}`;

export function hostsOf({ value }: EvaluatedInstance): string[] {
  return Object.values(value.ingress ?? {}).map(hostOf);
}

/** The network that a port is forwarded on, which an app names by its allocator. */
export function networkOf({ request }: EvaluatedInstance, { allocator }: PortForward): string {
  return request.setting.networks.find(({ allocatePortAddr }) => allocatePortAddr === allocator)?.name ?? allocator;
}

function claimsOf(instance: EvaluatedInstance): Claim[] {
  const { value, spec } = instance;
  const hosts = Object.values(value.ingress ?? {}).map(
    (ingress): Claim => ({
      code: 'host-conflict',
      key: hostOf(ingress),
      what: `the host name ${hostOf(ingress)}`,
      hint: 'Choose another subdomain or network.',
      chosen: ingress.subdomain,
    }),
  );
  const ports = value.portForward.map(
    (port): Claim => ({
      code: 'port-conflict',
      key: `${port.allocator} ${port.protocol} ${port.sourcePort}`,
      what: `${port.protocol} port ${port.sourcePort} on network ${networkOf(instance, port)}`,
      hint: 'Choose another port or network.',
      chosen: port.sourcePort,
    }),
  );
  const releases = Object.keys(value.output).map(
    (name): Claim => ({
      code: 'release-conflict',
      key: `${spec.namespace}/${name}`,
      what: `the HelmRelease ${spec.namespace}/${name}`,
      hint: 'Give each instance a namespace of its own.',
    }),
  );
  return [...hosts, ...ports, ...releases];
}

/** Why no instance can have this, whatever the others do. */
function impossibility({ code, key, chosen }: Claim, id: string): Diagnostic | undefined {
  if (code === 'host-conflict' && (!DNS_SUBDOMAIN.test(key.replace(/^\*\./, '')) || /[^.]{64}/.test(key))) {
    return error('invalid-host', `instance "${id}" would be served at "${key}", which is not a host name`, {
      hint: 'A subdomain has lower-case letters, digits and "-", at most 63 between dots.',
    });
  }
  if (code === 'port-conflict' && RESERVED_PORTS.includes(Number(chosen))) {
    return error('reserved-port', `instance "${id}" forwards port ${chosen}, which is reserved`, {
      hint: `Choose a port other than ${RESERVED_PORTS.join(', ')}.`,
    });
  }
  const name = key.slice(key.indexOf('/') + 1);
  if (code === 'release-conflict' && (!DNS_SUBDOMAIN.test(name) || name.length > LONGEST_RELEASE_NAME)) {
    return error('invalid-app', `instance "${id}" has a release "${name}", a name that Kubernetes or Helm refuses`, {
      hint: `In the app, give each key of "helm" at most ${LONGEST_RELEASE_NAME} lower-case letters, digits and "-".`,
    });
  }
  return undefined;
}

function conflict({ code, what, hint }: Claim, owner: EvaluatedInstance, rival: EvaluatedInstance): Diagnostic {
  if (owner === rival) return error(code, `instance "${owner.id}" claims ${what} twice`, { hint });
  return error(code, `instances "${owner.id}" and "${rival.id}" both claim ${what}`, {
    hint: `${hint} The first is in ${owner.source.file}.`,
  });
}

/** The input that a subdomain or port came from, if only one holds that value. */
function inputHolding({ value }: EvaluatedInstance, chosen: unknown): DataPath | undefined {
  const pathsIn = (data: unknown, path: DataPath): DataPath[] =>
    isMap(data)
      ? Object.entries(data).flatMap(([key, item]) => pathsIn(item, [...path, key]))
      : data === chosen
        ? [path]
        : [];
  const [only, other] = pathsIn(value.input, []);
  return other ? undefined : only;
}

/** Host names, ports and releases that a cluster's instances cannot have. Of two that clash, the later is at fault. */
export function checkClaims(instances: readonly EvaluatedInstance[]): ClaimFault[] {
  const owners = new Map<string, EvaluatedInstance>();
  return instances.flatMap((instance) =>
    claimsOf(instance).flatMap((claim) => {
      const owner = owners.get(claim.key);
      if (!owner) owners.set(claim.key, instance);
      const fault = impossibility(claim, instance.id) ?? (owner && conflict(claim, owner, instance));
      return fault ? [{ instance, fault: { ...fault, field: inputHolding(instance, claim.chosen) } }] : [];
    }),
  );
}

/** The same faults, each pointing at the input in its instance's file. */
export function placedClaimFaults(tree: FileTree, instances: readonly EvaluatedInstance[]): AppDiagnostic[] {
  return checkClaims(instances).map(({ instance, fault }) => ({
    ...fault,
    ...locate(tree, below(instance.source, 'spec', 'values', ...(fault.field ?? []))),
  }));
}
