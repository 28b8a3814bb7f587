// What scenarios are written with.
//
// A scenario is a small repository and a series of commits. It runs in a namespace of its own name, which its files
// write as SCENARIO. Other namespaces and cluster-wide objects have that word in their names, so that scenarios can
// share a cluster. SERVER, REGISTRY and LOCKED stand for the hosts of servers.ts. A step has a `title`, and any of:
//   files       by path: text, an object, a list of objects, null to remove, `{link}`, `{submodule}` or `{sealed, only}`
//   tag         a git tag for the commit
//   branches    files by branch, for branches that start at the commit
//   others      files by repository, for the repositories SCENARIO-NAME
//   charts      charts to publish
//   filesFirst  makes Kustomizations meet the new files before their own new spec
//   risks, error, warning, harmful   see compare.ts
import { yaml } from '../../support/flux-repo.js';

export const SYNC_FILE = 'clusters/lab/flux-system/gotk-sync.yaml';
export const AGE_SECRET = 'age-key';
export const OWN_SOURCE = { kind: 'GitRepository', name: 'flux-system' };
export const SOURCE_API = 'source.toolkit.fluxcd.io/v1';

/** An object in the scenario's namespace. `metadata` is a name, or has one. */
export const object = (apiVersion, kind, metadata, fields) => ({
  apiVersion,
  kind,
  metadata: { namespace: 'SCENARIO', ...(typeof metadata === 'string' ? { name: metadata } : metadata) },
  ...fields,
});

export const clusterWide = (apiVersion, kind, name, fields) => ({ apiVersion, kind, metadata: { name }, ...fields });

/** Flux's own settings on an object, as in `marked('data', {prune: 'disabled'})`. */
export const marked = (name, settings, as = 'annotations') => ({
  name,
  [as]: Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [`kustomize.toolkit.fluxcd.io/${key}`, value]),
  ),
});

// Intervals are long, since a run asks for each reconciliation.
export const fluxObject = (apiVersion, kind, metadata, spec) =>
  object(apiVersion, kind, metadata, { spec: { interval: '10h', ...spec } });

export const gitSource = (name, spec) =>
  fluxObject(SOURCE_API, 'GitRepository', name, {
    url: 'http://SERVER/git/SCENARIO',
    ref: { branch: 'main' },
    ...spec,
  });

export const kustomization = (metadata, spec) =>
  fluxObject('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', metadata, {
    path: `./${metadata.name ?? metadata}`,
    prune: true,
    sourceRef: OWN_SOURCE,
    ...spec,
  });

/** The file of a Kustomization that applies the folder of its name. */
export const applies = (name, spec) => ({ [`clusters/lab/${name}.yaml`]: kustomization(name, spec) });

/** Makes a Kustomization get its own new spec before it meets new files. */
export const SPEC_FIRST = { dependsOn: [{ name: 'flux-system' }] };

/** The bootstrap file, with more `spec` for its source. */
export const bootstrap = (spec) => ({
  [SYNC_FILE]: [gitSource('flux-system', spec), kustomization('flux-system', { path: './clusters/lab' })],
});

export const configMap = (metadata, data = { a: 'one' }) => object('v1', 'ConfigMap', metadata, { data });
export const secret = (metadata, stringData, fields) => object('v1', 'Secret', metadata, { stringData, ...fields });
export const namespace = (suffix) => clusterWide('v1', 'Namespace', `SCENARIO--${suffix}`);

export const claimSpec = (spec) => ({
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage: '1Gi' } },
  ...spec,
});
export const claim = (metadata, spec) => object('v1', 'PersistentVolumeClaim', metadata, { spec: claimSpec(spec) });

export const podTemplate = (image = 'web:1.2.0', app = 'web', more = {}) => ({
  metadata: { labels: { app } },
  spec: { containers: [{ name: 'main', image: `registry.example.com/${image}` }], ...more },
});

export const deployment = (metadata, { image, app = 'web', ...spec } = {}) =>
  object('apps/v1', 'Deployment', metadata, {
    spec: { selector: { matchLabels: { app } }, template: podTemplate(image, app), ...spec },
  });

export const crd = (kind, group, schema = {}) =>
  clusterWide('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `${kind.toLowerCase()}s.${group}`, {
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true, ...schema } },
        },
      ],
    },
  });

/** Every cluster has this kind. It takes any value, so the cluster shows which type Flux gave a field. */
export const SAMPLE_CRD = crd('Sample', 'example.com');

/** A Sample whose `spec` is these lines of YAML, exactly as written. */
export const sample = (metadata, lines) =>
  `${yaml(object('example.com/v1', 'Sample', metadata))}spec:\n${lines.map((line) => `  ${line}\n`).join('')}`;

export const step = (title, files, more) => ({ title, files, ...more });

/** A scenario whose first commit holds the bootstrap file, the Kustomization `apps`, and the first step's files. */
export function scenario(name, [first, ...rest], traits) {
  return {
    name,
    steps: [{ ...first, files: { ...bootstrap(), ...applies('apps'), ...first.files } }, ...rest],
    ...traits,
  };
}

/** The usual first step. The ConfigMap keeps the folder `apps` from vanishing. */
export const start = (files, more) => step('start', { 'apps/keep.yaml': configMap('keep'), ...files }, more);
