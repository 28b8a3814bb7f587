import { describe, expect, it } from 'vitest';
import { commitAll, editFile, tempCopy, tempFolder } from './support/files.js';
import { configMap, kustomization, yamlFiles } from './support/flux-repo.js';
import { chart, release, repository } from './support/helm.js';
import { lacks } from './support/programs.js';
import {
  button,
  eventually,
  HOSTILE,
  isInView,
  linesOf,
  link,
  serveUi,
  sharedBrowser,
  sharedServer,
} from './support/ui.js';

describe.skipIf(lacks('chromium'))('the pages of a cluster', () => {
  const open = sharedBrowser();
  const server = sharedServer(() => tempCopy('examples/fleet'));
  const listed = (page) => page.locator('.object-list button').allInnerTexts();
  const shown = (page) => page.locator('.manifest > header code.strong').innerText();

  it('draws and lists all that wait on the chosen Kustomization of a large graph, at a readable size', async () => {
    const after = (name, ...others) =>
      kustomization(name, './app', { dependsOn: others.map((other) => ({ name: other })) });
    const many = (make) => Array.from({ length: 30 }, (_, index) => make(index));
    const all = [
      ...many((index) => after(`alone-${index}`)),
      after('network'),
      after('network-config', 'network'),
      after('storage'),
      ...many((index) =>
        index % 10 === 4 ? after(`app-${index}`, 'storage', 'network-config') : after(`app-${index}`, 'storage'),
      ),
    ];
    const { url } = await serveUi(
      tempFolder(yamlFiles({ 'clusters/home/all.yaml': all, 'app/map.yaml': configMap('app') })),
    );
    const page = await open(url, '/clusters/home');
    await button(page, 'Fit to the window').click();
    expect((await page.locator('.node').first().boundingBox()).height).toBeGreaterThan(32);

    await page.getByLabel('Go to a Kustomization').selectOption({ label: 'network' });
    const waiting = ['network-config', 'app-4', 'app-14', 'app-24'];
    const names = await page.locator('.inspector section:has(h3:has-text("Holds up")) button').allInnerTexts();
    expect(names.map((text) => text.split(/\s/)[0]).sort()).toEqual(waiting.toSorted());
    for (const name of ['network', ...waiting]) {
      await eventually(() => isInView(page.locator(`.node:has(.name:text-is("${name}"))`))).toBe(true);
    }
    await button(page, 'Show all 63').click();
    await eventually(() => page.locator('.node').count()).toBe(63);
  });

  it('keeps values readable in a narrow window', async () => {
    const page = await open(server.url, '/clusters/production/values');
    for (const width of [1024, 800, 390]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await linesOf(page.locator('code.strong', { hasText: 'acme-v02' }))).toBeLessThanOrEqual(2);
      expect(await linesOf(page.locator('code.strong', { hasText: '100Gi' }))).toBe(1);
    }
  });

  it('finds an object by its full name, lists just those of a Kustomization, and says when one is gone', async () => {
    const page = await open(server.url, '/clusters/staging/objects');
    await page.getByRole('searchbox').fill('Deployment/shop/web');
    await eventually(() => listed(page)).toEqual(['web\nDeployment']);
    expect(await shown(page)).toBe('Deployment/shop/web');

    // The id of this one is the start of another's.
    editFile(server.folder, 'clusters/staging/cluster.yaml', 'name: shop-preview', 'name: shop-web');
    await link(page, 'Dependencies').click();
    await page.getByRole('button', { name: 'shop-web-web' }).waitFor();
    await page.getByLabel('Go to a Kustomization').selectOption({ label: 'shop-web' });
    await link(page, 'See its 3 objects').click();
    await eventually(async () => (await listed(page)).length).toBe(3);

    await page.getByRole('button', { name: 'web Ingress' }).click();
    editFile(server.folder, 'templates/shop/web/kustomization.yaml', '  - ingress.yaml\n', '');
    await page.getByRole('heading', { name: 'This object is gone' }).waitFor();
    await page.reload();
    await page.getByText('staging has no Ingress/shop/web').waitFor();
    expect(await page.locator('.yaml').count()).toBe(0);
  });

  it('tells why a field has its value, by mouse and by keyboard', async () => {
    editFile(server.folder, 'clusters/staging/cluster.yaml', 'log_level: debug', `log_level: "${HOSTILE}"`);
    const page = await open(server.url, '/clusters/staging/objects?object=Deployment/shop/web');
    const why = page.getByRole('complementary', { name: 'Why it has this value' });
    await page.getByText('image: registry.example.com/shop/web:1.28.0').click();
    await eventually(() => why.innerText()).toMatch(
      /containers\[name=web\]\.image[\s\S]*web:\$\{shop_version\}[\s\S]*deployment\.yaml:18[\s\S]*web:1\.28\.0[\s\S]*clusters\/staging\/cluster\.yaml:22[\s\S]*shop-web applies/,
    );
    await page.getByRole('button', { name: 'env[name=LOG_LEVEL].name' }).focus();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await page.reload();
    await why.getByText(HOSTILE).waitFor();
    expect(await page.locator('main img').count()).toBe(0);
  });

  it('says that charts are not rendered without --helm', async () => {
    const page = await open(server.url, '/clusters/edge/objects');
    await page.getByText('Not seen in full: 2 charts').click();
    expect(await page.locator('details.unseen').innerText()).toMatch(/HelmRelease\/[\s\S]*--helm/);
  });

  it.skipIf(lacks('helm'))('shows what a local chart makes with --helm, and follows an edit to the chart', async () => {
    const folder = repository([release({ ...chart(), interval: '1m', values: { image: 'shop:1.5.0' } })]);
    commitAll(folder);
    const { url } = await serveUi(folder, '--entry', 'ks.yaml', '--helm');
    const page = await open(url);
    await page.getByRole('row', { name: '1.5.0' }).getByRole('link').click();
    await page.getByRole('button', { name: 'web Shop' }).click();
    await link(page, 'made by HelmRelease/apps/web').waitFor();
    expect(await page.locator('details.unseen').count()).toBe(0);
    await page.locator('.yaml').getByText('monitored: false').click();
    await page.locator('.why').getByText('shop/templates/app.yaml').waitFor();

    editFile(folder, 'charts/shop/templates/app.yaml', '  monitored:', '  colour: blue\n  monitored:');
    editFile(folder, 'charts/shop/Chart.yaml', '1.0.0', '1.0.1');
    await page.locator('.yaml').getByText('colour: blue').waitFor();
    await link(page, 'Changes').click();
    await page.locator('.object-change:has-text("Shop/apps/web")').getByText('spec.colour: blue').waitFor();
  });
});
