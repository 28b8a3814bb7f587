import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { deployment } from './support/admission.js';
import { brief, checkRepository, folder, helmRelease, inNamespace } from './support/check.js';
import { fleetwrightJson, mustRun, run } from './support/cli.js';
import { cluster } from './support/diff.js';
import { editFile, tempCopy, tempFolder } from './support/files.js';
import { configMap, gitRepository, secret, yaml, yamlFiles } from './support/flux-repo.js';
import { lacks } from './support/programs.js';

const checkApp = (files, spec, ...more) => checkRepository({ 'ks.yaml': [folder('app', spec), ...more], ...files });

describe.skipIf(lacks('sops', 'age-keygen'))('files that SOPS encrypted', () => {
  const DECRYPTS = { decryption: { provider: 'sops' } };
  let key;
  const sops = (name, text, ...args) =>
    run('sops', [...args, name], { cwd: tempFolder({ [name]: text }), env: { SOPS_AGE_KEY_FILE: key } });
  async function seal(name, text, ...args) {
    const recipient = /age1\w+/.exec(readFileSync(key, 'utf8'))[0];
    return (await sops(name, text, '--encrypt', '--age', recipient, ...args)).stdout;
  }
  const sealData = (object) => seal('a.yaml', yaml(object), '--encrypted-regex', '^(data|stringData)$');

  beforeAll(async () => {
    key = join(tempFolder(), 'key');
    await mustRun('age-keygen', ['-o', key]);
  });

  it.each([
    ['stringData:\n', 'added: opensesame', ['error undecryptable app/a.yaml']],
    ['metadata:\n', 'labels: {a: b}', []],
  ])('are judged as sops judges them, after an edit under %j', async (parent, line, findings) => {
    const sealed = await sealData(secret('s', { stringData: { password: 'a' } }));
    const text = sealed.replace(parent, `${parent}    ${line}\n`);
    const result = await checkApp({ 'app/a.yaml': text }, DECRYPTS);
    expect(brief(result)).toEqual(findings);
    expect(JSON.stringify(result)).not.toContain('opensesame');
    // Flux does not check the MAC.
    expect((await sops('a.yaml', text, '--decrypt', '--ignore-mac')).code === 0).toBe(findings.length === 0);
  });

  it("include a generator's dotenv file, which Flux decrypts only for a Secret", async () => {
    const sealed = await seal('a.env', 'TOKEN=a\n');
    const generate = (kind, text) =>
      checkApp(
        { 'app/a.env': text, 'app/kustomization.yaml': `${kind}: [{name: a, namespace: default, envs: [a.env]}]\n` },
        DECRYPTS,
      );
    expect(brief(await generate('secretGenerator', sealed))).toEqual([]);
    expect((await generate('secretGenerator', `MORE=b\n${sealed}`)).diagnostics).toMatchObject([
      { code: 'undecryptable', file: 'app/a.env', line: 1 },
    ]);
    expect((await generate('configMapGenerator', sealed)).diagnostics).toMatchObject([{ code: 'undecrypted' }]);
  });

  it('need a Kustomization that decrypts', async () => {
    const files = { 'app/a.yaml': await sealData(configMap('a', { a: 'b' })) };
    expect(brief(await checkApp(files))).toEqual(['warning undecrypted app/a.yaml']);
    expect(brief(await checkApp(files, DECRYPTS))).toEqual([]);
  });
});

it("finds a digest in an OCIRepository's tag", async () => {
  const source = (tag) => ({
    ...gitRepository('a', { url: 'oci://example.com/a', ref: { tag } }),
    kind: 'OCIRepository',
  });
  const files = { 'app/a.yaml': source(`1.0.0@sha256:${'a'.repeat(64)}`) };
  expect(brief(await checkApp(files))).toEqual(['error tag-with-digest app/a.yaml']);
  expect(brief(await checkApp({ 'app/a.yaml': source('1.0.0') }))).toEqual([]);
});

it('finds values from a generated object whose name has a hash', async () => {
  const files = (disableNameSuffixHash) => ({
    'app/a.yaml': helmRelease('a', { valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] }),
    'app/kustomization.yaml': {
      resources: ['a.yaml'],
      generatorOptions: { disableNameSuffixHash },
      configMapGenerator: [{ name: 'values', namespace: 'flux-system', literals: ['values.yaml={}'] }],
    },
  });
  expect(brief(await checkApp(files(false)))).toEqual(['error hashed-name app/a.yaml']);
  expect(brief(await checkApp(files(true)))).toEqual([]);
});

describe('what a pod names', () => {
  const volumes = [
    { name: 'a', configMap: { name: 'setings' } },
    { name: 'b', secret: { secretName: 'login' } },
    { name: 'c', persistentVolumeClaim: { claimName: 'data' } },
    { name: 'd', secret: { secretName: 'extra', optional: true } },
    { name: 'e', configMap: { name: 'settings' } },
  ];
  const files = {
    'app/web.yaml': deployment('web', { volumes, serviceAccountName: 'web' }),
    'app/settings.yaml': inNamespace('default', configMap('settings')),
  };
  const missing = ({ diagnostics }) =>
    diagnostics.flatMap(({ code, message }) => (code === 'missing-object' ? /makes the (\w+)/.exec(message)[1] : []));

  it('must be made by something', async () => {
    const result = await checkApp(files);
    expect(missing(result).sort()).toEqual(['ConfigMap', 'PersistentVolumeClaim', 'Secret', 'ServiceAccount']);
    expect(result.diagnostics).toContainEqual(expect.objectContaining({ hint: 'Did you mean "settings"?' }));
    expect(result.code).toBe(0);
  });

  it('may be made by an operator, or by a chart that was not rendered', async () => {
    const maker = { apiVersion: 'example.com/v1', kind: 'Vaulted', metadata: { name: 'x' }, spec: { to: 'login' } };
    expect(missing(await checkApp({ ...files, 'app/b.yaml': maker }))).toHaveLength(3);
    expect(missing(await checkApp({ ...files, 'app/b.yaml': helmRelease('a') }))).toEqual([]);
  });
});

describe('a patch with a target', () => {
  const label = '[{"op": "add", "path": "/metadata/labels", "value": {"a": "b"}}]';
  const aimedAt = (name) => ({ patch: label, target: { kind: 'ConfigMap', name } });
  const check = (files, ...args) => fleetwrightJson(['check', ...args], { cwd: tempFolder(yamlFiles(files)) });
  const fleet = (...patches) => ({
    ...cluster('north', [folder('a')]),
    ...cluster('south', [folder('b')]),
    'shared/kustomization.yaml': { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component', patches },
    ...Object.fromEntries(
      ['a', 'b'].flatMap((name) => [
        [`${name}/kustomization.yaml`, { resources: ['x.yaml'], components: ['../shared'] }],
        [`${name}/x.yaml`, configMap(name)],
      ]),
    ),
  });

  it('must match in some cluster', async () => {
    expect((await check(fleet(aimedAt('a'), aimedAt('c')))).diagnostics).toMatchObject([
      { severity: 'warning', code: 'unmatched-patch', file: 'shared/kustomization.yaml', clusters: ['north', 'south'] },
    ]);
  });

  it('is not judged by some of the clusters', async () => {
    expect(brief(await check(fleet(aimedAt('a')), '-c', 'south'))).toEqual([]);
  });

  it("is judged in each Kustomization's own spec", async () => {
    const files = {
      ...fleet(aimedAt('a')),
      ...cluster('north', [folder('a', { patches: [aimedAt('a')] })]),
      ...cluster('south', [folder('b', { patches: [aimedAt('b'), aimedAt('a')] })]),
    };
    expect(brief(await check(files))).toEqual(['warning unmatched-patch clusters/south/apps.yaml']);
  });

  it('needs one match where a parent hands it to all its children', async () => {
    const handing = (name) => ({
      ...fleet(aimedAt('a')),
      ...cluster('north', [
        folder('all', {
          patches: [
            {
              patch: yaml(folder('any', { patches: [aimedAt(name)] })).replace(/ +path:.*\n/, ''),
              target: { kind: 'Kustomization' },
            },
          ],
        }),
      ]),
      'all/ks.yaml': [folder('a'), folder('b')],
    });
    expect(brief(await check(handing('a')))).toEqual([]);
    expect(brief(await check(handing('c')))).toEqual(['warning unmatched-patch clusters/north/apps.yaml']);
  });

  it('counts in a project only if a user wrote it', async () => {
    const cwd = tempCopy('examples/fleet');
    expect(brief(await fleetwrightJson(['check'], { cwd }))).toEqual([]);
    const file = 'templates/postgres/template.yaml';
    editFile(
      cwd,
      file,
      '    - name: database\n',
      `    - name: database\n      flux: ${JSON.stringify({ patches: [aimedAt('c')] })}\n`,
    );
    expect((await fleetwrightJson(['check'], { cwd })).diagnostics).toMatchObject([
      { code: 'unmatched-patch', file, line: 13 },
    ]);
  });

  it('may wait for flux bootstrap to write what it aims at', async () => {
    const files = {
      ...fleet(aimedAt('a')),
      'clusters/north/flux-system/gotk-components.yaml': '# Written by flux bootstrap\n',
      'clusters/north/flux-system/kustomization.yaml': {
        resources: ['gotk-components.yaml', 'gotk-sync.yaml'],
        patches: [{ patch: label, target: { kind: 'Deployment' } }],
      },
    };
    expect(brief(await check(files))).toEqual([]);
  });
});

it('calls no variable unused while a submodule that may use it is not checked out', async () => {
  const { diagnostics } = await checkRepository({
    '.gitmodules': '[submodule "lib"]\n  path = app/lib\n',
    'ks.yaml': [
      gitRepository('flux-system', { url: 'https://example.com/a', recurseSubmodules: true }),
      folder('app', { postBuild: { substitute: { a: '1', b: '2' } } }),
    ],
    'app/a.yaml': configMap('a'),
  });
  expect(diagnostics.map(({ code }) => code)).toEqual(['not-rendered']);
});

it.each([
  ['annotations', []],
  ['labels', ['warning undecrypted app/a.yaml']],
])('takes decrypt: disabled among the %s as Flux does', async (field, expected) => {
  const plain = configMap('a', { a: 'ENC[AES256_GCM,data:a]' });
  const metadata = { ...plain.metadata, [field]: { 'kustomize.toolkit.fluxcd.io/decrypt': 'Disabled' } };
  expect(brief(await checkApp({ 'app/a.yaml': { ...plain, metadata } }))).toEqual(expected);
});
