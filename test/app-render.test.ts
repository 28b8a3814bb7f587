import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fleetwright, fleetwrightJson, ROOT } from './support/cli.js';
import { readTree, tempCopy, tempFolder } from './support/files.js';
import { lacks } from './support/programs.js';

const CASES = 'test/fixtures/apps';
const RENDER = ['app', 'render', 'app.cue', '--request', 'request.json'];
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

describe.skipIf(lacks('cue'))('app render', () => {
  it.each(readdirSync(join(ROOT, CASES)))('gives the expected result for %s', async (name) => {
    const cwd = join(ROOT, CASES, name);
    expect(await fleetwrightJson(RENDER, { cwd })).toEqual({
      code: 0,
      diagnostics: [],
      ...readJson(cwd, 'expected.json'),
    });
  });

  it('points at each wrong value in the request', async () => {
    const app = readFileSync(join(ROOT, CASES, 'plain-helm/app.cue'), 'utf8');
    const request = JSON.stringify(
      { release: { namespace: 'n' }, values: { greeting: 5, replicas: 9, verbos: true } },
      null,
      '\t',
    );
    const { code, diagnostics } = await fleetwrightJson(RENDER, {
      cwd: tempFolder({ 'app.cue': app, 'request.json': request }),
    });
    expect(code).toBe(1);
    expect(diagnostics).toMatchObject([
      { code: 'invalid-input', file: 'request.json', line: 6, hint: 'Put it in quotes.' },
      { code: 'unknown-input', line: 8, hint: 'Did you mean "verbose"?' },
      { code: 'invalid-input', line: 7, message: 'input replicas is 9, but must be an int (>=1 & <=5)' },
    ]);
  });

  it('leaves no value in the cache or a temporary file', async () => {
    const scratch = tempFolder();
    const env = { FLEETWRIGHT_CACHE_DIR: scratch, TMPDIR: scratch };
    const { stdout } = await fleetwright(RENDER, { cwd: join(ROOT, CASES, 'portforward-sshkey-help'), env });
    expect(stdout).toContain('UExBQ0VIT0xERVItUFJJVkFURQ==');
    expect(Object.values(readTree(scratch)).join()).not.toMatch(/PLACEHOLDER|UExBQ0VI/);
  });

  it("runs the example in the writer's guide", async () => {
    const guide = readFileSync(join(ROOT, 'docs/writing-apps.md'), 'utf8');
    const block = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(guide)[1];
    const cwd = tempFolder({ 'app.cue': block('cue'), 'request.json': block('yaml') });
    expect(await fleetwrightJson(RENDER, { cwd })).toMatchObject({ code: 0, url: 'https://hello.example.com' });
  });
});

describe('without a usable cue', () => {
  const renderWith = (cue) =>
    fleetwrightJson(RENDER, {
      cwd: tempCopy(`${CASES}/infra`),
      env: { FLEETWRIGHT_CUE: cue, FLEETWRIGHT_CACHE_DIR: tempFolder() },
    });

  it('names a missing one, and how to get it', async () => {
    expect(await renderWith(join(tempFolder(), 'cue'))).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'program-missing', hint: expect.stringContaining('cuelang.org') }],
    });
  });

  it('names one that is too old', async () => {
    const cue = join(tempFolder({ cue: '#!/bin/sh\necho "cue version v0.9.2"\n' }), 'cue');
    chmodSync(cue, 0o755);
    expect(await renderWith(cue)).toMatchObject({
      code: 1,
      diagnostics: [{ code: 'program-too-old', message: expect.stringMatching(/0\.16.*0\.9\.2/) }],
    });
  });
});
