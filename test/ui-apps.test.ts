import { describe, expect, it } from 'vitest';
import { editFile, git, readTree, tempCopy, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';
import { button, eventually, HOSTILE, isInView, link, sharedBrowser, sharedServer } from './support/ui.js';

const NOTES = 'clusters/home/apps/team-notes.yaml';
const UPLOADS = 'clusters/home/apps/uploads.yaml';

describe.skipIf(lacks('chromium', 'cue'))('the pages of apps', () => {
  const open = sharedBrowser();
  const server = sharedServer(() => tempCopy('examples/apps'));
  const openInstance = (id) => open(server.url, `/apps/installed/home/${id}`);
  const edit = (...change) => editFile(server.folder, ...change);
  const stored = (file) => readTree(server.folder)[file];

  it('installs, updates and removes one through its form', async () => {
    const { folder } = server;
    const wiki = () => stored('clusters/home/apps/wiki.yaml');
    const page = await open(server.url);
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
    expect(wiki()).toBeUndefined();
    await button(page, 'Install').click();
    await link(page, 'https://wiki.example.com').waitFor();
    expect(wiki()).toMatch(/subdomain: wiki\s+replicas: 2/);
    expect(git(folder, 'status', '--porcelain')).toBe('?? clusters/home/apps/wiki.yaml');

    await page.getByLabel('Replicas').fill('');
    await button(page, 'Preview update').click();
    await page.getByRole('dialog').getByText('replicas: 2 → 1').waitFor();
    await button(page, 'Update').click();
    await eventually(wiki).not.toContain('replicas');

    await button(page, 'Remove…').click();
    await button(page, 'Remove').click();
    await page.getByText('Flux uninstalls its releases').waitFor();
    expect(git(folder, 'status', '--porcelain')).toBe('');
  });

  it('keeps what was typed when the file changes on disk, and takes the rest from the file', async () => {
    const page = await openInstance('team-notes');
    await page.getByLabel('Title').fill('Mine');
    await page.getByLabel('Replicas').fill('2');
    edit(NOTES, 'subdomain: notes', 'subdomain: moved\n    replicas: 4');
    await page.getByText('The file now has replicas: 4').waitFor();
    const values = () =>
      Promise.all(['Title', 'Replicas', 'Subdomain'].map((label) => page.getByLabel(label).inputValue()));
    expect(await values()).toEqual(['Mine', '2', 'moved']);
    await button(page, 'Discard my edits').click();
    await eventually(values).toEqual(['', '4', 'moved']);
  });

  it.each([
    ['an instance', '/apps/installed/home/team-notes', [NOTES]],
    ['a new one', '/apps/catalog/notes', []],
  ])('keeps the form of %s while a file is broken, and says why', async (_what, path, own) => {
    const page = await open(server.url, path);
    await page.getByLabel('Title').fill('Mine');
    for (const file of [
      ...own,
      'kustodian.yaml',
      'clusters/home/cluster.yaml',
      'clusters/home/environments/acme.yaml',
      'apps/notes.cue',
    ]) {
      const text = stored(file);
      writeTree(server.folder, { [file]: `${text}\n  broken: [\n` });
      await page.locator('.notices').getByText(file).first().waitFor();
      expect([file, await page.getByLabel('Title').inputValue()]).toEqual([file, 'Mine']);
      expect(await page.locator('main').innerText()).not.toMatch(/no instance|no such app|nowhere|changed on disk/);
      writeTree(server.folder, { [file]: text });
      await page.locator('.notices, .banner').first().waitFor({ state: 'detached' });
    }
    expect(await page.getByLabel('Title').inputValue()).toBe('Mine');
  });

  it('shows a refused name beside its field, in view and with its hint', async () => {
    const page = await open(server.url, '/apps/catalog/notes');
    await page.setViewportSize({ width: 1280, height: 500 });
    await page.getByLabel('Network').selectOption({ label: 'Public' });
    await page.getByLabel('Subdomain').fill('wiki');
    const fault = page.locator('.field:has([aria-invalid=true]) .field-error');
    for (const [name, text] of [
      ['My Wiki', /not a valid instance id\s+Use at most 63 lower-case letters/],
      ['uploads', /already has an instance "uploads"/],
    ]) {
      await page.getByLabel('Instance name').fill(name);
      await button(page, 'Preview install').click();
      await eventually(() => fault.innerText()).toMatch(text);
      expect(await isInView(fault)).toBe(true);
    }
    expect(await page.locator(':focus').inputValue()).toBe('uploads');
  });

  it('shows the loss in a removal although an instance is broken, and asks before it writes', async () => {
    edit(NOTES, 'subdomain: notes', 'subdomain: Not Valid');
    const page = await openInstance('team-notes');
    await page.getByText('Not Valid').first().waitFor();
    const dialog = page.getByRole('dialog');
    await button(page, 'Remove…').click();
    expect(await dialog.innerText()).toMatch(/Flux will uninstall all that "team-notes" has deployed/);
    expect(await button(page, 'Remove').isDisabled()).toBe(true);

    await page.goto(new URL('/apps/installed/home/uploads', server.url).href);
    await button(page, 'Remove…').click();
    expect(await dialog.locator('.notice:has-text("deletes-data")').innerText()).toContain(
      'HelmRelease/acme-dropbox/dropbox',
    );
    expect(await dialog.locator('.notice:has-text("leaves it out")').innerText()).toContain(NOTES);
    expect(await button(page, 'Remove').isDisabled()).toBe(true);
    await page.getByLabel('although the preview is incomplete').check();
    await button(page, 'Remove').click();
    await eventually(() => stored(UPLOADS)).toBeUndefined();
  });

  it('shows the lines that an update writes and drops, without a secret, even if no object changes', async () => {
    const page = await openInstance('uploads');
    edit(UPLOADS, 'network: Public', 'network: Public\n    pasword: CANARY');
    await page.getByText('is not an input of this app').waitFor();
    await button(page, 'Preview update').click();
    const lines = (kind) => page.locator(`dialog section:has(h2:text-is("Files")) .line.${kind}`).allTextContents();
    await eventually(() => lines('removed')).toEqual(['-    pasword: **MASKED**']);
    expect(await page.content()).not.toContain('CANARY');

    edit(NOTES, 'subdomain: notes', 'subdomain: notes\n    smtpPassword: op://team/mail/old');
    edit(UPLOADS, '\n    pasword: CANARY', '');
    await page.goto(new URL('/apps/installed/home/team-notes', server.url).href);
    await eventually(() => page.getByLabel('SMTP password').inputValue()).toBe('op://team/mail/old');
    await page.getByLabel('SMTP password').fill('op://team/mail/new');
    await page.keyboard.press('Enter');
    await eventually(() => lines('added')).toEqual(['+    smtpPassword: op://team/mail/new']);
    expect(await lines('removed')).toEqual(['-    smtpPassword: op://team/mail/old']);
    expect(await page.getByRole('dialog').innerText()).not.toContain('No changes');
  });

  it('shows only the refusal of a write that follows one that worked', async () => {
    const page = await openInstance('team-notes');
    await page.getByLabel('Replicas').fill('2');
    await page.keyboard.press('Enter');
    await button(page, 'Update').click();
    await page.getByText('Written to your working tree').waitFor();
    await page.getByLabel('Replicas').fill('3');
    await button(page, 'Preview update').click();
    await page.getByRole('dialog').waitFor();
    const { revision } = (await server.api('/revision')).body;
    edit(UPLOADS, 'spec:', '# A note.\nspec:');
    await server.api(`/revision?after=${revision}`);
    await button(page, 'Update').click();
    const refusal = page.getByText('the files have changed since this preview');
    await refusal.waitFor();
    expect(await isInView(refusal)).toBe(true);
    expect(await page.getByText('Written to your working tree').count()).toBe(0);
    expect(await page.getByLabel('Replicas').inputValue()).toBe('3');
    expect(stored(NOTES)).toContain('replicas: 2');
  });

  it('previews the files of a key, then gives the next steps, and lists the URL', async () => {
    const page = await open(server.url, '/apps/catalog/dropbox');
    await page.getByLabel('Instance name').fill('inbox');
    await page.getByLabel('Network').selectOption({ label: 'Public' });
    await page.getByLabel('SFTP port').fill('2300');
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').waitFor();
    const files = await page.locator('dialog section:has(h2:text-is("Files")) summary code').allTextContents();
    expect(await page.getByRole('dialog').innerText()).not.toContain('PRIVATE KEY');
    await button(page, 'Install').click();
    expect(await page.locator('.banner.good').innerText()).toMatch(
      /fleetwright build[\s\S]*secrets sync[\s\S]*2300\/TCP[\s\S]*app ports/,
    );
    const written = git(server.folder, 'ls-files', '--others').split('\n');
    expect(files.sort()).toEqual(written.sort());
    await link(page, 'Apps').click();
    expect(await page.getByRole('row', { name: 'inbox' }).innerText()).toContain('sftp://upload@example.com:2300');
  });

  it('keeps a hostile readme, URL and icon inert', async () => {
    const { folder } = server;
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
    const page = await open(server.url);
    await link(page, 'Apps').click();
    await page.getByRole('link', { name: 'odd', exact: true }).click();
    await page.locator('.prose').getByText(HOSTILE).waitFor();
    await page.getByText('javascript:alert(2)').click();
    expect(await page.locator('main a:not([href^="/"])').evaluateAll((links) => links.map(({ href }) => href))).toEqual(
      ['https://example.com/a'],
    );
    await eventually(() =>
      page.locator('main img').evaluateAll((images) => images.map((image) => image.naturalWidth)),
    ).toEqual([9]);
  });
});
