import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { commitAll, tempFolder } from '../../../test/support/files.js';
import { folderTree } from './folder.js';
import { gitTree } from './git.js';
import { overlayTree } from './memory.js';
import { MAX_FILE_BYTES, readText, subtree, walkFiles } from './tree.js';

it('follows links within the tree, and refuses every way out', () => {
  const outer = tempFolder({ 'private.txt': 'x', 'repo/a/file.txt': 'inside' });
  symlinkSync('a', join(outer, 'repo/near'));
  symlinkSync('..', join(outer, 'repo/far'));
  const tree = folderTree(join(outer, 'repo'));
  expect(readText(subtree(tree, 'a'), '../near/file.txt')).toBe('inside');
  for (const path of ['../private.txt', 'far/private.txt', 'a/../../private.txt']) {
    expect(() => tree.read(path)).toThrow('outside the repository');
  }
});

it('follows a link to its own folder or one above, but walks past it', () => {
  const folder = tempFolder({ 'a/file.txt': 'text' });
  symlinkSync('..', join(folder, 'a/up'));
  symlinkSync('.', join(folder, 'a/here'));
  for (const tree of [folderTree(folder), gitTree(folder, commitAll(folder))]) {
    expect([...walkFiles(tree)]).toEqual(['a/file.txt']);
    expect(readText(tree, 'a/up/a/here/file.txt')).toBe('text');
  }
});

it('ends a walk through folders that link to each other', () => {
  const folder = tempFolder({ 'a/file.txt': '', 'b/file.txt': '' });
  symlinkSync('../b', join(folder, 'a/other'));
  symlinkSync('../a', join(folder, 'b/other'));
  expect(() => [...walkFiles(folderTree(folder))]).toThrow('folders nest more than');
});

it('refuses a file that is too large, or not UTF-8', () => {
  const folder = tempFolder({ big: '', wide: Buffer.from('\uFEFFa: 1', 'utf16le') });
  truncateSync(join(folder, 'big'), MAX_FILE_BYTES + 1);
  expect(() => folderTree(folder).read('big')).toThrow('limit of 64 MiB');
  expect(() => readText(folderTree(folder), 'wide')).toThrow('not UTF-8');
});

it('lays written and removed files over another tree', () => {
  const tree = overlayTree(folderTree(tempFolder({ 'a/kept': '', 'a/gone': '' })), {
    'a/gone': null,
    'b/c/new': 'text',
  });
  expect([...walkFiles(tree)]).toEqual(['a/kept', 'b/c/new']);
  expect([tree.kind('a/gone'), readText(tree, 'b/c/new')]).toEqual([undefined, 'text']);
});
