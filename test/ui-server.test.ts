import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { fleetwrightJson, ROOT } from './support/cli.js';
import { commitAll, editFile, readTree, tempCopy, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';
import { serveUi } from './support/ui.js';

const EXAMPLE = join(ROOT, 'examples/fleet');

/** Unlike fetch, this can send any Host. It always connects to the test's own server. */
async function statusOf({ port }, path, headers, method = 'GET') {
  const [response] = await once(request({ host: '127.0.0.1', port, path, headers, method }).end(), 'response');
  return response.resume().statusCode;
}

it('answers only its own host and origin, and only with the token', async () => {
  const { url, headers } = await serveUi(EXAMPLE);
  expect(url.hostname).toBe('127.0.0.1');
  expect(await statusOf(url, '/api/fleet', headers)).toBe(200);
  expect(await statusOf(url, '/api/fleet', { ...headers, Host: `localhost:${url.port}` })).toBe(200);
  expect(await statusOf(url, '/api/fleet', {})).toBe(401);
  expect(await statusOf(url, '/%61pi/fleet', {})).toBe(401);
  expect(await statusOf(url, '/api/revision', { Authorization: 'Bearer wrong' })).toBe(401);
  expect(await statusOf(url, '/api/apps/write', {}, 'POST')).toBe(401);
  expect(await statusOf(url, '/', { Host: `other.example:${url.port}` })).toBe(403);
  for (const Origin of ['http://other.example', 'null', 'http://127.0.0.1']) {
    expect(await statusOf(url, '/api/fleet', { ...headers, Origin })).toBe(403);
  }
});

it('serves a small page under a strict policy, and no other file', async () => {
  const { url } = await serveUi(EXAMPLE);
  const page = await fetch(`${url.origin}/assets/..%2f..%2fpackage.json`);
  expect(await page.text()).toBe(readFileSync(join(ROOT, 'src/web/index.html'), 'utf8'));
  expect(page.headers.get('Content-Security-Policy')).toMatch(
    /^default-src 'none'; script-src 'self'; style-src 'self';/,
  );
  const script = await (await fetch(`${url.origin}/assets/app.js`)).text();
  expect(gzipSync(script).length).toBeLessThan(100_000);
});

it('names a port that is in use', async () => {
  const { url } = await serveUi(EXAMPLE);
  expect(await fleetwrightJson(['ui', '-p', EXAMPLE, '--port', url.port])).toMatchObject({
    code: 1,
    diagnostics: [{ code: 'ui-port' }],
  });
});

it('sends no secret value in any answer', async () => {
  const folder = tempCopy('examples/fleet');
  commitAll(folder);
  const web = 'templates/shop/web';
  writeTree(folder, {
    [`${web}/secret.yaml`]: {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'mail', namespace: 'shop' },
      stringData: { a: 'CANARY-written', b: '${mail_key}' },
    },
  });
  editFile(folder, `${web}/kustomization.yaml`, 'resources:\n', 'resources:\n  - secret.yaml\n');
  editFile(folder, `${web}/deployment.yaml`, 'postgres.postgres.svc', 'app:${stored}@postgres');
  const declared =
    '        - {name: mail_key, default: CANARY-default}\n        - {name: stored, type: 1password, ref: "op://a/b/c"}\n';
  editFile(folder, 'templates/shop/template.yaml', '        - name: domain\n', `${declared}        - name: domain\n`);
  editFile(
    folder,
    'clusters/edge/cluster.yaml',
    '  values:\n',
    '  values:\n    mail_key: CANARY-value\n    stored: CANARY-literal\n',
  );

  const { api } = await serveUi(folder);
  const { objects } = (await api('/clusters/edge')).body;
  const paths = [
    '/fleet',
    '/findings',
    '/changes?full=1',
    '/clusters/edge',
    '/clusters/edge/values',
    '/clusters/edge/checked',
    '/compare?from=staging&to=edge',
    '/compare?from=edge&to=staging',
  ];
  // Every field of the objects that a secret is written in, or goes into.
  for (const { id } of objects.filter(({ name }) => /^(?:mail|web|shop-web)$/.test(name))) {
    const query = `id=${encodeURIComponent(id)}`;
    const { fields } = (await api(`/clusters/edge/object?${query}`)).body;
    paths.push(
      ...Object.values(fields).map((field) => `/clusters/edge/why?${query}&field=${encodeURIComponent(field)}`),
    );
  }
  expect(paths.join()).toContain('field=stringData.b');
  expect(objects).toContainEqual(expect.objectContaining({ kind: 'Secret', name: 'mail' }));
  for (const path of [...paths, ...objects.map(({ id }) => `/clusters/edge/object?id=${encodeURIComponent(id)}`)]) {
    const { status, body } = await api(path);
    expect([path, status, JSON.stringify(body).match(/CANARY-\w+/g)]).toEqual([path, 200, null]);
  }
});

it('marks the clusters that differ from most, and those whose content is unknown', async () => {
  const folder = tempCopy('examples/fleet');
  const { api } = await serveUi(folder);
  const { columns, rows } = (await api('/fleet')).body;
  const shop = columns.findIndex(({ name }) => name === 'shop');
  expect(rows.map(({ name, cells }) => [name, columns[shop].variants[cells[shop]].drift])).toEqual([
    ['edge', undefined],
    ['production', undefined],
    ['staging', 'ahead'],
  ]);
  editFile(folder, 'clusters/edge/cluster.yaml', 'oci:', 'ico:');
  await api('/revision?after=1');
  expect((await api('/fleet')).body.rows[0]).toEqual({ name: 'edge', labels: {} });
  expect((await api('/clusters/edge')).body.diagnostics[0].file).toBe('clusters/edge/cluster.yaml');
});

describe.skipIf(lacks('cue'))('app edits', () => {
  it('are refused once the files differ from those that were previewed', async () => {
    const folder = tempCopy('examples/apps');
    const { api } = await serveUi(folder);
    const { ticket } = (await api('/apps/preview', { action: 'remove', cluster: 'home', id: 'team-notes' })).body;
    editFile(folder, 'clusters/home/apps/team-notes.yaml', 'spec:', '# Keep this.\nspec:');
    const before = readTree(folder);
    await api('/revision?after=1');
    expect((await api('/apps/write', { ticket })).body.diagnostics).toMatchObject([{ code: 'ui-stale-preview' }]);
    expect((await api('/apps/preview', { action: 'apply' })).body.diagnostics).toMatchObject([
      { code: 'ui-bad-request' },
    ]);
    expect(readTree(folder)).toEqual(before);
  });

  it('never send a generated key, or a secret that was typed into an instance', async () => {
    const folder = tempCopy('examples/apps');
    editFile(
      folder,
      'clusters/home/apps/team-notes.yaml',
      /(?: {4}smtpPassword: .*\n)?$/,
      '    smtpPassword: CANARY\n',
    );
    const { api } = await serveUi(folder);
    const instance = await api('/apps/home/team-notes');
    expect(instance.body.values).toHaveProperty('subdomain');
    const edit = { action: 'install', cluster: 'home', app: 'dropbox', values: { network: 'Public', port: 2300 } };
    const preview = await api('/apps/preview', edit);
    const written = await api('/apps/write', { ticket: preview.body.ticket });
    expect(Object.values(readTree(folder)).join()).toContain('PRIVATE KEY');
    const removal = await api('/apps/preview', { action: 'remove', cluster: 'home', id: 'team-notes' });
    expect(removal.body.files[0].lines).toContainEqual({ sign: '-', text: '    smtpPassword: **MASKED**' });
    const answers = [
      removal,
      instance,
      preview,
      written,
      await api('/apps'),
      await api(`/apps/home/${preview.body.id}`),
    ];
    expect(JSON.stringify(answers)).not.toMatch(/CANARY|PRIVATE KEY/);
  });
});
