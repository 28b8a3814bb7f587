import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CLI, mustRun, ROOT } from './support/cli.js';
import { commitAll, editFile, git, readTree, tempCopy, tempFolder, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';
import { launchChromium, openPage, serveUi } from './support/ui.js';

const HOSTILE = '</script><img src=x onerror=alert(1)>';

describe.skipIf(lacks('chromium'))('the page, in Chromium', () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function open(folder) {
    const server = await serveUi(folder);
    return { ...server, ...(await openPage(browser, server.url)) };
  }
  function committedCopy(example) {
    const folder = tempCopy(example);
    commitAll(folder);
    return folder;
  }
  const link = (page, name) => page.getByRole('link', { name }).first();
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const eventually = (read) => expect.poll(read, { timeout: 60_000 });

  it('browses the example, with an address for every view', async () => {
    const { page, problems } = await open(join(ROOT, 'examples/fleet'));
    const clusters = () => page.locator('tbody th .name').allTextContents();
    await eventually(clusters).toEqual(['edge', 'production', 'staging']);
    expect(page.url()).not.toContain('token');
    await page.getByLabel('Filter by label').selectOption('region=eu');
    await page.getByRole('searchbox').fill('prod');
    await page.reload();
    await eventually(clusters).toEqual(['production']);

    await link(page, 'production').click();
    await page.getByRole('button', { name: 'shop-web' }).click();
    expect(await page.locator('.inspector').innerText()).toMatch(/Waits for[\s\S]*postgres-database/);
    await link(page, 'Values').click();
    expect(await page.getByRole('row', { name: 'database_storage' }).innerText()).toMatch(/100Gi\s+Terraform/);
    await link(page, 'Nodes').click();
    await page.getByText('dedicated=database:NoSchedule').first().waitFor();
    await link(page, 'Objects').click();
    await page.getByRole('button', { name: 'PersistentVolumeClaim' }).click();
    await page.reload();
    await page.getByText('storage: 100Gi').waitFor();
    await page.goBack();
    await page.getByRole('columnheader', { name: 'Taints' }).waitFor();
    expect(problems).toEqual([]);
  });

  it('follows edits into the diff, where risks come first and hostile text stays text', async () => {
    const folder = committedCopy('examples/fleet');
    const { page, problems } = await open(folder);
    await link(page, 'Changes').click();
    await page.getByText('No changes').waitFor();
    editFile(folder, 'templates/postgres/database/volume.yaml', 'ReadWriteOnce', 'ReadWriteMany');
    editFile(folder, 'clusters/staging/cluster.yaml', 'log_level: debug', `log_level: "${HOSTILE}"`);
    await page.getByText(HOSTILE).first().waitFor();
    expect(await page.locator('.changes h2').first().innerText()).toBe('Risks');

    const report = await mustRun(process.execPath, [CLI, 'diff', '--format', 'html'], { cwd: folder });
    const file = await openPage(browser, pathToFileURL(join(tempFolder({ 'diff.html': report }), 'diff.html')));
    expect(await file.page.locator('.notices').first().innerText()).toBe(
      await page.locator('.notices').first().innerText(),
    );
    await file.page.getByText(HOSTILE).first().waitFor();
    expect(await file.page.locator('script, img, link').count()).toBe(0);

    await page.getByLabel('Base revision').fill('no-such-branch');
    await page.keyboard.press('Enter');
    expect(await page.getByRole('alert').innerText()).toContain('no-such-branch');
    await page.goto(new URL('/clusters/staging/values', page.url()).href);
    await page.getByText(HOSTILE).waitFor();
    expect(await page.locator('main img').count()).toBe(0);
    expect([...problems, ...file.problems]).toEqual([]);
  });

  it('draws only the rows in view, and reaches all of them by keyboard', async () => {
    const folder = join(tempFolder(), 'fleet');
    await mustRun(process.execPath, [join(ROOT, 'bench/gen-fleet.mjs'), folder, '120', '2']);
    const { page } = await open(folder);
    await page.locator('tbody a[tabindex="0"]').focus();
    expect(await page.locator('tbody th').count()).toBeLessThan(40);
    await page.keyboard.press('End');
    await page.locator('tr[aria-rowindex="121"] a:focus').waitFor();
    await page.keyboard.press('ArrowUp');
    const name = await page.locator('tr[aria-rowindex="120"] a:focus .name').innerText();
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name }).waitFor();
    await page.keyboard.type('gf');
    await page.getByRole('searchbox').waitFor();
    await page.keyboard.type('/-007');
    await eventually(() => page.locator('tbody th').count()).toBe(1);
  });

  it('shows a plain Flux repository, without the pages that need a project', async () => {
    const spec = {
      interval: '1m',
      path: './web',
      prune: true,
      sourceRef: { kind: 'GitRepository', name: 'flux-system' },
    };
    const containers = [{ name: 'web', image: 'nginx:1.27.0' }];
    const { page } = await open(
      tempFolder({
        'clusters/home/web.yaml': {
          apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
          kind: 'Kustomization',
          metadata: { name: 'web', namespace: 'flux-system' },
          spec,
        },
        'web/pod.yaml': {
          apiVersion: 'v1',
          kind: 'Pod',
          metadata: { name: 'web', namespace: 'default' },
          spec: { containers },
        },
      }),
    );
    await page.getByRole('row', { name: 'web 1.27.0 nginx' }).getByRole('link').click();
    await page.getByText('image: nginx:1.27.0').waitFor();
    expect(await page.getByRole('link', { name: /Apps|Values|Nodes/ }).count()).toBe(0);
  });

  it('keeps a chosen theme, and says when it has no token or no server', async () => {
    const { page, url, stop } = await open(join(ROOT, 'examples/fleet'));
    const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    const light = await background();
    await button(page, 'Use the dark theme').click();
    await page.reload();
    expect(await background()).not.toBe(light);
    const stranger = await openPage(browser, url.origin);
    expect(await stranger.page.getByRole('alert').innerText()).toContain(
      'Open the address that "fleetwright ui" printed',
    );
    await stop();
    await page.getByText('Not connected').waitFor();
  });

  describe.skipIf(lacks('cue'))('apps', () => {
    it('installs, updates and removes one through its form', async () => {
      const folder = committedCopy('examples/apps');
      const stored = () => readTree(folder)['clusters/home/apps/wiki.yaml'];
      const { page, problems } = await open(folder);
      await link(page, 'Apps').click();
      await link(page, 'A shared notebook').click();
      await page.getByLabel('Instance name').fill('wiki');
      await page.getByLabel('Network').selectOption({ label: 'Public' });
      await page.getByLabel('Subdomain').fill('wiki');
      await page.getByLabel('Replicas').fill('9');
      await button(page, 'Preview install').click();
      expect(await page.locator('.field:has([aria-invalid=true])').innerText()).toMatch(/^Replicas[\s\S]*is 9, but/);

      await page.getByLabel('Replicas').fill('2');
      await page.keyboard.press('Enter');
      await page
        .getByRole('dialog')
        .getByText(/^HelmRelease\/.*\/notes$/)
        .waitFor();
      expect(stored()).toBeUndefined();
      await button(page, 'Install').click();
      await link(page, 'https://wiki.example.com').waitFor();
      expect(stored()).toMatch(/subdomain: wiki\s+replicas: 2/);
      expect(git(folder, 'status', '--porcelain')).toBe('?? clusters/home/apps/wiki.yaml');

      await page.getByLabel('Replicas').fill('');
      await button(page, 'Preview update').click();
      await page.getByRole('dialog').getByText('replicas: 2 → 1').waitFor();
      await button(page, 'Update').click();
      await eventually(stored).not.toContain('replicas');

      await button(page, 'Remove…').click();
      await button(page, 'Remove').click();
      await page.getByRole('heading', { name: 'Catalog' }).waitFor();
      expect(git(folder, 'status', '--porcelain')).toBe('');
      expect(problems).toEqual([]);
    });

    it('keeps a hostile readme, URL and icon inert', async () => {
      const folder = tempCopy('examples/apps');
      const fields = {
        name: HOSTILE,
        appType: 'infra',
        url: 'javascript:alert(2)',
        readme: `${HOSTILE}\n\n- [bad](javascript:alert(3)) [worse](JaVaScRiPt:alert(4))\n- [good](https://example.com/a)`,
        icon: '<svg width="9" height="9" onload="alert(5)"><script>alert(6)</script><rect width="9" height="9"/></svg>',
      };
      writeTree(folder, {
        'apps/odd.cue': [
          'input: {}',
          ...Object.entries(fields).map(([name, text]) => `${name}: ${JSON.stringify(text)}`),
        ].join('\n'),
        'clusters/home/apps/odd.yaml': {
          apiVersion: 'fleetwright/v1',
          kind: 'AppInstance',
          metadata: { name: 'odd' },
          spec: { app: 'odd', namespace: 'odd' },
        },
      });
      const { page, problems } = await open(folder);
      await link(page, 'Apps').click();
      await page.getByRole('link', { name: 'odd', exact: true }).click();
      await page.locator('.prose').getByText(HOSTILE).waitFor();
      await page.getByText('javascript:alert(2)').click();
      expect(
        await page.locator('main a:not([href^="/"])').evaluateAll((links) => links.map(({ href }) => href)),
      ).toEqual(['https://example.com/a']);
      await eventually(() =>
        page.locator('main img').evaluateAll((images) => images.map((image) => image.naturalWidth)),
      ).toEqual([9]);
      expect(problems).toEqual([]);
    });
  });
});
