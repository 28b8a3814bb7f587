// A repository and a project whose files reach each other in every way there is, for property tests.
import { cluster, deployment, kustomization, object } from './diff.js';

const BROKEN = 'a: [';
const claim = object('PersistentVolumeClaim', 'data');
const namespace = object('Namespace', 'shop');
const config = (name, data, metadata) => object('ConfigMap', name, { data, metadata });
const settings = (level) => config('settings', { level }, { namespace: 'flux-system' });
const label = (kind, value) => ({
  target: { kind },
  patch: `{kind: x, metadata: {name: x, labels: {team: ${value}}}}`,
});
const component = (value) => ({
  apiVersion: 'kustomize.config.k8s.io/v1alpha1',
  kind: 'Component',
  patches: [label('Deployment', value)],
});
const fromSettings = { postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'settings', optional: true }] } };
const patchChildren = (patch) => ({
  patches: [
    { target: { kind: 'Kustomization' }, patch: JSON.stringify({ kind: 'x', metadata: { name: 'x' }, spec: patch }) },
  ],
});

/** Each file, with the contents that it may have. */
const manifests = (at) => ({
  [`${at}base/kustomization.yaml`]: [{ resources: ['web.yaml'] }, { resources: ['web.yaml'], namePrefix: 'x-' }],
  [`${at}base/web.yaml`]: [
    deployment('web', 'web:${level:=1}.0.0'),
    deployment('web', 'web:3.0.0'),
    [deployment('web'), claim],
  ],
  [`${at}team/kustomization.yaml`]: [component('a'), component('b')],
  [`${at}web/kustomization.yaml`]: [
    { resources: ['../base'] },
    { resources: ['../base'], components: ['../team'] },
    { resources: ['../base'], configMapGenerator: [{ name: 'g', files: ['../text.txt'] }] },
  ],
  [`${at}text.txt`]: ['a\n', 'b\n'],
  [`${at}db/keep.yaml`]: [config('db', { level: 'l${level}' }), [config('db', {}), namespace]],
  [`${at}db/sub/claim.yaml`]: [claim, undefined, claim, undefined, BROKEN],
  [`${at}db/.sourceignore`]: [undefined, undefined, 'sub/\n'],
  [`${at}infra/namespace.yaml`]: [namespace, [], [namespace, claim]],
  [`${at}infra/settings.yaml`]: [settings('1'), settings('2'), undefined],
});

const parent = (spec) => kustomization('apps', spec);
export const REPOSITORY = {
  ...manifests(''),
  ...Object.fromEntries(
    ['a', 'b'].flatMap((name) => {
      const parents = [
        parent(),
        parent(patchChildren({ components: ['../team'] })),
        parent(patchChildren(fromSettings)),
        parent({ prune: false }),
        [],
      ];
      const [[sync, root], [apps]] = Object.entries(cluster(name, []));
      return [
        [sync, [root]],
        [apps, parents.map((one) => [kustomization('infra'), one].flat())],
      ];
    }),
  ),
  'apps/web.yaml': [kustomization('web'), kustomization('web', fromSettings), kustomization('site', { path: './web' })],
  'apps/db.yaml': [
    kustomization('db', fromSettings),
    kustomization('db', { postBuild: { substitute: { level: '7' } } }),
    kustomization('db', { suspend: true }),
    [],
  ],
};

const resource = (kind, name, spec) => ({ apiVersion: 'kustodian.io/v1', kind, metadata: { name }, spec });
const part = (name, extra) => ({
  name,
  path: '.',
  namespace: { default: 'shop' },
  substitutions: [{ name: 'level', default: '1' }],
  ...extra,
});
// The templates lie side by side with what they share.
const templates = (name, ...variants) => ({
  [`templates/${name}/template.yaml`]: variants.map((one) => resource('Template', name, { kustomizations: [one] })),
});
const member = (name, entry, spec) =>
  resource('Cluster', name, {
    git: { owner: 'o', repository: 'r' },
    templates: [{ name: 'infra' }, { name: 'web' }, { name: 'db', ...entry }],
    ...spec,
  });
const members = (name) => [
  member(name),
  member(name, { values: { level: '2' } }),
  member(name, { flux: fromSettings.postBuild }),
  member(name, {}, { flux: fromSettings.postBuild }),
  member(name, { enabled: false }),
];
export const PROJECT = {
  ...manifests('templates/'),
  'kustodian.yaml': ['1.15', '1.15', '1.0'].map((compatibility) =>
    resource('Project', 'p', { compatibility, defaults: { preservation: 'none' } }),
  ),
  ...templates('infra', part('main')),
  ...templates('web', part('main'), part('site'), part('main', { namespace: { default: 'shop', create: true } })),
  ...templates(
    'db',
    part('main'),
    part('main', { prune: false }),
    part('main', { flux: fromSettings.postBuild, substitutions: [] }),
  ),
  'templates/db/.sourceignore': ['template.yaml\n', 'template.yaml\nsub/\n'],
  'templates/infra/.sourceignore': ['template.yaml\n'],
  'clusters/a/cluster.yaml': members('a'),
  'clusters/b/cluster.yaml': [...members('b'), undefined],
};
