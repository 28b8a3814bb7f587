import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { fleetwright, fleetwrightJson } from './support/cli.js';
import { fakeManifest, startFakeRegistry, startServer, untilTestEnds } from './support/fake-registry.js';
import { readTree, tempFolder } from './support/files.js';
import { deployment } from './support/images.js';
import { lacks } from './support/programs.js';
import { dockerEnv, sha256, startRegistry } from './support/registry.js';

const TAGS = ['1.0.0', '1.0.1', '1.1.0', '1.2.0-rc.1', '2.0.0', 'latest'];
const images = (cwd, args, env) => fleetwrightJson(['images', ...args], { cwd, env });
const release = (values) =>
  `kind: HelmRelease\nmetadata: {name: demo}\nspec:\n  values:\n${values.replace(/^(?=.)/gm, '    ')}`;
const verdicts = (report) =>
  report.images.map(({ status, current, allowed, latest }) =>
    [status, current, allowed, latest].filter(Boolean).join(' '),
  );

describe.skipIf(lacks('docker-registry')).each([false, true])(
  'against docker-registry, with a password: %s',
  (password) => {
    let registry: Awaited<ReturnType<typeof startRegistry>>;
    let digests = {};
    beforeAll(async () => {
      registry = await startRegistry({ password });
      digests = await registry.pushImage('acme/web', ...TAGS);
    });
    afterAll(() => registry?.stop());

    const files = (tag, digest = digests[tag], pin = '') => ({
      'plain.yaml': deployment('web', `${registry.host}/acme/web:${tag}${pin} # keep`),
      'pinned.yaml': release(
        `a:\n  image: '${registry.host}/acme/web'\n  tag: ${tag}@${digest}\nb:\n  image: {repository: ${registry.host}/acme/web, tag: "${tag}", digest: ${digest}}\n`,
      ),
    });

    it('waits for the mirror that an overlay sends an image to', async () => {
      const name = `${registry.host}/acme/web`;
      const update = async (newName) => {
        const overlay = { resources: ['../plain.yaml'], images: [{ name, newName }] };
        const cwd = tempFolder({
          'plain.yaml': deployment('web', `${name}:1.0.0`),
          'prod/kustomization.yaml': overlay,
        });
        const { code, updates, diagnostics } = await images(cwd, ['update', 'plain.yaml'], registry.env);
        return [code, updates.length, ...diagnostics.map(({ message }) => message)];
      };
      const mirror = `${registry.host}/mirror/web`;
      expect(await update(mirror)).toEqual([0, 1]);
      await registry.pushImage('mirror/web', '1.0.0');
      expect(await update(mirror)).toEqual([0, 0, expect.stringContaining(`${mirror}:1.1.0, which does not exist`)]);
      await registry.pushImage('mirror/web', '1.1.0');
      expect(await update(mirror)).toEqual([0, 1]);
      const refusing = await untilTestEnds(startFakeRegistry({}, { intercept: () => ({ status: 403 }) }));
      expect(await update(`${refusing.host}/web`)).toEqual([0, 1, expect.stringContaining('is not verified')]);
    });

    it('tells current, allowed and latest', async () => {
      const report = await images(tempFolder(files('1.0.0')), ['outdated'], registry.env);
      expect([report.code, ...verdicts(report)]).toEqual([0, ...Array(3).fill('outdated 1.0.0 1.1.0 2.0.0')]);
    });

    it.each([
      [['--patch'], '1.0.1'],
      [[], '1.1.0'],
      [['--major'], '2.0.0'],
    ])('updates with %j, moving tag and digest together', async (flags, tag) => {
      const folder = tempFolder(files('1.0.0'));
      expect(await images(folder, ['update', ...flags], registry.env)).toMatchObject({ code: 0, diagnostics: [] });
      expect(readTree(folder)).toEqual(files(tag));
    });

    it('pins with --pin, and renews a digest only with --refresh', async () => {
      const [stale, pin] = [digests.latest, `@${digests['2.0.0']}`];
      const folder = tempFolder(files('2.0.0', stale));
      await images(folder, ['update', '--pin'], registry.env);
      expect(readTree(folder)).toEqual(files('2.0.0', stale, pin));
      await images(folder, ['update', '--refresh'], registry.env);
      expect(readTree(folder)).toEqual(files('2.0.0', digests['2.0.0'], pin));
    });

    it('says that an image with no tag cannot be pinned', async () => {
      const folder = tempFolder({ 'web.yaml': deployment('web', `${registry.host}/acme/web`) });
      const report = await images(folder, ['update', '--pin', '--request-timeout', '1m'], registry.env);
      expect(report).toMatchObject({ code: 0, updates: [], diagnostics: [{ code: 'cannot-pin' }] });
    });

    if (!password) return;
    it('fails with a wrong password, and does not show it', async () => {
      const auth = btoa('tester:hunter2');
      const options = { cwd: tempFolder(files('1.0.0')), env: dockerEnv({ auths: { [registry.host]: { auth } } }) };
      const { code, stdout, stderr } = await fleetwright(['images', 'update'], options);
      expect([code, readTree(options.cwd)]).toEqual([1, files('1.0.0')]);
      expect(stderr).toContain('the credentials were refused');
      expect(stdout + stderr).not.toMatch(new RegExp(`hunter2|${auth}`));
    });
  },
);

describe('against a registry with tokens, pages and a rate limit', () => {
  it('gets through all three', async () => {
    let refusals = 2;
    const intercept = ({ url }) =>
      url.searchParams.has('last') && refusals-- > 0 && { status: 429, headers: { 'retry-after': '0' } };
    const fake = await untilTestEnds(
      startFakeRegistry({ web: TAGS }, { bearer: true, login: 'me:pw', pageSize: 2, intercept }),
    );
    const env = dockerEnv({ auths: { [fake.host]: { auth: btoa('me:pw') } } });
    const folder = tempFolder({ 'web.yaml': deployment('web', `${fake.host}/web:1.0.0`) });
    expect(verdicts(await images(folder, ['outdated'], env))).toEqual(['outdated 1.0.0 1.1.0 2.0.0']);
    refusals = 2;
    await images(folder, ['update', '--major', '--pin'], env);
    expect(readTree(folder)['web.yaml']).toBe(
      deployment('web', `${fake.host}/web:2.0.0@${sha256(fakeManifest('web', '2.0.0'))}`),
    );
  });

  it('lists each repository once, many at a time', async () => {
    const names = Array.from({ length: 20 }, (_, index) => `app-${index}`);
    let open = () => {};
    const allAsked = new Promise((resolve) => {
      open = resolve;
    });
    // Nothing is answered until every repository has been asked for.
    const intercept = () => (fake.requests.length === names.length ? open() : allAsked);
    const fake = await untilTestEnds(
      startFakeRegistry(Object.fromEntries(names.map((name) => [name, TAGS])), { intercept }),
    );
    const text = names
      .flatMap((name) => ['1.0.0', '2.0.0'].map((tag) => deployment(name, `${fake.host}/${name}:${tag}`)))
      .join('---\n');
    expect((await images(tempFolder({ 'all.yaml': text }), ['outdated'])).code).toBe(0);
    expect(fake.requests).toHaveLength(names.length);
  });
});

describe('a registry that fails', () => {
  async function mixed() {
    const good = await untilTestEnds(startFakeRegistry({ web: TAGS }));
    const bad = await untilTestEnds(startServer(() => ({ status: 503, headers: { 'retry-after': '3600' } })));
    const text = (tag) => release(`a: {image: "${bad.host}/db:1.0.0"}\nb: {image: "${good.host}/web:${tag}"}\n`);
    return { text, cwd: tempFolder({ 'r.yaml': text('1.0.0') }) };
  }

  it('is reported, while the others go on', async () => {
    const { text, cwd } = await mixed();
    const report = await images(cwd, ['outdated']);
    expect([report.code, ...verdicts(report)]).toEqual([1, 'failed 1.0.0', 'outdated 1.0.0 1.1.0 2.0.0']);
    expect(await images(cwd, ['update'])).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'registry-failed', file: 'r.yaml', line: 5 }],
    });
    expect(readTree(cwd)['r.yaml']).toBe(text('1.1.0'));
  });

  it('is in the Markdown too', async () => {
    const { text, cwd } = await mixed();
    const { stdout } = await fleetwright(['images', 'update', '--dry-run', '--format', 'markdown'], { cwd });
    expect(stdout).toContain('/web | 1.0.0 | 1.1.0 | minor | r.yaml:6 |\n');
    expect(stdout).toContain('- **error**: cannot list the tags of');
    expect(readTree(cwd)['r.yaml']).toBe(text('1.0.0'));
  });

  it('leaves a pinned tag alone if its new digest cannot be had', async () => {
    const intercept = ({ method }) => method === 'HEAD' && { status: 404 };
    const fake = await untilTestEnds(startFakeRegistry({ web: TAGS }, { intercept }));
    const files = { 'web.yaml': deployment('web', `${fake.host}/web:1.0.0@${sha256('old')}`) };
    const folder = tempFolder(files);
    expect([(await images(folder, ['update'])).code, readTree(folder)]).toEqual([1, files]);
  });
});

describe('images update', () => {
  it('updates charts from HTTP and OCI repositories, and leaves ranges to Flux', async () => {
    const index = { entries: { web: ['1.0.0', '1.3.0+b7', '2.0.0'].map((version) => ({ version })) } };
    const intercept = ({ url }) => url.pathname === '/index.yaml' && { body: index };
    const fake = await untilTestEnds(startFakeRegistry({ 'charts/web': ['1.0.0', '1.4.0_b2'] }, { intercept }));
    const chart = (source, version) =>
      `kind: HelmRelease\nmetadata: {name: ${source}}\nspec: {chart: {spec: {chart: web, version: ${version}, sourceRef: {kind: HelmRepository, name: ${source}}}}}\n`;
    const files = (http, oci, tag) => ({
      'a.yaml': chart('http', http),
      'b.yaml': chart('oci', oci),
      'c.yaml': chart('http', '1.x'),
      'd.yaml': `kind: HelmRelease\nmetadata: {name: oci}\nspec: {chart: {spec: {version: ${oci}}}}\n`,
      'e.yaml': `kind: OCIRepository\nspec: {url: "oci://${fake.host}/charts/web", ref: {tag: ${tag}}}\n`,
      'sources.yaml': `kind: HelmRepository\nmetadata: {name: http}\nspec: {url: "${fake.url}"}\n---
kind: HelmRepository\nmetadata: {name: oci}\nspec: {type: oci, url: "oci://${fake.host}/charts"}\n`,
    });
    const folder = tempFolder(files('1.0.0', '1.0.0', '1.0.0'));
    expect(verdicts(await images(folder, ['outdated', 'c.yaml']))).toEqual(['limited 1.x 1.3.0+b7 2.0.0']);
    expect(await images(folder, ['update'])).toMatchObject({ code: 0, diagnostics: [] });
    expect(readTree(folder)).toEqual(files('1.3.0+b7', '1.4.0+b2', '1.0.0'));
  });

  it("keeps to --name, and leaves out what Flux's automation writes", async () => {
    const fake = await untilTestEnds(startFakeRegistry({ web: TAGS, db: TAGS }));
    const files = (tag) => ({
      'db.yaml': deployment('db', `${fake.host}/db:1.0.0`),
      'marked.yaml': deployment('marked', `${fake.host}/web:1.0.0 # {"$imagepolicy": "flux-system:web"}`),
      'site.yaml': deployment('site', `${fake.host}/web:${tag}`),
    });
    const folder = tempFolder(files('1.0.0'));
    await images(folder, ['update', '--name', 'w*']);
    expect(readTree(folder)).toEqual(files('1.1.0'));
  });

  it('moves an anchor only where all its aliases can follow', async () => {
    const fake = await untilTestEnds(startFakeRegistry({ web: TAGS, worker: TAGS, old: ['1.0.0'] }));
    const pair = (other, tag) =>
      release(`a: {image: ${fake.host}/web, tag: &v ${tag}}\nb: {image: ${fake.host}/${other}, tag: *v}\n`);
    const folder = tempFolder({ 'free.yaml': pair('worker', '1.0.0'), 'tied.yaml': pair('old', '1.0.0') });
    expect(await images(folder, ['update'])).toMatchObject({
      code: 0,
      diagnostics: [{ code: 'yaml-alias', file: 'tied.yaml' }],
    });
    expect(readTree(folder)).toEqual({ 'free.yaml': pair('worker', '1.1.0'), 'tied.yaml': pair('old', '1.0.0') });
  });

  it('warns of a version that is not published', async () => {
    const fake = await untilTestEnds(startFakeRegistry({ web: TAGS }));
    const folder = tempFolder({ 'web.yaml': deployment('web', `${fake.host}/web:9.0.0`) });
    expect(await images(folder, ['update'])).toMatchObject({
      updates: [],
      diagnostics: [{ code: 'version-not-published' }],
    });
  });

  it('does not overwrite a file that was saved while it waited', async () => {
    const folder = tempFolder();
    const intercept = () => writeFileSync(join(folder, 'web.yaml'), '# saved meanwhile\n');
    const fake = await untilTestEnds(startFakeRegistry({ web: TAGS }, { intercept }));
    writeFileSync(join(folder, 'web.yaml'), deployment('web', `${fake.host}/web:1.0.0`));
    expect(await images(folder, ['update'])).toMatchObject({ code: 1, diagnostics: [{ code: 'file-changed' }] });
    expect(readTree(folder)).toEqual({ 'web.yaml': '# saved meanwhile\n' });
  });
});
