import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '../../test/support/files.js';
import { folderTree } from './folder.js';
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

it('ends a walk through a link to an ancestor', () => {
  const folder = tempFolder({ 'a/file.txt': '' });
  symlinkSync('..', join(folder, 'a/up'));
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
