import { describe, expect, it } from 'vitest';
import { memoryTree } from '../workspace/tree/memory.js';
import { readText, walkFiles } from '../workspace/tree/tree.js';
import { createArtifact } from './artifact.js';
import { generateArtifact } from './artifact-generator.js';

const repo = createArtifact(
  memoryTree({
    'apps/a.yaml': 'image: {name: a, tag: "1"}\nports: [1]\n',
    'apps/notes.md': '',
    'apps/deep/b.yaml': '',
    'prod.yaml': 'image: {tag: "2"}\nports: [2]\n',
  }),
);
const generate = (...rules) => generateArtifact(rules, new Map([['repo', repo]]));

describe('generateArtifact', () => {
  it.each([
    ['@repo/apps/**', '@artifact/', ['a.yaml', 'deep/b.yaml']],
    ['@repo/apps/', '@artifact/to/', ['to/apps/a.yaml', 'to/apps/deep/b.yaml']],
    ['@repo/apps/*.yaml', '@artifact/to/', ['to/apps/a.yaml']],
    ['@repo/prod.yaml', '@artifact/to/', ['to/prod.yaml']],
    ['@repo/prod.yaml', '@artifact/values.yaml', ['values.yaml']],
  ])('copies %s to %s', (from, to, files) => {
    expect([...walkFiles(generate({ from, to, exclude: ['*.md'] }).tree)]).toEqual(files);
  });

  it('merges maps and replaces lists, and remembers where a file came from', () => {
    const to = '@artifact/values.yaml';
    const artifact = generate({ from: '@repo/apps/a.yaml', to }, { from: '@repo/prod.yaml', to, strategy: 'Merge' });
    expect(readText(artifact.tree, 'values.yaml')).toBe('image:\n  name: a\n  tag: "2"\nports:\n- 2\n');
    expect(artifact.origin('values.yaml')).toBe('prod.yaml');
  });

  it.each([
    ['2.9', 'deep/**', ['a.yaml']],
    ['2.9', 'apps/deep/b.yaml', ['a.yaml']],
    ['2.8', 'deep/**', ['a.yaml', 'deep/b.yaml']],
    ['2.8', 'apps/deep/b.yaml', ['a.yaml', 'deep/b.yaml']],
  ])('as Flux %s, excludes %s', (fluxVersion, exclude, files) => {
    const rule = { from: '@repo/apps/**', to: '@artifact/', exclude: ['*.md', exclude] };
    expect([...walkFiles(generateArtifact([rule], new Map([['repo', repo]]), { fluxVersion }).tree)]).toEqual(files);
  });

  it('overwrites, and does not merge, a file that it reaches through a folder', () => {
    const first = { from: '@repo/prod.yaml', to: '@artifact/deep/b.yaml' };
    const { tree } = generate(first, { from: '@repo/apps/**', to: '@artifact/', strategy: 'Merge' });
    expect(readText(tree, 'deep/b.yaml')).toBe('');
  });

  it('extracts the archives at any depth, and passes over other files', () => {
    const packed = createArtifact(memoryTree({ 'dist/v1/app.tgz': '', 'dist/notes.md': '' }));
    const rule = { from: '@repo/dist/**', to: '@artifact/to', strategy: 'Extract' };
    const unpacked = (_source, path) => memoryTree({ 'a.txt': path });
    const { tree, origin, originTree } = generateArtifact([rule], new Map([['repo', packed]]), { unpacked });
    expect([...walkFiles(tree)]).toEqual(['to/a.txt']);
    expect(readText(originTree, origin('to/a.txt'))).toBe('dist/v1/app.tgz');
  });

  it.each([
    ['@repo/none/**', '@artifact/', /matches no file/],
    ['@repo/none', '@artifact/', /does not exist/],
    ['@other/apps', '@artifact/', /names no source/],
    ['@repo/../x', '@artifact/', /outside/],
    ['@repo/apps', '@artifact/../', /outside/],
  ])('refuses %s to %s', (from, to, cause) => {
    expect(() => generate({ from, to })).toThrow(cause);
  });
});
