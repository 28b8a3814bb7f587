import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { mustRun } from '../../test/support/cli.js';
import { git, readTree, tempFolder } from '../../test/support/files.js';
import { GIT_LOGIN, startGitServer } from '../../test/support/git-server.js';
import { lacks } from '../../test/support/programs.js';
import { startRegistry } from '../../test/support/registry.js';
import { readText } from '../workspace/tree/tree.js';
import { Fetcher } from './fetcher.js';
import { parseRemoteBase } from './remote-base.js';

const online = (options) => new Fetcher({ online: true, ...options });
const textOf = async (fetching) => readText((await fetching).tree, 'a.txt');
const codeOf = (fetching) => fetching.catch(({ diagnostics }) => diagnostics[0].code);
let server;
let cache;

beforeAll(async () => {
  server = await startGitServer();
});
afterAll(() => server.stop());
beforeEach(() => {
  cache = tempFolder();
  vi.stubEnv('FLEETWRIGHT_CACHE_DIR', cache);
});
afterEach(() => vi.unstubAllEnvs());

describe('git', () => {
  it('follows a branch, tag, range, name or commit', async () => {
    const { url, folder, commit } = server.commit('refs', { 'a.txt': 'one' });
    git(folder, 'tag', '-a', '-m', 'One', 'v1.0.0');
    server.commit('refs', { 'a.txt': 'two' });
    git(folder, 'tag', 'v1.1.0');
    server.commit('refs', { 'a.txt': 'three' });
    git(folder, 'tag', 'v1.2');
    const fetcher = online();
    const refs = [{}, { branch: 'main' }, { tag: 'v1.0.0' }, { semver: '1.x' }, { name: 'v1.1.0' }];
    const texts = [...refs, { commit, branch: 'main' }, { commit: commit.slice(0, 8) }].map((ref) =>
      textOf(fetcher.git(url, ref)),
    );
    expect(await Promise.all(texts)).toEqual(['three', 'three', 'one', 'two', 'two', 'one', 'one']);
    for (const ref of [{ branch: 'gone' }, { semver: '2.x' }, { commit: 'a'.repeat(40) }]) {
      expect(await codeOf(fetcher.git(url, ref))).toBe('unknown-ref');
    }
  });

  it('sees one state of a branch, and offline only commits', async () => {
    const { url, commit } = server.commit('moving', { 'a.txt': 'one' });
    const fetcher = online();
    await fetcher.git(url, { branch: 'main' });
    server.commit('moving', { 'a.txt': 'two' });
    expect(await textOf(fetcher.git(url, { branch: 'main' }))).toBe('one');
    expect(await textOf(online().git(url, { branch: 'main' }))).toBe('two');

    const asked = server.requests.length;
    expect(await new Fetcher().git(url, { branch: 'main' })).toBeUndefined();
    expect(await textOf(new Fetcher().git(url, { commit }))).toBe('one');
    expect(server.requests).toHaveLength(asked);
  });

  it("uses git's own login, and neither stores nor prints one", async () => {
    const { url } = server.commit('private', { 'a.txt': 'one' });
    const withLogin = (login) => url.replace('//', `//${login}@`);
    await expect(online().git(withLogin('reader:hunter2'), {})).rejects.toThrow(/^(?!.*hunter2)cannot fetch/s);
    expect(await codeOf(online().git(url, {}))).toBe('fetch-failed');
    expect(await textOf(online().git(withLogin(GIT_LOGIN), {}))).toBe('one');
    expect(JSON.stringify(readTree(cache))).not.toContain('sesame');

    const logins = join(tempFolder({ logins: `${withLogin(GIT_LOGIN)}\n` }), 'logins');
    const settings = tempFolder({ config: `[credential]\nhelper = store --file ${logins}\n` });
    vi.stubEnv('GIT_CONFIG_GLOBAL', join(settings, 'config'));
    expect(await textOf(online().git(url, {}))).toBe('one');
  });

  it('stops at its limits, and keeps nothing', async () => {
    const { url } = server.commit('large', { 'a.bin': randomBytes(2 ** 21) });
    expect(await codeOf(online({ limits: { mebibytes: 1, seconds: 60 } }).git(url, {}))).toBe('fetch-limit');
    const hurried = online({ limits: { mebibytes: 1, seconds: 1 } });
    expect(await codeOf(hurried.git(`${server.url}/silent`, {}))).toBe('fetch-limit');
    expect(readdirSync(join(cache, 'git-v1'))).toEqual([]);
  });

  it('stops git when this process is interrupted', async () => {
    const listeners = process.listenerCount('SIGINT');
    // While another listener is there, the signal does not end the test.
    const stay = () => {};
    process.on('SIGINT', stay);
    const fetching = codeOf(online().git(`${server.url}/silent-until-interrupted`, {}));
    await vi.waitFor(() => expect(server.requests.join()).toContain('until-interrupted'), 20_000);
    process.emit('SIGINT', 'SIGINT');
    expect(await fetching).toBe('fetch-failed');
    process.off('SIGINT', stay);
    expect(process.listenerCount('SIGINT')).toBe(listeners);
  });

  it('refuses other protocols', async () => {
    const { folder, url } = server.commit('local', { 'a.txt': 'one' });
    for (const address of [folder, `file://${folder}`, url.replace('http', 'git'), 'ext::true', '--version']) {
      expect(await codeOf(online().git(address, {}))).toBe('fetch-refused');
    }
  });
});

describe('URLs in kustomizations', () => {
  it.each([
    ['github.com/o/r/a/b?ref=v1', 'https://github.com/o/r', 'a/b', { name: 'v1' }],
    ['https://git.example.com/g/sub/r//a?version=v1&timeout=9', 'https://git.example.com/g/sub/r', 'a', { name: 'v1' }],
    ['git::https://git.example.com/g/sub/r.git/a', 'https://git.example.com/g/sub/r.git', 'a', {}],
    ['git@git.example.com:o/r/a/', 'git@git.example.com:o/r', 'a', {}],
    ['https://git.example.com/o/p/_git/r/a', 'https://git.example.com/o/p/_git/r', 'a', {}],
    [
      `ssh://git@example.com:2/o/r?ref=${'a'.repeat(40)}`,
      'ssh://git@example.com:2/o/r',
      '.',
      { commit: 'a'.repeat(40) },
    ],
  ])('reads %s', (reference, url, path, ref) => {
    expect(parseRemoteBase(reference)).toMatchObject({ url, path, ref });
  });

  it('gives a file, or else a folder of a repository', async () => {
    const file = server.publish('private/a.yaml', 'a: 1');
    expect(String(await online().remote(file.replace('//', `//${GIT_LOGIN}@`)))).toBe('a: 1');
    expect(await codeOf(online().remote(file))).toBe('fetch-failed');
    expect(await new Fetcher().remote(file)).toBeUndefined();

    const { url } = server.commit('acme/base', { 'deep/a.txt': 'one' });
    const { tree, path } = await online().remote(`${url}/deep?ref=main`);
    expect(readText(tree, `${path}/a.txt`)).toBe('one');
  });
});

describe.skipIf(lacks('docker-registry', 'flux'))('OCI', () => {
  it.each([false, true])('pulls what flux pushed, with a password: %s', async (password) => {
    const registry = await startRegistry({ password });
    try {
      const url = `oci://${registry.host}/acme/apps`;
      for (const tag of ['1.0.0', '1.1.0', '1.2.0_b1', 'latest']) {
        const origin = [`--path=${tempFolder({ 'a.txt': tag })}`, '--source=test', '--revision=main@sha1:0'];
        await mustRun('flux', ['push', 'artifact', `${url}:${tag}`, ...origin], { env: registry.env });
      }
      if (password) expect(await codeOf(online().oci(url, {}))).toBe('registry-denied');
      vi.stubEnv('DOCKER_CONFIG', registry.env.DOCKER_CONFIG);
      const fetcher = online();
      const refs = [{}, { tag: '1.0.0' }, { semver: '1.x' }, { semver: '1.x', semverFilter: '^1.0' }];
      const texts = await Promise.all(refs.map((ref) => textOf(fetcher.oci(url, ref))));
      expect(texts).toEqual(['latest', '1.0.0', '1.1.0', '1.0.0']);
      expect(await codeOf(fetcher.oci(url, { tag: 'gone' }))).toBe('unknown-ref');

      const { revision } = await fetcher.oci(url, { tag: '1.0.0' });
      expect(await textOf(new Fetcher().oci(url, { digest: revision }))).toBe('1.0.0');
      expect(await new Fetcher().oci(url, { tag: '1.0.0' })).toBeUndefined();
    } finally {
      await registry.stop();
    }
  });
});
