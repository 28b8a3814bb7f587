import { describe, expect, it } from 'vitest';
import { addressClash, addressesOf } from './subnet.js';

describe('subnets', () => {
  it('derives the addresses', () => {
    expect(addressesOf('10.7.9.0/24')).toEqual({
      dns: '10.7.9.1',
      dnsInClusterIP: '10.44.7.9',
      ingress: '10.7.9.2',
      headscale: '10.7.9.3',
      servicesFrom: '10.7.9.10',
      servicesTo: '10.7.9.254',
    });
  });

  it.each([
    ['fd00::', /IPv6/],
    ['10.1.0.5', /end in .0/],
    ['10.1.0.0/16', /not a \/24/],
    ['10.256.0.0', /not an IPv4/],
  ])('refuses %s', (subnet, cause) => {
    expect(() => addressesOf(subnet)).toThrow(cause);
  });

  it("finds another environment's subnet and in-cluster address", () => {
    const others = [{ id: 'one', spec: { network: addressesOf('10.1.2.0') } }];
    expect(addressClash(addressesOf('10.1.2.0'), others)?.message).toMatch(/subnet 10.1.2.0 .* "one"/);
    expect(addressClash(addressesOf('172.1.2.0'), others)?.message).toMatch(/in-cluster address 10.44.1.2/);
    expect(addressClash(addressesOf('10.44.1.0'), others)?.message).toMatch(/subnet 10.44.1.0/);
    expect(addressClash(addressesOf('10.1.3.0'), others)).toBeUndefined();
  });
});
