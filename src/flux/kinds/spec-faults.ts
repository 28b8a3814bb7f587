import { covers, stringAt } from '../../base/data.js';
import { type Diagnostic, error } from '../../diagnostics/diagnostic.js';
import { decode, type Shape, type ShapeFault } from '../../kustomize/shape.js';
import { locateField } from '../locate.js';
import type { FluxObject } from '../model.js';

const MAP = {};
const COMMON_METADATA = { labels: MAP, annotations: MAP };
const CHART = { valuesFiles: ['string'], ignoreMissingValuesFiles: 'boolean' } as const;
const HELM_ACTION = { disableHooks: 'boolean', disableSchemaValidation: 'boolean', crds: 'string' } as const;
const TEMPLATES = { resources: ['any'], resourcesTemplate: 'string' } as const;

/** By kind: the fields that rendering reads, and would take to be absent if they had another type. */
const SPECS = new Map<string, Shape>(
  Object.entries<Shape>({
    Kustomization: {
      commonMetadata: COMMON_METADATA,
      ignoreMissingComponents: 'boolean',
      postBuild: { substitute: MAP, substituteFrom: [{ optional: 'boolean' }] },
    },
    GitRepository: {
      ref: MAP,
      ignore: 'string',
      include: [{ repository: MAP, fromPath: 'string', toPath: 'string' }],
      recurseSubmodules: 'boolean',
      sparseCheckout: ['string'],
    },
    OCIRepository: { ref: MAP, ignore: 'string', layerSelector: MAP },
    Bucket: { ignore: 'string' },
    ArtifactGenerator: { sources: [MAP], artifacts: [{ copy: [{ exclude: ['string'] }] }] },
    HelmChart: CHART,
    HelmRelease: {
      chart: { spec: CHART },
      commonMetadata: COMMON_METADATA,
      install: HELM_ACTION,
      upgrade: HELM_ACTION,
      test: { enable: 'boolean' },
      postRenderers: [{ kustomize: MAP }],
      valuesFrom: [{ optional: 'boolean' }],
    },
    ResourceSet: {
      ...TEMPLATES,
      steps: [TEMPLATES],
      commonMetadata: COMMON_METADATA,
      inputs: [MAP],
      inputsFrom: [{ selector: MAP }],
      inputStrategy: MAP,
    },
    ResourceSetInputProvider: { defaultValues: MAP },
  }),
);

/** The API server refuses an object with such a fault, so nothing may be rendered from what is left of its spec. */
export function specFaults(rendered: FluxObject): Diagnostic[] {
  const { object, unknownPaths = [] } = rendered;
  const faults: ShapeFault[] = [];
  const decoding = { dropsUnknownFields: true, convertsScalars: true, faults };
  decode(object.spec ?? null, SPECS.get(object.kind) ?? 'any', decoding, ['spec']);
  return faults
    .filter(({ path }) => !covers(unknownPaths, path) && !stringAt(object, path)?.startsWith('${'))
    .map(({ path, message, hint }) =>
      error('invalid-spec', `the API server refuses this ${object.kind}: ${message}`, {
        ...locateField(undefined, rendered, path),
        hint,
        // The line may hold a variable or an input that fills a Secret.
        sensitive: true,
      }),
    );
}
