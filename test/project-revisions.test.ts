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
