import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fleetwright, fleetwrightJson, ROOT } from './support/cli.js';
import { commitAll, editFile, git, readTree, tempCopy, tempFolder, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';

function example(env = {}) {
  const cwd = tempCopy('examples/apps');
  commitAll(cwd);
  const words = (line) => line.split(' ');
  return {
    cwd,
    json: (line, input) => fleetwrightJson(words(line), { cwd, env, input }),
    text: (line) => fleetwright(words(line), { cwd, env }),
  };
}

describe('env', () => {
  it('creates and lists environments without cue', async () => {
    const { cwd, json } = example({ FLEETWRIGHT_CUE: '/no/such/cue' });
    const create = 'env create staging --domain staging.example.com --subnet 10.2.3.0 --like acme';
    expect(await json(`${create} --dry-run`)).toMatchObject({ code: 0, dryRun: true });
    expect(git(cwd, 'status', '--short')).toBe('');
    await json(create);
    expect((await json('env list')).environments).toMatchObject([
      { id: 'acme', instances: ['team-notes', 'uploads'] },
      {
        id: 'staging',
        subnet: '10.2.3.0',
        global: { namespacePrefix: 'staging-', publicIP: ['203.0.113.10'], network: { dnsInClusterIP: '10.44.2.3' } },
        networks: [{ ingressClass: 'public', domain: 'staging.example.com' }, { domain: 'p.staging.example.com' }],
      },
    ]);
  });

  it.each([
    ['acme --domain a.com', 'duplicate-name'],
    ['../up --domain a.com', 'invalid-name'],
    ['b --domain https://a.com', 'invalid-field'],
    ['b --domain a.com --subnet 192.1.0.0', 'address-conflict'],
  ])('refuses %s', async (rest, code) => {
    const { cwd, json } = example();
    expect(await json(`env create ${rest}`)).toMatchObject({ code: 1, diagnostics: [{ code }] });
    expect(git(cwd, 'status', '--short')).toBe('');
  });
});

describe.skipIf(lacks('cue'))('app', () => {
  it('loses no edit when two commands change one instance at once', async () => {
    const { cwd, json } = example({ FLEETWRIGHT_CACHE_DIR: tempFolder() });
    const edits = { 'replicas=2': 'replicas: 2', 'auth.groups=other': 'groups: other' };
    const results = await Promise.all(Object.keys(edits).map((edit) => json(`app update team-notes --set ${edit}`)));
    const text = readFileSync(join(cwd, 'clusters/home/apps/team-notes.yaml'), 'utf8');
    const kept = Object.values(edits).map((line) => text.includes(line));
    expect(kept).toContain(true);
    expect(results.map(({ diagnostics }) => diagnostics[0]?.code)).toEqual(
      kept.map((isKept) => (isKept ? undefined : 'file-changed')),
    );
  });

  it('lists and shows apps and instances', async () => {
    const { json, text } = example();
    expect(await json('app list')).toMatchObject({
      apps: [
        { id: 'dropbox' },
        { id: 'node-metrics', type: 'infra' },
        { id: 'notes', icon: expect.stringMatching(/^<svg/) },
      ],
      instances: [
        { id: 'metrics' },
        { id: 'team-notes', result: { url: 'https://notes.example.com' } },
        { id: 'uploads' },
      ],
    });
    const { stdout } = await text('app show dropbox');
    expect(stdout).toMatch(/hostKey +an SSH key +\(generated\) +Host key/);
    expect(stdout).toContain('Checking the server');
    expect((await text('app show uploads')).stdout).toContain('sftp -P 2222 upload@example.com');
  });

  it('installs under a free name, and prints the URL, ports and readme', async () => {
    const { cwd, json, text } = example();
    const install = 'app install dropbox --set network=Private';
    const { instance } = await json(`${install} --dry-run`);
    expect(git(cwd, 'status', '--short', '--ignored')).toBe('');
    expect(instance.namespace).toBe(`acme-${instance.id}`);
    expect(instance.id).toMatch(/^dropbox-[a-z]{3}$/);
    const { stdout } = await text(install);
    expect(stdout).toMatch(/sftp:\/\/upload@internal.example.com:2222.*Private +2222\/TCP.*Send files to/s);
    expect(git(cwd, 'status', '--short')).toBe(`?? ${instance.file}`);
  });

  it('merges values from a file and flags, and keeps the generated key', async () => {
    const { json } = example();
    const installed = await json(
      'app install dropbox --id box --values - --set port=2300',
      'network: Public\nport: 2299\nauthorizedKeys: [1.10]',
    );
    expect(installed.instance.values).toMatchObject({ port: 2300, authorizedKeys: ['1.10'] });
    const updated = await json('app update box --set port=2301 --unset authorizedKeys');
    expect(updated.instance.values).toEqual({
      network: 'Public',
      port: 2301,
      hostKey: installed.instance.values.hostKey,
    });
    expect(await json('app update box --set port=2301')).toHaveProperty('files', {});
    expect((await json('app update box --unset hostKey')).instance.values.hostKey).not.toEqual(
      updated.instance.values.hostKey,
    );
  });

  it('updates a file in place, keeping its byte order mark, line ends and spacing', async () => {
    const { cwd, json } = example();
    const file = 'clusters/home/apps/team-notes.yaml';
    const saved = `\ufeff${readTree(cwd)[file].replace('subdomain: ', 'subdomain:   ').replaceAll('\n', '\r\n')}`;
    writeTree(cwd, { [file]: saved });
    await json('app update team-notes --set subdomain=wiki --unset auth.groups');
    expect(readTree(cwd)[file]).toBe(saved.replace(':   notes', ':   wiki').replace('      groups: staff\r\n', ''));
  });

  it('merges maps that are written as text, in the file or in a flag', async () => {
    const { cwd, json } = example();
    editFile(cwd, 'clusters/home/apps/team-notes.yaml', /auth:.*/s, 'auth: "{enabled: true}"\n');
    const { instance } = await json('app update team-notes --set auth.groups=ops');
    expect(instance.values.auth).toEqual({ enabled: true, groups: 'ops' });
    const again = await json('app update team-notes --set auth={"groups":"dev"}');
    expect(again.instance.values.auth).toEqual({ enabled: true, groups: 'dev' });
  });

  it.each([
    ['install dropbox --set network=Public', 'port-conflict'],
    ['install dropbox --set network=Private --set port=80', 'invalid-input'],
    ['install notes --set network=Public --set subdomain=notes', 'host-conflict'],
    ['install notes --id uploads', 'duplicate-name'],
    ['install node-metrics --env acme', 'wrong-app-type'],
    ['update team-notes --set network=Nope', 'unknown-network'],
    ['update team-notes --set __proto__.x=1', 'unknown-input'],
    ['update team-notes --set auth={enabled:true} --set auth.groups=a', 'invalid-input'],
    ['update team-notes --unset replica', 'unknown-input'],
    ['update uploads --set hostKey.private=hunter2', 'secret-in-values'],
    ['remove team-note', 'unknown-instance'],
  ])('changes no file when refusing %s', async (line, code) => {
    const { cwd, json } = example();
    expect(await json(`app ${line}`)).toMatchObject({ code: 1, diagnostics: [{ code }] });
    expect(git(cwd, 'status', '--short', '--ignored')).toBe('');
  });

  it.each(['show team-notes', 'list', 'remove team-notes --dry-run'])(
    'masks a secret in clear, in app %s',
    async (line) => {
      const { cwd, json } = example();
      editFile(
        cwd,
        'clusters/home/apps/team-notes.yaml',
        'subdomain: notes',
        'subdomain: notes\n    smtpPassword: CANARY',
      );
      const printed = JSON.stringify(await json(`app ${line}`));
      expect(printed).toContain('"subdomain":"notes","smtpPassword":"**MASKED**"');
      expect(printed).not.toContain('CANARY');
    },
  );

  it('reads the sound values of an instance that has a wrong one as their kinds', async () => {
    const { cwd, json } = example();
    editFile(cwd, 'clusters/home/apps/team-notes.yaml', 'enabled: true', 'enabled: "TRUE"');
    editFile(cwd, 'clusters/home/apps/team-notes.yaml', 'subdomain: notes', 'subdomain: notes\n    replicas: many');
    const [{ values }] = (await json('app show team-notes')).instances;
    expect(values).toMatchObject({ auth: { enabled: true }, replicas: 'many' });
  });

  it.each([
    ['apps/node-metrics.cue', ['node-metrics']],
    ['apps/dropbox/help.cue', ['dropbox']],
    ['charts/notes/values.yaml', ['notes']],
    ['clusters/home/environments/acme.yaml', ['dropbox', 'auth-proxy', 'ingress', 'notes']],
  ])('gives the releases that %s reaches', async (path, releases) => {
    const [{ objects }] = (await example().json(`impact ${path}`)).files;
    expect(objects.flatMap(({ object }) => /^HelmRelease\/.*\/(.*)/.exec(object)?.[1] ?? [])).toEqual(releases);
  });

  it('removes an instance whose app is gone', async () => {
    const { cwd, json } = example();
    writeTree(cwd, { 'apps/notes.cue': null });
    expect(await json('app remove team-notes')).toMatchObject({
      code: 0,
      files: { 'clusters/home/apps/team-notes.yaml': null },
    });
    expect(await json('build')).toMatchObject({ code: 0 });
  });

  it('keeps a generated key out of every tracked or generated file, cache and diff', async () => {
    const scratch = tempFolder();
    const { cwd, text } = example({ FLEETWRIGHT_CACHE_DIR: scratch, TMPDIR: scratch });
    const printed = [];
    const lines = [
      'app install dropbox --id box --set network=Private',
      'app show box',
      'build',
      'render',
      'diff --base HEAD',
    ];
    for (const line of [...lines, 'diff --base HEAD --format json']) {
      const { code, stdout, stderr } = await text(line);
      expect(code, stderr).toBe(0);
      printed.push(stdout, stderr);
    }
    const [keyPath, key] = Object.entries(readTree(cwd)).find(([path]) => path.startsWith('.fleetwright/keys/'));
    expect(statSync(join(cwd, keyPath)).mode & 0o777).toBe(0o600);
    commitAll(cwd);
    const tracked = git(cwd, 'ls-files')
      .split('\n')
      .map((path) => readFileSync(join(cwd, path), 'utf8'));
    const everything = [...printed, ...tracked, ...Object.values(readTree(scratch))].join('\n');
    expect(everything).toContain('box-secret-values');
    // The key's fourth line holds its secret seed.
    for (const part of [key.split('\n')[4], btoa(key).slice(340, 400), 'PRIVATE KEY'])
      expect(everything).not.toContain(part);

    rmSync(join(cwd, '.fleetwright'), { recursive: true });
    expect(await text('build --check')).toMatchObject({ code: 0 });
  });

  it('shows an edit to an app on every instance, in diff', async () => {
    const { cwd, json } = example();
    await json('app install notes --id wiki --namespace wiki --set network=Private --set subdomain=wiki');
    commitAll(cwd);
    editFile(cwd, 'apps/notes.cue', '2.4.0', '2.5.0');
    const { changes } = await json('diff --base HEAD');
    expect(changes.map(({ action, kind, namespace, name }) => `${action} ${kind} ${namespace}/${name}`).sort()).toEqual(
      ['update HelmRelease acme-notes/notes', 'update HelmRelease wiki/notes'],
    );
  });

  it('is covered by render, check, graph and images', async () => {
    const { json, text } = example();
    const rendered = (await json('render')).clusters[0].kustomizations.flatMap(({ objects }) => objects);
    expect(rendered.filter(({ kind }) => kind === 'HelmRelease')).toHaveLength(5);
    expect(await json('check')).toMatchObject({ code: 0 });
    expect((await text('graph')).stdout).toContain('auth-proxy');
    expect((await json('images list --rendered')).images.map(({ image }) => image)).toContain(
      'registry.example.com/apps/notes:2.4.0',
    );
  });

  it('only warns of a chart source that no environment declares', async () => {
    const { json } = example();
    await json('env create bare --domain bare.example.com');
    await json('app install notes --env bare --set network=Public --set subdomain=wiki');
    const { code, diagnostics } = await json('check');
    expect(diagnostics).toContainEqual(expect.objectContaining({ code: 'missing-source', severity: 'warning' }));
    expect(code).toBe(0);
  });

  it.skipIf(lacks('helm'))('follows the walk-through in the docs', async () => {
    const { cwd, text } = example();
    const lines = /```console\n(.*?)\n```/s.exec(readFileSync(join(ROOT, 'docs/apps.md'), 'utf8'))[1].split('\n');
    for (const line of lines) {
      const { code, stderr } = await text(line.replace('fleetwright ', ''));
      expect(code, `${line}\n${stderr}`).toBe(0);
    }
    expect(git(cwd, 'status', '--short', '--untracked-files')).toBe('?? clusters/home/environments/staging.yaml');
  });
});
