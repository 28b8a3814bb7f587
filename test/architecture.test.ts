import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from './support/cli.js';
import { readTree } from './support/files.js';

const table = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8');
const layers = [...table.matchAll(/^\| `(\w+)` \| (?:foundation|stage|front end) \|/gm)].map(([, folder]) => folder);
const sources = Object.entries(readTree(join(ROOT, 'src'))).filter(([path]) => /\/.*(?<!\.test)\.tsx?$/.test(path));
const folderOf = (path) => path.split('/')[0];

it('documents every folder of src/', () => {
  expect(new Set(sources.map(([path]) => folderOf(path)))).toEqual(new Set(layers));
});

it('imports only from earlier layers', () => {
  const upward = sources.flatMap(([path, text]) =>
    [...text.matchAll(/(?:from |import\()'(\.[^']*)'/g)]
      .map(([, target]) => posix.join(posix.dirname(path), target))
      .filter((target) => layers.indexOf(folderOf(target)) > layers.indexOf(folderOf(path)))
      .map((target) => `${path} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

it('prints and exits only in the CLI', () => {
  const loud = sources.filter(
    ([path, text]) => folderOf(path) !== 'cli' && /\bconsole\.\w+\(|process\.(?:stdout|stderr|exit)/.test(text),
  );
  expect(loud.map(([path]) => path)).toEqual([]);
});

it('has no import cycle, not even through types', () => {
  const imports = new Map(
    sources.map(([path, text]) => [
      path.replace(/\.tsx?$/, ''),
      [...text.matchAll(/(?:from |import\()'(\.[^']*)\.js'/g)].map(([, target]) =>
        posix.join(posix.dirname(path), target),
      ),
    ]),
  );
  const cycles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    else if (!done.has(file)) for (const target of imports.get(file) ?? []) visit(target, [...trail, file]);
    if (!trail.includes(file)) done.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  expect(cycles).toEqual([]);
});

// To set its schemas up takes a twentieth of a short run, and only projects and settings have any.
it.each(['render', 'check', 'diff'])('starts %s on a plain repository without zod', (command) => {
  const texts = new Map(sources);
  const reached = new Map([[`cli/commands/${command}.ts`, command]]);
  const trails = [];
  for (const [path, trail] of reached) {
    for (const [, target] of (texts.get(path) ?? '').matchAll(/^import (?!type )[^']*'([^']+)'/gm)) {
      const file = posix.join(posix.dirname(path), target).replace(/\.js$/, '.ts');
      if (target === 'zod') trails.push(trail);
      else if (target.startsWith('.') && !reached.has(file)) reached.set(file, `${trail} > ${file}`);
    }
  }
  expect(reached.size).toBeGreaterThan(100);
  expect(trails).toEqual([]);
});
