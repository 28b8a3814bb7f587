import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { emitYaml } from '../src/yaml/emit.js';
import { fleetwright, fleetwrightJson } from './support/cli.js';
import { commitAll, git, tempFolder, writeTree } from './support/files.js';
import { clusterFile, groupFile, projectFile, templateFiles } from './support/project.js';

const url = 'https://git.example.com/fleet';
const MANIFEST = 'templates/web/app/config.yaml';
const configMap = (fields, name = 'web-app') =>
  emitYaml({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace: 'default' }, ...fields });
const base = {
  ...projectFile(),
  ...groupFile('all', { git: { url }, templates: [{ name: 'web' }] }),
  ...clusterFile('dev', { git: {} }),
};
const errorsOf = async (cwd, ...args) =>
  (await fleetwrightJson(args, { cwd })).diagnostics.filter(({ severity }) => severity === 'error');

function released(files) {
  const cwd = tempFolder({
    ...base,
    ...templateFiles('web'),
    ...clusterFile('prod', { git: { tag: 'v1' } }),
    ...files,
  });
  commitAll(cwd);
  git(cwd, 'tag', 'v1');
  return cwd;
}

describe('a pinned cluster', () => {
  it.each([
    ['a field', configMap({ dta: { pinned: 'text' } }), 'dta:'],
    ['YAML', `${configMap({})}pinned: a: b\n`, 'pinned: a: b'],
  ])('has a fault in %s quoted from its pin', async (_kind, text, quoted) => {
    const cwd = writeTree(released({ [MANIFEST]: text }), {
      [MANIFEST]: `# a\n${configMap({ data: { current: 'text' } })}`,
    });
    const { code, stderr } = await fleetwright(['check'], { cwd });
    expect(code).toBe(1);
    expect(stderr).toMatch(new RegExp(`${MANIFEST}:6:\\d+ \\(at v1\\)\\n +6 \\| ${quoted}`));
    expect(stderr).toContain('in: prod\n');
  });

  it('fails the gate when its source moves to another repository, where the pin may hold other files', async () => {
    const claim = configMap({}).replace('ConfigMap', 'PersistentVolumeClaim');
    const cwd = released({ [MANIFEST]: claim });
    writeTree(cwd, clusterFile('prod', { git: { url: 'https://git.example.com/other', tag: 'v1' } }));
    expect(await fleetwrightJson(['diff', '--fail-on', 'danger'], { cwd })).toMatchObject({
      code: 1,
      changes: [{ kind: 'GitRepository', clusters: ['prod'], risks: [{ code: 'content-replaced' }] }],
    });
  });

  it('fails alone, and keeps its output, in a clone that lacks its pin', async () => {
    const cwd = released();
    await fleetwright(['build'], { cwd });
    commitAll(cwd);
    git(cwd, 'tag', '-d', 'v1');
    writeTree(cwd, groupFile('all', { git: { url }, templates: [{ name: 'web' }], flux: { interval: '2h' } }));
    const { code, stderr } = await fleetwright(['build'], { cwd });
    expect([code, git(cwd, 'diff', '--name-only', 'generated')]).toEqual([1, 'generated/dev/objects.yaml']);
    expect(stderr).toMatch(/git fetch origin tag v1.*Not built: prod/s);
  });

  it('will read what a template has gained since, so that is not unused', async () => {
    const cwd = writeTree(released(clusterFile('dev', { git: { tag: 'v1' } })), {
      ...templateFiles('web', { app: {}, more: {} }),
      'templates/web/app/new.yaml': configMap({}, 'new'),
      'templates/web/old.yaml': configMap({}, 'old'),
    });
    expect((await fleetwright(['impact', '--unused'], { cwd })).stdout).toBe('templates/web/old.yaml\n');
  });

  it('is explained by the lines of its pin, which say so', async () => {
    const declaring = (value) => ({
      ...templateFiles('web', { app: { substitutions: [{ name: 'a', default: value }] } }),
      [MANIFEST]: configMap({ data: { a: '${a}' } }),
    });
    const cwd = writeTree(released(declaring('old')), declaring('new'));
    const { writes } = await fleetwrightJson(['why', 'cm/web-app', 'data.a'], { cwd });
    expect(writes.map(({ clusters, revision, value }) => `${clusters} ${revision} ${value}`)).toEqual([
      'dev undefined ${a}',
      'dev undefined new',
      'prod v1 ${a}',
      'prod v1 old',
    ]);
    const { stdout } = await fleetwright(['why', 'cm/web-app', 'data.a', '-c', 'prod'], { cwd });
    expect(stdout).toMatch(/template\.yaml:\d+ at v1 +old/);
  });

  it('is reached by a change to its own manifests, and not by one to a template', async () => {
    const own = clusterFile('prod', {
      git: { tag: 'v1', branch: 'live' },
      kustomizations: [{ name: 'own', path: './own' }],
    });
    const cwd = released({ ...own, 'clusters/prod/own/a.yaml': configMap({}, 'own') });
    const reached = async (files) =>
      (await fleetwrightJson(['diff', '--base', 'HEAD'], { cwd: writeTree(cwd, files) })).summary.reached;
    expect(await reached(templateFiles('web', { app: { timeout: '1m' }, more: {} }))).toEqual(['dev']);
    commitAll(cwd);
    expect(await reached({ 'clusters/prod/own/a.yaml': configMap({ data: { a: 'b' } }, 'own') })).toEqual(['prod']);
  });
});

describe("a fault that a project's settings bring", () => {
  it('is shown in the patch file, or in the cluster that wrote the setting', async () => {
    const labelled = (name) =>
      clusterFile(name, { git: {}, flux: { commonMetadata: { labels: { team: 'not valid' } } } });
    const cwd = tempFolder({
      ...base,
      ...templateFiles('web'),
      ...clusterFile('dev', { git: {}, flux: { patches: [{ path: 'patch.yaml' }] } }),
      'clusters/dev/patch.yaml': configMap({ immutable: 'maybe' }),
      ...labelled('a'),
    });
    expect(
      (await errorsOf(cwd, 'check')).map(({ file, line, clusters }) => `${file}:${line} ${clusters}`).sort(),
    ).toEqual(['clusters/a/cluster.yaml:10 a', 'clusters/dev/patch.yaml:6 dev']);
  });
});

it('warns of an image entry that a variable defeats, and not of the pattern that it suggests', async () => {
  const container = { name: 'web', image: 'nginx:${tag}' };
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web', namespace: 'default' } };
  const findings = async (name) => {
    const cwd = tempFolder({
      ...base,
      ...templateFiles('web', { app: { substitutions: [{ name: 'tag', default: 'v1' }] } }),
      [MANIFEST]: emitYaml({ ...pod, spec: { containers: [container] } }),
      ...clusterFile('dev', { git: {}, flux: { images: [{ name, newName: 'mirror/nginx' }] } }),
    });
    const { diagnostics } = await fleetwrightJson(['check'], { cwd });
    const [image] = /\S*nginx:v1/.exec((await fleetwright(['render'], { cwd })).stdout);
    return [image, ...diagnostics.map(({ code, file }) => `${code} ${file}`)];
  };
  expect(await findings('nginx')).toEqual(['nginx:v1', 'image-not-replaced clusters/dev/cluster.yaml']);
  expect(await findings('nginx(:.*)?')).toEqual(['mirror/nginx:v1']);
});

it('finds no fault in a variable that is said not to be for Flux', async () => {
  const cwd = tempFolder({
    ...base,
    ...templateFiles('web', { app: { flux: { substitute: false } } }),
    [MANIFEST]: configMap({ data: { datasource: '${DS_PROMETHEUS}' } }),
  });
  expect(await errorsOf(cwd, 'check')).toEqual([]);
});

it("does not call the patch file of a cluster's own file unused", async () => {
  const cwd = tempFolder({
    ...base,
    ...templateFiles('web'),
    ...clusterFile('dev', { git: { branch: 'main' }, flux: { patches: [{ path: 'patch.yaml' }] } }),
    'clusters/dev/patch.yaml': configMap({ data: { a: 'x' } }),
    'clusters/dev/old.yaml': configMap({ data: { a: 'y' } }),
  });
  expect((await fleetwright(['impact', '--unused'], { cwd })).stdout).toBe('clusters/dev/old.yaml\n');
});

it('names the patch file that a change edited', async () => {
  const patch = (a) => ({ 'clusters/dev/patch.yaml': configMap({ data: { a } }) });
  const cwd = released({
    ...clusterFile('dev', { git: {}, flux: { patches: [{ path: 'patch.yaml' }] } }),
    ...patch('x'),
  });
  const { stdout } = await fleetwright(['diff', '--base', 'HEAD'], { cwd: writeTree(cwd, patch('y')) });
  expect(stdout).toContain('update ConfigMap/default/web-app  clusters/dev/patch.yaml');
});

describe('a template in a submodule', () => {
  it('needs recurse_submodules, and a checkout', async () => {
    const library = tempFolder(templateFiles('web'));
    commitAll(library);
    const cwd = tempFolder({ ...base, ...clusterFile('prod', { git: { recurse_submodules: true } }) });
    commitAll(cwd);
    git(cwd, '-c', 'protocol.file.allow=always', 'submodule', 'add', library, 'templates/library');
    commitAll(cwd);
    expect(await errorsOf(cwd, 'check')).toMatchObject([
      { code: 'submodule-not-fetched', clusters: ['dev'], hint: expect.stringContaining('recurse_submodules') },
    ]);
    const clone = join(tempFolder(), 'clone');
    git(cwd, 'clone', '-q', '.', clone);
    expect(await errorsOf(clone, 'build')).toMatchObject([{ code: 'submodule-missing', clusters: ['dev', 'prod'] }]);
  });
});
