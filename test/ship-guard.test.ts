import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { objectName } from '../src/diff/format/present.js';
import { diff } from '../src/library.js';
import { planApply } from '../src/ship/apply.js';
import { openWorkspace } from '../src/workspace/workspace.js';
import { API_SERVER_PROGRAMS, startApiServer } from './support/api-server.js';
import { fleetwright, fleetwrightJson } from './support/cli.js';
import { commitAll, git, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';
import { startRegistry } from './support/registry.js';
import {
  artifactStatus,
  configMap,
  errorCodes,
  messageOf,
  namespaceOn,
  newProject,
  reconcile,
  template,
  volumeClaim,
  whenApplied,
} from './support/ship.js';

const GIT = { git: { url: 'https://git.example.com/acme/fleet' } };
const CLAIM = 'PersistentVolumeClaim/default/orders';

const release = (releaseName) => ({
  apiVersion: 'helm.toolkit.fluxcd.io/v2',
  kind: 'HelmRelease',
  metadata: { name: 'pg', namespace: 'default' },
  spec: { interval: '1h', releaseName, chartRef: { kind: 'OCIRepository', name: 'pg' } },
});
const chart = {
  apiVersion: 'source.toolkit.fluxcd.io/v1',
  kind: 'OCIRepository',
  metadata: { name: 'pg', namespace: 'default' },
  spec: { interval: '1h', url: 'oci://charts.example.com/pg' },
};
const claimWith = (name, mode) => ({ ...volumeClaim(name), spec: { ...volumeClaim(name).spec, accessModes: [mode] } });
const database = {
  apiVersion: 'postgresql.cnpg.io/v1',
  kind: 'Cluster',
  metadata: { name: 'ledger', namespace: 'default' },
  spec: { instances: 3, storage: { size: '500Gi' } },
};

describe.skipIf(lacks(...API_SERVER_PROGRAMS, 'docker-registry'))('on real servers', () => {
  let server;
  let registry;
  beforeAll(async () => {
    [server, registry] = await Promise.all([startApiServer({ context: 'east' }), startRegistry()]);
    for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value);
  });
  afterAll(() => Promise.all([server?.stop(), registry?.stop()]));

  function setUp(...files) {
    const project = newProject(registry.host, 'east');
    const write = (...more) => writeTree(project.folder, Object.assign({}, ...more));
    const options = { cwd: project.folder };
    write(...files);
    return {
      ...project,
      write,
      live: namespaceOn(server, project.name),
      json: (...args) => fleetwrightJson(args, options),
      text: (...args) => fleetwright(args, options),
      pushes: () => registry.log().split(`"PUT /v2/${project.name}/manifests/`).length - 1,
    };
  }

  describe('apply', () => {
    it('shows what changes from what the cluster runs, committed or not, and needs each danger allowed', async () => {
      const { write, cluster, json, text, pushes } = setUp(template('db', [configMap('db'), release('one'), chart]));
      write(cluster('prod', ['db']));
      expect((await json('apply', '--yes')).workloads.summary).toMatchObject({ created: 5, dangers: 0 });

      write(template('db', [configMap('db', { greeting: 'hi' }), release('two'), chart]));
      const refused = await text('apply', '--yes', '--allow', 'HelmRelease/default/other');
      expect(refused.stdout).toMatch(/danger\[release-reinstalled\].*data\.greeting: hello → hi/s);
      expect(refused.stderr).toMatch(/error\[data-loss\].*--allow HelmRelease\/default\/pg/s);
      expect(refused.stderr).toContain('HelmRelease/default/other');
      expect([refused.code, pushes()]).toEqual([1, 1]);

      const allowed = await json('apply', '--yes', '--allow', 'HelmRelease/default/pg');
      expect([allowed.code, pushes()]).toEqual([0, 2]);
      expect(allowed.workloads.changes[0].risks).toMatchObject([{ severity: 'danger', accepted: true }]);
      expect(await json('apply', '--yes')).toMatchObject({ code: 0, workloads: { changes: [] } });
    });

    it('says when the running revision is not at hand, and guards a git cluster by its inventory', async () => {
      const substitutions = [{ name: 'claim', default: 'orders' }];
      const { write, cluster, json, live } = setUp(template('db', [volumeClaim(`\${claim}`)], { substitutions }));
      write(cluster('prod', ['db'], GIT));
      await json('apply', '--yes');
      await live.setStatus('GitRepository', 'kustodian-oci', artifactStatus(`main@sha1:${'a'.repeat(40)}`));
      write(cluster('prod', ['db'], { ...GIT, values: { claim: 'other' } }));
      const refused = await json('apply', '--yes');
      expect(messageOf(refused, 'revision-unknown')).toContain('this clone lacks aaaa');
      expect(refused.workloads.summary.incomplete).toEqual(['prod']);
      expect([errorCodes(refused), messageOf(refused, 'data-loss')]).toEqual([
        ['data-loss'],
        expect.stringContaining(CLAIM),
      ]);
      expect((await json('apply', '--yes', '--allow', CLAIM)).code).toBe(0);
    });

    it('does not show a secret that the build has changed or dropped', async () => {
      const substitutions = [{ type: '1password', name: 'token', ref: 'op://vault/item/token' }];
      const withToken = template('web', [configMap('web', { token: `\${token}` })], { substitutions });
      const { write, cluster, text } = setUp(withToken);
      write(cluster('prod', ['web'], { values: { token: 'first-hunter2' } }));
      expect((await text('apply', '--yes', '--skip-secrets')).code).toBe(0);
      for (const files of [
        [cluster('prod', ['web'], { values: { token: 'second-hunter2' } })],
        [cluster('prod', ['web']), template('web')],
      ]) {
        write(...files);
        const { stdout, stderr } = await text('apply', '--skip-secrets', '--full');
        expect(stdout).toContain('update ConfigMap/default/web');
        expect(stdout + stderr).not.toContain('hunter2');
      }
    });

    it('moves a shared tag under a cluster that cannot be read only if a flag names it', async () => {
      const oci = { tag_strategy: 'manual', tag: 'all' };
      const { write, cluster, json, pushes } = setUp(template('web'));
      write(cluster('prod', ['web'], { oci }), cluster('edge', ['web'], { oci, context: 'elsewhere' }));
      await json('apply', '--yes');
      write(template('web', [configMap('changed')]));
      expect(messageOf(await json('apply', '--yes'), 'shared-tag')).toContain('edge, which could not be read');
      expect(pushes()).toBe(1);
      const { clusters } = await json('apply', '--yes', '--allow-unread', 'edge');
      expect([clusters.map(({ state }) => state), pushes()]).toEqual([['failed', 'applied'], 2]);
    });

    const SETTLED = {
      claim: 'orders',
      mode: 'ReadWriteOnce',
      releaseName: 'one',
      claimIn: 'db',
      hasDatabase: true,
      hasRelease: true,
      deploysDb: true,
      dbName: 'db-app',
      force: false,
      greeting: 'hello',
    };
    const edits = fc.subarray(
      [
        ['claim', 'renamed'],
        ['mode', 'ReadWriteMany'],
        ['releaseName', 'two'],
        ['claimIn', 'web'],
        ['claimIn', 'nowhere'],
        ['hasDatabase', false],
        ['hasRelease', false],
        ['deploysDb', false],
        ['dbName', 'store'],
        ['force', true],
        ['greeting', 'hi'],
      ],
      { minLength: 1, maxLength: 3 },
    );

    it.each([
      ['an OCI', {}],
      ['a git', GIT],
    ])(
      'refuses on %s cluster exactly the changes that diff calls a danger',
      { timeout: 600_000 },
      async (_, source) => {
        const { write, cluster, json, live, folder } = setUp();
        const become = ({ claim, mode, releaseName, claimIn, greeting, ...rest }) => {
          const substitutions = ['claim', 'release'].map((name) => ({ name, default: 'unset' }));
          const own = (name) => [
            configMap(name, { greeting, uses: `\${claim}-\${release}` }),
            ...(claimIn === name ? [claimWith(`\${claim}`, mode)] : []),
          ];
          const data = [...(rest.hasRelease ? [release(`\${release}`)] : []), ...(rest.hasDatabase ? [database] : [])];
          const db = { name: 'db', kustomizations: { app: { flux: { name: rest.dbName, force: rest.force } } } };
          write(
            template('web', own('web'), { substitutions }),
            template('db', [...own('db'), ...data, chart], { substitutions }),
            cluster('prod', rest.deploysDb ? ['web', db] : ['web'], {
              ...source,
              values: { claim, release: releaseName },
            }),
          );
        };
        become(SETTLED);
        commitAll(folder);
        expect(errorCodes(await json('apply', '--yes'))).toEqual([]);
        // With nothing in Flux's own lists, only the comparison can find a danger.
        for (const name of ['web-app', 'db-app'])
          await live.setStatus('Kustomization', name, { inventory: { entries: [] } });

        const verdicts = new Set();
        await fc.assert(
          fc.asyncProperty(edits, async (edit) => {
            git(folder, 'clean', '-fdq');
            become({ ...SETTLED, ...Object.fromEntries(edit) });
            const { changes } = await diff(openWorkspace(folder));
            const dangers = changes.filter(({ risks }) => risks.some(({ severity }) => severity === 'danger'));
            const plan = await planApply(openWorkspace(folder));
            const refusals = plan.diagnostics.filter(({ severity }) => severity === 'error');
            expect(refusals.map(({ code, hint }) => `${code} ${/--allow ([^\s,]+)/.exec(hint)?.[1]}`).sort()).toEqual(
              dangers.map((change) => `data-loss ${objectName(change)}`).sort(),
            );
            expect(plan.clusters[0].state).toBe(dangers.length > 0 ? 'failed' : 'planned');
            verdicts.add(plan.clusters[0].state);
          }),
          { seed: 5, numRuns: 12, endOnFailure: true },
        );
        expect(verdicts.size).toBe(2);
      },
    );
  });

  describe('push', () => {
    it('prints the dangers of moving a tag, and with --fail-on moves none', async () => {
      const { write, cluster, json, text, pushes } = setUp(template('db', [configMap('db'), volumeClaim('orders')]));
      write(cluster('prod', ['db']));
      expect(await json('push', '--fail-on', 'change')).toMatchObject({ code: 0, artifacts: [{ action: 'created' }] });
      write(template('db'), template('web'), cluster('prod', ['db', 'web']));
      expect(await text('push', '--dry-run')).toMatchObject({
        code: 0,
        stdout: expect.stringContaining(`danger[deletes-data]: ${CLAIM}`),
        stderr: 'Dry run: nothing was pushed.\n',
      });
      const refused = await json('push', '--fail-on', 'danger');
      expect([refused.artifacts, errorCodes(refused), pushes()]).toEqual([[], ['push-refused'], 1]);
      expect([(await json('push', '--fail-on', 'danger', '--allow', CLAIM)).code, pushes()]).toEqual([0, 2]);
    });
  });

  describe('apply --wave', () => {
    const TIERS = { 'dev-a': 'dev', 'dev-b': 'dev', 'a-prod': 'prod' };

    function fleet(oci) {
      const project = setUp(template('web'));
      const spaces = Object.entries(TIERS).map(([name, tier]) => {
        const namespace = `${project.name}-${name}`;
        const files = project.cluster(name, ['web'], { oci, defaults: { flux_namespace: namespace } });
        Object.values(files)[0].metadata.labels = { tier };
        project.write(files);
        return namespaceOn(server, namespace);
      });
      const rollOut = (...waves) =>
        project.json('apply', '--yes', '--wait', '--timeout', '2m', ...waves.flatMap((wave) => ['--wave', wave]));
      return { ...project, spaces, rollOut };
    }
    const states = ({ clusters }) => clusters.map(({ name, wave, state }) => `${wave} ${name} ${state}`);

    it('takes a wave together, stops after one that fails, and carries on in a second run', async () => {
      const { spaces, rollOut, pushes } = fleet();
      const [first, second, last] = spaces;
      const stopped = rollOut('tier=dev', '*');
      // Neither is ready yet, so both have been applied only if they go in parallel.
      await Promise.all([first, second].map(whenApplied));
      await reconcile(first);
      await reconcile(second, { ready: 'False', reason: 'HealthCheckFailed' });
      expect(states(await stopped)).toEqual(['1 dev-a ready', '1 dev-b failed', '2 a-prod skipped']);
      expect([await last.names('Kustomization'), pushes()]).toEqual([[], 2]);

      await reconcile(second);
      const resumed = rollOut('tier=dev', '*');
      await whenApplied(last);
      await reconcile(last);
      const result = await resumed;
      expect(states(result)).toEqual(['1 dev-a ready', '1 dev-b ready', '2 a-prod ready']);
      expect([result.workloads.summary.reached, pushes()]).toEqual([['a-prod'], 3]);
    });

    it('refuses waves that would not hold', async () => {
      const { rollOut, json, write } = fleet({ tag_strategy: 'manual', tag: 'all' });
      expect(errorCodes(await rollOut('tier=deb', '*'))).toEqual(['no-match']);
      expect(messageOf(await rollOut('tier=dev'), 'no-wave')).toContain('a-prod');
      await json('push');
      write(template('web', [configMap('changed')]));
      const shared = await rollOut('tier=dev', '*');
      expect(messageOf(shared, 'shared-tag')).toContain('a-prod, of a later wave');
      expect(shared.artifacts).toEqual([]);
    });
  });
});
