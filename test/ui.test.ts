import { describe, expect, it } from 'vitest';
import { tempCopy } from './support/files.js';
import { lacks } from './support/programs.js';
import { button, eventually, link, serveUi, sharedBrowser, sharedServer } from './support/ui.js';

describe.skipIf(lacks('chromium'))('the page, in Chromium', () => {
  const open = sharedBrowser();
  const example = sharedServer(() => tempCopy('examples/fleet'));

  it('browses the example, with an address for every view', async () => {
    const page = await open(example.url);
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
  });

  it('fits every page into a phone', async () => {
    const page = await open(example.url);
    await page.setViewportSize({ width: 390, height: 800 });
    const tabs = ['graph', 'values', 'nodes', 'objects', 'findings'].map((tab) => `/clusters/production/${tab}`);
    for (const path of ['/', ...tabs, '/findings', '/changes', '/compare?from=staging&to=production']) {
      await page.goto(new URL(path, example.url).href);
      await page.locator('.page > :is(.card, .empty, .changes)').first().waitFor();
      const tooWide = await page
        .locator('html, main, .sidebar nav, .card:not(.grid)')
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className),
        );
      expect([path, tooWide]).toEqual([path, []]);
    }
  });

  it('keeps a chosen theme, and says when it has no token or no server', async () => {
    const { url, stop } = await serveUi(example.folder);
    const page = await open(url);
    const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    const light = await background();
    await button(page, 'Use the dark theme').click();
    await page.reload();
    expect(await background()).not.toBe(light);
    const stranger = await open(url.origin);
    expect(await stranger.getByRole('alert').innerText()).toContain('Open the address that "fleetwright ui" printed');
    await stop();
    await page.getByText('Not connected').waitFor();
  });
});
