import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { run } from '../../test/support/cli.js';
import { startServer, untilTestEnds } from '../../test/support/fake-registry.js';
import { lacks } from '../../test/support/programs.js';
import { formatReference, parseReference, referenceFault, repositoryKey } from './reference.js';

const digest = `sha256:${'ab'.repeat(32)}`;
const path = fc.stringMatching(/^[a-z0-9]{2,4}(\/[a-z0-9]{1,3}((\.|__?|--?)[a-z0-9]{1,3})?){0,2}$/);
const tag = fc.stringMatching(/^\w[\w.-]{0,8}$/);

describe('references', () => {
  it.each([
    ['nginx', { path: 'nginx' }],
    ['my.app:5000', { path: 'my.app', tag: '5000' }],
    ['acme/web:v1', { path: 'acme/web', tag: 'v1' }],
    ['localhost/web', { host: 'localhost', path: 'web' }],
    ['box:5000/a/b/c', { host: 'box:5000', path: 'a/b/c' }],
    ['[::1]:5000/web:1', { host: '[::1]:5000', path: 'web', tag: '1' }],
    [`ghcr.io/a/b:1@${digest}`, { host: 'ghcr.io', path: 'a/b', tag: '1', digest }],
    [`web@${digest}`, { path: 'web', digest }],
  ])('reads %s', (text, parts) => {
    expect(parseReference(text)).toEqual(parts);
  });

  it.each([
    ['', 'no name'],
    ['web:${tag}', 'variable'],
    ['{{ .Values.image }}', 'variable'],
    ['Acme/Web', 'lower-case'],
    ['https://example.com/logo.png', 'host'],
    ['web:', 'tag'],
    [`web:${'1'.repeat(129)}`, 'tag'],
    ['web:1\n', 'tag'],
    ['web@sha256:abc', 'digest'],
    ['a'.repeat(1_000_000), 'over 255'],
  ])('refuses case %#', (text, cause) => {
    expect(parseReference(text)).toBeUndefined();
    expect(referenceFault(text)).toContain(cause);
  });

  it("knows Docker Hub's spellings for one", () => {
    const keys = ['nginx', 'library/nginx:1', 'docker.io/nginx', 'index.docker.io/library/nginx'].map((text) =>
      repositoryKey(parseReference(text)),
    );
    expect(new Set(keys)).toEqual(new Set(['docker.io/library/nginx']));
    expect(repositoryKey(parseReference('quay.io/nginx'))).toBe('quay.io/nginx');
  });

  it('prints whatever it accepts as it was written', () => {
    const piece = fc.constantFrom('a', 'b0', '.', '/', ':', '@', '-', '_', '5000', 'localhost', 'A', ' ', digest);
    const texts = fc
      .sample(fc.array(piece, { maxLength: 7 }), { seed: 5, numRuns: 5000 })
      .map((pieces) => pieces.join(''));
    const accepted = texts.filter(parseReference);
    expect(accepted.length).toBeGreaterThan(200);
    expect(accepted.map((text) => formatReference(parseReference(text)))).toEqual(accepted);
  });

  it.skipIf(lacks('crane'))('splits a reference where crane does', async () => {
    const server = await untilTestEnds(startServer(({ url }) => ({ status: url.pathname === '/v2/' ? 200 : 404 })));
    const ending = fc.oneof(
      tag.map((text) => `:${text}`),
      tag.map((text) => `:${text}@${digest}`),
      fc.constantFrom('', `@${digest}`),
    );
    for (const parts of fc.sample(fc.tuple(path, ending), { seed: 5, numRuns: 10 })) {
      const text = `${server.host}/${parts.join('')}`;
      await run('crane', ['manifest', '--insecure', text]);
      const ours = parseReference(text);
      expect(server.requests.at(-1).url.href).toBe(
        `http://${ours.host}/v2/${ours.path}/manifests/${ours.digest ?? ours.tag ?? 'latest'}`,
      );
    }
  });
});
