import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { mustRun, ROOT } from './support/cli.js';
import { editFile, readTree, tempCopy, tempFolder, writeTree } from './support/files.js';
import { kustomization, yamlFiles } from './support/flux-repo.js';
import { lacks } from './support/programs.js';
import { eventually, HOSTILE, isInView, link, sharedBrowser, sharedServer } from './support/ui.js';

const clustersIn = (page) => page.locator('tbody th .name').allTextContents();
const headings = (page) => page.locator('thead th:has(.name)').allInnerTexts();
const row = (page, cluster) => page.locator(`tbody tr:has(th .name:text-is("${cluster}"))`);

describe.skipIf(lacks('chromium'))('the pages of the whole fleet', () => {
  const open = sharedBrowser();

  describe('on the example', () => {
    const server = sharedServer(() => tempCopy('examples/fleet'));
    const edit = (...change) => editFile(server.folder, ...change);

    it('sees no drift where a cluster runs the usual version twice', async () => {
      const page = await open(server.url);
      await eventually(() => headings(page)).toContain('shop\n3 versions');
      edit('clusters/staging/cluster.yaml', / +shop_version: .*\n/g, '');
      await eventually(() => headings(page)).toContain('shop\n3 clusters');
      expect(await page.locator('tbody :is(.ahead, .behind, .differs, .undecided)').count()).toBe(0);
      expect(await page.locator('.stat:has-text("At mixed versions") b').innerText()).toBe('0');
    });

    it('says so where no version has a majority', async () => {
      edit('clusters/edge/cluster.yaml', '  values:\n', '  values:\n    shop_version: 1.20.0\n');
      const page = await open(server.url);
      await eventually(() => headings(page)).toContain('shop\nno majority');
      expect(await page.locator('tbody :is(.ahead, .behind)').count()).toBe(0);
      expect(await row(page, 'production').locator('.undecided').getAttribute('title')).toBe(
        'shop_version: 1.27.4 (no version has a majority)',
      );
    });

    it('marks a template that does not render, and a cluster that does not compile, each with its reason', async () => {
      edit('templates/shop/web/deployment.yaml', '${log_level}', '${log_level^^^}');
      edit('clusters/edge/cluster.yaml', 'oci:', 'ico:');
      const page = await open(server.url);
      await row(page, 'production').getByText('Does not render').waitFor();
      await eventually(() => page.locator('.faults').innerText()).toMatch(
        /edge: .*clusters\/edge\/cluster.yaml[\s\S]*shop in production.*deployment\.yaml/,
      );
    });

    it('says what was not checked, in place of saying that everything passes', async () => {
      edit('templates/cert-manager/issuer/issuer.yaml', 'acme:', 'acmee:');
      for (const path of ['/findings', '/clusters/edge/findings']) {
        const page = await open(server.url, path);
        await page.getByRole('heading', { name: 'No findings in what was checked' }).waitFor();
        expect(await page.locator('details.unseen').innerText()).toMatch(
          /ClusterIssuer[\s\S]*only its metadata was checked/,
        );
        await link(page, 'Fleet').click();
        await page.getByText(/Not checked in full: .*ClusterIssuer/).waitFor();
      }
    });

    it('leads from a finding to its object, and leaves out what the settings ignore', async () => {
      edit('templates/shop/web/deployment.yaml', 'readinessProbe', 'readynessProbe');
      const page = await open(server.url, '/findings');
      await link(page, 'Deployment/shop/web').click();
      await page.locator('.yaml').getByText('readynessProbe').waitFor();

      const ignore = [{ code: 'unknown-field', clusters: ['edge'], reason: 'known' }];
      writeTree(server.folder, {
        'fleetwright.yaml': { apiVersion: 'fleetwright/v1', kind: 'Settings', spec: { ignore } },
      });
      await page.getByRole('navigation', { name: 'Views of the cluster' }).getByText('Findings').click();
      await page.getByText(/The settings ignore \d+ finding/).waitFor();
      await eventually(() => page.locator('.notice').count()).toBe(0);
      await page.goto(new URL('/clusters/production/findings', server.url).href);
      await link(page, 'Deployment/shop/web').waitFor();
    });

    it('compares two clusters, and leads from a difference to its object', async () => {
      edit('clusters/staging/cluster.yaml', 'log_level: debug', `log_level: "${HOSTILE}"`);
      const page = await open(server.url, '/clusters/staging');
      await link(page, 'Compare with').click();
      await page.getByLabel('Second cluster').selectOption('production');
      const swap = (name) => page.locator(`.swaps tr:has(td:first-child:has-text("${name}"))`).first();
      await eventually(() => swap('log_level').locator('[data-side]').allTextContents()).toEqual([HOSTILE, 'info']);
      expect(await swap('shop/web').locator('[data-side]').allTextContents()).toEqual(['1.28.0', '1.27.4']);
      expect(await page.locator('section:has(h2:text-is("Only in staging"))').innerText()).toContain('shop-preview');
      await page.getByText(/Not compared in full: 2 charts/).waitFor();
      await page.getByRole('searchbox').fill('1.28.0');
      await eventually(() => page.locator('.swaps tbody tr').count()).toBe(1);
      await swap('shop/web').getByRole('link').click();
      await page.locator('.yaml').getByText('shop/web:1.27.4').waitFor();
    });
  });

  describe('on 300 clusters', () => {
    const server = sharedServer(async () => {
      const folder = join(tempFolder(), 'fleet');
      await mustRun(process.execPath, [join(ROOT, 'bench/gen-fleet.mjs'), folder, '300', '2']);
      const clusters = Object.entries(readTree(folder)).filter(([path]) => path.endsWith('/cluster.yaml'));
      return writeTree(
        folder,
        Object.fromEntries(clusters.map(([path, text]) => [path, text.replace(/ +image_tag: .*\n/g, '')])),
      );
    });

    it('draws only the rows in view, reaches all by keyboard, and comes back to the same place', async () => {
      const page = await open(server.url);
      await page.locator('tbody a[tabindex="0"]').focus();
      expect(await page.locator('tbody th').count()).toBeLessThan(40);
      const focused = (index) => page.locator(`tr[aria-rowindex="${index + 1}"] a:focus`);
      await page.keyboard.press('End');
      await focused(300).waitFor();
      for (let index = 290; index >= 150; index -= 10) {
        await page.keyboard.press('PageUp');
        await focused(index).waitFor();
      }
      await page.keyboard.press('ArrowDown');
      const name = await focused(151).locator('.name').innerText();
      const place = await focused(151).boundingBox();
      await page.keyboard.press('Enter');
      await page.getByRole('heading', { name }).waitFor();
      await page.goBack();
      expect(await focused(151).boundingBox()).toEqual(place);
      await page.keyboard.press('ArrowDown');
      expect(await isInView(focused(152))).toBe(true);

      await page.keyboard.type('gi');
      await page.getByRole('heading', { name: 'Findings', exact: true }).waitFor();
      await page.keyboard.type('gf');
      await page.getByRole('searchbox').waitFor();
      await page.keyboard.type('/-007');
      await eventually(() => page.locator('tbody th').count()).toBe(1);
    });

    it('finds the one that differs, by the switch and by its version', async () => {
      const file = Object.keys(readTree(server.folder)).find((path) => path.endsWith('-207/cluster.yaml'));
      editFile(server.folder, file, '        cluster_domain:', '        image_tag: 1.9.77\n        cluster_domain:');
      const page = await open(server.url);
      await page.getByLabel('Differences only').check();
      await eventually(() => clustersIn(page)).toEqual([file.split('/')[1]]);
      expect(await page.locator('tbody td').allInnerTexts()).toEqual([expect.stringContaining('1.9.77')]);
      await page.getByLabel('Differences only').uncheck();
      await page.getByText('300 clusters', { exact: true }).first().waitFor();
      await page.getByRole('searchbox').fill('1.9.77');
      await eventually(() => clustersIn(page)).toEqual([file.split('/')[1]]);
    });
  });

  describe('on a plain Flux repository', () => {
    const pod = (name, image) => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name, namespace: 'default' },
      spec: { containers: [{ name, image }] },
    });
    const server = sharedServer(() =>
      tempFolder(
        yamlFiles({
          'clusters/one/apps.yaml': kustomization('apps', './apps/one'),
          'clusters/two/apps.yaml': kustomization('apps', './apps/two'),
          'apps/one/web.yaml': kustomization('web', './web'),
          'apps/two/web.yaml': kustomization('web', './web'),
          'apps/one/pods.yaml': [pod('a', 'redis:7.0.0'), pod('b', 'busybox:1.36.0')],
          'apps/two/pods.yaml': pod('a', 'redis:7.0.0'),
          'web/pod.yaml': pod('web', 'nginx:1.27.0'),
        }),
      ),
    );

    it('shows versions by Kustomization, without the pages that need a project', async () => {
      const page = await open(server.url);
      // An image that only one cluster has is no drift.
      await eventually(() => headings(page)).toEqual(['apps\n2 clusters', 'web\n2 clusters']);
      await row(page, 'one').getByText('1.27.0').click();
      await page.getByText('image: nginx:1.27.0').waitFor();
      await page.getByText('1 object', { exact: true }).waitFor();
      expect(await page.getByRole('link', { name: /Apps|Values|Nodes/ }).count()).toBe(0);
    });

    it('marks a Kustomization that does not render as a fault, and what it applies as unknown', async () => {
      writeTree(server.folder, { 'apps/two/kustomization.yaml': 'resources: [web.yaml, lost.yaml]\n' });
      const page = await open(server.url);
      await eventually(() => row(page, 'two').locator('td').allInnerTexts()).toEqual(['Does not render', 'Not seen']);
      expect(await page.locator('.faults').innerText()).toMatch(/^apps in two: .*lost\.yaml/);
      expect(await page.locator('.stat:has-text("At mixed versions") b').innerText()).toBe('0');
      await page.goto(new URL('/clusters/two?node=flux-system/apps', server.url).href);
      expect(await page.locator('.inspector').innerText()).toContain('lost.yaml');
      await page.getByText('Not seen in full: the Kustomization flux-system/apps').waitFor();

      writeTree(server.folder, { 'clusters/one': null });
      await link(page, 'Fleet').click();
      await eventually(() => page.locator('.single .gap').allInnerTexts()).toEqual([
        expect.stringMatching(/^Does not render[\s\S]*lost\.yaml/),
      ]);
    });
  });
});
