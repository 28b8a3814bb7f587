import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fleetwright, fleetwrightJson, ROOT } from './support/cli.js';
import { readTree, tempFolder } from './support/files.js';
import { deployment } from './support/images.js';
import { lacks } from './support/programs.js';

const CASES = join(ROOT, 'test/fixtures/images');
const images = (cwd, ...args) => fleetwrightJson(['images', ...args], { cwd });

describe.each(readdirSync(CASES))('the case %s', (name) => {
  const files = readTree(join(CASES, name));
  const { found, set } = JSON.parse(files['case.json']);

  it('lists what it should', async () => {
    const listed = await images(ROOT, 'list', join(CASES, name, 'before.yaml'));
    expect(listed.images.map(({ container, image }) => ({ container, image }))).toEqual(found);
    expect(listed.code).toBe(0);
  });

  it.each([
    ['as it is', (text) => text],
    ['with a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ])('is set byte for byte, %s', async (_, saved) => {
    const folder = tempFolder({ 'release.yaml': saved(files['before.yaml']) });
    expect((await images(folder, 'set', 'release.yaml', set.container, set.image)).code).toBe(0);
    expect(readTree(folder)).toEqual({ 'release.yaml': saved(files['after.yaml']) });
  });
});

describe('images list', () => {
  it('reads the JSON files that are resources of a kustomization, and no others', async () => {
    const pod = JSON.stringify({ kind: 'Pod', spec: { containers: [{ name: 'app', image: 'nginx:1.25' }] } });
    const folder = tempFolder({
      'app/kustomization.yaml': 'resources: [../pod.json, https://example.invalid/a.json]',
      'pod.json': pod,
      'other.json': pod,
    });
    expect(await images(folder, 'list')).toMatchObject({ code: 0, images: [{ file: 'pod.json' }] });
  });

  it('gives file, line, container and object, and skips what only looks like manifests', async () => {
    const folder = tempFolder({
      'apps/web.yml': deployment('web', 'nginx:1.25'),
      'chart/Chart.yaml': 'name: chart',
      'chart/templates/pod.yaml': 'image: {{ .Values.image }}: [',
      '.github/job.yaml': deployment('job', 'busybox'),
    });
    expect(await images(folder, 'list')).toEqual({
      code: 0,
      images: [
        {
          file: 'apps/web.yml',
          line: 13,
          container: 'app',
          image: 'nginx:1.25',
          kind: 'image',
          object: 'Deployment/web',
        },
      ],
      diagnostics: [],
    });
  });

  it('reports every broken file, and lists the others', async () => {
    const folder = tempFolder({
      'a.yaml': 'image: [',
      'b.yaml': deployment('web', 'nginx'),
      'c.yaml': Buffer.from('\ufeffimage: nginx', 'utf16le'),
      'd.yaml': '{% if x %}\nimage: [',
      'e.yaml': 'name: "{{ .Release.Name }}"\nimage: [',
    });
    const listed = await images(folder, 'list');
    expect(listed).toMatchObject({ code: 1, images: [{ file: 'b.yaml' }] });
    expect(listed.diagnostics.map(({ file, code }) => `${file} ${code}`)).toEqual([
      'a.yaml yaml-syntax',
      'c.yaml not-utf8',
      'd.yaml skipped-template',
      'e.yaml yaml-syntax',
    ]);
  });

  it.skipIf(lacks('cue'))("includes apps' HelmReleases with --rendered", async () => {
    const listed = await images(join(ROOT, 'examples/apps'), 'list', '--rendered', '--name', 'notes');
    expect(listed).toMatchObject({ code: 0, images: [{ object: 'HelmRelease/acme-notes/notes', clusters: ['home'] }] });
  });

  it('takes paths outside the current folder, and refuses a missing path or name', async () => {
    const [here, there] = [
      tempFolder(),
      tempFolder({ 'a/web.yaml': deployment('web', 'nginx'), 'b/db.yaml': deployment('db', 'db') }),
    ];
    const listed = await images(here, 'list', join(there, 'a'), join(there, 'b/db.yaml'));
    expect(listed.images.map(({ file }) => file)).toEqual(['a/web.yaml', 'b/db.yaml']);
    expect(await images(here, 'list', 'nowhere')).toMatchObject({ code: 1, diagnostics: [{ code: 'no-such-path' }] });
    expect(await images(there, 'list', '--name', 'ngnix')).toMatchObject({
      code: 1,
      diagnostics: [{ hint: 'Did you mean "nginx"?' }],
    });
  });
});

describe('images set', () => {
  const two = (web, api) => `${deployment('web', web)}---\n${deployment('api', api)}`;

  it('refuses a container that two objects have, until one is chosen', async () => {
    const folder = tempFolder({ 'all.yaml': two('web:1', 'api:1') });
    const refused = await images(folder, 'set', 'all.yaml', 'app', 'api:2');
    expect(refused).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'ambiguous-container', hint: expect.stringContaining('--object') }],
    });
    expect(readTree(folder)['all.yaml']).toBe(two('web:1', 'api:1'));
    await images(folder, 'set', 'all.yaml', 'app', 'api:2', '--object', 'deployment/api');
    await images(folder, 'set', 'all.yaml', 'app', 'web:3', '--line', '13');
    expect(readTree(folder)['all.yaml']).toBe(two('web:3', 'api:2'));
  });

  it('shows the edit on a dry run, and keeps permissions on a real one', async () => {
    const cwd = tempFolder({ 'web.yaml': deployment('web', 'web:1') });
    const file = join(cwd, 'web.yaml');
    chmodSync(file, 0o600);
    const { stdout } = await fleetwright(['images', 'set', 'web.yaml', 'app', 'web:2', '--dry-run'], { cwd });
    expect(stdout).toContain('@@ -13,1 +13,1 @@\n-          image: web:1\n+          image: web:2\n');
    expect(readFileSync(file, 'utf8')).toBe(deployment('web', 'web:1'));
    await images(cwd, 'set', 'web.yaml', 'app', 'web:2');
    expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual([deployment('web', 'web:2'), 0o600]);
  });

  it('says which aliases move, and points an alias to its anchor', async () => {
    const folder = tempFolder({ 'r.yaml': readFileSync(join(CASES, 'anchors-aliases/before.yaml')) });
    const refused = await images(folder, 'set', 'r.yaml', 'jobs', 'ghcr.io/acme/app:2.0.0');
    expect(refused).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'yaml-alias', line: 19, hint: expect.stringContaining('line 16') }],
    });
    const { diagnostics } = await images(folder, 'set', 'r.yaml', 'api', 'ghcr.io/acme/app:2.0.0');
    expect(diagnostics[0].message).toMatch(/spec.values.jobs.image.tag, spec.values.podLabels.version$/);
  });
});
