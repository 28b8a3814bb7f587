import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commitAll, git, tempFolder, writeTree } from '../../../test/support/files.js';
import { folderTree } from './folder.js';
import { gitTree } from './git.js';
import { readText, walkFiles } from './tree.js';

const contents = (tree) => Object.fromEntries([...walkFiles(tree)].map((path) => [path, readText(tree, path)]));

describe('gitTree', () => {
  it('reads what the folder held at the commit, links and odd names included', () => {
    const many = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`many/${n}.yaml`, `n: ${n}\n`]));
    const folder = tempFolder({ ...many, 'a/b c/é\t"x".yaml': 'odd\n', 'a.txt': '', 'big.txt': 'x'.repeat(300_000) });
    symlinkSync('a/b c', join(folder, 'to-folder'));
    symlinkSync('../many/7.yaml', join(folder, 'a/to-file'));
    symlinkSync('nowhere', join(folder, 'dangling'));
    symlinkSync('circle', join(folder, 'circle'));
    const commit = commitAll(folder);
    const expected = contents(folderTree(folder));
    writeTree(folder, { many: null, 'a.txt': 'later' });

    const tree = gitTree(folder, commit);
    expect(Object.entries(contents(tree))).toEqual(Object.entries(expected));
    expect(readText(tree, 'a/to-file')).toBe('n: 7\n');
    expect([tree.kind('to-folder'), tree.kind('dangling'), tree.read('a')]).toEqual([
      'directory',
      undefined,
      undefined,
    ]);
  });

  it.each(['../elsewhere', '/elsewhere'])('lists a link to %s, but does not follow it', (target) => {
    const folder = tempFolder();
    symlinkSync(target, join(folder, 'out'));
    const tree = gitTree(folder, commitAll(folder));
    expect(tree.list('.').map(({ name }) => name)).toEqual(['out']);
    expect(() => tree.read('out')).toThrow('leads outside');
  });

  it('reads a submodule at the commit that was recorded for it', () => {
    const inner = tempFolder({ 'x.yaml': 'old' });
    commitAll(inner);
    const folder = tempFolder({ 'a.yaml': 'a' });
    commitAll(folder);
    git(folder, '-c', 'protocol.file.allow=always', 'submodule', 'add', inner, 'vendor');
    const commit = commitAll(folder);
    commitAll(writeTree(join(folder, 'vendor'), { 'x.yaml': 'new' }));
    expect(readText(gitTree(folder, commit), 'vendor/x.yaml')).toBe('old');
  });
});
