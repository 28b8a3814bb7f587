import { expect, it } from 'vitest';
import { releaseOrder } from './order.js';

const item = (apiVersion, kind, name, needs = [], spec = {}) => ({
  object: {
    apiVersion,
    kind,
    metadata: { name, namespace: 'apps' },
    spec: { dependsOn: needs.map((other) => ({ name: other })), ...spec },
  },
});
const release = (...rest) => item('helm.toolkit.fluxcd.io/v2', 'HelmRelease', ...rest);
const kustomization = (...rest) => item('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', ...rest);

it('follows dependsOn through releases, Kustomizations and their parents, and leaves out cycles', () => {
  const [crds, operator, shop, cart, ping, pong] = [
    release('crds'),
    release('operator'),
    release('shop'),
    release('cart', ['shop']),
    release('ping', ['pong']),
    release('pong', ['ping', 'crds']),
  ];
  const [inner, team] = [kustomization('inner'), kustomization('team')];
  const kustomizations = [
    { definition: kustomization('base', [], { wait: true }), objects: [inner] },
    { definition: inner, objects: [crds] },
    { definition: kustomization('infra', ['base']), objects: [operator] },
    { definition: kustomization('teams', ['infra']), objects: [team] },
    { definition: team, objects: [shop, cart] },
    { definition: kustomization('games'), objects: [ping, pong] },
  ];
  const order = releaseOrder({ kustomizations, objects: kustomizations.flatMap(({ objects }) => objects) });
  const names = (one) =>
    order(one)
      .map(({ object }) => object.metadata.name)
      .sort();
  expect([crds, operator, shop, cart, ping].map(names)).toEqual([
    [],
    ['crds'],
    ['crds', 'operator'],
    ['crds', 'operator', 'shop'],
    ['crds'],
  ]);
});
