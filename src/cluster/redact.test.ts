import { describe, expect, it } from 'vitest';
import { cluster, deployment, kustomization, object, workspaceOf } from '../../test/support/diff.js';
import { configMap, from, secret } from '../../test/support/flux-repo.js';
import { check, diff, render } from '../library.js';

const VALUE = 'hunter2CANARYzz';
const own = (fields) => object('Secret', 's', fields);
const repo = (files, spec) => ({ ...cluster('prod', [kustomization('app', spec)]), ...files });
const copy = (select) => ({
  source: { kind: 'Secret', name: 's', fieldPath: 'stringData.pw' },
  targets: [{ select: { kind: select }, fieldPaths: ['data.a'] }],
});

describe.each(
  Object.entries({
    'a misspelt field': repo({ 'app/s.yaml': own({ stringdata: { pw: VALUE } }) }),
    'a misspelt kind': repo({ 'app/s.yaml': { ...own({ stringData: { pw: VALUE } }), kind: 'secret' } }),
    'a key of several lines in an env file': repo({
      'app/kustomization.yaml': { secretGenerator: [{ name: 's', envs: ['a.env'] }] },
      'app/a.env': `KEY="-----BEGIN KEY-----\n${VALUE}\n${VALUE}+/x==\n-----END KEY-----"\n`,
    }),
    'an anchor that its own annotation has too': repo({
      'app/s.yaml': `apiVersion: v1\nkind: Secret\nmetadata: {name: s, annotations: {a: &pw ${VALUE}}}\nstringData: {pw: *pw}\n`,
    }),
    'a replacement': repo({
      'app/kustomization.yaml': { resources: ['all.yaml'], replacements: [copy('ConfigMap')] },
      'app/all.yaml': [own({ stringData: { pw: VALUE } }), configMap('c', { a: 'b' })],
    }),
    'an inline variable, which a Deployment has too': repo(
      {
        'app/all.yaml': [
          own({ stringData: { url: 'db://u:${pw}@db' } }),
          deployment('web', 'web', { password: '${pw}' }),
        ],
      },
      { postBuild: { substitute: { pw: VALUE } } },
    ),
    "a ConfigMap's variable": repo(
      {
        'app/all.yaml': own({ stringData: { pw: '${pw}' } }),
        'clusters/prod/settings.yaml': configMap('settings', { pw: VALUE }),
      },
      from('ConfigMap/settings'),
    ),
    'a patch': repo(
      { 'app/s.yaml': own({ stringData: { pw: 'x' } }) },
      { patches: [{ target: { kind: 'Secret' }, patch: `- {op: replace, path: /stringData/pw, value: ${VALUE}}` }] },
    ),
  }),
)('a value that reaches a Secret through %s', (_way, files) => {
  it('is in no result', async () => {
    const workspace = workspaceOf(files);
    const results = [
      await render(workspace),
      await check(workspace),
      await diff(workspace, { base: workspaceOf(cluster('prod', [])) }),
    ];
    expect(JSON.stringify(results[0])).toContain('**MASKED**');
    expect(JSON.stringify(results)).not.toContain('CANARY');
  });
});

it.each([
  [
    'reshaped in a patch',
    { patches: [{ target: { kind: 'ConfigMap' }, patch: '- {op: add, path: /data/a, value: "${pw^^}"}' }] },
  ],
  ['in a namespace and a name that check refuses', { targetNamespace: '${pw}', namePrefix: '${pw}' }],
])("masks a variable that a child's spec passes on, %s", async (_way, spec) => {
  const files = {
    'app/all.yaml': [secret('s', { stringData: { pw: VALUE } }), kustomization('child', spec)],
    'child/all.yaml': configMap('c', { b: 'c' }),
  };
  const workspace = workspaceOf(repo(files, from('Secret/s')));
  const results = [await render(workspace), await check(workspace)];
  expect(JSON.stringify(results[0].clusters[0].kustomizations.at(-1).objects)).toContain('**MASKED**');
  expect(JSON.stringify(results)).not.toContain('CANARY');
});

it('masks a short password wherever its variable went, and not a name that a Secret has too', async () => {
  const objects = [
    own({ stringData: { url: '${APP}:${DB_PASSWORD}' } }),
    deployment('${APP}', 'web', { login: 'u:${DB_PASSWORD}' }),
  ];
  const shown = JSON.stringify(
    await render(
      workspaceOf(
        repo({ 'app/all.yaml': objects }, { postBuild: { substitute: { APP: 'wiki', DB_PASSWORD: 'letmein' } } }),
      ),
    ),
  );
  expect([shown.includes('letmein'), shown.includes('"APP":"wiki"')]).toEqual([false, true]);
});

it("leaves an app's name that looks random, and that a Secret has too", async () => {
  const objects = [
    own({ stringData: { bucket: '${APP}', user: 'zigbee2mqtt' } }),
    deployment('zigbee2mqtt', 'zigbee2mqtt'),
  ];
  const workspace = workspaceOf(
    repo({ 'app/all.yaml': objects }, { postBuild: { substitute: { APP: 'zigbee2mqtt' } } }),
  );
  const [, workload] = (await render(workspace)).clusters[0].kustomizations.at(-1).objects;
  expect(workload.spec.template.spec.containers).toMatchObject([{ image: 'zigbee2mqtt' }]);
});

it('leaves a common value in the fields that did not get it from the Secret', async () => {
  const child = kustomization('child', {
    patches: [
      { target: { kind: 'ConfigMap', name: 'patched' }, patch: '- {op: add, path: /data/host, value: "a.${DOMAIN}"}' },
    ],
  });
  const files = repo(
    {
      'app/all.yaml': [secret('s', { stringData: { DOMAIN: 'example.com', password: 'postgres' } }), child],
      'child/all.yaml': [configMap('patched', { other: 'b.example.com' }), deployment('db', 'example.com/postgres:16')],
    },
    from('Secret/s'),
  );
  const [patched, db] = (await render(workspaceOf(files))).clusters[0].kustomizations.at(-1).objects;
  expect(patched.data).toEqual({ host: 'a.**MASKED**', other: 'b.example.com' });
  expect(db.spec.template.spec.containers[0].image).toBe('example.com/postgres:16');
});

describe('a credential outside any Secret', () => {
  const TOKEN = 'ghp_1a2b3c4dCANARY5e6f7g8h';
  const release = (values) => object('HelmRelease', 'db', { spec: { values } });
  const source = (url) => object('OCIRepository', 'charts', { spec: { url } });
  const shown = async (objects) =>
    (await render(workspaceOf(repo({ 'app/all.yaml': objects })))).clusters[0].kustomizations.at(-1).objects;

  it.each([
    ["a URL's password", (value) => source(`oci://user:${value}@host/charts`)],
    ['one with an @ in it', (value) => source(`oci://user:p@${value}@host/charts`)],
    ["a token as a URL's user", (value) => source(`oci://${TOKEN}${value}@host/charts`)],
    ["a token in a URL's query", (value) => source(`oci://host/charts?private_token=${TOKEN}${value}&a=b`)],
    ['a Helm value', (value) => release({ auth: { rootPassword: value } })],
    ['a Helm value that is a token', (value) => release({ apiKey: TOKEN + value })],
    ['a variable of a container', (value) => release({ env: [{ name: 'DB_PASSWORD', value }] })],
    ['an argument', (value) => release({ args: [`--password=${value}`] })],
    ['a file of values', (value) => configMap('c', { 'values.yaml': `auth:\n  password: "${value}"\n  user: me\n` })],
    ['a JSON patch', (value) => configMap('c', { patch: `- op: add\n  path: /spec/password\n  value: ${value}\n` })],
  ])('is masked in %s, and a change to it still shows', async (_where, holder) => {
    const [base, head] = ['CANARY-one', 'CANARY-two'].map((value) =>
      workspaceOf(repo({ 'app/all.yaml': holder(value) })),
    );
    const report = await diff(head, { base });
    expect(report.changes).toMatchObject([{ action: 'update' }]);
    expect(JSON.stringify(report)).toContain('**MASKED**');
    expect(JSON.stringify([report, await render(head), await check(head)])).not.toContain('CANARY');
  });

  it('leaves the rest of its URL or text', async () => {
    const [{ data }] = await shown(configMap('c', { url: 'db://me:pw@db/a', file: 'user=me\npassword=k3x9m2pq\n' }));
    expect(data).toEqual({ url: 'db://me:**MASKED**@db/a', file: 'user=me\npassword=**MASKED**\n' });
  });

  it('changes no other masked field of its object when it is added', async () => {
    const files = (more) => repo({ 'app/all.yaml': configMap('c', { token: '${pw}', ...more }) }, from('Secret/vars'));
    const assume = [
      { object: secret('vars', { stringData: { pw: 'admin' } }), source: { file: 'x', document: 0, path: [] } },
    ];
    const [base, head] = [{}, { password: 'CANARY-one' }].map((more) => workspaceOf(files(more)));
    const { changes } = await diff(head, { base, assume });
    expect(changes).toMatchObject([{ fields: [{ after: '**MASKED**' }] }]);
  });

  it('is not what only refers to one, nor a plain word', async () => {
    const values = {
      existingSecret: 'db-5f7h8k9m2b',
      secret: 'oauth2-proxy-5f7h8k9m2b',
      secretKey: 'OIDC_CLIENT_SECRET',
      data: [{ secretKey: 'oauth2ClientSecret' }, { tokenSecret: 's3BackupCredentials' }],
      addresses: ['docker://nginx:1.25@sha256:ab', 'https://host:8443?to=a@b.example', 'db://a:6379,me@b'],
      usePassword: 'yes',
      podAnnotations: { 'checksum/secret': '9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08' },
      adminPassword: 'changeme',
      urls: ['ssh://git@host/a', 'db://me:$(PW)@db', 'oci://host:5000/a@sha256:ab', 'https://host?token=${TOKEN}'],
      logins: ['', '${PW}', '{{ .pw }}', '$__env{PW}', 'db-password', '/run/secrets/db', 'op://vault/db'].map(
        (password) => ({ password }),
      ),
      config: 'password: |\n  \nproxy_pass: backend\n"usePassword": true,\n',
    };
    expect((await shown(release(values)))[0].spec.values).toEqual(values);
  });
});

describe('a value that another Secret gives', () => {
  const assume = [
    { object: secret('vars', { stringData: { pw: VALUE } }), source: { file: 'x', document: 0, path: [] } },
  ];
  const set = (...resources) => ({
    ...object('ResourceSet', 'set', { spec: { resources } }),
    apiVersion: 'fluxcd.controlplane.io/v1',
  });
  const copyOf = (original, more) => ({ annotations: { 'fluxcd.controlplane.io/copyFrom': original, ...more } });

  it.each([
    ['a variable', own({ stringData: { password: '${pw}' } })],
    ['copyFrom', own({ metadata: copyOf('flux-system/vars') })],
  ])("through %s is not committed in clear in a ResourceSet's Secret", async (_way, made) => {
    const { diagnostics } = await check(workspaceOf(repo({ 'app/all.yaml': set(made) }, from('Secret/vars'))), {
      assume,
    });
    expect(diagnostics.map(({ code }) => code)).not.toContain('clear-secret');
  });

  it('stays masked in the metadata of an object whose data is copied', async () => {
    const made = object('ConfigMap', 'copy', { metadata: copyOf('flux-system/c', { note: '${pw}' }) });
    const files = repo({ 'app/all.yaml': [set(made), configMap('c', { a: 'b' })] }, from('Secret/vars'));
    expect(JSON.stringify(await render(workspaceOf(files), { assume }))).not.toContain('CANARY');
  });
});
