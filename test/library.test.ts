import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as library from '../src/index.js';
import { fleetwrightJson, mustRun, ROOT } from './support/cli.js';
import { commitAll, editFile, tempCopy } from './support/files.js';

const manual = readFileSync(join(ROOT, 'docs/library.md'), 'utf8');

it('documents every export', () => {
  const index = readFileSync(join(ROOT, 'src/index.ts'), 'utf8');
  const withTypes = [...index.matchAll(/\{([^}]*)\}/g)].flatMap(([, names]) => names.match(/\b(?!type\b)\w+/g));
  expect(withTypes).toEqual(expect.arrayContaining(Object.keys(library)));
  expect(withTypes.filter((name) => !new RegExp(`\`${name}[\`(]`).test(manual))).toEqual([]);
});

it.each([...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code))(
  'runs example %# as the manual says',
  async (code) => {
    const promised = [...code.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(([, line]) => `${line}\n`);
    expect(await mustRun(process.execPath, ['--input-type=module'], { cwd: ROOT, input: code })).toBe(
      promised.join(''),
    );
  },
);

it('gives what the commands print', async () => {
  const cwd = tempCopy('examples/fleet');
  commitAll(cwd);
  editFile(cwd, 'templates/shop/template.yaml', '1.27.4', '1.27.5');
  const workspace = library.openWorkspace(cwd);
  const printed = (...args) => fleetwrightJson(args, { cwd });
  expect((await library.build(workspace)).clusters).toEqual((await printed('build', '--print')).clusters);
  expect((await printed('render')).clusters).toMatchObject((await library.render(workspace)).clusters);
  const { changes } = await library.diff(workspace, { base: 'HEAD' });
  expect(changes).toHaveLength(2);
  expect(changes).toEqual((await printed('diff', '--base', 'HEAD')).changes);
});
