import { describe, expect, it } from 'vitest';
import { memoryTree } from '../workspace/tree/memory.js';
import { walkFiles } from '../workspace/tree/tree.js';
import { withoutIgnored } from './ignore.js';

function kept(paths, ignoreFiles = {}, specIgnore = undefined) {
  const tree = withoutIgnored(
    memoryTree({ ...Object.fromEntries(paths.map((path) => [path, ''])), ...ignoreFiles }),
    specIgnore,
  );
  const readable = paths.filter((path) => tree.read(path));
  expect([...walkFiles(tree)].filter((path) => !path.endsWith('.sourceignore')).sort()).toEqual(readable.toSorted());
  return readable;
}

describe('withoutIgnored', () => {
  const usual = ['.github/ci.yaml', 'app/.sops.yaml', 'app/logo.png', 'app/.gitignore', 'app/a.yaml'];

  it('drops the default patterns', () => {
    expect(kept(usual, { '.sourceignore': '# only a comment\n' })).toEqual(['app/a.yaml']);
  });

  it.each([
    [{ 'docs/.sourceignore': '*.md' }, undefined],
    [{}, '*.md'],
  ])("drops only git's files once there is a rule, as source-controller does", (files, specIgnore) => {
    expect(kept(usual, files, specIgnore)).toEqual(usual.filter((path) => path !== 'app/.gitignore'));
  });

  // As `flux build artifact --ignore-paths` packs them.
  it.each([
    ['app/**.yaml', ['app/a.yaml', 'app/b.yaml', 'app/deep/c.yaml']],
    ['**.yaml', []],
    ['[!a].yaml', ['app/b.yaml', 'app/deep/c.yaml']],
    ['app/**/', []],
    ['app//deep', ['app/a.yaml', 'app/b.yaml']],
  ])('reads %s as Flux does, which is not always as git does', (rule, expected) => {
    expect(kept(['app/a.yaml', 'app/b.yaml', 'app/deep/c.yaml'], { '.sourceignore': rule })).toEqual(expected);
  });

  it('brings back a file of an excluded folder', () => {
    const files = { '.sourceignore': '\ufeff/*\r\n!/deploy/prod\r\n/deploy/prod/*.md\r\n' };
    expect(kept(['top.yaml', 'deploy/dev/a.yaml', 'deploy/prod/a.yaml', 'deploy/prod/b.md'], files)).toEqual([
      'deploy/prod/a.yaml',
    ]);
  });

  it('keeps a rule to its folder, by case, and lets spec.ignore have the last word', () => {
    const paths = ['a.yaml', 'app/A.yaml', 'app/a.yaml', 'app/b.yaml', 'app/deep/a.yaml'];
    const files = { 'app/.sourceignore': '/a.yaml\nb.yaml' };
    expect(kept(paths, files, '!b.yaml')).toEqual(paths.filter((path) => path !== 'app/a.yaml'));
  });
});
