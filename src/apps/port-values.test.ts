import { expect, it } from 'vitest';
import { PORT_VALUES } from './port-values.js';

const forward = (sourcePort, protocol = 'TCP', targetService = 'mail/smtp') => ({
  allocator: '',
  protocol,
  sourcePort,
  targetService,
  targetPort: 25,
});

it("gives Traefik container ports that it can bind, and that are not the chart's or each other's", () => {
  const { ports, extraObjects } = PORT_VALUES.traefik([
    forward(25),
    forward(8080),
    forward(20025),
    forward(5353, 'UDP'),
  ]);
  expect(Object.values(ports).map(({ exposedPort, port }) => [exposedPort, port])).toEqual([
    [25, 20026],
    [8080, 28080],
    [20025, 20025],
    [5353, 5353],
  ]);
  expect(extraObjects.at(-1)).toMatchObject({ kind: 'IngressRouteUDP', spec: { entryPoints: ['udp-5353'] } });
});

it('refuses a target with no namespace', () => {
  expect(() => PORT_VALUES['ingress-nginx']([forward(25, 'TCP', 'smtp')])).toThrow('NAMESPACE/SERVICE');
});
