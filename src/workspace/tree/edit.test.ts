import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readTree, tempFolder } from '../../../test/support/files.js';
import { changeFiles } from './edit.js';

it('creates, edits and removes, and keeps marks, permissions and links', () => {
  const root = tempFolder({ 'a.yaml': '\ufeffone', 'old.yaml': 'old' });
  chmodSync(join(root, 'a.yaml'), 0o640);
  symlinkSync('a.yaml', join(root, 'link.yaml'));
  changeFiles(root, [
    { file: 'link.yaml', before: 'one', after: 'two' },
    { file: 'old.yaml', before: 'old', after: null },
    { file: 'new/deep/b.yaml', before: undefined, after: 'new' },
  ]);
  expect(readTree(root)).toEqual({ 'a.yaml': '\ufefftwo', 'new/deep/b.yaml': 'new' });
  expect(statSync(join(root, 'a.yaml')).mode & 0o777).toBe(0o640);
  expect(lstatSync(join(root, 'link.yaml')).isSymbolicLink()).toBe(true);
});

it.each([
  ['edited', { file: 'z.yaml', before: 'mine', after: 'new' }],
  ['created', { file: 'z.yaml', before: undefined, after: 'new' }],
  ['edited before its removal', { file: 'z.yaml', before: 'mine', after: null }],
  ['removed', { file: 'y.yaml', before: 'mine', after: 'new' }],
])('changes nothing if one file was %s by another command', (_, change) => {
  const root = tempFolder({ 'z.yaml': 'theirs' });
  const changes = [{ file: 'a/b/c.yaml', before: undefined, after: 'new' }, change];
  expect(() => changeFiles(root, changes)).toThrow('changed while the command ran');
  expect([readdirSync(root), readTree(root)]).toEqual([['z.yaml'], { 'z.yaml': 'theirs' }]);
});

it('does not write under the lock of another command, and leaves that lock', () => {
  const files = { '.a.yaml.lock': 'theirs', 'a.yaml': 'one' };
  const root = tempFolder(files);
  expect(() => changeFiles(root, [{ file: 'a.yaml', before: 'one', after: 'two' }])).toThrow('another command');
  expect(readTree(root)).toEqual(files);
}, 60_000);
