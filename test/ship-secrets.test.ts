import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { API_SERVER_PROGRAMS, startApiServer } from './support/api-server.js';
import { fleetwright, fleetwrightJson } from './support/cli.js';
import { readTree, tempCopy, tempFolder, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';
import { dockerEnv, startRegistry } from './support/registry.js';
import { fakeOnePassword, startFakeDoppler } from './support/secret-stores.js';
import {
  closedHost,
  errorCodes,
  messageOf,
  namespaceOn,
  newProject,
  resource,
  spyOnKubectl,
  template,
} from './support/ship.js';

const REF = 'op://prod/db/password';
const fromOnePassword = (more) => ({ type: '1password', name: 'password', ref: REF, ...more });
const fromDoppler = (name, secret) => ({ type: 'doppler', name, project: 'shop', config: 'prd', secret });
const secretWith = (fields) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'app', namespace: 'default' },
  ...fields,
});
const usesAll = (substitutions) =>
  template(
    'web',
    [secretWith({ stringData: Object.fromEntries(substitutions.map(({ name }) => [name, `\${${name}}`])) })],
    { substitutions },
  );
const decoded = ({ data }) =>
  Object.fromEntries(Object.entries(data).map(([key, value]) => [key, Buffer.from(value, 'base64').toString()]));

async function doppler(secrets, intercept) {
  const server = await startFakeDoppler({ 'shop/prd': secrets }, intercept);
  onTestFinished(() => server.stop());
  return server;
}

describe('secrets check', () => {
  function check(files, env, clusters = ['prod']) {
    const project = newProject('127.0.0.1');
    writeTree(project.folder, Object.assign({}, files, ...clusters.map((name) => project.cluster(name, ['web']))));
    return fleetwrightJson(['secrets', 'check'], { cwd: project.folder, env });
  }

  it('says which references resolve, asks for each once, and prints no value', async () => {
    const op = fakeOnePassword({ [REF]: 'MARKED-op' });
    const store = await doppler({ KEY: 'MARKED-doppler' });
    const substitutions = [
      fromOnePassword(),
      fromOnePassword({ name: 'gone', ref: 'op://prod/db/gone', default: 'x' }),
      fromDoppler('key', 'KEY'),
      fromDoppler('odd', 'constructor'),
    ];
    const result = await check(usesAll(substitutions), { ...op.env, ...store.env }, ['a', 'b']);
    expect(result.references.map(({ reference, resolves, clusters }) => [reference, resolves, ...clusters])).toEqual([
      [REF, true, 'a', 'b'],
      ['op://prod/db/gone', false, 'a', 'b'],
      ['Doppler shop/prd/KEY', true, 'a', 'b'],
      ['Doppler shop/prd/constructor', false, 'a', 'b'],
    ]);
    expect(result).toMatchObject({
      code: 1,
      diagnostics: [{ file: 'templates/web/template.yaml' }, { clusters: ['a', 'b'] }],
    });
    expect([op.calls().length, store.requests.length]).toEqual([2, 1]);
    expect(JSON.stringify(result)).not.toContain('MARKED');
  });

  it('refuses the values that Flux would damage, and only those', async () => {
    const damaged = {
      comment: 'MARKED #def',
      lines: 'MARKED\nb',
      number: '0123',
      word: 'yes',
      broken: 'MARKED: b: c',
      list: '[MARKED]',
      spaced: 'MARKED ',
    };
    const whole = { plain: 'p4$$w0rd!&*', inner: 'a#b', encoded: 'YQpi', port: '5432', sliced: 'abc #def' };
    const values = { ...damaged, ...whole };
    const stringData = Object.fromEntries(
      [...Object.keys(damaged), 'plain', 'inner'].map((name) => [name, `\${${name}}`]),
    );
    const objects = [
      secretWith({ stringData: { ...stringData, sliced: '${sliced%% *}' }, data: { encoded: '${encoded}' } }),
      {
        apiVersion: 'v1',
        kind: 'Service',
        metadata: { name: 'db', namespace: 'default' },
        spec: { ports: [{ port: '${port}' }] },
      },
    ];
    const substitutions = Object.keys(values).map((name) => fromDoppler(name, name));
    const result = await check(template('web', objects, { substitutions }), (await doppler(values)).env);
    expect(
      result.diagnostics.map(({ message }) => /in stringData\.(\w+) of Secret\/default\/app/.exec(message)?.[1]),
    ).toEqual(Object.keys(damaged));
    expect(result.diagnostics[0]).toMatchObject({
      code: 'secret-damaged',
      file: 'templates/web/app/0.yaml',
      hint: expect.stringContaining('base64'),
    });
    expect(JSON.stringify(result)).not.toContain('MARKED');
  });
});

describe.skipIf(lacks(...API_SERVER_PROGRAMS, 'docker-registry'))('on a real API server', () => {
  let server;
  let registry;
  beforeAll(async () => {
    [server, registry] = await Promise.all([startApiServer(), startRegistry()]);
  });
  afterAll(() => Promise.all([server?.stop(), registry?.stop()]));

  function setUp(files, settings) {
    const project = newProject(registry.host, server.context);
    const write = (more) => writeTree(project.folder, more);
    const cli = (args, env) => fleetwrightJson(args, { cwd: project.folder, env: { ...server.env, ...env } });
    write({ ...files, ...project.cluster('prod', ['web'], settings) });
    return {
      ...project,
      write,
      cli,
      sync: (env, ...args) => cli(['secrets', 'sync', ...args], env),
      live: namespaceOn(server, project.name),
    };
  }

  describe('secrets sync', () => {
    it.each([
      ['secrets', 'sync'],
      ['apply', '--yes'],
    ])('%s %s brings each secret to its Secret, and nowhere else', async (...args) => {
      const namespace = `tokens-${args[0]}`;
      const secrets = [
        { name: 'api', namespace, env_var: 'API_TOKEN' },
        { name: 'api', namespace, key: 'other', env_var: 'OTHER' },
      ];
      const { folder, live } = setUp(usesAll([fromOnePassword(), fromDoppler('key', 'KEY')]), { secrets });
      const [op, store, spy] = [
        fakeOnePassword({ [REF]: 'MARKED-op' }),
        await doppler({ KEY: 'MARKED-doppler' }),
        spyOnKubectl(),
      ];
      const scratch = tempFolder();
      const env = {
        ...{ ...server.env, ...op.env, ...store.env, ...spy.env },
        ...{
          API_TOKEN: 'MARKED-env',
          OTHER: 'MARKED\nlines',
          REGISTRY_USERNAME: 'robot',
          REGISTRY_TOKEN: 'MARKED-pull',
        },
        ...{ HOME: scratch, TMPDIR: scratch, FLEETWRIGHT_CACHE_DIR: scratch, KUBECACHEDIR: scratch },
      };
      const result = await fleetwright(args, { cwd: folder, env });
      expect(result).toMatchObject({ code: 0 });

      const written = [
        await live.get('Secret', 'web-app-secrets'),
        await namespaceOn(server, namespace).get('Secret', 'api'),
        await live.get('Secret', 'kustodian-oci-registry'),
      ];
      expect(written.slice(0, 2).map(decoded)).toEqual([
        { password: 'MARKED-op', key: 'MARKED-doppler' },
        { token: 'MARKED-env', other: 'MARKED\nlines' },
      ]);
      expect(JSON.parse(decoded(written[2])['.dockerconfigjson']).auths[registry.host].auth).toBe(
        btoa('robot:MARKED-pull'),
      );
      for (const { metadata } of written) expect(metadata.labels['reconcile.fluxcd.io/watch']).toBe('Enabled');

      const objects = await Promise.all(['Kustomization', 'OCIRepository', 'ConfigMap'].map(live.list));
      if (args[0] === 'apply') expect(objects[1][0].spec.secretRef).toEqual({ name: 'kustodian-oci-registry' });
      const elsewhere = [
        result,
        spy.calls(),
        op.calls(),
        readTree(folder),
        readTree(scratch),
        objects,
        written.map(({ metadata }) => metadata),
      ];
      expect(JSON.stringify(elsewhere)).not.toMatch(new RegExp(`MARKED|${btoa('MARKED')}`));
    });

    it('uses a default only where there is nothing to lose, and leaves a Secret as it was in an outage', async () => {
      const { sync, cli, live } = setUp(usesAll([fromOnePassword({ default: 'changeme' }), fromDoppler('key', 'KEY')]));
      const down = fakeOnePassword({}, 'You are not currently signed in.').env;
      const up = fakeOnePassword({ [REF]: 'real' }).env;
      const store = await doppler({ KEY: 'one' });
      expect(await sync({ ...down, ...store.env })).toMatchObject({
        code: 0,
        diagnostics: [{ code: 'secret-default' }],
      });
      expect(decoded(await live.get('Secret', 'web-app-secrets')).password).toBe('changeme');
      await sync({ ...up, ...store.env });
      const before = await live.get('Secret', 'web-app-secrets');
      expect(decoded(before)).toEqual({ password: 'real', key: 'one' });

      const rotated = await doppler({ KEY: 'two' });
      const closed = { ...store.env, DOPPLER_API_HOST: `http://${await closedHost()}` };
      for (const result of [
        await sync({ ...down, ...rotated.env }),
        await cli(['apply', '--yes'], { ...up, ...closed }),
      ]) {
        expect([result.code, errorCodes(result)]).toEqual([1, ['secret-unavailable']]);
      }
      expect(await live.names('Kustomization')).toEqual([]);
      expect((await cli(['apply', '--yes', '--skip-secrets'], { ...down, ...closed })).code).toBe(0);
      expect((await sync({ ...up, ...rotated.env }, '--dry-run')).clusters[0].changes).toMatchObject([
        { action: 'configured' },
      ]);
      expect(await live.get('Secret', 'web-app-secrets')).toEqual(before);
    });

    it.skipIf(lacks('cue'))(
      "brings apps' keys to their Secrets, and keeps a generated one that is not on this machine",
      async () => {
        const cwd = tempCopy('examples/apps');
        const op = fakeOnePassword({ 'op://platform/uploads-host-key/private-key': 'MARKED\nkey' });
        const cli = (...args) => fleetwrightJson(args, { cwd, env: { ...server.env, ...op.env } });
        const install = ['app', 'install', 'dropbox', '--id', 'own', '--namespace', 'own', '--set', 'network=Private'];
        expect(await cli(...install)).toMatchObject({ code: 0 });
        expect(await cli('apply', '--yes', '--context', server.context)).toMatchObject({ code: 0 });
        const secrets = async () =>
          (await Promise.all(['acme-dropbox', 'own'].map((name) => namespaceOn(server, name).list('Secret')))).flat();
        const before = await secrets();
        const [referenced, generated] = before.map((secret) => Object.values(decoded(secret)).join());
        expect(referenced).toContain(btoa('MARKED\nkey'));
        expect(generated).toContain(btoa('-----BEGIN OPENSSH PRIVATE KEY---'));
        expect((await cli('status', '--context', server.context)).clusters[0].differences).toEqual([]);

        writeTree(cwd, { '.fleetwright': null, 'clusters/home/apps/metrics.yaml': null });
        const again = await cli('apply', '--yes', '--context', server.context);
        expect(messageOf(again, 'secret-kept')).toContain('Secret own/');
        expect(messageOf(again, 'data-loss')).toContain('refusing to delete HelmRelease/');
        expect((await cli('secrets', 'sync', '--context', server.context)).code).toBe(0);
        expect(await secrets()).toEqual(before);
      },
    );

    it('writes no value that Flux would damage', async () => {
      const { sync, live } = setUp(usesAll([fromOnePassword()]));
      expect(errorCodes(await sync(fakeOnePassword({ [REF]: 'abc #def' }).env))).toEqual(['secret-damaged']);
      expect(await live.names('Secret')).toEqual([]);
    });

    it("keeps others' keys in a Secret from plain kubectl, and removes the copy in its annotation", async () => {
      const { sync } = setUp(template('web'), { secrets: [{ name: 'legacy', env_var: 'TOKEN' }] });
      const secret = {
        ...secretWith({ stringData: { token: 'old', theirs: 'kept' } }),
        metadata: { name: 'legacy', namespace: 'default' },
      };
      await server.mustKubectl(['apply', '-f', '-'], { input: JSON.stringify(secret) });
      expect(await sync({})).toMatchObject({ code: 0, diagnostics: [{ code: 'secret-kept' }] });
      await sync({ TOKEN: 'new' });
      const after = await namespaceOn(server, 'default').get('Secret', 'legacy');
      expect(decoded(after)).toEqual({ token: 'new', theirs: 'kept' });
      expect(Object.keys(after.metadata.annotations)).toEqual(['fleetwright/owner']);

      const other = setUp(template('web'), { secrets: [{ name: 'legacy', env_var: 'TOKEN' }] });
      expect((await other.sync({ TOKEN: 'new' })).code).toBe(0);
      expect(errorCodes(await other.sync({ TOKEN: 'staging' }))).toEqual(['owned-elsewhere']);
      expect(await namespaceOn(server, 'default').get('Secret', 'legacy')).toEqual(after);
    });

    it("never makes the pull Secret from the user's own login, from half a login, or for two registries", async () => {
      const { sync, live, write, cluster } = setUp(template('web'));
      const own = { ...dockerEnv({ auths: { [registry.host]: { auth: btoa('me:mine') } } }), GITHUB_TOKEN: 'mine' };
      expect((await sync(own)).code).toBe(0);
      expect(messageOf(await sync({ REGISTRY_TOKEN: 'token' }), 'secret-unavailable')).toContain('REGISTRY_USERNAME');
      write(cluster('edge', ['web'], { oci: { registry: await closedHost() } }));
      expect(errorCodes(await sync({ REGISTRY_USERNAME: 'robot', REGISTRY_TOKEN: 'token' }))).toEqual([
        'ambiguous-registry',
      ]);
      expect(await live.names('Secret')).toEqual([]);
    });
  });

  describe('nodes sync', () => {
    const node = (name, spec) => ({
      [`clusters/prod/nodes/${name}.yaml`]: resource(
        'Node',
        { name, cluster: 'prod' },
        { role: 'worker', address: name, ...spec },
      ),
    });
    const read = async (name) => (await server.request('GET', `/api/v1/nodes/${name}`)).body;
    const join = (name, labels, taints) =>
      server.request('POST', '/api/v1/nodes', { metadata: { name, labels }, spec: { taints } });

    it("sets and removes its own labels, taints and annotations, and leaves others' alone", async () => {
      await join('a.example', { theirs: 'x', 'kustodian.io/rack': 'theirs', 'example.com/both': 'y' }, [
        { key: 'theirs', effect: 'NoSchedule' },
      ]);
      const before = await read('a.example');
      const marks = {
        labels: { gpu: true, 'example.com/both': 'y' },
        annotations: { note: 'hi' },
        taints: [{ key: 'gpu', value: 'a100', effect: 'NoSchedule' }],
      };
      const { cli, write } = setUp({
        ...template('web'),
        ...node('a.example', marks),
        ...node('control', { role: 'controller' }),
      });
      expect((await cli(['nodes', 'sync', '--dry-run'])).clusters[0].nodes[0].changes).toHaveLength(3);
      expect(await read('a.example')).toEqual(before);

      expect((await cli(['nodes', 'sync'])).code).toBe(0);
      const synced = await read('a.example');
      expect(synced.metadata).toMatchObject({
        labels: { ...before.metadata.labels, 'kustodian.io/gpu': 'true' },
        annotations: { note: 'hi' },
      });
      expect(synced.spec.taints).toEqual([...before.spec.taints, ...marks.taints]);
      await cli(['nodes', 'sync']);
      expect(await read('a.example')).toEqual(synced);
      expect(errorCodes(await setUp({ ...template('web'), ...node('a.example') }).cli(['nodes', 'sync']))).toEqual([
        'owned-elsewhere',
      ]);

      write(node('a.example'));
      await cli(['nodes', 'sync']);
      const { metadata, spec } = await read('a.example');
      expect([metadata.labels, metadata.annotations, spec]).toEqual([before.metadata.labels, undefined, before.spec]);
    });

    it('keeps a taint that arrives while it works, and reports a node that has not joined', async () => {
      await join('b');
      const { cli } = setUp({ ...template('web'), ...node('b', { labels: { disk: 'ssd' } }), ...node('late') });
      const racer = spyOnKubectl(
        'if [ "$1" = replace ]; then "$real" --context=test taint --overwrite node b raced=1:NoSchedule; fi',
      );
      const result = await cli(['nodes', 'sync'], racer.env);
      expect([result.code, errorCodes(result)]).toEqual([1, ['node-missing']]);
      const { metadata, spec } = await read('b');
      expect([metadata.labels['kustodian.io/disk'], spec.taints.some(({ key }) => key === 'raced')]).toEqual([
        'ssd',
        true,
      ]);
    });
  });
});
