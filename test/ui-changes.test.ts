import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { CLI, mustRun } from './support/cli.js';
import { editFile, git, tempCopy, tempFolder, writeTree } from './support/files.js';
import { configMap, yaml } from './support/flux-repo.js';
import { lacks } from './support/programs.js';
import { eventually, HOSTILE, isInView, linesOf, link, serveUi, sharedBrowser, sharedServer } from './support/ui.js';

const WEB = 'templates/shop/web';

describe.skipIf(lacks('chromium'))('the Changes page and its file', () => {
  const open = sharedBrowser();
  const server = sharedServer(() => tempCopy('examples/fleet'));
  const edit = (...change) => editFile(server.folder, ...change);
  const sections = (page) => page.locator('.object-change summary code.strong').allTextContents();

  async function openReport(...args) {
    const html = await mustRun(process.execPath, [CLI, 'diff', '--format', 'html', ...args], { cwd: server.folder });
    return open(pathToFileURL(join(tempFolder({ 'diff.html': html }), 'diff.html')));
  }

  /** A new object of 60 lines, a danger, and a new image. */
  function changeMuch() {
    const data = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`key${index}`, `value-${index}`]));
    writeTree(server.folder, { [`${WEB}/long.yaml`]: yaml(configMap('long', data)) });
    edit(`${WEB}/kustomization.yaml`, 'resources:\n', 'resources:\n  - long.yaml\n');
    edit('templates/postgres/database/volume.yaml', 'ReadWriteOnce', 'ReadWriteMany');
    edit(`${WEB}/deployment.yaml`, '${shop_version}', `\${shop_version}@sha256:${'ab12'.repeat(16)}`);
  }

  it('follows edits into the diff, where risks come first and hostile text stays text', async () => {
    const { folder } = server;
    const page = await open(server.url);
    await link(page, 'Changes').click();
    await page.getByText('No changes').waitFor();
    editFile(folder, 'templates/postgres/database/volume.yaml', 'ReadWriteOnce', 'ReadWriteMany');
    editFile(folder, 'clusters/staging/cluster.yaml', 'log_level: debug', `log_level: "${HOSTILE}"`);
    await page.getByText(HOSTILE).first().waitFor();
    expect(await page.locator('.changes h2').first().innerText()).toBe('Risks');

    const file = await openReport();
    expect(await file.locator('.notices').first().innerText()).toBe(await page.locator('.notices').first().innerText());
    await file.getByText(HOSTILE).first().waitFor();
    expect(await file.locator('script, img, link').count()).toBe(0);

    await page.getByLabel('Base revision').fill('no-such-branch');
    await page.keyboard.press('Enter');
    expect(await page.getByRole('alert').innerText()).toContain('no-such-branch');
    await page.goto(new URL('/clusters/staging/values', page.url()).href);
    await page.getByText(HOSTILE).waitFor();
    expect(await page.locator('main img').count()).toBe(0);
  });

  it('shows every line in place, and leaves a long object open', async () => {
    changeMuch();
    const page = await open(server.url, '/changes');
    await page
      .getByText(/and \d+ more lines/)
      .first()
      .waitFor();
    const toggle = page.getByLabel('Show every line');
    await toggle.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    const before = await toggle.boundingBox();
    await toggle.check();
    await page.getByText('key59: value-59').first().waitFor();
    expect(await toggle.boundingBox()).toEqual(before);
  });

  it('filters by action, risk and value, also in the lines that are left out', async () => {
    changeMuch();
    const page = await open(server.url, '/changes');
    for (const [query, pattern] of [
      ['create', /^ConfigMap\/.*\/long$/],
      ['immutable-field', /^PersistentVolumeClaim\//],
      ['value-59', /^ConfigMap\/.*\/long$/],
      ['danger', /^PersistentVolumeClaim\//],
    ]) {
      await page.getByRole('searchbox').fill(query);
      await eventually(async () => [...new Set((await sections(page)).map((name) => pattern.test(name)))]).toEqual([
        true,
      ]);
    }
  });

  it('leads from a risk and from an image to their objects, in the page and in the file', async () => {
    changeMuch();
    for (const page of [await open(server.url, '/changes?q=create'), await openReport()]) {
      for (const from of ['.swaps', '.notice']) {
        const first = page.locator(`${from} a:visible`).first();
        const object = await first.innerText();
        await first.click();
        await eventually(() => isInView(page.locator(`.object-change code:text-is("${object}")`))).toBe(true);
      }
    }
    const page = await open(server.url, '/changes');
    await link(page, 'See Deployment/shop/web in edge').click();
    await page.locator('.yaml').getByText('@sha256:ab12').waitFor();
  });

  it('keeps an image with a digest readable', async () => {
    changeMuch();
    const page = await open(server.url, '/changes');
    await page.setViewportSize({ width: 1024, height: 768 });
    const cells = page.locator('.swaps tbody tr:has-text("1.27.4") code');
    await eventually(() => cells.allTextContents()).toEqual([
      'registry.example.com/shop/web',
      '1.27.4',
      '1.27.4@sha256:ab12ab12',
    ]);
    expect(await linesOf(cells.first())).toBe(1);
    expect(await linesOf(cells.last())).toBeLessThanOrEqual(2);
  });

  it('says what was compared with what, and for which clusters', async () => {
    changeMuch();
    const commit = git(server.folder, 'rev-parse', '--short=7', 'HEAD');
    const file = await openReport('--base', 'main', '--cluster', 'staging', '--kind', 'Deployment');
    expect(await file.locator('.page-header p').innerText()).toBe(
      `main (${commit}) with uncommitted changes against main (${commit}), only for --cluster staging --kind Deployment.`,
    );
    const page = await open((await serveUi(server.folder, '--cluster', 'staging')).url);
    await page.getByText('Only --cluster staging').waitFor();
    await link(page, 'Changes').click();
    await page.getByText(`against main (${commit}), only for --cluster staging.`).waitFor();
  });

  it.skipIf(lacks('tofu'))('has a real Terraform plan in the file, with what its outputs change', async () => {
    const tofu = (...args) => mustRun('tofu', args, { cwd: join(server.folder, 'infra') });
    await tofu('apply', '-auto-approve');
    await tofu('plan', '-var', 'region=us-east', '-var', 'database_storage=200Gi', '-out=tfplan');
    const plan = join(tempFolder({ 'plan.json': await tofu('show', '-json', 'tfplan') }), 'plan.json');
    const file = await openReport('--terraform-plan', `production=${plan}`);
    const row = (address) => file.locator(`.plan tr:has(code:text-is("${address}"))`);
    expect(await row('terraform_data.load_balancer').locator('.badge.danger').innerText()).toBe('replace');
    expect(await row('terraform_data.database_volume').locator('.badge').innerText()).toBe('update');
    expect(await file.locator('.stat:has-text("Dangers") b').innerText()).toBe('1');
    expect(await file.locator('.object-change:has-text("PersistentVolumeClaim/")').innerText()).toMatch(
      /caused by the Terraform output database_storage[\s\S]*100Gi → 200Gi/,
    );
  });
});
