import { delimiter } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { API_SERVER_PROGRAMS, startApiServer } from './support/api-server.js';
import { CLI, fleetwright, fleetwrightJson, run } from './support/cli.js';
import { startServer } from './support/fake-registry.js';
import { commitAll, editFile, git, tempFolder, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';
import { startRegistry } from './support/registry.js';
import {
  artifactStatus,
  closedHost,
  configMap,
  errorCodes,
  kubeconfigWith,
  messageOf,
  namespaceOn,
  newProject,
  reconcile,
  spyOnKubectl,
  template,
  volumeClaim,
  whenApplied,
} from './support/ship.js';

const SOURCE = 'kustodian-oci';
const stranger = (name, metadata) => ({
  kind: 'Kustomization',
  metadata: { name, ...metadata },
  spec: { interval: '1m', prune: true, sourceRef: { kind: 'GitRepository', name: 'other' } },
});

describe.skipIf(lacks(...API_SERVER_PROGRAMS, 'docker-registry'))('on real servers', () => {
  let east;
  let west;
  let registry;
  beforeAll(async () => {
    [east, west, registry] = await Promise.all([
      startApiServer({ context: 'east' }),
      startApiServer({ context: 'west' }),
      startRegistry(),
    ]);
  });
  afterAll(() => Promise.all([east, west, registry].map((server) => server?.stop())));

  const envWith = (...kubeconfigs) => ({
    ...east.env,
    KUBECONFIG: [east.kubeconfig, west.kubeconfig, ...kubeconfigs].join(delimiter),
  });

  /** A project whose cluster `prod`, on `east`, deploys `names`. */
  function setUp(names = ['web'], settings = {}) {
    const project = newProject(registry.host, 'east');
    const write = (...files) => writeTree(project.folder, Object.assign({}, ...files));
    const deploy = (templates) => write(project.cluster('prod', templates, settings));
    const options = (env) => ({ cwd: project.folder, env: { ...envWith(), ...env } });
    const cli = (args, env) => fleetwrightJson(args, options(env));
    write(...names.map((name) => template(name)));
    deploy(names);
    const live = namespaceOn(east, project.name);
    const apply = (args = [], env = {}) => cli(['apply', '--yes', ...args], env);
    return { ...project, write, deploy, options, cli, live, apply, text: (args) => fleetwright(args, options()) };
  }
  const actions = ({ clusters }) => Object.fromEntries(clusters[0].changes.map(({ name, action }) => [name, action]));

  /** Says as Flux would that a Kustomization holds nothing, so that it may be deleted without a flag. */
  const listAsEmpty = (live, name) => live.setStatus('Kustomization', name, { inventory: { entries: [] } });

  describe('apply', () => {
    it('creates, changes nothing the second time, and prunes only its own', async () => {
      const { apply, deploy, live, name } = setUp(['web', 'old', 'reused']);
      expect(actions(await apply())).toMatchObject({ [SOURCE]: 'created', 'web-app': 'created' });
      const everything = () => Promise.all(['Kustomization', 'OCIRepository', 'ConfigMap'].map(live.list));
      const before = await everything();
      const spy = spyOnKubectl();
      expect(new Set(Object.values(actions(await apply([], spy.env))))).toEqual(new Set(['unchanged']));
      expect(await everything()).toEqual(before);
      expect(spy.calls().map((call) => call.split(' ')[0])).toEqual(['get', 'get']);

      await live.create(stranger('theirs'));
      await live.create(stranger('copied', { annotations: { 'fleetwright/owner': `${name}/prod` } }));
      await live.remove('Kustomization', 'reused-app');
      await live.create(stranger('reused-app'));
      await listAsEmpty(live, 'old-app');
      deploy(['web']);
      expect(actions(await apply())).toMatchObject({ 'old-app': 'deleted', 'web-app': 'unchanged' });
      expect(await live.names('Kustomization')).toEqual(['copied', 'reused-app', 'theirs', 'web-app']);
    });

    it('makes the same few calls for many objects as for one, each with its context', async () => {
      const calls = async (amount) => {
        const spy = spyOnKubectl();
        expect((await setUp(Array.from({ length: amount }, (_, index) => `t${index}`)).apply([], spy.env)).code).toBe(
          0,
        );
        return spy.calls().sort();
      };
      const [one, many] = [await calls(1), await calls(30)];
      expect(many).toEqual(one);
      expect(many).toHaveLength(5);
      expect(many.filter((call) => !call.endsWith('--context=east'))).toEqual([]);
    });

    it('removes a field that left the build, and undoes an edit by hand', async () => {
      const { apply, write, live } = setUp();
      write(template('web', undefined, { substitutions: [{ name: 'a', default: '1' }] }));
      await apply();
      write(template('web'));
      await apply();
      expect((await live.get('Kustomization', 'web-app')).spec.postBuild?.substitute?.a).toBeUndefined();
      await live.patch('Kustomization', 'web-app', { spec: { interval: '1h', suspend: true } });
      await apply();
      expect((await live.get('Kustomization', 'web-app')).spec).toMatchObject({ interval: '10m', suspend: true });
    });

    it('takes over what plain kubectl applied, and keeps its pull Secret and its Namespace labels', async () => {
      const { apply, cli, live, write, deploy, name } = setUp(['web', 'other']);
      write(template('web', undefined, { namespace: { default: `${name}-web`, create: true } }));
      const { objects } = (await cli(['build', '--print'])).clusters[0];
      const find = (kind) => objects.find((object) => object.kind === kind);
      find('OCIRepository').spec.secretRef = { name: 'kustodian-oci-registry' };
      Object.assign(find('Kustomization').spec, { interval: '3m', namePrefix: 'old-' });
      find('Namespace').metadata.labels = { team: 'shop' };
      await live.ensure();
      await east.mustKubectl(['apply', '-f', '-'], {
        input: objects.map((object) => JSON.stringify(object)).join('\n'),
      });
      const uids = async () =>
        [...(await live.list('Kustomization')), ...(await live.list('OCIRepository'))].map(
          ({ metadata }) => metadata.uid,
        );
      const before = await uids();

      expect((await apply()).code).toBe(0);
      expect(await uids()).toEqual(before);
      const { spec } = await live.get('Kustomization', find('Kustomization').metadata.name);
      expect([spec.interval, spec.namePrefix]).toEqual(['10m', undefined]);

      await listAsEmpty(live, 'web-app');
      deploy(['other']);
      expect(actions(await apply())['web-app']).toBe('deleted');
      expect((await live.get('OCIRepository', SOURCE)).spec.secretRef).toEqual({ name: 'kustodian-oci-registry' });
      const { metadata } = (await east.request('GET', `/api/v1/namespaces/${name}-web`)).body;
      expect([metadata.labels.team, metadata.deletionTimestamp]).toEqual(['shop', undefined]);
    });

    it('finishes a run that was killed midway, and still prunes what that run made', async () => {
      const { apply, deploy, live, options } = setUp(['a', 'b', 'c']);
      const killer = spyOnKubectl(
        `if [ "$1" = apply ]; then grep -e '"a-app"' -e '"b-app"' | "$real" "$@" && kill -9 $PPID; exit 1; fi`,
      );
      expect((await fleetwright(['apply', '--yes'], options(killer.env))).code).toBeNull();
      expect(await live.names('Kustomization')).toEqual(['a-app', 'b-app']);

      await listAsEmpty(live, 'a-app');
      deploy(['b', 'c']);
      const beforePrune = spyOnKubectl('if [ "$1" = delete ]; then kill -9 $PPID; exit 1; fi');
      expect((await fleetwright(['apply', '--yes'], options(beforePrune.env))).code).toBeNull();
      expect(actions(await apply())).toMatchObject({ 'a-app': 'deleted', 'c-app': 'unchanged' });
      expect(await live.names('Kustomization')).toEqual(['b-app', 'c-app']);
    });

    it('gives two contexts their own objects, and notices when they are swapped', async () => {
      const { apply, write, cluster, live, name } = setUp(['web']);
      write(template('db'), cluster('edge', ['db'], { context: 'west' }));
      expect((await apply()).clusters).toMatchObject([
        { name: 'edge', state: 'applied' },
        { name: 'prod', state: 'applied' },
      ]);
      expect(await namespaceOn(west, name).names('Kustomization')).toEqual(['db-app']);

      expect(messageOf(await apply(['-c', 'edge', '--context', 'east']), 'owned-elsewhere')).toContain(
        `"${name}/prod"`,
      );
      expect(errorCodes(await apply(['--context', 'east']))).toEqual(['ambiguous-context']);
      expect(await live.names('Kustomization')).toEqual(['web-app']);
      expect((await apply(['-c', 'edge', '--context', 'east', '--take-over'])).code).toBe(0);
      expect(await live.names('Kustomization')).toEqual(['db-app', 'web-app']);
    });

    it('refuses two clusters that would overwrite each other, but lets two projects share a server', async () => {
      const { apply, write, cluster, live, name } = setUp(['web']);
      write(cluster('twin', ['web']));
      expect(errorCodes(await apply())).toEqual(['same-server']);
      expect(await live.names('Kustomization')).toEqual([]);

      await apply(['-c', 'prod']);
      const neighbour = setUp(['db'], { defaults: { flux_namespace: name, oci_repository_name: 'neighbour' } });
      expect((await neighbour.apply()).code).toBe(0);
      expect(await live.names('Kustomization')).toEqual(['db-app', 'web-app']);
    });

    it('never uses the current context', async () => {
      const { apply, text } = setUp(['web'], { context: null });
      const spy = spyOnKubectl();
      expect((await apply([], spy.env)).diagnostics).toMatchObject([
        { code: 'no-context', file: 'clusters/prod/cluster.yaml' },
      ]);
      expect(spy.calls()).toEqual([]);
      expect((await text(['apply', '--yes', '--context', ''])).code).toBe(2);
    });

    it('changes nothing in a dry run, without consent, or when the check fails', async () => {
      const { apply, cli, live, write, name } = setUp();
      await live.ensure();
      expect(await cli(['apply', '--dry-run'])).toMatchObject({ code: 0, clusters: [{ state: 'planned' }] });
      expect(errorCodes(await cli(['apply']))).toEqual(['not-confirmed']);
      write(template('web', [{ ...configMap('web'), dta: {} }]));
      expect((await apply()).code).toBe(1);
      expect([await live.names('Kustomization'), await live.names('ConfigMap')]).toEqual([[], []]);
      expect((await fetch(`${registry.url}/v2/${name}/tags/list`)).status).toBe(404);
    });

    it.skipIf(process.platform !== 'linux' || lacks('script'))('asks on a terminal', async () => {
      const { live, options } = setUp();
      const answer = (input) =>
        run('script', ['-qec', `'${process.execPath}' '${CLI}' apply`, '/dev/null'], { ...options(), input });
      expect(await answer('n\n')).toMatchObject({
        code: 1,
        stdout: expect.stringContaining('Apply to 1 cluster? [y/N]'),
      });
      expect(await live.names('Kustomization')).toEqual([]);
      expect((await answer('y\n')).code).toBe(0);
      expect(await live.names('Kustomization')).toEqual(['web-app']);
    });

    it('needs its own flag to delete data, and shows what goes', async () => {
      const { apply, deploy, write, live, text } = setUp(['web', 'db', 'charts']);
      write(template('db', [volumeClaim('orders')]));
      await apply();
      const entries = ['apps_redis_helm.toolkit.fluxcd.io_HelmRelease', 'default_charts__ConfigMap'].map((id) => ({
        id,
        v: id.includes('helm') ? 'v2' : 'v1',
      }));
      await live.setStatus('Kustomization', 'charts-app', { inventory: { entries } });
      deploy(['web']);
      const refused = await text(['apply', '--yes']);
      expect(refused.code).toBe(1);
      expect(refused.stdout).toContain('takes PersistentVolumeClaim/default/orders, which may hold data');
      expect(refused.stdout).toContain('takes ConfigMap/default/charts\n');
      expect(refused.stderr).toMatch(/and with it HelmRelease\/apps\/redis.*--allow-data-loss/s);
      expect(await live.names('Kustomization')).toHaveLength(3);
      expect((await apply(['--allow-data-loss'])).code).toBe(0);
      expect(await live.names('Kustomization')).toEqual(['web-app']);
    });

    it('takes a Kustomization to hold data until Flux has listed its objects, and then changes no cluster', async () => {
      const { apply, deploy, write, cluster, live, name } = setUp(['web', 'old', 'kept']);
      write(template('kept', undefined, { prune: false }));
      await apply();
      deploy(['web']);
      write(cluster('edge', ['web'], { context: 'west' }));
      const spy = spyOnKubectl();
      const refused = await apply([], spy.env);
      expect(refused).toMatchObject({ code: 1, artifacts: [], clusters: [{ state: 'skipped' }, { state: 'failed' }] });
      expect(errorCodes(refused)).toEqual(['data-loss']);
      expect(messageOf(refused, 'data-loss')).toMatch(/--allow-data-loss.*old-app.*Flux has not listed/);
      expect(spy.calls().filter((call) => !call.startsWith('get '))).toEqual([]);
      expect(registry.log().split(`"PUT /v2/${name}/manifests/`)).toHaveLength(2);

      await listAsEmpty(live, 'old-app');
      expect((await apply(['-c', 'prod'])).code).toBe(0);
      expect(await live.names('Kustomization')).toEqual(['web-app']);
    });

    it('guards data that Flux would prune from a Kustomization that stays, unless the cluster protects it', async () => {
      const { apply, write, name } = setUp();
      write(template('web', [configMap('web'), volumeClaim('uploads')]));
      await apply();
      write(template('web'));
      expect(messageOf(await apply(), 'data-loss')).toContain('PersistentVolumeClaim/default/uploads');
      expect(registry.log().split(`"PUT /v2/${name}/manifests/`)).toHaveLength(2);

      const claim = volumeClaim('uploads');
      claim.metadata.annotations = { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
      await east.request('POST', '/api/v1/namespaces/default/persistentvolumeclaims', claim);
      expect((await apply()).code).toBe(0);
    });

    it('does not move a shared tag under a cluster whose plan is refused', async () => {
      const oci = { tag_strategy: 'manual', tag: 'stable' };
      const { apply, write, cluster } = setUp(['web'], { oci });
      write(
        template('db', [configMap('db'), volumeClaim('shared')]),
        cluster('edge', ['db'], { context: 'west', oci }),
      );
      await apply();
      write(template('db'));
      const result = await apply();
      expect(errorCodes(result)).toEqual(['data-loss', 'shared-tag']);
      expect(result.clusters.map(({ state }) => state)).toEqual(['failed', 'failed']);
    });

    it('empties a cluster only on purpose', async () => {
      const { apply, deploy, live } = setUp();
      await apply();
      await listAsEmpty(live, 'web-app');
      deploy([]);
      expect(errorCodes(await apply(['--allow-data-loss']))).toEqual(['empty-build']);
      expect(await live.names('Kustomization')).toEqual(['web-app']);
      expect((await apply(['--allow-empty'])).code).toBe(0);
      expect(await live.names('Kustomization')).toEqual([]);
    });

    it('prunes nothing by an inventory that it cannot read', async () => {
      const { apply, deploy, live } = setUp(['web', 'old']);
      await apply();
      const [name] = await live.names('ConfigMap');
      await live.patch('ConfigMap', name, { data: { 'inventory.json': '{"apiVersion":"fleetwright/v2"}' } });
      deploy(['web']);
      expect(errorCodes(await apply())).toEqual(['bad-inventory']);
      await live.remove('ConfigMap', name);
      expect(messageOf(await apply(), 'stray-kustomization')).toContain('old-app');
      expect(await live.names('Kustomization')).toEqual(['old-app', 'web-app']);
    });

    it('reports a refused object, in a dry run too, and prunes nothing after it', async () => {
      const { apply, deploy, write, live, name } = setUp(['old']);
      await apply();
      const policies = '/apis/admissionregistration.k8s.io/v1/validatingadmissionpolic';
      const rule = {
        apiGroups: ['kustomize.toolkit.fluxcd.io'],
        apiVersions: ['*'],
        operations: ['CREATE'],
        resources: ['kustomizations'],
      };
      const validations = [
        { expression: "!object.metadata.name.startsWith('banned')", message: 'not on this cluster' },
      ];
      await east.request('POST', `${policies}ies`, {
        metadata: { name },
        spec: { matchConstraints: { resourceRules: [rule] }, validations },
      });
      await east.request('POST', `${policies}ybindings`, {
        metadata: { name },
        spec: { policyName: name, validationActions: ['Deny'] },
      });
      let probes = 0;
      const isEnforced = () =>
        live.create(stranger(`banned-${probes++}`)).then(
          () => false,
          () => true,
        );
      await vi.waitUntil(isEnforced, { timeout: 60_000, interval: 200 });

      await listAsEmpty(live, 'old-app');
      write(template('banned'));
      deploy(['banned']);
      for (const args of [['--dry-run'], []])
        expect(messageOf(await apply(args), 'cluster-refused')).toMatch(/banned-app.*not on this cluster/);
      expect(await live.names('Kustomization')).toContain('old-app');
    });

    it('says why each cluster could not be reached, and applies the others', async () => {
      const { apply, write, cluster, live } = setUp();
      const silent = await startServer(() => undefined);
      const kubeconfigs = [
        kubeconfigWith('down', { server: `https://${await closedHost()}` }),
        kubeconfigWith('expired', { server: east.url, 'insecure-skip-tls-verify': true }),
        kubeconfigWith('silent', { server: silent.url }),
      ];
      write(...['down', 'expired', 'silent', 'typo'].map((name) => cluster(name, ['web'], { context: name })));
      const result = await apply(['-c', 'down', '-c', 'expired', '-c', 'typo', '-c', 'prod'], envWith(...kubeconfigs));
      const hung = await apply(['-c', 'silent', '--request-timeout', '2s'], envWith(...kubeconfigs));
      silent.stop();
      expect([result.code, hung.code]).toEqual([1, 1]);
      expect([...result.diagnostics, ...hung.diagnostics].map(({ code, clusters }) => [code, ...clusters])).toEqual([
        ['cluster-unreachable', 'down'],
        ['cluster-login', 'expired'],
        ['unknown-context', 'typo'],
        ['cluster-timeout', 'silent'],
      ]);
      expect(await live.names('Kustomization')).toEqual(['web-app']);
    });

    it('checks with the objects that it is told to assume', async () => {
      const { apply, write } = setUp();
      const theirs = stranger('theirs', { namespace: 'default' });
      const source = { kind: 'GitRepository', metadata: { name: 'other', namespace: 'default' } };
      write(template('web', [{ apiVersion: 'kustomize.toolkit.fluxcd.io/v1', ...theirs }]), {
        'held.yaml': {
          apiVersion: 'source.toolkit.fluxcd.io/v1',
          ...source,
          spec: { url: 'https://example.com/other' },
        },
      });
      expect(errorCodes(await apply())).toEqual(['missing-source']);
      expect(errorCodes(await apply(['--assume', 'held.yaml']))).toEqual([]);
    });

    it('applies nothing if the push fails', async () => {
      const { apply, live } = setUp(['web'], { oci: { registry: await closedHost() } });
      expect(errorCodes(await apply())).toEqual(['registry-unreachable']);
      expect(await live.names('OCIRepository')).toEqual([]);
    });

    it('rolls back to a revision, whatever the working tree holds', async () => {
      const { apply, write, deploy, live, folder } = setUp(['web'], { oci: { tag_strategy: 'git-sha' } });
      const first = commitAll(folder);
      const { artifacts } = await apply();
      write(template('db'));
      deploy(['web', 'db']);
      const second = commitAll(folder);
      await apply();
      expect((await live.get('OCIRepository', SOURCE)).spec.ref).toEqual({ tag: `sha1-${second.slice(0, 7)}` });

      await listAsEmpty(live, 'db-app');
      write({ 'templates/web/template.yaml': 'broken: [' });
      expect((await apply(['--revision', 'HEAD~1'])).artifacts).toMatchObject([
        { action: 'unchanged', digest: artifacts[0].digest },
      ]);
      expect((await live.get('OCIRepository', SOURCE)).spec.ref).toEqual({ tag: `sha1-${first.slice(0, 7)}` });
      expect(await live.names('Kustomization')).toEqual(['web-app']);
      expect(errorCodes(await apply(['--revision', 'nowhere']))).toEqual(['unknown-revision']);
    });

    it('leaves a git cluster to its root Kustomization', async () => {
      const { apply, live, write, name } = setUp(['web'], { git: { owner: 'acme', repository: 'fleet' } });
      await apply();
      const labels = { 'kustomize.toolkit.fluxcd.io/name': 'root', 'kustomize.toolkit.fluxcd.io/namespace': name };
      await live.patch('Kustomization', 'web-app', { metadata: { labels } });
      write(template('web', undefined, { timeout: '9m' }));
      expect(await apply()).toMatchObject({ code: 0, diagnostics: [{ code: 'applied-by-flux' }] });
      expect((await live.get('Kustomization', 'web-app')).spec.timeout).toBe('5m');
    });
  });

  describe('apply --wait', () => {
    it('goes on to the next cluster only when the last is ready', async () => {
      const { apply, write, cluster, live, name } = setUp();
      const later = namespaceOn(west, name);
      write(cluster('edge', ['web'], { context: 'west' }));
      const rollout = apply(['-c', 'prod', '-c', 'edge', '--wait', '--timeout', '90s']);
      await whenApplied(live);
      expect(await later.names('Kustomization')).toEqual([]);
      await reconcile(live);
      await whenApplied(later);
      await reconcile(later);
      expect(await rollout).toMatchObject({
        code: 0,
        clusters: [
          { name: 'prod', state: 'ready' },
          { name: 'edge', state: 'ready' },
        ],
      });

      write(template('web', [configMap('changed')]));
      expect(messageOf(await apply(['-c', 'prod', '--wait', '--timeout', '1s']), 'wait-timeout')).toContain(
        'it is still at prod@',
      );
    });

    it('stops at the first failure', async () => {
      const { apply, write, cluster, live, name } = setUp();
      write(cluster('edge', ['web'], { context: 'west' }));
      const rollout = apply(['-c', 'prod', '-c', 'edge', '--wait', '--timeout', '90s']);
      await whenApplied(live);
      await live.setStatus('Kustomization', 'web-app', { ready: 'False', reason: 'BuildFailed', message: 'no luck' });
      const result = await rollout;
      expect(result).toMatchObject({
        code: 1,
        clusters: [{ state: 'failed' }, { state: 'skipped' }],
        artifacts: [{ tag: 'prod' }],
      });
      expect(messageOf(result, 'not-ready')).toContain('web-app failed (BuildFailed): no luck');
      expect(await namespaceOn(west, name).names('Kustomization')).toEqual([]);
    });
  });

  describe('status', () => {
    it('names the root cause of a chain of waiting dependencies', async () => {
      const { apply, write, live, text, name } = setUp(['db', 'api', 'web']);
      write(
        template('api', undefined, { depends_on: ['db/app'] }),
        template('web', undefined, { depends_on: ['api/app'] }),
      );
      await apply();
      await reconcile(live);
      await live.setStatus('Kustomization', 'db-app', {
        ready: 'False',
        reason: 'BuildFailed',
        message: 'disk \u001b[2Jfull',
      });
      for (const waiting of ['api-app', 'web-app'])
        await live.setStatus('Kustomization', waiting, { ready: 'False', reason: 'DependencyNotReady' });
      const { code, stdout } = await text(['status']);
      expect(code).toBe(1);
      expect(stdout).toMatch(/^prod +failed +1\/4 +prod@sha256:\w{12} +current$/m);
      expect(stdout).toContain(
        `failed: Kustomization/${name}/db-app\n    BuildFailed: disk \\u001b[2Jfull\n    root cause of: Kustomization/${name}/api-app, Kustomization/${name}/web-app\n`,
      );
    });

    it('tells whether a cluster runs what the working tree builds', async () => {
      const { apply, write, deploy, live, cli, folder, name } = setUp(['web', 'db'], {
        oci: { tag_strategy: 'git-sha' },
      });
      const status = async () => (await cli(['status'])).clusters[0];
      write(template('web', undefined, { substitutions: [{ name: 'a', default: '1' }] }));
      commitAll(folder);
      expect(await status()).toMatchObject({ state: 'unapplied', build: 'outdated' });
      await apply();
      expect(await status()).toMatchObject({ state: 'progressing', build: 'unknown' });
      await reconcile(live);
      commitAll(folder, 'Change no manifest');
      expect(await status()).toMatchObject({ state: 'ready', build: 'current', differences: [] });

      write(template('web'));
      deploy(['web']);
      expect((await status()).differences).toEqual([
        `OCIRepository/${name}/${SOURCE} holds other files`,
        `Kustomization/${name}/web-app differs`,
        `Kustomization/${name}/db-app has left the build`,
      ]);
    });

    it("compares a git cluster's commit with the working tree", async () => {
      const { apply, live, cli, folder } = setUp(['web'], { git: { owner: 'acme', repository: 'fleet' } });
      const revision = `main@sha1:${commitAll(folder)}`;
      await apply();
      await live.setStatus('GitRepository', SOURCE, artifactStatus(revision));
      await live.setStatus('Kustomization', 'web-app', { lastAppliedRevision: revision });
      writeTree(folder, { 'README.md': 'Unrelated' });
      expect(await cli(['status'])).toMatchObject({ code: 0, clusters: [{ state: 'ready', build: 'current' }] });
      editFile(folder, 'templates/web/app/0.yaml', 'hello', 'bye');
      expect((await cli(['status'])).clusters[0].build).toBe('outdated');
    });

    const url = 'https://git.example.com/acme/fleet';
    const buildOf = async ({ cli }) => (await cli(['status'])).clusters[0].build;
    const fluxObject = (apiVersion, kind, { name: namespace }, spec) => ({
      apiVersion,
      kind,
      metadata: { name: 'inner', namespace },
      spec: { interval: '1m', ...spec },
    });
    const inner = (project, path, kind, name) =>
      fluxObject('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', project, {
        prune: true,
        path,
        sourceRef: { kind, name },
      });
    async function runCommit({ apply, live, folder }) {
      const revision = `main@sha1:${commitAll(folder)}`;
      git(folder, 'tag', 'v1');
      expect(errorCodes(await apply())).toEqual([]);
      for (const name of await live.names('GitRepository'))
        await live.setStatus('GitRepository', name, artifactStatus(revision));
      for (const name of await live.names('Kustomization'))
        await live.setStatus('Kustomization', name, { lastAppliedRevision: revision });
    }

    it('sees any setting that has left the build', async () => {
      const project = setUp();
      const flux = { images: [{ name: 'a', newTag: '2' }], namePrefix: 'p-', serviceAccountName: 'a', force: true };
      project.deploy([{ name: 'web', flux }]);
      await project.apply();
      await reconcile(project.live);
      expect(await buildOf(project)).toBe('current');
      for (const field of Object.keys(flux)) {
        project.deploy([{ name: 'web', flux: { ...flux, [field]: undefined } }]);
        expect([field, await buildOf(project)]).toEqual([field, 'outdated']);
      }
    });

    it("compares a pinned cluster's own manifests with the branch", async () => {
      const project = setUp(['web'], { git: { url, tag: 'v1' }, kustomizations: [{ name: 'own', path: './own' }] });
      project.write({ 'clusters/prod/own/a.yaml': configMap('own') });
      await runCommit(project);
      editFile(project.folder, 'templates/web/app/0.yaml', 'hello', 'bye');
      expect(await buildOf(project)).toBe('current');
      editFile(project.folder, 'clusters/prod/own/a.yaml', 'hello', 'bye');
      expect((await project.cli(['status'])).clusters[0].differences).toEqual([
        `GitRepository/${project.name}/${SOURCE}-branch holds other files`,
      ]);
    });

    it("does not take another source's tag for the cluster's pin", async () => {
      const project = setUp(['web'], { git: { url } });
      project.write({ 'held/a.yaml': configMap('held') });
      commitAll(project.folder);
      git(project.folder, 'tag', 'v0');
      const held = fluxObject('source.toolkit.fluxcd.io/v1', 'GitRepository', project, { url, ref: { tag: 'v0' } });
      project.write(template('web', [held, inner(project, './held', 'GitRepository', 'inner')]));
      await runCommit(project);
      expect(await buildOf(project)).toBe('current');
    });

    it('sees an edit to a chart in the repository', async () => {
      const project = setUp(['web'], { git: { url } });
      const chart = { spec: { chart: './chart', sourceRef: { kind: 'GitRepository', name: SOURCE } } };
      project.write(template('web', [fluxObject('helm.toolkit.fluxcd.io/v2', 'HelmRelease', project, { chart })]), {
        'chart/Chart.yaml': { apiVersion: 'v2', name: 'chart', version: '1.0.0' },
      });
      await runCommit(project);
      expect(await buildOf(project)).toBe('current');
      editFile(project.folder, 'chart/Chart.yaml', '1.0.0', '1.1.0');
      expect(await buildOf(project)).toBe('outdated');
    });

    it('finds the files of the artifact as apply does, with what the settings assume', async () => {
      const project = setUp();
      const reader = inner(project, './by-site/${site}', 'OCIRepository', SOURCE);
      const flux = { substituteFrom: [{ kind: 'ConfigMap', name: 'site' }] };
      project.write(template('web', [reader], { flux }), {
        'by-site/north/a.yaml': configMap('north'),
        'site.yaml': { ...configMap('site', { site: 'north' }), metadata: { name: 'site', namespace: project.name } },
        'fleetwright.yaml': { apiVersion: 'fleetwright/v1', kind: 'Settings', spec: { assume: ['site.yaml'] } },
      });
      expect(errorCodes(await project.apply())).toEqual([]);
      await reconcile(project.live);
      expect(await buildOf(project)).toBe('current');
    });
  });

  // Last, since it takes Flux out of `west`.
  it('needs only the parts of Flux that the build uses, and says how to install them', async () => {
    const { apply } = setUp(['web'], { context: 'west' });
    const withoutCache = { KUBECACHEDIR: tempFolder() };
    await west.mustKubectl(['delete', 'crd', 'helmreleases.helm.toolkit.fluxcd.io']);
    expect((await apply([], withoutCache)).code).toBe(0);
    await west.mustKubectl(['delete', 'crd', 'kustomizations.kustomize.toolkit.fluxcd.io']);
    expect((await apply()).diagnostics).toMatchObject([
      { code: 'flux-missing', hint: expect.stringContaining('flux install') },
    ]);
  });
});
