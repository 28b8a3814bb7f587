import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { commitAll, tempFolder, writeTree } from '../../test/support/files.js';
import { WorkspaceWatcher } from './watch.js';

it('sees every commit, and every save in a folder outside the workspace', async () => {
  const [root, outside] = [tempFolder({ 'a.yaml': '' }), tempFolder()];
  commitAll(root);
  let answer = () => {};
  const watcher = new WorkspaceWatcher(root, () => answer());
  onTestFinished(() => watcher.close());
  watcher.watchPath(join(outside, 'copy'));
  const save = () => {
    writeTree(outside, { saved: 'a' });
    renameSync(join(outside, 'saved'), join(outside, 'copy/deep/a.yaml'));
  };
  const create = () => writeTree(outside, { 'copy/deep/a.yaml': '' });
  const remove = () => rmSync(join(outside, 'copy'), { recursive: true });
  const commit = () => commitAll(root);

  for (const edit of [create, save, save, remove, create, save, commit, commit, commit]) {
    const state = watcher.current();
    await new Promise((resolve) => {
      answer = resolve;
      edit();
    });
    expect(watcher.hasChanged(state)).toBe(true);
  }
});
