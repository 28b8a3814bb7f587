// Every disagreement with the controllers that remains. docs/conformance.md lists the same.
import { isDeepStrictEqual } from 'node:util';

/** Defaults that the API server fills in where `render` prints nothing. Flux's own types add the empty maps. */
const FILLED_IN = [
  [/\.containers\.\d+\.resources$/, {}],
  [/\.substituteFrom\.\d+\.optional$/, false],
  [/^spec$/, { finalizers: ['kubernetes'] }],
  [/^spec\.strategy$/, { type: 'RollingUpdate', rollingUpdate: { maxUnavailable: '25%', maxSurge: '25%' } }],
  [/^spec\.updateStrategy$/, { type: 'RollingUpdate', rollingUpdate: { partition: 0 } }],
];

export const isFilledIn = (path, value) =>
  FILLED_IN.some(([field, filled]) => field.test(path) && isDeepStrictEqual(value, filled));

/** What is `found` at a `step` of a `scenario`. The replay expects exactly these, so mend one and it must go. */
export const DIFFERENCES = [
  {
    scenario: 'ignored-fields',
    step: 'change it beside another',
    found: ['render Deployment/web: spec.replicas is 5, and Flux has 3'],
  },
  {
    scenario: 'refused-files',
    step: 'an unknown field',
    found: ['render Deployment/web: spec.replica is 2, and Flux has absent'],
  },
  {
    scenario: 'namespace-on-cluster-wide-kind',
    step: 'give it a namespace',
    found: [
      'render PriorityClass/namespace-on-cluster-wide-kind: metadata.namespace is "namespace-on-cluster-wide-kind", and Flux has absent',
    ],
  },
  {
    scenario: 'variable-source-missing',
    step: 'name it',
    found: ['check passes, and Flux refused Kustomization/apps'],
  },
  {
    scenario: 'sops-variables',
    step: 'start',
    found: ['render ConfigMap/it: data.zone is "${ZONE}", and Flux has "north-of-here"'],
  },
  {
    scenario: 'helm-capabilities',
    step: 'ask for a removed API',
    found: ['render ConfigMap/shown: data.removed is "true", and Flux has "false"'],
  },
  {
    scenario: 'helm-live-cluster',
    step: 'start',
    found: ['render ConfigMap/shown: data.found is "false", and Flux has "true"'],
  },
  {
    scenario: 'helm-live-cluster',
    step: 'ask whether this is an upgrade',
    found: ['render ConfigMap/shown: data.upgrade is "false", and Flux has "true"'],
  },
];

export const knownDifferences = (scenario, step) =>
  DIFFERENCES.filter((entry) => entry.scenario === scenario && entry.step === step).flatMap(({ found }) => found);
