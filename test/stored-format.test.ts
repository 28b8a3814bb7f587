import { describe, expect, it } from 'vitest';
import { fleetwrightJson } from './support/cli.js';
import { commitAll, git, readTree, tempCopy } from './support/files.js';
import { lacks } from './support/programs.js';

// The fixture, with its generated/ folder, was written by release 0.1.0. It must never be brought up to date.
describe.skipIf(lacks('cue'))('a project in stored format 1', () => {
  it('opens, and builds to the very same files', async () => {
    const cwd = tempCopy('test/fixtures/format-1');
    commitAll(cwd);
    git(cwd, 'tag', 'v1');
    const before = readTree(cwd);
    const { code, clusters, files } = await fleetwrightJson(['build'], { cwd });
    expect([code, clusters.map(({ name }) => name)]).toEqual([0, ['dev', 'home', 'old', 'production']]);
    expect(new Set(files.map(({ action }) => action))).toEqual(new Set(['unchanged']));
    expect(readTree(cwd)).toEqual(before);
  });
});
