import { createHash } from 'node:crypto';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { describe, expect, it, vi } from 'vitest';
import { loadProject } from '../src/project/load.js';
import { updateSources } from '../src/project/sources/update.js';
import { openWorkspace } from '../src/workspace/workspace.js';
import { fleetwrightJson, mustRun } from './support/cli.js';
import { startServer, untilTestEnds } from './support/fake-registry.js';
import { commitAll, editFile, git, readTree, tempFolder, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';
import { clusterFile, projectFile, templateFiles } from './support/project.js';
import { startRegistry } from './support/registry.js';

const V1 = templateFiles('web', { app: {}, old: {} });
const V2 = templateFiles('web', { app: { timeout: '1m' } });
const CONFIG = 'templates/sources/lib/web/app/config.yaml';
const declaring = (...sources) => projectFile({ compatibility: '1.15', template_sources: sources });
const projectWith = (...sources) =>
  tempFolder({ ...declaring(...sources), ...clusterFile('prod', { templates: [{ name: 'web' }] }) });
const update = (folder, options) => updateSources(openWorkspace(folder), options);
const deployed = (folder) =>
  loadProject(openWorkspace(folder)).project.clusters[0].instances[0].parts.map(({ name }) => name);

/** The codes of the errors of an update, which must have changed nothing. */
async function refusal(folder) {
  const before = readTree(folder);
  const { diagnostics } = await update(folder).then(
    () => ({}),
    (caught) => caught,
  );
  expect(readTree(folder)).toEqual(before);
  return diagnostics?.map(({ code }) => code);
}

/** A repository with the tags v1 and v2, which git finds under an https address. */
function publish(more = () => {}) {
  const folder = tempFolder({ ...V1, 'README.md': '', 'templates/.gitignore': '*' });
  git(folder, 'init', '-q', '-b', 'main');
  more(folder);
  const release = (tag) => {
    git(folder, 'add', '--force', '.');
    const commit = commitAll(folder);
    git(folder, 'tag', '-f', tag);
    return commit;
  };
  const v1 = release('v1');
  writeTree(folder, { ...V2, 'templates/web/old': null });
  const v2 = release('v2');
  const url = `https://git.example.com${folder}`;
  vi.stubEnv('GIT_CONFIG_COUNT', '1');
  vi.stubEnv('GIT_CONFIG_KEY_0', `url.file://${folder}.insteadOf`);
  vi.stubEnv('GIT_CONFIG_VALUE_0', url);
  return { folder, v1, v2, at: (ref) => ({ name: 'lib', git: { url, ref, path: 'templates' } }) };
}

describe('a git source', () => {
  it('may be a repository on this machine', async () => {
    const { folder, v1, v2 } = publish();
    const local = (url, ref) => projectWith({ name: 'lib', git: { url, ref, path: 'templates' } });
    expect((await update(local(`file://${folder}`, { tag: 'v1' }))).sources).toMatchObject([{ to: v1 }]);
    expect((await update(local(folder, { branch: 'main' }))).sources).toMatchObject([{ to: v2 }]);
    expect(await refusal(local(folder, { tag: 'v3' }))).toEqual(['unknown-ref']);
    expect(await refusal(local(`${folder}/templates`, { tag: 'v1' }))).toEqual(['fetch-failed']);
  });

  it('is copied with its revision, builds offline, and is upgraded and dropped as a plain change', async () => {
    const { at, v1, v2 } = publish();
    const cwd = projectWith(at({ tag: 'v1' }));
    const codes = async (...args) => (await fleetwrightJson(args, { cwd })).diagnostics.map(({ code }) => code);
    expect(await codes('build')).toEqual(['source-not-fetched', 'unknown-template']);
    expect(await fleetwrightJson(['sources', 'fetch'], { cwd })).toMatchObject({ code: 0, sources: [{ to: v1 }] });
    expect(await codes('check')).toEqual([]);
    expect(existsSync(join(cwd, 'templates/sources/lib/.gitignore'))).toBe(false);

    writeTree(cwd, declaring(at({ branch: 'main' })));
    expect(await fleetwrightJson(['sources', 'check'], { cwd })).toMatchObject({
      code: 1,
      sources: [{ revision: v1 }],
    });
    await update(cwd, { dryRun: true });
    expect(deployed(cwd)).toEqual(['web-app', 'web-old']);
    expect((await update(cwd)).sources).toMatchObject([{ from: v1, to: v2 }]);
    expect([deployed(cwd), readdirSync(join(cwd, 'templates/sources/lib/web'))]).toEqual([
      ['web-app'],
      ['app', 'template.yaml'],
    ]);
    expect((await update(cwd)).sources[0].files).toEqual([]);
    expect(await codes('sources', 'check')).toEqual([]);

    writeTree(cwd, declaring());
    await update(cwd);
    expect(existsSync(join(cwd, 'templates/sources'))).toBe(false);
  });

  it('follows a file that becomes a folder, and back, but keeps a local file that is in the way', async () => {
    const { at } = publish((folder) => writeTree(folder, { 'templates/web/notes': 'a file' }));
    const other = publish((folder) => writeTree(folder, { 'templates/web/notes/deep/a': 'in a folder' }));
    const cwd = projectWith(other.at({ tag: 'v1' }));
    const notes = 'templates/sources/lib/web/notes';
    const moveTo = ({ git: source }) => {
      const url = source.url.replace('https://git.example.com', '');
      writeTree(cwd, declaring({ name: 'lib', git: { ...source, url } }));
    };
    await update(cwd);
    moveTo(at({ tag: 'v1' }));
    writeTree(cwd, { [`${notes}/mine`]: 'local' });
    expect(await refusal(cwd)).toEqual(['source-edited']);
    writeTree(cwd, { [`${notes}/mine`]: null });
    await update(cwd);
    expect(readTree(cwd)[notes]).toBe('a file');
    moveTo(other.at({ tag: 'v1' }));
    await update(cwd);
    expect(readTree(cwd)[`${notes}/deep/a`]).toBe('in a folder');
  });

  it('keeps local edits until it is forced', async () => {
    const { at } = publish();
    const cwd = projectWith(at({ tag: 'v2' }));
    await update(cwd);
    writeTree(cwd, declaring(at({ tag: 'v1' })));
    const clean = readTree(cwd);
    for (const edit of [
      { [CONFIG]: 'mine' },
      { [CONFIG]: null },
      { 'templates/sources/lib/web/old/config.yaml': 'mine' },
    ]) {
      writeTree(writeTree(cwd, clean), edit);
      expect(await refusal(cwd)).toEqual(['source-edited']);
    }
    await update(cwd, { force: true });
    expect(deployed(cwd)).toEqual(['web-app', 'web-old']);

    editFile(cwd, CONFIG, /\n/g, '\r\n');
    writeTree(cwd, { 'templates/sources/lib/NOTES.md': 'mine', ...declaring(at({ tag: 'v2' })) });
    await update(cwd);
    expect(readTree(cwd)['templates/sources/lib/NOTES.md']).toBe('mine');
  });

  it('warns of a tag that has moved', async () => {
    const { at, folder } = publish();
    const cwd = projectWith(at({ tag: 'v1' }));
    await update(cwd);
    git(folder, 'tag', '-f', 'v1', 'v2');
    expect((await update(cwd)).diagnostics).toMatchObject([{ code: 'tag-moved' }]);
  });

  it('changes nothing if another source fails, or if a link leads out', async () => {
    const { at } = publish();
    expect(await refusal(projectWith(at({ tag: 'v1' }), { ...at({ tag: 'v3' }), name: 'other' }))).toEqual([
      'unknown-ref',
    ]);
    const linked = publish((folder) => symlinkSync('../../outside', join(folder, 'templates/link')));
    expect(await refusal(projectWith(linked.at({ tag: 'v1' })))).toEqual(['path-outside-root']);
  });
});

describe('an archive', () => {
  const within = (folder, files) =>
    Object.entries(files).map(([path, text]) => [`${folder}/${path}`, Buffer.from(text)]);
  const tarball = async (entries) =>
    gzipSync(await packTar(entries.map(([name, body]) => ({ header: { name, size: body.length }, body }))));
  const zip = (entries) => Buffer.from(zipSync(Object.fromEntries(entries)));
  const sumOf = (body) => `sha256:${createHash('sha256').update(body).digest('hex')}`;
  async function serving(body, http = { checksum: sumOf(body) }) {
    const { url } = await untilTestEnds(
      startServer(({ headers }) => (headers['x-key'] === 'a' ? { body } : { status: 401 })),
    );
    return projectWith({ name: 'lib', http: { url: `${url}/lib`, headers: { 'X-Key': 'a' }, ...http } });
  }

  it.each([
    ['.tar.gz', tarball],
    ['.zip', zip],
  ])('in %s form is unpacked without its outer folder, and within limits', async (_form, pack) => {
    const cwd = await serving(await pack(within('lib-1.0', V2)));
    await update(cwd);
    expect(readTree(cwd)).toHaveProperty(['templates/sources/lib/templates/web/template.yaml']);
    const withFile = async (name, body) => refusal(await serving(await pack([...within('lib', V2), [name, body]])));
    expect(await withFile('lib/../../escape.yaml', Buffer.from('a'))).toEqual(['path-outside-root']);
    expect(await withFile('lib/..\\escape.yaml', Buffer.from('a'))).toEqual(['invalid-archive']);
    expect(await withFile('lib/large', Buffer.alloc(65 * 2 ** 20))).toEqual([
      expect.stringMatching(/too-large|invalid-archive/),
    ]);
  });

  it('must match its checksum, and hold a template', async () => {
    const body = await tarball(within('lib', V2));
    expect(await refusal(await serving(body, {}))).toEqual(['checksum-mismatch']);
    expect(await refusal(await serving(body, { checksum: sumOf('other') }))).toEqual(['checksum-mismatch']);
    expect(await refusal(await serving(await tarball(within('lib', { a: '' }))))).toEqual(['no-templates']);
  });
});

it.skipIf(lacks('docker-registry', 'flux'))('copies an artifact that flux pushed', async () => {
  const { host } = await untilTestEnds(startRegistry());
  const flags = ['--path', tempFolder(V2), '--source', 'test', '--revision', 'v2', '--output', 'json'];
  const { digest } = JSON.parse(await mustRun('flux', ['push', 'artifact', `oci://${host}/lib:v2`, ...flags]));
  const cwd = projectWith({ name: 'lib', oci: { registry: host, repository: 'lib', tag: 'v2' } });
  expect((await update(cwd)).sources).toMatchObject([{ to: digest }]);
  expect(deployed(cwd)).toEqual(['web-app']);
});

it('refuses a faulty declaration only when it is fetched', async () => {
  const cwd = tempFolder({
    ...declaring({ name: '../x', git: { url: 'https://git.example.com/a' } }),
    ...clusterFile('prod'),
  });
  expect(loadProject(openWorkspace(cwd)).project.failed).toEqual([]);
  expect(await refusal(cwd)).toEqual(['invalid-field', 'missing-field']);
});
