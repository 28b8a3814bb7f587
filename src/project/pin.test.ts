import { describe, expect, it } from 'vitest';
import { commitAll, git, tempFolder, writeTree } from '../../test/support/files.js';
import { clusterFile, groupFile, OCI, projectFile, projectOf, templateFiles } from '../../test/support/project.js';
import { compileFleet } from '../compile/fleet.js';
import { openWorkspace } from '../workspace/workspace.js';
import { explainSettings } from './explain-settings.js';

const URL = 'https://git.example.com/fleet';
const web = (text, more = {}) =>
  templateFiles('web', { app: { substitutions: [{ name: 'size', default: text }] }, ...more });
const fleet = {
  ...projectFile(),
  ...groupFile('all', { git: { url: URL }, templates: [{ name: 'web' }] }),
  ...groupFile('prod', { selector: { tier: 'prod' }, git: { tag: 'v1' } }),
  ...clusterFile('dev', { git: { branch: 'main' } }),
  ...clusterFile('prod', { git: { branch: 'main' } }, { labels: { tier: 'prod' } }),
};

/** Compiles a repository in which `then` is tagged v1, and `now` is in the working tree. */
async function compiled(then, now) {
  const folder = tempFolder({ ...fleet, ...then });
  commitAll(folder);
  git(folder, 'tag', 'v1');
  const result = await compileFleet(openWorkspace(writeTree(folder, now)));
  const objects = (name, role) =>
    result.clusters
      .find((cluster) => cluster.name === name)
      .objects.filter((it) => it.role === role)
      .map((it) => it.object);
  const sizes = (name) =>
    objects(name, 'kustomization').map(({ metadata, spec }) => [metadata.name, spec.postBuild.substitute.size]);
  const faults = result.diagnostics.map(({ severity, code, clusters = [] }) => [severity, code, ...clusters].join(' '));
  return { ...result, objects, sizes, faults };
}
const prod = (spec) => clusterFile('prod', { git: {}, ...spec }, { labels: { tier: 'prod' } });

describe('a pinned cluster', () => {
  it('keeps the templates of its pin', async () => {
    const { sizes, faults, objects } = await compiled(
      web('old'),
      web('new', { extra: { namespace: { default: 'a', create: true } } }),
    );
    expect(faults).toEqual([]);
    expect(sizes('prod')).toEqual([['web-app', 'old']]);
    expect(sizes('dev')).toEqual([
      ['web-app', 'new'],
      ['web-extra', undefined],
    ]);
    expect(objects('prod', 'source')).toMatchObject([{ spec: { url: URL, ref: { tag: 'v1' } } }]);
  });

  it('takes its own file and its groups as they are now', async () => {
    const { sizes } = await compiled(web('old'), groupFile('late', { values: { size: 'group' } }));
    expect(sizes('prod')).toEqual([['web-app', 'group']]);
  });

  it('is not failed by a template that has since been broken', async () => {
    const { failed, faults } = await compiled(web('old'), { 'templates/web/template.yaml': 'a: [' });
    expect([failed, faults]).toEqual([['dev'], ['error yaml-syntax dev']]);
  });

  it('names the pin in a fault that has since been mended', async () => {
    const { diagnostics } = await compiled(templateFiles('web', { app: { timeout: '1d' } }), web('new'));
    expect(diagnostics).toMatchObject([
      { file: 'templates/web/template.yaml', line: 9, revision: 'v1', clusters: ['prod'] },
    ]);
  });

  it('is only warned of values and kustomizations that are ahead of the pin', async () => {
    const entry = { name: 'web', values: { fresh: 'x' }, kustomizations: { extra: { enabled: true } } };
    const { faults, failed } = await compiled(web('old'), {
      ...web('new', { extra: { substitutions: [{ name: 'fresh' }] } }),
      ...groupFile('all', { git: { url: URL }, templates: [entry] }),
    });
    expect([failed, faults]).toEqual([[], ['warning not-at-pin prod', 'warning not-at-pin prod']]);
  });

  it('may keep a value that the templates have since dropped', async () => {
    const { faults } = await compiled(web('old'), {
      ...templateFiles('web'),
      ...groupFile('g', { values: { size: 'x' } }),
    });
    expect(faults).toEqual([]);
  });

  it('must opt out of a template that the pin lacks', async () => {
    const now = { ...templateFiles('db'), ...groupFile('db', { templates: [{ name: 'db' }] }) };
    expect((await compiled(web('old'), now)).faults).toEqual(['error unknown-template prod']);
    expect(
      (await compiled(web('old'), { ...now, ...prod({ templates: [{ name: 'db', enabled: false }] }) })).faults,
    ).toEqual([]);
  });

  it('looks for components at the pin, and takes its patch files as they are now', async () => {
    const now = (flux) => ({ ...prod({ flux }), 'clusters/prod/p.yaml': 'kind: A\n', 'templates/web/ha/a.yaml': '' });
    const { diagnostics } = await compiled(web('old'), now({ components: ['../ha'], patches: [{ path: 'p.yaml' }] }));
    expect(diagnostics.map(({ message }) => message)).toEqual(['templates/web/ha does not exist at v1']);
  });

  it('reads its own manifests from the branch', async () => {
    const own = { name: 'own', path: './own', namespace: { default: 'held', create: true } };
    const { objects, faults } = await compiled(web('old'), {
      ...prod({ kustomizations: [own] }),
      'clusters/prod/own/a.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: held}\n',
    });
    expect([faults, objects('prod', 'namespace')]).toEqual([[], []]);
    const refs = new Map(objects('prod', 'source').map(({ metadata, spec }) => [metadata.name, spec.ref]));
    expect(objects('prod', 'kustomization').map(({ spec }) => refs.get(spec.sourceRef.name))).toEqual([
      { tag: 'v1' },
      { branch: 'main' },
    ]);
  });

  it('fails alone where the clone lacks the pin, with the command that fetches it', async () => {
    const { failed, diagnostics } = await compiled(
      web('old'),
      groupFile('prod', { selector: { tier: 'prod' }, git: { tag: 'v2' } }),
    );
    expect(failed).toEqual(['prod']);
    expect(diagnostics).toMatchObject([
      { file: 'groups/prod.yaml', line: 9, hint: expect.stringContaining('git fetch origin tag v2') },
    ]);
  });

  it('is never emptied by a pin from before the project', async () => {
    const folder = tempFolder({ 'README.md': '' });
    const commit = commitAll(folder);
    writeTree(folder, {
      ...projectFile({ compatibility: '1.0' }),
      ...web('a'),
      ...clusterFile('prod', { git: { url: URL, commit } }),
    });
    const { clusters, diagnostics } = await compileFleet(openWorkspace(folder));
    expect([clusters, diagnostics.filter(({ severity }) => severity === 'error').map(({ code }) => code)]).toEqual([
      [],
      ['pin-without-project'],
    ]);
  });
});

describe("a group's source", () => {
  const bare = (spec) => clusterFile('prod', { oci: undefined, ...spec });
  const sourceOf = async (...parts) => {
    const { clusters, diagnostics } = await compileFleet(projectOf(...parts));
    return [clusters[0]?.objects[0].object.spec, ...diagnostics.map(({ code, file }) => `${code} ${file}`)];
  };

  it("merges under the cluster's, by priority, and is explained", async () => {
    const workspace = projectOf(
      groupFile('all', { oci: { ...OCI, tag_strategy: 'manual', tag: 'v2' } }),
      groupFile('a-tier', { priority: 1, oci: { tag: 'v1' } }),
      bare({ oci: { insecure: true } }),
    );
    const { clusters } = await compileFleet(workspace);
    expect(clusters[0].objects[0].object.spec).toMatchObject({ ref: { tag: 'v1' }, insecure: true });
    expect(explainSettings(workspace.tree, clusters[0].cluster).find(({ name }) => name === 'oci.tag')).toMatchObject({
      value: 'v1',
      via: 'a-tier',
      overrides: [{ value: 'v2' }],
    });
  });

  it('can ask Flux for submodules', async () => {
    expect(await sourceOf(groupFile('all', { git: { url: URL, recurse_submodules: true } }), bare())).toMatchObject([
      { recurseSubmodules: true },
    ]);
  });

  it("conflicts where one group's tag meets another's commit", async () => {
    const parts = [
      groupFile('a', { git: { url: URL, tag: 'v1' } }),
      groupFile('b', { git: { commit: 'a'.repeat(40) } }),
    ];
    expect(await sourceOf(...parts, bare())).toContain('group-conflict groups/b.yaml');
  });

  it('does not turn a cluster into the other kind, and says where a pin pins nothing', async () => {
    expect(await sourceOf(groupFile('g', { git: { tag: 'v1' } }), clusterFile('prod'))).toMatchObject([
      { provider: 'generic' },
      'pin-ignored groups/g.yaml',
    ]);
    expect(await sourceOf(groupFile('g', { oci: { tag: 'v1' } }), bare({ git: { url: URL } }))).toMatchObject([
      { url: URL },
    ]);
  });

  it('must come to a whole one', async () => {
    expect(await sourceOf(groupFile('g', { oci: { registry: 'a.io' } }), bare())).toEqual([
      undefined,
      'missing-field groups/g.yaml',
    ]);
  });
});
