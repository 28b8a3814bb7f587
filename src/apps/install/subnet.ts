import { isIPv4 } from 'node:net';
import { fail } from '../../diagnostics/diagnostic.js';
import type { EnvironmentAddresses } from '../schema.js';

/** An environment's addresses, from its subnet `A.B.C.0` or `A.B.C.0/24`. */
export function addressesOf(subnet: string): EnvironmentAddresses {
  const refuse = (cause: string): never =>
    fail('invalid-subnet', `the subnet "${subnet}" ${cause}`, { hint: 'Give an IPv4 /24 subnet, as in 10.1.0.0.' });
  const address = subnet.replace(/\/24$/, '');
  if (address.includes(':')) refuse('is IPv6, and environments use IPv4');
  if (address.includes('/')) refuse('is not a /24');
  if (!isIPv4(address)) refuse('is not an IPv4 address');
  const [a, b, c, last] = address.split('.');
  if (last !== '0') refuse(`must end in .0, not .${last}`);
  const host = (number: number): string => `${a}.${b}.${c}.${number}`;
  return {
    dns: host(1),
    dnsInClusterIP: `10.44.${b}.${c}`,
    ingress: host(2),
    headscale: host(3),
    servicesFrom: host(10),
    servicesTo: host(254),
  };
}

const subnetAround = (address: string): string => address.replace(/\d+$/, '0');

export function subnetOf({ dns }: EnvironmentAddresses): string {
  return subnetAround(dns);
}

interface Neighbour {
  readonly id: string;
  readonly spec?: { readonly network?: EnvironmentAddresses };
}

/** Why an environment cannot have these addresses beside the others of its cluster. */
export function addressClash(
  own: EnvironmentAddresses,
  others: readonly Neighbour[],
): { readonly message: string; readonly hint: string } | undefined {
  const hint = 'Choose a subnet whose second and third numbers differ from those of every other environment.';
  for (const { id, spec } of others) {
    const other = spec?.network;
    if (!other) continue;
    if (subnetOf(own) === subnetOf(other) || subnetOf(own) === subnetAround(other.dnsInClusterIP)) {
      return { message: `the subnet ${subnetOf(own)} is in use by environment "${id}"`, hint };
    }
    if (own.dnsInClusterIP === other.dnsInClusterIP || subnetAround(own.dnsInClusterIP) === subnetOf(other)) {
      return { message: `the in-cluster address ${own.dnsInClusterIP} is in use by environment "${id}"`, hint };
    }
  }
  return undefined;
}
