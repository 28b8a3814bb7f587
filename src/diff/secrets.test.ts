import { describe, expect, it } from 'vitest';
import { cluster, deployment, diffOf, kustomization, object } from '../../test/support/diff.js';

const base64 = (text) => Buffer.from(text).toString('base64');
const secret = (body, metadata) => object('Secret', 's', { ...body, metadata });
const repo = (objects, spec) => ({ ...cluster('prod', [kustomization('app', spec)]), 'app/all.yaml': objects });

/** Diffs the files for two values of a secret, checks that neither shows, and gives the paths that changed. */
async function changedPaths(filesWith) {
  const [before, after] = ['CANARY-old', 'CANARY-new'].map(filesWith);
  const report = await diffOf(before, after);
  const created = await diffOf(cluster('prod', []), after);
  expect(created.summary.created).toBeGreaterThan(0);
  expect(JSON.stringify([report, created])).not.toMatch(new RegExp(`CANARY|${base64('CANARY')}`, 'i'));
  return report.changes.flatMap(({ kind, fields }) => fields.map(({ path }) => `${kind} ${path}`));
}

describe('secrets', () => {
  it('show which key changed', async () => {
    const paths = await changedPaths((value) =>
      repo(secret({ data: { a: base64(value), same: base64('x') }, stringData: { b: `1\n${value}\n` } })),
    );
    expect(paths).toEqual(['Secret data.a', 'Secret data.b']);
  });

  it('are the same under data and stringData', async () => {
    expect(
      (await diffOf(repo(secret({ data: { a: base64('x') } })), repo(secret({ stringData: { a: 'x' } })))).changes,
    ).toEqual([]);
  });

  it('show which key of a SOPS file changed', async () => {
    const encrypted = (value) => `ENC[AES256_GCM,data:${value},iv:a,tag:b,type:str]`;
    const paths = await changedPaths((value) =>
      repo(secret({ stringData: { a: encrypted(value), b: encrypted('same') }, sops: { mac: encrypted(value) } }), {
        decryption: { provider: 'sops' },
      }),
    );
    expect(paths).toEqual(['Secret data.a']);
  });

  it('stay hidden where they are substituted, in risks too', async () => {
    const substituteFrom = [{ kind: 'Secret', name: 's' }];
    const paths = await changedPaths((value) => ({
      ...cluster('prod', [kustomization('app', { postBuild: { substituteFrom } }), kustomization('vault')]),
      'vault/s.yaml': secret({ stringData: { pw: value } }, { namespace: 'flux-system' }),
      'app/all.yaml': [
        object('ConfigMap', 'c', {
          data: { url: 'db://me:${pw}@host', loud: '${pw^^}', file: 'a\n${pw}\n', same: 'x' },
        }),
        object('HelmRelease', 'db', { spec: { releaseName: '${pw}' } }),
        deployment('web', 'web:${pw}'),
      ],
    }));
    expect(paths.sort()).toEqual([
      'ConfigMap data.file',
      'ConfigMap data.loud',
      'ConfigMap data.url',
      'Deployment spec.template.spec.containers[name=main].image',
      'HelmRelease spec.releaseName',
      'Secret data.pw',
    ]);
  });

  it("stay hidden in a Kustomization's variables and patches", async () => {
    const paths = await changedPaths((value) =>
      repo(secret({ stringData: { a: '${pw}' } }), {
        postBuild: { substitute: { pw: value } },
        patches: [{ target: { kind: 'Secret' }, patch: `- {op: add, path: /data, value: {b: ${base64(value)}}}` }],
      }),
    );
    expect(paths).toEqual([
      'Kustomization spec.patches[0].patch',
      'Kustomization spec.postBuild.substitute.pw',
      'Secret data.a',
      'Secret data.b',
    ]);
  });

  it('stay hidden in the variables that a parent hands down to its child', async () => {
    const paths = await changedPaths((outer) => ({
      ...repo(kustomization('child', { postBuild: { substitute: { inner: '${outer}' } } }), {
        postBuild: { substitute: { outer } },
      }),
      'child/s.yaml': secret({ stringData: { a: '${inner}' } }),
    }));
    expect(paths.sort()).toEqual([
      'Kustomization spec.postBuild.substitute.inner',
      'Kustomization spec.postBuild.substitute.outer',
      'Secret data.a',
    ]);
  });

  it('stay hidden in the variables of a Kustomization that does not build', async () => {
    const paths = await changedPaths((pw) => repo('a: [', { postBuild: { substitute: { pw } } }));
    expect(paths).toEqual(['Kustomization spec.postBuild.substitute.pw']);
  });

  it('show which key of a generated Secret changed', async () => {
    const paths = await changedPaths((value) => ({
      ...repo(undefined),
      'app/kustomization.yaml': { secretGenerator: [{ name: 's', literals: [`a=${value}`, 'b=1'] }] },
    }));
    expect(paths).toEqual(['Secret data.a']);
  });
});

describe('a Secret that is written in another place', () => {
  const held = (value) => object('Secret', 'login', { stringData: { key: value } });
  const set = (spec) => ({ ...object('ResourceSet', 'set', { spec }), apiVersion: 'fluxcd.controlplane.io/v1' });
  const provider = (password) => ({
    ...set({ type: 'Static', defaultValues: { password } }),
    kind: 'ResourceSetInputProvider',
  });
  const inputsFrom = [{ name: 'set' }];
  const byName = (value) => [{ target: { name: 'login' }, patch: `- {op: add, path: /data/a, value: ${value}}` }];
  const template = (value) =>
    `kind: Secret\napiVersion: v1\nstringData:\n  << if true >>\n  a: ${value}\n  b: |\n    c: ${value}\n  << end >>\ntype: shown-${value.length}`;
  const inApp = (...objects) => ({ 'app/all.yaml': objects });

  it.each(
    Object.entries({
      "a ResourceSet's resources": (value) => inApp(set({ inputsFrom, resources: [held(value)] })),
      "a ResourceSet's template": (value) => inApp(set({ inputsFrom, resourcesTemplate: template(value) })),
      'an input': (value) => inApp(set({ inputs: [{ password: value }], resources: [held('<< inputs.password >>')] })),
      "a provider's input": (value) =>
        inApp(provider(value), set({ inputsFrom, resources: [held('<< inputs.password >>')] })),
      "a chart's values": (value) => inApp(object('HelmRelease', 'db', { spec: { values: { extra: [held(value)] } } })),
      'its metadata': (value) => inApp(object('Secret', 'login', { metadata: { stringData: { key: value } } })),
      'a key with no value': (value) => inApp(object('Secret', 'login', { stringData: { [`${value}4x`]: null } })),
      'a patch that fails': (value) => ({
        ...cluster('prod', [kustomization('app', { patches: byName(value) })]),
        ...inApp(object('Secret', 'login')),
      }),
      'a patch that names no kind': (value) => ({
        ...cluster('prod', [kustomization('app', { patches: byName(value) })]),
        ...inApp(object('Secret', 'login', { data: {} })),
      }),
    }),
  )('is hidden in %s', async (_place, files) => {
    const report = await diffOf(
      { ...cluster('prod', [kustomization('app')]), ...files('swordfish') },
      files('swordfishes'),
    );
    expect(report.changes).not.toEqual([]);
    expect(JSON.stringify(report)).not.toContain('swordfish');
  });

  it('leaves the rest of a template to be read', async () => {
    const files = (value) => inApp(set({ inputsFrom, resourcesTemplate: template(value) }));
    const report = await diffOf({ ...cluster('prod', [kustomization('app')]), ...files('a') }, files('bb'));
    expect(JSON.stringify(report)).toMatch(/shown-1.*shown-2/);
  });
});
