import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commitAll, git, tempFolder, writeTree } from '../../test/support/files.js';
import { configMap, from, gitRepository, kustomization, secret, yaml } from '../../test/support/flux-repo.js';
import { maskObject } from '../cluster/redact.js';
import { locateField } from '../flux/locate.js';
import { openWorkspace } from '../workspace/workspace.js';
import { openRenderer, renderFleet } from './renderer.js';

async function render(files, options = {}) {
  const folder = typeof files === 'string' ? files : tempFolder(files);
  const { clusters, diagnostics } = await renderFleet(openWorkspace(folder), { entries: ['ks.yaml'], ...options });
  const all = clusters.flatMap(({ kustomizations }) => kustomizations);
  const objects = all.flatMap((rendered) => rendered.objects);
  return {
    clusters,
    diagnostics,
    codes: diagnostics.map(({ code }) => code),
    statuses: Object.fromEntries(all.map(({ name, status }) => [name, status])),
    named: (name) => objects.find(({ object }) => object.metadata.name === name),
  };
}

const discover = (files) => render(files, { entries: [] });
const APP = { 'app/cm.yaml': yaml(configMap('result', { a: 'is ${A}', b: 'is ${B:=default}' })) };
const CIPHERTEXT = 'ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str]';
const SOPS = { sops: { mac: CIPHERTEXT, version: '3.9.0' } };

describe('finding clusters', () => {
  const sync = (name) =>
    yaml(
      gitRepository('home', { url: 'ssh://git@example.com/a/b' }),
      kustomization('home', `./clusters/${name}`, { sourceRef: { kind: 'GitRepository', name: 'home' } }),
    );

  it.each([
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Latin-1', (text) => Buffer.from(`# café\n${text}`, 'latin1')],
  ])('reports a cluster whose file is in %s', async (_encoding, encode) => {
    const apps = yaml(kustomization('apps', './app'));
    const { codes } = await discover({ ...APP, 'clusters/a/apps.yaml': apps, 'clusters/b/apps.yaml': encode(apps) });
    expect(codes).toEqual(['not-utf8']);
  });

  it('reads files that were joined with their byte order marks', async () => {
    const files = ['one', 'two'].map((name) => `\ufeff${yaml(kustomization(name, './app'))}`);
    const { statuses } = await discover({ ...APP, 'clusters/a/apps.yaml': files.join('---\r\n') });
    expect(statuses).toEqual({ one: 'rendered', two: 'rendered' });
  });

  it('starts from each bootstrap file, renders its Kustomization once, and follows its source', async () => {
    const apps = yaml(kustomization('apps', './app', { sourceRef: { kind: 'GitRepository', name: 'home' } }));
    const { clusters, diagnostics } = await discover({
      ...APP,
      'clusters/prod/flux-system/gotk-sync.yaml': sync('prod'),
      'clusters/prod/apps.yaml': apps,
      'clusters/test/flux-system/gotk-sync.yaml': '# Not bootstrapped yet.\n',
      'clusters/test/apps.yaml': yaml(kustomization('apps', './app')),
    });
    expect(diagnostics).toEqual([]);
    expect(
      clusters.map(({ name, entry, kustomizations }) => [name, entry.length, kustomizations.map((k) => k.name)]),
    ).toEqual([
      ['prod', 0, ['home', 'apps']],
      ['test', 1, ['apps']],
    ]);
    expect(clusters[0].kustomizations[1].objects[0]).toBe(clusters[1].kustomizations[0].objects[0]);
  });

  it("follows a FluxInstance's sync into an artifact that is made from a subfolder, with its patches", async () => {
    const patch = yaml({ ...kustomization('all', './x'), spec: { postBuild: { substitute: { TARGET: 'app' } } } });
    const sourceRef = { kind: 'OCIRepository', name: 'flux-system' };
    const { statuses, named, diagnostics } = await discover({
      'k8s/app/cm.yaml': yaml(configMap('result')),
      'k8s/start/apps.yaml': yaml(kustomization('apps', './${TARGET}', { sourceRef })),
      'k8s/flux/values.yaml': yaml({
        instance: {
          sync: { kind: 'OCIRepository', url: 'oci://example.com/a', path: './start' },
          kustomize: { patches: [{ patch, target: { kind: 'Kustomization' } }] },
        },
      }),
    });
    expect({ statuses, diagnostics }).toEqual({
      statuses: { 'flux-system': 'rendered', apps: 'rendered' },
      diagnostics: [],
    });
    expect(named('result').source.file).toBe('k8s/app/cm.yaml');
  });

  it('else takes the Kustomizations that no other renders, with the settings beside them', async () => {
    const { clusters, named, codes } = await discover({
      ...APP,
      'clusters/a/root.yaml': yaml(kustomization('root', './nested')),
      'clusters/a/settings.yaml': yaml(configMap('settings', { A: 'one' })),
      'nested/apps.yaml': yaml(kustomization('apps', './app', from('ConfigMap/settings'))),
      'attic/old.yaml': yaml(kustomization('old', './gone')),
    });
    expect(clusters.map(({ name }) => name)).toEqual(['a']);
    expect(named('result').object.data.a).toBe('is one');
    expect(codes).toEqual(['not-rendered']);
  });

  it('does not take switched-off or archived Kustomizations for clusters', async () => {
    const { statuses, codes } = await discover({
      ...APP,
      'flux/apps.yaml': yaml(kustomization('apps', './apps')),
      'apps/kustomization.yaml': 'resources: [on/ks.yaml]',
      'apps/on/ks.yaml': yaml(kustomization('on', './app')),
      'apps/off/ks.yaml': yaml(kustomization('off', './app')),
      '.archive/old.yaml': yaml(kustomization('old', './gone')),
    });
    expect([statuses, codes]).toEqual([{ apps: 'rendered', on: 'rendered' }, ['not-rendered', 'not-rendered']]);
  });

  it("does not take another source's root for this repository's", async () => {
    const { statuses } = await discover({
      ...APP,
      'clusters/a/tenant.yaml': yaml(kustomization('tenant', './', { sourceRef: { kind: 'Bucket', name: 'b' } })),
      'clusters/a/apps.yaml': yaml(kustomization('apps', './app')),
    });
    expect(statuses).toEqual({ apps: 'rendered', tenant: 'external' });
  });

  it('tells clusters of one name apart by their paths', async () => {
    const files = {
      ...APP,
      'eu/prod/a.yaml': yaml(kustomization('a', './app')),
      'us/prod/a.yaml': yaml(kustomization('a', './app')),
    };
    expect((await discover(files)).clusters.map(({ name }) => name)).toEqual(['eu/prod', 'us/prod']);
  });

  it('says so when there is nothing to find, or no such entry', async () => {
    expect((await discover(APP)).codes).toEqual(['no-clusters']);
    expect((await render(APP)).codes).toEqual(['entry-not-found']);
  });

  it('behaves as the Flux that the cluster installs', async () => {
    const labels = { 'app.kubernetes.io/version': 'v2.9.1' };
    const controller = {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'kustomize-controller', labels },
    };
    const files = {
      ...APP,
      'flux/controller.yaml': yaml(controller),
      'ks.yaml': yaml(
        kustomization('apps', './app', { postBuild: { substitute: { C: 'c' } } }),
        kustomization('flux', './flux'),
      ),
    };
    expect((await render(files)).diagnostics).toMatchObject([
      { code: 'undefined-variable', file: 'app/cm.yaml', line: 7 },
    ]);
    expect((await render(files, { fluxVersion: '2.8' })).diagnostics).toEqual([]);
  });
});

describe('variables from other objects', () => {
  it('reads them in list order under the inline ones, wherever and whenever they are rendered', async () => {
    const { postBuild } = from('ConfigMap/first', 'Secret/second', 'ConfigMap/absent?');
    const { named, diagnostics } = await render({
      'ks.yaml': yaml(
        kustomization('apps', './app', { postBuild: { ...postBuild, substitute: { C: 'inline' } } }),
        kustomization('first', './first', from('ConfigMap/base')),
        kustomization('base', './base'),
      ),
      'app/cm.yaml': yaml(configMap('result', { all: '${A} ${B} ${C} ${D:=default}' })),
      'first/cm.yaml': yaml(configMap('first', { A: '${BASE}', B: 'first', C: 'first' })),
      'base/all.yaml': yaml(
        configMap('base', { BASE: 'base' }),
        secret('second', { data: { B: btoa('sec\nond'), C: btoa('x') } }),
      ),
    });
    expect(diagnostics).toEqual([]);
    expect(named('result').object.data.all).toBe('base second inline default');
    expect(maskObject(named('result')).data.all).toBe('base **MASKED** inline default');
  });

  it('lets a Kustomization read a ConfigMap that it applies itself', async () => {
    const ks = yaml(kustomization('apps', './app', from('ConfigMap/own')));
    const { named, codes } = await render({
      ...APP,
      'ks.yaml': ks,
      'app/own.yaml': yaml(configMap('own', { A: 'a' })),
    });
    expect([named('result').object.data.a, codes]).toEqual(['is a', []]);
  });

  it('reports the fault in such a ConfigMap once', async () => {
    const ks = yaml(kustomization('apps', './app', from('ConfigMap/own')));
    const { codes } = await render({ 'ks.yaml': ks, 'app/own.yaml': yaml(configMap('own', { 'a.txt': 'a' })) });
    expect(codes).toEqual(['invalid-variable-name']);
  });

  it('leaves names in place where their object is missing, and says so', async () => {
    const { named, codes } = await render(
      { ...APP, 'ks.yaml': yaml(kustomization('apps', './app', from('Secret/gone'))) },
      { strictSubstitution: true },
    );
    expect(named('result')).toMatchObject({
      object: { data: { a: 'is ${A}', b: 'is ${B:=default}' } },
      unknownPaths: [
        ['data', 'a'],
        ['data', 'b'],
      ],
    });
    expect(codes).toEqual(['unknown-variables']);
  });

  it('knows the keys of an encrypted Secret but not their values, down through a child', async () => {
    const patch = yaml([{ op: 'add', path: '/data/c', value: 'is ${KEY}' }]);
    const child = kustomization('child', './app', {
      postBuild: { substitute: { A: '${KEY}' } },
      patches: [{ patch, target: { kind: 'ConfigMap' } }],
    });
    const { named, codes } = await render({
      ...APP,
      'ks.yaml': yaml(
        kustomization('parent', './parent', { decryption: { provider: 'sops' }, ...from('Secret/hidden') }),
      ),
      'parent/all.yaml': yaml(child, secret('hidden', { stringData: { KEY: CIPHERTEXT }, ...SOPS })),
    });
    expect([named('result').object.data, codes]).toEqual([{ a: 'is ${A}', b: 'is default', c: 'is ${KEY}' }, []]);
    expect(named('hidden')).toMatchObject({ encrypted: true, object: { stringData: { KEY: CIPHERTEXT }, ...SOPS } });
    expect(maskObject(named('hidden'))).toEqual({
      ...named('hidden').object,
      sops: undefined,
      stringData: { KEY: '**SOPS**' },
    });
  });

  it('refuses an encrypted Secret that nothing decrypts', async () => {
    const files = {
      'ks.yaml': yaml(kustomization('apps', './app')),
      'app/s.yaml': yaml(secret('s', { data: { a: CIPHERTEXT }, ...SOPS })),
    };
    expect((await render(files)).codes).toEqual(['not-decrypted']);
  });

  it("masks a Secret's value in every shape that substitution gives it", async () => {
    const patch = yaml([{ op: 'add', path: '/data/patched', value: '${S}' }]);
    const child = kustomization('child', './app', {
      postBuild: { substitute: { A: 'x-${S}' } },
      patches: [{ patch, target: { kind: 'ConfigMap' } }],
    });
    const { clusters, codes } = await render({
      ...APP,
      'ks.yaml': yaml(kustomization('parent', './parent', from('Secret/s'))),
      'parent/all.yaml': yaml(
        child,
        secret('s', { stringData: { S: 'hunter2', LIST: '[hunter2]' } }),
        configMap('shapes', { '${S}': '${S}', both: '${S} ${S^^}', part: '${S:0:6}', list: '${LIST}' }),
      ),
    });
    const objects = clusters[0].kustomizations.flatMap((rendered) => rendered.objects);
    expect([objects.length, codes]).toEqual([4, []]);
    expect(JSON.stringify(objects.map(maskObject))).not.toMatch(/hunter/i);
  });
});

describe('sources', () => {
  const reading = (name, spec) => [
    gitRepository(name, spec),
    kustomization(name, './app', { sourceRef: { kind: 'GitRepository', name } }),
  ];

  it("renders this repository's under any of its addresses, and lists the others", async () => {
    const folder = tempFolder({ 'app/cm.yaml': yaml(configMap('old')) });
    commitAll(folder);
    git(folder, 'tag', 'v1');
    git(folder, 'remote', 'add', 'origin', 'git@example.com:Team/Fleet.git');
    const url = 'https://example.com/team/fleet';
    writeTree(folder, {
      ...APP,
      'ks.yaml': yaml(
        ...reading('same', { url, ref: { branch: 'main' } }),
        ...reading('tagged', { url: 'ssh://git@example.com:22/team/fleet.git', ref: { tag: 'v1' } }),
        ...reading('branch', { url, ref: { branch: 'tenant' } }),
        ...reading('other', { url: `${url}-two` }),
      ),
    });
    const { statuses, codes, named } = await render(folder);
    expect(statuses).toEqual({ same: 'rendered', tagged: 'rendered', branch: 'external', other: 'external' });
    expect(codes).toEqual(['not-rendered', 'not-rendered']);
    expect(named('old').object.metadata.labels['kustomize.toolkit.fluxcd.io/name']).toBe('tagged');
  });

  it("reads a mapped source from its folder, with the source's ignore rules", async () => {
    const other = tempFolder({ ...APP, 'app/draft.yaml': 'not: a manifest' });
    const files = { 'ks.yaml': yaml(...reading('other', { url: 'https://example.com/x', ignore: 'draft.yaml' })) };
    const { named, codes } = await render(files, { sources: { 'GitRepository/flux-system/other': other } });
    expect(codes).toEqual([]);
    expect(locateField(undefined, named('result'), ['data', 'b'])).toMatchObject({
      file: expect.stringMatching(/^\.\.\/.*\/app\/cm\.yaml$/),
      line: 8,
    });
  });

  it('lists a Kustomization that reads what another repository is included at', async () => {
    const include = [{ repository: { name: 'shared' }, toPath: 'walked/shared' }];
    const { statuses } = await render({
      ...APP,
      'walked/cm.yaml': yaml(configMap('part')),
      'overlay/kustomization.yaml': 'resources: [../walked/shared/base]',
      'ks.yaml': yaml(
        gitRepository('flux-system', { url: 'https://example.com/a', include }),
        ...['app', 'walked', 'overlay', 'typo'].map((name) => kustomization(name, `./${name}`)),
      ),
    });
    expect(statuses).toEqual({ app: 'rendered', walked: 'external', overlay: 'external', typo: 'failed' });
  });

  it('names the included repository in the remedy, and the line of a wrong fromPath', async () => {
    const include = [{ repository: { name: 'shared' }, fromPath: 'typo', toPath: 'app/shared' }];
    const own = gitRepository('flux-system', { url: 'https://example.com/a', include });
    const files = { 'app/cm.yaml': yaml(configMap('own')), 'ks.yaml': yaml(own, kustomization('app', './app')) };
    const shared = 'GitRepository/flux-system/shared';
    expect((await render(files)).diagnostics).toMatchObject([{ hint: expect.stringContaining(`${shared}=DIR`) }]);
    expect((await render(files, { sources: { [shared]: tempFolder(APP) } })).diagnostics).toMatchObject([
      { code: 'path-not-found', file: 'ks.yaml', line: expect.any(Number) },
    ]);
  });

  it("follows an ArtifactGenerator's copy rules back to the repository's files", async () => {
    const generator = {
      apiVersion: 'source.extensions.fluxcd.io/v1beta1',
      kind: 'ArtifactGenerator',
      metadata: { name: 'split', namespace: 'flux-system' },
      spec: {
        sources: [{ alias: 'repo', kind: 'GitRepository', name: 'flux-system' }],
        artifacts: [{ name: 'part', copy: [{ from: '@repo/app/**', to: '@artifact/moved/' }] }],
      },
    };
    const { named, clusters } = await render({
      ...APP,
      'generator/g.yaml': yaml(generator),
      'ks.yaml': yaml(
        kustomization('apps', './moved', { sourceRef: { kind: 'ExternalArtifact', name: 'part' } }),
        kustomization('g', './generator'),
      ),
    });
    expect(named('result').source.file).toBe('app/cm.yaml');
    const { build } = clusters[0].kustomizations[0];
    expect(['app/new.yaml', 'generator/g.yaml'].map(build.dependsOn)).toEqual([true, false]);
  });
});

describe('bad input', () => {
  it('reports every broken Kustomization, and still renders the others', async () => {
    const folder = tempFolder({
      ...APP,
      'broken/a.yaml': 'a: [',
      'escape/kustomization.yaml': 'resources: [../../outside.yaml]',
      'nameless/cm.yaml': yaml(configMap('${NAME}')),
      'linked/cm.yaml': yaml(configMap('inside')),
      'ks.yaml': yaml(
        ...['broken', 'escape', 'linked', 'app'].map((name) => kustomization(name, `./${name}`)),
        kustomization('typo', './apq'),
        kustomization('nameless', './nameless', { postBuild: { substitute: { A: 'a' } } }),
        kustomization('number', './app', { postBuild: { substitute: { A: 1 } } }),
      ),
    });
    symlinkSync(join(tempFolder(APP), 'app/cm.yaml'), join(folder, 'linked/link.yaml'));
    const { statuses, codes, diagnostics } = await render(folder);
    expect(Object.keys(statuses).filter((name) => statuses[name] !== 'failed')).toEqual(['linked', 'app']);
    expect(codes).toEqual([
      'yaml-syntax',
      'path-outside-root',
      'link-ignored',
      'path-not-found',
      'object-dropped',
      'invalid-variable-value',
    ]);
    expect(
      diagnostics.filter(({ code, file, line, hint }) => !file || !hint || (!line && code !== 'link-ignored')),
    ).toEqual([]);
    expect(diagnostics[3].hint).toContain('Did you mean "app"?');
  });

  it('refuses patches that are not a list', async () => {
    const ks = yaml(kustomization('app', './app', { patches: { patch: '[]' } }));
    expect((await render({ ...APP, 'ks.yaml': ks })).codes).toEqual(['invalid-kustomization']);
  });

  const sourced = (spec) => [
    gitRepository('flux-system', { url: 'https://example.com/a/b', ...spec }),
    kustomization('app', './app'),
  ];
  const built = (spec) => [kustomization('app', './app', spec)];
  const set = (spec) => [
    { apiVersion: 'fluxcd.controlplane.io/v1', kind: 'ResourceSet', metadata: { name: 's', namespace: 'a' }, spec },
    kustomization('app', './app'),
  ];

  it.each([
    ['spec.include must be a list', sourced({ include: { repository: { name: 'other' } } })],
    ['spec.include[0].repository must be a map', sourced({ include: [{ repository: 'other' }] })],
    ['spec.ref must be a map', sourced({ ref: 'v1.0.0' })],
    ['spec.ignore must be text', sourced({ ignore: ['/app'] })],
    ['spec.postBuild.substitute must be a map', built({ postBuild: { substitute: [{ A: 'a' }] } })],
    ['spec.postBuild.substituteFrom must be a list', built({ postBuild: { substituteFrom: { name: 'a' } } })],
    ['spec.commonMetadata.labels must be a map', built({ commonMetadata: { labels: ['a=b'] } })],
    ['spec.ignoreMissingComponents must be true or false', built({ ignoreMissingComponents: 'true' })],
    ['spec.resources must be a list', set({ resources: configMap('made') })],
    ['spec.inputs must be a list', set({ inputs: { a: 'b' }, resources: [configMap('made')] })],
  ])('does not take a field for absent where %s', async (fault, objects) => {
    const { diagnostics, clusters } = await render({ ...APP, 'ks.yaml': yaml(...objects) });
    expect(diagnostics).toMatchObject([
      { code: 'invalid-spec', message: expect.stringContaining(fault), file: 'ks.yaml', line: expect.any(Number) },
    ]);
    expect(clusters[0].gaps).toHaveLength(1);
  });

  it('takes a null field for absent, and does not judge the type of a value that is unknown', async () => {
    const ks = yaml(...built({ postBuild: null, ignoreMissingComponents: '${SKIP}' }));
    expect(await render({ ...APP, 'ks.yaml': ks })).toMatchObject({ codes: [], statuses: { app: 'rendered' } });
  });

  const spoke = (name) => kustomization(name, `./${name}`, { kubeConfig: { secretRef: { name } } });

  it('takes variables from the cluster that a Kustomization runs in, not from one behind a kubeConfig', async () => {
    const { clusters, codes } = await render({
      ...APP,
      'ks.yaml': yaml(spoke('edge'), kustomization('own', './own')),
      'edge/all.yaml': yaml(configMap('v', { A: 'edge' }), kustomization('there', './app', from('ConfigMap/v'))),
      'own/all.yaml': yaml(configMap('v', { A: 'hub' }), kustomization('here', './app', from('ConfigMap/v'))),
    });
    const results = clusters[0].kustomizations.slice(2).map(({ name, objects }) => [name, objects[0].object.data.a]);
    expect({ codes, ...Object.fromEntries(results) }).toEqual({ codes: [], there: 'is edge', here: 'is hub' });
  });

  it.each([
    ['in one cluster', [kustomization('a', './a'), kustomization('b', './b')], kustomization('x', './other')],
    ['in two clusters', [spoke('a'), spoke('b')], kustomization('x', './app', { namePrefix: 'b-' })],
    [
      'that is its ancestor in another cluster, which is no cycle',
      [kustomization('a', './a'), spoke('b')],
      kustomization('b', './app'),
    ],
  ])('says that it leaves out the namesake of a Kustomization %s', async (_where, roots, second) => {
    const { diagnostics, clusters } = await render({
      ...APP,
      'ks.yaml': yaml(...roots),
      'a/x.yaml': yaml(kustomization('x', './app')),
      'b/x.yaml': yaml(second),
    });
    expect(diagnostics).toMatchObject([{ severity: 'warning', code: 'not-rendered', file: 'b/x.yaml' }]);
    expect(clusters[0].gaps).toHaveLength(1);
  });

  it('does not copy from a folder whose included repository is not at hand as if it were whole', async () => {
    const url = 'https://example.com/a';
    const copy = (name) => ({ name, copy: [{ from: `@s/${name}/**`, to: '@artifact/' }] });
    const generator = {
      apiVersion: 'source.extensions.fluxcd.io/v1beta1',
      kind: 'ArtifactGenerator',
      metadata: { name: 'g', namespace: 'flux-system' },
      spec: {
        sources: [{ alias: 's', kind: 'GitRepository', name: 'flux-system' }],
        artifacts: ['app', 'part'].map(copy),
      },
    };
    const { statuses } = await render({
      ...APP,
      'part/cm.yaml': yaml(configMap('own')),
      'ks.yaml': yaml(
        gitRepository('flux-system', { url, include: [{ repository: { name: 'other' }, toPath: 'part/more' }] }),
        generator,
        ...['app', 'part'].map((name) => kustomization(name, '.', { sourceRef: { kind: 'ExternalArtifact', name } })),
      ),
    });
    expect(statuses).toEqual({ app: 'rendered', part: 'external' });
  });

  it('refuses Kustomizations that apply each other', async () => {
    const [a, b] = [yaml(kustomization('a', './a')), yaml(kustomization('b', './b'))];
    const files = { 'a/b.yaml': b, 'b/a.yaml': a };
    expect((await render({ ...files, 'ks.yaml': a })).diagnostics).toMatchObject([
      { severity: 'error', message: expect.stringContaining('flux-system/a -> flux-system/b -> flux-system/a') },
    ]);
    expect((await discover(files)).codes).toEqual(['kustomization-cycle']);
  });

  it('stops a Kustomization that makes itself again under new names', async () => {
    const next = (name, N) => kustomization(name, './again', { postBuild: { substitute: { N } } });
    const { codes, clusters } = await render({
      'ks.yaml': yaml(next('a', 'a')),
      'again/ks.yaml': yaml(next('${N}x', '${N}x')),
    });
    expect([codes, clusters[0].complete]).toEqual([['kustomization-cycle'], false]);
  });

  it('stops a ConfigMap that grows by its own value', async () => {
    const ks = yaml(kustomization('apps', './app', from('ConfigMap/own?')));
    const { codes } = await render({
      'ks.yaml': ks,
      'app/own.yaml': yaml(configMap('own', { A: 'x${A:=a}', B: 'b' })),
    });
    expect(codes).toEqual(['kustomization-cycle']);
  });
});

describe('for the stages that follow', () => {
  it('renders the chosen Kustomizations and what they need, and no others', async () => {
    const folder = tempFolder({
      ...APP,
      'ks.yaml': yaml(
        kustomization('parent', './parent'),
        kustomization('settings', './settings'),
        kustomization('broken', './gone'),
      ),
      'parent/ks.yaml': yaml(kustomization('apps', './app', from('ConfigMap/settings'))),
      'settings/cm.yaml': yaml(configMap('settings', { A: 'a' })),
    });
    const renderer = await openRenderer(openWorkspace(folder), { entries: ['ks.yaml'] });
    const { kustomizations, diagnostics } = await renderer.render(
      renderer.starts[0],
      ({ object }) => object.metadata.name === 'apps',
    );
    expect(kustomizations.map(({ status }) => status)).toEqual(['rendered', 'rendered', 'unselected', 'rendered']);
    expect([kustomizations[3].objects[0].object.data.a, diagnostics]).toEqual(['is a', []]);
  });

  it('locates a field in the patch that set it', async () => {
    const pod = (containers) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'pod' }, spec: { containers } });
    const patches = [{ patch: yaml([{ op: 'add', path: '/spec/hostname', value: 'h' }]), target: { kind: 'Pod' } }];
    const { named } = await render({
      'ks.yaml': yaml(kustomization('apps', './app', { patches })),
      'app/kustomization.yaml': 'resources: [pod.yaml]\npatches: [{path: patch.yaml}]\n',
      'app/pod.yaml': yaml(pod([{ name: 'main', image: 'a' }])),
      'app/patch.yaml': yaml(pod([{ name: 'side', image: 'b' }])),
    });
    const at = (...path) => locateField(undefined, named('pod'), ['spec', ...path]);
    expect([at('containers', 0, 'image'), at('containers', 1, 'image'), at('hostname')]).toMatchObject([
      { file: 'app/patch.yaml', line: 8 },
      { file: 'app/pod.yaml', line: 8 },
      { file: 'ks.yaml', line: 17 },
    ]);
  });

  it('puts commonMetadata last, unsubstituted, and honours the opt-out', async () => {
    const commonMetadata = { labels: { 'kustomize.toolkit.fluxcd.io/name': 'mine' }, annotations: { note: '${A}' } };
    const off = {
      ...configMap('off', { a: '${A}' }),
      metadata: { name: 'off', labels: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' } },
    };
    const { named } = await render({
      ...APP,
      'app/off.yaml': yaml(off),
      'ks.yaml': yaml(kustomization('apps', './app', { commonMetadata, postBuild: { substitute: { A: 'a' } } })),
    });
    expect(named('result').object).toMatchObject({ metadata: commonMetadata, data: { a: 'is a' } });
    expect(named('off').object.data).toEqual({ a: '${A}' });
  });
});

it('refuses a kustomization file whose content follows an empty document', async () => {
  const { statuses, diagnostics } = await render({
    ...APP,
    'ks.yaml': yaml(kustomization('apps', './app')),
    'app/kustomization.yaml': '---\n# The app\n---\nresources: [cm.yaml]\n',
  });
  expect(statuses).toEqual({ apps: 'failed' });
  expect(diagnostics[0].message).toContain('the first document of this file is empty');
});

it('renders a folded scalar with a very long line', async () => {
  const line = 'x'.repeat(1_000_000);
  const { named } = await render({
    'ks.yaml': yaml(kustomization('apps', './app')),
    'app/cm.yaml': `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: long}\ndata:\n  a: >\n    ${line}\n`,
  });
  expect(named('long').object.data.a).toBe(`${line}\n`);
});
