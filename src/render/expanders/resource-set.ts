import { maskObject } from '../../cluster/redact.js';
import { warning } from '../../diagnostics/diagnostic.js';
import { locateField } from '../../flux/locate.js';
import { describeObject } from '../../kubernetes/object.js';
import type { Expander } from './model.js';

const REMEDY = 'Expand it with the flux-operator command, and give the result with --entry PATH.';

/** The Flux Operator makes a ResourceSet's objects from templates and from inputs that it fetches. */
export const resourceSet: Expander = {
  matches: ({ apiVersion, kind }) => kind === 'ResourceSet' && apiVersion.startsWith('fluxcd.controlplane.io/'),
  open: async () => async (sets) =>
    sets.map((set) => ({
      objects: [],
      diagnostics: [
        warning('not-rendered', `the objects that ${describeObject(maskObject(set))} makes are not rendered`, {
          ...locateField(undefined, set, ['spec']),
          hint: REMEDY,
        }),
      ],
      gap: { kind: 'template', reason: 'its templates were not expanded', remedy: REMEDY },
    })),
};
