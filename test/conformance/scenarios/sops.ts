// Files that the real sops encrypts with a real age key, and that kustomize-controller decrypts.
import { chart, helmScenario, RELEASE, release, showing } from './helm-parts.js';
import {
  AGE_SECRET,
  applies,
  configMap,
  gitSource,
  kustomization,
  object,
  scenario,
  secret,
  start,
  step,
} from './parts.js';

const FILE = 'apps/it.yaml';
const DECRYPTING = { decryption: { provider: 'sops', secretRef: { name: AGE_SECRET } } };
const sealed = (content) => ({ sealed: content, only: '^(data|stringData)$' });
const generator = (kind, more) => ({
  'apps/kustomization.yaml': { namespace: 'SCENARIO', [kind]: [{ name: 'it', envs: ['it.env'] }], ...more },
  'apps/it.env': { sealed: 'TOKEN=sesame\n' },
});

export const SOPS = [
  scenario('sops-secret', [
    start({ ...applies('apps', DECRYPTING), [FILE]: sealed(secret('it', { token: 'value-one' })) }),
    step('change a value, and add a key', { [FILE]: sealed(secret('it', { token: 'value-two', user: 'someone' })) }),
    step('encrypt a ConfigMap', { 'apps/map.yaml': sealed(configMap('map', { a: 'value-three' })) }),
  ]),
  scenario('sops-without-decryption', [
    start({}),
    step('a ConfigMap', { [FILE]: sealed(configMap('it')) }, { warning: 'undecrypted' }),
    step(
      'a custom resource',
      { [FILE]: { sealed: gitSource('it', { ignore: 'docs/' }), only: '^ignore$' } },
      { error: 'undecrypted' },
    ),
    step(
      "a Secret's data",
      { [FILE]: sealed(object('v1', 'Secret', 'it', { data: { token: btoa('value-one') } })) },
      { error: 'not-decrypted' },
    ),
    step(
      "a Secret's stringData",
      { [FILE]: sealed(secret('it', { token: 'value-one' })) },
      { error: 'not-decrypted', harmful: true },
    ),
  ]),
  scenario('sops-variables', [
    start({
      ...applies('apps', DECRYPTING),
      [FILE]: sealed(secret('it', { ZONE: 'north-of-here' })),
      'apps/child.yaml': kustomization('child', { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'it' }] } }),
      'child/it.yaml': configMap('it', { zone: '${ZONE}' }),
    }),
  ]),
  scenario('sops-secret-generator', [
    start({
      ...applies('apps', DECRYPTING),
      ...generator('secretGenerator', { generatorOptions: { disableNameSuffixHash: true } }),
    }),
  ]),
  scenario('sops-config-map-generator', [
    start(
      {
        ...applies('apps', DECRYPTING),
        ...generator('configMapGenerator', { generatorOptions: { disableNameSuffixHash: true } }),
      },
      { warning: 'undecrypted' },
    ),
  ]),
  helmScenario('sops-helm-values', [
    start({
      ...applies('apps', DECRYPTING),
      ...chart('web', '1.0.0', {
        'values.schema.json': '{"properties": {"token": {"pattern": "^[a-z-]+$"}}}',
        'templates/shown.yaml': showing('shown', { token: 'b64enc .Values.token', name: '.Release.Name' }),
      }),
      [RELEASE]: { sealed: release({ values: { token: 'value-one' } }), only: '^values$' },
    }),
  ]),
];
