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
