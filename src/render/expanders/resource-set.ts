import type { Expander } from './model.js';

/** The Flux Operator makes a ResourceSet's objects from its templates. A provider makes none, but feeds those that do. */
export const resourceSet: Expander = {
  matches: ({ apiVersion, kind }) =>
    (kind === 'ResourceSet' || kind === 'ResourceSetInputProvider') && apiVersion.startsWith('fluxcd.controlplane.io/'),
  async open(_workspace, _options, graph) {
    const { expandSet } = await import('./resource-set-objects.js');
    return async (objects, cluster) => {
      const assumed = cluster.assumed.filter(({ object }) => resourceSet.matches(object));
      const providers = [...assumed, ...objects].filter(({ object }) => object.kind !== 'ResourceSet');
      return objects.map((set) =>
        set.object.kind === 'ResourceSet'
          ? expandSet(set, providers, cluster, graph)
          : { objects: [], diagnostics: [] },
      );
    };
  },
};
